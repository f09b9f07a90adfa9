"""What a player, a watcher or a computer may know. It has no answer in it, so it cannot leak one."""

from msgspec import Struct

from .alphabets import Alphabet
from .board import without_answer
from .pieces import Choice, Phase, Played, Prize, Seat, team_scores
from .rounds.races import answers_worth
from .rules import PRIZE_SPACE, Round, Rules, Space, Wheel, WheelRound, wheel_of_round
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
    rules: Rules
    record: tuple[Played, ...]
    each: int
    riding: bool
    is_race: bool
    to_move: tuple[int, ...]
    categories: tuple[str, ...]  # on offer for the bonus round
    # These are worked out once, not by each of a party's screens.
    worth: int  # of a right answer now
    ranking: tuple[int, ...]
    teams: tuple[tuple[str, int], ...]

    @property
    def this_round(self) -> Round:
        return self.rules.round(self.round, self.in_bonus)

    @property
    def has_final_spin(self) -> bool:
        return isinstance(played := self.this_round, WheelRound) and bool(played.final_spin)

    @property
    def player(self) -> Seat:
        return self.seats[self.turn]


def view_of(state: State) -> View:
    party, seats = state.rules.is_party, state.seats
    money = wheel_of_round(state.rule_set, state.round, state.options.rotate)[PRIZE_SPACE]
    return View(
        rule_set=state.rule_set,
        phase=state.phase,
        round=state.round,
        in_bonus=state.in_bonus,
        seats=state.seats,
        playing=state.playing,
        turn=state.turn,
        board=state.board,
        category=state.category,
        clue=state.clue and without_answer(state.clue, state.text),
        alphabet=state.alphabet,
        called=state.called,
        wrong=state.wrong,
        choices=state.choices() if state.phase == "move" else (),
        wheel=state.wheel(),
        position=state.position,
        stake=state.stake,
        prize=state.prize,
        under_prize=money if state.prize_on_wheel else None,
        jackpot=state.jackpot,
        tries=state.tries,
        winners=state.winners,
        hits=state.hits,
        rules=state.rules,
        record=state.record,
        each=state.each,
        riding=state.riding,
        is_race=state.is_race,
        to_move=state.to_move,
        categories=tuple(puzzle.category for puzzle in state.offered),
        worth=answers_worth(state) if party and state.is_race else 0,
        ranking=_ranking(seats) if party else (),
        teams=tuple(team_scores(seats)) if state.options.teams else (),
    )


def _ranking(seats: tuple[Seat, ...]) -> tuple[int, ...]:
    listed = [number for number, seat in enumerate(seats) if not seat.removed]
    return tuple(sorted(listed, key=lambda number: -seats[number].total))
