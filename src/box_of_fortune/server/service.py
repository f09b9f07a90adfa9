"""The running service: starting, reloading and stopping."""

import asyncio
import logging
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, NamedTuple

import uvloop

from ..errors import Refusal, explain
from ..play import dealer, saves
from ..play.lobby import Lobby
from ..settings.service import web_address
from ..store import bans, calendar, config, files
from ..store.puzzle_store import locate
from ..store.site import Site
from . import control
from .client import CLOSING_SECONDS, Clients
from .garbage import GarbageCollector
from .limits import Limits
from .local import LocalConnection
from .log import logging_to
from .orders import Orders
from .requests import Interpreter
from .session import Shared
from .ssh import algorithms
from .ssh.listener import Listener
from .threads import ElasticPool

_ANYONE = 0o666
_EVERY_ADDRESS = ("*", "0.0.0.0", "::")

log = logging.getLogger("vanna")


class Addresses(NamedTuple):
    """Those given on the command line, in place of SERVER.INI's."""

    listen: str | None
    port: int | None
    web: str | None


def serve(site: Site, given: Addresses, interpret: Interpreter, ready: Callable[[str, str], None]) -> None:
    """Calls `ready` with ssh's arguments for reaching it, and the page's link if there is one."""
    with suppress(ValueError, OSError):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    sys.setswitchinterval(0.0005)  # a thread that is parsing a file gives way to the event loop this soon
    with control.sole_server(site), logging_to(site):
        uvloop.run(Service(site, interpret).run(given, ready))


class Service:
    """Opens the doors, and obeys signals."""

    def __init__(self, site: Site, interpret: Interpreter) -> None:
        self._site, self._lobby, self._limits = site, Lobby(site), Limits()
        self._clients = Clients(Shared(self._lobby, self._limits, interpret))
        self._signals: asyncio.Queue[int] = asyncio.Queue()
        self._players_socket: asyncio.Server | None = None

    async def run(self, given: Addresses, ready: Callable[[str, str], None]) -> None:
        loop, garbage = asyncio.get_running_loop(), GarbageCollector()
        loop.set_default_executor(ElasticPool())
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._signals.put_nowait, number)
        handshake = await self._load()
        dealer.playable(locate(self._site, None, config.read(self._site, None).settings.data))
        with suppress(OSError, files.Busy):
            calendar.note_servers_zone(self._site)
            saves.prune_unclaimed(self._site)
            with bans.changing(self._site):  # so that they need not be worked out again
                pass
        settings = self._limits.settings
        listen, port = given.listen or settings.listen, settings.port if given.port is None else given.port
        with ExitStack() as doors:
            acceptor = await Listener(self._clients, garbage).listen(listen, port, handshake)
            doors.callback(acceptor.close)
            port = acceptor.get_port()
            web = await self._open_web_port(doors, given.web or settings.web)
            self._publish_addresses((listen, port), web)
            await self._open_control_socket(doors, {"listen": listen, "port": port, "web": self._lobby.link or None})
            doors.callback(self._close_players_socket)
            await self._open_or_close_players_socket()
            garbage.take_over()
            log.info("listening on %s port %d", listen, port)
            ready(self._lobby.address, self._lobby.link)
            while await self._signals.get() == signal.SIGHUP:
                try:
                    acceptor.update(**await self._load())
                    self._publish_addresses((listen, port), web)
                    await self._open_or_close_players_socket()
                    log.info("reloaded SERVER.INI")
                except (Refusal, OSError) as error:
                    log.error("not reloaded: %s", explain(error, whole_path=True))
        await self._stop()

    async def _load(self) -> dict[str, Any]:
        service = await asyncio.to_thread(self._site.service)
        if service.unreadable:  # the defaults might open what the sysop has closed
            raise Refusal(service.problems[0])
        for problem in service.problems + (await asyncio.to_thread(config.read, self._site, None)).problems:
            log.warning("%s", problem)
        self._limits.bans = await asyncio.to_thread(bans.read, self._site)
        self._limits.apply(service.settings)
        self._lobby.guests = service.settings.guests
        self._lobby.allow_chat(service.settings.chat)
        return await asyncio.to_thread(algorithms.handshake_options, self._site, service.settings.legacy)

    async def _open_web_port(self, doors: ExitStack, wanted: str) -> tuple[str, int] | None:
        if not wanted:
            return None
        from .web import connection  # a site with no web port need not hold the library

        address, port = web_address(wanted)
        server = await connection.listen(self._clients, address, port)
        doors.callback(server.close)
        log.info("serving the page on %s port %d", address, port := server.sockets[0].getsockname()[1])
        return address, port

    def _publish_addresses(self, ssh: tuple[str, int], web: tuple[str, int] | None) -> None:
        settings = self._limits.settings

        def public(address: str) -> str:
            return socket.gethostname() if address in _EVERY_ADDRESS else address

        self._lobby.address = f"-p {ssh[1]} NAME@{settings.hostname or public(ssh[0])}"
        if web:
            host = (web[0] in _EVERY_ADDRESS and settings.hostname) or public(web[0])
            self._lobby.link = settings.weburl.rstrip("/") or f"http://{f'[{host}]' if ':' in host else host}:{web[1]}"

    async def _open_control_socket(self, doors: ExitStack, about: dict[str, object]) -> None:
        orders = Orders(self._clients, about, reload=partial(self._signals.put_nowait, signal.SIGHUP))
        path = self._site.private / control.SOCKET
        try:
            server = await asyncio.start_unix_server(
                orders.answer, sock=control.listening_socket(path, files.PRIVATE_FILE)
            )
        except OSError as error:  # games can still be played on a disk that is full or read-only
            log.warning("no control socket (%s), so `who`, `kick` and the like will not work", error.strerror)
            return
        doors.callback(control.remove_socket, path)
        doors.callback(server.close)

    async def _open_or_close_players_socket(self) -> None:
        if not self._limits.settings.local:
            self._close_players_socket()
        elif not self._players_socket:
            try:
                self._players_socket = await asyncio.start_unix_server(
                    lambda reader, writer: LocalConnection(self._clients, reader, writer).serve(),
                    sock=control.listening_socket(self._site.players_socket, _ANYONE),
                    backlog=1024,
                )
            except OSError as error:
                log.warning("no socket for the host's Unix users (%s)", error.strerror)

    def _close_players_socket(self) -> None:
        if self._players_socket:
            self._players_socket.close()
        self._players_socket = None
        control.remove_socket(self._site.players_socket)

    async def _stop(self) -> None:
        log.info("stopping")
        self._lobby.stopping = True
        for client in self._clients.connected:
            way_back = "choose Resume" if client.account.folder else "join your table again if you were at one"
            client.end(f"The service is stopping. Log in again soon, and {way_back}.")
        await asyncio.gather(*(session.task for session in self._clients.sessions), return_exceptions=True)
        await self._lobby.settle()
        give_up = time.monotonic() + CLOSING_SECONDS
        while self._clients.connected and time.monotonic() < give_up:
            await asyncio.sleep(0.02)
