"""Every parser of ours, on mangled input: it reads it or refuses it, and never crashes or hangs.

FUZZ_RUNS sets the length; `scripts/benchmark soak` runs it long.
The key decoder is fuzzed in test_terminals.py as well.
"""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from box_of_fortune.cli.remote import interpret
from box_of_fortune.errors import Refusal
from box_of_fortune.game.board import Puzzle
from box_of_fortune.play import saves
from box_of_fortune.puzzles import contiguous
from box_of_fortune.puzzles.draft import Draft
from box_of_fortune.puzzles.file import PuzzleFile
from box_of_fortune.puzzles.importing.parts import Options
from box_of_fortune.puzzles.importing.reader import read_list
from box_of_fortune.puzzles.prizes import read_prizes
from box_of_fortune.puzzles.rules import check_text
from box_of_fortune.puzzles.verify import problems_of
from box_of_fortune.settings.cascade import Layer, resolve
from box_of_fortune.settings.ini import with_value
from box_of_fortune.settings.service import read_service
from box_of_fortune.store import bitmap, index, scores
from box_of_fortune.store.site import Site
from box_of_fortune.terminal.keys import KeyDecoder

RUNS = int(os.environ.get("FUZZ_RUNS", "500"))
STORED = Path(__file__).parent / "sites/1/var"
SPLICES = [bytes([byte]) for byte in b"\0\n\r\x1a\x1b\"',;:=#[]{}|\t \\%-9"] + [
    *map(str.encode, "é²٣ßﬁ\u2028\ufeff"),
    b"9" * 5000,
    b" " * 600,
]


def mangled(*samples):
    rng = Random(samples[0])
    for _ in range(RUNS):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.choice([1, 1, 2, 4, 12])):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 3, 40])] = rng.choice(
                [b"", rng.randbytes(1), rng.choice(SPLICES), rng.choice(SPLICES), data[:at][-20:]]
            )
        yield bytes(data)


def test_keys():
    for data in mangled(b"a\x1b[A\x1b[200~paste\x1b[201~\x1b]0;t\x07\x1bOP\r\n"):
        decoder = KeyDecoder()
        decoder.feed(data)
        decoder.pause()
        assert decoder.feed(b"\x03\x03")[-1] == "^C"


def test_ini():
    for data in mangled(b"ODDS=2 ;c\nSPEED = '1.5'\nDATA=DSK0:X[7,6]\nPINNED=odds\n[programs]\nX=/bin/x 'a;b'\n"):
        text = data.decode(errors="replace")
        read_service(Layer("s", text))
        assert 1 <= resolve(Layer("l", text), Layer("g", text), frozenset()).settings.odds <= 1000
        changed = with_value(text, "PASSES", "3")
        assert resolve(None, Layer("g", changed), frozenset()).settings.passes == 3


def test_puzzle_files():
    samples = (
        '1;FORMAT=2\n"¡AÑO, 2!",A,b\n'.encode(),
        b'2\nHELLO WORLD,PHRASE\n"it\'s me", Thing\n',
        b"3\nHELLO WORLD,PHRASE\nCATCH 22,TITLE\nONE, TWO,THING\n",
        contiguous.pack([("HELLO", "PHRASE", "")] * 2, 1),
    )
    assert [len(PuzzleFile(sample, "X")) for sample in samples] == [1, 2, 1, 2]
    for data in mangled(*samples):
        try:
            file = PuzzleFile(data, "X")
        except Refusal:
            continue
        problems_of(file)
        old = (draft := Draft(file)).puzzles()
        assert all(check_text(text) and (text + kind).isprintable() for text, kind, _ in old)
        draft.add(new := Puzzle("ÑU NUEVO", "NEW"))  # which needs format 2
        again = PuzzleFile(draft.encode(), "X")
        *now, last = Draft(again).puzzles()
        assert ([puzzle for puzzle in now if puzzle in old], last) == (old, new), data
        assert file.contiguous or len(now) + len(again.skipped) == len(old) + len(file.skipped), data
        # Format 2 can play some lines that format 1 had to skip, but a comma too many does not become a clue.
        gained = [puzzle for puzzle in now if puzzle not in old]
        assert not any(puzzle.clue or file.format == 2 for puzzle in gained), data


def test_imports():
    samples = (
        b"Category,Puzzle\nThing,One two\nThing,Three\n",
        b"[A]\none\n\n[B]\ntwo\n",
        b'{"A": ["one", {"word": "x"}], "B": [["c", "d"]]}',
        b"a|Thing|1\nb b|Thing|2\ncc|Thing|3\n",
    )
    for data in mangled(*samples):
        with suppress(Refusal):
            assert all(
                check_text(text) and category for _, (text, category, _) in read_list(data, "x", Options()).puzzles
            )


def test_prizes():
    for data in mangled(b'A CAR,$12,500,"Red, fast"\nA HAT,5,Warm\n'):
        with suppress(Refusal):
            assert all(
                prize.value > 0 and (prize.name + prize.description).isprintable()
                for prize in read_prizes(data, "P")[0]
            )


@pytest.mark.parametrize(
    ("pattern", "read"),
    [
        ("VANNA.BMP", lambda path: (found := bitmap.Bitmap(path), found.damaged or found.sections)[1]),
        ("VANNA.IDX", lambda path: (found := index.read(path), found[2] or found)[1]),
        ("*.game", saves.read_file),
    ],
)
def test_stored_files_are_read_right_or_known_to_be_damaged(tmp_path, pattern, read):
    original, path = next(STORED.rglob(pattern)), tmp_path / "file"
    right = read(original)
    for data in mangled(original.read_bytes()):
        path.write_bytes(data)
        with suppress(Refusal):
            assert read(path) in (True, right) or data == bitmap.Bitmap(tmp_path / "blank").encode()


def test_scores(tmp_path):
    for data in mangled((STORED / "puzzles/VANNA.HSC").read_bytes()):
        (tmp_path / "file").write_bytes(data)
        with suppress(Refusal):
            assert (
                scores.HighScores(tmp_path / "file").encode().decode().replace("\t", "").replace("\n", "").isprintable()
            )


def test_ssh_command_lines(site):
    home = Site(site.root)
    samples = (
        b"play --players ANN,BOB --bots easy --rules box",
        b"config set DATA 'KIDS'",
        b"scores --own --json --remove 1",
        b"join ABCDE",
        b"table --host --data X",
    )
    for data in mangled(*samples):
        outcome = interpret(home, home.account("ann"), data.decode(errors="replace"))
        assert "\x1b" not in getattr(outcome, "errors", "")
    assert {path.name for path in (site.root / "var/accounts").iterdir()} <= {"ann"}
