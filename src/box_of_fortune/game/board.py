"""A puzzle's text: how it sits on a board, how it is hidden, and what counts as its answer."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .alphabets import alphabet_of, bare

HIDDEN = "_"
Shape = tuple[int, ...]  # the tiles in each row
LARGEST_BOARD: Shape = (24, 24, 24, 24)
LONGEST = sum(LARGEST_BOARD)

_PUNCTUATION = re.compile(r"[^\w+#]+|_")
_REMARK = re.compile(r"(?<=\w) \([^()]*\)$")
_SPELLED_OUT = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "Æ": "AE", "Œ": "OE", "Ø": "OE", "Å": "AA", "Þ": "TH"}


class Puzzle(NamedTuple):
    text: str
    category: str
    clue: str = ""


def rows_on(text: str, shape: Shape) -> list[range] | None:
    """Returns the characters in each row, breaking at spaces and after hyphens; or None if it does not fit."""
    rows, start = list[range](), 0
    for width in shape:
        if len(text) - start <= width:
            return [*rows, range(start, len(text))]
        end = max(text.rfind(" ", start, start + width + 1), text.rfind("-", start, start + width) + 1)
        if end <= start:
            return None
        rows.append(range(start, end))
        start = end + (text[end] == " ")
    return None


def placed(text: str, shape: Shape) -> list[tuple[int, int, range]] | None:
    """Returns each row's number, first column and characters: on few rows, evenly broken, and centred."""
    for height in range(1, len(shape) + 1):
        top = (len(shape) - height) // 2
        for most in range(len(text) // height, max(shape) + 1):
            if rows := rows_on(text, tuple(min(width, most) for width in shape[top : top + height])):
                return [(number, (max(shape) - len(row)) // 2, row) for number, row in enumerate(rows, top)]
    return None


def mask(text: str, called: str) -> str:
    letters = alphabet_of(text).letters
    pairs = zip(text, bare(text), strict=True)
    return "".join(HIDDEN if letter in letters and letter not in called else tile for tile, letter in pairs)


@lru_cache(maxsize=64)
def without_answer(clue: str, text: str) -> str:
    """A definition often begins with its own term."""
    capitals = bare("".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in clue))
    pattern = "|".join(map(_however_written, (text, _without_remark(text))))
    for found in reversed(list(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", capitals))):
        clue = clue[: found.start()] + "___" + clue[found.end() :]
    return clue


def _however_written(text: str) -> str:
    """Returns a pattern for these words, with any punctuation or none."""
    parts = (each if each.isalnum() else r"[\s-]" if each in " -" else r"[^\w\s]?" for each in bare(text))
    return "".join(parts).replace("SS", "(?:SS|ß)")


def filled(board: str, typed: str, only_blanks: bool = False) -> str:
    """Returns the board with what has been typed in its blanks, in lower case.

    It is the whole phrase while it agrees with the letters that show, and otherwise only the missing ones.
    """
    letters, (tiles, blanks), shown = "".join(filter(str.isalpha, bare(typed.upper()))), _places(board), bare(board)
    if len(letters) > len(tiles):  # UE may stand for Ü
        letters = re.sub("(?<=[AOU])E", "", letters, count=len(letters) - len(tiles))
    agrees = all(shown[at] in (HIDDEN, letter) for at, letter in zip(tiles, letters, strict=False))
    whole, cells = len(letters) > len(blanks) or (agrees and not only_blanks), list(board)
    for at, letter in zip(tiles if whole else blanks, letters, strict=False):
        if board[at] == HIDDEN:
            cells[at] = letter.lower()[0]
    return "".join(cells)


@lru_cache(maxsize=128)
def _places(board: str) -> tuple[bytes, bytes]:
    """Returns where the letters are, hidden or not; and where the hidden ones are."""
    tiles = bytes(at for at, tile in enumerate(board) if tile == HIDDEN or tile.isalpha())
    return tiles, bytes(at for at in tiles if board[at] == HIDDEN)


def gist(text: str) -> str:
    """Two texts with one gist are the same puzzle. Accents count: PEÑA is not PENA."""
    joined = text.upper().replace(" ", "")
    return joined if joined.isalpha() else _PUNCTUATION.sub("", joined.replace("&", "AND"))


def is_answer(typed: str, text: str) -> bool:
    """Accents and punctuation do not count, and whatever showed from the start may be left out.

    So may a remark in brackets at the end.
    """
    if (main := _without_remark(text)) != text and is_answer(typed, main):
        return True
    letters, pattern = alphabet_of(text).letters, ""
    for hidden, run in groupby(text, lambda tile: bare(tile) in letters):
        if hidden:
            pattern += "".join(f"(?:{_SPELLED_OUT[c]}|{bare(c)})" if c in _SPELLED_OUT else bare(c) for c in run)
        elif shown := _plain("".join(run)):
            pattern += f"(?:{re.escape(shown)})?"
    return bool(re.fullmatch(pattern, _plain(typed)))


def _without_remark(text: str) -> str:
    return main if any(map(str.isalpha, main := _REMARK.sub("", text))) else text


def _plain(text: str) -> str:
    return bare(gist(unicodedata.normalize("NFKC", text)))
