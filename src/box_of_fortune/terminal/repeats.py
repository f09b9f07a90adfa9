"""Drops the repeats of a held Enter or Space, which would answer each prompt that came up.

A keyboard pauses, and then repeats quickly. So a second press that follows such a pause waits a moment, to see whether
a third is coming. Keys that come quickly from the first are a script's or a paste, and all pass.
"""

import math

from .keys import ENTER

WAIT_SECONDS = 0.12  # longer than the slowest repeat
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.15, 1.0
_LET_GO_SECONDS = 0.25


class RepeatFilter:
    """Is shown every key, with the time. It has no clock of its own."""

    __slots__ = ("_last", "_last_at", "_repeating", "waiting")

    def __init__(self) -> None:
        self.waiting = self._repeating = False
        self._last, self._last_at = "", -math.inf

    def feed(self, keys: list[str], now: float) -> list[str]:
        passed = []
        for key in keys:
            again, gap = key == self._last and key in (ENTER, " "), now - self._last_at
            self._repeating = again and (self.waiting or (self._repeating and gap < _LET_GO_SECONDS))
            passed += [self._last] * (self.waiting and not self._repeating)
            self.waiting = again and not self._repeating and _SHORTEST_PAUSE < gap < _LONGEST_PAUSE
            passed += [key] * (not (self.waiting or self._repeating))
            self._last, self._last_at = key, now
        return passed

    def release(self) -> list[str]:
        """No more has come, so a key that was waiting was meant."""
        was_waiting, self.waiting = self.waiting, False
        return [self._last] * was_waiting
