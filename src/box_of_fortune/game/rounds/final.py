"""The last round on television: one spin for all, then a letter each in turn."""

from ...errors import Refusal
from .. import moves
from ..alphabets import bare
from ..moves import Move
from .races import spin_for_everyone
from .wheel import WheelRoundInPlay


class FinalRoundInPlay(WheelRoundInPlay):
    """Vowels are free, and a player may answer only after a hit."""

    def begin(self, deal: moves.Deal) -> None:
        super().begin(deal)
        self.events.append(spin_for_everyone(self.state, self.rng, self.round.final_spin))
        self.go_on()

    def go_on(self) -> None:
        self.prompt("letter" if self.state.hidden(self.state.alphabet.letters) else "answer")

    def make(self, move: Move) -> None:
        state = self.state
        match move, state.phase:
            case [moves.Call(letters=letters), "letter"]:
                letter = bare(letters.strip().upper())
                if len(letter) != 1 or letter not in state.alphabet.letters:
                    raise Refusal("Call one letter: a consonant, or a free vowel.")
                if self.call(letter, each=state.each * (letter in state.alphabet.consonants)):
                    self.prompt("answer")
                else:
                    self.pass_turn()
            case [moves.Choose(phase="answer"), "letter"]:
                raise Refusal("Call a letter first. You may answer if it is there.")
            case [moves.Choose(phase="move"), "answer"]:
                self.pass_turn()
            case _:
                super().make(move)
