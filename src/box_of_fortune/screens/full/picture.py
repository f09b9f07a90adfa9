"""The game's picture: header, wheel, board, cast, letters and podiums. Nothing here moves or waits."""

from collections.abc import Collection
from functools import lru_cache

from ...game.alphabets import Alphabet
from ...game.moves import STRONGEST
from ...game.pieces import Seat
from ...game.rules import Space, Wheel
from ...game.view import View
from ...terminal.canvas import WIDTH, Canvas
from ...terminal.style import BLACK, style
from ...text import count, dollars
from ..banter import Exchange
from ..narration import round_title
from . import board, figures, palette, wheels

BOARD_ROW, STAGE_ROW, LETTERS_ROW, PODIUM_ROW, MESSAGE_ROW, PROMPT_ROW, FOOT_ROW = 4, 10, 16, 17, 21, 22, 23
WANNA_HOME = board.WIDTH - 2  # the column of her middle


class GamePicture:
    """Draws the parts of a game, and remembers where Wanna stands and what was last said."""

    __slots__ = ("canvas", "exchange", "high_gauge", "left", "look", "message", "pose", "wanna")

    def __init__(self, canvas: Canvas, view: View, high_gauge: bool) -> None:
        self.canvas = canvas
        self.look = wheels.LOOKS[view.rules.look]
        self.left = self.look.stage_left
        self.high_gauge = high_gauge
        self.wanna, self.pose = WANNA_HOME, "stand"
        self.exchange: Exchange | None = None
        self.message = ""

    def draw(self, view: View, away: Collection[int] = ()) -> None:
        self.header(view)
        self.canvas.copy(_backdrop(self.look, view.wheel), wheels.TOP, wheels.BOTTOM)
        self.square(view.position, view.wheel[view.position], lit=True)
        board.draw(self.canvas, BOARD_ROW, self.left, view.board, view.category)
        if self.exchange or self.pose != "stand" or self.wanna != WANNA_HOME:
            self.stage()
        self.letters(view)
        self.podiums(view, away)
        self.say(self.message)

    def header(self, view: View, jackpot: int | None = None) -> None:
        right = f"Jackpot {dollars(jackpot or view.jackpot)}" if view.jackpot else ""
        if view.tries and not view.in_bonus:
            right = f"{count(view.tries, 'miss', 'misses')} left"
        self.canvas.put(0, 0, f" {view.rules.title:<25}{round_title(view):^27}{right:>25} ", palette.BAR)

    def square(self, number: int, space: Space, lit: bool) -> None:
        for stroke in self.look.square(number, space, lit):
            self.canvas.put(*stroke)

    def tiles(self, text: str) -> None:
        board.draw_tiles(self.canvas, BOARD_ROW, self.left, text)

    def empty_stage(self) -> None:
        for row in range(STAGE_ROW, STAGE_ROW + 3):
            self.canvas.put(row, self.left, " " * board.WIDTH)

    def stage(self) -> None:
        canvas, left = self.canvas, self.left
        self.empty_stage()
        if self.wanna > 4:
            figures.draw(canvas, STAGE_ROW, left, figures.MAC)
        if self.exchange and self.wanna == WANNA_HOME:
            speaker, line, wanna = self.exchange
            if line:
                mac = speaker == "Mac"
                canvas.put(
                    STAGE_ROW + 1,
                    left + 4,
                    f'"{line}"' if mac else f'{speaker}: "{line}"',
                    palette.QUIET if mac else palette.TEXT,
                )
            if wanna:
                canvas.put(STAGE_ROW + 2, left + WANNA_HOME - 4 - len(wanna), f'"{wanna}"', palette.GOWN)
        figures.draw(canvas, STAGE_ROW, left + self.wanna - 1, figures.WANNA[self.pose])

    def gauge(self, strength: float) -> None:
        cells = round(strength * 2)
        text = f"Strength [{'█' * cells:·<{2 * STRONGEST}}] {round(strength)}"
        colours = "".join((palette.GOOD, palette.ACCENT, palette.ALERT)[cell // 6] for cell in range(2 * STRONGEST))
        styles = palette.TEXT * 10 + colours + palette.TEXT * 3
        if self.high_gauge:
            self.canvas.centre(STAGE_ROW, text, styles, self.left, board.WIDTH)
        else:
            self.canvas.clear(FOOT_ROW, FOOT_ROW)
            self.canvas.centre(FOOT_ROW, text, styles)

    def letters(self, view: View) -> None:
        self.canvas.put(LETTERS_ROW, 0, *_letters("".join(sorted(view.called)), view.alphabet))

    def podiums(self, view: View, away: Collection[int] = (), seats: list[Seat] | None = None) -> None:
        width = min(WIDTH // len(view.seats), 26)
        left = (WIDTH - width * len(view.seats)) // 2
        self.canvas.clear(PODIUM_ROW, PODIUM_ROW + 3)
        for number, seat in enumerate(seats or view.seats):
            active = number == view.turn if view.phase not in ("deal", "over") else number in view.winners
            rows = _podium(
                number,
                width,
                active,
                seat.name,
                seat.money,
                seat.total,
                seat.has_prize,
                _tags(seat, number in away, width),
            )
            for row, (text, styles) in enumerate(rows, PODIUM_ROW):
                self.canvas.put(row, left + number * width, text, styles)

    def say(self, message: str, style: str = palette.TEXT) -> None:
        self.message = message
        self.canvas.put(MESSAGE_ROW, 0, f" {message}".ljust(WIDTH), style)

    def complain(self, text: str) -> None:
        """Covers the message until it is next drawn."""
        self.canvas.put(MESSAGE_ROW, 0, f" {text}".ljust(WIDTH), palette.ALERT)


@lru_cache(maxsize=128)
def _backdrop(look: wheels.Look, wheel: Wheel) -> Canvas:
    """All that is the same for everyone in a round, so that their canvases share its rows."""
    canvas = wheels.picture(look, wheel)
    board.draw(canvas, BOARD_ROW, look.stage_left, "", "")
    figures.draw(canvas, STAGE_ROW, look.stage_left, figures.MAC)
    figures.draw(canvas, STAGE_ROW, look.stage_left + WANNA_HOME - 1, figures.WANNA["stand"])
    return canvas


@lru_cache(maxsize=64)
def _letters(called: str, alphabet: Alphabet) -> tuple[str, str]:
    left = " ".join("·" if letter in called else letter for letter in alphabet.letters)
    styles = palette.TEXT.join(
        palette.FRAME if letter in called else palette.ACCENT if letter in alphabet.vowels else palette.STRONG
        for letter in alphabet.letters
    )
    gone = f"Called: {called or 'none'}" if len(called) < 18 else called
    return f" {left} {gone:>25} "[:WIDTH], palette.TEXT + styles + palette.QUIET * 27


def _tags(seat: Seat, away: bool, width: int) -> str:
    who = "away" if away else f"{seat.level} computer" if seat.level else ""
    spins = count(seat.free_spins, "free spin") if seat.free_spins else ""
    wordings = (
        (who, spins),
        (who.split(" ")[0], spins),
        (who[:4] if away else ("cpu" if who else ""), (f"FS {seat.free_spins}" if spins else "")),
    )
    texts = [", ".join(filter(None, parts)) for parts in wordings]
    return next((text for text in texts if len(text) <= width - 4), texts[-1])[: width - 2]


@lru_cache(maxsize=256)
def _podium(
    number: int, width: int, active: bool, name: str, money: int, total: int, prize: bool, tags: str
) -> list[tuple[str, str]]:
    colour = palette.SEAT_COLOURS[number]
    edge, inner = style(colour), width - 2
    label = f" {'> ' * active}{name}{' *' * prize} "
    if len(label) > inner:
        label = (">" if active else "") + name[: width - active - prize] + ("*" if prize else "")

    def border(corners: str, text: str, look: str) -> tuple[str, str]:
        if len(text) > inner:  # a long name takes the corners too
            return text.ljust(width), (look * len(text)).ljust(width, edge)
        lead = "─" if len(text) < inner - 1 else ""
        line = corners[0] + (lead + text).ljust(inner, "─") + corners[1]
        return line, (edge * (1 + len(lead)) + look * len(text)).ljust(width, edge)

    def amount(title: str, value: int, look: str) -> tuple[str, str]:
        figure, pad = dollars(value), (" " if inner > 14 else "")
        room = inner - 2 * len(pad) - len(figure)
        words = pad + title[: max(room - 1, 0)].ljust(room)
        return f"│{words}{figure}{pad}│", edge + palette.TEXT * len(words) + look * len(figure + pad) + edge

    return [
        border("┌┐", label, style(BLACK, colour, standout=True) if active else style(colour, bold=True)),
        amount("Round" if inner > 12 else "Rnd", money, palette.GOOD if money else palette.TEXT),
        amount("Total" if inner > 12 else "Tot", total, palette.STRONG),
        border("└┘", tags and (f" {tags} " if len(tags) <= inner - 2 else tags), edge),
    ]
