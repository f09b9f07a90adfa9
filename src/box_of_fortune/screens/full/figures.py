"""The cast: three rows each, with a colour for each row."""

from ...terminal.canvas import Canvas, Rect
from .palette import GOWN, HAIR, SUIT

Figure = tuple[tuple[str, str], ...]


def _wanna(head: str, body: str, hem: str = "/_\\") -> Figure:
    return (head, HAIR), (body, GOWN), (hem, GOWN)


MAC: Figure = ((" o ", SUIT), ("<|\\", SUIT), ("/ \\", SUIT))
WANNA = {
    "stand": _wanna("(o)", "/|\\"),
    "step": _wanna("(o)", "/|\\", "/_|"),
    "reach": _wanna("(o/", "/| "),
    "cheer": _wanna("\\o/", " | "),
    "shrug": _wanna("(o)", "v|v"),
    "gasp": _wanna("(O)", "<|>"),
}


def draw(canvas: Canvas, top: int, left: int, figure: Figure) -> None:
    for row, (text, style) in enumerate(figure, top):
        canvas.put(row, left, text, style)


def draw_both(canvas: Canvas, room: Rect, pose: str) -> None:
    """Puts them in the bottom corners, if there is room."""
    if room.height >= 3:
        draw(canvas, room.bottom - 3, room.left + 2, MAC)
        draw(canvas, room.bottom - 3, room.right - 5, WANNA[pose])
