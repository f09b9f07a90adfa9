"""Runs animations against the clock."""

import asyncio
import time
from collections.abc import Callable, Iterator

from ...wakeup import Wakeup

TICK = 1 / 60
_AT_A_TIME = 40  # frames, after which keys get a turn

# Everyone's frames fall on the same ticks. Drawn together, they cost about half as much as they do one by one.
_waiting: dict[int, list["FrameTimer"]] = {}


def _draw(timers: list["FrameTimer"]) -> None:
    for timer in timers[:_AT_A_TIME]:
        timer.show_next()
    if rest := timers[_AT_A_TIME:]:
        asyncio.get_running_loop().call_soon(_draw, rest)


class FrameTimer:
    """Shows each frame straight from a timer, without waking the session's task."""

    __slots__ = ("_due", "_fault", "_frames", "_show", "_speed", "_wakeup", "running")

    def __init__(self, frames: Iterator[float], speed: float, show: Callable[[], None], wakeup: Wakeup) -> None:
        self._frames, self._speed, self._show, self._wakeup = frames, speed, show, wakeup
        self._fault: Exception | None = None
        self._due = 0.0
        self.running = True

    def __enter__(self) -> "FrameTimer":
        self._due = time.monotonic()
        self.show_next()
        return self

    def __exit__(self, *_: object) -> None:
        self.running = False
        if self._fault:
            raise self._fault

    def show_next(self) -> None:
        if not self.running:
            return
        try:
            if (seconds := next(self._frames, None)) is not None:
                self._show()
                self._wait(seconds / self._speed)
                return
        except Exception as fault:  # it belongs to the session, not the event loop
            self._fault = fault
        self.running = False
        self._wakeup.wake()

    def _wait(self, seconds: float) -> None:
        now = time.monotonic()
        self._due = max(self._due, now - TICK) + seconds  # after a delay, it does not rush to catch up
        tick = int(self._due / TICK)
        if tick in _waiting:
            _waiting[tick].append(self)
        else:
            _waiting[tick] = [self]
            asyncio.get_running_loop().call_later(tick * TICK - now, lambda: _draw(_waiting.pop(tick)))
