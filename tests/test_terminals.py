"""Each kind of terminal, awkward windows and awkward keyboards."""

import asyncio
import re
import shutil
import subprocess
from random import Random
from types import SimpleNamespace

import pytest
from harness import Emulator, eventually, needs, saved_game
from hypothesis import given
from hypothesis import strategies as st
from wyse import Wyse50

from box_of_fortune.screens.full import palette
from box_of_fortune.terminal.display import Display
from box_of_fortune.terminal.keys import KeyDecoder
from box_of_fortune.terminal.profiles import CHARSETS, GLYPHS, can_draw, detect
from box_of_fortune.terminal.style import PLAIN, Attributes


async def at_the_prompt(server, **options):
    game = await server.screen("ann", "play --players ANN", **options)
    await game.see("your move")
    return game


@pytest.mark.parametrize(
    ("term", "locale", "keys", "encoding", "corner"),
    [
        ("xterm-256color", "", {}, "utf-8", "┌─"),
        ("xterm", "en_US.ISO-8859-1", {}, "dec", "┌─"),
        ("vt100", "en_US.UTF-8", {}, "dec", "┌─"),
        ("vt220", "", {}, "dec", "┌─"),
        ("ansi", "", {}, "cp437", "┌─"),
        ("syncterm", "", {}, "cp437", "┌─"),
        ("never-heard-of-it", "", {}, "utf-8", "+-"),
        ("xterm", "", {"CHARSET": "ASCII"}, "utf-8", "+-"),
        ("xterm", "", {"CHARSET": "CP437"}, "cp437", "┌─"),
        ("vt100", "", {"CHARSET": "UTF8"}, "utf-8", "┌─"),
        ("vt100", "", {"BOXOFF": "TRUE"}, "dec", "+-"),
    ],
)
async def test_each_terminal_gets_its_own_line_drawing(site, server, term, locale, keys, encoding, corner):
    site.configure(**keys)
    game = await at_the_prompt(server, term=term, env={"LANG": locale}, emulator=Emulator(encoding=encoding))
    assert game.emulator.lines[1].startswith(corner)
    assert "[$1,000]" in game.emulator.lines[2]
    assert game.raw.isascii() == (encoding == "dec" or corner == "+-")
    await game.solve()


@pytest.mark.parametrize(
    ("term", "colour", "no_color", "coloured"),
    [
        ("xterm", "TRUE", "", True),
        ("xterm", "FALSE", "", False),
        ("xterm", "TRUE", "1", False),
        ("vt100", "TRUE", "", False),
    ],
)
async def test_colour_is_used_only_where_it_is_had_and_wanted(site, server, term, colour, no_color, coloured):
    site.configure(COLOR=colour)
    game = await at_the_prompt(server, term=term, env={"NO_COLOR": no_color})
    assert bool(re.search(rb"\x1b\[[0-9;]*;[349]\d[;m]", game.raw)) == coloured
    assert game.emulator.screen.buffer[2][5].reverse


@pytest.mark.parametrize(("term", "keys"), [("wy50", {}), ("wy60", {"MODEOFF": "TRUE"})])
async def test_field_attributes_shift_nothing_and_never_run_on(site, server, term, keys):
    site.configure(**keys)
    wyse = Wyse50()
    game = await at_the_prompt(server, term=term, emulator=wyse)
    assert {line[0] + line[78] for line in wyse.lines[1:17] if "[$1,000]" not in line} == {"┌┐", "││", "├┤", "└┘"}
    assert wyse.reversed_text()[1:] == ["[$1,000]", "> ANN", ">[S]pin"]
    await game.press("\x0c", r">\[A\]nswer")  # its right arrow
    await game.press("\x08\r", r"ANN spins [$A-Z](?s:.*)ANN, ")
    _, lit, *rest = filter(None, wyse.reversed_text())  # a tall square has a blank row
    assert f"ANN spins {lit.strip('[ ]')}" in game.text
    assert rest in (["> ANN"], ["> ANN", ">[S]pin"])


async def test_modeon_treats_attributes_as_taking_no_room(site, server):
    site.configure(MODEON="TRUE")
    game = await at_the_prompt(server, term="wy50", emulator=Wyse50(attributes_take_a_cell=False))
    assert re.search(rb"\x1bG4 *\[\$1,000\] *\x1bG0", game.raw)
    assert game.emulator.lines[2].index("$600") == 14


@pytest.mark.parametrize("term", ["vt100", "vt220", "xterm-256color", "ansi", "wy50-mc"])
def test_profiles_agree_with_terminfo(term):
    def tput(*capability):
        return subprocess.run(["tput", "-T", term, *capability], capture_output=True).stdout

    if not shutil.which("tput") or not tput("cup", "0", "0"):
        pytest.skip("needs ncurses-term")
    profile = detect(term, "C")
    assert profile.codes.move(5, 70) == tput("cup", "5", "70")
    assert profile.field_attributes == (tput("xmc").strip() == b"1")
    assert profile.codes.hide_cursor in (b"", tput("civis"))
    reverse = profile.codes.attributes(Attributes(PLAIN, True, False, True), 0)
    assert reverse.replace(b"[0;", b"[") == tput("rev")
    pairs = tput("acsc")
    graphics = dict(zip(pairs[::2], pairs[1::2], strict=True))
    charset = CHARSETS[profile.charset]
    assert charset.glyphs[:11].encode(charset.encoding) == bytes(graphics[name] for name in b"qxlkmjtuwvn")
    assert len(charset.glyphs) == len(GLYPHS)


