"""What can be done to a game."""

from typing import Literal

from msgspec import Struct

from .board import Puzzle
from .state import Prize

WEAKEST, STRONGEST = 1, 9


class Move(Struct, frozen=True):
    pass


class Deal(Move, frozen=True):
    puzzle: Puzzle
    prize: Prize | None = None  # used if the odds give this round one


class Spin(Move, frozen=True):
    force: int | None = None


class Choose(Move, frozen=True):
    """Go on to the vowel or the answer prompt, or back from it."""

    phase: Literal["vowel", "answer", "move"]


class Call(Move, frozen=True):
    """One letter, or all the picks of the bonus round."""

    letters: str


class Answer(Move, frozen=True):
    text: str


class SpendFreeSpin(Move, frozen=True):
    spend: bool


class TimeOut(Move, frozen=True):
    pass


class Skip(Move, frozen=True):
    """The host passes the turn on."""


class SetTotal(Move, frozen=True):
    """The host corrects what a seat has banked."""

    seat: int
    total: int
