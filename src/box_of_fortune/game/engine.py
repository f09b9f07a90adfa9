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
from .rounds.wheel import WheelRoundInPlay
from .rules import BonusRound, Round, WheelRound
from .state import State

_KINDS: dict[type[Round], type[RoundInPlay[Any]]] = {WheelRound: WheelRoundInPlay, BonusRound: BonusRoundInPlay}


def step(state: State, move: Move, rng: Random) -> tuple[State, list[Event]]:
    """Leaves the given state as it was. A move that is not allowed raises Refusal and costs nothing."""
    state = copy(state)
    played = state.next_round if isinstance(move, moves.Deal) else state.this_round
    play = _KINDS[type(played)](state, played, rng)
    match move, state.phase:
        case [_, "over"]:
            raise Refusal("The game is over.")
        case [moves.SetTotal() as correction, _]:
            play.correct(correction)
        case [moves.TakeOver(seat, name), "deal"]:
            play.change_seat(seat, name=name, level="", solved=0, wrong_answers=0)
        case [moves.Deal() as deal, "deal"]:
            state.text, state.category, state.clue = deal.puzzle
            state.called, state.wrong, state.free_spin_won, state.hits = "", (), False, 0
            play.begin(deal)
        case [_, "deal"]:
            raise Refusal("That cannot be done now.")
        case [moves.SeatMove(seat), _] if seat not in state.to_move:
            raise Refusal(f"It is {state.player.name}'s turn.")
        case _:
            play.make(move)
    return state, play.events
