"""The whole game as one function: step(state, move, rng) gives the next state and what happened."""

from copy import copy
from random import Random
from typing import Any

from ..errors import Refusal
from . import moves
from .events import Event
from .moves import Move
from .rounds.base import RoundInPlay
from .rounds.bonus import BonusRoundInPlay
from .rounds.final import FinalRoundInPlay
from .rounds.races import PartyRoundInPlay, TossUpInPlay
from .rounds.wheel import WheelRoundInPlay
from .rules import BonusRound, PartyRound, Round, TossUp, WheelRound
from .state import State

_KINDS: dict[type[Round], type[RoundInPlay[Any]]] = {
    WheelRound: WheelRoundInPlay,
    BonusRound: BonusRoundInPlay,
    TossUp: TossUpInPlay,
    PartyRound: PartyRoundInPlay,
}


def step(state: State, move: Move, rng: Random) -> tuple[State, list[Event]]:
    """Leaves the given state as it was. A move that is not allowed raises Refusal and costs nothing."""
    state = copy(state)
    played = state.next_round if isinstance(move, moves.Deal) else state.this_round
    kind: type[RoundInPlay[Any]] = (
        FinalRoundInPlay if isinstance(played, WheelRound) and played.final_spin else _KINDS[type(played)]
    )
    play = kind(state, played, rng)
    match move, state.phase:
        case [_, "over"]:
            raise Refusal("The game is over.")
        case [moves.SetTotal() as correction, _]:
            play.correct(correction)
        case [moves.TakeOver(seat, name), "deal"]:
            play.change_seat(seat, name=name, level="", solved=0, wrong_answers=0)
        case [moves.Vacate(seat, name), _] if not isinstance(played, PartyRound):
            play.change_seat(seat, name=name)
        case [moves.Deal() as deal, "deal"]:
            state.text, state.category, state.clue = deal.puzzle
            state.called, state.wrong, state.free_spin_won, state.hits = "", (), False, 0
            state.each, state.taken, state.riding, state.turned, state.out = 0, (), False, (), ()
            play.begin(deal)
        case [moves.Sit() | moves.Accept() | moves.End() | moves.Vacate(), _] if isinstance(played, PartyRound):
            play.make(move)
        case [_, "deal"]:
            raise Refusal("That cannot be done now.")
        case [moves.SeatMove(seat), _] if seat not in state.to_move:
            raise Refusal(
                "You have had your go at this one." if state.is_race else f"It is {state.player.name}'s turn."
            )
        case _:
            play.make(move)
    return state, play.events