async def resize(game, columns, rows):
    game.emulator.screen.resize(rows, columns)
    game.emulator.screen.reset()
    game.process.change_terminal_size(columns, rows)


async def test_a_resize_in_mid_spin_or_mid_answer_loses_nothing(site, server):
    site.configure(SPEED=0.2)
    game = await server.screen("ann", "play --players ANN --rules comal")
    await game.see("Round 1")
    await game.press(" ", "your move")
    await game.press("ahalf typed", "half typed")
    for size, sign in (((120, 40), "This round"), ((42, 18), "Round 1/4")):
        await resize(game, *size)
        await game.see(f"(?s){sign}.*half typed")
    await game.press("\x1b", "your move")
    await game.press("\r", r"spins\.\.\.")
    await resize(game, 200, 55)
    await game.see("(?s)This round.*ANN spins [$A-Z].*ANN, (call|your)")
    assert saved_game(site, "ann").state.spins == 1


async def test_a_small_window_gets_a_notice_then_the_game_or_plain_mode(server):
    game = await server.screen("ann", "play --players ANN", size=(30, 20), emulator=Emulator())
    await game.see("window is 30x20")
    game.process.change_terminal_size(80, 24)
    await game.see("your move")
    game.process.change_terminal_size(1, 1)
    await game.lose_sight_of("your move")
    await game.press("p", "(?s)Puzzle: _.*move> ")


@pytest.mark.parametrize("size", [(0, 0), (4294967295, 4294967295)])
async def test_an_absurd_window_size_still_gets_a_screen(server, size):
    game = await server.screen("ann", size=size, emulator=Emulator())
    await game.until(lambda: b"Welcome, ann" in game.raw)
    assert len(game.raw) < 40_000


async def test_ctrl_l_redraws(server):
    game = await at_the_prompt(server)
    before = game.text
    game.emulator.screen.reset()
    game.send("\x0c")
    await game.until(lambda: game.text == before)


async def test_junk_and_a_pasted_block_make_no_move(server):
    game = await at_the_prompt(server)
    game.send(b"\xff\xfe\x1b[1;5S\x1b[?62;4c\x1bOS\x1b]11;rgb:aaaa\x07\x1b[200~spin\rspin\rsolve\x1b[201~\x1b(A")
    await game.press("a", "your answer")
    await game.press("\x1b[200~caf\u00e9 \u2018au\u2019\nlait\x1b[201~", "your answer: café ‘au’ +\n")
    assert b"spins" not in game.raw


