"""One tile of the board, at each size and in each kind of art."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from ...game.board import HIDDEN
from ...terminal.canvas import TILE_ACROSS, TILE_DOWN, Art
from ...terminal.style import Colour, style
from . import font, palette

# In a board's text, beside HIDDEN. A lower-case letter is one that has been typed into a blank.
UNUSED, TURNING = " ", "\0"
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"

Rows = tuple[tuple[str, str], ...]  # the text and the styles of each


class Size(NamedTuple):
    """In cells, with the gap to the right and below."""

    width: int
    height: int
    whole: bool = False  # a browser draws it, gap and all


Sizes = tuple[Size, ...]  # largest first
_SMALL = tuple(Size(width, height) for width, height in ((6, 3), (4, 3), (4, 2), (2, 2), (2, 1), (1, 1)))
_WHOLE = tuple(
    dict.fromkeys(Size(width, round(width * shape), True) for width in range(20, 1, -1) for shape in (0.7, 0.55))
)
LETTERING = Size(3, 4)
# A large tile is drawn in quarters of a cell: its width, its letter's width, its height and its letter's height.
_LARGE = {
    Size(17, 13): (31, 25, 25, 21),
    Size(14, 13): (26, 20, 25, 21),
    Size(13, 9): (24, 20, 16, 14),
    Size(10, 9): (19, 15, 16, 14),
    Size(8, 7): (14, 10, 13, 11),
    Size(7, 5): (12, 10, 9, 7),
    Size(6, 5): (10, 8, 9, 7),
    Size(5, 5): (9, 5, 9, 7),
}


@cache
def tile_sizes(art: Art, large: bool) -> Sizes:
    """Large letters are asked for only where there is room for them."""
    if art == "tiles":
        return (*_WHOLE, _SMALL[-1])
    return (*_LARGE, *_SMALL) if large and art == "quarters" else _SMALL


@lru_cache(maxsize=2048)
def tile(character: str, size: Size, art: Art) -> Rows:
    colours = {UNUSED: palette.UNUSED_TILE, TURNING: palette.TURNING_TILE}
    colour = colours.get(character, palette.TYPED_TILE if character.islower() else palette.HIDDEN_TILE)
    letter = "" if character in (UNUSED, HIDDEN, TURNING) else character.upper()[0]
    if size.whole:
        firsts = (letter or HIDDEN * (character == HIDDEN) or " ") + TILE_DOWN * (size.height - 1)
        return tuple((first.ljust(size.width, TILE_ACROSS), style(colour) * size.width) for first in firsts)
    if size in _LARGE:
        return _large(letter, size, colour)
    inner, edge, face = max(size.width - 1, 1), style(colour), style(colour, reverse=True)
    if character == UNUSED and (art == "lines" or inner == 1):
        rows = [(" ", edge)] * size.height
    elif art == "lines" and inner > 1:
        middle = (letter or "?" * (character == TURNING) or "_█"[size.height == 3]).center(inner - 2)
        framed = [f"┌{'─' * (inner - 2)}┐", f"│{middle}│", f"└{'─' * (inner - 2)}┘"]
        rows = [(text, style(colour, bold=True)) for text in (framed if size.height == 3 else [f"[{middle}]", ""])]
    else:
        blank = "?" if character == TURNING and art == "lines" else "■" if size.height == 1 else "█" * inner
        middle_row = (letter.center(inner), face) if letter else (blank, edge)
        rows = [("▄" * inner, edge), middle_row, ("▀" * inner, edge)] if size.height == 3 else [middle_row, ("", edge)]
    return tuple(
        (text.ljust(size.width), (look * len(text)).ljust(size.width, edge)) for text, look in rows[: size.height]
    )


def _in_quarters(lit: Callable[[int, int], bool], size: Size) -> list[str]:
    return [
        "".join(
            _QUARTERS[8 * lit(x, y) + 4 * lit(x + 1, y) + 2 * lit(x, y + 1) + lit(x + 1, y + 1)]
            for x in range(0, 2 * size.width, 2)
        )
        for y in range(0, 2 * size.height, 2)
    ]


@lru_cache(maxsize=256)
def lettering(character: str) -> list[str] | None:
    """Returns the rows of a capital with no tile round it, if the font has it."""
    dots = bytes(7) if character == " " else font.dots(character)
    return _in_quarters(lambda x, y: x < 5 and y < 7 and bool(dots[y] >> 4 - x & 1), LETTERING) if dots else None


def _large(letter: str, size: Size, colour: Colour) -> Rows:
    width, letter_width, height, letter_height = _LARGE[size]
    dots, left, top = font.dots(letter) if letter else None, (width - letter_width) // 2, (height - letter_height) // 2

    def lit(x: int, y: int) -> bool:
        inked = dots and 0 <= x - left < letter_width and 0 <= y - top < letter_height
        if dots and inked:
            return (
                not dots[int((y - top + 0.5) * 7 / letter_height)] >> 4 - int((x - left + 0.5) * 5 / letter_width) & 1
            )
        return x < width and y < height

    rows = [(text, style(colour) * size.width) for text in _in_quarters(lit, size)]
    if letter and not dots:  # it is shown small
        (text, styles), at = rows[height // 4], width // 4
        rows[height // 4] = (
            text[:at] + letter + text[at + 1 :],
            styles[:at] + style(colour, reverse=True) + styles[at + 1 :],
        )
    return tuple(rows)
