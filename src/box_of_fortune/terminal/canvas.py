"""A grid of cells to draw on, which remembers the stretch of each row that has been touched."""

from .style import NORMAL

WIDTH, HEIGHT = 79, 24  # the eightieth column stays empty: writing there wraps or scrolls some terminals
BLANK_TEXT, BLANK_STYLES = " " * WIDTH, NORMAL * WIDTH

Strokes = tuple[tuple[int, int, str, str], ...]  # each is the arguments of put(), in one style


class Canvas:
    """Holds each row as two strings, its text and its styles."""

    __slots__ = ("dirty", "styles", "text")

    def __init__(self) -> None:
        self.text = [BLANK_TEXT] * HEIGHT
        self.styles = [BLANK_STYLES] * HEIGHT
        self.dirty: dict[int, tuple[int, int]] = {}

    def put(self, row: int, column: int, text: str, style: str = NORMAL) -> int:
        """Draw text in one style, or with a style for each character. Returns the column after it."""
        end = column + len(text)
        styles = style * len(text) if len(style) == 1 else style
        if end > WIDTH:
            end, text, styles = WIDTH, text[: max(WIDTH - column, 0)], styles[: max(WIDTH - column, 0)]
        line, looks, dirty = self.text[row], self.styles[row], self.dirty
        if line.startswith(text, column) and looks.startswith(styles, column):
            return end
        self.text[row] = f"{line[:column]}{text}{line[end:]}"
        self.styles[row] = f"{looks[:column]}{styles}{looks[end:]}"
        if row in dirty:
            first, last = dirty[row]
            dirty[row] = column if column < first else first, end if end > last else last
        else:
            dirty[row] = column, end
        return end

    def move_light(self, off: Strokes, on: Strokes) -> None:
        """Draw `on` for one frame. `off` is what the canvas holds where the last light was.

        The canvas need not keep the light, so put() the one that is to stay.
        """
        for stroke in off + on:
            self.put(*stroke)

    def centre(self, row: int, text: str, style: str = NORMAL, left: int = 0, width: int = WIDTH) -> None:
        self.put(row, left + max(width - len(text), 0) // 2, text[:width], style[:width])

    def box(self, top: int, left: int, height: int, width: int, style: str = NORMAL) -> None:
        self.put(top, left, "┌" + "─" * (width - 2) + "┐", style)
        for row in range(top + 1, top + height - 1):
            self.put(row, left, "│" + " " * (width - 2) + "│", style + NORMAL * (width - 2) + style)
        self.put(top + height - 1, left, "└" + "─" * (width - 2) + "┘", style)

    def clear(self, first: int = 0, last: int = HEIGHT - 1) -> None:
        for row in range(first, last + 1):
            self.text[row], self.styles[row], self.dirty[row] = BLANK_TEXT, BLANK_STYLES, (0, WIDTH)

    def copy(self, picture: "Canvas", first: int, last: int) -> None:
        for row in range(first, last + 1):
            self.text[row], self.styles[row], self.dirty[row] = (picture.text[row], picture.styles[row], (0, WIDTH))
