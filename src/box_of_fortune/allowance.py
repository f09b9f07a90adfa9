"""Rate limits."""

import asyncio
import time

from cachetools import LRUCache

_MOST_REMEMBERED = 20_000


class Allowance:
    """So much a second, after a burst."""

    __slots__ = ("_burst", "_checked", "_left", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._checked = rate, burst, burst, time.monotonic()

    def take(self, amount: int = 1) -> bool:
        """Takes nothing unless there is enough. A negative amount gives back."""
        now = time.monotonic()
        left = min(self._left + (now - self._checked) * self._rate, self._burst)
        enough = amount <= left
        self._left, self._checked = left - amount * enough, now
        return enough

    async def wait(self) -> None:
        """Takes one, as soon as it is this caller's turn."""
        if not self.take():
            self._left -= 1
            await asyncio.sleep(-self._left / self._rate)


class Allowances:
    """One allowance for each account or address. Those not used for longest are forgotten."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._each: LRUCache[str, Allowance] = LRUCache(_MOST_REMEMBERED)

    def of(self, whose: str) -> Allowance:
        if (allowance := self._each.get(whose)) is None:
            allowance = self._each[whose] = Allowance(self._rate, self._burst)
        return allowance
