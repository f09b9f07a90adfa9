"""What a player, a watcher or a computer may know. It has no answer in it, so it cannot leak one."""

from msgspec import Struct

from .alphabets import Alphabet
from .board import mask
from .pieces import Choice, Phase, Prize, Seat
from .rules import ALL_RULES, PRIZE_SPACE, Round, Rules, Space, Wheel, wheel_of_round
from .state import State


class View(Struct, frozen=True):
    """A game as it looks, with the hidden letters masked."""

    rule_set: str
    phase: Phase
    round: int
    in_bonus: bool
    seats: tuple[Seat, ...]
    playing: tuple[int, ...]
    turn: int
    board: str
    category: str
    clue: str
    alphabet: Alphabet
    called: str
    wrong: tuple[str, ...]
    choices: tuple[Choice, ...]
    wheel: Wheel
    position: int
    stake: Space
    prize: Prize | None
    under_prize: Space | None  # the money that the prize square alternates with, while it does
    jackpot: int
    tries: int
    winners: tuple[int, ...]
    hits: int

    @property
    def rules(self) -> Rules:
        return ALL_RULES[self.rule_set]

    @property
    def this_round(self) -> Round:
        return self.rules.round(self.round, self.in_bonus)

    @property
    def player(self) -> Seat:
        return self.seats[self.turn]


def view_of(state: State) -> View:
    finished = state.phase in ("deal", "over")
    money = wheel_of_round(state.rule_set, state.round, state.options.rotate)[PRIZE_SPACE]
    return View(
        rule_set=state.rule_set,
        phase=state.phase,
        round=state.round,
        in_bonus=state.in_bonus,
        seats=state.seats,
        playing=state.playing,
        turn=state.turn,
        board=state.text if finished else mask(state.text, state.called),
        category=state.category,
        clue=state.clue,
        alphabet=state.alphabet,
        called=state.called,
        wrong=state.wrong,
        choices=state.choices(),
        wheel=state.wheel(),
        position=state.position,
        stake=state.stake,
        prize=state.prize,
        under_prize=money if state.prize_on_wheel else None,
        jackpot=state.jackpot,
        tries=state.tries,
        winners=state.winners,
        hits=state.hits,
    )
