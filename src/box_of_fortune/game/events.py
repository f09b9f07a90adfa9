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


class Corrected(Event, frozen=True):
    seat: int
    total: int


class GameOver(Event, frozen=True):
    winners: tuple[int, ...]
