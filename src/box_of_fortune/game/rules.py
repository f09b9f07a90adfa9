"""The rule sets, as data. A new one is one more entry in RULE_SETS."""

from functools import cache
from typing import Final, Literal, NamedTuple

BANKRUPT: Final = "BANKRUPT"
LOSE_TURN: Final = "LOSE TURN"
FREE_SPIN: Final = "FREE SPIN"
PRIZE: Final = "PRIZE"
Space = int | Literal["BANKRUPT", "LOSE TURN", "FREE SPIN", "PRIZE"]
Wheel = tuple[Space, ...]

SPACES = 24
PRIZE_SPACE = 12
VOWEL_PRICE = 250
MOST_SEATS = 6
SPENT_FREE_SPIN = 400  # what the square pays once its free spin has been won


class BonusRound(NamedTuple):
    given: str
    consonants: int  # picked along with one vowel
    jackpot: int
    one_untimed_try: bool = False


class Rules(NamedTuple):
    title: str
    summary: str
    look: Literal["box", "ring", "disc"]
    wheels: tuple[Wheel, ...]  # one a round; a tie-break uses the last
    tie: Literal["tie-break", "lot", "shared"]
    banker: Literal["solver", "leader"] = "solver"
    minimum: int = 200
    free_spin: Literal["earned", "collected"] = "earned"
    unpaid_vowel_loses_turn: bool = False
    bonus: BonusRound | None = None
    botches: bool = False
    prizes: bool = False
    strikes: int = 0  # lost turns that lose the puzzle; 0 is no limit

    @property
    def rounds(self) -> int:
        return len(self.wheels)


def _box(top: int, second_bankrupt: bool) -> Wheel:
    return (
        *(top, 600, 250, 900, 350, 700, 150, 550, LOSE_TURN, 400, BANKRUPT if second_bankrupt else 750, 200),
        *(500, 250, 850, 300, 650, 200, 450, FREE_SPIN, 800, 300, 500, BANKRUPT),
    )


_COMAL: Wheel = (
    *(1000, 200, 600, 300, 750, 400, BANKRUPT, 500, 250, 800, 350, 450),
    *(900, 200, 550, 300, 700, 400, LOSE_TURN, 500, 250, 650, 350, 600),
)


def _winwheel(top: int, rise: int, early: bool) -> Wheel:
    dollars = (100, 400, 200, 500, 150, 300, 450, 250, 350, 600)
    first: list[Space] = [value + rise for value in dollars]
    second = first[::-1]
    return (
        *(top, *first[:5], BANKRUPT, *first[5:]),
        *(LOSE_TURN, *second[:5], FREE_SPIN if early else BANKRUPT, *second[5:]),
    )


RULE_SETS = {
    "box": Rules(
        title="BOX OF FORTUNE",
        summary="Five rounds with prizes, Wanna's botches and a growing jackpot",
        look="box",
        wheels=(_box(1000, False), _box(2500, False), _box(3500, True), _box(5000, True), _box(5000, True)),
        tie="tie-break",
        bonus=BonusRound(given="RSTLNE", consonants=3, jackpot=25_000),
        botches=True,
        prizes=True,
    ),
    "comal": Rules(
        title="ROULETTE OF FORTUNE",
        summary="Four rounds with a rolling ball, then one try for $10,000",
        look="ring",
        wheels=(_COMAL,) * 4,
        tie="lot",
        unpaid_vowel_loses_turn=True,
        bonus=BonusRound(given="", consonants=5, jackpot=10_000, one_untimed_try=True),
    ),
    "winwheel": Rules(
        title="WINWHEEL",
        summary="Six rounds of rising values; each round's top scorer banks",
        look="disc",
        wheels=(
            *(_winwheel(1000, 0, True), _winwheel(1000, 50, True), _winwheel(2000, 100, False)),
            *(_winwheel(3000, 150, False), _winwheel(4000, 250, False), _winwheel(5000, 350, False)),
        ),
        tie="shared",
        banker="leader",
        minimum=0,
        free_spin="collected",
    ),
}
DAILY = "daily"
ALL_RULES = RULE_SETS | {
    DAILY: Rules(
        title="DAILY PUZZLE",
        summary="One puzzle, the same spins for everyone, five misses",
        look="box",
        wheels=(tuple(SPENT_FREE_SPIN if s == FREE_SPIN else s for s in _box(2500, False)),),
        tie="shared",
        strikes=5,
    )
}


@cache
def wheel_of_round(rules: str, number: int, rotate: bool) -> Wheel:
    """With rotate, the dollar values move on each round while the other spaces stay."""
    wheels = ALL_RULES[rules].wheels
    wheel = wheels[min(max(number, 1), len(wheels)) - 1]
    dollars = [space for space in wheel if isinstance(space, int)]
    shift = 5 * max(number - 1, 0) % len(dollars) if rotate else 0
    moved = iter(dollars[-shift:] + dollars[:-shift])
    return tuple(next(moved) if isinstance(space, int) else space for space in wheel)
