"""The cascade, and each key's effect. Keys about the terminal are in test_terminals.py."""

import json
import re
import runpy

import pytest
from harness import ROOT, make_puzzles

from box_of_fortune.play.saves import read_file
from box_of_fortune.settings.cascade import Layer, resolve
from box_of_fortune.settings.game import KEYS, Settings

# The keys, values and layout of the two samples in the 1992 manual.
SAMPLE_LINES = """SLEEP=TRUE LOGIC=TRUE LOGMIN=30 LOGMAX=24 PASSES=10 DISPLAY=FALSE BEEP=TRUE ODDS=2 BONUS=TRUE
ATTEMPTS=4 SPEED=1 CHAIN=GAMMNU ROTATE=TRUE VERIFY=TRUE DATA=DSK0:VANNA[7,6] GLOBAL=FALSE LOCK=LOKSER
PRIZES=TRUE PRZODDS=2 SETFORCE=TRUE HIGUAGE=FALSE"""
SAMPLE = "".join(f'{line} ;(a remark: 1:2, "quoted", DSK0:X[7,6]) [*]\n' for line in SAMPLE_LINES.split())
ADDITIONS = "INPUT=INFLD ;(x)\nTIMEOUT=TRUE\nBONTIM=45\nSLVTIM=30\nPLYTIM=00 ;(y)\nSTROBE=ON\nATTEMPTS=1\n"


def cascade(local="", site="", pinned=()):
    return resolve(Layer("local", local), Layer("global", site), frozenset(pinned))


@pytest.mark.parametrize("layer", ["local", "site"])
def test_the_manuals_samples_load_unchanged(layer):
    alone = cascade(**{layer: SAMPLE})
    assert (alone.problems, alone.settings.attempts, alone.settings.data) == ((), 4, "DSK0:VANNA[7,6]")
    together = cascade(**{layer: SAMPLE + "More for the file w/INFLD:\n" + ADDITIONS})
    assert (together.problems, together.settings.attempts, together.settings.plytim) == ((), 1, 0)


def test_each_key_comes_from_the_nearest_layer_that_has_it():
    settings, sources, _ = cascade(
        "odds = 7\nSPEED=9\nLOCK=LOKSER\nhigauge=yes", "ODDS=5\nBEEP=off\nSPEED=2\nLOCK=xlock", ["SPEED"]
    )
    found = {
        name: (settings.value(name), sources[name]) for name in ("ODDS", "BEEP", "SPEED", "LOCK", "PASSES", "HIGUAGE")
    }
    assert found == {
        "ODDS": (7, "local"),
        "BEEP": (False, "global"),
        "SPEED": (2, "pinned"),
        "LOCK": ("XLOCK", "global"),
        "PASSES": (7, "default"),
        "HIGUAGE": (True, "local"),
    }


def test_inherit_false_ignores_the_global_file_but_not_what_is_pinned():
    settings = cascade("INHERIT=FALSE", "ODDS=5\nBEEP=OFF", ["BEEP"]).settings
    assert (settings.odds, settings.beep) == (3, False)


def test_attempts_is_one_by_default_only_when_the_clocks_run():
    texts = ("TIMEOUT=ON", "TIMEOUT=ON\nINPUT=INFLD", "TIMEOUT=ON\nINPUT=INFLD\nATTEMPTS=3")
    assert [cascade(text).settings.attempts for text in texts] == [3, 1, 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("SPEED=nan", "SPEED must be a number from 0.1 to 1000"),
        ("ODDS=0", "ODDS must be a whole number from 1 to"),
        ("LOGMAX=5", "LOGMAX must be a whole number from 12 to"),
        ("BEEP=TURE", "(did you mean TRUE?)"),
        ("DATA=../../etc/passwd", "only the global file may give a path"),
        ("ODDS=%(x)s", "ODDS must be"),
        ("ODDS 2", "expected KEY=VALUE"),
        ("ODDS=" + " x" * 5000, "over 500 characters"),
        ("\x1b[2J=1", "?[2J"),
    ],
)
def test_a_bad_line_is_named_and_the_next_layer_is_used(line, message):
    settings, _, (problem,) = cascade(f"; mine\n{line}\n", "SPEED=2\nODDS=5\nLOGMAX=20")
    assert problem.startswith("local:2: ")
    assert message in problem
    assert settings == Settings(speed=2, odds=5, logmax=20)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_ini_saved_on_windows_is_read(site, encoding):
    (site.root / "etc/VANNA.INI").unlink()
    (site.root / "etc/vanna.ini").write_bytes(
        'odds = "4" ; café\r\n[game]\r\n# note\r\nBeep=No\r\n\x1a'.encode(encoding)
    )
    shown = site.json("config", "show")
    assert (shown["ODDS"], shown["BEEP"]["value"]) == ({"value": 4, "source": "global"}, False)
    assert site.vanna("config", "check").returncode == 0


