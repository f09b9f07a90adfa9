"""Where everything in a game goes, worked out from the window. The board gets all the room that is left."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from ...game.board import Shape
from ...puzzles.rules import tidy
from ...terminal.canvas import Art, Rect
from ...text import narrowed
from . import board
from .board import Board
from .tiles import LETTERING, lettering, tile_sizes
from .wheels import LOOKS

# A canvas is one column narrower than its window.
_FULL, _LARGE_LETTERS, _SIDE_PANEL = (79, 24), (99, 30), (119, 36)
CAST_ROWS = 3
NOWHERE = Rect(0, 0, 0, 0)


class Stage(NamedTuple):
    """The middle of the picture, which changes with each puzzle."""

    caption: Rect  # the category, then the clue
    clue: tuple[str, ...]
    board: Board | None
    cast: Rect  # with one row there is room only for what they say, and it may have none


class Layout(NamedTuple):
    """The rest of the picture, which everyone with the same window shares."""

    compact: bool
    art: Art
    large: bool
    look: str
    header: Rect
    wheel: Rect  # with the stage inside it
    letters: Rect
    podiums: Rect
    message: Rect
    prompt: Rect
    foot: Rect
    log: Rect
    chat: Rect


def at_least(area: Rect, size: tuple[int, int]) -> bool:
    return area.width >= size[0] and area.height >= size[1]


def has_large_letters(area: Rect, art: Art) -> bool:
    return art in ("quarters", "tiles") and at_least(area, _LARGE_LETTERS)


@lru_cache(maxsize=128)
def layout_of(area: Rect, art: Art, look: str, seats: int, chat: bool) -> Layout:
    """With no seats it is a party's, which has standings in place of podiums and of the side panel."""
    compact, log, talk = not at_least(area, _FULL), NOWHERE, NOWHERE
    header, rest = area.cut_top(1)
    foot, rest = rest.cut_bottom(1)
    if seats and at_least(area, _SIDE_PANEL):
        log, rest = rest.cut_right(max(area.width // 5, 26))
        talk, log = log.cut_bottom(log.height * 2 // 5) if chat else (NOWHERE, log)
        rest = rest._replace(width=rest.width - 1)
    prompt, rest = rest.cut_bottom(2 if area.width < _FULL[0] else 1)
    message, rest = rest.cut_bottom(
        2 if area.width < _FULL[0] and area.height >= (17 if seats in (1, 2, 3) else 20) else 1
    )
    if not seats:
        podiums, rest = rest.cut_bottom(max((area.height - 4) // 4, 3))
    elif compact:  # a line for each seat, or for each two
        abreast = -(-seats // max(area.height - 16, 3))
        podiums, rest = rest.cut_bottom(-(-seats // abreast))
    else:
        podiums, rest = rest.cut_bottom(3 if area.height < 30 else 4)
    letters, wheel = rest.cut_bottom(1)
    look = "strip" if compact and look != "marquee" else look
    return Layout(
        compact,
        art,
        has_large_letters(area, art),
        look,
        header,
        wheel,
        letters,
        podiums,
        message,
        prompt,
        foot,
        log,
        talk,
    )


def stage_of(layout: Layout, text: str, clue: str, shape: Shape = ()) -> Stage:
    return stage_in(LOOKS[layout.look].stage(layout.wheel), layout.art, layout.large, text, clue, shape)


def stage_in(room: Rect, art: Art, large: bool, text: str, clue: str, shape: Shape = (), cast: bool = True) -> Stage:
    """The cast leave the stage rather than make the tiles much smaller. A clue gives way only to the smallest."""
    sizes = tile_sizes(art, large)
    for most in range(room.height, -1, -1):
        lines = textwrap.wrap(narrowed(clue), min(room.width, 80), max_lines=most, placeholder=" ...") if most else []
        rest = room.cut_top(1 + len(lines))[1]
        if largest := board.fit(text, rest, sizes, shape):
            break
    fitted, cast_rows = largest, 0
    for rows in (1, CAST_ROWS) if cast and largest else ():
        smaller = board.fit(text, rest.cut_bottom(rows)[1], sizes, shape)
        if smaller and largest and _area(smaller) >= (0.6 if rows > 1 else 1) * _area(largest):
            fitted, cast_rows = smaller, rows
    if not fitted:
        return Stage(room.cut_top(1)[0], (), None, NOWHERE)
    if large and len(big := _in_large_letters(clue, room.width)) <= room.height - 1 - fitted.rect.height - cast_rows:
        lines = big or lines
    # The three stand together in the middle, with a gap under the caption if there is room.
    height = 1 + len(lines) + fitted.rect.height + cast_rows
    gap = int(room.height > height and (fitted.size.height != 3 or fitted.size.whole))
    caption, rest = room.centred(height + gap, room.width).cut_top(1 + len(lines))
    fitted = fitted._replace(rect=fitted.rect._replace(top=rest.top + gap))
    return Stage(caption, tuple(lines), fitted, rest.cut_bottom(cast_rows)[0])


def _in_large_letters(clue: str, width: int) -> list[str]:
    """Returns no rows if the font lacks a character."""
    lines = [[*map(lettering, line)] for line in textwrap.wrap(tidy(clue), width // LETTERING.width)]
    if not all(map(all, lines)):
        return []
    return ["".join(row) for line in lines for row in zip(*filter(None, line), strict=True)]


def _area(fitted: Board) -> int:
    return fitted.size.width * fitted.size.height
