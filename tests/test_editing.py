"""The `puzzles` commands, the editor, and bitmaps that stay right through both."""

import asyncio
import json
import re
from collections import Counter
from contextlib import nullcontext
from random import Random

import pytest
from harness import make_puzzles

from box_of_fortune.errors import Refusal
from box_of_fortune.game.board import Puzzle
from box_of_fortune.play.dealer import Request, deal
from box_of_fortune.store.puzzle_store import PuzzleStore, locate
from box_of_fortune.store.site import Site


def dealer(site, bitmap="VANNA.BMP", **request):
    store, rng = locate(Site(site.root), None, "VANNA"), Random(1)
    return lambda: deal(Request(store, site.shared / bitmap, **request), rng)


def test_every_puzzle_is_dealt_once_then_the_bitmap_starts_again_and_says_so(site):
    draw = dealer(site)
    first = [draw() for _ in range(60)]
    assert sorted(dealt.puzzle.text for dealt in first) == sorted(site.answers.values())
    assert not any(dealt.notices for dealt in first)
    assert "starts again" in draw().notices[0]
    assert site.json("puzzles", "stats")["used"] == 1
    (site.shared / "VANNA.BMP").unlink()
    assert site.json("puzzles", "stats")["used"] == 0


def test_dealing_favours_no_puzzle(site):
    store, rng = locate(Site(site.root), None, "VANNA"), Random(2)
    times = Counter(deal(Request(store, None), rng).puzzle for _ in range(3000))
    assert len(times) == 60
    assert 25 < min(times.values()) <= max(times.values()) < 80


def test_marks_follow_their_puzzles_through_edits_by_hand_and_by_command(site):
    draws = [dealer(site), dealer(site, "OTHER.BMP")]
    used = [[draw().puzzle.text for _ in range(30)] for draw in draws]
    lines = (site.shared / "VANNA.DAT").read_text().splitlines()[1:]
    (site.shared / "VANNA.DAT").write_text("\n".join(["BRAND NEW,X", *sorted(lines, reverse=True)]).lower())
    site.vanna("puzzles", "delete", used[0][0])
    site.vanna("puzzles", "edit", used[0][1], "SPELLED BETTER")
    site.vanna("puzzles", "convert")
    now = {row["puzzle"] for row in site.json("puzzles", "list")}
    for draw, texts in zip(draws, used, strict=True):
        unused = now - {"SPELLED BETTER" if text == used[0][1] else text for text in texts}
        assert {draw().puzzle.text for _ in unused} == unused


def test_a_shared_bitmap_prefers_what_the_seated_have_not_seen(site):
    site.configure("ann")
    draw = dealer(site, seated=(site.folder("ann"),))
    seen = {draw().puzzle for _ in range(40)}
    site.vanna("puzzles", "reset")
    assert not seen & {draw().puzzle for _ in range(20)}


def test_a_file_is_parsed_once_per_change(site):
    store = locate(Site(site.root), None, "VANNA")
    first = store.read()
    assert store.read() is first
    site.vanna("puzzles", "add", "ONE MORE", "X")
    assert len(store.read()) == len(first) + 1


def test_the_commands_keep_the_header_right_and_unplayable_lines_in_place(site):
    path = site.shared / "VANNA.DAT"
    path.write_text("2\nCATCH 22,TITLE\nFIRST ONE,A\n")
    assert site.vanna("puzzles", "add", "Second  one", "b").returncode == 0
    assert "already in" in site.vanna("puzzles", "add", "first-one", "c").stderr
    assert site.vanna("puzzles", "edit", "2", "First one").returncode == 2
    site.vanna("puzzles", "edit", "1", "--category", "z")
    assert path.read_text() == "3\nCATCH 22,TITLE\nFIRST ONE,Z\nSECOND ONE,B\n"
    assert site.json("puzzles", "search", "cond") == [
        {"number": 2, "puzzle": "SECOND ONE", "category": "B", "clue": ""}
    ]
    assert "would be lost" in site.vanna("puzzles", "convert").stderr
    stats = site.json("puzzles", "stats")
    assert (stats["categories"], stats["lengths"]["1-12"]) == ({"Z": 1, "B": 1}, 2)


