"""What every kind of round has in common: seats, answers, and how a game ends."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic, TypeVar

from msgspec.structs import replace

from ...errors import Refusal
from ...text import is_one_cell
from .. import events, moves
from ..alphabets import bare
from ..board import gist, is_answer
from ..events import Event
from ..moves import Move
from ..pieces import Phase, Played
from ..rules import Round
from ..state import State

R = TypeVar("R", bound=Round)


class RoundInPlay(ABC, Generic[R]):
    """Makes one move: it changes the state that it is given, and lists what happened."""

    def __init__(self, state: State, this_round: R, rng: Random) -> None:
        self.state, self.rules, self.round, self.rng = state, state.rules, this_round, rng
        self.events: list[Event] = []

    @abstractmethod
    def begin(self, deal: moves.Deal) -> None: ...

    @abstractmethod
    def make(self, move: Move) -> None:
        """Raises Refusal for a move that does not belong to this phase."""

    def prompt(self, phase: Phase) -> None:
        self.state.phase, self.state.changed_mind = phase, False

    def change_seat(self, number: int, **changes: int | str) -> None:
        seats = self.state.seats
        self.state.seats = (*seats[:number], replace(seats[number], **changes), *seats[number + 1 :])

    def pay(self, number: int, amount: int) -> int:
        """Adds to a seat's total, and returns the new one."""
        self.change_seat(number, total=self.state.seats[number].total + amount)
        return self.state.seats[number].total

    def refuse_other_scripts(self, text: str) -> None:
        known = (alphabet := self.state.alphabet).letters + bare(self.state.text)
        if any((typed.isalpha() or not is_one_cell(typed)) and typed not in known for typed in bare(text)):
            raise Refusal(f"The puzzle is in {alphabet.name} letters. Is your keyboard set to another language?")

    def judge(self, answer: moves.Answer) -> bool:
        """Counts the answer, and tells nobody."""
        seat, text = self.state.seats[answer.seat], answer.text.upper()
        self.refuse_other_scripts(text)
        if not gist(text):
            raise Refusal("Type the whole answer.")
        right = any(is_answer(each, self.state.text) for each in {text, *answer.readings})
        self.change_seat(answer.seat, solved=seat.solved + right, wrong_answers=seat.wrong_answers + (not right))
        return right

    def is_right(self, answer: moves.Answer) -> bool:
        if self.judge(answer):
            self.solved_by(answer.seat)
            return True
        self.state.wrong = (*self.state.wrong, answer.text.upper())[-30:]
        self.events.append(events.WrongAnswer(answer.seat, answer.text.upper()))
        return False

    def solved_by(self, seat: int | None) -> None:
        text = self.state.text
        self.events.append(events.Unsolved(text) if seat is None else events.Solved(seat, text))
        self.state.record += (Played(text, self.state.category, () if seat is None else (seat,)),)

    def end_round(self) -> None:
        self.prompt("deal")
        if self.state.round >= self.rules.length:
            self.find_winners()

    def use_a_try(self, then: Phase) -> None:
        self.state.tries -= 1
        if self.state.tries:
            self.prompt(then)
        else:
            self.solved_by(None)
            self.change_seat(self.state.turn, money=0)
            self.end_game()

    def correct(self, move: moves.SetTotal) -> None:
        state = self.state
        self.change_seat(move.seat, total=move.total)
        self.events.append(events.Corrected(move.seat, move.total))
        decided = state.phase == "deal" and state.round >= self.rules.length
        if decided and not (state.winners and set(state.winners) <= set(self.leaders())):
            self.find_winners()

    def leaders(self) -> tuple[int, ...]:
        most = max(seat.total for seat in self.state.seats)
        return tuple(number for number, seat in enumerate(self.state.seats) if seat.total == most and not seat.removed)

    def find_winners(self) -> None:
        state = self.state
        state.playing, state.winners = self.leaders(), ()
        if len(state.playing) > 1 and self.rules.tie != "shared":
            drawn = self.rng.choice(state.playing) if self.rules.tie == "lot" else None
            self.events.append(events.Tied(state.playing, drawn))
            if drawn is None:
                return
            state.playing = (drawn,)
        state.winners = state.playing
        if not self.rules.bonus:
            self.end_game()

    def end_game(self) -> None:
        state = self.state
        if not set(state.winners) <= set(self.leaders()):  # the host corrected a total in the bonus round
            state.winners = self.leaders()
        self.events.append(events.GameOver(state.winners))
        self.prompt("over")
