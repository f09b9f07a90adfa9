"""Animations, stepped frame by frame with no clock."""

import re
from random import Random

import pytest
from pacing import waits

from box_of_fortune.game import events, moves
from box_of_fortune.game.board import Puzzle
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Seat
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.game.view import view_of
from box_of_fortune.screens import banter
from box_of_fortune.screens.full import mishaps
from box_of_fortune.screens.full.animations import FRAME, Animation
from box_of_fortune.screens.full.picture import GamePicture
from box_of_fortune.terminal.canvas import Canvas

TEXT = "GOOD MORNING"


def dealt(rules="box", odds=2):
    state = new_game(rules, Options(botch_odds=odds), [Seat("ANN")])
    return step(state, moves.Deal(Puzzle(TEXT, "PHRASE")), Random(0))[0]


def film(before, after, happened, drag=False):
    """Each frame's rows and how long it is held, and the bells rung."""
    canvas, bells = Canvas(), []
    picture = GamePicture(canvas, view_of(before), high_gauge=False)
    picture.draw(view_of(before))
    animation = Animation(
        picture, view_of(before), view_of(after), banter.Banter("a game"), lambda: bells.append(1), drag
    )
    frames = [(list(canvas.text), seconds) for seconds in animation.play(tuple(happened))]
    assert {len(row) for rows, _ in frames for row in rows} == {79}
    return frames, len(bells)


@pytest.mark.parametrize(
    ("rules", "drag", "slows"), [("box", False, False), ("box", True, True), ("comal", False, True)]
)
def test_a_spin_lights_each_square_and_slows_with_drag_or_a_ball(rules, drag, slows):
    before = dealt(rules)
    after, happened = step(before, moves.Spin(0), Random(3))
    frames, bells = film(before, after, happened, drag)
    spin = frames[: happened[0].distance]
    # The two longest labels have no room for brackets, so only their colour changes.
    assert len({"".join(rows[1:17]) for rows, _ in spin[:20]}) >= 19
    assert spin[0][1] == FRAME
    assert (spin[-1][1] > spin[-2][1] > FRAME) == slows
    assert (bells >= 3) == (rules == "comal")


def test_wanna_walks_to_each_letter_to_turn_it():
    before = dealt()
    before.phase, before.stake = "consonant", 500
    frames, _ = film(before, *step(before, moves.Call(0, "G"), Random(0)))
    reaching = [(row.index("(o/") + 1, rows[5:11]) for rows, _ in frames for row in rows if "(o/" in row]
    assert ["G" in [row[column] for row in board] for column, board in reaching] == [True, True]
    assert ["".join(board).count("G") for _, board in reaching] == [1, 2]


def shown(rows):
    return sum(len(re.findall(r"(?<= )[A-Z](?= )", row)) for row in rows[5:11])


def test_a_botch_leaves_a_tile_unturned_until_she_goes_back():
    before, _ = step(dealt(odds=1), moves.Choose(0, "answer"), Random(0))
    after, happened = step(before, moves.Answer(0, TEXT), Random(0))
    frames, _ = film(before, after, happened)
    assert next(shown(rows) for rows, _ in frames if "misses" in rows[21]) == len("GOODMORNING") - 1
    assert shown(frames[-1][0]) == len("GOODMORNING")


def test_from_the_third_botch_there_are_several_scenes():
    before, _ = step(dealt(), moves.Choose(0, "answer"), Random(0))
    after, _ = step(before, moves.Answer(0, TEXT), Random(0))

    def stage(*numbers, round_number=1):
        after.round = round_number
        happened = [events.Solved(0, TEXT), *(events.Botched(number, 0, None, 25_000) for number in numbers)]
        return "".join(row for rows, _ in film(before, after, happened)[0] for row in rows[10:15])

    props = ("this lever", "a contract", "Quack", "<=(..)=>", "JUDGES")
    assert not any(prop in stage(1, 2) for prop in props)
    seen = [[prop for prop in props if prop in stage(mishaps.FIRST_BOTCH, round_number=n)] for n in range(5)]
    assert sorted(seen) == sorted([prop] for prop in props)


def test_every_line_of_banter_fits_the_stage_and_stands_once():
    for occasion, entries in banter.LINES.items():
        for first, wanna in (entry.split("|") for entry in entries):
            named = 9 * (occasion.split()[0] in ("easy", "medium", "hard"))
            assert max(len(first) + named, len(wanna)) <= banter.LONGEST, first + wanna
    lines = [line for entries in banter.LINES.values() for entry in entries for line in entry.split("|") if line]
    assert len(lines) == len(set(lines))


def test_the_animations_between_a_persons_turns_add_up_to_a_short_wait():
    seconds = waits(games=6, solves_at=0.7)
    assert seconds[len(seconds) // 2] <= 6
    assert seconds[len(seconds) * 95 // 100] <= 15
