"""Runs an animation against the clock."""

import asyncio
from collections.abc import Callable, Iterator

from ...wakeup import Wakeup


class FrameTimer:
    """Shows each frame straight from a timer: waking the session's task for every frame would cost a tenth more."""

    __slots__ = ("_fault", "_frames", "_later", "_show", "_speed", "_timer", "_wakeup", "running")

    def __init__(self, frames: Iterator[float], speed: float, show: Callable[[], None], wakeup: Wakeup) -> None:
        self._frames, self._speed, self._show, self._wakeup = frames, speed, show, wakeup
        self._later = asyncio.get_running_loop().call_later
        self._timer: asyncio.TimerHandle | None = None
        self._fault: Exception | None = None
        self.running = True

    def __enter__(self) -> "FrameTimer":
        self._next()
        return self

    def __exit__(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()
        if self._fault:
            raise self._fault

    def _next(self) -> None:
        try:
            if (seconds := next(self._frames, None)) is not None:
                self._show()
                self._timer = self._later(seconds / self._speed, self._next)
                return
        except Exception as fault:  # it belongs to the session, not the event loop
            self._fault = fault
        self.running = False
        self._wakeup.wake()
