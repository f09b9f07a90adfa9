"""The game's picture: header, wheel, board, cast, letters and podiums. Nothing here moves or waits."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from ...game.alphabets import Alphabet
from ...game.moves import STRONGEST
from ...game.pieces import Seat
from ...game.rules import BonusRound, TossUp, Wheel, WheelRound
from ...game.view import View
from ...terminal.canvas import Canvas, Rect
from ...text import count, dollars, one_cell_each, shortened
from .. import narration
from ..banter import Exchange
from ..narration import round_title
from . import board, figures, palette, podiums, standings, wheels
from .layout import CAST_ROWS, NOWHERE, Layout, Stage, layout_of, stage_of


class GamePicture:
    """Draws the parts of a game, and remembers where Wanna stands and what was last said."""

    __slots__ = (
        "_staged",
        "_tiles",
        "_wheel",
        "away",
        "canvas",
        "chat",
        "exchange",
        "high_gauge",
        "last",
        "layout",
        "message",
        "mine",
        "pose",
        "stage",
        "wanna",
    )

    def __init__(self, canvas: Canvas, view: View, high_gauge: bool = False, chat: bool = False) -> None:
        self.canvas, self.high_gauge, self.chat = canvas, high_gauge, chat
        self.pose, self.message = "stand", ""
        self.exchange: Exchange | None = None
        self.mine: Sequence[int] = ()  # seats
        self.away: Collection[int] = ()
        self.last: Mapping[int, str] = {}  # what each seat last did
        self.layout, self.stage = self._layout(view), Stage(NOWHERE, (), None, NOWHERE)
        self.wanna = 0  # the column of her middle
        self._staged: tuple[object, ...] = ()
        self._tiles = ""  # that are on the board
        self._wheel: tuple[wheels.Drawn, int] | None = None  # as last drawn, with the square that was lit

    def _layout(self, view: View) -> Layout:
        look = "marquee" if view.in_bonus or isinstance(view.this_round, TossUp) else view.rules.look
        return layout_of(
            self.canvas.area, self.canvas.art, look, 0 if view.rules.is_party else len(view.seats), self.chat
        )

    @property
    def outdated(self) -> bool:
        """The window has changed since this was drawn."""
        return not self._staged or self._staged[0] is not self.canvas.area

    @property
    def home(self) -> int:
        return self.stage.cast.right - 3

    @property
    def message_room(self) -> int:
        rect = self.layout.message
        return rect.width - 1 + (rect.height - 1) * (rect.width - 10)

    def wheel(self, wheel: Wheel) -> wheels.Drawn:
        return wheels.drawn(self.layout.look, self.layout.wheel, wheel, self.canvas.art)

    def draw(self, view: View, landed: bool = True, intact: bool = False) -> None:
        """`intact` says that nothing has been drawn over the wheel or the board, so most of them can stay."""
        canvas, layout = self.canvas, self._layout(view)
        if self.outdated or layout is not self.layout:
            canvas.clear(canvas.area)
        text, clue = ("BONUS ROUND", narration.categories(view)) if view.categories else (view.board, view.clue)
        staged = canvas.area, layout, view.round, clue, [*map(len, text.split())]
        if staged != self._staged:
            self.stage, intact = stage_of(layout, text, clue, view.rules.board), False
        self.layout, self._staged, self.wanna = layout, staged, self.home
        wheel, (old_wheel, old_position) = self.wheel(view.wheel), self._wheel or (None, 0)
        self._wheel = wheel, view.position
        self.header(view)
        if not intact or wheel is not old_wheel or view.under_prize:
            canvas.copy(wheel.canvas, layout.wheel)
            draw_caption(canvas, self.stage, view.category)
            self.tiles(text)
        elif old_position != view.position:
            canvas.strokes(wheel.canvas.under(wheel.landed[old_position]))
        canvas.strokes(wheel.landed[view.position] if landed else ())
        self.change_tiles(text)
        self.cast()
        self.letters(view)
        self.podiums(view)
        self.say(self.message)

    def header(self, view: View, jackpot: int | None = None) -> None:
        width, title = self.layout.header.width, round_title(view)
        right = f"Jackpot {dollars(jackpot or view.jackpot)}" if view.jackpot else ""
        if view.riding:
            right = "Riding the EXPRESS"
        elif view.tries and not view.in_bonus:
            right = f"{count(view.tries, 'miss', 'misses')} left"
        if width < 60:  # there is room for the round and one thing more
            left, title = title.replace(" of ", "/"), ""
            right = f"Prize: {view.prize.name}" if view.prize else right
        else:
            left = f"Prize: {view.prize.name}, {dollars(view.prize.value)}" if view.prize else view.rules.title
            left = left if len(left) + len(title + right) < width - 6 or not view.prize else f"Prize: {view.prize.name}"
        middle = max((width - len(title)) // 2 - 1, len(left) + 2) if title else len(left) + 1
        line = f" {left:<{middle}}{title}"
        self.canvas.put(
            0, 0, f"{line}{right[: max(width - len(line) - 1, 0)]:>{max(width - len(line) - 1, 0)}} ", palette.BAR
        )

    def tiles(self, text: str) -> None:
        if self.stage.board:
            board.draw(self.canvas, self.stage.board, text)
        self._tiles = text

    def change_tiles(self, text: str) -> None:
        """Quicker than `tiles`, if nothing has been drawn over the board."""
        if self.stage.board and text != self._tiles and len(text) == len(self._tiles):
            board.redraw(self.canvas, self.stage.board, self._tiles, text)
            self._tiles = text

    def cast(self) -> None:
        canvas, rect = self.canvas, self.stage.cast
        canvas.clear(rect)
        speaker, line, reply = self.exchange if self.exchange and self.wanna == self.home else ("", "", "")
        line, reply = line and (f'"{line}"' if speaker == "Mac" else f'{speaker}: "{line}"'), reply and f'"{reply}"'
        if rect.height == CAST_ROWS:
            if self.wanna > rect.left + 5:
                figures.draw(canvas, rect.top, rect.left + 1, figures.MAC)
            figures.draw(canvas, rect.top, self.wanna - 1, figures.WANNA[self.pose])
            if max(len(line), len(reply)) <= rect.width - 10:
                canvas.put(rect.top + 1, rect.left + 5, line, palette.QUIET)
                canvas.put(rect.top + 2, self.home - 2 - len(reply), reply, palette.GOWN)
        elif rect.height and not (line and reply) and len(said := line or (reply and f"Wanna: {reply}")) <= rect.width:
            canvas.centre(rect.top, rect, said, palette.QUIET if line else palette.GOWN)

    def gauge(self, strength: float) -> None:
        cells = round(strength * 2)
        text = f"Strength [{'█' * cells:·<{2 * STRONGEST}}] {round(strength)}"
        colours = "".join((palette.GOOD, palette.ACCENT, palette.ALERT)[cell // 6] for cell in range(2 * STRONGEST))
        high = self.stage.cast.cut_top(1)[0] if self.stage.cast.height else self.layout.letters
        rect = high if self.high_gauge else self.layout.foot
        self.canvas.clear(rect)
        self.canvas.centre(rect.top, rect, text, palette.TEXT * 10 + colours + palette.TEXT * 3)

    def letters(self, view: View) -> None:
        rect = self.layout.letters
        if not isinstance(view.this_round, WheelRound | BonusRound):  # no letters are called
            worth = f"A right answer now wins {dollars(view.worth)}" if view.worth else ""
            self.canvas.put(rect.top, rect.left, worth.center(rect.width), palette.ACCENT)
            return
        self.canvas.put(rect.top, rect.left, *_letters("".join(sorted(view.called)), view.alphabet, rect.width))

    def podiums(self, view: View, seats: Sequence[Seat] | None = None) -> None:
        if view.rules.is_party:
            standings.draw(self.canvas, self.layout.podiums, view, self.mine)
        else:
            podiums.draw(self.canvas, self.layout, view, seats or view.seats, self.away, self.last)

    def say(self, message: str, style: str = palette.TEXT) -> None:
        self.message = message
        draw_text(self.canvas, self.layout.message, message, style)

    def complain(self, text: str) -> None:
        """Covers the message until it is next drawn. In a narrow window it may take the letters' place too."""
        rect = self.layout.message
        draw_text(
            self.canvas, rect if len(text) < rect.height * (rect.width - 6) + 5 else _taller(rect), text, palette.ALERT
        )


