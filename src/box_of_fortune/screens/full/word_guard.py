"""Tells a key that was meant as a move from one that is held down, or is part of a word.

Where one key is a move, people still type `solve`, or the answer. So a letter that could cost something is held for
a moment, and is dropped if another follows it. Space or Enter lets it go at once.
"""

import math
from collections.abc import Collection

from ...terminal import keys

PAUSE = 0.4  # seconds; letters closer together than this are one word
_SLOW_PAUSE = 1.2  # the same, once a word is under way
_REPEAT_DELAY = 0.7  # the longest that a keyboard waits before it repeats
_WORDS = ("spin", "solve", "vowel", "answer", "yes", "no", "pause", "skip", "accept", "undo", "wild", "reveal")
_BEGINNINGS = {word[:length] for word in _WORDS for length in range(len(word) + 1)}


class WordGuard:
    """Is shown every key, with the time. It has no clock of its own."""

    __slots__ = ("_after_space", "_in_word", "_last", "_run", "_word_ended", "due", "held", "lead_in")

    def __init__(self) -> None:
        self.held = ""
        self.due = math.inf  # when the held key is to be released
        self.lead_in = ""  # the A that opened a field, if the text followed so soon that it may belong to it
        self._run = ""  # the letters typed together so far
        self._last = -math.inf
        self._in_word = self._word_ended = self._after_space = False

    @property
    def is_puzzled(self) -> bool:
        """A word is being typed, or a key repeated, that means nothing here."""
        return self._in_word and self._run not in _BEGINNINGS

    def is_busy(self, now: float) -> bool:
        """Says whether a letter typed now would be part of a word."""
        return bool(self.held) or (self._in_word and now - self._last < _SLOW_PAUSE)

    def release(self) -> str:
        held, self.held, self.due = self.held, "", math.inf
        return held

    def press(self, key: str, now: float, harmless: Collection[str], letter_wanted: bool) -> list[str]:
        """At a prompt where one key is a move. Returns the keys, or the whole word, to act on now."""
        in_word, word_ended, after_space, held = self._in_word, self._word_ended, self._after_space, self.held
        again = self._run == key.lower() and key.lower() in harmless
        joined = self._note(key, now)
        if not _is_letter(key):
            if key == " " and letter_wanted and held.lower() in ("a", "i"):  # these are words too
                self.due = now + PAUSE
                return []
            if held and key in (" ", keys.ENTER):
                return [self.release(), *key.split(keys.ENTER)[0]]
            self.release()
            return [] if key in (" ", keys.ENTER) and (word_ended or (in_word and joined)) else [key]
        if (joined and (held or in_word or again)) or len(self._run) > 2:
            self.release()
            return [self._run] if self._carry_on() else []
        if key.lower() in harmless or (letter_wanted and after_space):
            return [key]
        self.held, self.due = key, now + (_SLOW_PAUSE if len(self._run) > 1 else PAUSE)
        return []

    def skipped(self, key: str, now: float) -> None:
        """A key that only skipped an animation may still be the start of a word, or its middle."""
        self._note(key, now)
        if _is_letter(key):
            self._carry_on()

    def typed(self, key: str, now: float, text: str) -> str | None:
        """In a field of text. Returns None for the Enter after a word, and "^U" when a word has run on into it."""
        word_ended = self._word_ended
        if not text:
            self.lead_in = "a" * (self._run == "a" and now - self._last < _SLOW_PAUSE)
        self._note(key, now)
        self._in_word = False
        if self._run == "answer" and (text + key).lower() == "nswer":  # its A opened this field
            self._run, self._word_ended = "", True
            return "^U"
        return None if word_ended and key in (" ", keys.ENTER) else key

    def _note(self, key: str, now: float) -> bool:
        """Returns whether the key goes with the one before."""
        gap, self._last, letter = now - self._last, now, key.lower()
        continues = _is_letter(key) and gap < _SLOW_PAUSE and bool(self._run) and self._run + letter in _BEGINNINGS
        # Someone who presses one key again and again, slower than a keyboard repeats it, means that key.
        usual = _SLOW_PAUSE if self._in_word and key != " " else PAUSE
        joined = continues or gap < (_REPEAT_DELAY if self._run.endswith(letter) else usual)
        self._in_word &= joined and key != keys.ENTER
        # S, Space and a letter is a quick player; `I think` is not.
        self._after_space = key == " " and not self._in_word and (self._run in ("", "s", "v") or gap > _SLOW_PAUSE)
        self._word_ended = False
        if _is_letter(key):
            self._run = (self._run + letter)[-20:] if continues or (joined and (self._in_word or self.held)) else letter
        elif key != " ":
            self._run = ""
        return joined

    def _carry_on(self) -> bool:
        """Returns whether a word is complete."""
        self._word_ended = self._run in _WORDS
        self._in_word = not self._word_ended
        return self._word_ended


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key != " "
