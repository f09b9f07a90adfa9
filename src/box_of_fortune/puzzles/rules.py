"""What a puzzle and a category may be, and how text as people type it becomes one."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

from ..errors import Refusal
from ..game.board import ROW_WIDTH, Puzzle, fits
from ..text import excerpt

MOST_PUZZLES = 1_000_000
MOST_BYTES = 100_000_000
LONGEST_LINE = 1000
LONGEST_CATEGORY = 30
COLUMN_NAMES = ("PUZZLE", "CATEGORY")

_STRAY = re.compile(r"[^A-Z '&-]")
_LETTER = re.compile(r"[A-Z]")
_SENTENCE_MARKS = re.compile(r'(?P<gap>\.{2,}|[,;:/()\[\]_!?])|[."*]')


class Unplayable(Refusal):
    """A line cannot be a puzzle. The code is the one that `verify` reports."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@cache
def _fold(character: str) -> str:
    # Other scripts and symbols stay, to be refused: spelled out in A-Z they would be nonsense.
    if character in "´ʼ":
        return "'"
    if character in "¿¡™®":
        return ""
    kind = unicodedata.category(character)
    latin = unicodedata.name(character, "").startswith(("LATIN", "FULLWIDTH"))
    return anyascii(character) if latin or kind[0] in "PZ" or kind in ("Mn", "Cf") else character


def tidy(text: str) -> str:
    """Capitals, single spaces, straight quotes and no accents."""
    if not text.isascii():
        text = "".join(map(_fold, text))
    return " ".join(text.upper().replace("`", "'").split())


def without_punctuation(text: str) -> str:
    """Tidied, and rid of the marks that an answer ignores and the board cannot show."""
    return " ".join(_SENTENCE_MARKS.sub(lambda mark: " " if mark["gap"] else "", tidy(text)).split())


def check_text(text: str) -> str:
    if stray := _STRAY.search(text):
        mark = stray[0] if stray[0].isprintable() else f"U+{ord(stray[0]):04X}"
        raise Unplayable("bad-character", f"the board cannot show '{mark}': only A-Z, space, - ' and &")
    if not _LETTER.search(text):
        raise Unplayable("empty-puzzle", "the puzzle has no letters")
    if not fits(text):
        raise Unplayable("no-fit", f"does not fit: {len(text)} characters will not break into two rows of {ROW_WIDTH}")
    return text


def check_category(category: str) -> str:
    if not category:
        raise Unplayable("commas", "no category")
    if "," in category:
        raise Unplayable("commas", "a category cannot hold a comma")
    if not category.isprintable():
        raise Unplayable("bad-character", f"the category '{excerpt(category)}' holds a control character")
    category = anyascii(category).upper().replace(",", "").strip() or "?"
    if len(category) > LONGEST_CATEGORY:
        raise Unplayable("long-category", f"the category is over {LONGEST_CATEGORY} characters")
    return category


def typed_puzzle(text: str, category: str) -> Puzzle:
    """A puzzle from a person or another program's list."""
    puzzle = Puzzle(check_text(without_punctuation(text)), check_category(tidy(category)))
    if puzzle == COLUMN_NAMES:
        raise Unplayable("column-names", "PUZZLE,CATEGORY would be read as column names; choose another category")
    return puzzle
