"""Puzzles in their own language: in files, on the board, and for the computers."""

from pathlib import Path
from random import Random

import pytest
from harness import Emulator, spawn

from box_of_fortune.game import moves
from box_of_fortune.game.alphabets import bare
from box_of_fortune.game.board import Puzzle, is_answer, mask
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Seat
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.puzzles.rules import tidy
from box_of_fortune.store import index

LISTS = Path(__file__).parent / "lists"
PUZZLES = {  # the puzzle, a consonant to call, the board after it, the answer as typed, and the bonus picks
    "es": ("¡FELIZ AÑO 2027!", "n", "¡_____ _Ñ_ 2027!", "feliz ano", "bcda"),
    "de": ("FÜNF MÜDE BÄREN", "f", "F__F ____ _____", "fuenf müde baren", "bcda"),
    "ru": ("ЁЖИК В ТУМАНЕ", "ж", "_Ж__ _ ______", "ежик в тумане", "бвга"),
    "el": ("ΚΑΛΌΣ ΚΑΙΡΌΣ", "ς", "____Σ _____Σ", "καλος καιρός", "βγδε"),
}


def use(site, language):
    (site.shared / "VANNA.DAT").write_text(f"1;FORMAT=2;LANGUAGE={language}\n{PUZZLES[language][0]},TEMA,¿Qué tal?\n")


@pytest.mark.parametrize(
    ("language", "locale"), [*((language, "C.UTF-8") for language in PUZZLES), ("es", "C"), ("de", "C")]
)
async def test_a_whole_game_through_openssh(site, server, language, locale):
    use(site, language)
    _, letter, board, answer, picks = PUZZLES[language]
    options = ["-tt", "-oLogLevel=ERROR", f"-oSetEnv=LANG={locale}"]
    command = [*server.openssh("ann", *options), "play --players ANN --plain"]
    game = await spawn(command, {"TEMA": answer}, env=site.environment | {"TERM": "xterm"})
    while await game.prompt() != "consonant":
        await game.reply("move", "spin")
    await game.reply("consonant", letter)
    await game.prompt()
    shown = (board, "¿Qué tal?") if locale != "C" else (bare(board).replace("¡", "!"), "?Que tal?")
    assert (game.last("Puzzle"), game.last("Clue")) == shown
    await game.play(stop_at="letters")
    await game.reply("letters", picks)
    await game.reply("answer", answer)
    await game.expect("wins the jackpot")
    assert await game.exit_status() == 0


@pytest.mark.parametrize(
    ("term", "locale", "encoding", "tile"),
    [
        ("xterm", "", "utf-8", "Ñ"),
        ("ansi", "", "cp437", "Ñ"),
        ("vt100", "", "dec", "N"),
        ("xterm", "es_ES.ISO-8859-1", "dec", "Ñ"),
    ],
)
async def test_each_terminal_shows_and_types_its_nearest(site, server, term, locale, encoding, tile):
    use(site, "es")
    site.configure(SPEED=3)
    game = await server.screen(
        "ann", "play --players ANN", term, emulator=Emulator(encoding=encoding), env={"LANG": locale}
    )
    await game.see("your move")
    await game.press("a", "your answer")
    game.send("feliz año\r".encode("cp437" if term == "ansi" else "latin-1" if locale else "utf-8"))
    await game.see(rf"A\W+{tile}\W+O")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Schöne Grüße", ["schoene gruesse", "SCHONE GRUSSE", "schöne grüße"], ["schone gruse", "schne grsse"]),
        ("Apollo 11", ["apollo 11", "apollo"], ["apollo 13", "apollo 1", "11"]),
        ("Cœur & âme", ["coeur and ame", "cœur, âme"], ["cur ame"]),
        ("Мой край", ["мой край"], ["мои краи"]),
        ("H₂O", ["h2o"], ["h3o"]),
    ],
)
def test_what_counts_as_the_answer(text, right, wrong):
    assert [typed for typed in right + wrong if is_answer(tidy(typed), tidy(text))] == right


def test_digits_punctuation_and_a_stray_letter_of_another_script_show_from_the_start():
    assert mask(tidy("Витамин B12, да!"), "А") == "___А___ B12, _А!"


def test_a_vowel_turns_its_accented_forms():
    state, _ = step(
        new_game("box", Options(), [Seat("A", money=250)]), moves.Deal(Puzzle("ÉTÉ DE RÊVE", "X")), Random()
    )
    state, _ = step(state, moves.Choose(0, "vowel"), Random())
    assert step(state, moves.Call(0, "è"), Random())[1][0].found == 5


