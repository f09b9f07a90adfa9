"""Text on a full screen: where it goes, how it wraps, and what stands out."""

import re
import textwrap
from collections.abc import Sequence

from ...terminal.canvas import Canvas, Rect
from ...text import one_cell_each
from . import palette

_TALLEST, _WIDEST = 32, 96


def text_area(area: Rect) -> Rect:
    """Returns all but the top and foot lines, and no more than is easy to read."""
    return area.inset(1 + (area.height >= 24), 1 + (area.width >= 79)).centred(_TALLEST, _WIDEST)


def wrap(lines: Sequence[str], width: int, indent: str = "") -> list[str]:
    return [
        part
        for line in map(one_cell_each, lines)
        for part in ([line] if len(line) <= width else textwrap.wrap(line, width, subsequent_indent=indent))
    ]


def fitted(lines: Sequence[str], width: int, indent: str = "") -> list[str]:
    """In a narrow window, a table loses its padding before it is wrapped."""
    return wrap([re.sub(r"(?<=\S)  +", "  ", line) if len(line) > width else line for line in lines], width, indent)


def styled(line: str) -> tuple[str, str]:
    """Headings and one's own line stand out. A coloured square is two cells wide, so it is drawn as a block."""
    if line[:1] in palette.SQUARES:
        return "██ " * len(line), "".join(palette.SQUARES[square] * 3 for square in line)
    is_heading = re.fullmatch(r"[A-Z][A-Z', ]*", line)
    return line, palette.ACCENT if is_heading else palette.GOOD if line[:1] == ">" else palette.TEXT


def draw_message(canvas: Canvas, rect: Rect, message: str, otherwise: str = "") -> None:
    for row, line in zip(range(rect.top, rect.bottom), wrap([message or otherwise], rect.width), strict=False):
        canvas.centre(row, rect, line, palette.ACCENT if message else palette.TEXT)
