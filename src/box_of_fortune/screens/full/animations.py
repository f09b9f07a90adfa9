"""Events as animation. Each is a generator: it draws a frame, then yields the seconds to hold it."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from ...game import events
from ...game.board import HIDDEN
from ...game.events import Event
from ...game.rules import BANKRUPT, LOSE_TURN, PRIZE, PRIZE_SPACE, SPACES
from ...game.view import View
from ...text import dollars
from .. import narration
from ..banter import Banter
from . import board, mishaps, palette
from .pace import Frames, Reading
from .picture import BOARD_ROW, STAGE_ROW, WANNA_HOME, GamePicture
from .ui import wrap

FRAME = 1 / 15  # a spin at this rate fits down a 9,600 baud line
_STRIDE = 7
_SLOWING_SQUARES = 8
_TICKS = 3
_MESSAGE_WIDTH = 77


def summary(happened: tuple[Event, ...], view: View) -> str:
    """As much of the end of an update as fits on the message line."""
    sentences = [narration.sentence(event, view) for event in happened]
    while len(sentences) > 1 and len(" ".join(sentences)) > _MESSAGE_WIDTH:
        del sentences[0]
    return " ".join(sentences)


class Animation:
    """One update, from the picture of `before` to that of `after`."""

    def __init__(
        self, picture: GamePicture, before: View, after: View, banter: Banter, beep: Callable[[], None], drag: bool
    ) -> None:
        self._picture, self._before, self._after = picture, before, after
        self._banter, self._beep, self._drag = banter, beep, drag
        self._board = list(before.board)
        self._seats = list(before.seats)
        self._brisk = bool(before.player.level)  # a computer's move is not dwelt on
        self._missed = -1  # the tile that Wanna has yet to turn

    def play(self, happened: tuple[Event, ...]) -> Frames:
        picture = self._picture
        if self._brisk and self._before.phase == "answer":
            yield 0.5  # a computer seems to think
        for at, event in enumerate(happened):
            botches_follow = any(isinstance(later, events.Botched) for later in happened[at + 1 :])
            match event:
                case events.Dealt():
                    yield from self._dealt(event)
                case events.Spun():
                    yield from self._spun(event)
                case events.Called():
                    yield from self._called(event)
                case events.Picked() | events.Hinted():
                    self._tell(event)
                    picture.letters(self._after)
                    yield from self._turn_new_letters(self._before.player.money)
                case events.Solved() | events.Unsolved():
                    yield from self._turn_over(event, botches_follow)
                case events.Botched():
                    yield from self._botched(event, botches_follow)
                case events.Banked():
                    yield from self._banked(event)
                case events.Exhausted():
                    self._beep()
                    self._tell(event)
                    yield 0.8
                case _:
                    self._tell(event)
                    self._react(event, "shrug" if isinstance(event, events.WrongAnswer | events.LostTurn) else "cheer")
                    yield Reading(2.5) if isinstance(event, events.Tied | events.GameOver) else 1.0

    def _tell(self, event: Event, style: str = palette.TEXT) -> None:
        self._picture.say(narration.sentence(event, self._after), style)

    def _react(self, event: Event, pose: str) -> None:
        picture = self._picture
        picture.exchange, picture.pose = self._banter.about(event, self._after), pose
        picture.stage()

    def _podiums(self) -> None:
        self._picture.podiums(self._before, seats=self._seats)

    def _dealt(self, event: events.Dealt) -> Frames:
        picture, view = self._picture, self._after
        picture.exchange, picture.pose, picture.message = None, "stand", ""
        picture.draw(view)
        if event.prize:
            canvas, left = picture.canvas, picture.left
            canvas.put(BOARD_ROW, left + 7, " " * (board.WIDTH - 14))
            canvas.box(BOARD_ROW + 1, left, 8, board.WIDTH, palette.GOWN)
            canvas.centre(
                BOARD_ROW + 1, f" * A PRIZE WORTH {dollars(event.prize.value)} * ", palette.BANNER, left, board.WIDTH
            )
            canvas.centre(BOARD_ROW + 2, event.prize.name, palette.ACCENT, left, board.WIDTH)
            for row, line in enumerate(wrap([event.prize.description], board.WIDTH - 4)[:4], BOARD_ROW + 4):
                canvas.centre(row, line, palette.TEXT, left, board.WIDTH)
            picture.say(narration.prize_offer(event.prize))
            yield Reading(1.5 + len(event.prize.description) / 70)
            picture.draw(view)
        self._tell(event)
        self._react(event, "stand")
        self._beep()
        columns = board.columns(view.board)
        for edge in range(min(columns), max(columns), 4):
            picture.tiles(
                "".join(
                    c if column < edge or c == " " else board.UNLIT
                    for c, column in zip(view.board, columns, strict=True)
                )
            )
            yield FRAME
        picture.tiles(view.board)
        yield Reading(0.6) if view.player.level else FRAME

    def _spun(self, event: events.Spun) -> Frames:
        picture, before = self._picture, self._before
        move_light, square = picture.canvas.move_light, picture.look.square
        wheel, position = list(before.wheel), before.position
        slows = self._drag or picture.look.rolls
        picture.say(f"{before.player.name} spins...")
        picture.exchange, picture.pose = None, "stand"
        picture.stage()
        picture.square(lit := position, wheel[position], lit=False)
        for left in range(event.distance - 1, -1, -1):
            position = (position + 1) % SPACES
            if not position and before.under_prize:
                wheel[PRIZE_SPACE] = before.under_prize if wheel[PRIZE_SPACE] == PRIZE else PRIZE
                picture.square(PRIZE_SPACE, wheel[PRIZE_SPACE], lit=False)
            if self._brisk and left > 2 and left % 8:
                continue
            move_light(square(lit, wheel[lit], False), square(position, wheel[position], True))
            lit = position
            if event.force:
                picture.gauge(event.force * left / event.distance)
            if slows and left < _SLOWING_SQUARES and not self._brisk:
                if picture.look.rolls and left < _TICKS:
                    self._beep()
                yield FRAME * (1 + (_SLOWING_SQUARES - left) ** 2 / 14)
            else:
                yield FRAME
        picture.square(position, wheel[position], lit=True)
        unlucky = event.space in (BANKRUPT, LOSE_TURN)
        self._tell(event, palette.ALERT if unlucky else palette.TEXT)
        self._react(event, "gasp" if event.space == BANKRUPT else "shrug" if unlucky else "stand")
        if unlucky:
            self._beep()
            yield from self._count(event.seat, "money", event.money)
        yield 0.7 if unlucky else 0.15

    def _set(self, number: int, **figures: int) -> None:
        self._seats[number] = replace(self._seats[number], **figures)
        self._podiums()

    def _count(self, number: int, figure: str, target: int) -> Frames:
        start = getattr(self._seats[number], figure)
        for step in range(1, 7 if start != target else 0):
            self._set(number, **{figure: start + (target - start) * step // 6})
            yield FRAME

    def _called(self, event: events.Called) -> Frames:
        self._tell(event, palette.GOOD if event.found else palette.TEXT)
        self._picture.letters(self._after)
        if event.paid < 0:
            self._set(event.seat, money=event.money)
        if event.found:
            yield from self._turn_new_letters(event.money)
        else:
            self._beep()
        self._react(event, "cheer" if event.found > 2 else "stand" if event.found else "shrug")
        yield (0.35 if self._brisk else 0.1) if event.found else 0.6 if self._brisk else 0.9

    def _walk(self, column: int, on_the_way: Callable[[], None] | None = None) -> Frames:
        picture = self._picture
        while picture.wanna != column:
            picture.wanna += max(min(column - picture.wanna, _STRIDE), -_STRIDE)
            picture.pose = "step" if picture.pose != "step" else "stand"
            picture.stage()
            if on_the_way:
                on_the_way()
            yield FRAME

    def _show_tiles(self) -> None:
        self._picture.tiles("".join(self._board))

    def _turn_new_letters(self, money: int) -> Frames:
        """The player's money rises to that sum as they turn. For a computer they turn by themselves, all at once."""
        picture, text, turn = self._picture, self._after.board, self._before.turn
        columns, start = board.columns(text), self._seats[turn].money
        new = sorted((at for at, c in enumerate(text) if c != self._board[at]), key=lambda at: -columns[at])
        for at in new:
            self._board[at] = board.TURNING
        self._show_tiles()
        if self._brisk:
            yield 0.25
            self._board = list(text)
            self._show_tiles()
            self._set(turn, money=money)
            return
        for done, at in enumerate(new, 1):
            yield from self._walk(columns[at])
            self._board[at], picture.pose = text[at], "reach"
            self._show_tiles()
            self._set(turn, money=start + (money - start) * done // len(new))
            picture.stage()
            yield 0.2
        yield from self._walk(WANNA_HOME)

    def _turn_over(self, event: events.Solved | events.Unsolved, botch: bool) -> Frames:
        picture, text = self._picture, event.text
        columns = board.columns(text)
        self._tell(event, palette.GOOD if isinstance(event, events.Solved) else palette.TEXT)
        self._react(event, "cheer" if isinstance(event, events.Solved) else "shrug")
        self._beep()
        yield 0.7
        if botch:
            hidden = [at for at, c in enumerate(self._board) if c == HIDDEN]
            self._missed = random.choice(hidden or [at for at, c in enumerate(text) if c.isalpha()])

        def turn_those_passed() -> None:
            for at, column in enumerate(columns):
                if column >= picture.wanna:
                    self._board[at] = HIDDEN if at == self._missed else text[at]
            self._show_tiles()

        picture.exchange = None
        yield from self._walk(min(columns), turn_those_passed)
        yield from self._walk(WANNA_HOME)
        picture.pose = "cheer"
        picture.stage()
        yield Reading(2.5 if isinstance(event, events.Unsolved) else 1.2 if self._brisk else 0.3)

    def _botched(self, event: events.Botched, again: bool) -> Frames:
        picture, text = self._picture, self._after.board
        self._tell(event, palette.ACCENT)
        self._react(event, "gasp")
        if event.seat is None:
            picture.header(self._before, event.total)
        else:
            self._set(event.seat, total=event.total)
        yield 1.4
        picture.exchange = None
        if event.number >= mishaps.FIRST_BOTCH:
            yield from mishaps.play(picture, event.number + self._after.round)
        yield from self._walk(board.columns(text)[self._missed])
        if not again:
            self._board[self._missed] = text[self._missed]
        picture.pose = "reach"
        picture.stage()
        self._show_tiles()
        yield 0.3
        yield from self._walk(WANNA_HOME)

    def _banked(self, event: events.Banked) -> Frames:
        picture = self._picture
        self._tell(event, palette.GOOD)
        self._set(event.seat, money=0)
        picture.pose = "cheer"
        yield from self._count(event.seat, "total", event.total)
        for _ in range(20 if self._after.in_bonus else 6):
            picture.stage()
            for _ in range(30 if self._after.in_bonus else 6):
                place = STAGE_ROW + random.randrange(3), picture.left + random.randrange(4, WANNA_HOME - 2)
                picture.canvas.put(*place, random.choice("*$+"), random.choice(palette.RAINBOW))
            yield 2 * FRAME
        picture.stage()
        yield 0.3