def test_config_set_keeps_comments_and_check_reports_by_exit_status(site):
    path = site.root / "etc/VANNA.INI"
    path.write_text("; top\nodds=2   ;(why)\nSPEED=zero\n")
    assert site.vanna("config", "set", "ODDS", "9").returncode == 0
    assert site.vanna("config", "set", "ODDS", "0").returncode == 2
    assert site.vanna("config", "set", "CHAIN", "x\nODDS=1").returncode == 2
    assert path.read_text() == "; top\nODDS=9   ;(why)\nSPEED=zero\n"
    checked = site.vanna("config", "check")
    assert (checked.returncode, checked.stdout[:15]) == (1, "etc/VANNA.INI:3")
    site.vanna("config", "unset", "speed")
    assert site.vanna("config", "check").returncode == 0
    assert "follow the clock" in site.vanna("config", "show").stdout


def test_the_shipped_files_and_the_reference_are_current():
    for path, text in runpy.run_path(ROOT / "scripts/reference.py")["generated"]().items():
        assert path.read_text() == text, "run scripts/reference.py"
    uncommented = re.sub(r"(?m)^;(?=\w+=)", "", (ROOT / "etc/VANNA.INI").read_text())
    settings, sources, problems = cascade(site=uncommented)
    assert (settings, problems) == (Settings(global_=True, input="INFLD"), ())
    assert set(sources.values()) == {"global"}
    assert len(sources) == len(KEYS)


async def test_two_accounts_get_different_games_and_a_global_edit_applies_to_the_next(site, server):
    assert (await server.run("ann", "config set RULES comal")).exit_status == 0
    assert "Round 1 of 4" in (await server.run("ann", "play --players A")).stdout
    bob = await server.plain("bob")
    for line in ("menu play", "move quit"):
        await bob.reply(*line.split())
    await bob.prompt()
    site.vanna("config", "set", "RULES", "winwheel")
    await bob.reply("menu", "play")
    await bob.prompt()
    assert re.findall(r"Round 1 of (\d)", bob.text) == ["5", "6"]


async def test_the_manuals_sample_can_be_sent_over_ssh_as_a_whole_file(site, server):
    assert "Unranked" in (await server.run("ann", "config load -", SAMPLE + ADDITIONS)).stdout
    refused = await server.run("ann", "config load -", "BEEP=OFF\nODDS=0\n")
    assert (refused.exit_status, refused.stderr[:17]) == (1, "standard input:2:")
    assert (await server.run("ann", "config load -")).exit_status == 2
    assert (site.folder("ann") / "VANNA.INI").read_text() == SAMPLE + ADDITIONS


async def test_a_pinned_key_and_the_global_file_are_beyond_a_user(site, server):
    site.configure_service(PINNED="odds, SPEED")
    site.configure("ann", ODDS=9)
    assert json.loads((await server.run("ann", "config show --json")).stdout)["ODDS"] == {
        "value": 3,
        "source": "pinned",
    }
    for command in (
        "set ODDS 2",
        "set BEEP off --shared",
        "set BEEP off --user bob",
        "set LOCK XLOCK",
        "set DATA ../x",
        "set DATA /etc/passwd",
    ):
        assert (await server.run("ann", f"config {command}")).exit_status == 2, command


async def test_no_option_menu_or_own_file_gets_round_pinned_rules_and_puzzles(site, server):
    site.configure_service(PINNED="RULES,DATA")
    await server.run("ann", "puzzles add 'OWN WORDS' MINE --data VANNA")
    for command in ("play --players A --rules comal", "table --rules tv", "table --rules party --data KIDS"):
        assert "pinned by the sysop" in (await server.run("ann", command)).stderr
    played = (await server.run("ann", "", "new\nrules\nstart\n")).stdout
    assert ("Round 1 of 5" in played, "Category: SET" in played, "Unranked" in played) == (True, True, False)
    assert "with the comal rules" not in (await server.run("ann", "table", "rules\n")).stdout
    party = (await server.run("ann", "", "class\nopen\n")).stdout
    assert ("Paste" in party, "with the party rules" in party) == (False, True)


async def test_an_own_data_that_names_no_file_says_how_to_bring_it(site, server):
    site.configure("ann", DATA="MINE")
    assert "puzzles import FILE --data MINE" in (await server.run("ann", "play --players A")).stderr


async def test_data_cannot_leave_the_site_but_the_global_file_may_give_a_path(site, server):
    outside = site.root.parent / "OUT.DAT"
    outside.write_text("SECRET WORDS,OUTSIDE\n")
    site.configure("ann", DATA=outside.with_suffix(""))
    assert "Category: SET" in (await server.run("ann", "play --players A")).stdout
    site.configure(DATA=outside)
    assert "Category: OUTSIDE" in (await server.run("bob", "play --players A")).stdout


