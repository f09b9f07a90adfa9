"""One session, whichever door it came by: a terminal or a command, from its request to its exit status."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from ..child import LOWEST_PRIORITY
from ..errors import Refusal, complaint
from ..frames import SENT_FILE
from ..play.lobby import Lobby
from ..screens import entry, menu
from ..screens.visit import Visit
from ..store.site import Account
from ..store.work import for_account
from ..terminal.console import Console
from ..terminal.page import Page
from ..text import harmless
from . import children
from .limits import Limits
from .requests import InChild, Interpreter, Printed

_SLICE = 32
_MOST_UNREAD = 16_000
_MOST_WAITING_KEYS = 1000
_KEYS_A_TURN = 8  # what one turn at waiting keys takes from the allowance

log = logging.getLogger("vanna")


class Channel(Protocol):
    """What a door provides for one session."""

    @property
    def backed_up(self) -> bool:
        """Says whether so much output is waiting that a program should pause."""

    def write(self, data: bytes, errors: bool = False) -> None: ...

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...

    def exit(self, status: int) -> None: ...


class Opening(NamedTuple):
    """What the other end has asked for."""

    command: str | None
    term: str | None  # None is no pty
    environment: Mapping[str, str]
    width: int
    height: int
    modes: Mapping[str, int]  # of its terminal, by their names in RFC 4254, section 8
    may_chain: bool = True
    file_name: str = ""  # a name in the command that stands for standard input
    page: Page | None = None  # a browser's


class Shared(NamedTuple):
    """What all sessions use."""

    lobby: Lobby
    limits: Limits
    interpret: Interpreter


class Session:
    """Its door calls `received`, `input_has_ended`, `console.resize` and, when the line goes, `end`."""

    def __init__(self, shared: Shared, channel: Channel, account: Account, origin: str, opening: Opening) -> None:
        self._shared, self._channel, self.account, self._origin = shared, channel, account, origin
        self.write = channel.write
        self.console = Console(self, opening.term, opening.environment, opening.width, opening.height, opening.page)
        self.modes = opening.modes
        self.visit: Visit | None = None
        self.since = self.active = time.monotonic()
        self.unread = bytearray()
        self.input_ended = False
        self.on_input: Callable[[], None] | None = None  # whoever takes from `unread`
        self.on_end: Callable[[Session], None] | None = None
        self._typing = shared.limits.keys_of(account.name if account.folder else None)
        self._queued = False
        self._parting: str | None = None
        self.task = asyncio.create_task(self._run(opening))

    def end(self, reason: str = "") -> None:
        """Restores the terminal, and says why."""
        if self._parting is None:  # only once, so that the clearing up is not cut short
            self._parting, self.on_input = reason, None
            asyncio.get_running_loop().call_soon(self.task.cancel)  # by when the task has begun

    def last_active(self) -> float:
        return max(self.active, self.visit.watched_at if self.visit else 0)

    # In

    def received(self, data: bytes) -> None:
        self.active = time.monotonic()
        self.unread += data
        if self.on_input:
            self.on_input()
        if len(self.unread) > _MOST_UNREAD:
            self._channel.pause_reading()

    def input_has_ended(self) -> None:
        self.input_ended = True
        if self.on_input:
            self.on_input()

    def take_input(self, most: int) -> bytes:
        data, was_full = bytes(self.unread[:most]), len(self.unread) > _MOST_UNREAD
        del self.unread[:most]
        if was_full and len(self.unread) <= _MOST_UNREAD:
            asyncio.get_running_loop().call_soon(self._channel.resume_reading)
        return data

    def _feed_keys(self) -> None:
        """At once at a person's pace, and otherwise by the slow lane. Nothing is dropped: a flood just waits."""
        if self._queued:
            return
        if len(self.unread) <= _SLICE and self._typing.take(len(self.unread)):
            self._feed_a_slice()
        else:
            self._queued = True
            self._shared.limits.keys_lane.join(self._origin, self._feed_a_slice)

    def _feed_a_slice(self) -> None:
        self._queued = False
        if self.on_input != self._feed_keys:  # it has ended, or a program has the terminal
            return
        if len(self.console.keys) >= _MOST_WAITING_KEYS:
            self._queued = True
            asyncio.get_running_loop().call_later(0.2, self._feed_a_slice)
            return
        self.console.feed(self.take_input(_SLICE))
        if self.unread:
            self._feed_keys()
        elif self.input_ended:
            self.console.end_input()

    async def wait_for_turn(self) -> None:
        await (
            asyncio.sleep(0) if self._typing.take(_KEYS_A_TURN) else self._shared.limits.keys_lane.wait(self._origin)
        )

    # Out

    @property
    def backed_up(self) -> bool:
        return self._channel.backed_up

    def _print(self, text: str, errors: bool = False) -> None:
        self.write(
            (text.replace("\r\n", "\n").replace("\n", "\r\n") if self.console.has_pty else text).encode(), errors
        )

    def _warn(self, line: str) -> None:
        self._print(harmless(line) + "\n", errors=True)

    # The work

    async def run(self, command: list[str], variables: Mapping[str, str], folder: Path | None) -> int:
        with self._shared.limits.program_slot(self.account.name if self.account.folder else None):
            try:
                return await children.run(self, command, variables, folder)
            finally:
                self._take_keys()

    def _take_keys(self) -> None:
        self.on_input = self._feed_keys
        self._feed_keys()

    async def _run(self, opening: Opening) -> None:
        status, limits, counted = 2, self._shared.limits, False
        try:
            if self.account.folder and not (self.account.sysop and opening.command):
                limits.open_session(self.account.name)
                counted = True
                await limits.starts.of(self.account.name).wait()
            status = await self._serve(opening)
        except (Refusal, OSError) as error:
            self._warn(complaint(error))
        except asyncio.CancelledError:
            status = 1
            self._print(f"\n{self._parting}\n", errors=True)
        except Exception:
            log.exception("the session of %s crashed", self.account.name)
            self._warn("vanna: sorry, something went wrong; it is in the sysop's log")
        if counted:
            limits.close_session(self.account.name)
        self._channel.exit(status)
        if self.on_end:
            self.on_end(self)
        self.visit = self.on_input = self.on_end = None
        del self.console.link  # it refers back to this, and cycles are seldom searched for

    async def _serve(self, opening: Opening) -> int:
        (lobby, limits, interpret), account = self._shared, self.account
        request: Printed | InChild | entry.Interactive = entry.Interactive(menu.main_menu, chains=True)
        if opening.command and opening.command.strip():
            request = await for_account(account, interpret, lobby.site, account, opening.command)
        if isinstance(request, Printed):
            self._print(request.out)
            self._print(request.errors, errors=True)
            return request.status
        if isinstance(request, InChild):
            variables = os.environ | {"TERM": "xterm" if not self.console.dumb else "dumb", "PYTHONUTF8": "1"}
            variables[SENT_FILE] = harmless(opening.file_name[:200])
            niceness = 5 if account.sysop else LOWEST_PRIORITY
            async with limits.command_slot(self._origin, account.sysop, self._warn):
                return await children.run(self, request.command, variables, lobby.site.root, niceness)
        self.visit = Visit(lobby, account, self.console, self._origin, limits.settings.motd)
        self._take_keys()
        return await entry.attend(self.visit, request._replace(chains=request.chains and opening.may_chain))
