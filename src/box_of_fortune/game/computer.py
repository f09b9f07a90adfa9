"""Computer players. They are given a View and a vocabulary and nothing else, and can be wrong."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from . import moves
from .alphabets import ALL_LETTERS, Alphabet, bare
from .board import HIDDEN, LONGEST
from .moves import Move, SeatMove
from .rules import VOWEL_PRICE, WheelRound
from .view import View
from .vocabulary import Vocabulary

_WORD = re.compile(rf"[{ALL_LETTERS}_]+(?:'[{ALL_LETTERS}_]+)?")


class Level(NamedTuple):
    names: tuple[str, ...]
    rarest: int  # the rarest word that it knows, in uses
    careless: float  # how often it calls any letter that comes to mind
    sees_at: float  # the share of letters that must show before it thinks of solving
    sure_at: float  # how sure it must be to solve
    vowels: float  # how often it thinks of buying one
    stamina: int  # letters found in one turn, after which it calls an unlikely one and lets others play
    buzzes_at: float  # the share of a toss-up that must show before it thinks of buzzing
    obvious_at: float = 1  # the share that must show for it to solve a phrase with only one reading


LEVELS = {
    "easy": Level(("DOT", "BUTTONS", "PIP", "NOODLE", "BEAN", "MOSS"), 3000, 0.6, 0.85, 0.5, 0.25, 2, 0.8),
    "medium": Level(("CHIP", "GIZMO", "RUSTY", "PIXEL", "DASH", "TESS"), 500, 0.25, 0.7, 0.6, 0.6, 3, 0.65, 0.5),
    "hard": Level(("ADA", "MAXIMA", "VECTOR", "QUILL", "SAGE", "ONYX"), 0, 0.0, 0.0, 0.85, 1.0, LONGEST, 0.45),
}
_GUESSES = 4  # for each word
_OBVIOUS = 0.9  # sureness
_ALERT = 0.6  # how often one that sees a toss-up's answer is quick enough to buzz


class _Reading:
    """What the board suggests: the chance that each letter is there, and the likeliest answer."""

    def __init__(self, board: str, called: str, alphabet: Alphabet, vocabulary: Vocabulary, level: Level) -> None:
        self.uncalled = [letter for letter in alphabet.commonest_first if letter not in called]
        self.absent = dict.fromkeys(self.uncalled, 1.0)
        self.sureness = 1.0
        self.options: list[list[tuple[str, float]]] = []
        self.board, self.vowels = bare(board), alphabet.vowels
        shapes = ["", *_WORD.findall(self.board), ""]
        for before, shape, after in zip(shapes, shapes[1:], shapes[2:], strict=False):
            self._read_word(before, shape, after, called, vocabulary, level)

    def _read_word(
        self, before: str, shape: str, after: str, called: str, vocabulary: Vocabulary, level: Level
    ) -> None:
        if HIDDEN not in shape:
            self.options.append([(shape, 1.0)])
            return
        matches = vocabulary.matches(shape, called, level.rarest, most=20)
        if not matches and shape.count(HIDDEN) < len(shape) / 3:  # so nearly whole that anyone would know it
            matches = vocabulary.matches(shape, called, 0, most=20)
        if not matches and shape[-2:] in ("'S", "'_"):
            owners = vocabulary.matches(shape[:-2], called, level.rarest, most=20)
            matches = [(word + "'S", uses) for word, uses in owners]
        # Puzzles use rare words more than talk does, and some that no dictionary has.
        weights = [(word, uses**0.7) for word, uses in matches]
        known = sum(weight for _, weight in weights)
        known /= known + 0.7 * 2.5 ** min(shape.count(HIDDEN), 8)
        if before and HIDDEN not in before:
            weights = [(word, weight * vocabulary.pairs.affinity(before, word)) for word, weight in weights]
        if after and HIDDEN not in after:
            weights = [(word, weight * vocabulary.pairs.affinity(word, after)) for word, weight in weights]
        total = sum(weight for _, weight in weights)
        likelihoods = sorted(((word, known * weight / total) for word, weight in weights), key=lambda each: -each[1])
        present: defaultdict[str, float] = defaultdict(float)
        for word, likelihood in likelihoods:
            for letter in set(word):
                present[letter] += likelihood
        unknown = (1 - sum(likelihood for _, likelihood in likelihoods)) * min(shape.count(HIDDEN) / 8, 1)
        for rank, letter in enumerate(self.uncalled):
            self.absent[letter] *= 1 - present[letter] - unknown * 0.8 * 0.85**rank
        self.sureness *= likelihoods[0][1] if likelihoods else 0
        self.options.append(likelihoods[:_GUESSES] or [(shape, 0.0)])

    def best(self, kind: str) -> list[str]:
        return sorted((letter for letter in self.uncalled if letter in kind), key=self.absent.__getitem__)

    def answer(self, rng: Random | None = None) -> str:
        """The likeliest answer or, given randomness, another that could be."""
        words = iter(self.options)
        text = _WORD.sub(lambda _: (rng.choice(next(words)) if rng else next(words)[0])[0], self.board)
        fillers = self.best(self.vowels) or self.uncalled
        return "".join((rng.choice(fillers) if rng else fillers[0]) if c == HIDDEN else c for c in text)


_read = lru_cache(maxsize=512)(_Reading)  # a board is the same when a computer spins and when it calls


def _shown(view: View) -> float:
    letters = sum(map(str.isalpha, view.board))
    return letters / (letters + view.board.count(HIDDEN))


def race(view: View, levels: Mapping[int, str], vocabulary: Vocabulary, rng: Random) -> Move:
    """It is time for a toss-up's next letter, unless a computer buzzes. So people have had the time between."""
    for seat in rng.sample(list(levels), len(levels)):
        level = LEVELS[levels[seat]]
        alert = _shown(view) >= level.buzzes_at and rng.random() < _ALERT
        if alert and _read(view.board, view.called, view.alphabet, vocabulary, level).sureness >= level.sure_at:
            return moves.Buzz(seat)
    return moves.TurnLetter()