async def test_a_latin_key_is_no_move_in_a_russian_game_and_names_and_chat_keep_their_letters(site, server):
    use(site, "ru")
    game = await server.plain("ann", "table")
    for prompt, line in (("menu", "name"), ("name", "Алёна"), ("menu", "start"), ("move", "say привет, señor")):
        await game.reply(prompt, line)
    await game.expect("АЛЁНА says: привет, señor")
    await game.solve("ezhik v tumane")
    await game.expect("The puzzle is in Cyrillic letters")
    assert await game.prompt() == "answer"


@pytest.mark.parametrize(("name", "language"), [("spanish", "es"), ("german", "de")])
def test_hard_beats_easy_in_their_own_language(site, name, language):
    site.vanna("puzzles", "import", LISTS / f"{name}.csv", "--data", "OWN", "--language", language)
    hard, _ = site.json("simulate", "--bots", "hard,easy", "--data", "OWN", "--games", 100, "--seed", 1)["seats"]
    assert hard["wins"] >= 75
    assert hard["wrong_answers"] < hard["solved"] / 2


@pytest.mark.parametrize("name", ["russian", "greek"])
def test_computers_finish_games_in_other_scripts(site, name):
    assert site.json("puzzles", "import", LISTS / f"{name}.csv", "--data", "OWN")["added"] == 40
    assert site.vanna("verify", "--strict", site.shared / "OWN.DAT").returncode == 0
    seats = site.json("simulate", "--bots", "hard,easy", "--data", "OWN", "--games", 5, "--seed", 1)["seats"]
    assert sum(seat["wins"] for seat in seats) == 5


def test_a_file_changes_format_only_when_it_must_and_says_so_and_a_bad_line_does_not_become_a_puzzle(site):
    (path := site.shared / "VANNA.DAT").write_text("HELLO, WORLD,PHRASE\nFIRST ONE,A\n")
    assert "FORMAT" not in site.vanna("puzzles", "add", "Plain", "A very long category that goes on and on").stdout
    assert "is now in FORMAT=2" in site.vanna("puzzles", "add", "Peña", "B", "a rock, say").stdout
    site.vanna("puzzles", "add", "Pena", "B")
    assert path.read_text() == (
        '5;FORMAT=2\n"HELLO, WORLD,PHRASE"\nFIRST ONE,A\n'
        'PLAIN,A VERY LONG CATEGORY THAT GOES\nPEÑA,B,"a rock, say"\nPENA,B\n'
    )
    assert [row["number"] for row in site.json("puzzles", "search", "pena")] == [3, 4]
    assert [row["number"] for row in site.json("puzzles", "search", "ROCK")] == [3]
    path.write_text("1;FORMAT=3\nONE,A\n")
    assert "later version" in site.vanna("puzzles", "add", "Two", "B").stderr


def test_an_accented_puzzle_keeps_the_mark_that_it_had_without_its_accents(site):
    (site.shared / "VANNA.DAT").write_text("ANO NUEVO,A\n")
    site.vanna("play", "--players", "ANN")
    (site.shared / "VANNA.DAT").write_text("AÑO NUEVO,A\nOTRO,B\n")
    assert site.json("puzzles", "stats")["used"] == 1
    assert "Category: B" in site.vanna("play", "--players", "ANN").stdout
    assert len(index.read(site.shared / "VANNA.IDX")[1]) == 2


async def test_a_hosted_list_goes_on_where_it_stopped_and_an_own_file_has_the_sites_prizes(site, server):
    site.configure(PRZODDS=1)
    await server.run("host", "puzzles import - --data CLASS", "First word\nSecond word\nThird word\n")
    for expected in ("FIRST", "SECOND"):
        host = await server.plain("host", "table --host --data CLASS")
        for line in ("computer", "easy", "start"):
            await host.reply("menu", line)
        assert (await host.expect("the answer is (.*) WORD"))[1] == expected
        host.send("pause\nquit\n")
        await host.exit_status()
    await server.run("host", "config set DATA CLASS")
    game = await server.run(
        "host", "play --players X", "".join(f"solve\n{word} word\n" for word in ("first", "second", "third"))
    )
    assert "This round's prize: A CANOE" in game.stdout


async def test_a_host_types_accents_punctuation_and_a_clue(server):
    game = await server.run("ann", "play --host", "¿Cómo estás?\nsaludo: How are you?\n")
    assert "Category: SALUDO\nClue: How are you?\nPuzzle: ¿____ _____?" in game.stdout
