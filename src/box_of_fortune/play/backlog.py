"""Writes that the disk has refused, tried again until it takes them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from ..errors import Refusal, explain
from ..store.files import Busy
from .saves import KEPT, SaveFile

RETRY_SECONDS = 2

log = logging.getLogger("vanna")


class Backlog:
    """Holds each job by a key. A job must be safe to do twice. No timer runs while there are none."""

    def __init__(self) -> None:
        self.unsaved: dict[str, SaveFile] = {}  # by game id; a game is resumed from here, not from the disk
        self._jobs: dict[Hashable, Callable[[], Awaitable[object]]] = {}
        self._retrying: asyncio.Task[None] | None = None

    def add(self, key: Hashable, job: Callable[[], Awaitable[object]]) -> None:
        self._jobs[key] = job
        if not self._retrying or self._retrying.done():
            self._retrying = asyncio.create_task(self._retry())

    def add_save(self, save: SaveFile) -> None:
        self.unsaved.pop(save.match.id, None)
        self.unsaved[save.match.id] = save
        self.add(("save", save.match.id), partial(self._save, save))
        # Memory is bounded as the disk is. A game that is still being played comes back at its next move.
        for match_id in [key for key, each in self.unsaved.items() if each.match.opener == save.match.opener][
            : -3 * KEPT
        ]:
            self.drop_save(match_id)

    def drop_save(self, match_id: str) -> None:
        self.unsaved.pop(match_id, None)
        self._jobs.pop(("save", match_id), None)

    def is_finishing(self, match_id: str) -> bool:
        return ("results", match_id) in self._jobs

    async def _save(self, save: SaveFile) -> None:
        match = save.match
        await asyncio.to_thread(save.write)
        if save.match is match:
            self.drop_save(match.id)

    async def _retry(self) -> None:
        while self._jobs:
            await asyncio.sleep(RETRY_SECONDS)
            await self._try_each()

    async def _try_each(self) -> None:
        for key, job in list(self._jobs.items()):
            try:
                await job()
            except (OSError, Busy):
                continue
            except Refusal as refusal:
                log.error("given up: %s", explain(refusal))
            if self._jobs.get(key) is job:
                del self._jobs[key]

    async def close(self) -> None:
        """Tries once more, as the process is about to end."""
        if self._retrying:
            self._retrying.cancel()
        await self._try_each()
        if self._jobs:
            log.error("stopping with %d writes that the disk has refused", len(self._jobs))
