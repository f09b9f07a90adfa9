"""One SSH session: a terminal or a command, from its request to its exit status."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import asyncssh

from ..errors import Refusal, complaint
from ..screens import chain, menu
from ..screens.visit import Visit
from ..store.site import Account
from ..terminal.console import Console
from ..text import harmless
from . import programs
from .allowance import Allowance
from .requests import InChild, Printed
from .wire import MOST_UNSENT, Wire

if TYPE_CHECKING:
    from .service import Service

KEYS_A_SECOND = 40
_SLICE = 32
_MOST_UNREAD = 16_000

log = logging.getLogger("vanna")


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, service: "Service", wire: Wire, account: Account) -> None:
        self._service, self.wire, self.account = service, wire, account
        self.visit: Visit | None = None
        self.since = self.active = time.monotonic()
        self.unread = bytearray()
        self.input_ended = False
        self.on_input: Callable[[], None] | None = None  # whoever takes from `unread`
        self._task: asyncio.Task[None] | None = None
        self._typing = Allowance(KEYS_A_SECOND, KEYS_A_SECOND)
        self._queued = False
        self._parting = ""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        environment = {
            name.decode(): value.decode(errors="replace") for name, value in channel.get_environment_bytes().items()
        }
        self.console = Console(self, channel.get_terminal_type(), environment, *channel.get_terminal_size()[:2])
        self.wire.session_started()
        self._task = self._service.started(self, self._run(channel.get_command()))

    def connection_lost(self, exc: Exception | None) -> None:
        self.on_input = None
        if self._task:
            self._task.cancel()

    def end(self, reason: str) -> None:
        """Restore the terminal, and say why."""
        self._parting = reason
        if self._task:
            self._task.cancel()

    def last_active(self) -> float:
        """Watching a game that is moving is not being idle."""
        table = self.visit and self.visit.watching
        return max(self.active, table.moved if table else 0)

    # In

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.active = time.monotonic()
        self.unread += data
        if self.on_input:
            self.on_input()
        if len(self.unread) > _MOST_UNREAD:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self.input_ended = True
        if self.on_input:
            self.on_input()
        return True

    def taken(self, size: int) -> None:
        was_full = len(self.unread) > _MOST_UNREAD
        del self.unread[:size]
        if was_full and len(self.unread) <= _MOST_UNREAD:
            asyncio.get_running_loop().call_soon(self._channel.resume_reading)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._task:
            self.console.resize(width, height)

    def _feed_keys(self) -> None:
        """At once at a person's pace, and otherwise by the slow lane. Nothing is dropped: a flood just waits."""
        if self._queued:
            return
        if len(self.unread) <= _SLICE and self._typing.take(len(self.unread)):
            self._feed_a_slice()
        else:
            self._queued = True
            self._service.gate.slow_lane.join(self._feed_a_slice)

    def _feed_a_slice(self) -> None:
        self._queued = False
        if self.on_input != self._feed_keys:  # it has ended, or a program has the terminal
            return
        if len(self.console.keys) >= _MOST_UNREAD:
            self._queued = True
            asyncio.get_running_loop().call_later(0.2, self._feed_a_slice)
            return
        data = bytes(self.unread[:_SLICE])
        self.taken(len(data))
        self.console.feed(data)
        if self.unread:
            self._feed_keys()
        elif self.input_ended:
            self.console.end_input()

    # Out

    def write(self, data: bytes, errors: bool = False) -> None:
        channel = self._channel
        if channel.is_closing():
            return
        channel.write(data, asyncssh.EXTENDED_DATA_STDERR if errors and not self.console.has_pty else None)
        if channel.get_write_buffer_size() > MOST_UNSENT:
            self.wire.pause_writing()

    @property
    def backed_up(self) -> bool:
        return self._channel.get_write_buffer_size() + self.wire.transport.get_write_buffer_size() > MOST_UNSENT // 4

    def _print(self, text: str, errors: bool = False) -> None:
        self.write((text.replace("\n", "\r\n") if self.console.has_pty else text).encode(), errors)

    # The work

    async def run(self, command: list[str], variables: Mapping[str, str]) -> int:
        with self._service.program_slot():
            return await programs.run(self, command, variables, self._service.site.root, on_pty=True)

    async def _run(self, command: str | None) -> None:
        status = 2
        try:
            status = await self._serve(command)
        except (Refusal, OSError) as error:
            self._print(harmless(complaint(error)) + "\n", errors=True)
        except asyncio.CancelledError:
            status = 1
            self._print(f"\n{self._parting}\n", errors=True)
        except Exception:
            log.exception("the session of %s crashed", self.account.name)
            self._print("vanna: sorry, something went wrong; it is in the sysop's log\n", errors=True)
        self._channel.exit(status)
        self.visit = self.on_input = self._task = None
        del self.console  # it refers back to this, and cycles are seldom searched for

    async def _serve(self, command: str | None) -> int:
        service = self._service
        request: Printed | InChild | chain.Interactive = chain.Interactive(menu.main_menu, chains=True)
        if command and command.strip():
            request = await asyncio.to_thread(service.interpret, service.site, self.account, command)
        if isinstance(request, Printed):
            self._print(request.out)
            self._print(request.errors, errors=True)
            return request.status
        if isinstance(request, InChild):
            variables = os.environ | {"TERM": "xterm" if not self.console.dumb else "dumb", "PYTHONUTF8": "1"}
            async with service.command_slot(self):
                return await programs.run(self, request.command, variables, service.site.root, self.console.has_pty)
        self.visit = Visit(service.lobby, self.account, self.console, service.settings.motd)
        self.on_input = self._feed_keys
        self._feed_keys()
        return await chain.attend(self.visit, request)
