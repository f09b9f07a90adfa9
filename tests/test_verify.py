"""`vanna verify`, relying on exit status and JSON as a script would."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from harness import ROOT, make_puzzles

from box_of_fortune.puzzles.file import PuzzleFile
from box_of_fortune.puzzles.prizes import read_prizes
from box_of_fortune.puzzles.verify import problems_of

CLEAN = "2\nCAFE AU LAIT,FOOD & DRINK\nDON'T STOP,PHRASE\n"
AS_SAVED = {
    "windows": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.strip().encode(),
    "the manual's space": CLEAN.replace(",", ", ").encode(),
}
WITH_LIBERTIES = {
    "encoding": CLEAN.encode("utf-16"),
    "lower-case": CLEAN.lower().encode(),
    "not-ascii": CLEAN.replace("CAFE", "CAFÉ").replace("'", "’").encode("cp1252"),
    "quotes": CLEAN.replace("DON'T STOP,PHRASE", '"DON\'T STOP","PHRASE"').encode(),
    "trailing-comma": CLEAN.replace("PHRASE", "PHRASE,,").encode(),
    "blank-line": CLEAN.replace("\nD", "\n \n,,\nD").encode(),
    "spaces": CLEAN.replace("AU ", " AU\t").replace("PHRASE", "PHRASE ").encode(),
    "ctrl-z": CLEAN.encode() + b"\x1a\r\n",
    "header": CLEAN.replace("2", "2,").encode(),
    "column-names": CLEAN.replace("2", "Puzzle,Category").encode(),
}


@pytest.mark.parametrize("way", [*AS_SAVED, *WITH_LIBERTIES])
def test_a_file_as_people_save_it_reads_as_the_clean_one(way):
    file = PuzzleFile((AS_SAVED | WITH_LIBERTIES)[way], "X.DAT")
    first = "CAFÉ AU LAIT" if way == "not-ascii" else "CAFE AU LAIT"
    assert (file.texts, file.categories) == ((first, "DON'T STOP"), ("FOOD & DRINK", "PHRASE"))
    assert {(p.severity, p.code) for p in problems_of(file)} == ({("warning", way)} if way in WITH_LIBERTIES else set())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_small_accents_among_capitals_are_not_misread(encoding):
    assert PuzzleFile("PIñATA,A\nCRèME BRûLéE,B\n".encode(encoding), "X").texts == ("PIÑATA", "CRÈME BRÛLÉE")


def verify(site, content, *options):
    path = site.root / "TRY.DAT"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    done = site.vanna("verify", path, "--json", *options)
    (report,) = json.loads(done.stdout)
    return done.returncode, report["puzzles"], [(problem["line"], problem["code"]) for problem in report["problems"]]


def test_each_error_has_its_line_and_code(site):
    fits, long = "A" * 24 + " " + "B" * 24, "A" * 10 + " " + "B" * 25
    content = f"3\n{fits},X\n{long},X\nR2D2,X\nA,B,C\nALONE\nA,{'C' * 31}\n- -,X\nПРИВЕТ,X\n{'A' * 5000},X\n"
    codes = [
        "wrong-count",
        None,
        "no-fit",
        "bad-character",
        "commas",
        "commas",
        "long-category",
        "empty-puzzle",
        "bad-character",
        "long-line",
    ]
    assert verify(site, content) == (1, 1, [(line, code) for line, code in enumerate(codes, 1) if code])
    assert verify(site, "") == (1, 0, [(1, "no-puzzles")])


def test_warnings_fail_only_when_strict(site):
    content = "SALT & PEPPER,A\nSALT AND PEPPER,B\n"
    assert verify(site, content) == (0, 2, [(2, "duplicate")])
    assert verify(site, content, "--strict")[0] == 1
    assert verify(site, "SALT & PEPER,A\n", "--strict", "--spelling") == (0, 1, [(1, "spelling")])


def test_classic_holds_the_old_limit(site):
    lines = [f"{text},X\n" for text in make_puzzles(4097).values()]
    assert [verify(site, "".join(lines[:size]), "--classic")[0] for size in (4096, 4097)] == [0, 1]


def test_what_cannot_be_read_is_status_two(site):
    assert verify(site, bytes(range(256)) * 8)[0] == 2
    with (site.root / "HUGE.DAT").open("wb") as huge:
        huge.truncate(5_000_000_000)
    done = site.vanna("verify", site.root / "HUGE.DAT", "nowhere.dat", "--quiet")
    assert (done.returncode, done.stdout) == (2, "")
    assert "over the limit of 100 MB" in done.stderr
    assert "nowhere.dat: No such file" in done.stderr


def test_fix_mends_what_is_safe_and_keeps_the_rest_and_a_backup(site):
    content = "9\n\nhello  world,phrase,\nCATCH 22,TITLE\nHELLO WORLD,AGAIN\n"
    assert verify(site, content, "--fix") == (1, 1, [(3, "bad-character")])
    assert (site.root / "TRY.DAT").read_text() == "2\nHELLO WORLD,PHRASE\nCATCH 22,TITLE\n"
    assert (site.root / "TRY.DAT.bak").read_text() == content


def test_a_file_cannot_drive_the_terminal(site):
    done = site.vanna("verify", "-", input="GOOD ONE,X\nA\x1b[2JB,X\nAB,\x1b]0;X\x07\n")
    assert done.stdout.startswith("-:2: error: ")
    assert "\x1b" not in done.stdout


def test_verify_loads_no_ssh_and_reading_commands_make_nothing(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "box_of_fortune", "--root", tmp_path / "none"]
    done = subprocess.run([*command, "verify", ROOT / "var/puzzles/KIDS.DAT"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "asyncssh" not in done.stderr
    for words in ("scores", "config show", "status", "puzzles stats", "user list", "check"):
        subprocess.run([*command, *words.split()], capture_output=True)
    assert list(tmp_path.iterdir()) == []


async def test_over_ssh_it_reads_standard_input_and_no_path(site, server):
    assert (await server.run("ann", "verify -", "CATCH 22,X\n")).exit_status == 1
    refused = await server.run("ann", f"verify {site.shared}/VANNA.DAT")
    assert (refused.exit_status, refused.stdout) == (2, "")


def test_the_shipped_bank():
    files = {path.stem: PuzzleFile(path.read_bytes(), path.name) for path in (ROOT / "var/puzzles").glob("*.DAT")}
    assert [problems_of(files[name]) for name in ("VANNA", "KIDS", "MOVIES", "SCIENCE")] == [[]] * 4
    bank = files["VANNA"]
    assert len(bank) >= 12_500
    assert len(Counter(bank.categories)) >= 25
    assert sum(len(text) >= 25 for text in bank.texts) >= len(bank) / 4
    prizes, problems = read_prizes((ROOT / "var/puzzles/VANNA.PRZ").read_bytes(), "VANNA.PRZ")
    assert (len(prizes), problems) == (40, [])


def test_prizes_as_people_type_them():
    content = 'Name,Value,Description\nA car,$12,500,Red, and fast\n"A HAT";"1,000.00";;\nA BOAT,lots,Wet\n'
    prizes, problems = read_prizes(content.encode("utf-8-sig"), "P")
    assert [(prize.name, prize.value, prize.description) for prize in prizes] == [
        ("A CAR", 12_500, "Red, and fast"),
        ("A HAT", 1000, ""),
    ]
    assert [problem.line for problem in problems] == [4]


def test_a_folder_is_checked_file_by_file_and_prizes_as_prizes(site):
    assert [(Path(each["file"]).name, each["problems"]) for each in site.json("verify", site.shared)] == [
        ("VANNA.DAT", []),
        ("VANNA.PRZ", []),
    ]
    (site.shared / "VANNA.PRZ").write_text("A BOAT,lots,Wet\n")
    assert site.vanna("verify", site.shared).returncode == 1


def test_fix_leaves_only_what_was_asked_for_and_says_when_puzzles_seem_to_be_missing(site, tmp_path):
    (tmp_path / "lists").mkdir()
    for path in (tmp_path / "lists/CUT.DAT", site.shared / "VANNA.DAT"):
        path.write_text("500\nONE,A\nTWO,B\n")
    assert "498 may be missing" in site.vanna("verify", "--fix", "--no-backup", tmp_path / "lists/CUT.DAT").stderr
    assert [path.name for path in (tmp_path / "lists").iterdir()] == ["CUT.DAT"]
    assert "498 may be missing" in site.vanna("puzzles", "add", "THREE", "C").stderr


@pytest.mark.parametrize("top", ["sep=;\n", "Prizes, 2027\n\nName;Value;Description\n", "Our prizes;;\n"])
def test_a_prize_file_may_start_as_a_spreadsheet_does(top):
    prizes, problems = read_prizes(f"{top}A HAT;50;Warm\n".encode(), "P")
    assert ([prize.name for prize in prizes], problems) == (["A HAT"], [])
