"""Disk work, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Apart from the loop's own pool, so that a stuck lock on a shared file delays no login.
_shared_files = ThreadPoolExecutor(8, "shared-files")
_saves = ThreadPoolExecutor(4, "saves")


async def on_shared_files(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_shared_files, work, *arguments)


async def on_saves(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_saves, work, *arguments)
