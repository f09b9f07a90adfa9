"""Rate limits: an allowance for each connection, and one slow lane for all that exceed theirs."""

import asyncio
import time
from collections import deque
from collections.abc import Callable


class Allowance:
    """A rate that lets a burst through."""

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


class SlowLane:
    """One slice of excess input a millisecond, in turn. However many flood, others wait for one slice at most."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()

    def join(self, work: Callable[[], None]) -> None:
        self._waiting.append(work)
        if len(self._waiting) == 1:
            asyncio.get_running_loop().call_soon(self._serve)

    def _serve(self) -> None:
        try:
            self._waiting[0]()
        finally:
            self._waiting.popleft()
            if self._waiting:
                asyncio.get_running_loop().call_later(0.001, self._serve)
