"""The three looks of the wheel. Each says what to draw for one square, lit or not; a spin redraws two a frame."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ...game.rules import SPACES, Space, Wheel
from ...terminal.canvas import Canvas, Strokes
from ...terminal.style import ATTRIBUTES, style
from ...text import dollars
from . import palette

TOP, BOTTOM = 1, 15
_MIDDLE = 8


class Look(NamedTuple):
    background: Callable[[Canvas, Wheel], None]
    square: Callable[[int, Space, bool], Strokes]
    stage_left: int
    rolls: bool = False  # a ball, which always slows and ticks


def _label(space: Space) -> str:
    return dollars(space) if isinstance(space, int) else space


def _colour(number: int, space: Space, usual: tuple[str, ...]) -> str:
    if not isinstance(space, int):
        return palette.SPECIAL[space]
    if space >= 1000:
        return palette.TOP_DOLLAR if usual is palette.DOLLARS else palette.TOP_WEDGE
    return usual[number % len(usual)]


def _round_about(quarter: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """All 24 places, as (down, across), from the seven between twelve o'clock and three."""
    half = quarter + [(-down, across) for down, across in quarter[-2::-1]]
    return half + [(down, -across) for down, across in half[-2:0:-1]]


# The box: seven squares across, and five down each side.

_EDGES = (0, 12, 23, 34, 44, 55, 66, 78)
_BOX = [
    *((2, across) for across in range(7)),
    *((row, 6) for row in range(4, 14, 2)),
    *((14, across) for across in range(6, -1, -1)),
    *((row, 0) for row in range(12, 2, -2)),
]


def _box_background(canvas: Canvas, wheel: Wheel) -> None:
    def line(joints: str, fill: str) -> str:
        return "".join(
            joint.ljust(after - edge, fill)
            for joint, edge, after in zip(joints, _EDGES, (*_EDGES[1:], 79), strict=True)
        )

    side = "│" + " " * 11 + "│"
    rows = [line("┌┬┬┬┬┬┬┐", "─"), line("│" * 8, " "), line("├┼┴┴┴┴┼┤", "─")]
    rows += [edge + " " * 53 + edge for edge in [side, "├" + "─" * 11 + "┤"] * 4 + [side]]
    rows += [line("├┼┬┬┬┬┼┤", "─"), line("│" * 8, " "), line("└┴┴┴┴┴┴┘", "─")]
    for row, text in enumerate(rows, TOP):
        canvas.put(row, 0, text, palette.FRAME)


@cache
def _box_square(number: int, space: Space, lit: bool) -> Strokes:
    row, across = _BOX[number]
    left, width = _EDGES[across] + 1, _EDGES[across + 1] - _EDGES[across] - 1
    # Brackets in the same places, lit or not, keep the label still.
    text = (f"[{_label(space)}]" if lit else f" {_label(space)} ").center(width)
    return ((row, left, text, palette.LIT if lit else _colour(number, space, palette.DOLLARS)),)


# The ring: pockets round the stage, and a track for the ball inside them.

_POCKETS = _round_about([(-7, 0), (-7, 10), (-6, 19), (-5, 26), (-4, 31), (-2, 34), (0, 35)])
_TRACK = _round_about([(-6, 0), (-6, 9), (-5, 17), (-4, 25), (-3, 27), (-2, 28), (0, 29)])


def _ring_background(canvas: Canvas, wheel: Wheel) -> None:
    pass


@cache
def _ring_square(number: int, space: Space, lit: bool) -> Strokes:
    (down, across), (ball_down, ball_across) = _POCKETS[number], _TRACK[number]
    return (
        (
            _MIDDLE + down,
            35 + across,
            _label(space).center(9),
            palette.LIT if lit else _colour(number, space, palette.WEDGES),
        ),
        (_MIDDLE + ball_down, 39 + ball_across, "●" if lit else "·", palette.STRONG if lit else palette.FRAME),
    )


# The disc: a wheel of wedges beside the stage, with the value in its hub.

_DISC_CENTRE = 14
_RIM = _round_about([(-7, 0), (-7, 4), (-6, 7), (-5, 10), (-3, 12), (-2, 13), (0, 13)])
_SHORT = {"BANKRUPT": "BNK", "LOSE TURN": "LOS", "FREE SPIN": "FRE", "PRIZE": "PRZ"}


def _disc_background(canvas: Canvas, wheel: Wheel) -> None:
    angles = [math.atan2(across / 2, -down) for down, across in _RIM]
    for down in range(-7, 8):
        for across in range(-_DISC_CENTRE, _DISC_CENTRE + 1):
            if math.hypot(across / 14.6, down / 7.6) <= 1:
                angle = math.atan2(across / 2, -down)
                number = max(range(SPACES), key=lambda at: math.cos(angles[at] - angle))
                # The dots mark the wedges where there is no colour, and vanish where there is.
                paper = ATTRIBUTES[_colour(number, wheel[number], palette.WEDGES)].paper
                canvas.put(_MIDDLE + down, _DISC_CENTRE + across, " ·"[number % 2], style(paper, paper))
    canvas.box(_MIDDLE - 1, _DISC_CENTRE - 6, 3, 13, palette.ACCENT)


@cache
def _disc_square(number: int, space: Space, lit: bool) -> Strokes:
    down, across = _RIM[number]
    short = _SHORT[space] if not isinstance(space, int) else f"{space // 1000}K" if space >= 1000 else str(space)
    label = (
        _MIDDLE + down,
        _DISC_CENTRE + across - 1,
        short.rjust(3),
        palette.LIT if lit else _colour(number, space, palette.WEDGES),
    )
    return (label, (_MIDDLE, _DISC_CENTRE - 4, _label(space).center(9), palette.STRONG)) if lit else (label,)


LOOKS = {
    "box": Look(_box_background, _box_square, stage_left=15),
    "ring": Look(_ring_background, _ring_square, stage_left=15, rolls=True),
    "disc": Look(_disc_background, _disc_square, stage_left=30),
}


def picture(look: Look, wheel: Wheel) -> Canvas:
    """The wheel with nothing lit."""
    canvas = Canvas()
    look.background(canvas, wheel)
    for number, space in enumerate(wheel):
        for stroke in look.square(number, space, False):
            canvas.put(*stroke)
    return canvas
