"""Computer players, on the shipped bank with fixed seeds."""

import json
from random import Random

import pytest
from harness import ROOT

from box_of_fortune.game import moves
from box_of_fortune.game.alphabets import LATIN
from box_of_fortune.game.board import Puzzle
from box_of_fortune.game.computer import LEVELS, decide, race
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Seat
from box_of_fortune.game.rules import RULE_SETS
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.game.view import view_of
from box_of_fortune.play.simulate import simulate
from box_of_fortune.puzzles.dictionaries import vocabulary
from box_of_fortune.puzzles.file import PuzzleFile


def shipped(name):
    return PuzzleFile((ROOT / "var/puzzles" / name).read_bytes(), name)


@pytest.mark.parametrize(("rival", "share"), [("easy", 0.85), ("medium", 0.6)])
def test_hard_beats_the_others_and_is_mostly_but_not_always_right(rival, share):
    hard, _ = simulate(shipped("VANNA.DAT"), "box", ["hard", rival], range(150), Random(1))
    assert hard.wins >= share * 150
    assert 0 < hard.wrong_answers <= 0.1 * (hard.solved + hard.wrong_answers)


def test_easy_loses_to_a_player_who_calls_letters_at_random_and_reads_at_three_quarters():
    file, rng, wins = shipped("KIDS.DAT"), Random(1), 0
    for _ in range(100):
        state = new_game("box", Options(), [Seat("CHILD"), Seat("DOT", "easy")])
        while not state.winners:
            view = view_of(state)
            readable = view.board.count("_") <= len(view.board.replace(" ", "")) / 4 or "spin" not in view.choices
            if state.phase == "deal":
                move = moves.Deal(file[rng.randrange(len(file))])
            elif state.player.level or state.phase == "free spin":
                move = decide(view, "easy", vocabulary("en"), rng)
            elif state.phase == "move":
                move = moves.Choose(0, "answer") if readable else moves.Spin(0)
            elif state.phase == "answer":
                move = moves.Answer(0, state.text)
            else:
                move = moves.Call(0, rng.choice([letter for letter in LATIN.consonants if letter not in state.called]))
            state, _ = step(state, move, rng)
        wins += state.winners == (0,)
    assert wins > 50


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("level", LEVELS)
def test_computers_finish_games_of_words_that_they_do_not_know(rules, level):
    rng = Random(3)
    state = new_game(rules, Options(), [Seat("A", level), Seat("B", level)])
    for _ in range(20_000):
        if state.phase == "over":
            break
        nonsense = Puzzle(rng.choice(["QUIZZAEOULE O'BRAX-IAU", "AEIOU & EAU", "TSK'S 'TWAS"]), "X")
        if state.phase == "deal":
            move = moves.Deal(nonsense)
        elif state.is_race:
            move = race(view_of(state), dict.fromkeys(state.to_move, level), vocabulary("en"), rng)
        else:
            move = decide(view_of(state), level, vocabulary("en"), rng)
        state, _ = step(state, move, rng)
    assert state.phase == "over"


def test_simulate_repeats_with_a_seed_and_stores_nothing(site):
    before = sorted(site.root.rglob("*"))
    runs = [site.vanna("simulate", "--bots", "easy,hard", "--games", 5, "--seed", 4, "--json").stdout for _ in range(2)]
    assert runs[0] == runs[1]
    seats = json.loads(runs[0])["seats"]
    assert ([seat["level"] for seat in seats], sum(seat["wins"] for seat in seats)) == (["easy", "hard"], 5)
    assert set(seats[0]) == {"level", "wins", "solved", "wrong_answers"}
    assert sorted(site.root.rglob("*")) == before


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("text", "hidden"),
    [("SHE'LL BE COMING 'ROUND THE MOUNTAIN", "BW"), ("A PENNY FOR YOUR THOUGHTS", "PFG"), ("WE WILL ROCK YOU", "CM")],
)
def test_a_phrase_with_one_everyday_reading_is_solved(level, text, hidden):
    state, _ = step(new_game("box", Options(), [Seat("A", level), Seat("B")]), moves.Deal(Puzzle(text, "X")), Random(0))
    state.called = "".join(set(filter(str.isalpha, text)) - set(hidden))
    for seed in range(10):
        solving = state
        for _ in range(2):
            solving, _ = step(solving, decide(view_of(solving), level, vocabulary("en"), Random(seed)), Random(seed))
        assert solving.seats[0].solved == 1


@pytest.mark.parametrize(("level", "usual"), [("easy", 2), ("medium", 3)])
def test_easy_and_medium_seldom_run_the_board(level, usual):
    file, rng, runs = shipped("VANNA.DAT"), Random(1), []
    for _ in range(300):
        state = new_game("comal", Options(), [Seat("A", level), Seat("B")])
        state, _ = step(state, moves.Deal(file[rng.randrange(len(file))]), rng)
        while state.to_move == (0,):
            hits, (state, _) = state.hits, step(state, decide(view_of(state), level, vocabulary("en"), rng), rng)
        runs.append(hits)
    assert sum(run > usual for run in runs) < 0.07 * len(runs)
