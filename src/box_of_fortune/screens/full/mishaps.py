"""What befalls Wanna from her third botch on."""

from collections.abc import Iterator

from . import figures, palette
from .layout import CAST_ROWS
from .picture import GamePicture

FIRST_BOTCH = 3
_STEP = 0.1
_WIDTH, _HER = 49, 46  # a scene's, which is played at the right of the stage; and her left edge in it


def _left(picture: GamePicture) -> int:
    return picture.home - 1 - _HER


def _frame(picture: GamePicture, *props: tuple[int, int, str, str]) -> None:
    """The stage with only Mac and these on it, each cut off at the wings."""
    canvas, cast, left = picture.canvas, picture.stage.cast, _left(picture)
    canvas.clear(cast)
    figures.draw(canvas, cast.top, left, figures.MAC)
    for row, column, text, style in props:
        if 0 <= row < CAST_ROWS:
            canvas.put(cast.top + row, left + max(column, 0), text[max(-column, 0) : max(_WIDTH - column, 0)], style)


def _her(column: int, pose: str, drop: int = 0) -> list[tuple[int, int, str, str]]:
    return [(row + drop, column, text, style) for row, (text, style) in enumerate(figures.WANNA[pose])]


def _trapdoor(picture: GamePicture) -> Iterator[float]:
    _frame(picture, *_her(_HER, "gasp"), (1, 4, '"What does this lever do?"', palette.QUIET))
    yield 1.3
    for drop in (1, 2, 3):
        _frame(picture, *_her(_HER, "cheer", drop), (0, _HER - 7, "Eeeek!", palette.GOWN))
        yield 2 * _STEP
    _frame(picture, (2, 19, '"I found the lost vowels!"', palette.GOWN))
    yield 1.6
    for drop in (2, 1, 0):
        _frame(picture, *_her(_HER, "stand", drop))
        yield 2 * _STEP


def _hook(picture: GamePicture) -> Iterator[float]:
    for reach in range(4, _HER, 4):
        _frame(picture, *_her(_HER, "stand"), (1, 3, "─" * reach + "?", palette.ACCENT))
        yield _STEP
    for column in range(_HER, 6, -5):
        _frame(picture, (1, 3, "─" * (column - 3), palette.ACCENT), *_her(column, "cheer"))
        yield _STEP
    _frame(picture, *_her(6, "gasp"), (1, 11, '"I have a contract, Mac."', palette.GOWN))
    yield 1.6
    picture.wanna = _left(picture) + 7


def _duck(picture: GamePicture) -> Iterator[float]:
    for column in range(4, _HER - 7, 3):
        feet = "  ^ ^" if column % 2 else "  ^^"
        duck = [
            (0, column, "  (o>", palette.ACCENT),
            (1, column, "\\__)", palette.ACCENT),
            (2, column - 1, feet, palette.ALERT),
        ]
        _frame(picture, *_her(_HER, "gasp"), *duck)
        yield _STEP
    _frame(picture, *_her(_HER, "shrug"), *duck, (0, 28, '"Quack."', palette.ACCENT))
    yield 1.2
    _frame(picture, *_her(_HER, "gasp"), *duck, (1, 4, '"Meet your understudy, Wanna."', palette.QUIET))
    yield 1.6


def _saucer(picture: GamePicture) -> Iterator[float]:
    for column in range(4, _HER - 8, 4):
        _frame(picture, *_her(_HER, "stand"), (0, column, "<=(..)=>", palette.GOOD))
        yield _STEP
    for drop in (0, -1, -2, -3):
        _frame(
            picture,
            (0, _HER - 9, "<=(..)=>", palette.GOOD),
            *((row, _HER, ":::", palette.GOOD) for row in range(3)),
            *_her(_HER, "cheer", drop),
        )
        yield 3 * _STEP
    _frame(
        picture, (0, _HER - 9, "<=(..)=>", palette.GOOD), (1, 4, '"We need her back by the next round!"', palette.QUIET)
    )
    yield 1.5
    _frame(picture, *_her(_HER, "shrug"), (2, 14, '"They only wanted directions."', palette.GOWN))
    yield 1.5


def _banana(picture: GamePicture) -> Iterator[float]:
    peel = (2, 26, "_)_", palette.ACCENT)
    for column in range(_HER, 28, -3):
        _frame(picture, peel, *_her(column, "step" if column % 2 else "stand"))
        yield _STEP
    for column in range(26, 8, -3):
        _frame(picture, (2, column, "o-<|  = =", palette.GOWN), (0, column, "Wheee!", palette.GOWN))
        yield _STEP
    _frame(
        picture,
        (2, 8, "o-<|", palette.GOWN),
        (1, 7, "* * *", palette.ACCENT),
        (0, 14, "JUDGES:  [9.5] [9.8] [10]", palette.STRONG),
    )
    yield 1.8
    picture.wanna = _left(picture) + 9


_MISHAPS = (_trapdoor, _hook, _duck, _saucer, _banana)


def play(picture: GamePicture, number: int) -> Iterator[float]:
    if picture.stage.cast.height == CAST_ROWS and picture.stage.cast.width > _WIDTH:
        yield from _MISHAPS[number % len(_MISHAPS)](picture)
    picture.pose = "stand"
    picture.cast()
