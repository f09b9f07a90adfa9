"""Everything there is to know about a game. Saved as it stands, so a field here is part of a format."""

from copy import copy
from typing import Literal

from msgspec import Struct

from .board import CONSONANTS, VOWELS
from .rules import (
    ALL_RULES,
    FREE_SPIN,
    PRIZE,
    PRIZE_SPACE,
    SPENT_FREE_SPIN,
    VOWEL_PRICE,
    Rules,
    Space,
    Wheel,
    wheel_of_round,
)

# What the game is waiting for.
Phase = Literal["deal", "move", "consonant", "vowel", "answer", "free spin", "letters", "over"]
Choice = Literal["spin", "vowel", "solve"]


class Options(Struct, frozen=True):
    """The settings that the engine obeys."""

    botch_odds: int = 3
    botch_bonus: bool = True
    prize_odds: int = 2
    attempts: int = 3
    rotate: bool = True
    aiming: bool = False


class Prize(Struct, frozen=True):
    name: str
    value: int
    description: str


class Seat(Struct):
    name: str
    level: str = ""  # a computer's; empty for a person
    money: int = 0  # this round's
    total: int = 0
    free_spins: int = 0
    has_prize: bool = False
    solved: int = 0
    wrong_answers: int = 0


class State(Struct):
    rule_set: str
    options: Options
    seats: list[Seat]
    phase: Phase = "deal"
    round: int = 0
    in_bonus: bool = False
    playing: tuple[int, ...] = ()  # the seats in this round, or in the next while a deal is awaited
    turn: int = 0
    text: str = ""
    category: str = ""
    called: str = ""
    wrong: tuple[str, ...] = ()  # this puzzle's wrong answers
    position: int = 0
    spins: int = 0
    stake: Space = 0  # where the last spin landed
    prize: Prize | None = None
    prize_on_wheel: bool = False
    prize_showing: bool = False
    free_spin_won: bool = False
    changed_mind: bool = False
    jackpot: int = 0
    tries: int = 0  # left at the bonus puzzle, or strikes left
    winners: tuple[int, ...] = ()

    @property
    def rules(self) -> Rules:
        return ALL_RULES[self.rule_set]

    @property
    def player(self) -> Seat:
        return self.seats[self.turn]

    def copy(self) -> "State":
        twin = copy(self)
        twin.seats = [copy(seat) for seat in self.seats]
        return twin

    def hidden(self, letters: str) -> list[str]:
        return [letter for letter in letters if letter in self.text and letter not in self.called]

    def wheel(self) -> Wheel:
        wheel = wheel_of_round(self.rule_set, self.round, self.options.rotate)
        if self.free_spin_won:
            wheel = tuple(SPENT_FREE_SPIN if space == FREE_SPIN else space for space in wheel)
        if self.prize_showing:
            wheel = (*wheel[:PRIZE_SPACE], PRIZE, *wheel[PRIZE_SPACE + 1 :])
        return wheel

    def choices(self) -> tuple[Choice, ...]:
        offered: list[Choice] = []
        if self.hidden(CONSONANTS):
            offered.append("spin")
        if self.hidden(VOWELS) and (self.player.money >= VOWEL_PRICE or self.rules.unpaid_vowel_loses_turn):
            offered.append("vowel")
        return (*offered, "solve")


def new_game(rule_set: str, options: Options, seats: list[Seat]) -> State:
    bonus = ALL_RULES[rule_set].bonus
    everyone = tuple(range(len(seats)))
    return State(rule_set, options, seats, playing=everyone, jackpot=bonus.jackpot if bonus else 0)
