"""Threads for work that blocks.

In a small pool, a few jobs that wait for a lock or a disk would hold up the rest. With a thread for every job, a burst
would crowd the event loop out of the interpreter. So a few run at once, and more if those are slow.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

_IDLE_SECONDS = 1
_AT_ONCE = 2
_PATIENCE = 0.005  # seconds, after which a job is taken to be waiting and another is started
Job = tuple["asyncio.Future[Any]", Callable[[], object]]


class ElasticPool(ThreadPoolExecutor):
    """Unlike the standard pool it has no most threads, and lets idle ones go, since each holds 80 KB."""

    def __init__(self) -> None:
        super().__init__()  # asyncio takes only this class, though none of it is used
        self._loop = asyncio.get_running_loop()
        self._idle: list[SimpleQueue[Job]] = []  # the latest is used first, so that the others run out of time
        self._queued: deque[Job] = deque()
        self._recent: set[asyncio.Future[Any]] = set()  # the jobs that are running and have not yet proved slow
        self._started = 0
        self._watching = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Returns the loop's own kind of future, which saves wrapping one in the other for every move."""
        self._queued.append((future := self._loop.create_future(), partial(fn, *args, **kwargs)))
        self._start_some()
        return future

    def _start_some(self) -> None:
        while self._queued and len(self._recent) < _AT_ONCE:
            # The newest and the oldest take turns, so that one player's save does not wait behind a burst.
            job = self._queued.pop() if self._started % 2 else self._queued.popleft()
            self._started += 1
            self._recent.add(job[0])
            try:
                inbox = self._idle.pop()
            except IndexError:
                threading.Thread(target=self._work, args=[inbox := SimpleQueue()]).start()
            inbox.put(job)
        if self._queued and not self._watching:
            self._watching = True
            self._loop.call_later(_PATIENCE, self._look_again, [*self._recent])

    def _look_again(self, were_running: list["asyncio.Future[Any]"]) -> None:
        self._watching = False
        self._recent.difference_update(were_running)
        self._start_some()

    def _work(self, inbox: SimpleQueue[Job]) -> None:
        while True:
            try:
                self._do(inbox, *inbox.get(timeout=_IDLE_SECONDS))
            except Empty:
                with suppress(ValueError):  # it has just been chosen, and a job is on its way
                    self._idle.remove(inbox)
                    return

    def _do(self, inbox: SimpleQueue[Job], future: "asyncio.Future[Any]", work: Callable[[], object]) -> None:
        outcome: list[Any] = [future]  # emptied by _settle, or the future and a traceback would make a cycle
        del future
        try:
            outcome += work(), None
        except BaseException as error:
            outcome += None, error
        self._idle.append(inbox)
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._settle, outcome)

    def _settle(self, outcome: list[Any]) -> None:
        future, result, error = outcome
        outcome.clear()
        if not future.done():
            future.set_exception(error) if error else future.set_result(result)
        self._recent.discard(future)
        self._start_some()
