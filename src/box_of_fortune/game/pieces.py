"""The parts of a game that anyone may see. They never change, so a state and its views can share them."""

from typing import Literal

from msgspec import Struct

# What the game is waiting for.
Phase = Literal["deal", "move", "consonant", "vowel", "answer", "free spin", "letters", "over"]
Choice = Literal["spin", "vowel", "solve"]


class Prize(Struct, frozen=True):
    name: str
    value: int
    description: str


class Seat(Struct, frozen=True):
    name: str
    level: str = ""  # a computer's; empty for a person
    money: int = 0  # this round's
    total: int = 0
    free_spins: int = 0
    has_prize: bool = False
    solved: int = 0
    wrong_answers: int = 0
