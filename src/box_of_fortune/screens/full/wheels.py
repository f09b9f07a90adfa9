"""The looks of the wheel, at any size. Each leaves room for a stage, and says what to draw to light a square."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ...game.rules import SPACES, Space, Wheel
from ...terminal.canvas import Art, Canvas, Rect, Strokes
from ...terminal.style import Colour, style
from ...text import dollars
from . import palette

_LABEL = 9  # LOSE TURN
Lights = list[tuple[Strokes, Strokes]]  # for each square: as the light passes, and once it has stopped there


class Look(NamedTuple):
    stage: Callable[[Rect], Rect]
    draw: Callable[[Canvas, Rect, Wheel], Lights]
    rolls: bool = False  # a ball, which always slows and ticks


class Drawn(NamedTuple):
    """A wheel with nothing lit. Everyone with the same window shares one."""

    canvas: Canvas
    on: tuple[Strokes, ...]
    off: tuple[Strokes, ...]
    landed: tuple[Strokes, ...]


def _label(space: Space) -> str:
    return dollars(space) if isinstance(space, int) else space


def _lit_label(space: Space, room: int) -> str:
    """Brackets show the light where there is no colour."""
    return f"[{_label(space)}]" if len(_label(space)) <= room - 2 else _label(space)


def _colour(number: int, space: Space) -> Colour:
    if not isinstance(space, int):
        return palette.SPECIAL.get(space, palette.GREEN)
    return palette.TOP_DOLLAR if space >= 1000 else palette.DOLLARS[number % len(palette.DOLLARS)]


def _spread(first: int, last: int, number: int) -> list[int]:
    """Returns so many places, evenly apart and the same from either end."""
    half = [int((last - first) * at / (number - 1) + 0.49) for at in range((number + 1) // 2)]
    return [first + offset for offset in half] + [last - offset for offset in reversed(half[: number // 2])]


def _clockwise(across: int, down: int) -> list[tuple[int, int]]:
    """Returns the row and column of each place round a grid, from its top left."""
    top, right = [(0, at) for at in range(across)], [(at, across - 1) for at in range(1, down - 1)]
    return top + right + [(down - 1 - row, across - 1 - column) for row, column in top + right]


def _middle(row: int, centre: int, text: str, look: str) -> tuple[int, int, str, str]:
    return row, centre - len(text) // 2, text, look


# The box: seven squares across, and five down each side.


def _box_stage(rect: Rect) -> Rect:
    return rect.inset(3, _LABEL + 2 + 2 * (rect.width > 110))


def _box(canvas: Canvas, rect: Rect, wheel: Wheel) -> Lights:
    stage = _box_stage(rect)
    columns = [rect.left, *_spread(stage.left - 1, stage.right, 6), rect.right - 1]
    rows = [rect.top, *_spread(stage.top - 1, stage.bottom, 6), rect.bottom - 1]
    arms: dict[tuple[int, int], set[str]] = {}
    lights: Lights = []
    for number, ((down, across), space) in enumerate(zip(_clockwise(7, 7), wheel, strict=True)):
        (top, bottom), (left, right) = rows[down : down + 2], columns[across : across + 2]
        for row, column in ((row, column) for row in (top, bottom) for column in range(left, right)):
            arms.setdefault((row, column), set()).add("r")
            arms.setdefault((row, column + 1), set()).add("l")
        for row, column in ((row, column) for row in range(top, bottom) for column in (left, right)):
            arms.setdefault((row, column), set()).add("d")
            arms.setdefault((row + 1, column), set()).add("u")
        inside, middle, room = range(top + 1, bottom), (top + bottom) // 2, right - left - 1
        look = style(_colour(number, space), reverse=not isinstance(space, int) or space >= 1000)
        centre, lit = left + 1 + room // 2, _lit_label(space, room)
        canvas.strokes(tuple((row, left + 1, " " * room, look) for row in inside))
        canvas.put(*_middle(middle, centre, _label(space), look))
        landed = (
            *((row, left + 1, " " * room, palette.LIT) for row in inside),
            _middle(middle, centre, lit, palette.LIT),
        )
        lights.append(((_middle(middle, centre, lit, palette.PASSING),), landed))
    joints = dict(
        zip(("lr", "du", "dr", "dl", "ru", "lu", "dru", "dlu", "dlr", "lru", "dlru"), "─│┌┐└┘├┤┬┴┼", strict=True)
    )
    for (row, column), sides in arms.items():
        canvas.put(row, column, joints["".join(sorted(sides))], palette.FRAME)
    return lights


# The ring: pockets round the stage, and a track for the ball inside them.


def _ring(canvas: Canvas, rect: Rect, wheel: Wheel) -> Lights:
    centres = _spread(rect.left + rect.width // 8, rect.right - 1 - rect.width // 8, 7)
    rows = [rect.top, *_spread(rect.top + 3, rect.bottom - 4, 5), rect.bottom - 1]
    lights: Lights = []
    for number, ((down, across), space) in enumerate(zip(_clockwise(7, 7), wheel, strict=True)):
        if down in (0, 6):
            inward = -1 if down else 1
            row, centre = rows[down] + inward * (across in (0, 6)), centres[across]
            ball = row + inward, centre
        else:
            inward = -1 if across else 1
            row, centre = rows[down], (rect.right - 5 if across else rect.left + 4) + inward * (down in (1, 5))
            ball = row, centre + 5 * inward
        canvas.put(*_middle(row, centre, _label(space).center(_LABEL), style(_colour(number, space), reverse=True)))
        canvas.put(*ball, "·", palette.FRAME)
        rolling = ((*ball, "●", palette.STRONG),)
        lights.append(
            (rolling, (*rolling, _middle(row, centre, _lit_label(space, _LABEL).center(_LABEL), palette.LIT)))
        )
    return lights


# The disc: a wheel of wedges lying in front of the stage, as on television.


def _disc_rect(rect: Rect) -> Rect:
    height = max(rect.height * 3 // 10, 9) | 1
    return rect.cut_bottom(height)[0].centred(height, 9 * height - 4)


def _disc(canvas: Canvas, rect: Rect, wheel: Wheel) -> Lights:
    disc = _disc_rect(rect)
    middle, centre, high, wide = (
        disc.top + disc.height // 2,
        disc.left + disc.width // 2,
        disc.height / 2,
        disc.width / 2,
    )

    def half_width(down: float) -> float:
        return float(wide * max(1 - abs(down / high) ** 2.7, 0) ** (1 / 2.7))

    downs = _spread(-(disc.height // 2), disc.height // 2, 9)
    acrosses = _spread(-(reach := int(max(half_width(downs[0]) - 4, 2 * _LABEL))), reach, 5)
    places = [
        (downs[down], acrosses[across] if down in (0, 8) else int(half_width(downs[down]) - 5) * (1 if across else -1))
        for down, across in _clockwise(5, 9)
    ]
    angles = [math.atan2(across / wide, down / high) for down, across in places]
    for down in range(downs[0], downs[-1] + 1):
        for across in range(-int(wide), int(wide) + 1):
            upper, lower = (abs(across) < half_width(down + half) for half in (-0.25, 0.25))
            angle = math.atan2(across / wide, down / high)
            number = max(range(SPACES), key=lambda at: math.cos(angles[at] - angle))
            colour = palette.WEDGES[_colour(number, wheel[number])]
            if canvas.art == "lines":  # the dots mark the wedges where there is no colour
                canvas.put(middle + down, centre + across, " ·"[number % 2] * (upper or lower), palette.FRAME)
            elif upper or lower:
                canvas.put(middle + down, centre + across, " ▄▀█"[2 * upper + lower], style(colour))
    canvas.box(Rect(middle - 1, centre - 7, 3, 15), palette.ACCENT)
    lights: Lights = []
    for number, ((down, across), space) in enumerate(zip(places, wheel, strict=True)):
        canvas.put(*_middle(middle + down, centre + across, _label(space), style(_colour(number, space), True)))
        label = partial(_middle, middle + down, centre + across)
        # In colour the passing light needs no brackets, and putting back the wedges under them costs many bytes.
        passing = label(_lit_label(space, _LABEL) if canvas.art == "lines" else _label(space), palette.PASSING)
        landed = label(_lit_label(space, _LABEL), palette.LIT), _middle(middle, centre, _label(space), palette.ACCENT)
        lights.append(((passing,), landed))
    return lights


# For a narrow window, a strip of the wheel passes under a pointer. A bonus round has only a frame of lights.


def _strip(canvas: Canvas, rect: Rect, wheel: Wheel) -> Lights:
    lights: Lights = []
    for number in range(SPACES):
        near = [(at % SPACES, wheel[at % SPACES]) for at in range(number - 12, number + 13)]
        labels = [f" {_label(space)} ".center(8) for _, space in near]
        looks = [style(_colour(*each), reverse=True) for each in near]
        labels[12], looks[12] = f" [{_label(wheel[number])}] ".center(12), palette.LIT
        start = len("".join(labels[:12])) + len(labels[12]) // 2 - rect.width // 2
        text, styles = "".join(labels), "".join(look * len(label) for look, label in zip(looks, labels, strict=True))
        part = slice(max(start, 0), max(start, 0) + rect.width)
        lights.append((((rect.top, rect.left, text[part], styles[part]),),) * 2)
    return lights


def _marquee(canvas: Canvas, rect: Rect, wheel: Wheel) -> Lights:
    for row, column in _clockwise((rect.width + 1) // 2, rect.height) if rect.height > 12 else ():
        bulb = palette.ACCENT if (row + column) % 2 else palette.GOWN
        canvas.put(rect.top + row, rect.left + 2 * column, "●", bulb)
    return [((), ())] * SPACES


LOOKS = {
    "box": Look(_box_stage, _box),
    "ring": Look(lambda rect: rect.inset(2, _LABEL + 3), _ring, rolls=True),
    "disc": Look(lambda rect: rect.cut_bottom(_disc_rect(rect).height)[1].inset(0, 1), _disc),
    "strip": Look(lambda rect: rect.cut_top(1 + (rect.height > 12))[1], _strip),
    "marquee": Look(lambda rect: rect.inset(1, 3) if rect.height > 12 else rect, _marquee),
}


@lru_cache(maxsize=64)
def drawn(look: str, rect: Rect, wheel: Wheel, art: Art) -> Drawn:
    canvas = Canvas(rect.width, rect.bottom, art)
    on, landed = zip(*LOOKS[look].draw(canvas, rect, wheel), strict=True)
    return Drawn(canvas, on, tuple(() if look == "strip" else canvas.under(strokes) for strokes in on), landed)
