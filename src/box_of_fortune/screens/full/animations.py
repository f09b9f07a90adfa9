"""Events as animation. Each is a generator: it draws a frame, then yields the seconds to hold it."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from ...game import events
from ...game.board import HIDDEN
from ...game.events import Event
from ...game.rules import BANKRUPT, LOSE_TURN, PRIZE, PRIZE_SPACE, SPACES
from ...game.view import View
from ...terminal.canvas import Rect
from ...text import dollars
from .. import narration
from ..banter import Banter
from . import mishaps, palette, wheels
from .layout import CAST_ROWS, stage_in
from .pace import Frames, Reading
from .picture import GamePicture, draw_caption
from .prose import wrap
from .tiles import TURNING, UNUSED
from .wheels import LOOKS

FRAME = 1 / 15  # a spin at this rate fits down a 9,600 baud line
_STRIDES = 7  # across the stage
_SLOWING_SQUARES = 8
_TICKS = 3


def summary(happened: tuple[Event, ...], view: View, room: int) -> str:
    """As much of the end of an update as fits on the message line."""
    sentences = list(filter(None, (narration.sentence(event, view) for event in happened)))
    while len(sentences) > 1 and len(" ".join(sentences)) > room:
        del sentences[0]
    whole = " ".join(sentences)
    return whole if len(whole) <= room else narration.in_brief(happened, view) or whole


class Animation:
    """One update, from the picture of `before` to that of `after`."""

    def __init__(
        self, picture: GamePicture, before: View, after: View, banter: Banter, beep: Callable[[], None], drag: bool
    ) -> None:
        self._picture, self._before, self._after = picture, before, after
        self._banter, self._beep, self._drag = banter, beep, drag
        self._board = list(before.board)
        self._seats = list(before.seats)
        self._brisk = bool(before.player.level) and not before.is_race  # a computer's move is not dwelt on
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
                case events.Staked():
                    yield from self._staked(event)
                case events.ChoseCategory():
                    picture.draw(self._after)
                    self._tell(event)
                    yield 1.0
                case events.TurnedWedge() | events.Derailed():
                    yield from self._gambled(event)
                case events.Revealed():
                    picture.draw(self._after)
                    self._tell(event, palette.GOOD)
                    self._react(event, "cheer" if event.solvers else "shrug")
                    self._beep()
                    yield Reading(2.0)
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
                case events.GameOver() if event.winners:
                    yield from self._celebrate(event)
                case _:
                    self._tell(event)
                    self._react(event, "shrug" if isinstance(event, events.WrongAnswer | events.LostTurn) else "cheer")
                    yield Reading(2.5) if isinstance(event, events.Tied) else 1.0

    def _tell(self, event: Event, style: str = palette.TEXT) -> None:
        self._picture.say(summary((event,), self._after, self._picture.message_room), style)

    def _react(self, event: Event, pose: str) -> None:
        picture = self._picture
        picture.exchange, picture.pose = self._banter.about(event, self._after), pose
        picture.cast()

    def _podiums(self) -> None:
        self._picture.podiums(self._before, seats=self._seats)

    def _dealt(self, event: events.Dealt) -> Frames:
        picture, view = self._picture, self._after
        picture.exchange, picture.pose, picture.message = None, "stand", ""
        picture.draw(view)
        self._before, self._seats = view, list(view.seats)
        if event.prize:
            canvas, stage = picture.canvas, LOOKS[picture.layout.look].stage(picture.layout.wheel)
            lines = wrap([event.prize.description], min(stage.width, 60) - 4)
            card = stage.centred(len(lines) + 4, 60)
            canvas.clear(stage)
            canvas.box(card, palette.GOWN)
            canvas.centre(card.top, card, f" * A PRIZE WORTH {dollars(event.prize.value)} * ", palette.BANNER)
            canvas.centre(card.top + 1, card.inset(0, 1), event.prize.name, palette.ACCENT)
            for row, line in zip(range(card.top + 3, card.bottom - 1), lines, strict=False):
                canvas.centre(row, card, line)
            picture.say(narration.prize_offer(event.prize))
            yield Reading(1.5 + len(event.prize.description) / 70)
            picture.draw(view)
        self._tell(event)
        self._react(event, "stand")
        self._beep()
        if not (columns := self._columns()):  # a category is to be chosen first
            yield Reading(1.0)
            return
        for edge in range(min(columns), max(columns), max((max(columns) - min(columns)) // 6, 1)):
            picture.tiles(
                "".join(c if column < edge else UNUSED for c, column in zip(view.board, columns, strict=True))
            )
            yield FRAME
        picture.tiles(view.board)
        yield Reading(0.6) if view.player.level and not view.is_race else FRAME

    def _spin(self, position: int, distance: int, force: int | None = None) -> Frames:
        picture, before = self._picture, self._before
        move_light, rolls = picture.canvas.move_light, LOOKS[before.rules.look].rolls
        slows, spaces = self._drag or rolls, before.wheel
        picture.exchange, picture.pose = None, "stand"
        picture.cast()
        wheel, lit = picture.wheel(spaces), position
        picture.canvas.strokes(wheel.canvas.under(wheel.landed[position]) if wheel.off[position] else ())
        for left in range(distance - 1, -1, -1):
            position = (position + 1) % SPACES
            if not position and before.under_prize:
                other = before.under_prize if spaces[PRIZE_SPACE] == PRIZE else PRIZE
                wheel = picture.wheel(spaces := (*spaces[:PRIZE_SPACE], other, *spaces[PRIZE_SPACE + 1 :]))
                picture.canvas.strokes(wheel.canvas.under(wheel.landed[PRIZE_SPACE]) if wheel.off[position] else ())
            if self._brisk and left > 2 and left % 8:
                continue
            move_light(wheel.off[lit], wheel.on[position])
            lit = position
            if force:
                picture.gauge(force * left / distance)
            if slows and left < _SLOWING_SQUARES and not self._brisk:
                if rolls and left < _TICKS:
                    self._beep()
                yield FRAME * (1 + (_SLOWING_SQUARES - left) ** 2 / 14)
            else:
                yield FRAME
        picture.canvas.strokes(wheel.landed[position])

    def _staked(self, event: events.Staked) -> Frames:
        picture, view = self._picture, self._after
        self._brisk, start = view.rules.is_party, (view.position - event.distance) % SPACES
        picture.draw(view, landed=False)
        picture.say(
            "Mac spins for the stake..." if self._brisk else "Time is short, so Mac gives the wheel a final spin..."
        )
        yield from self._spin(start, event.distance)
        self._tell(event, palette.ACCENT)
        self._react(event, "cheer")
        yield FRAME if self._brisk else Reading(1.5)

    def _gambled(self, event: events.TurnedWedge | events.Derailed) -> Frames:
        won = isinstance(event, events.TurnedWedge) and event.won
        for dots in range(1, 4) if isinstance(event, events.TurnedWedge) else ():
            self._picture.say(f"{self._before.player.name} turns the wedge{'.' * dots}")
            yield Reading(0.5)
        self._tell(event, palette.GOOD if won else palette.ALERT)
        self._react(event, "cheer" if won else "gasp")
        self._beep()
        yield from self._count(event.seat, "money", self._after.seats[event.seat].money)
        yield Reading(1.2)

    def _spun(self, event: events.Spun) -> Frames:
        self._picture.say(f"{self._before.player.name} spins...")
        yield from self._spin(self._before.position, event.distance, event.force)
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
        rect = picture.stage.cast
        stride, column = (
            max(picture.layout.wheel.width * 2 // 3 // _STRIDES, 1),
            min(max(column, rect.left + 1), picture.home),
        )
        while picture.wanna != column and rect.height == CAST_ROWS:
            picture.wanna += max(min(column - picture.wanna, stride), -stride)
            picture.pose = "step" if picture.pose != "step" else "stand"
            picture.cast()
            if on_the_way:
                on_the_way()
            yield FRAME

    def _columns(self) -> list[int]:
        fitted = self._picture.stage.board
        return [fitted.column_of(at) if fitted else 0 for at in range(len(self._after.board))]

    def _show_tiles(self) -> None:
        self._picture.change_tiles("".join(self._board))

    def _turn_new_letters(self, money: int) -> Frames:
        """The player's money rises to that sum as they turn. For a computer they turn by themselves, all at once."""
        picture, text, turn = self._picture, self._after.board, self._before.turn
        columns, start = self._columns(), self._seats[turn].money
        new = sorted((at for at, c in enumerate(text) if c != self._board[at]), key=lambda at: -columns[at])
        for at in new:
            self._board[at] = TURNING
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
            picture.cast()
            yield 0.2
        yield from self._walk(picture.home)

    def _turn_over(self, event: events.Solved | events.Unsolved, botch: bool) -> Frames:
        picture, text = self._picture, event.text
        columns = self._columns()
        self._tell(event, palette.GOOD if isinstance(event, events.Solved) else palette.TEXT)
        self._react(event, "cheer" if isinstance(event, events.Solved) else "shrug")
        self._beep()
        yield 0.7
        if botch:
            hidden = [at for at, c in enumerate(self._board) if c == HIDDEN]
            self._missed = random.choice(hidden or [at for at, c in enumerate(text) if c.isalpha()])

        def turn_those_passed(all_of_them: bool = False) -> None:
            for at, column in enumerate(columns):
                if column >= picture.wanna or all_of_them:
                    self._board[at] = HIDDEN if at == self._missed else text[at]
            self._show_tiles()

        picture.exchange = None
        yield from self._walk(min(columns), turn_those_passed)
        turn_those_passed(all_of_them=True)
        yield from self._walk(picture.home)
        picture.pose = "cheer"
        picture.cast()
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
            picture.tiles("".join(self._board))
        yield from self._walk(self._columns()[self._missed])
        if not again:
            self._board[self._missed] = text[self._missed]
        picture.pose = "reach"
        picture.cast()
        self._show_tiles()
        yield 0.3
        yield from self._walk(picture.home)

    def _banked(self, event: events.Banked) -> Frames:
        picture = self._picture
        self._tell(event, palette.GOOD)
        self._set(event.seat, money=0)
        picture.pose = "cheer"
        yield from self._count(event.seat, "total", event.total)
        for _ in range(6):
            picture.cast()
            self._confetti(picture.stage.cast.inset(0, 5), 6)
            yield 2 * FRAME
        picture.cast()
        yield 0.3

    def _confetti(self, rect: Rect, pieces: int) -> None:
        canvas, board = self._picture.canvas, self._picture.stage.board
        tiles = range(board.rect.top, board.rect.bottom) if board else ()
        for _ in range(pieces if rect.height and rect.width > 0 else 0):
            row, column = random.randrange(rect.top, rect.bottom), random.randrange(rect.left, rect.right)
            if row not in tiles and canvas.text[row][column - 1 : column + 2] == "   ":
                canvas.put(row, column, random.choice("*$+"), random.choice(palette.RAINBOW))

    def _celebrate(self, event: events.GameOver) -> Frames:
        """The winner's name goes up on the board."""
        picture, canvas, layout = self._picture, self._picture.canvas, self._picture.layout
        winners = [self._after.seats[number] for number in event.winners]
        best = list(self._after.teams) or [(seat.name, seat.total) for seat in winners]
        text = f"{best[0][0]} WINS!" if len(best) == 1 or best[1][1] < best[0][1] else "A SHARED WIN!"
        room = LOOKS["marquee"].stage(layout.wheel)
        picture.stage, picture.pose, picture.exchange = (
            stage_in(room, layout.art, layout.large, text, ""),
            "cheer",
            None,
        )
        picture.wanna, picture.last = picture.home, {}
        self._tell(event, palette.GOOD)
        picture.podiums(self._after)
        self._beep()
        for frame in range(20):
            canvas.copy(wheels.drawn("marquee", layout.wheel, self._after.wheel, canvas.art).canvas, layout.wheel)
            draw_caption(canvas, picture.stage, dollars(best[0][1]))
            picture.tiles("".join(c.lower()[0] if (at + frame) % 4 == 0 else c for at, c in enumerate(text)))
            picture.cast()
            self._confetti(room, room.height * room.width // 25)
            yield Reading(2 * FRAME)
