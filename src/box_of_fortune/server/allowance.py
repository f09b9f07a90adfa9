"""A rate limit that lets a burst through."""

import time


class Allowance:
    __slots__ = ("_burst", "_checked", "_left", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._checked = rate, burst, burst, time.monotonic()

    def spend(self, amount: float) -> float:
        """Returns the seconds until it is paid for: 0 if it was within the allowance."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._checked) * self._rate, self._burst) - amount
        self._checked = now
        return max(-self._left / self._rate, 0)

    def take(self) -> bool:
        """Spend one, if there is one."""
        if refused := self.spend(1) > 0:
            self._left += 1
        return not refused
