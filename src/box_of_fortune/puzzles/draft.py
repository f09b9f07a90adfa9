"""A puzzle file being changed. Lines that cannot be played keep their places, so no edit loses one."""

from array import array
from collections.abc import Iterable
from copy import copy
from itertools import filterfalse

from ..errors import Refusal
from ..game.board import Puzzle, gist
from ..text import count
from . import contiguous, sequential
from .file import PuzzleFile
from .rules import MOST_PUZZLES


class Draft:
    """The entries of a puzzle file, to be changed and encoded again."""

    def __init__(self, file: PuzzleFile) -> None:
        self.name = file.name
        self.contiguous = file.contiguous
        self.originals = file.originals
        self.format, self.language = file.format, file.language
        self.upgrade_note = ""  # set by `encode`, if it has had to change the format
        self.headed = file.header is not None or not (file or file.skipped)
        self.renamed: list[tuple[str, str]] = []  # so that a mended puzzle keeps its mark
        self.entries: list[Puzzle | str] = list(
            map(Puzzle._make, zip(file.texts, file.categories, file.clues, strict=True))
        )
        if file.skipped and not file.contiguous:  # a damaged record holds nothing to keep
            placed = [*zip(file.numbers, self.entries, strict=True), *file.skipped]
            self.entries = [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

    def puzzles(self) -> list[Puzzle]:
        return [entry for entry in self.entries if isinstance(entry, Puzzle)]

    def add_new(self, puzzles: Iterable[Puzzle]) -> list[bool]:
        """Append those that are not duplicates, and say which those were."""
        present = {gist(puzzle.text) for puzzle in self.puzzles()}
        added = []
        for puzzle in puzzles:
            added.append(new := (key := gist(puzzle.text)) not in present)
            if new:
                present.add(key)
                self.entries.append(puzzle)
        if len(self.entries) > MOST_PUZZLES:
            raise Refusal(f"{self.name} would be over the limit of {MOST_PUZZLES:,} puzzles")
        return added

    def add(self, puzzle: Puzzle) -> None:
        if self.add_new([puzzle]) != [True]:
            raise self._duplicate(puzzle)

    def replace(self, old: Puzzle, new: Puzzle) -> None:
        at = self._find(old)
        key = gist(new.text)
        if key != gist(old.text) and any(gist(puzzle.text) == key for puzzle in self.puzzles()):
            raise self._duplicate(new)
        self.entries[at] = new
        self.renamed.append((old.text, new.text))

    def delete(self, puzzle: Puzzle) -> None:
        at = self._find(puzzle)
        del self.entries[at]
        if self.originals is not None and at < self.originals:
            self.originals -= 1

    def drop_duplicates(self) -> None:
        entries, self.entries = self.entries, []
        present = set()
        originals = self.originals
        for at, entry in enumerate(entries):
            if isinstance(entry, str) or gist(entry.text) not in present:
                self.entries.append(entry)
                present.add(None if isinstance(entry, str) else gist(entry.text))
            elif self.originals and originals and at < originals:
                self.originals -= 1

    def convert(self, to_contiguous: bool) -> None:
        if to_contiguous and (unplayable := len(self.entries) - len(self.puzzles())):
            raise Refusal(f"{self.name}: {count(unplayable, 'unplayable line')} would be lost; see `vanna verify`")
        if to_contiguous and (newer := next(filterfalse(sequential.is_classic, self.puzzles()), None)):
            raise Refusal(
                f"a contiguous file holds only puzzles of the 1992 kind, with no clue, and {newer.text} is not"
            )
        self.contiguous, self.headed = to_contiguous, True
        if to_contiguous:
            self.format, self.language = 1, ""

    def encode(self) -> bytes:
        if self.format == 1 and (self.language or not all(map(sequential.is_classic, self.puzzles()))):
            self._upgrade()
        if self.contiguous:
            originals = sequential.CLASSIC_ORIGINALS if self.originals is None else self.originals
            return contiguous.pack(self.puzzles(), originals)
        lines = [entry if isinstance(entry, str) else sequential.line_of(entry) for entry in self.entries]
        header = sequential.Header(len(lines), self.originals, self.format, self.language)
        return "\n".join([header.line()] * self.headed + lines + [""]).encode()

    def _upgrade(self) -> None:
        self.format, self.contiguous, self.headed = 2, False, True
        self.upgrade_note = f"{self.name} is now in FORMAT=2, which holds accents, digits, punctuation and clues."
        # A line that had a comma too many must not pass for a puzzle with a clue.
        self.entries = [
            sequential.quoted(entry) if isinstance(entry, str) and entry.rstrip(", ").count(",") > 1 else entry
            for entry in self.entries
        ]

    def _find(self, puzzle: Puzzle) -> int:
        # By what it says, not by its number: another editor may have moved it.
        if puzzle not in self.entries:
            raise Refusal(f"{puzzle.text} has just been changed or deleted by someone else")
        return self.entries.index(puzzle)

    def _duplicate(self, puzzle: Puzzle) -> Refusal:
        return Refusal(f"{puzzle.text} is already in {self.name}")


def with_one_more(file: PuzzleFile, data: bytes, puzzle: Puzzle) -> tuple[bytes, PuzzleFile] | None:
    """Returns the bytes and the reading of the file with a line added; or None if that takes a Draft."""
    sound = not (file.contiguous or file.problems or file.miscount()) and 0 < len(file) < MOST_PUZZLES
    as_we_write = data.endswith(b"\n") and b"\r" not in data and b"\0" not in data and _is_utf8(data)
    fits = file.format > 1 or (sequential.is_classic(puzzle) and not file.language)
    if not (sound and as_we_write and fits) or gist(puzzle.text) in map(gist, file.texts):
        return None
    longer = copy(file)
    longer.texts, longer.categories = (*file.texts, puzzle.text), (*file.categories, puzzle.category)
    longer.clues, longer.numbers = (*file.clues, puzzle.clue), file.numbers + array("L", [data.count(b"\n") + 1])
    if file.header is not None:
        header = sequential.Header(len(longer), file.originals, file.format, file.language).line()
        longer.header, data = len(longer), header.encode() + data[data.index(b"\n") :]
    return data + f"{sequential.line_of(puzzle)}\n".encode(), longer


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode(errors="ignore").encode() == data