def decide(view: View, level_name: str, vocabulary: Vocabulary, rng: Random) -> SeatMove:
    seat, level = view.turn, LEVELS[level_name]
    if view.phase == "free spin":
        return moves.Decide(seat, view.hits < level.stamina)
    if view.phase == "category":
        return moves.PickCategory(seat, rng.randrange(len(view.categories)))
    reading = _read(view.board, view.called, view.alphabet, vocabulary, level)
    match view.phase:
        case "mystery":
            return moves.Decide(seat, view.player.money < 6000 and rng.random() < 0.7)
        case "express":
            return moves.Decide(seat, reading.sureness >= level.sure_at or rng.random() < level.careless / 2)
        case "letter":
            if view.riding and _sees_it(view, level, reading):
                return moves.Choose(seat, "answer")
            letters = reading.best(
                view.alphabet.letters
                if view.player.money >= VOWEL_PRICE or not view.riding
                else view.alphabet.consonants
            )
            if not letters:
                return moves.Choose(seat, "answer")
            return moves.Call(seat, rng.choice(letters[:8]) if rng.random() < level.careless else letters[0])
        case "answer" if view.has_final_spin and HIDDEN in view.board and not _sees_it(view, level, reading):
            return moves.Choose(seat, "move")
        case "consonant" | "vowel":
            letters = reading.best(view.alphabet.consonants if view.phase == "consonant" else reading.vowels)
            if view.hits >= level.stamina and len(view.playing) > 1:
                return moves.Call(seat, rng.choice(letters[len(letters) // 2 :]))
            if rng.random() < level.careless:
                return moves.Call(seat, rng.choice([letter for letter in reading.uncalled if letter in letters][:12]))
            return moves.Call(seat, letters[0])
        case "letters":
            assert view.rules.bonus
            picks = (
                reading.best(view.alphabet.consonants)[: view.rules.bonus.consonants + view.player.wild_card]
                + reading.best(reading.vowels)[:1]
            )
            return moves.Call(seat, "".join(picks))
        case "answer":
            guess = reading.answer()
            for _ in range(10):
                if guess in view.wrong:
                    guess = reading.answer(rng)
            return moves.Answer(seat, guess)
    return _choose(view, level, reading, rng)


def _sees_it(view: View, level: Level, reading: _Reading) -> bool:
    shown, sureness = _shown(view), reading.sureness
    sees_it = (shown >= level.sees_at and sureness >= level.sure_at) or (
        shown >= level.obvious_at and sureness >= _OBVIOUS
    )
    return sees_it and reading.answer() not in view.wrong


def _choose(view: View, level: Level, reading: _Reading, rng: Random) -> SeatMove:
    seat, can_spin = view.turn, "spin" in view.choices
    can_buy = "vowel" in view.choices and view.player.money >= VOWEL_PRICE
    if "wild" in view.choices and view.each >= 2000:
        return moves.Choose(seat, "consonant")
    if _sees_it(view, level, reading):
        rivals = max((other.money for number, other in enumerate(view.seats) if number != seat), default=0)
        # Where the top scorer banks, to solve from behind is to pay a rival. Only hard thinks of that.
        behind = (
            isinstance(view.this_round, WheelRound)
            and view.this_round.banker == "leader"
            and view.player.money <= rivals
        )
        return moves.Spin(seat) if behind and can_spin and not level.careless else moves.Choose(seat, "answer")
    if can_buy:
        likely = reading.absent[reading.best(reading.vowels)[0]] < 0.35
        if not can_spin or (likely and view.hits < level.stamina and rng.random() < level.vowels):
            return moves.Choose(seat, "vowel")
    return moves.Spin(seat) if can_spin else moves.Choose(seat, "answer")