async def test_data_is_the_accounts_own_file_unless_it_names_the_shared_one(site, server):
    site.configure("ann")
    (site.folder("ann") / "vanna.dat").write_text("MY OWN WORDS,MINE\n")
    own = (await server.run("ann", "play --players A")).stdout
    assert "Category: MINE" in own
    assert "Unranked" in own
    site.configure("ann", DATA="DSK0:VANNA[7,6]")
    shared = (await server.run("ann", "play --players A")).stdout
    assert "Category: SET" in shared
    assert "Unranked" not in shared


async def whole_game(site, server, spins=0, **keys):
    site.configure("ann", **keys)
    game = await server.plain("ann", "play --players ANN")
    await game.play(spins)
    return game.text


async def test_a_local_scoring_key_unranks_a_game_and_says_so_first(site, server):
    text = await whole_game(site, server, ODDS=1, BEEP="FALSE")
    assert text.startswith("Unranked (ann's own ODDS)")
    assert text.count("Wanna misses a letter!\n") == 5
    assert site.json("scores") == []
    assert [row["score"] for row in site.json("scores", "--user", "ann")] == [26_000]


async def test_typing_lines_is_no_way_round_the_sites_clocks(site, server):
    site.configure(TIMEOUT="TRUE")
    site.configure("ann", INPUT="BASIC")
    assert "Unranked" in (await server.run("ann", "play --players A")).stdout


async def test_global_false_keeps_the_bitmap_and_scores_in_the_account(site, server):
    await whole_game(site, server, GLOBAL="FALSE")
    assert [(site.folder("ann") / name).exists() for name in ("VANNA.BMP", "VANNA.HSC")] == [True, True]
    assert [(site.shared / name).exists() for name in ("VANNA.BMP", "VANNA.HSC")] == [False, False]


async def test_prizes_przodds_bonus_and_attempts(site, server):
    text = await whole_game(site, server, PRZODDS=1, ODDS=2, BONUS="FALSE", ATTEMPTS=7)
    assert text.count("This round's prize: A CANOE, worth $1,500. It floats.") == 4
    assert "your answer (7 tries)" in text
    for _ in range(4):  # a botch is all but certain in twenty-five rounds
        text += await whole_game(site, server, PRIZES="FALSE")
    assert text.count("This round's prize") == 4
    assert "Wanna misses" in text
    assert "goes to" not in text


async def test_logic_logmin_and_logmax_size_the_late_puzzles(site, start):
    site.write_puzzles(make_puzzles(600))
    server = start()

    async def lengths(**keys):
        text = await whole_game(site, server, **keys)
        return [len(site.answers[name]) for name in dict.fromkeys(re.findall("Category: (.*)", text))]

    for _ in range(3):
        *_, fourth, fifth, bonus = await lengths(LOGMIN=38, LOGMAX=14)
        assert min(fourth, fifth) >= 38
        assert bonus <= 14
    free = [await lengths(LOGIC="FALSE") for _ in range(3)]
    assert any(min(game[3:5]) < 38 or game[5] > 14 for game in free)


async def test_display_shows_passes_and_no_match_drops_logic(site, server):
    assert "LOGIC:" not in await whole_game(site, server)
    assert (await whole_game(site, server, DISPLAY="TRUE", PASSES=0)).count(
        "0 passes, then a search of the whole file"
    ) == 3
    text = await whole_game(site, server, PASSES=4, LOGMIN=44)
    assert re.findall("LOGIC:? .*", text) == [
        "LOGIC: 4 passes, then a search of the whole file.",
        "LOGIC is off for the rest of this game.",
    ]


async def test_verify_reports_a_wrong_header_and_the_header_hides_nothing(site, server):
    (site.shared / "VANNA.DAT").write_text("0\nONE PUZZLE,FIRST\n")
    assert "header" not in (await server.run("ann", "play --players A")).stdout
    site.configure(VERIFY="TRUE")
    told = (await server.run("ann", "play --players A")).stdout
    assert told.index("the header says 0, but the file has 1 puzzle") < told.index("Category: FIRST")


async def test_newpuz_skips_the_originals_until_none_are_left(site, start):
    site.write_puzzles(make_puzzles(899))
    server = start()
    text = await whole_game(site, server, NEWPUZ="TRUE", LOGIC="FALSE")
    dealt = list(dict.fromkeys(re.findall("Category: (.*)", text)))
    assert set(dealt[:4]) == set(list(site.answers)[895:])
    assert text.count("NEWPUZ: no new puzzles are left") == 1
    site.vanna("puzzles", "convert", "--originals", 898)
    site.vanna("puzzles", "reset")
    assert f"Category: {list(site.answers)[-1]}" in (await server.run("ann", "play --players A")).stdout


