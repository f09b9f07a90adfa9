"""The rule sets, as data: each is a list of rounds, and says what its wedges do. A new one is one more entry."""

from collections.abc import Mapping
from functools import cache
from typing import Final, Literal, NamedTuple

from .board import Shape

BANKRUPT: Final = "BANKRUPT"
LOSE_TURN: Final = "LOSE TURN"
FREE_SPIN: Final = "FREE SPIN"
PRIZE: Final = "PRIZE"
WILD_CARD: Final = "WILD CARD"
MYSTERY: Final = "MYSTERY"
EXPRESS: Final = "EXPRESS"
Space = int | str  # dollars for each letter, or the name of a wedge
Wheel = tuple[Space, ...]

SPACES = 24
PRIZE_SPACE = 12
VOWEL_PRICE = 250
MOST_SEATS = 6
MOST_AT_A_PARTY, MOST_PARTY_PUZZLES = 200, 100
MYSTERY_PRIZE = 10_000
SPENT_FREE_SPIN = 400  # what the space pays once its free spin has been won

Outcome = Literal["bankrupt", "lose turn", "free spin", "prize", "wild card", "mystery", "express"]


class Wedge(NamedTuple):
    """A space that is not a sum of money."""

    on_landing: Outcome | None = None  # in place of calling a letter
    on_hit: Outcome | None = None  # when the letter called there is in the puzzle
    pays: int = 0  # for each such letter, and in its place once it has been taken


class WheelRound(NamedTuple):
    """Players take turns to spin, buy a vowel or solve."""

    wheel: Wheel
    banker: Literal["solver", "leader"] = "solver"
    minimum: int = 200  # the least that is banked
    may_have_prize: bool = False
    botches: bool = False
    long_puzzle: bool = False
    misses: int = 0  # how many lose the puzzle; 0 is no limit
    for_each_hidden: int = 0  # paid to the solver for each letter still hidden
    prize_for_solver: bool = False
    final_spin: int = 0  # if any, one spin plus this is the value of every consonant


class BonusRound(NamedTuple):
    """The winner alone picks some letters, and tries one more puzzle."""

    some_given: bool  # the commonest letters of the alphabet
    consonants: int  # picked along with one vowel
    jackpot: int
    one_untimed_try: bool = False
    categories: int = 1  # to choose from
    seconds: int = 0  # if any, there are as many tries as fit in that time


class TossUp(NamedTuple):
    """Letters turn one at a time, and anyone may buzz."""

    value: int
    same_category: bool = False  # as the puzzle before
    for_all_three: int = 0  # added, if the solver won the two before as well


class PartyRound(NamedTuple):
    """Letters turn one at a time, and everyone answers in private."""

    wheel: Wheel


Round = WheelRound | BonusRound | TossUp | PartyRound

_WEDGES = {
    BANKRUPT: Wedge(on_landing="bankrupt"),
    LOSE_TURN: Wedge(on_landing="lose turn"),
    FREE_SPIN: Wedge(on_hit="free spin"),
    PRIZE: Wedge(on_hit="prize"),
    WILD_CARD: Wedge(on_hit="wild card", pays=500),
    MYSTERY: Wedge(on_hit="mystery", pays=1000),
    EXPRESS: Wedge(on_hit="express", pays=1000),
}


class Rules(NamedTuple):
    """One rule set."""

    title: str
    summary: str
    look: Literal["box", "ring", "disc", "strip"]
    rounds: tuple[Round, ...]  # a bonus round comes last
    tie: Round | Literal["lot", "shared"]  # a round is played by those who are tied
    wedges: Mapping[str, Wedge] = _WEDGES
    board: Shape = ()  # used where the puzzle fits it
    unpaid_vowel_loses_turn: bool = False
    free_spin_covers_answers: bool = True

    @property
    def bonus(self) -> BonusRound | None:
        return last if isinstance(last := self.rounds[-1], BonusRound) else None

    @property
    def length(self) -> int:
        """The number of rounds that everyone plays."""
        return len(self.rounds) - bool(self.bonus)

    @property
    def has_prizes(self) -> bool:
        return any(
            isinstance(each, WheelRound) and (each.may_have_prize or each.prize_for_solver) for each in self.rounds
        )

    @property
    def is_party(self) -> bool:
        return isinstance(self.rounds[0], PartyRound)

    @property
    def most_seats(self) -> int:
        return MOST_AT_A_PARTY if self.is_party else MOST_SEATS

    def round(self, number: int, bonus: bool = False) -> Round:
        """Counted from 1. A number past the length is a tie-break."""
        if bonus:
            return self.rounds[-1]
        if number > self.length and not isinstance(self.tie, str):
            return self.tie
        return self.rounds[min(max(number, 1), self.length) - 1]


def _box(top: int, second_bankrupt: bool) -> Wheel:
    return (
        *(top, 600, 250, 900, 350, 700, 150, 550, LOSE_TURN, 400, BANKRUPT if second_bankrupt else 750, 200),
        *(500, 250, 850, 300, 650, 200, 450, FREE_SPIN, 800, 300, 500, BANKRUPT),
    )


_COMAL: Wheel = (
    *(1000, 200, 600, 300, 750, 400, BANKRUPT, 500, 250, 800, 350, 450),
    *(900, 200, 550, 300, 700, 400, LOSE_TURN, 500, 250, 650, 350, 600),
)


def _winwheel(top: int, rise: int, early: bool = False, long_puzzle: bool = False) -> WheelRound:
    dollars = (100, 400, 200, 500, 150, 300, 450, 250, 350, 600)
    first: list[Space] = [value + rise for value in dollars]
    second = first[::-1]
    wheel = (
        *(top, *first[:5], BANKRUPT, *first[5:]),
        *(LOSE_TURN, *second[:5], FREE_SPIN if early else BANKRUPT, *second[5:]),
    )
    return WheelRound(wheel, banker="leader", minimum=0, long_puzzle=long_puzzle)