def test_dropping_a_shared_file_names_it_asks_first_and_keeps_a_copy(site):
    assert "the SHARED VANNA.DAT, with 60 puzzles?" in site.vanna("puzzles", "drop", input="n\n").stdout
    assert site.vanna("config", "check").returncode == 0
    site.vanna("puzzles", "drop", "--yes")
    assert "no puzzle file VANNA.DAT" in site.vanna("config", "check").stdout
    assert site.json("verify", *site.shared.glob("VANNA.DAT.dropped-*"))[0]["puzzles"] == 60


def test_convert_goes_both_ways_without_loss(site):
    path = site.shared / "VANNA.DAT"
    sequential = path.read_bytes()
    site.vanna("puzzles", "convert", "--to", "contiguous")
    assert path.stat().st_size == 512 * 11
    assert site.vanna("verify", "--strict", path).returncode == 0
    site.vanna("puzzles", "convert")
    assert path.read_bytes() == sequential
    site.vanna("puzzles", "convert", "--originals", 7)
    contiguous = path.read_bytes()
    site.vanna("puzzles", "convert")
    site.vanna("puzzles", "convert")
    assert path.read_bytes() == contiguous
    path.write_bytes(contiguous[:600] + b"?" + contiguous[601:-512])
    (report,) = site.json("verify", path)
    assert (report["puzzles"], [problem["code"] for problem in report["problems"]]) == (53, ["wrong-count", "damaged"])


async def test_a_user_plays_their_own_list_but_only_a_sysop_sees_the_shared_answers(site, server):
    assert (
        await server.run("ann", "puzzles import - --data CLASS --category Spelling", "necessary\nrhythm\n")
    ).exit_status == 0
    await server.run("ann", "config set DATA CLASS")
    assert "Category: SPELLING" in (await server.run("ann", "play --players A")).stdout
    for name in ("bob", "guest"):
        for words in (
            "list",
            "export",
            "search a",
            "delete 1",
            "list --data DSK0:VANNA[7,6]",
            "list --user ann --data CLASS",
            "list --data ../../puzzles/VANNA",
            "reset",
        ):
            refused = await server.run(name, f"puzzles {words}")
            assert (refused.exit_status, refused.stdout) == (2, ""), words
    site.vanna("user", "sysop", "bob")
    assert len(json.loads((await server.run("bob", "puzzles list --json")).stdout)) == 60


async def test_the_editor_starts_from_nothing_and_previews_adds_changes_and_deletes(site, server):
    editor = await server.screen("ann")
    await editor.see("Welcome")
    await editor.press("enmine\r", "No puzzles yet")
    await editor.press("\rhot dog", "H +O +T +█+ +D +O +G")
    await editor.press("\rfood\r", r"(?s)1 HOT DOG +FOOD.*Saved")
    await editor.press("\x0eHot-dog\r\r", "already in MINE.DAT")
    await editor.press("\x15" + "w" * 25, "Does not fit")
    await editor.press("\x15cold cat\r\r", "2 puzzles")
    await editor.press("\r\x08\x08\x08feet\r\x15phrase\r", "2 COLD FEET +PHRASE")
    await editor.press("\x1b[H\x04y", "Deleted HOT DOG")
    assert (site.folder("ann") / "MINE.DAT").read_text() == "1\nCOLD FEET,PHRASE\n"
    await editor.press("\x0e¡Año 2!\r\tA new one\r", "now in FORMAT=2")
    await editor.press("\r\rS\r", "¡AÑO 2! +PHRASES")
    assert (site.folder("ann") / "MINE.DAT").read_text().endswith("¡AÑO 2!,PHRASES,A new one\n")
    await editor.press("\x0f", r"MINE.DAT \(yours\)")
    assert "shared" not in editor.text


