"""A link as a QR code, in half blocks."""

from functools import lru_cache

from ...terminal.canvas import Canvas, Rect
from . import palette

_MARGIN = 2  # light modules all round, which a camera needs to find it


@lru_cache(maxsize=16)
def _rows(link: str, scale: int) -> list[str]:
    import segno  # slow to import, and a site with no web port never needs it

    light = [[not dark for dark in row] for row in segno.make_qr(link, error="L").matrix_iter(scale, _MARGIN)]
    light.append([False] * len(light))
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*light[at : at + 2], strict=True))
        for at in range(0, len(light) - 1, 2)
    ]


def largest(link: str, height: int, width: int) -> list[str]:
    """Returns the rows of the largest code that fits, or none."""
    smallest = _rows(link, 1)
    scale = min(width, 2 * height) // len(smallest[0])
    return _rows(link, scale) if scale > 0 else []


def draw(canvas: Canvas, rect: Rect, rows: list[str]) -> None:
    place = rect.centred(len(rows), len(rows[0]))
    for row, text in enumerate(rows, place.top):
        canvas.put(row, place.left, text, palette.TEXT)
