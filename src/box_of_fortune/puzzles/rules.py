"""What a puzzle, a category and a clue may be, and how text as people type it becomes one."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from ..errors import Refusal
from ..game.alphabets import ALL_LETTERS, bare
from ..game.board import HIDDEN, LARGEST_BOARD, LONGEST, Puzzle, rows_on
from ..text import CharacterMap, excerpt, is_one_cell, shortened

MOST_PUZZLES = 1_000_000
MOST_BYTES = 100_000_000
LONGEST_LINE = 1000
LONGEST_CATEGORY, LONGEST_CLUE = 30, 120
COLUMN_NAMES = ("PUZZLE", "CATEGORY")
_LETTER = re.compile(f"[{ALL_LETTERS}]")
_MAY_BE_STRAY = re.compile(f"[^ -^`-~{ALL_LETTERS}]")
_PLAIN_MARKS = {"`": "'", "´": "'", "ʼ": "'", "ẞ": "SS", "™": "", "®": "", "º": "°", "ª": "°", "\ufe0f": ""}


class Unplayable(Refusal):
    """A line cannot be a puzzle. The code is the one that `verify` reports."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def _as_typed(character: str) -> str:
    """Undoes what a word processor makes of quotes, dashes and spaces, and drops what takes no room."""
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    typeset = kind in ("Pd", "Cf") or "‘" <= character <= "…" or name.startswith(("FULLWIDTH", "COMBINING"))
    return _PLAIN_MARKS.get(character, anyascii(character) if typeset and character not in "†‡•" else character)


_AS_TYPED = CharacterMap(lambda character: "" if unicodedata.combining(character) else _as_typed(character))


def tidy(text: str) -> str:
    """Returns capitals with single spaces and straight quotes. Accents stay."""
    text = text.upper()
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFC", text).translate(_AS_TYPED)
    return " ".join(text.split())


def refuse_mark(character: str, allowed: str) -> Unplayable:
    mark = character if character.isprintable() else f"U+{ord(character):04X}"
    return Unplayable("bad-character", f"the board cannot show '{mark}': {allowed}")


def check_text(text: str) -> str:
    letters = bare(text)
    for character in _MAY_BE_STRAY.findall(letters):
        if character == HIDDEN or character.isalpha() or not is_one_cell(character):
            raise refuse_mark(character, "only the Latin, Cyrillic and Greek scripts, digits and punctuation")
    if not _LETTER.search(letters):
        raise Unplayable("empty-puzzle", "the puzzle has no letters")
    if len(text) > LARGEST_BOARD[0] and (len(text) > LONGEST or not rows_on(text, LARGEST_BOARD)):
        raise Unplayable("no-fit", f"does not fit: {len(text)} characters will not break into four rows of 24")
    return text


@lru_cache(maxsize=1024)
def typed_category(text: str) -> str:
    if not (category := tidy(text)):
        raise Unplayable("commas", "no category")
    if not category.isprintable():
        raise Unplayable("bad-character", f"the category '{excerpt(category)}' holds a control character")
    return shortened(category, LONGEST_CATEGORY, ending="") or "?"


def typed_clue(text: str) -> str:
    """A clue keeps its letter case."""
    clue = " ".join(text.split())
    if not clue.isprintable():
        clue = " ".join("".join(filter(str.isprintable, clue)).split())
    return shortened(clue, LONGEST_CLUE)


def typed_puzzle(text: str, category: str, clue: str = "") -> Puzzle:
    """A puzzle from a person or another program's list."""
    puzzle = Puzzle(check_text(tidy(text)), typed_category(category), clue and typed_clue(clue))
    if puzzle[:2] == COLUMN_NAMES:
        raise Unplayable("column-names", "PUZZLE,CATEGORY would be read as column names; choose another category")
    return puzzle
