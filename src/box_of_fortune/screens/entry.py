"""A whole visit: what was asked for, then whatever CHAIN names."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ..terminal.console import InputEnded
from . import chain
from .visit import Visit


class Interactive(NamedTuple):
    """A command that needs a terminal."""

    activity: Callable[[Visit], Awaitable[list[str] | None]]  # returns lines to leave on the terminal
    chains: bool = False
    plain: bool = False
    any_chain: bool = False


async def attend(visit: Visit, request: Interactive) -> int:
    """Returns the exit status. However it ends, the terminal is restored."""
    present, name = visit.lobby.present, visit.account.name
    present[name] += 1
    try:
        visit.plain_only |= request.plain
        visit.any_chain = request.any_chain
        await visit.read_settings()
        visit.print(await request.activity(visit) or [])
        return await chain.run(visit) if request.chains else 0
    except InputEnded:
        return 0
    finally:
        present[name] -= 1
        if not present[name]:
            del present[name]
        visit.restore_terminal()
        visit.console.release_output()
