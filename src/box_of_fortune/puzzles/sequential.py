"""The lines of a sequential file. Format 1 is that of 1992; format 2, which its header marks, is CSV with a clue."""

import csv
import re
from typing import NamedTuple

from anyascii import anyascii

from ..game.alphabets import LATIN, bare
from ..game.board import Puzzle
from .rules import (
    LONGEST_CATEGORY,
    LONGEST_CLUE,
    LONGEST_LINE,
    Unplayable,
    check_text,
    refuse_mark,
    tidy,
    typed_category,
    typed_clue,
)

NEWEST_FORMAT = 2
CLASSIC_ORIGINALS = 895
CLASSIC_ROW = 24
_HEADER = re.compile(r'[\s"]*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})((?: ?; ?[A-Z]+ ?= ?[\w-]{1,9})*)[\s",;]*', re.I)
_CLASSIC_TEXT = re.compile(r"[A-Z '&-]+")
_NEEDS_QUOTES = re.compile(r'^"|,')

Liberties = list[tuple[str, str]]  # the code and wording of each thing that is read though the format forbids it


class Header(NamedTuple):
    puzzles: int
    originals: int | None = None
    format: int = 1
    language: str = ""

    def line(self) -> str:
        puzzles, originals = self.puzzles, self.originals
        usual = originals is None or min(originals, puzzles) == min(CLASSIC_ORIGINALS, puzzles)
        marks = {"FORMAT": self.format > 1 and self.format, "LANGUAGE": self.language}
        parts = [f"{name}={value}" for name, value in marks.items() if value]
        return ";".join([str(puzzles), *parts, *([] if usual else [f"ORIGINALS={originals}"])])


def read_header(line: str) -> Header | None:
    if len(line) > 80 or not (found := _HEADER.fullmatch(line)):
        return None
    marks = dict(re.findall(r"([A-Z]+) ?= ?([\w-]+)", found[2].upper()))
    originals, version = (
        int(marks[name]) if marks.get(name, "").isdecimal() else None for name in ("ORIGINALS", "FORMAT")
    )
    language = marks.get("LANGUAGE", "").lower().partition("-")[0]
    return Header(int(found[1].replace(",", "")), originals, version or 1, language)


def fits_classic_board(text: str) -> bool:
    return len(text) <= CLASSIC_ROW or " " in text[max(len(text) - CLASSIC_ROW - 1, 0) : CLASSIC_ROW + 1]


def is_classic(puzzle: Puzzle) -> bool:
    """Says whether format 1 holds it as it is."""
    text, category, clue = puzzle
    plain = not clue and category.isascii() and "," not in category
    return plain and bool(_CLASSIC_TEXT.fullmatch(text)) and fits_classic_board(text)


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def line_of(puzzle: Puzzle) -> str:
    text, category, clue = puzzle
    line = f"{text},{category},{clue}" if clue else f"{text},{category}"
    if '"' in line or line.count(",") > 1 + bool(clue):
        return ",".join(map(quoted, puzzle if clue else puzzle[:2]))
    return line


def is_blank(line: str) -> bool:
    return not tidy(line[:LONGEST_LINE]).strip(', "')


def _fields(line: str, most: int) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Unplayable("long-line", f"the line is over {LONGEST_LINE} characters")
    fields = next(csv.reader([line], skipinitialspace=True)) if '"' in line else line.split(",")
    if any(field.strip() for field in fields[most:]):
        shape = "more than one comma: a line is PUZZLE,CATEGORY"
        raise Unplayable("commas", shape if most == 2 else "too many commas: put quotes round text that has one")
    if len(fields) < 2:
        other = next((name for mark, name in (("\t", "tab"), (";", "semicolon"), ("|", "|")) if mark in line), "")
        hint = f" (this one has a {other}; `vanna puzzles import` reads such lists)" if other else ""
        raise Unplayable("commas", f"no comma: a line is PUZZLE,CATEGORY{hint}")
    return fields


def read_line(line: str) -> tuple[Puzzle, Liberties]:
    text, category, clue = (*_fields(line, 3), "")[:3]
    puzzle = Puzzle(check_text(tidy(text)), typed_category(category), clue and typed_clue(clue))
    liberties = []
    if len(category) > LONGEST_CATEGORY and len(tidy(category)) > LONGEST_CATEGORY:
        liberties.append(("long-category", f"the category is shortened to {LONGEST_CATEGORY} characters"))
    if len(clue) > LONGEST_CLUE and len(" ".join(clue.split())) > LONGEST_CLUE:
        liberties.append(("long-clue", f"the clue is shortened to {LONGEST_CLUE} characters"))
    return puzzle, liberties


def read_classic_line(line: str) -> tuple[Puzzle, Liberties]:
    """Accents are judged as plain letters, and then kept."""
    fields = _fields(line, 2)
    text = " ".join(re.sub("[¿¡]", "", tidy(fields[0])).split())
    if stray := next((letter for letter in bare(text) if letter not in LATIN.letters + " '&-"), None):
        raise refuse_mark(stray, "only A-Z, space, - ' and &, unless the header is COUNT;FORMAT=2")
    if text.strip(" '&-") and not fits_classic_board(anyascii(text)):
        raise Unplayable("no-fit", f"does not fit: {len(text)} characters will not break into two rows of 24")
    puzzle = Puzzle(check_text(text), typed_category(fields[1]))
    if "," in fields[1]:
        raise Unplayable("commas", "a category cannot hold a comma")
    if len(anyascii(tidy(fields[1]))) > LONGEST_CATEGORY:
        raise Unplayable("long-category", f"the category is over {LONGEST_CATEGORY} characters")
    close = line.replace(", ", ",", 1)  # the manual writes a space after the comma
    liberties = (
        ("lower-case", "lower case, read as capitals", fields[0] != fields[0].upper()),
        ("not-ascii", "accents or curly marks, which the 1992 format lacks", not line.isascii() or "`" in line),
        ("quotes", "spreadsheet quotes", line.lstrip().startswith('"') or ',"' in close),
        ("trailing-comma", "a trailing comma", len(fields) > 2),
        ("spaces", "stray spaces or tabs", any(part != " ".join(part.split()) for part in close.split(","))),
    )
    return puzzle, [(code, message) for code, message, taken in liberties if taken]
