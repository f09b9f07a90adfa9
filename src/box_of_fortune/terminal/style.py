"""How a cell looks. A style is one character, so that a row's styles are a string beside its text."""

from functools import cache
from typing import NamedTuple

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8


class Attributes(NamedTuple):
    ink: int | None
    paper: int | None
    bold: bool
    standout: bool  # reverse video where there is no colour


ATTRIBUTES: dict[str, Attributes] = {}


@cache
def style(ink: int | None = None, paper: int | None = None, bold: bool = False, standout: bool = False) -> str:
    code = chr(len(ATTRIBUTES))
    ATTRIBUTES[code] = Attributes(ink, paper, bold, standout)
    return code


NORMAL = style()
