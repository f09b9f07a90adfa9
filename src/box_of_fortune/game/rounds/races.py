"""Rounds in which tiles turn one at a time: the toss-up, and a party's."""

from random import Random

from msgspec.structs import replace

from ...errors import Refusal
from .. import events, moves
from ..board import HIDDEN, mask
from ..moves import Move
from ..pieces import Played, Seat, smallest_team
from ..rules import SPACES, PartyRound, TossUp
from ..state import State
from .base import R, RoundInPlay

MOST_STAKES = 10  # what an answer earns with nothing showing


def spin_for_everyone(state: State, rng: Random, plus: int = 0) -> events.Staked:
    """It always stops on money."""
    wheel, start = state.wheel(), state.position
    sums = {far: space for far in range(SPACES, 2 * SPACES) if isinstance(space := wheel[(start + far) % SPACES], int)}
    distance, space = rng.choice(list(sums.items()))
    state.position, state.stake, state.each = (start + distance) % SPACES, space, space + plus
    return events.Staked(distance, space, state.each)


def tiles_to_turn(state: State) -> int:
    """Returns how many turn in all. A party keeps a quarter back, or everyone could copy the answer."""
    letters = mask(state.text, "").count(HIDDEN)
    return letters * 3 // 4 if state.rules.is_party else letters


def answers_worth(state: State) -> int:
    """At a party: from MOST_STAKES times the stake with every letter hidden, down towards the stake."""
    hidden = state.board.count(HIDDEN) / mask(state.text, "").count(HIDDEN)
    return round(state.each * (1 + (MOST_STAKES - 1) * hidden) / 10) * 10


class Race(RoundInPlay[R]):
    """What the two have in common."""

    def turn_a_tile(self) -> bool:
        """Returns False if there was none left to turn."""
        state, left = self.state, tiles_to_turn(self.state) - len(self.state.turned)
        if left > 0:
            state.turned += (self.rng.choice([at for at, tile in enumerate(state.board) if tile == HIDDEN]),)
            self.events.append(events.Turned(last=left == 1))
        return left > 0


class TossUpInPlay(Race[TossUp]):
    """A buzz stops the letters. A wrong answer puts that seat out, and they go on."""

    def begin(self, deal: moves.Deal) -> None:
        state = self.state
        state.round, state.turn = state.round + 1, state.playing[0]
        state.starter = state.starter or 0
        self.prompt("toss-up")
        self.events.append(events.Dealt(None))

    def make(self, move: Move) -> None:
        state = self.state
        match move, state.phase:
            case [moves.TurnLetter(), "toss-up"]:
                if not self.turn_a_tile():
                    self.finish(None)
            case [moves.Skip(), "toss-up"]:
                self.finish(None)
            case [moves.Buzz(seat=seat), "toss-up"]:
                state.turn = seat
                self.events.append(events.Buzzed(seat))
                self.prompt("answer")
            case [moves.Answer() as answer, _]:
                state.turn = answer.seat
                if self.judge(answer):
                    self.finish(answer.seat)
                else:
                    self.put_out()
            case [moves.TimeOut() | moves.Skip(), "answer"]:
                self.put_out()
            case _:
                raise Refusal("Type the whole answer." if state.phase == "answer" else "That cannot be done now.")

    def put_out(self) -> None:
        state = self.state
        state.out += (state.turn,)
        self.events.append(events.Answered(state.turn, 0))
        self.prompt("toss-up")
        if not state.to_move:
            self.finish(None)

    def finish(self, seat: int | None) -> None:
        state = self.state
        self.solved_by(seat)
        if seat is not None:
            swept = all(played.solvers == (seat,) for played in state.record[-3:])
            amount, state.starter = self.round.value + self.round.for_all_three * swept, seat
            self.events.append(events.Banked(seat, amount, self.pay(seat, amount)))
        self.end_round()


class PartyRoundInPlay(Race[PartyRound]):
    """A seat's `money` is what it has won with this puzzle. That is in its total already."""

    def begin(self, deal: moves.Deal) -> None:
        state = self.state
        state.round, state.guesses = state.round + 1, ()
        state.seats = tuple(replace(seat, money=0) if seat.money else seat for seat in state.seats)
        self.prompt("answer")
        self.events += [events.Dealt(None), spin_for_everyone(state, self.rng)]

    def make(self, move: Move) -> None:
        state = self.state
        match move:
            case moves.Sit(name):
                state.playing += (len(state.seats),)
                state.seats += (Seat(name, team=smallest_team(state.seats, state.options.teams)),)
            case moves.Vacate(seat, name):
                self.vacate(seat, name)
            case moves.Answer(seat, text):
                right, worth = self.judge(move), answers_worth(state)
                state.guesses = tuple(guess for guess in state.guesses if guess[0] != seat)
                state.guesses += () if right else ((seat, text.upper(), worth),)
                self.credit(seat, worth * right)
            case moves.Accept(seat):
                self.accept(seat)
            case moves.TurnLetter() | moves.Skip():
                if isinstance(move, moves.Skip) or not self.turn_a_tile():
                    self.close()
                    self.prompt("deal")  # even after the last, so that the host may still accept an answer
            case moves.End():
                if state.phase != "deal":
                    self.close()
                self.find_winners()
            case _:
                raise Refusal("Type the whole answer.")

    def vacate(self, seat: int, name: str) -> None:
        """The seat stays, empty, since the others are known by their numbers."""
        state = self.state

        def without(seats: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(each for each in seats if each != seat)

        self.change_seat(seat, name=name, removed=True, team="", money=0, total=0, solved=0)
        state.playing, state.guesses = without(state.playing), tuple(each for each in state.guesses if each[0] != seat)
        state.record = tuple(replace(each, solvers=without(each.solvers)) for each in state.record)

    def credit(self, seat: int, won: int) -> None:
        self.change_seat(seat, money=won)
        self.pay(seat, won)
        self.events.append(events.Answered(seat, won))

    def accept(self, seat: int) -> None:
        state = self.state
        if not (guess := next((guess for guess in state.guesses if guess[0] == seat), None)):
            raise Refusal("They have given no wrong answer to this puzzle.")
        state.guesses = tuple(other for other in state.guesses if other is not guess)
        self.change_seat(seat, solved=state.seats[seat].solved + 1, wrong_answers=state.seats[seat].wrong_answers - 1)
        self.credit(seat, guess[2])
        if state.phase == "deal":
            state.record = (*state.record[:-1], self.played())

    def played(self) -> Played:
        state = self.state
        return Played(
            state.text, state.category, tuple(number for number, seat in enumerate(state.seats) if seat.money)
        )

    def close(self) -> None:
        self.state.record += (played := self.played(),)
        self.events.append(events.Revealed(played.text, len(played.solvers)))
