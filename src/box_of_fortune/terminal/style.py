"""How a cell looks. A style is one character, so that a row's styles are a string beside its text.

Every style is one colour on the background, or the reverse of that. So the background is set once, a change of style is
short, and a colour that can be read in one style can be read in all, whatever the terminal's own theme.
"""

from functools import cache
from typing import NamedTuple

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8


class Colour(NamedTuple):
    of_256: int  # from the colour cube, which no theme changes
    of_16: int


BACKGROUND = Colour(17, BLACK)
PLAIN = Colour(231, WHITE + BRIGHT)


class Attributes(NamedTuple):
    colour: Colour
    reverse: bool
    bold: bool  # where there is no colour
    standout: bool  # reverse video even there


ATTRIBUTES: dict[str, Attributes] = {}


@cache
def style(colour: Colour = PLAIN, reverse: bool = False, bold: bool = False, standout: bool = False) -> str:
    code = chr(len(ATTRIBUTES))
    ATTRIBUTES[code] = Attributes(colour, reverse or standout, bold, standout)
    return code


NORMAL = style()