def _taller(rect: Rect) -> Rect:
    return Rect(rect.top - 1, rect.left, rect.height + 1, rect.width)


def draw_text(canvas: Canvas, rect: Rect, text: str, style: str = palette.TEXT) -> None:
    """Fills the rectangle, wrapping what is too long for a line and cutting what is too long for them all."""
    text, room = one_cell_each(text), rect.width - 1
    lines = [text] if len(text) <= room else textwrap.wrap(text, room, max_lines=rect.height, placeholder="...")
    for row, line in zip(range(rect.top, rect.bottom), [*lines, *[""] * rect.height], strict=False):
        canvas.put(row, rect.left, f" {line}".ljust(rect.width), style)


def draw_caption(canvas: Canvas, stage: Stage, category: str) -> None:
    rect = stage.caption
    if category:
        canvas.centre(rect.top, rect, f"  {shortened(one_cell_each(category), rect.width - 4)}  ", palette.CATEGORY)
    for row, line in enumerate(stage.clue, rect.top + 1):
        canvas.centre(row, rect, line, palette.CLUE)


@lru_cache(maxsize=64)
def _letters(called: str, alphabet: Alphabet, width: int) -> tuple[str, str]:
    gap = " " * (2 * len(alphabet.letters) < width)
    left = gap.join("·" if letter in called else letter for letter in alphabet.letters)
    styles = (palette.TEXT * len(gap)).join(
        palette.FAINT if letter in called else palette.ACCENT if letter in alphabet.vowels else palette.STRONG
        for letter in alphabet.letters
    )
    room = width - len(left) - 2
    gone = next((text for text in (f"Called: {called or 'none'}", called) if len(text) < room), "")
    return f" {left}{gone:>{max(room, 0)}} ", (palette.TEXT + styles).ljust(max(width, len(left) + 2), palette.QUIET)