@pytest.mark.parametrize("keys", ["q", "\x03", "\x04"])
async def test_every_way_out_restores_the_terminal(server, keys):
    screen = await server.screen("ann")
    await screen.see("Welcome")
    screen.send(keys)
    assert await screen.exit_status() == 0
    assert screen.raw.endswith(b"\x1b[0m\x1b[?2004l\x1b[?1049l\x1b[?25h")


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b[A\x1bOB\x1b[1;2C\x1b[5~\x1b[4~", ["UP", "DOWN", "RIGHT", "PAGE_UP", "END"]),
        (b"a\r\nb\r\0c\n", ["a", "ENTER", "b", "ENTER", "c", "ENTER"]),
        (b"\x1bs\x1b[[A\x1b[\x03", ["s", "^C"]),
        ("é\u00a0’".encode(), ["é", " ", "’"]),
        (b"\x1b[\x13A\x11", ["UP"]),
    ],
)
def test_keys(data, keys):
    assert KeyDecoder().feed(data) == keys


def test_an_escape_sequence_split_by_a_long_pause_is_not_taken_for_letters():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b") + decoder.pause() + decoder.feed(b"[") + decoder.pause() + decoder.feed(b"A") == [
        "ESCAPE",
        "UP",
    ]


@given(
    st.lists(st.sampled_from([b"\x1b", b"[", b"200~", b"\x1b[201~", b"O", b"A", b"\r", b"\n"]) | st.binary(max_size=3)),
    st.booleans(),
)
def test_any_bytes_give_the_same_safe_keys_however_they_are_split(pieces, wyse):
    data, decoder = b"".join(pieces), KeyDecoder(wyse)
    keys = KeyDecoder(wyse).feed(data)
    assert keys == [key for byte in data for key in decoder.feed(bytes([byte]))]
    assert all(key.isprintable() and key for key in keys)


@pytest.mark.parametrize("term", ["xterm", "vt100", "wy50"])
def test_a_moving_light_leaves_no_trace_however_it_ends(term):
    rng = Random(term)
    emulator = {"xterm": Emulator(), "vt100": Emulator(encoding="dec"), "wy50": Wyse50()}[term]
    display = Display(SimpleNamespace(width=80, height=24, page=None, write=emulator.feed), detect(term, ""))
    places = [(rng.randrange(3), 10 * number) for number in range(7)]
    off, on = (
        [((*place, text, style),) for place in places]
        for text, style in ((" $5 ", palette.GOOD), ("[$5]", palette.LIT))
    )
    lit = 0
    for _ in range(200):
        if rng.random() < 0.2:  # the spin is skipped, and the wheel drawn afresh
            for strokes in off:
                display.put(*strokes[0])
            display.flush()
            assert [line[:79] for line in emulator.lines] == display.text
        elif rng.random() < 0.3:  # something else is drawn meanwhile
            display.put(rng.randrange(3), 75, rng.choice("ab"))
        if "$" in "".join(display.text):
            display.move_light(off[lit], on[lit := (lit + 1) % 7])
            display.flush()
            assert (emulator.lines[places[lit][0]].index("["), "".join(emulator.lines).count("[")) == (10 * lit, 1)


@pytest.mark.parametrize("term", ["xterm", "vt100", "wy50"])
def test_after_any_drawing_the_terminal_shows_the_canvas(term):
    rng, emulator = Random(term), {"xterm": Emulator(), "vt100": Emulator(encoding="dec"), "wy50": Wyse50()}[term]
    display = Display(SimpleNamespace(width=80, height=24, page=None, write=emulator.feed), detect(term, ""))
    for _ in range(150):
        for _ in range(rng.randrange(6)):
            text = "".join(rng.choices("abX   ┌┤", k=rng.randrange(1, 30)))
            display.put(
                rng.randrange(24), rng.randrange(85), text, rng.choice([palette.TEXT, palette.CHOSEN, palette.GOOD])
            )
        display.flush()
        assert [line[:79] for line in emulator.lines] == display.text


async def test_the_terminal_is_never_asked_a_question_that_it_might_not_answer(server):
    game = await at_the_prompt(server)
    await game.solve()
    finals = set(re.findall(rb"\x1b(?:\[[0-9;?]*)?(.)", game.raw))
    assert finals == {b"H", b"J", b"m", b"h", b"l"}  # move, clear, attributes, and modes on and off


@pytest.mark.parametrize("term", ["unknown", "", "tvi925", "adm3a", "vt52", "wy160-tek"])
async def test_a_terminal_that_takes_no_ansi_codes_gets_sentences(shared_server, term):
    visit = await shared_server.plain("ann", term_type=term, request_pty="force")
    assert await visit.prompt() == "menu"
    assert b"\x1b" not in visit.raw


def test_every_terminal_that_is_drawn_on_is_sent_its_own_cursor_moves():
    needs("toe")
    listing = subprocess.run(["toe", "-a"], capture_output=True, text=True).stdout
    names = [line.split()[0] for line in listing.splitlines() if "+" not in line.split()[0]]
    for term in [name for name in names if name.startswith("wy")] + Random(1).sample(names, min(len(names), 300)):
        move = subprocess.run(["tput", "-T", term, "cup", "5", "70"], capture_output=True).stdout
        ours = detect(term, "").codes.move(5, 70)
        other_spellings = (b"\x9b6;71H", b"\x1ba6R71C")  # eight-bit, and a Wyse's for 132 columns
        assert not can_draw(term) or ours[1:-1] in move or move in other_spellings, term


def test_a_wyse_function_key_is_no_letter():
    assert KeyDecoder(wyse=True).feed(b"\x01B\r\x01c\rt") == ["t"]


@pytest.mark.parametrize(("term", "stops"), [("vt100", True), ("xterm", False)])
async def test_xoff_stops_output_where_the_terminal_needs_it_and_is_never_a_key(site, server, term, stops):
    game = await at_the_prompt(server, term=term, emulator=Emulator(encoding="dec" if stops else "utf-8"))
    await game.press("a", "your answer")
    game.send("\x13no\r")
    await eventually(lambda: saved_game(site, "ann").state.wrong)
    if stops:
        await game.connection.run("scores")  # whatever was sent before this has arrived
        assert "wrong" not in game.text
        game.send("\x11")
    await game.see("That is wrong")


@pytest.mark.parametrize("rules", ["box", "comal", "winwheel"])
async def test_spins_that_are_cut_short_leave_the_wheel_as_a_fresh_drawing_has_it(site, server, rules):
    def wheel():
        return [[game.emulator.screen.buffer[row][column] for column in range(79)] for row in range(1, 17)]

    site.configure(SPEED=1)
    game = await server.screen("ann", f"play --players ANN --rules {rules}")
    await game.see("starts")
    await game.press(" ", "your move")
    await game.press("\r", r"spins\.\.\.")
    await asyncio.sleep(0.3)
    await game.press(" ", r"spins [$A-Z](?s:.*)ANN, (call|your)")
    before = wheel()
    await game.press("?", "Any key goes on")
    await game.press("q", "ANN, (call|your)")
    assert wheel() == before