async def test_the_editor_browses_and_searches(site, server):
    await server.run("boss", "scores")
    site.vanna("user", "sysop", "boss")
    editor = await server.screen("boss", "edit VANNA")
    await editor.see("> +1 ")
    for keys, number in (("\x1b[B", 2), ("\x1b[6~", 13), ("\x1b[F", 60), ("\x1b[5~", 49), ("\x1b[H", 1), ("37", 37)):
        await editor.press(keys, f"> +{number} ")
    await editor.press("\x15lAzY wiz", "10 found")
    assert "QUICK" not in editor.text


async def test_two_editors_and_commands_at_once_lose_nothing_while_a_game_goes_on(site, server):
    await server.run("boss", "scores")
    site.vanna("user", "sysop", "boss")
    editors = [await server.screen("boss", "edit VANNA") for _ in range(2)]
    game = await server.plain("ann", "play --players ANN")

    async def add(editor, names):
        for name in names:
            await editor.see("Search:")
            await editor.press(f"\x0e{name}\r\x15{name}\r", f"Saved {name}")

    names = [f"ADDED {letter}" for letter in "ABCDEFGHIJKL"]
    site.answers |= {name: name for name in names}
    commands = [server.run("boss", f"puzzles add '{name}' '{name}'") for name in names[8:]]
    await asyncio.gather(add(editors[0], names[:4]), add(editors[1], names[4:8]), game.play(), *commands)
    assert site.vanna("verify", "--strict", site.shared / "VANNA.DAT").stdout.endswith(
        "72 puzzles, 0 errors, 0 warnings\n"
    )
    await editors[1].press("\x1b[H\r", "Change this puzzle")
    await editors[0].press("\x1b[H\x04y", "Deleted")
    await editors[1].press("\x15other\r\r", "changed or deleted by someone else")


async def test_the_puzzle_just_solved_can_be_mended_from_the_game_by_its_owner_alone(site, server):
    game = await server.screen("ann", "play --players ANN")
    await game.solve()
    await game.see("your move")
    await game.press("\x05", "not from a file of yours")
    (site.folder("ann") / "VANNA.DAT").write_text("".join(f"{text},{name}\n" for name, text in make_puzzles(9).items()))
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    solved = game.answer
    await game.solve()
    await game.see("your move")
    await game.press("\x05", f"Puzzle +{solved}")
    await game.press("\x15mended\r\r", "Saved MENDED")
    await game.press("\x03", "Round 2 of 5")
    assert re.search("(?m)^MENDED,SET", (site.folder("ann") / "VANNA.DAT").read_text())
    await server.run("ann", "puzzles drop --yes")
    await game.press("\x05", "is no longer there")


@pytest.mark.parametrize("new", [("NEW ONE", "THING", ""), ("AÑO, SÍ", "TEMA", 'Un "año"'), ("OLD-HAT", "THING", "")])
@pytest.mark.parametrize(
    "data",
    [
        b"1\nOLD HAT,PHRASE\n",
        b"OLD HAT,PHRASE\n",
        b"1\r\nOLD HAT,PHRASE",
        b"7\nOLD HAT,PHRASE\n",
        b"2\nOLD HAT,PHRASE\nNO CATEGORY\n",
        "2;FORMAT=2;LANGUAGE=es;ORIGINALS=1\nOLD HAT,PHRASE\nNIÑO,TEMA,Pequeño\n".encode(),
        "2;FORMAT=2\nOLD HAT,PHRASE\nNIÑO,TEMA\n".encode("cp1252"),
        "2;FORMAT=2\nOLD HAT,PHRASE\nNIÑO,TEMA\n".encode("utf-16"),
    ],
)
def test_adding_a_puzzle_gives_what_writing_the_whole_file_again_would(site, data, new):
    def by_draft(store, puzzle):
        with store.changing() as draft:
            draft.add(puzzle)

    outcomes = []
    for name, add in (("QUICK", PuzzleStore.add), ("SLOW", by_draft)):
        store = PuzzleStore(Site(site.root), site.shared, name)
        store.path.write_bytes(data)
        with pytest.raises(Refusal, match="already in") if new[0] == "OLD-HAT" else nullcontext():
            add(store, Puzzle(*new))
        outcomes.append((store.path.read_bytes(), vars(store.read()) | {"name": ""}))
    assert outcomes[0] == outcomes[1]
