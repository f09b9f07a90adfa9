"""A high-score table: readable text, the best hundred for each rule set."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..text import harmless
from . import files
from .site import Site

FILE_NAME = "VANNA.HSC"
TITLE = "BOX OF FORTUNE SCORES"
VERSION = 1
KEPT = 100

_TEXT = r"([^\t]+)"
_LINE = re.compile(
    "\t".join([_TEXT, "([0-9]{1,18})", _TEXT, _TEXT, "([0-9]{4}-[0-9]{2}-[0-9]{2})", "([0-9]{1,9})", _TEXT])
)


class Score(NamedTuple):
    rules: str
    score: int
    name: str
    account: str
    date: str
    seats: int
    game: str  # the game and the seat, so that none counts twice


@lru_cache(maxsize=1024)  # a table is read again at the end of every game
def _score_in(line: str) -> Score | None:
    if not ((found := _LINE.fullmatch(line)) and "".join(found.groups()).isprintable()):
        return None
    rules, score, name, account, date, seats, game = found.groups()
    return Score(rules, int(score), name, account, date, int(seats), game)


class HighScores:
    """One file of scores, as read: the lines that are whole, and whether any were not."""

    def __init__(self, path: Path) -> None:
        self.scores: list[Score] = []
        self.damaged = False
        self.report = ""  # of damage found and set aside
        if (data := files.read(path)) is None:
            return
        lines = [line for line in data.decode("utf-8-sig", "surrogateescape").splitlines() if line]
        if header := re.fullmatch(TITLE + " ([0-9]{1,4})", lines[0] if lines else ""):
            files.check_version(path, int(header[1]), VERSION)
        self.scores = list(filter(None, map(_score_in, lines)))
        self.damaged = not header or len(self.scores) != len(lines) - 1 or not data.endswith(b"\n")

    def best(self, rules: str) -> list[Score]:
        return sorted((score for score in self.scores if score.rules == rules), key=lambda score: -score.score)[:KEPT]

    def add(self, new: Score) -> int | None:
        """Returns its place, if it is good enough to have one."""
        new = new._replace(name=harmless(new.name))  # a tab or a line break would spoil the line
        best = self.best(new.rules)
        if all(score.game != new.game for score in best) and (len(best) < KEPT or new.score > best[-1].score):
            self.scores.append(new)
        return next((place for place, score in enumerate(self.best(new.rules), 1) if score.game == new.game), None)

    def encode(self) -> bytes:
        kept = [score for rules in sorted({score.rules for score in self.scores}) for score in self.best(rules)]
        return "".join(f"{line}\n" for line in [f"{TITLE} {VERSION}", *("\t".join(map(str, s)) for s in kept)]).encode()


@contextmanager
def changing(site: Site, path: Path) -> Iterator[HighScores]:
    with site.locked(path):
        table = HighScores(path)
        before = list(table.scores)
        yield table
        if table.damaged:
            table.report = files.set_aside(path)
        if table.damaged or table.scores != before:
            files.write(path, table.encode())
