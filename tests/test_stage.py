"""Whole screens as text pictures, in each kind of window. UPDATE_PICTURES=1 writes them afresh."""

import os
from pathlib import Path
from random import Random

import pytest
from harness import saved_game

from box_of_fortune.game import moves
from box_of_fortune.game.alphabets import ALL_LETTERS
from box_of_fortune.game.board import Puzzle, filled
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Prize, Seat
from box_of_fortune.game.rules import RULE_SETS
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.game.view import view_of
from box_of_fortune.screens.full import font
from box_of_fortune.screens.full.picture import GamePicture
from box_of_fortune.screens.full.tiles import lettering
from box_of_fortune.terminal.canvas import Canvas

PICTURES = Path(__file__).parent / "pictures"
USUAL = Puzzle("PRACTICE MAKES PERFECT", "PHRASE")
LONGEST = Puzzle(
    "THE QUICK BROWN FOX, WHO JUMPS OVER THE LAZY DOG, KNOWS ALL OF THE ALPHABET'S TWENTY-SIX",
    "A VERY LONG CATEGORY NAME HERE",
    "A sentence that typists have used for more than a hundred years to try out every single key on a new typewriter",
)
THREE = [Seat("ANN", money=1200, total=3400), Seat("DOT", "easy"), Seat("CHIP", "medium", free_spins=1)]
SIX = [Seat(letter * 12, money=12_500, total=125_000) for letter in "UVWXYZ"]


def picture(rules, puzzle, seats, size, art="quarters", bonus=False):
    state = new_game(rules, Options(), seats)
    state.round, state.winners = (state.rules.length, (0,)) if bonus else (2, ())
    state, _ = step(state, moves.Deal(puzzle), Random(0))
    state.called, state.prize = state.called + "CKT", None if bonus else Prize("A CANOE", 1500, "")
    drawn = GamePicture(Canvas(size[0] - 1, size[1], art), view_of(state))
    drawn.last, drawn.message = {0: "3 C", 1: "no N"}, "ANN calls C."
    drawn.draw(view_of(state))
    return drawn


@pytest.mark.parametrize(
    ("name", "arguments"),
    {
        "box-80x24": ("box", USUAL, THREE, (80, 24)),
        "box-80x24-lines": ("box", USUAL, THREE, (80, 24), "lines"),
        "box-80x24-longest": ("box", LONGEST, SIX, (80, 24)),
        "box-42x18": ("box", USUAL, THREE, (42, 18)),
        "box-42x18-longest": ("box", LONGEST, SIX, (42, 18)),
        "box-120x36": ("box", USUAL, THREE, (120, 36)),
        "ring-80x24": ("comal", USUAL, THREE, (80, 24)),
        "disc-80x24": ("winwheel", USUAL, THREE, (80, 24)),
        "bonus-80x24": ("box", USUAL, THREE, (80, 24), "quarters", True),
    }.items(),
)
def test_the_main_screens(name, arguments):
    text = "".join(row.rstrip() + "\n" for row in picture(*arguments).canvas.text)
    if os.environ.get("UPDATE_PICTURES"):
        (PICTURES / f"{name}.txt").write_text(text)
    assert text == (PICTURES / f"{name}.txt").read_text()


def read_large_letters(rows):
    letters = {tuple(lettering(letter)): letter for letter in " " + ALL_LETTERS[:26]}
    lines = [rows[top : top + 4] for top in range(0, len(rows), 4)]
    return " ".join(
        "".join(letters[tuple(row[left : left + 3] for row in line)] for left in range(0, len(line[0]), 3))
        for line in lines
    )


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_window_has_room_for_the_longest_puzzle_the_prize_and_six_seats(rules):
    rng = Random(rules)
    sizes = [(40, 16), (79, 23), (80, 24), (256, 16), (40, 80), (120, 36), (256, 80)]
    for size in sizes + [(rng.randrange(40, 220), rng.randrange(16, 60)) for _ in range(25)]:
        drawn = picture(rules, LONGEST, SIX, size)
        board, layout, text = drawn.stage.board, drawn.layout, "\n".join(drawn.canvas.text)
        assert {len(row) for row in drawn.canvas.text + drawn.canvas.styles} == {size[0] - 1}, size
        assert layout.wheel.top < board.rect.top < board.rect.bottom <= layout.letters.top, size
        assert sum(len(row) for _, _, row in board.rows) >= len(LONGEST.text) - len(board.rows), size
        assert all(part in text for part in ("A CANOE", *(seat.name[:5] for seat in SIX))), size
        assert all(row in text for row in drawn.stage.clue), size
        assert "A sentence" in text or read_large_letters(drawn.stage.clue) == LONGEST.clue.upper(), size


