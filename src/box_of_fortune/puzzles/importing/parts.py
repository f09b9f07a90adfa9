"""What an import is told, what it works on, and what it finds."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import Refusal
from ...game.board import Puzzle
from ...text import count
from ..rules import LONGEST_CATEGORY, LONGEST_CLUE

PAIRS = {
    "puzzle-then-category": ["puzzle", "category"],
    "category-then-puzzle": ["category", "puzzle"],
    "answer-then-clue": ["puzzle", "clue"],
    "clue-then-answer": ["clue", "puzzle"],
}
LAYOUTS = ("table", "phrases", "words", "sections", "headings", "columns", "labelled", *PAIRS)


class Options(NamedTuple):
    """The options of `import`. Columns are counted from 1, and 0 is none."""

    layout: str | None = None
    delimiter: str | None = None
    lines: int | None = None
    puzzle_column: tuple[int, ...] = ()
    category_column: int | None = None
    clue_column: int | None = None
    category: str | None = None
    encoding: str | None = None
    skip: int = 0

    def flags(self, given: "Options") -> str:
        """Returns what to add to the given options to get these."""
        words = []
        for name, value, before in zip(self._fields, self, given, strict=True):
            if isinstance(value, tuple):
                text = "-".join(map(str, sorted({*value[:1], *value[-1:]})))
            else:
                text = "tab" if value == "\t" else str(value)
            words += [f"--{name.replace('_', '-')}", text] if value != before else []
        return shlex.join(words)


class Skip(NamedTuple):
    line: int
    text: str
    reason: str


class Row(NamedTuple):
    line: int
    cells: list[str]
    heading: str = ""  # that it stands under


@dataclass
class Table:
    how: str
    rows: list[Row]
    names: list[str] | None = None  # of the columns; None means that they may be in one of the rows
    delimiter: str = ""  # which may also be punctuation, in a row that has too many cells
    skipped: list[Skip] = field(default_factory=list)  # titles, comments and the like
    strays: list[Skip] = field(default_factory=list)  # lines that this shape does not explain
    verbatim: bool = False  # it is an export of ours, so nothing in it is markup


class Import(NamedTuple):
    how: str
    puzzles: list[tuple[int, Puzzle]]  # each with its line
    skipped: list[Skip]
    language: str = ""
    shortened: tuple[str, ...] = ()  # "clue" or "category", for each that was too long

    @property
    def about_shortening(self) -> str:
        kinds = ("clue", "clues", LONGEST_CLUE), ("category", "categories", LONGEST_CATEGORY)
        return " ".join(
            f"Shortened {count(number, kind, plural)} to {longest} characters."
            for kind, plural, longest in kinds
            if (number := self.shortened.count(kind))
        )


class Choice(NamedTuple):
    """One way to read a list."""

    options: Options
    flags: str
    preview: list[str]


class Unsure(Refusal):
    """A list can be read in more than one way. The likeliest comes first."""

    def __init__(self, cause: str, choices: Sequence[Choice]) -> None:
        super().__init__(f"{cause}, so nothing was added. Settle it with {', or '.join(c.flags for c in choices)}")
        self.cause, self.choices = cause, choices
