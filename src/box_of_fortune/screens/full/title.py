"""The top of the main menu."""

from collections.abc import Sequence
from functools import cache

from ...terminal.canvas import Canvas
from . import figures, palette

_LETTERS = (
    "###### .####. #####. ###### ##..## ##...## ######",
    "##.... ##..## ##..## ..##.. ##..## ###..## ##....",
    "####.. ##..## #####. ..##.. ##..## ##.#.## ####..",
    "##.... ##..## ##.##. ..##.. ##..## ##..### ##....",
    "##.... .####. ##..## ..##.. .####. ##...## ######",
)
_LAST_ROW = 8


@cache
def _logo() -> Canvas:
    logo = Canvas()
    logo.put(0, 25, "┌───┬───┬───┐ ┌───┬───┐".center(29), palette.GOOD)
    logo.put(1, 25, "│   │   │   │ │   │   │".center(29), palette.GOOD)
    logo.put(2, 25, "└───┴───┴───┘ └───┴───┘".center(29), palette.GOOD)
    for column, letter in zip((29, 33, 37, 43, 47), "BOXOF", strict=True):
        logo.put(1, column, f" {letter} ", palette.LETTER)
    for row, line in enumerate(_LETTERS, 3):
        column = 15
        for number, letter in enumerate(line.split()):
            column = logo.put(row, column, letter.replace("#", "█").replace(".", " "), palette.RAINBOW[number % 6]) + 1
    figures.draw(logo, 5, 8, figures.MAC)
    figures.draw(logo, 5, 68, figures.WANNA["cheer"])
    return logo


def draw(canvas: Canvas, lines: Sequence[str]) -> int:
    """Returns the first free row."""
    canvas.copy(_logo(), 0, _LAST_ROW)
    for row, line in enumerate(lines[:3], _LAST_ROW + (len(lines) < 2)):
        canvas.centre(row, line, palette.QUIET)
    return _LAST_ROW + 3 + (len(lines) > 2)
