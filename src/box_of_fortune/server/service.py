"""The running service: listening, who is here, the sysop's orders, reloading and stopping."""

import asyncio
import json
import logging
import os
import resource
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import asyncssh
import uvloop

from ..errors import Refusal, explain
from ..play.dealer import playable
from ..play.lobby import Lobby
from ..settings.service import ServiceSettings
from ..store import config
from ..store.puzzle_store import locate
from ..store.site import Site
from ..terminal.console import LOCALE_VARIABLES
from ..text import to_ascii
from . import algorithms, control
from .garbage import GarbageCollector
from .gate import Gate
from .log import logging_to
from .login import CLOSING_SECONDS, Login
from .requests import Interpreter
from .session import Session
from .wire import Wire

LOGIN_SECONDS = 90
COMMANDS_AT_ONCE, COMMANDS_AN_ACCOUNT, COMMAND_SECONDS = 16, 2, 600

log = logging.getLogger("vanna")


def serve(
    site: Site, listen: str | None, port: int | None, interpret: Interpreter, ready: Callable[[str, int], None]
) -> None:
    with suppress(ValueError, OSError):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    sys.setswitchinterval(0.0005)  # a thread that is parsing a file gives way to the event loop this soon
    with control.sole_server(site), logging_to(site):
        uvloop.run(Service(site, interpret).run(listen, port, ready))


