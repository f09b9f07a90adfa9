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
    """Go on to the vowel or the answer prompt, or back from it; or spend a wild card on another consonant."""

    phase: Literal["vowel", "answer", "move", "consonant"]


class Call(SeatMove, frozen=True):
    """One letter, or all the picks of the bonus round."""

    letters: str


class Answer(SeatMove, frozen=True):
    text: str
    readings: tuple[str, ...] = ()  # other ways to take what was typed; it is right if one of them is


class Decide(SeatMove, frozen=True):
    """Yes or no: to spending a free spin, turning a MYSTERY wedge, or riding the EXPRESS."""

    yes: bool


class Buzz(SeatMove, frozen=True):
    """Stop a toss-up's letters, to answer it."""


class PickCategory(SeatMove, frozen=True):
    number: int  # from 0


class Deal(Move, frozen=True):
    puzzle: Puzzle
    prize: Prize | None = None  # used if the odds give this round one
    others: tuple[Puzzle, ...] = ()  # to choose among, in a bonus round that offers categories


class TurnLetter(Move, frozen=True):
    """In a toss-up or at a party, it is time for the next letter or, after the last, to give up."""


class Accept(Move, frozen=True):
    """At a party, the host takes a seat's last wrong answer as right."""

    seat: int


class End(Move, frozen=True):
    """The host ends a party early."""


class Sit(Move, frozen=True):
    """Someone joins a party that has begun."""

    name: str


class TimeOut(Move, frozen=True):
    """The clock of the open prompt has run out."""


class Skip(Move, frozen=True):
    """The host passes the turn on."""


class SetTotal(Move, frozen=True):
    """The host corrects what a seat has banked."""

    seat: int
    total: int


class Vacate(Move, frozen=True):
    """A person has been removed, and their name goes with them. At a party, so does all that they have won."""

    seat: int
    name: str


class TakeOver(Move, frozen=True):
    """Between rounds, a person takes a seat as it stands."""

    seat: int
    name: str
