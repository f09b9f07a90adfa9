"""The top of the main menu."""

from collections.abc import Sequence

from ...terminal.canvas import Canvas, Rect
from . import board, figures, palette
from .tiles import tile_sizes


def draw(canvas: Canvas, rect: Rect, lines: Sequence[str]) -> None:
    """The lines go at the bottom, and the name is as large as the rest allows."""
    below, rest = rect.cut_bottom(len(lines))
    for row, line in zip(range(below.top, below.bottom), lines, strict=False):
        canvas.centre(row, below, line, palette.QUIET)
    small, big = rest.cut_top(3 if rest.height >= 6 else 1)
    large = tile_sizes(canvas.art, large=True)
    if not (name := board.fit("FORTUNE", big.centred(9, rect.width - 14 * (rect.width > 60)), large, (7,))):
        return
    if box_of := board.fit(
        "BOX OF", small._replace(top=name.rect.top - small.height), tile_sizes(canvas.art, large=False), (6,)
    ):
        board.draw(canvas, box_of, "box of")
    board.draw(canvas, name, "FORTUNE")
    if name.rect.left >= 6 and name.rect.bottom - 3 >= rect.top:
        figures.draw(canvas, name.rect.bottom - 3, name.rect.left - 6, figures.MAC)
        figures.draw(canvas, name.rect.bottom - 3, name.rect.right + 3, figures.WANNA["cheer"])