@pytest.mark.parametrize(("size", "seats"), [((40, 16), 3), ((42, 20), 4), ((42, 22), 6), ((60, 16), 6), ((79, 23), 6)])
def test_a_narrow_window_shows_each_seats_last_action(size, seats):
    seated = [Seat(f"PLAYER {number}", money=500, total=1200) for number in range(seats)]
    text = "\n".join(picture("box", USUAL, seated, size).canvas.text)
    assert ("3 C" in text, "no N" in text) == (True, True)


def test_tiles_grow_with_the_window():
    sizes = [picture("box", USUAL, THREE, size).stage.board.size for size in ((42, 18), (80, 24), (120, 36), (200, 55))]
    areas = [size.width * size.height for size in sizes]
    assert areas == sorted(set(areas))


def test_the_large_font_tells_every_letter_from_the_others_of_its_script():
    for letters in (ALL_LETTERS[:26] + "ÑÄÖÜÉÈÇ123456789", ALL_LETTERS[26:58] + "Ё", ALL_LETTERS[58:] + "Ά"):
        assert {len(font.dots(letter)) for letter in letters} == {7}
        assert len({font.dots(letter) for letter in letters}) == len(letters)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("", "T__ _AT"),
        ("he", "The _AT"),
        ("hec", "The cAT"),
        ("th", "Th_ _AT"),
        ("the", "The _AT"),
        ("h e c", "The cAT"),
        ("the c", "The cAT"),
        ("the rat", "The rAT"),
    ],
)
def test_typing_goes_into_the_blanks(typed, shown):
    assert filled("T__ _AT", typed) == shown


async def test_an_answer_may_be_only_the_missing_letters(site, server):
    site.write_puzzles({"SET AAAA": "ZIGZAG"})
    await (await server.plain("ann", "play --players ANN")).play(spins=99, stop_at="consonant")
    game = await server.screen("ann", "resume")
    await game.see("consonant")
    await game.press("z\r", "your move")
    await game.press("aiga", "Z +I +G +Z +A +█")
    await game.press("g\r", "Round 2")
    assert saved_game(site, "ann").state.seats[0].solved == 1


@pytest.mark.parametrize(
    ("puzzle", "typed", "solved"), [("ZIG (ZAZ)", "zig", 1), ("ZIG (ZAZ)", "iga", 1), ("1984 (ZOO)", "1984", 0)]
)
async def test_an_answer_without_its_remark_may_be_as_long_as_the_blanks(site, server, puzzle, typed, solved):
    (site.shared / "VANNA.DAT").write_text(f"1;FORMAT=2\n{puzzle},SET AAAA\n")
    site.answers = {"SET AAAA": puzzle}
    game = await server.plain("ann", "play --players ANN")
    await game.play(spins=99, stop_at="consonant")
    await game.reply("consonant", "z")
    await game.solve(typed)
    await game.prompt()
    assert saved_game(site, "ann").state.seats[0].solved == solved


XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
VGA = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa 555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]


def luminance(colour, bright, theme):
    name = colour.replace("bfight", "bright")  # pyte's spelling
    if name.removeprefix("bright") in NAMES:
        colour = theme.split()[NAMES.index(name.removeprefix("bright")) + 8 * (bright or name.startswith("bright"))]
    parts = [part / 255 for part in bytes.fromhex(colour)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("term", "theme"), [("xterm-256color", XTERM), ("xterm", XTERM), ("linux", VGA)])
async def test_all_text_has_its_own_background_and_a_contrast_of_4_5(server, term, theme):
    """No cell with text has a default colour, so the terminal's own being dark or light makes no difference."""
    screens = [await server.screen("ann", term=term)]
    for rules in ("box", "comal", "winwheel"):
        screens.append(await server.screen("ann", f"play --players A,B,C,D --bots easy,hard --rules {rules}", term))
    await screens[0].see("Quit")
    for game in screens[1:]:
        await game.see("your move")
        await game.press("aqu", "qu")
    cells = {cell for each in screens for row in each.emulator.screen.buffer.values() for cell in row.values()}
    assert "default" not in {cell.bg for cell in cells}
    for cell in [cell for cell in cells if cell.data.isalnum() or cell.data in "$,.[]>?"]:
        pair = sorted([luminance(cell.fg, cell.bold and term == "linux", theme), luminance(cell.bg, False, theme)])
        assert (pair[1] + 0.05) / (pair[0] + 0.05) >= 4.5, cell