def _tv_wheel(top: int, *specials: Space) -> Wheel:
    first, second, third = (*specials, 700, 900, 550)[:3]
    return (
        *(top, 500, 900, 700, 600, 800, first, 500, BANKRUPT, 650, 500, 900),
        *(second, 600, 700, 600, LOSE_TURN, 800, third, 650, 500, 750, 600, BANKRUPT),
    )


_TV_BOARD = (12, 14, 14, 12)
_TV_FIRST = WheelRound(_tv_wheel(2500, WILD_CARD), minimum=1000)
_TV_LAST = WheelRound(_tv_wheel(5000), minimum=1000, final_spin=1000, long_puzzle=True)
_TV_BONUS = BonusRound(some_given=True, consonants=3, jackpot=40_000, categories=3, seconds=30)

RULE_SETS = {
    "box": Rules(
        title="BOX OF FORTUNE",
        summary="Five rounds with prizes, Wanna's botches and a growing jackpot",
        look="box",
        rounds=(
            WheelRound(_box(1000, False), botches=True),
            WheelRound(_box(2500, False), botches=True, may_have_prize=True),
            WheelRound(_box(3500, True), botches=True, may_have_prize=True),
            *[WheelRound(_box(5000, True), botches=True, may_have_prize=True, long_puzzle=True)] * 2,
            BonusRound(some_given=True, consonants=3, jackpot=25_000),
        ),
        tie=WheelRound(_box(5000, True), botches=True, may_have_prize=True),
    ),
    "comal": Rules(
        title="ROULETTE OF FORTUNE",
        summary="Four rounds with a rolling ball, then one try for $10,000",
        look="ring",
        rounds=(
            *[WheelRound(_COMAL)] * 3,
            WheelRound(_COMAL, long_puzzle=True),
            BonusRound(some_given=False, consonants=5, jackpot=10_000, one_untimed_try=True),
        ),
        tie="lot",
        unpaid_vowel_loses_turn=True,
    ),
    "winwheel": Rules(
        title="WINWHEEL",
        summary="Six rounds of rising values; each round's top scorer banks",
        look="disc",
        rounds=(
            _winwheel(1000, 0, early=True),
            _winwheel(1000, 50, early=True),
            _winwheel(2000, 100),
            _winwheel(3000, 150, long_puzzle=True),
            _winwheel(4000, 250, long_puzzle=True),
            _winwheel(5000, 350),
        ),
        tie="shared",
        wedges=_WEDGES | {FREE_SPIN: Wedge(on_landing="free spin")},
        free_spin_covers_answers=False,
    ),
    "tv": Rules(
        title="PRIME TIME",
        summary="Today's TV game: toss-ups, MYSTERY, EXPRESS and a final spin",
        look="box",
        rounds=(
            *(TossUp(1000), TossUp(2000), _TV_FIRST),
            WheelRound(_tv_wheel(3500, MYSTERY, 850, MYSTERY), minimum=1000),
            WheelRound(_tv_wheel(3500, 850, EXPRESS), minimum=1000, prize_for_solver=True),
            *(TossUp(2000), TossUp(2000, same_category=True), TossUp(2000, same_category=True, for_all_three=4000)),
            *(_TV_LAST, _TV_BONUS),
        ),
        tie=TossUp(1000),
        board=_TV_BOARD,
    ),
    "short": Rules(
        title="COFFEE BREAK",
        summary="About five minutes: a toss-up, a round, a final spin and the bonus",
        look="box",
        rounds=(TossUp(1000), _TV_FIRST, _TV_LAST, _TV_BONUS._replace(jackpot=10_000)),
        tie=TossUp(1000),
    ),
}
DAILY = "daily"
# No space pays as much as a hidden letter does, so calling one more never beats solving now.
_DAILY_WHEEL = tuple(SPENT_FREE_SPIN if space in (FREE_SPIN, LOSE_TURN) else space for space in _box(950, False))
ALL_RULES = RULE_SETS | {
    DAILY: Rules(
        title="DAILY PUZZLE",
        summary="One puzzle, the same spins for everyone, five misses",
        look="box",
        rounds=(WheelRound(_DAILY_WHEEL, misses=5, for_each_hidden=1000),),
        tie="shared",
    )
}
PARTY = "party"
_PARTY_WHEEL = (1000, 200, 500, 300, 700, 400, 250, 600, 350, 800, 450, 300) * 2


@cache
def rules_of(name: str, puzzles: int = 10) -> Rules:
    """Only a party's length is chosen."""
    if name != PARTY:
        return ALL_RULES[name]
    summary = f"Up to {MOST_AT_A_PARTY} people play every puzzle at once"
    return Rules("PARTY", summary, "strip", (PartyRound(_PARTY_WHEEL),) * puzzles, tie="shared")


@cache
def wheel_of_round(rules: str, number: int, rotate: bool) -> Wheel:
    """With rotate, the dollar values move on each round while the other spaces stay."""
    rounds = rules_of(rules).round(number), *rules_of(rules).rounds
    played = next(each for each in rounds if isinstance(each, WheelRound | PartyRound))  # a toss-up has none
    dollars = [space for space in played.wheel if isinstance(space, int)]
    shift = 5 * max(number - 1, 0) % len(dollars) if rotate else 0
    moved = iter(dollars[-shift:] + dollars[:-shift])
    return tuple(next(moved) if isinstance(space, int) else space for space in played.wheel)
