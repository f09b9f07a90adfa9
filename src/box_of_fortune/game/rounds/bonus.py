"""The bonus round."""

import re

from ...errors import Refusal
from ...text import count
from .. import events, moves
from ..alphabets import bare
from ..moves import Move
from ..rules import BonusRound
from .base import RoundInPlay

_MORE_THAN_TIME_ALLOWS = 1000


class BonusRoundInPlay(RoundInPlay[BonusRound]):
    """The winner picks letters, then has some tries at the answer."""

    def begin(self, deal: moves.Deal) -> None:
        state = self.state
        state.in_bonus, state.turn = True, state.winners[0]
        state.tries = 1 if self.round.one_untimed_try else state.options.attempts
        if self.round.seconds and not state.player.level:  # a computer has no clock
            state.tries = _MORE_THAN_TIME_ALLOWS
        self.events.append(events.Dealt(None))
        if deal.others:
            state.offered, state.text, state.category, state.clue = (deal.puzzle, *deal.others), "", "", ""
            self.prompt("category")
        else:
            self.give_letters()

    def give_letters(self) -> None:
        self.state.called = self.state.alphabet.given * self.round.some_given
        self.prompt("letters")

    def choose(self, number: int) -> None:
        state = self.state
        if not 0 <= number < len(state.offered):
            raise Refusal(f"Choose a category from 1 to {len(state.offered)}.")
        (state.text, state.category, state.clue), state.offered = state.offered[number], ()
        self.events.append(events.ChoseCategory(state.turn))
        self.give_letters()

    def make(self, move: Move) -> None:
        state = self.state
        match move, state.phase:
            case [moves.PickCategory(number=number), "category"]:
                self.choose(number)
            case [moves.Call(letters=letters), "letters"]:
                self.pick(re.sub(r"[\s,.;/&+-]", "", bare(letters.upper())))
            case [moves.Answer() as answer, "answer"]:
                if self.is_right(answer):
                    self.events.append(events.Banked(state.turn, state.jackpot, self.pay(state.turn, state.jackpot)))
                    self.end_game()
                else:
                    self.use_a_try("answer")
            case [moves.TimeOut() | moves.Skip(), phase]:
                self.events.append(events.LostTurn(state.turn, "skipped" if isinstance(move, moves.Skip) else "time"))
                if phase == "category":
                    self.choose(0)
                elif phase == "letters":
                    self.prompt("answer")
                else:
                    state.tries = 1 if self.round.seconds else state.tries
                    self.use_a_try("answer")
            case _:
                raise Refusal("That cannot be done now.")

    def pick(self, letters: str) -> None:
        state, wanted = self.state, self.round.consonants + self.state.player.wild_card
        if shown := [letter for letter in letters if letter in state.called]:
            raise Refusal(f"{shown[0]} is given already. Pick others.")
        self.refuse_other_scripts(letters)
        kinds = tuple(sum(map(kind.count, letters)) for kind in (state.alphabet.consonants, state.alphabet.vowels))
        if kinds != (wanted, 1) or not len(letters) == len(set(letters)) == wanted + 1:
            raise Refusal(f"Pick {count(wanted, 'different consonant')} and one vowel.")
        state.called += letters
        self.events.append(events.Picked(state.turn, letters))
        self.prompt("answer")
