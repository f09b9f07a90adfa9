"""Everything there is to know about a game. Saved as it stands, so a field here is part of a format."""

from collections.abc import Iterable

from msgspec import Struct

from .alphabets import Alphabet, alphabet_of, bare
from .board import Puzzle, mask
from .pieces import Choice, Phase, Played, Prize, Seat
from .rules import (
    FREE_SPIN,
    PRIZE,
    PRIZE_SPACE,
    SPENT_FREE_SPIN,
    VOWEL_PRICE,
    PartyRound,
    Round,
    Rules,
    Space,
    Wheel,
    rules_of,
    wheel_of_round,
)


class Options(Struct, frozen=True):
    """The settings that the engine obeys."""

    botch_odds: int = 3
    botch_bonus: bool = True
    prize_odds: int = 2
    attempts: int = 3
    rotate: bool = True
    aiming: bool = False
    puzzles: int = 10  # at a party
    teams: int = 0


class State(Struct):
    """Holds the answer. Only the engine changes one, and only a copy that it has just made."""

    rule_set: str
    options: Options
    seats: tuple[Seat, ...]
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
    tries: int = 0  # left at the bonus puzzle, or misses left
    winners: tuple[int, ...] = ()
    hits: int = 0  # letters found in this turn
    clue: str = ""
    record: tuple[Played, ...] = ()
    starter: int | None = None  # of the next round at the wheel, once there has been a toss-up
    each: int = 0  # what the last consonant paid, while a wild card could buy another; or what every one pays
    taken: tuple[str, ...] = ()  # wedges that are plain money for the rest of this round
    riding: bool = False  # the EXPRESS
    turned: tuple[int, ...] = ()  # tiles, where they turn one at a time
    out: tuple[int, ...] = ()  # of this toss-up
    offered: tuple[Puzzle, ...] = ()  # for the bonus round
    guesses: tuple[tuple[int, str, int], ...] = ()  # at a party: each seat's last wrong answer, and what it was worth

    @property
    def rules(self) -> Rules:
        return rules_of(self.rule_set, self.options.puzzles)

    @property
    def alphabet(self) -> Alphabet:
        return alphabet_of(self.text)

    @property
    def player(self) -> Seat:
        return self.seats[self.turn]

    @property
    def this_round(self) -> Round:
        return self.rules.round(self.round, self.in_bonus)

    @property
    def next_round(self) -> Round:
        return self.rules.round(self.round + 1, bonus=bool(self.winners))

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move now."""
        if self.is_race:
            return tuple([seat for seat in self.playing if seat not in self.out and not self.seats[seat].money])
        return () if self.phase in ("deal", "over") else (self.turn,)

    @property
    def is_race(self) -> bool:
        """Letters are turning, and it is nobody's turn in particular."""
        return self.phase == "toss-up" or (self.phase == "answer" and isinstance(self.this_round, PartyRound))

    @property
    def board(self) -> str:
        if self.phase in ("deal", "over"):
            return self.text
        masked = mask(self.text, self.called)
        return (
            "".join(self.text[at] if at in self.turned else tile for at, tile in enumerate(masked))
            if self.turned
            else masked
        )

    def hidden(self, letters: str) -> list[str]:
        text = bare(self.text)
        return [letter for letter in letters if letter in text and letter not in self.called]

    def wheel(self) -> Wheel:
        wheel = wheel_of_round(self.rule_set, self.round, self.options.rotate)
        if self.free_spin_won:
            wheel = tuple(SPENT_FREE_SPIN if space == FREE_SPIN else space for space in wheel)
        if self.taken:
            wheel = tuple(self.rules.wedges[str(space)].pays if space in self.taken else space for space in wheel)
        if self.prize_showing:
            wheel = (*wheel[:PRIZE_SPACE], PRIZE, *wheel[PRIZE_SPACE + 1 :])
        return wheel

    def choices(self) -> tuple[Choice, ...]:
        offered: list[Choice] = []
        if self.hidden(self.alphabet.consonants):
            offered.append("spin")
        if self.hidden(self.alphabet.vowels) and (
            self.player.money >= VOWEL_PRICE or self.rules.unpaid_vowel_loses_turn
        ):
            offered.append("vowel")
        if self.each and self.player.wild_card and "spin" in offered:
            offered.append("wild")
        return (*offered, "solve")


def new_game(rule_set: str, options: Options, seats: Iterable[Seat]) -> State:
    bonus, seats = rules_of(rule_set).bonus, tuple(seats)
    return State(rule_set, options, seats, playing=tuple(range(len(seats))), jackpot=bonus.jackpot if bonus else 0)
