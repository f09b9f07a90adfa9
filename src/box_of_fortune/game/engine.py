"""The whole game as one function: step(state, move, rng) gives the next state and what happened."""

from random import Random

from ..errors import Refusal
from ..text import count
from . import events, moves
from .board import CONSONANTS, VOWELS, gist
from .events import Event
from .moves import Move
from .rules import BANKRUPT, FREE_SPIN, LOSE_TURN, PRIZE, SPACES, VOWEL_PRICE
from .state import Phase, State

MOST_BOTCHES = 5
BOTCH_BONUS = 1000  # times the round's number
WRONG_ANSWERS_A_HINT = 3


def step(state: State, move: Move, rng: Random) -> tuple[State, list[Event]]:
    """Leaves the given state as it was. A move that is not allowed raises Refusal and costs nothing."""
    play = _Play(state.copy(), rng)
    play.make(move)
    return play.state, play.events


def aimed_distance(force: int) -> int:
    """How far a spin of this strength usually goes, when strength aims."""
    return SPACES + 3 * (force - moves.WEAKEST)


class _Play:
    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rules = state.rules
        self.rng = rng
        self.events: list[Event] = []

    def make(self, move: Move) -> None:
        state = self.state
        match move, state.phase:
            case [_, "over"]:
                raise Refusal("The game is over.")
            case [moves.Deal(), "deal"]:
                self.deal(move)
            case [moves.Spin(force), "move"]:
                self.spin(force)
            case [moves.Choose("vowel"), "move"]:
                self.choose_vowel()
            case [moves.Choose("answer"), "move"]:
                state.phase = "answer"
            case [moves.Choose("move"), "vowel" | "answer"]:
                self.go_back()
            case [moves.Call(letter), "consonant"]:
                self.call_consonant(letter.strip().upper())
            case [moves.Call(letter), "vowel"]:
                self.call_vowel(letter.strip().upper())
            case [moves.Call(letters), "letters"]:
                self.pick(gist(letters.replace("&", "")))
            case [moves.Answer(text), "answer"]:
                self.answer(text)
            case [moves.SpendFreeSpin(spend), "free spin"]:
                self.decide_free_spin(spend)
            case [moves.TimeOut() | moves.Skip(), phase] if phase != "deal":
                self.interrupt(skipped=isinstance(move, moves.Skip))
            case [moves.SetTotal(seat, total), _]:
                state.seats[seat].total = total
                self.events.append(events.Corrected(seat, total))
            case _:
                raise Refusal("That cannot be done now.")

    def one_in(self, odds: int) -> bool:
        return self.rng.randrange(odds) == 0

    def prompt(self, phase: Phase) -> None:
        self.state.phase = phase
        self.state.changed_mind = False

    # A round

    def deal(self, move: moves.Deal) -> None:
        state = self.state
        state.text, state.category = move.puzzle
        state.called, state.wrong, state.free_spin_won = "", (), False
        if self.rules.bonus and state.winners:
            state.in_bonus = True
            state.turn = state.winners[0]
            state.called = self.rules.bonus.given
            state.tries = 1 if self.rules.bonus.one_untimed_try else state.options.attempts
            self.prompt("letters")
        else:
            state.round += 1
            state.turn = state.playing[(state.round - 1) % len(state.playing)]
            state.tries = self.rules.strikes
            if move.prize and self.rules.prizes and state.round > 1 and self.one_in(state.options.prize_odds):
                state.prize, state.prize_on_wheel, state.prize_showing = move.prize, True, True
            self.prompt("move")
        self.events.append(events.Dealt(state.prize))
        if not state.in_bonus:
            self.tell_if_exhausted(VOWELS)
            self.tell_if_exhausted(CONSONANTS)

    def spin(self, force: int | None) -> None:
        state = self.state
        if "spin" not in state.choices():
            raise Refusal("No consonants are left, so there is nothing to spin for.")
        if force is not None and not moves.WEAKEST <= force <= moves.STRONGEST:
            raise Refusal(f"Strength is {moves.WEAKEST} to {moves.STRONGEST}.")
        if force and state.options.aiming:
            distance = aimed_distance(force) + self.rng.randint(-2, 2) + self.rng.randint(-1, 1)
        else:
            distance = (12 + 3 * force if force else 20) + self.rng.randrange(SPACES)
        laps, state.position = divmod(state.position + distance, SPACES)
        if state.prize_on_wheel and laps % 2:
            state.prize_showing = not state.prize_showing
        state.spins += 1
        state.stake = state.wheel()[state.position]
        self.events.append(events.Spun(state.turn, distance, force, state.stake))
        if state.stake == BANKRUPT:
            state.player.money, state.player.has_prize = 0, False
            self.lose_turn()
        elif state.stake == LOSE_TURN:
            self.lose_turn()
        elif state.stake == FREE_SPIN and self.rules.free_spin == "collected":
            self.win_free_spin()
            self.prompt("move")
        else:
            self.prompt("consonant")

    def choose_vowel(self) -> None:
        state = self.state
        if not state.hidden(VOWELS):
            raise Refusal("No vowels are left.")
        if state.player.money >= VOWEL_PRICE:
            state.phase = "vowel"
        elif self.rules.unpaid_vowel_loses_turn:
            self.events.append(events.LostTurn(state.turn, "no money"))
            self.lose_turn()
        else:
            raise Refusal(f"A vowel costs ${VOWEL_PRICE}, and you do not have it yet.")

    def go_back(self) -> None:
        # Only once: each prompt has a fresh clock.
        if self.state.changed_mind or self.state.in_bonus:
            raise Refusal("No going back now.")
        self.state.phase, self.state.changed_mind = "move", True

    def call_consonant(self, letter: str) -> None:
        if len(letter) != 1 or letter not in CONSONANTS:
            vowel = len(letter) == 1 and letter in VOWELS
            raise Refusal(f"{letter} is a vowel. Call a consonant." if vowel else "Call one consonant.")
        state = self.state
        found = self.call(letter, each=state.stake if isinstance(state.stake, int) else 0)
        if found and state.stake == FREE_SPIN:
            state.free_spin_won = True
            self.win_free_spin()
        elif found and state.stake == PRIZE and state.prize:
            state.player.has_prize, state.prize_on_wheel, state.prize_showing = True, False, False
            self.events.append(events.PickedUpPrize(state.turn, state.prize))
        self.after_call(found, CONSONANTS)

    def call_vowel(self, letter: str) -> None:
        if len(letter) != 1 or letter not in VOWELS:
            raise Refusal("That is not a vowel. Call A, E, I, O or U.")
        self.after_call(self.call(letter, price=VOWEL_PRICE), VOWELS)

    def call(self, letter: str, each: int = 0, price: int = 0) -> int:
        state = self.state
        repeated = letter in state.called
        found = 0 if repeated else state.text.count(letter)
        if not repeated:
            state.called += letter
        state.player.money += found * each - price
        self.events.append(events.Called(state.turn, letter, found, found * each - price, repeated))
        return found

    def after_call(self, found: int, kind: str) -> None:
        if found:
            self.tell_if_exhausted(kind)
            self.prompt("move")
        else:
            self.lose_turn()

    def tell_if_exhausted(self, kind: str) -> None:
        if not self.state.hidden(kind):
            self.events.append(events.Exhausted("vowels" if kind == VOWELS else "consonants"))

    def win_free_spin(self) -> None:
        self.state.player.free_spins += 1
        self.events.append(events.WonFreeSpin(self.state.turn))

    def answer(self, text: str) -> None:
        state = self.state
        if not gist(text):
            raise Refusal("Type the whole answer.")
        if gist(text) == gist(state.text):
            state.player.solved += 1
            self.events.append(events.Solved(state.turn, state.text))
            if state.in_bonus:
                self.win_jackpot()
            else:
                self.win_round()
            return
        state.player.wrong_answers += 1
        state.wrong = (*state.wrong, text.upper())[-30:]
        self.events.append(events.WrongAnswer(state.turn, text.upper()))
        self.hint_if_stuck()
        if self.rules.free_spin == "collected":  # WINWHEEL's does not cover a wrong answer
            self.pass_turn()
        else:
            self.lose_turn()

    def hint_if_stuck(self) -> None:
        """With nothing to spin for and no money for a vowel, a round could otherwise never end."""
        state = self.state
        broke = all(state.seats[seat].money < VOWEL_PRICE for seat in state.playing)
        stuck = broke and not state.in_bonus and not state.hidden(CONSONANTS) and state.hidden(VOWELS)
        if stuck and len(state.wrong) % WRONG_ANSWERS_A_HINT == 0:
            state.called += stuck[0]
            self.events.append(events.Hinted(stuck[0]))
            self.tell_if_exhausted(VOWELS)

    def interrupt(self, skipped: bool) -> None:
        state = self.state
        self.events.append(events.LostTurn(state.turn, "skipped" if skipped else "time"))
        if state.phase == "letters":
            self.prompt("answer")
        elif not state.in_bonus and (skipped or state.phase == "free spin"):
            self.pass_turn()
        else:
            self.lose_turn()

    def lose_turn(self) -> None:
        state = self.state
        if state.tries:
            state.tries -= 1
            if state.tries:
                self.prompt("answer" if state.in_bonus else "move")
            else:
                self.events.append(events.Unsolved(state.text))
                state.player.money = 0
                self.end_game()
        elif state.player.free_spins:
            self.prompt("free spin")
        else:
            self.pass_turn()

    def decide_free_spin(self, spend: bool) -> None:
        if spend:
            self.state.player.free_spins -= 1
            self.events.append(events.SpentFreeSpin(self.state.turn))
            self.prompt("move")
        else:
            self.pass_turn()

    def pass_turn(self) -> None:
        state = self.state
        state.turn = state.playing[(state.playing.index(state.turn) + 1) % len(state.playing)]
        self.prompt("move")

    # The end of a round, and of the game

    def win_round(self) -> None:
        state = self.state
        if self.rules.botches:
            self.botch()
        bankers = [state.turn]
        if self.rules.banker == "leader":
            most = max(seat.money for seat in state.seats)
            bankers = [number for number in state.playing if state.seats[number].money == most]
        for number in bankers:
            seat = state.seats[number]
            prize = state.prize if seat.has_prize else None
            amount = max(seat.money + (prize.value if prize else 0), self.rules.minimum)
            seat.total += amount
            self.events.append(events.Banked(number, amount, prize))
        for seat in state.seats:
            seat.money, seat.has_prize = 0, False
        state.prize, state.prize_on_wheel, state.prize_showing = None, False, False
        self.prompt("deal")
        if state.round >= self.rules.rounds:
            self.find_winners()

    def botch(self) -> None:
        state, odds = self.state, self.state.options.botch_odds
        amount = BOTCH_BONUS * state.round if state.options.botch_bonus and odds > 1 else 0
        for number in range(1, (MOST_BOTCHES if odds > 1 else 1) + 1):
            if not self.one_in(odds):
                break
            if number == 1:
                state.jackpot += amount
            else:
                state.player.total += amount
            self.events.append(events.Botched(number, amount, None if number == 1 else state.turn))

    def find_winners(self) -> None:
        state = self.state
        most = max(state.seats[number].total for number in state.playing)
        state.playing = tuple(number for number in state.playing if state.seats[number].total == most)
        if len(state.playing) > 1 and self.rules.tie != "shared":
            drawn = self.rng.choice(state.playing) if self.rules.tie == "lot" else None
            self.events.append(events.Tied(state.playing, drawn))
            if drawn is None:
                return
            state.playing = (drawn,)
        state.winners = state.playing
        if not self.rules.bonus:
            self.end_game()

    def pick(self, letters: str) -> None:
        state = self.state
        assert self.rules.bonus
        wanted = self.rules.bonus.consonants
        if shown := [letter for letter in letters if letter in state.called]:
            raise Refusal(f"{shown[0]} is given already. Pick others.")
        kinds = sum(letter in CONSONANTS for letter in letters), sum(letter in VOWELS for letter in letters)
        if kinds != (wanted, 1) or len(set(letters)) != wanted + 1:
            raise Refusal(f"Pick {count(wanted, 'different consonant')} and one vowel.")
        state.called += letters
        self.events.append(events.Picked(state.turn, letters))
        self.prompt("answer")

    def win_jackpot(self) -> None:
        self.state.player.total += self.state.jackpot
        self.events.append(events.Banked(self.state.turn, self.state.jackpot))
        self.end_game()

    def end_game(self) -> None:
        self.events.append(events.GameOver(self.state.winners))
        self.prompt("over")
