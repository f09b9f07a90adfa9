"""A grid of cells to draw on, which remembers the stretch of each row that has been touched."""

from functools import lru_cache
from typing import Literal, NamedTuple

from .style import NORMAL

Strokes = tuple[tuple[int, int, str, str], ...]  # each is the arguments of put()
# The finest that a terminal can draw. Halves and quarters are coloured blocks; a browser has those, and whole tiles.
Art = Literal["lines", "halves", "quarters", "tiles"]
# A browser's tile is a letter, then the first of these across its width and the second down its left side.
TILE_ACROSS, TILE_DOWN = "\ue000", "\ue001"


class Rect(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The row after the last."""
        return self.top + self.height

    @property
    def right(self) -> int:
        return self.left + self.width

    def cut_top(self, rows: int) -> tuple["Rect", "Rect"]:
        """Returns that many rows, or as many as there are, and the rest."""
        rows = max(min(rows, self.height), 0)
        return self._replace(height=rows), Rect(self.top + rows, self.left, self.height - rows, self.width)

    def cut_bottom(self, rows: int) -> tuple["Rect", "Rect"]:
        rest, cut = self.cut_top(self.height - rows)
        return cut, rest

    def cut_right(self, columns: int) -> tuple["Rect", "Rect"]:
        return Rect(self.top, self.right - columns, self.height, columns), self._replace(width=self.width - columns)

    def inset(self, rows: int, columns: int) -> "Rect":
        return Rect(self.top + rows, self.left + columns, self.height - 2 * rows, self.width - 2 * columns)

    def centred(self, height: int, width: int) -> "Rect":
        """Returns the middle part, no larger than this."""
        height, width = min(height, self.height), min(width, self.width)
        return Rect(self.top + (self.height - height) // 2, self.left + (self.width - width) // 2, height, width)


@lru_cache(maxsize=64)
def _blank_row(width: int) -> tuple[str, str]:
    return " " * width, NORMAL * width


class Canvas:
    """Holds each row as two strings, its text and its styles. Whatever falls outside it is cut off."""

    __slots__ = ("area", "art", "dirty", "styles", "text", "width")

    def __init__(self, width: int = 79, height: int = 24, art: Art = "quarters") -> None:
        self.width, self.area, self.art = width, Rect(0, 0, height, width), art
        self.text, self.styles = ([blank] * height for blank in _blank_row(width))
        self.dirty: dict[int, tuple[int, int]] = {}

    def put(self, row: int, column: int, text: str, style: str = NORMAL) -> int:
        """Draw text in one style, or with a style for each character. Returns the column after it."""
        end = column + len(text)
        if column < 0 or not 0 <= row < len(self.text):
            return end
        styles = style * len(text) if len(style) == 1 else style
        if end > self.width:
            room = max(self.width - column, 0)
            end, text, styles = self.width, text[:room], styles[:room]
        line, looks, dirty = self.text[row], self.styles[row], self.dirty
        if not text or (line.startswith(text, column) and looks.startswith(styles, column)):
            return end
        self.text[row] = f"{line[:column]}{text}{line[end:]}"
        self.styles[row] = f"{looks[:column]}{styles}{looks[end:]}"
        if row in dirty:
            first, last = dirty[row]
            dirty[row] = column if column < first else first, end if end > last else last
        else:
            dirty[row] = column, end
        return end

    def strokes(self, strokes: Strokes) -> None:
        for stroke in strokes:
            self.put(*stroke)

    def under(self, strokes: Strokes) -> Strokes:
        """Returns the strokes that would put back what these would cover."""
        spans = ((row, slice(column, column + len(text))) for row, column, text, _ in strokes)
        return tuple((row, span.start, self.text[row][span], self.styles[row][span]) for row, span in spans)

    def move_light(self, off: Strokes, on: Strokes) -> None:
        """Draw `on` for one frame. `off` is what the canvas holds where the last light was.

        The canvas need not keep the light, so put() the one that is to stay.
        """
        self.strokes(off + on)

    def centre(self, row: int, within: Rect, text: str, style: str = NORMAL) -> None:
        width = within.width
        self.put(row, within.left + max(width - len(text), 0) // 2, text[:width], style[:width])

    def box(self, rect: Rect, style: str = NORMAL, title: str = "", title_style: str = NORMAL) -> None:
        top, left, _, width = rect
        self.put(top, left, "┌" + "─" * (width - 2) + "┐", style)
        for row in range(top + 1, rect.bottom - 1):
            self.put(row, left, "│" + " " * (width - 2) + "│", style + NORMAL * (width - 2) + style)
        self.put(rect.bottom - 1, left, "└" + "─" * (width - 2) + "┘", style)
        self.put(top, left + 2, title and f" {title} "[: width - 4], title_style)

    def clear(self, rect: Rect) -> None:
        text, styles = _blank_row(rect.width)
        for row in range(rect.top, min(rect.bottom, len(self.text))):
            if rect.width == self.width:  # the blank row is shared
                self.text[row], self.styles[row], self.dirty[row] = text, styles, (0, self.width)
            else:
                self.put(row, rect.left, text, styles)

    def copy(self, picture: "Canvas", rect: Rect) -> None:
        """The picture is as wide as the rectangle, and starts at the left edge. Whole rows are shared with it."""
        for row in range(rect.top, rect.bottom):
            if rect.width == self.width:
                self.text[row], self.styles[row] = picture.text[row], picture.styles[row]
                self.dirty[row] = 0, self.width
            else:
                self.put(row, 0, picture.text[row], picture.styles[row])
