"""Drawing a menu between its top and foot lines."""

from collections.abc import Sequence

from ...terminal.canvas import Canvas, Rect
from ...text import one_cell_each
from ..ui import Item, Menu
from . import board, figures, palette, qr, title
from .prose import draw_message, fitted, styled, text_area, wrap
from .tiles import tile_sizes

_LEAST_ITEMS = 4
_LEAST_BESIDE_QR = 42  # columns


def draw(canvas: Canvas, menu: Menu, items: Sequence[Item], at: int, message: str) -> Rect:
    """Returns where the items went. A phone is given none, since it has buttons for them."""
    page, link = text_area(canvas.area), menu.link if canvas.art != "lines" else ""
    page = page._replace(height=min(canvas.area.bottom - 1 - page.top, page.height + 1))
    whole = canvas.area.inset(1, 1)
    if link and (code := qr.largest(link, whole.height, whole.width - _LEAST_BESIDE_QR - 2)):
        beside, rest = whole.cut_right(len(code[0]) + 2)
        qr.draw(canvas, beside, code)
        page, link = rest.centred(page.height, page.width)._replace(top=page.top), ""
    said = len(wrap([message], page.width)) if message else 0
    has_details = items and (page.height > len(items) + 8 or not menu.front)
    note, rest = page.cut_bottom(max(said, 2 if has_details else 0))
    if menu.front:
        listed = _draw_logo(canvas, Rect(1, 0, rest.bottom - 1, canvas.width), menu, len(items), page.width)
    else:
        listed = _draw_above(canvas, rest, menu, len(items), link)
    if items:
        _draw_items(canvas, listed, items, at)
    draw_message(canvas, note, message, items[at].detail if items else "")
    return listed


def _draw_logo(canvas: Canvas, rect: Rect, menu: Menu, items: int, width: int) -> Rect:
    """Returns the room that is left for so many items."""
    above = fitted([*menu.above, *menu.news], width)
    rect = rect.centred(items + len(above) + 14, rect.width)
    listed, top = rect.cut_bottom(items + (rect.height > items + len(above) + 8))
    title.draw(canvas, top, above)
    return listed.cut_bottom(items)[0]


def _draw_above(canvas: Canvas, rect: Rect, menu: Menu, items: int, link: str) -> Rect:
    """Returns the room that is left for so many items."""
    above = fitted([*menu.above, *menu.news], rect.width)
    spare = rect.height - len(above) - items - 1
    if link and (code := qr.largest(link, spare + 1, rect.width)):
        sign, rect = rect.cut_top(len(code))
        qr.draw(canvas, sign, code)
    elif menu.banner and spare >= 4:
        sign, rect = rect.cut_top(min(spare, 10))
        if tiles := board.fit(menu.banner, sign.cut_bottom(1)[1], tile_sizes(canvas.art, True), (len(menu.banner),)):
            board.draw(canvas, tiles, menu.banner)
    if len(above) > (room := rect.height - bool(items) - min(items, _LEAST_ITEMS)):
        news = fitted(menu.news, rect.width)[-(room // 3) :]
        above = [*above[: room - len(news) - 1], "(PgUp shows all of this.)", *news]
    top, listed = rect.cut_top(len(above) + bool(above))
    for row, line in enumerate(above, top.top):
        canvas.put(row, rect.centred(1, max(map(len, above))).left, *styled(line))
    figures.draw_both(canvas, listed.cut_top(items)[1], "stand")
    return listed


def _draw_items(canvas: Canvas, rect: Rect, items: Sequence[Item], at: int) -> None:
    first, keyed = at - at % rect.height, any(item.key for item in items)
    _, left, _, width = rect.centred(1, max(len(item.label) for item in items) + 4 * keyed + 4)
    for row, (number, item) in zip(range(rect.top, rect.bottom), [*enumerate(items)][first:], strict=False):
        key = f"[{item.key.upper()}] " if item.key else "    " * keyed
        text = f" {' >'[number == at]} {key}{one_cell_each(item.label)}"
        canvas.put(row, left, text[:width].ljust(width), palette.CHOSEN if number == at else palette.TEXT)
        if number != at:
            canvas.put(row, left + 3, key, palette.ACCENT)
    if len(items) > rect.height:
        pages = f"page {at // rect.height + 1} of {(len(items) - 1) // rect.height + 1} "
        canvas.put(0, canvas.width - len(pages), pages, palette.BAR)
