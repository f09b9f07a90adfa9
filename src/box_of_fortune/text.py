"""Text from outside, made safe to show; and the few ways we word numbers."""

import logging
import re
import unicodedata
from collections.abc import Callable

from anyascii import anyascii

_MOST_MAPPED = 5000


def decode(data: bytes) -> str:
    """Goes by the byte-order mark, then tries UTF-8, then Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and many commands read no text

    logging.getLogger("bs4.dammit").disabled = True  # the readers report a bad character, with its line
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def count_lines(text: str) -> int:
    """Counts line ends without splitting, which for a huge file would take gigabytes."""
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them, without a final Ctrl-Z."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    del lines[len(lines) - (not lines[-1]) :]
    if lines and lines[-1].endswith("\x1a"):
        lines[-1:] = filter(None, [lines[-1].rstrip("\x1a")])
    return lines


def harmless(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


class CharacterMap(dict[int, str]):
    """A table for str.translate that works each character out when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        if len(self) > _MOST_MAPPED:
            self.clear()
        self[code] = converted = self._convert(chr(code))
        return converted


def is_one_cell(character: str) -> bool:
    """Says whether every terminal that has this character shows it in one cell, left to right."""
    western = character < "\u0530" or "\u1e00" <= character < "\u2c00"
    narrow = unicodedata.east_asian_width(character) != "W" and unicodedata.category(character)[0] != "M"
    return western and narrow and character.isprintable()


def nearest_ascii(character: str) -> str:
    """Returns one character. A picture has none that is near it."""
    spelled = anyascii(character)
    return spelled[0] if spelled and spelled[0].isprintable() and not re.fullmatch(":.+:", spelled) else "?"


_NARROW = CharacterMap(lambda character: character if is_one_cell(character) else harmless(anyascii(character)))
_ONE_CELL = CharacterMap(lambda character: character if is_one_cell(character) else nearest_ascii(character))


def narrowed(text: str) -> str:
    """Returns harmless text with single spaces and a cell for each character. Other scripts are spelled out."""
    return " ".join(unicodedata.normalize("NFC", " ".join(text.split())).translate(_NARROW).split())


def one_cell_each(text: str) -> str:
    """Keeps the length, so that a cursor can be placed in it."""
    return text if text.isascii() else text.translate(_ONE_CELL)


def shortened(text: str, most: int, ending: str = "...") -> str:
    """Cuts at a space, unless that would lose half of what fits."""
    if len(text) <= most:
        return text
    room = most - len(ending)
    space = text.rfind(" ", room // 2, room + 1)
    return text[: space if space > 0 else room].rstrip(" ,;:&-") + ending


def excerpt(text: str, most: int = 60) -> str:
    return harmless(text if len(text) <= most else text[: most - 3] + "...")


def dollars(amount: int) -> str:
    return f"${amount:,}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def as_sentence(text: str) -> str:
    """A refusal worded for after `vanna:`, to stand alone on a screen."""
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text) + ("" if text.endswith((".", "!", "?")) else ".")
