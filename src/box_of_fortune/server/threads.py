"""Threads for work that blocks. With a small pool, a few that wait for a lock would hold up everyone."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

_IDLE_SECONDS = 1
Job = tuple["Future[Any]", Callable[[], object]]


class ElasticPool(ThreadPoolExecutor):
    """Has a thread for every job. Unlike the standard pool it lets idle ones go, since each holds 80 KB."""

    def __init__(self) -> None:
        super().__init__()  # asyncio takes only this class, though none of it is used
        self._waiting: list[SimpleQueue[Job]] = []  # the latest is used first, so that the others run out of time

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        try:
            inbox = self._waiting.pop()
        except IndexError:
            threading.Thread(target=self._work, args=[inbox := SimpleQueue()]).start()
        inbox.put((future := Future[Any](), partial(fn, *args, **kwargs)))
        return future

    def _work(self, inbox: SimpleQueue[Job]) -> None:
        while True:
            try:
                _do(*inbox.get(timeout=_IDLE_SECONDS))
                self._waiting.append(inbox)
            except Empty:
                with suppress(ValueError):  # it has just been chosen, and a job is on its way
                    self._waiting.remove(inbox)
                    return


def _do(future: "Future[Any]", work: Callable[[], object]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
            del future  # or it and the traceback would make a cycle
