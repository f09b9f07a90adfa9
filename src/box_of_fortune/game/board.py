"""A puzzle's text: how it sits on the board, how it is hidden, and what counts as its answer."""

import re
from typing import NamedTuple

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
VOWELS = "AEIOU"
CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ"
HIDDEN = "_"
ROW_WIDTH = 24
LONGEST = 2 * ROW_WIDTH + 1

_PUNCTUATION = re.compile(r"[^A-Z0-9]+")


class Puzzle(NamedTuple):
    text: str
    category: str


def fits(text: str) -> bool:
    return len(text) <= ROW_WIDTH or " " in text[max(len(text) - ROW_WIDTH - 1, 0) : ROW_WIDTH + 1]


def tiles(text: str) -> list[tuple[int, int]]:
    """The row and column of each character of a text that fits, centred and evenly broken.

    The space at the break has a place too, perhaps off the board: it is never drawn.
    """
    cut = len(text)
    if cut > ROW_WIDTH:
        spaces = (at for at, character in enumerate(text) if character == " ")
        cut = min(spaces, key=lambda at: max(at, len(text) - at - 1))
    top, bottom = (ROW_WIDTH - cut) // 2, (ROW_WIDTH - (len(text) - cut - 1)) // 2
    return [(0, top + at) if at <= cut else (1, bottom + at - cut - 1) for at in range(len(text))]


def mask(text: str, called: str) -> str:
    return "".join(HIDDEN if c in ALPHABET and c not in called else c for c in text)


def is_foreign(character: str) -> bool:
    """Says whether this is a letter or symbol that no puzzle has, and that an answer cannot just ignore."""
    return not character.isascii()


def gist(text: str) -> str:
    """Two texts with one gist are the same answer, and the same puzzle."""
    return _PUNCTUATION.sub("", text.upper().replace("&", "AND"))
