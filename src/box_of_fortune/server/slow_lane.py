"""Where input waits when it comes faster than its allowance."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_SHORTEST_REST, _LONGEST_REST = 0.001, 0.02


class SlowLane:
    """Runs one slice at a time, taking each owner in turn, so that however many flood others wait for one at most."""

    def __init__(self, rest: int = 0) -> None:
        """After a slice it rests for this many times the CPU that the slice seemed to cause."""
        self._rest = rest
        self._waiting: dict[str, deque[Callable[[], None]]] = {}
        self._running = False

    def join(self, owner: str, work: Callable[[], None]) -> None:
        self._waiting.setdefault(owner, deque()).append(work)
        if not self._running:
            self._running = True
            asyncio.get_running_loop().call_soon(self._serve)

    async def wait(self, owner: str) -> None:
        self.join(owner, (turn := asyncio.Event()).set)
        await turn.wait()

    def _serve(self) -> None:
        if not self._waiting:
            self._running = False
            return
        owner = next(iter(self._waiting))
        queue = self._waiting.pop(owner)
        work = queue.popleft()
        if queue:
            self._waiting[owner] = queue
        # What a slice sets going is mostly done in other tasks, so its cost is read a moment later.
        asyncio.get_running_loop().call_later(_SHORTEST_REST, self._go_on, time.process_time())
        work()

    def _go_on(self, cpu_before: float) -> None:
        rest = min(self._rest * (time.process_time() - cpu_before), _LONGEST_REST)
        asyncio.get_running_loop().call_later(rest, self._serve)
