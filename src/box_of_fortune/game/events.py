"""What happened, for anyone to see. None carries the answer before its puzzle is over."""

from typing import Literal

from msgspec import Struct

from .pieces import Prize
from .rules import Space


class Event(Struct, frozen=True):
    """One that moves money also gives the sum that results, so that no screen has to work it out."""


class Dealt(Event, frozen=True):
    prize: Prize | None


class Spun(Event, frozen=True):
    seat: int
    distance: int
    force: int | None
    space: Space
    money: int


class Called(Event, frozen=True):
    seat: int
    letter: str
    found: int
    paid: int  # negative for a vowel
    money: int
    repeated: bool = False


class WonFreeSpin(Event, frozen=True):
    seat: int


class SpentFreeSpin(Event, frozen=True):
    seat: int


class PickedUpPrize(Event, frozen=True):
    seat: int
    prize: Prize


class LostTurn(Event, frozen=True):
    seat: int
    cause: Literal["time", "skipped", "no money"]


class Exhausted(Event, frozen=True):
    kind: Literal["vowels", "consonants"]


class Hinted(Event, frozen=True):
    letter: str


class WrongAnswer(Event, frozen=True):
    seat: int
    text: str


class Solved(Event, frozen=True):
    seat: int
    text: str


class Unsolved(Event, frozen=True):
    text: str


class Botched(Event, frozen=True):
    number: int  # 1 for the round's first
    amount: int  # 0 when unpaid
    seat: int | None  # who gets it; None is the jackpot
    total: int  # of that seat, or of the jackpot


class Banked(Event, frozen=True):
    seat: int
    amount: int
    total: int
    prize: Prize | None = None  # counted in the amount
    for_hidden: int = 0  # so is this, which the letters still hidden earned


class Tied(Event, frozen=True):
    seats: tuple[int, ...]
    drawn: int | None  # the winner by lot; None means a tie-break


class Picked(Event, frozen=True):
    seat: int
    letters: str


class Staked(Event, frozen=True):
    """The wheel is spun for everyone: the final spin, or a party's."""

    distance: int
    space: int
    each: int


class WonWildCard(Event, frozen=True):
    seat: int


class SpentWildCard(Event, frozen=True):
    seat: int


class TurnedWedge(Event, frozen=True):
    seat: int
    won: int  # 0 is BANKRUPT
    money: int


class Boarded(Event, frozen=True):
    seat: int


class Derailed(Event, frozen=True):
    """A miss on the EXPRESS, which is BANKRUPT."""

    seat: int


class ChoseCategory(Event, frozen=True):
    seat: int


class Live(Event, frozen=True):
    """It happens while people are racing, so a screen shows it at once and goes on taking keys."""


class Turned(Live, frozen=True):
    last: bool


class Buzzed(Live, frozen=True):
    seat: int


class Answered(Live, frozen=True):
    """In a race. What was typed stays private."""

    seat: int
    won: int  # 0 if it was wrong


class Revealed(Event, frozen=True):
    """A party's puzzle is over."""

    text: str
    solvers: int


class Corrected(Event, frozen=True):
    seat: int
    total: int


class GameOver(Event, frozen=True):
    winners: tuple[int, ...]