class Service:
    def __init__(self, site: Site, interpret: Interpreter) -> None:
        self.site, self.interpret = site, interpret
        self.lobby = Lobby(site)
        self.garbage = GarbageCollector()
        self.gate = Gate(ServiceSettings())
        self._sessions: dict[Session, asyncio.Task[None]] = {}
        self.logins: set[Login] = set()  # connections that have logged in
        self._programs = 0
        self._commands = asyncio.Semaphore(COMMANDS_AT_ONCE)
        self._commands_of: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._started = time.monotonic()
        self._signals: asyncio.Queue[int] = asyncio.Queue()
        self._arriving: Wire | None = None

    @property
    def settings(self) -> ServiceSettings:
        return self.gate.settings

    async def run(self, listen: str | None, port: int | None, ready: Callable[[str, int], None]) -> None:
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._signals.put_nowait, number)
        handshake = await self._load()
        playable(locate(self.site, None, config.read(self.site, None).settings.data))
        self._address = listen or self.settings.listen
        acceptor = await self._listen(self.settings.port if port is None else port, handshake)
        self._port = self.lobby.port = acceptor.get_port()
        desk = await asyncio.start_unix_server(
            self._answer, sock=control.listening_socket(self.site.private / control.SOCKET, 0o600)
        )
        self.garbage.take_over()
        log.info("listening on %s port %d", self._address, self._port)
        ready(self._address, self._port)
        while await self._signals.get() == signal.SIGHUP:
            try:
                acceptor.update(**await self._load())
                log.info("reloaded SERVER.INI")
            except (Refusal, OSError) as error:
                log.error("not reloaded: %s", explain(error))
        acceptor.close()
        desk.close()
        (self.site.private / control.SOCKET).unlink(missing_ok=True)
        await self._stop()

    async def _load(self) -> dict[str, Any]:
        service = await asyncio.to_thread(self.site.service)
        if service.unreadable:  # the defaults might open what the sysop has closed
            raise Refusal(service.problems[0])
        for problem in service.problems + (await asyncio.to_thread(config.read, self.site, None)).problems:
            log.warning("%s", problem)
        self.gate.settings = service.settings
        self.lobby.allow_chat(service.settings.chat)
        return await asyncio.to_thread(algorithms.handshake_options, self.site, service.settings.legacy)

    async def _listen(self, port: int, handshake: dict[str, Any]) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                "" if self._address == "*" else self._address,
                port,
                tunnel=cast(Any, self),  # see create_server
                config=None,
                server_factory=lambda: Login(self, cast(Wire, self._arriving)),
                server_version="BoxOfFortune",
                login_timeout=LOGIN_SECONDS,
                max_startups=None,  # the gate counts these
                max_auth_tries=40,  # an agent may hold many keys; Login counts passwords
                max_sessions=4,
                accept_env=list(LOCALE_VARIABLES),
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
                encoding=None,
                line_editor=False,
                window=32_768,
                **handshake,
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise Refusal(f"cannot listen on {self._address} port {port}: {cause}") from None

    async def create_server(self, factory: Callable[[str, int], Any], host: str, port: int) -> asyncio.Server:
        """asyncssh lets its `tunnel` supply the listener, which is how a Wire gets under each connection."""

        def make_ssh(wire: Wire) -> Any:
            self._arriving = wire  # asyncssh asks for the Login at once, in connection_made
            return factory(wire.address, 0)

        return await asyncio.get_running_loop().create_server(
            lambda: Wire(self.gate, make_ssh), host or None, port, backlog=1024
        )

    async def _stop(self) -> None:
        log.info("stopping")
        for login in self.logins:
            login.end("The service is stopping. An account's game is saved: log in again soon to resume it.")
        await asyncio.gather(*self._sessions.values(), return_exceptions=True)
        await self.lobby.settle()
        give_up = time.monotonic() + CLOSING_SECONDS
        while self.logins and time.monotonic() < give_up:
            await asyncio.sleep(0.02)

    # For sessions

    def started(self, session: Session, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = self._sessions[session] = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._sessions.pop(session))
        return task

    @contextmanager
    def program_slot(self) -> Iterator[None]:
        if self._programs >= self.settings.maxprograms:
            raise Refusal("too many programs are running; try again soon")
        self._programs += 1
        try:
            yield
        finally:
            self._programs -= 1

    @asynccontextmanager
    async def command_slot(self, session: Session) -> AsyncIterator[None]:
        owner = session.account.name if session.account.folder else session.wire.source
        own = self._commands_of.setdefault(owner, asyncio.Semaphore(COMMANDS_AN_ACCOUNT))
        try:
            async with asyncio.timeout(COMMAND_SECONDS), own, self._commands:
                yield
        except TimeoutError:
            raise Refusal(f"the command took over {COMMAND_SECONDS // 60} minutes, and was stopped") from None

    # For the sysop

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ValueError, KeyError, TypeError, OSError):
            request = json.loads(await reader.readline())
            orders: dict[str, Callable[..., object]] = {
                "who": self._who,
                "kick": self._kick,
                "say": self._say,
                "status": self._status,
                "reload": lambda: self._signals.put_nowait(signal.SIGHUP),
            }
            writer.write(json.dumps(orders[request.pop("command")](**request)).encode() + b"\n")
            await writer.drain()
        writer.close()

    def _who(self) -> list[dict[str, object]]:
        now = time.monotonic()
        return [
            {
                "account": session.account.name,
                "address": session.wire.address,
                "seconds": int(now - session.since),
                "idle": int(now - session.active),
                "doing": session.visit.doing if session.visit else "command",
            }
            for session in self._sessions
        ]

    def _kick(self, account: str, reason: str) -> int:
        logins = [login for login in self.logins if login.account and login.account.name == account]
        for login in logins:
            login.end(to_ascii(reason))
        log.info("kicked %s", account)
        return len(logins)

    def _say(self, text: str) -> int:
        visits = [session.visit for session in self._sessions if session.visit]
        for visit in visits:
            visit.announce(f"Sysop: {to_ascii(text)}")
        return len(visits)

    def _status(self) -> dict[str, object]:
        tables = self.lobby.tables
        return {
            "running": True,
            "pid": os.getpid(),
            "listen": self._address,
            "port": self._port,
            "uptime": int(time.monotonic() - self._started),
            "connections": self.gate.connections,
            "sessions": len(self._sessions),
            "games": sum(table.started for table in tables),
            "tables": sum(bool(table.match.code) for table in tables),
            "programs": self._programs,
            "tasks": len(asyncio.all_tasks()),
        }
