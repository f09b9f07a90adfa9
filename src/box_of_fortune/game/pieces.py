"""The parts of a game that anyone may see. They never change, so a state and its views can share them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

# What the game is waiting for.
Phase = Literal[
    "deal", "move", "consonant", "vowel", "letter", "answer", "free spin", "mystery", "express",
    "toss-up", "category", "letters", "over",
]  # fmt: skip
Choice = Literal["spin", "vowel", "wild", "solve"]
TEAMS = ("RED", "BLUE", "GREEN", "GOLD", "PINK", "SILVER", "ORANGE", "PURPLE")


class Prize(Struct, frozen=True):
    name: str
    value: int
    description: str


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    level: str = ""  # a computer's; empty for a person
    money: int = 0  # this round's
    total: int = 0
    free_spins: int = 0
    has_prize: bool = False
    solved: int = 0
    wrong_answers: int = 0
    wild_card: bool = False
    team: str = ""
    removed: bool = False  # from a party, where it is then left out of every list


class Played(Struct, frozen=True):
    """A puzzle that is over."""

    text: str
    category: str
    solvers: tuple[int, ...]


def smallest_team(seats: Sequence[Seat], teams: int) -> str:
    return min(TEAMS[:teams], key=lambda team: sum(seat.team == team for seat in seats), default="")


def team_scores(seats: Sequence[Seat]) -> list[tuple[str, int]]:
    """Returns each team with its members' mean, best first."""
    totals = {team: [seat.total for seat in seats if seat.team == team] for team in TEAMS}
    means = [(team, round(sum(each) / len(each))) for team, each in totals.items() if each]
    return sorted(means, key=lambda entry: -entry[1])


def places(scores: Sequence[int]) -> list[int]:
    """Given scores from the best down, returns each one's place. Equal scores share one."""
    first = {score: place for place, score in reversed(list(enumerate(scores, 1)))}
    return [first[score] for score in scores]