@pytest.mark.parametrize("rotate", [True, False])
async def test_rotate_moves_the_dollars_between_rounds(site, server, rotate):
    site.configure(ROTATE=rotate)
    game = await server.screen("ann", "play --players ANN --rules comal")
    await game.see("your move")
    first = game.emulator.lines[1:4]
    await game.solve()
    await game.see("your move")
    assert (game.emulator.lines[1:4] != first) == rotate


@pytest.mark.parametrize("beep", [True, False])
async def test_beep(site, server, beep):
    site.configure(BEEP=beep)
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    assert (b"\a" in game.raw) == beep


async def test_basic_input_waits_for_enter(site, server):
    site.configure(INPUT="BASIC")
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    await game.press("answe", r"\[A\]nswer +and Enter: answe")
    await game.press("r\r", "your answer")
    await game.press("ab\x1b[Dc", "answer: abc")


async def test_infld_edits_a_field_with_the_arrows(server):
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    await game.press("aabd\x1b[Dc\x1b[H\x1b[3~", "answer: bcd")


@pytest.mark.parametrize("strobe", [True, False])
async def test_strobe_moves_a_highlight(site, server, strobe):
    site.configure(STROBE=strobe)
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    assert (">[S]pin" in game.text) == strobe
    await game.press("\x1b[C\rx", "your answer: x" if strobe else "You can spin or solve")


@pytest.mark.parametrize("high", [True, False])
async def test_setforce_shows_a_gauge_where_higuage_says_and_it_drains(site, server, high):
    site.configure(SETFORCE="TRUE", HIGUAGE=high)
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    await game.press("s", r"Strength \[█{10}·{8}\] 5")
    await game.press("8\x1b[C", r"Strength \[█{18}\] 9")
    assert ("Strength" in game.emulator.lines[23]) != high
    before = len(game.raw)
    await game.press("\r", r"ANN spins [$A-Z]")
    assert game.raw[before:].count("·".encode()) >= 18


async def test_with_drag_and_setforce_strength_aims(site, server):
    site.configure(SETFORCE="TRUE", DRAG="TRUE")
    for _ in range(6):
        await server.run("ann", "play --players ANN", "spin\n5\nquit\n")
    saves = [read_file(path) for path in site.folder("ann").glob("games/*.game")]
    assert len(saves) == 5
    assert all(9 <= save.state.position <= 15 for save in saves)


@pytest.mark.parametrize(("key", "keys"), [("PLYTIM", ""), ("SLVTIM", "a")])
async def test_a_countdown_shows_and_passes_the_turn(site, server, key, keys):
    site.configure(TIMEOUT="TRUE", **{key: 2})
    game = await server.screen("ann", "play --players ANN,BOB")
    await game.see("ANN, your move")
    await game.press(keys, r" [12]s *\n")
    await game.see("(?s)ANN is out of time.*BOB, your move")


async def test_bontim_limits_each_bonus_try_but_comal_has_no_clock(site, server):
    site.configure(TIMEOUT="TRUE", BONTIM=1, SLVTIM=0)
    for rules, picks in (("box", "BCDA"), ("comal", "BCDFGA")):
        game = await server.plain("ann", f"play --players ANN --rules {rules}")
        await game.play(stop_at="letters")
        await game.reply("letters", picks)
        await game.expect(
            r"your answer \(1 try\)\." + ("\n" if rules == "comal" else r" You have 1 second\.(?s:.*)out of time")
        )


async def test_the_clocks_need_timeout_and_infld(site, server):
    for keys in ({"PLYTIM": 9}, {"TIMEOUT": "TRUE", "INPUT": "BASIC"}):
        site.configure(**keys)
        assert "seconds" not in (await server.run("ann", "play --players ANN")).stdout


async def test_plain_gives_sentences_on_any_terminal(site, server):
    site.configure("ann", PLAIN="TRUE")
    visit = await server.plain("ann", term_type="xterm")
    assert await visit.prompt() == "menu"
    assert b"\x1b" not in visit.raw


async def test_the_settings_screen(site, server):
    site.configure_service(PINNED="BONUS")
    screen = await server.screen("ann")
    await screen.see("Welcome")
    await screen.press("sa", r"SPEED +1000 +global")
    await screen.press("o", "Wanna misses a letter")
    await screen.press("\r0\r", "ODDS must be a whole number")
    await screen.press("\r6\r", r"(?s)Unranked \(ann's own ODDS\).*ODDS +6 +local")
    assert (site.folder("ann") / "VANNA.INI").read_text() == "ODDS=6\n"
    await screen.press("\r\r", r"ODDS +3 +default")
    await screen.press("b\r", "BONUS is pinned by the sysop")
    await screen.press("c\rrm -rf\r", "CHAIN must be one of")
