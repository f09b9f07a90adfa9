"""The puzzle board: the largest tiles that a text can have in some room, and drawing it there."""

from functools import lru_cache
from typing import NamedTuple

from ...game.board import Shape, placed, rows_on
from ...terminal.canvas import Art, Canvas, Rect
from .tiles import UNUSED, Size, Sizes, tile

_MOST_ROWS, _LONG = 4, 48  # a longer text, and one with the smallest tiles, may take all the rows that there are


class Board(NamedTuple):
    """Where a text's tiles go. It suits any text that has its spaces and hyphens in the same places."""

    rect: Rect
    size: Size
    shape: Shape
    rows: tuple[tuple[int, int, range], ...]  # each one's number, first column and characters

    def column_of(self, at: int) -> int:
        """Returns the screen column of the middle of a character's tile."""
        tiles = next((first + at - row.start for _, first, row in self.rows if at in row), 0)
        return self.rect.left + tiles * self.size.width + (self.size.width - 1) // 2


def fit(text: str, room: Rect, sizes: Sizes, wanted: Shape = ()) -> Board | None:
    """A wanted shape is kept if it fits with a gap between its tiles. Returns None only if nothing fits."""
    options = [(size, wanted) for size in sizes[:-1]] if wanted and placed(text, wanted) else []
    for size, shape in [*options, *((size, ()) for size in sizes)]:
        # The last gap needs no room.
        spare_row, spare_column = (0, 0) if size.whole else (size.height == 2, size.width > 1)
        height, width = (room.height + spare_row) // size.height, (room.width + spare_column) // size.width
        if not shape:
            rows = rows_on(
                text, (width,) * (min(height, _MOST_ROWS) if size.width > 2 and len(text) <= _LONG else height)
            )
            shape = (width,) * len(rows or ())
        if shape and len(shape) <= height and max(shape) <= width:
            rect = room.centred(len(shape) * size.height - spare_row, max(shape) * size.width - spare_column)
            return Board(rect, size, shape, tuple(placed(text, shape) or ()))
    return None


@lru_cache(maxsize=256)
def _row(characters: str, width: int, size: Size, art: Art) -> tuple[tuple[str, str], ...]:
    lines = zip(*(tile(character, size, art) for character in characters), strict=True)
    return tuple(
        ("".join([text for text, _ in line])[:width], "".join([look for _, look in line])[:width]) for line in lines
    )


def draw(canvas: Canvas, board: Board, text: str) -> None:
    rect, size, widest = board.rect, board.size, max(board.shape)
    used = {number: UNUSED * first + text[row.start : row.stop] for number, first, row in board.rows}
    for number, tiles in enumerate(board.shape):
        indent = (widest - tiles) // 2
        characters, left = used.get(number, "").ljust(widest)[indent : indent + tiles], rect.left + indent * size.width
        top = rect.top + number * size.height
        for row, (line, styles) in zip(
            range(top, rect.bottom), _row(characters, rect.right - left, size, canvas.art), strict=False
        ):
            canvas.put(row, left, line, styles)


def redraw(canvas: Canvas, board: Board, before: str, text: str) -> None:
    """Draws only the tiles that differ from those of the text before."""
    rect, size = board.rect, board.size
    for number, first, row in board.rows:
        if before[row.start : row.stop] == text[row.start : row.stop]:
            continue
        rows = range(rect.top + number * size.height, rect.bottom)
        for at in [at for at in row if before[at] != text[at]]:
            left = rect.left + (first + at - row.start) * size.width
            for down, (line, styles) in zip(
                rows, _row(text[at], min(size.width, rect.right - left), size, canvas.art), strict=False
            ):
                canvas.put(down, left, line, styles)
