"""Computer players. They are given a View and a vocabulary and nothing else, and can be wrong."""

import re
from collections import defaultdict
from random import Random
from typing import NamedTuple

from . import moves
from .board import ALPHABET, CONSONANTS, HIDDEN, VOWELS
from .moves import Move
from .rules import VOWEL_PRICE
from .view import View
from .vocabulary import Vocabulary

COMMONEST_FIRST = "ETAONRISHLDCGUMPBFYWKVZJXQ"
_WORD = re.compile(r"[A-Z_]+(?:'[A-Z_]+)?")


class Level(NamedTuple):
    names: tuple[str, ...]
    rarest: int  # the rarest word that it knows, in uses
    careless: float  # how often it calls any letter that comes to mind
    sees_at: float  # the share of letters that must show before it thinks of solving
    sure_at: float  # how sure it must be to solve
    vowels: float  # how often it thinks of buying one
    greedy: bool = False  # spins on when it knows the answer and has little to lose


LEVELS = {
    "easy": Level(("DOT", "BUTTONS", "PIP", "NOODLE", "BEAN", "MOSS"), 3000, 0.6, 0.85, 0.5, 0.25),
    "medium": Level(("CHIP", "GIZMO", "RUSTY", "PIXEL", "DASH", "TESS"), 500, 0.25, 0.7, 0.6, 0.6),
    "hard": Level(("ADA", "MAXIMA", "VECTOR", "QUILL", "SAGE", "ONYX"), 0, 0.0, 0.0, 0.85, 1.0, greedy=True),
}


class _Reading:
    """What the board suggests: the chance that each letter is there, and the likeliest answer."""

    def __init__(self, view: View, vocabulary: Vocabulary, level: Level) -> None:
        self.uncalled = [letter for letter in COMMONEST_FIRST if letter not in view.called]
        self.absent = dict.fromkeys(self.uncalled, 1.0)
        self.sureness = 1.0
        self.options: list[list[tuple[str, float]]] = []
        self.board = view.board
        for shape in _WORD.findall(view.board):
            self._read_word(shape, view.called, vocabulary, level)

    def _read_word(self, shape: str, called: str, vocabulary: Vocabulary, level: Level) -> None:
        if HIDDEN not in shape:
            self.options.append([(shape, 1.0)])
            return
        matches = vocabulary.matches(shape, called, level.rarest, most=20)
        if not matches and shape[-2:] in ("'S", "'_"):
            owners = vocabulary.matches(shape[:-2], called, level.rarest, most=20)
            matches = [(word + "'S", uses) for word, uses in owners]
        # Puzzles use rare words more than talk does, and some that no dictionary has.
        weights = [(word, uses**0.7) for word, uses in matches]
        total = sum(weight for _, weight in weights) + 0.7 * 2.5 ** min(shape.count(HIDDEN), 8)
        likelihoods = [(word, weight / total) for word, weight in weights]
        present: defaultdict[str, float] = defaultdict(float)
        for word, likelihood in likelihoods:
            for letter in set(word):
                present[letter] += likelihood
        unknown = (1 - sum(likelihood for _, likelihood in likelihoods)) * min(shape.count(HIDDEN) / 8, 1)
        for rank, letter in enumerate(self.uncalled):
            self.absent[letter] *= 1 - present[letter] - unknown * 0.8 * 0.85**rank
        self.sureness *= likelihoods[0][1] if likelihoods else 0
        self.options.append(likelihoods or [(shape, 0.0)])

    def best(self, kind: str) -> list[str]:
        return sorted((letter for letter in self.uncalled if letter in kind), key=self.absent.__getitem__)

    def answer(self, rng: Random | None = None) -> str:
        """The likeliest answer or, given randomness, another that could be."""
        words = iter(self.options)
        text = _WORD.sub(lambda _: (rng.choice(next(words)[:4]) if rng else next(words)[0])[0], self.board)
        fillers = self.best(VOWELS) or self.uncalled
        return "".join((rng.choice(fillers) if rng else fillers[0]) if c == HIDDEN else c for c in text)


def decide(view: View, level_name: str, vocabulary: Vocabulary, rng: Random) -> Move:
    if view.phase == "free spin":
        return moves.SpendFreeSpin(True)
    level = LEVELS[level_name]
    reading = _Reading(view, vocabulary, level)
    match view.phase:
        case "consonant" | "vowel":
            letters = reading.best(CONSONANTS if view.phase == "consonant" else VOWELS)
            if rng.random() < level.careless:
                return moves.Call(rng.choice([letter for letter in reading.uncalled if letter in letters][:12]))
            return moves.Call(letters[0])
        case "letters":
            assert view.rules.bonus
            picks = reading.best(CONSONANTS)[: view.rules.bonus.consonants] + reading.best(VOWELS)[:1]
            return moves.Call("".join(picks))
        case "answer":
            guess = reading.answer()
            for _ in range(10):
                if guess in view.wrong:
                    guess = reading.answer(rng)
            return moves.Answer(guess)
    return _choose(view, level, reading, rng)


def _choose(view: View, level: Level, reading: _Reading, rng: Random) -> Move:
    hidden = view.board.count(HIDDEN)
    shown = 1 - hidden / (hidden + sum(character in ALPHABET for character in view.board))
    can_spin = "spin" in view.choices
    can_buy = "vowel" in view.choices and view.player.money >= VOWEL_PRICE
    if shown >= level.sees_at and reading.sureness >= level.sure_at and reading.answer() not in view.wrong:
        rivals = max((seat.money for seat in view.seats if seat is not view.player), default=0)
        behind = view.rules.banker == "leader" and view.player.money <= rivals
        spin_on = can_spin and level.greedy and (view.player.money < 2500 or behind)
        return moves.Spin() if spin_on else moves.Choose("answer")
    if can_buy:
        likely = reading.absent[reading.best(VOWELS)[0]] < 0.35
        if not can_spin or (likely and rng.random() < level.vowels):
            return moves.Choose("vowel")
    return moves.Spin() if can_spin else moves.Choose("answer")
