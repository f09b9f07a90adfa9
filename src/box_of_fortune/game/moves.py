"""What can be done to a game: by a seat, which the move names, or by the table."""

from typing import Literal

from msgspec import Struct

from .board import Puzzle
from .pieces import Prize
from .rules import SPACES

WEAKEST, STRONGEST = 1, 9


def aimed_distance(force: int) -> int:
    """Returns how far a spin of this strength usually goes, when strength aims."""
    return SPACES + 3 * (force - WEAKEST)


class Move(Struct, frozen=True):
    """One that is not a SeatMove is made by the table."""


class SeatMove(Move, frozen=True):
    """A player's. It is refused unless that seat may move."""

    seat: int


class Spin(SeatMove, frozen=True):
    force: int | None = None


class Choose(SeatMove, frozen=True):
    """Go on to the vowel or the answer prompt, or back from it."""

    phase: Literal["vowel", "answer", "move"]


class Call(SeatMove, frozen=True):
    """One letter, or all the picks of the bonus round."""

    letters: str


class Answer(SeatMove, frozen=True):
    text: str


class SpendFreeSpin(SeatMove, frozen=True):
    spend: bool


class Deal(Move, frozen=True):
    puzzle: Puzzle
    prize: Prize | None = None  # used if the odds give this round one


class TimeOut(Move, frozen=True):
    """The clock of the open prompt has run out."""


class Skip(Move, frozen=True):
    """The host passes the turn on."""


class SetTotal(Move, frozen=True):
    """The host corrects what a seat has banked."""

    seat: int
    total: int


class TakeOver(Move, frozen=True):
    """Between rounds, a person takes a seat as it stands."""

    seat: int
    name: str