async def test_a_phone_plays_a_whole_game_from_the_menu_and_the_win_is_celebrated(site, server):
    site.configure(SPEED=20, ODDS=1)
    game = await server.screen("ann", size=(40, 16))
    await game.see("Welcome")
    await game.press("n", "Start the game")
    game.send("s")
    for _ in range(5):
        await game.solve()
    await game.see("pick 3")
    await game.press("bcda\r", "your answer")
    await game.press(game.answer + "\r", "W +I +N +S")
    await game.see("FINAL SCORES")


async def test_chat_never_hides_whose_turn_it_is(server):
    ann = await server.screen("ann", "table")
    bob = await server.screen("bob", f"join {(await ann.see('Table ([A-Z]{5})'))[1]}", size=(120, 36))
    await ann.see("BOB")
    await ann.press("s", "your move")
    await ann.press("\tthinking", "(?s)ANN, your move.*Say: thinking")
    await ann.press("\r", "(?s)ANN, your move.*ANN: thinking")
    await bob.see("(?s)─ Chat ─.*ANN: thinking")


async def test_settings_opens_on_the_few_that_players_want(site, server):
    screen = await server.screen("ann")
    await screen.see("Welcome")
    await screen.press("s", "(?s)Speed.*Sound: +on.*Colour.*Rules.*Screen reader")
    assert "ODDS" not in screen.text
    await screen.press("\x1b[B\r", "Sound: +off")
    await screen.press("a", "BEEP +FALSE +local")


async def test_plain_mode_wraps_at_spaces_and_prints_one_board_for_a_computers_turn(site, server):
    narrow = await server.plain("ann", None, term_type="dumb", term_size=(40, 24))
    await narrow.reply("menu", "help")
    await narrow.expect("(?s)COMMANDS.*menu> ")
    assert max(map(len, narrow.text.splitlines())) < 40
    assert "Work out the hidden phrase. On your\nturn" in narrow.text
    site.write_puzzles({"SET AAAA": "THE RAIN IN SPAIN STAYS ON THE PLAIN"})
    text = (await server.run("ann", "play --players ANN --bots hard", "solve\nno\n" * 12)).stdout
    turns = [turn for turn in text.split("your move")[1:] if "solves it" not in turn and "free spin" not in turn]
    assert max(turn.count(" calls ") for turn in text.split("your move")) > 1
    assert all(turn.count("Puzzle: ") <= 1 for turn in turns)


@pytest.mark.parametrize("art", ["lines", "halves", "quarters", "tiles"])
@pytest.mark.parametrize("size", [(42, 18), (80, 24), (200, 55)])
@pytest.mark.parametrize("rules", ["box", "tv"])
def test_changing_some_tiles_gives_what_drawing_them_all_would(rules, size, art):
    rng, (quick, whole) = Random(1), (picture(rules, USUAL, THREE, size, art) for _ in range(2))
    for _ in range(20):
        text = "".join(tile if tile == " " else rng.choice(["_", tile, tile.lower()]) for tile in USUAL.text)
        quick.change_tiles(text)
        whole.tiles(text)
        assert (quick.canvas.text, quick.canvas.styles) == (whole.canvas.text, whole.canvas.styles)


@pytest.mark.parametrize("size", [(43, 24), (63, 19), (150, 36)])
def test_a_browsers_tiles_fill_the_width_of_the_stage(size):
    drawn = picture("short", USUAL, THREE, size, "tiles")
    assert drawn.stage.board.size.whole
    assert drawn.stage.board.rect.width > 0.6 * drawn.layout.wheel.width


@pytest.mark.parametrize("rules", ["box", "comal", "winwheel"])
def test_a_spin_that_was_never_animated_still_moves_the_light(rules):
    before, _ = step(new_game(rules, Options(), THREE), moves.Deal(USUAL), Random(0))
    after, canvases = step(before, moves.Spin(0), Random(0))[0], [Canvas(), Canvas()]
    for canvas, intact in zip(canvases, (True, False), strict=True):
        drawn = GamePicture(canvas, view_of(before))
        drawn.draw(view_of(before))
        drawn.draw(view_of(after), intact=intact)
    assert (canvases[0].text, canvases[0].styles) == (canvases[1].text, canvases[1].styles)
