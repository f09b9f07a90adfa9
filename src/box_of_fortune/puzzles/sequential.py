"""One line of a sequential file: PUZZLE,CATEGORY, or the count that may head it."""

import csv
import re

from ..game.board import Puzzle
from .rules import LONGEST_LINE, Unplayable, check_category, check_text, tidy

CLASSIC_ORIGINALS = 895

_HEADER = re.compile(r'[\s"]*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?:;ORIGINALS=([0-9]{1,9}))?[\s",]*', re.I)


def read_header(line: str) -> tuple[int, int | None] | None:
    """The count, and the number of originals if it is given."""
    if len(line) > 80 or not (header := _HEADER.fullmatch(line)):
        return None
    return int(header[1].replace(",", "")), int(header[2]) if header[2] else None


def header_line(puzzles: int, originals: int | None) -> str:
    usual = originals is None or min(originals, puzzles) == min(CLASSIC_ORIGINALS, puzzles)
    return str(puzzles) if usual else f"{puzzles};ORIGINALS={originals}"


def line_of(puzzle: Puzzle) -> str:
    text, category = puzzle
    if category.startswith('"'):
        category = '"' + category.replace('"', '""') + '"'
    return f"{text},{category}"


def is_blank(line: str) -> bool:
    return not tidy(line[:LONGEST_LINE]).strip(', "')


def read_line(line: str) -> tuple[Puzzle, list[tuple[str, str]]]:
    """The puzzle, and the code and wording of each liberty that the line takes with the 1992 format."""
    if len(line) > LONGEST_LINE:
        raise Unplayable("long-line", f"the line is over {LONGEST_LINE} characters")
    fields = next(csv.reader([line], skipinitialspace=True))
    filled = len(fields)
    while filled > 2 and not fields[filled - 1].strip():
        filled -= 1
    if filled > 2:
        raise Unplayable("commas", "more than one comma: a line is PUZZLE,CATEGORY")
    if filled < 2:
        other = next((name for mark, name in (("\t", "tab"), (";", "semicolon"), ("|", "|")) if mark in line), "")
        hint = f" (this one has a {other}; `vanna puzzles import` reads such lists)" if other else ""
        raise Unplayable("commas", f"no comma: a line is PUZZLE,CATEGORY{hint}")
    puzzle = Puzzle(check_text(tidy(fields[0])), check_category(tidy(fields[1])))
    bare = line.replace(", ", ",", 1)  # the manual writes a space after the comma
    liberties = (
        ("lower-case", "lower case, read as capitals", fields[0] != fields[0].upper()),
        ("not-ascii", "accents or curly marks, read as plain ones", not line.isascii() or "`" in line),
        ("quotes", "spreadsheet quotes", line.lstrip().startswith('"') or ',"' in bare),
        ("trailing-comma", "a trailing comma", len(fields) > 2),
        ("spaces", "stray spaces or tabs", any(part != " ".join(part.split()) for part in bare.split(","))),
    )
    return puzzle, [(code, message) for code, message, taken in liberties if taken]
