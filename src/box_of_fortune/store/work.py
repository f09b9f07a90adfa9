"""Work on an account's files, kept from delaying anyone else.

It is done in a thread. If the account's files are large it is done in a process of the account's own, at the lowest
priority, since parsing them in a thread would slow every other player.
"""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from cachetools import TTLCache

from ..child import IDLE_SECONDS, LOWEST_PRIORITY, Child, Ended
from .site import Account

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_CHILDREN = 8
_LARGE = {".DAT": 100_000, ".INI": 8_000}  # bytes of each kind in all; each is a few milliseconds of parsing

_children: TTLCache[Path, Child] = TTLCache(MOST_CHILDREN, 0.8 * IDLE_SECONDS)
_guard = threading.Lock()


async def for_account(account: Account | None, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.to_thread(_do, account, work, arguments)


def _do(account: Account | None, work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    if not account or not account.folder or account.in_shell or not _has_large_files(account.folder):
        return work(*arguments)
    with _guard:
        child = _children[account.folder] = _children.get(account.folder) or Child(LOWEST_PRIORITY)
    try:
        return child.call(work, *arguments)
    except Ended:
        with _guard:
            _children.pop(account.folder, None)
        raise


def _has_large_files(folder: Path) -> bool:
    room = dict(_LARGE)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if (kind := entry.name[-4:].upper()) in room:
                room[kind] -= entry.stat().st_size
    return min(room.values()) < 0
