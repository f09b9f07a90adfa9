"""Work on an account's files, kept from delaying anyone else.

It is done in a thread. If the account's files are large it is done in a process of the account's own, at the lowest
priority, since parsing them in a thread would slow every other player.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache

from ..child import IDLE_SECONDS, LOWEST_PRIORITY, Child, Ended
from .site import Account

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_CHILDREN = 8
_LARGE = {".DAT": 100_000, ".INI": 8_000}  # bytes of each kind in all; each is a few milliseconds of parsing

_children: TTLCache[Path, Child] = TTLCache(MOST_CHILDREN, 0.8 * IDLE_SECONDS)
_turns: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


async def for_account(account: Account | None, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    if not account or not (folder := account.folder) or account.in_shell:
        return await asyncio.to_thread(work, *arguments)
    if done := await asyncio.to_thread(lambda: [] if _has_large_files(folder) else [work(*arguments)]):
        return done[0]
    # Its jobs queue here, where they hold no thread that another account's job could use.
    async with _turns.setdefault(folder, asyncio.Lock()):
        child = _children[folder] = _children.get(folder) or await asyncio.to_thread(Child, LOWEST_PRIORITY)
        try:
            return await asyncio.to_thread(lambda: child.call(work, *arguments))
        except Ended:
            _children.pop(folder, None)
            raise


def _has_large_files(folder: Path) -> bool:
    room = dict(_LARGE)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if (kind := entry.name[-4:].upper()) in room:
                room[kind] -= entry.stat().st_size
    return min(room.values()) < 0
