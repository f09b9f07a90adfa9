"""A round at the wheel."""

from ...errors import Refusal
from .. import events, moves
from ..alphabets import bare
from ..board import HIDDEN, mask
from ..moves import Move
from ..rules import MYSTERY_PRIZE, SPACES, VOWEL_PRICE, Outcome, Wedge, WheelRound
from .base import RoundInPlay

MOST_BOTCHES = 5
BOTCH_BONUS = 1000  # times the round's number
WRONG_ANSWERS_A_HINT = 3


class WheelRoundInPlay(RoundInPlay[WheelRound]):
    """Players take turns to spin, buy a vowel or solve."""

    def begin(self, deal: moves.Deal) -> None:
        state = self.state
        state.round += 1
        first = state.round - 1 if state.starter is None else state.starter
        state.turn, state.tries = state.playing[first % len(state.playing)], self.round.misses
        state.starter = None if state.starter is None else first + 1
        state.prize = deal.prize if self.round.prize_for_solver else None
        if deal.prize and self.round.may_have_prize and self.one_in(state.options.prize_odds):
            state.prize, state.prize_on_wheel, state.prize_showing = deal.prize, True, True
        self.prompt("move")
        self.events.append(events.Dealt(state.prize))
        self.tell_if_exhausted(state.alphabet.vowels)
        self.tell_if_exhausted(state.alphabet.consonants)

    def make(self, move: Move) -> None:
        state = self.state
        match move, state.phase:
            case [moves.Spin(force=force), "move"]:
                self.spin(force)
            case [moves.Choose(phase="vowel"), "move"]:
                self.choose_vowel()
            case [moves.Choose(phase="answer"), "move" | "letter"]:
                state.phase = "answer"
            case [moves.Choose(phase="consonant"), "move"] if "wild" in state.choices():
                self.change_seat(state.turn, wild_card=False)
                self.events.append(events.SpentWildCard(state.turn))
                state.stake = state.each
                self.prompt("consonant")
            case [moves.Call(letters=letter), "letter"]:
                self.call_on_the_express(bare(letter.strip().upper()))
            case [moves.Decide(yes=yes), "mystery"]:
                self.decide_on_mystery(yes)
            case [moves.Decide(yes=yes), "express"]:
                state.riding = yes
                self.events += [events.Boarded(state.turn)] * yes
                self.go_on()
            case [moves.Choose(phase="move"), "vowel" | "answer"]:
                if state.changed_mind:  # only once, since each prompt has a fresh clock
                    raise Refusal("With a clock or other people waiting, you can go back only once a move.")
                self.go_on()
                state.changed_mind = True
            case [moves.Call(letters=letter), "consonant"]:
                self.call_consonant(bare(letter.strip().upper()))
            case [moves.Call(letters=letter), "vowel"]:
                self.call_vowel(bare(letter.strip().upper()))
            case [moves.Answer() as answer, "answer"]:
                self.answer(answer)
            case [moves.Decide(yes=True), "free spin"]:
                self.change_seat(state.turn, free_spins=state.player.free_spins - 1)
                self.events.append(events.SpentFreeSpin(state.turn))
                self.prompt("move")
            case [moves.Decide(), "free spin"]:
                self.pass_turn()
            case [moves.Skip(), _]:
                self.events.append(events.LostTurn(state.turn, "skipped"))
                self.pass_turn()
            case [moves.TimeOut(), "mystery" | "express"]:
                self.prompt("move")
            case [moves.TimeOut(), phase]:
                self.events.append(events.LostTurn(state.turn, "time"))
                self.miss(free_spin_covers=phase != "free spin")
            case _:
                raise Refusal("That cannot be done now.")

    def one_in(self, odds: int) -> bool:
        return self.rng.randrange(odds) == 0

    @property
    def wedge(self) -> Wedge:
        stake = self.state.stake
        return Wedge() if isinstance(stake, int) else self.rules.wedges[stake]

    def spin(self, force: int | None) -> None:
        state = self.state
        if "spin" not in state.choices():
            raise Refusal("No consonants are left, so there is nothing to spin for.")
        if force is not None and not moves.WEAKEST <= force <= moves.STRONGEST:
            raise Refusal(f"Strength is {moves.WEAKEST} to {moves.STRONGEST}.")
        if force and state.options.aiming:
            distance = moves.aimed_distance(force) + self.rng.randint(-2, 2) + self.rng.randint(-1, 1)
        else:
            distance = (12 + 3 * force if force else 20) + self.rng.randrange(SPACES)
        laps, state.position = divmod(state.position + distance, SPACES)
        if state.prize_on_wheel and laps % 2:
            state.prize_showing = not state.prize_showing
        state.spins, state.each = state.spins + 1, 0
        state.stake = state.wheel()[state.position]
        outcome = self.wedge.on_landing
        if outcome == "bankrupt":
            self.go_bankrupt()
        self.events.append(events.Spun(state.turn, distance, force, state.stake, state.player.money))
        if outcome in ("bankrupt", "lose turn"):
            self.lose_turn()
        elif outcome:
            self.award(outcome)
            self.prompt("move")
        else:
            self.prompt("consonant")

    def go_bankrupt(self) -> None:
        self.change_seat(self.state.turn, money=0, has_prize=False, wild_card=False)

    def go_on(self) -> None:
        state = self.state
        self.prompt("move" if not state.riding else "letter" if state.hidden(state.alphabet.letters) else "answer")

    def decide_on_mystery(self, turn_it: bool) -> None:
        """Once either has been turned, both are plain money."""
        state = self.state
        if not turn_it:
            self.prompt("move")
            return
        state.taken, won = (*state.taken, str(state.stake)), MYSTERY_PRIZE * self.one_in(2)
        given_up = self.wedge.pays * bare(state.text).count(state.called[-1])
        self.change_seat(state.turn, money=state.player.money - given_up + won)
        if not won:
            self.go_bankrupt()
        self.events.append(events.TurnedWedge(state.turn, won, state.player.money))
        if won:
            self.prompt("move")
        else:
            self.lose_turn()

    def call_on_the_express(self, letter: str) -> None:
        if len(letter) != 1 or letter not in self.state.alphabet.vowels:
            self.call_consonant(letter)
        elif self.state.player.money >= VOWEL_PRICE:
            self.call_vowel(letter)
        else:
            raise Refusal(f"A vowel costs ${VOWEL_PRICE}, and you do not have it.")

    def award(self, outcome: Outcome) -> None:
        state = self.state
        if outcome == "free spin":
            self.change_seat(state.turn, free_spins=state.player.free_spins + 1)
            state.free_spin_won = bool(self.wedge.on_hit)  # one that must be earned is there once a round
            self.events.append(events.WonFreeSpin(state.turn))
        elif outcome == "wild card":
            self.change_seat(state.turn, wild_card=True)
            state.taken += (str(state.stake),)
            self.events.append(events.WonWildCard(state.turn))
        elif outcome == "prize" and state.prize:
            self.change_seat(state.turn, has_prize=True)
            state.prize_on_wheel = state.prize_showing = False
            self.events.append(events.PickedUpPrize(state.turn, state.prize))

    def choose_vowel(self) -> None:
        state = self.state
        if not state.hidden(state.alphabet.vowels):
            raise Refusal("No vowels are left.")
        if state.player.money >= VOWEL_PRICE:
            state.phase = "vowel"
        elif self.rules.unpaid_vowel_loses_turn:
            self.events.append(events.LostTurn(state.turn, "no money"))
            self.miss()
        else:
            raise Refusal(f"A vowel costs ${VOWEL_PRICE}, and you do not have it yet.")

    def call_consonant(self, letter: str) -> None:
        consonants = self.state.alphabet.consonants
        if len(letter) != 1 or letter not in consonants:
            vowel = len(letter) == 1 and letter in self.state.alphabet.vowels
            wanted = f"Call one consonant, from {consonants[0]} to {consonants[-1]}."
            raise Refusal(f"{letter} is a vowel. Call a consonant." if vowel else wanted)
        state, outcome = self.state, self.wedge.on_hit
        each = state.stake if isinstance(state.stake, int) else self.wedge.pays
        found = self.call(letter, each)
        state.each = each if found else 0
        if found and outcome:
            self.award(outcome)
        self.after_call(found, consonants)
        if found and outcome in ("mystery", "express") and not state.riding:
            self.prompt("mystery" if outcome == "mystery" else "express")

    def call_vowel(self, letter: str) -> None:
        vowels = self.state.alphabet.vowels
        if len(letter) != 1 or letter not in vowels:
            raise Refusal(f"That is not a vowel. Call {', '.join(vowels[:-1])} or {vowels[-1]}.")
        self.after_call(self.call(letter, price=VOWEL_PRICE), vowels)

    def call(self, letter: str, each: int = 0, price: int = 0) -> int:
        state = self.state
        repeated = letter in state.called
        found = 0 if repeated else bare(state.text).count(letter)
        if not repeated:
            state.called += letter
        paid = found * each - price
        self.change_seat(state.turn, money=state.player.money + paid)
        self.events.append(events.Called(state.turn, letter, found, paid, state.player.money, repeated))
        return found

    def after_call(self, found: int, kind: str) -> None:
        if found:
            self.state.hits += 1
            self.tell_if_exhausted(kind)
            self.go_on()
        else:
            self.miss()

    def tell_if_exhausted(self, kind: str) -> None:
        if not self.state.hidden(kind):
            self.events.append(events.Exhausted("vowels" if kind == self.state.alphabet.vowels else "consonants"))

    def answer(self, answer: moves.Answer) -> None:
        if self.is_right(answer):
            self.finish()
        else:
            self.hint_if_stuck()
            self.miss(self.rules.free_spin_covers_answers)

    def hint_if_stuck(self) -> None:
        """With nothing to spin for and no money for a vowel, a round could otherwise never end."""
        state = self.state
        broke = all(state.seats[seat].money < VOWEL_PRICE for seat in state.playing)
        stuck = broke and not state.hidden(state.alphabet.consonants) and state.hidden(state.alphabet.vowels)
        if stuck and len(state.wrong) % WRONG_ANSWERS_A_HINT == 0:
            state.called += stuck[0]
            self.events.append(events.Hinted(stuck[0]))
            self.tell_if_exhausted(state.alphabet.vowels)

    def miss(self, free_spin_covers: bool = True) -> None:
        """The player's own mistake. Where misses are counted, bad luck at the wheel is not one."""
        if self.state.riding:
            self.go_bankrupt()
            self.events.append(events.Derailed(self.state.turn))
            self.pass_turn()
        elif self.round.misses:
            self.use_a_try("move")
        elif free_spin_covers:
            self.lose_turn()
        else:
            self.pass_turn()

    def lose_turn(self) -> None:
        if self.state.player.free_spins:
            self.prompt("free spin")
        else:
            self.pass_turn()

    def pass_turn(self) -> None:
        state = self.state
        state.turn, state.hits = state.playing[(state.playing.index(state.turn) + 1) % len(state.playing)], 0
        state.riding, state.each = False, state.each if self.round.final_spin else 0
        self.go_on()

    def finish(self) -> None:
        state = self.state
        if self.round.botches:
            self.botch()
        bankers = [state.turn]
        if self.round.banker == "leader":
            most = max(seat.money for seat in state.seats)
            bankers = [number for number in state.playing if state.seats[number].money == most]
        for_hidden = self.round.for_each_hidden * mask(state.text, state.called).count(HIDDEN)
        for number in bankers:
            prize = state.prize if state.seats[number].has_prize or self.round.prize_for_solver else None
            amount = max(state.seats[number].money + (prize.value if prize else 0) + for_hidden, self.round.minimum)
            if prize and self.round.prize_for_solver:  # which comes on top of the least that is banked
                amount = max(amount, self.round.minimum + prize.value)
            self.events.append(events.Banked(number, amount, self.pay(number, amount), prize, for_hidden))
        for number in range(len(state.seats)):
            self.change_seat(number, money=0, has_prize=False)
        state.prize, state.prize_on_wheel, state.prize_showing = None, False, False
        self.end_round()

    def botch(self) -> None:
        state, odds = self.state, self.state.options.botch_odds
        amount = BOTCH_BONUS * state.round if state.options.botch_bonus and odds > 1 else 0
        for number in range(1, (MOST_BOTCHES if odds > 1 else 1) + 1):
            if not self.one_in(odds):
                break
            if number == 1:
                state.jackpot += amount
                self.events.append(events.Botched(number, amount, None, state.jackpot))
            else:
                self.events.append(events.Botched(number, amount, state.turn, self.pay(state.turn, amount)))
