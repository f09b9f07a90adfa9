"""A puzzle file of either format, read whole: what can be played and what is wrong."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import Refusal
from ..game.board import Puzzle
from ..text import count, count_lines, decode, split_lines
from . import contiguous, sequential
from .rules import COLUMN_NAMES, MOST_BYTES, MOST_PUZZLES, Unplayable

Track = Callable[[Sequence[Any]], Iterable[Any]]  # wraps a long loop, to show progress

# Lines that need no tidying, by format. Any 48 characters fit the board, if no word has over 24.
_WORD, _CLUE_WORD = "[A-ZÀ-ÖØ-ÞЁА-ЯΑ-ΡΣ-Ω0-9'&.!?¿¡-]{1,24}+", "[!#-+./-~À-žά-ώЁ-ё-]++"
_CLEAN = {
    1: r"(?=[^,]{1,24}+,|[^,]{1,24} [^,]{1,24}+,)([A-Z][A-Z'&-]*+(?: [A-Z'&-]++)*+),(.++)()",
    2: rf"(?=[^\W\d][^,]{{0,47}}+,)({_WORD}(?: {_WORD})*+),([^,]++)(?:,|$)(?!.{{121}})((?:{_CLUE_WORD}(?: (?!$))?)*+)",
}
_DAMAGED = "\0"


class Problem(NamedTuple):
    line: int
    severity: Literal["error", "warning"]
    code: str
    message: str


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = b"" if (large := path.stat().st_size > MOST_BYTES) else file.read(MOST_BYTES + 1)
    if large or len(data) > MOST_BYTES:
        raise Refusal(f"{path.name}: over the limit of {MOST_BYTES // 1_000_000} MB")
    return data


class PuzzleFile:
    """Never changed once read, so games share one. A contiguous file's records count as its lines."""

    def __init__(self, data: bytes, name: str, track: Track = iter) -> None:
        self.name = name
        self.contiguous = data.startswith(contiguous.MAGIC)
        self.header: int | None = None  # the count that the file claims
        self.header_line = 0
        self.originals: int | None = None
        self.format, self.language = 1, ""
        self.problems: list[Problem] = []
        self.skipped: list[tuple[int, str]] = []  # the number and text of each unplayable line
        self.numbers = array("L")  # each puzzle's line
        # Tuples of strings, not a list of objects: the garbage collector never walks them.
        self.texts: tuple[str, ...] = ()
        self.categories: tuple[str, ...] = ()
        self.clues: tuple[str, ...] = ()
        lines = self._records(data) if self.contiguous else self._lines(data)
        # Counted before they are read, which takes far longer. A header and column names may come on top.
        if len(lines) > MOST_PUZZLES and sum(bool(line.strip(', "\t')) for line in lines) > MOST_PUZZLES + 2:
            raise Refusal(f"{name}: over the limit of {MOST_PUZZLES:,} puzzles")
        self._read(track(lines))
        if len(self) > MOST_PUZZLES:
            raise Refusal(f"{name}: over the limit of {MOST_PUZZLES:,} puzzles")
        if not self and not self.contiguous and any("\0" in line for _, line in self.skipped[:3]):
            raise Refusal(f"{name}: not a text file; save it as text, in UTF-8")

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: int) -> Puzzle:
        return Puzzle(self.texts[index], self.categories[index], self.clues[index])

    @property
    def original_count(self) -> int:
        """How many puzzles, from the top, NEWPUZ skips."""
        return sequential.CLASSIC_ORIGINALS if self.originals is None else self.originals

    def miscount(self) -> Problem | None:
        entries = len(self) + len(self.skipped)
        if self.header in (None, entries):
            return None
        message = f"the header says {self.header:,}, but the file has {count(entries, 'puzzle')}"
        return Problem(self.header_line or 1, "error", "wrong-count", message)

    def loss(self) -> str:
        """What to say before a header that promises more puzzles is put right; empty if there is no such header."""
        missing = (self.header or 0) - len(self) - len(self.skipped)
        if missing <= 0:
            return ""
        return f"{self.name}: the header said {self.header:,}, so {missing:,} may be missing: was the file cut short?"

    def _warn(self, number: int, code: str, message: str) -> None:
        self.problems.append(Problem(number, "warning", code, message))

    def _records(self, data: bytes) -> list[str]:
        self.header, self.originals, records = contiguous.unpack(data, self.name)
        return [sequential.line_of(Puzzle(*record)) if record else _DAMAGED for record in records]

    def _lines(self, data: bytes) -> list[str]:
        if data.startswith(b"PK\x03\x04"):
            raise Refusal(f"{self.name}: a spreadsheet, not a puzzle file; `vanna puzzles import` reads it")
        text = decode(data)
        if count_lines(text) > 2 * MOST_PUZZLES + 2:  # each may have a blank line after it
            raise Refusal(f"{self.name}: over the limit of {MOST_PUZZLES:,} puzzles")
        if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
            self._warn(1, "encoding", "starts with a byte-order mark; the 1992 format is ASCII")
        lines = split_lines(text)
        if "\x1a" in text[-4:]:
            self._warn(max(len(lines), 1), "ctrl-z", "ends with Ctrl-Z")
        return lines

    def _read(self, lines: Iterable[str]) -> None:
        texts: list[str] = []
        categories: list[str] = []
        clues: list[str] = []
        known: dict[str, str] = {}  # one string for each category that a line has had with nothing to tidy
        is_clean = re.compile(_CLEAN[1]).fullmatch
        for number, line in enumerate(lines, 1):
            if (clean := is_clean(line)) and (category := known.get(clean[2])):
                text, _, clue = clean.groups()
            elif puzzle := self._read_odd_line(number, line, first=not texts and not self.skipped):
                text, category, clue = puzzle
                if clean and clean[2] == category and not (self.problems and self.problems[-1].line == number):
                    known[category] = category
            else:
                is_clean = re.compile(_CLEAN[self.format]).fullmatch  # that may have been the header
                continue
            texts.append(text)
            categories.append(category)
            clues.append(clue)
            self.numbers.append(number)
        self.texts, self.categories, self.clues = tuple(texts), tuple(categories), tuple(clues)

    def _read_odd_line(self, number: int, line: str, first: bool) -> Puzzle | None:
        if not line[:1].isalnum() and sequential.is_blank(line):
            self._warn(number, "blank-line", "a blank line")
            return None
        if first and self.header is None and (header := sequential.read_header(line)):
            (self.header, self.originals, self.format, self.language), self.header_line = header, number
            if self.format > sequential.NEWEST_FORMAT:
                raise Refusal(f"{self.name}: format {self.format} is that of a later version; upgrade to read it")
            if self.format > 1:  # a spreadsheet saves UTF-8 with a byte-order mark
                self.problems = [problem for problem in self.problems if problem.code != "encoding"]
            elif not line.strip().isdigit():
                self._warn(number, "header", "the 1992 header is the count alone")
            return None
        try:
            if line == _DAMAGED:
                raise Unplayable("damaged", "the record is damaged")
            puzzle, liberties = (sequential.read_line if self.format > 1 else sequential.read_classic_line)(line)
        except Unplayable as fault:
            self.problems.append(Problem(number, "error", fault.code, str(fault)))
            self.skipped.append((number, line))
            return None
        if first and puzzle[:2] == COLUMN_NAMES:
            self._warn(number, "column-names", "column names, not a puzzle")
            return None
        for code, message in liberties:
            self._warn(number, code, message)
        return puzzle
