"""A connection that has logged in, whichever door it came by."""

import asyncio
import logging
import time
from collections.abc import Callable
from itertools import count

from ..store.site import Account
from .limits import source_of
from .session import Channel, Opening, Session, Shared

CLOSING_SECONDS = 2  # for last words to be read

log = logging.getLogger("vanna")


class Clients:
    """Everyone who is logged in, and the sessions that are still running."""

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.connected: dict[Client, None] = {}  # in order of arrival
        self.sessions: dict[Session, Client] = {}
        self.guest_numbers = count(1)
        self._idle_check: asyncio.TimerHandle | None = None

    def watch_for_idlers(self) -> None:
        """One timer serves everyone, and runs only while someone is on."""
        limit = self.shared.limits.settings.idle * 60
        if limit and self.connected and not self._idle_check:
            left = min(client.last_active() for client in self.connected) + limit - time.monotonic()
            self._idle_check = asyncio.get_running_loop().call_later(max(left, limit / 60), self._end_idlers)

    def _end_idlers(self) -> None:
        self._idle_check, limit, now = None, self.shared.limits.settings.idle * 60, time.monotonic()
        for client in self.connected:
            if limit and not client.ending and now - client.last_active() >= limit:
                log.info("%s was idle, and is disconnected", client.name)
                client.end("You have been idle for a while, so goodbye for now.")
        self.watch_for_idlers()


class Client:
    """Opens sessions, and ends them when it is told to."""

    __slots__ = ("_clients", "_drop", "_sessions", "_since", "account", "address", "ending", "name")

    def __init__(self, clients: Clients, account: Account, address: str, drop: Callable[[], None]) -> None:
        self._clients, self.account, self.address, self._drop = clients, account, address, drop
        self._sessions: list[Session] = []
        self._since = time.monotonic()
        self.ending = False
        self.name = account.name if account.folder else f"{account.name}#{next(clients.guest_numbers)}"
        clients.connected[self] = None
        clients.watch_for_idlers()

    def open_session(self, channel: Channel, opening: Opening) -> Session:
        origin = self.account.name if self.account.folder else source_of(self.address)
        session = Session(self._clients.shared, channel, self.account, origin, opening)
        self._sessions.append(session)
        self._clients.sessions[session] = self
        session.on_end = self._session_ended
        if self.ending:
            session.end()
        return session

    def _session_ended(self, session: Session) -> None:
        self._since = time.monotonic()
        self._sessions.remove(session)
        del self._clients.sessions[session]

    def end(self, reason: str) -> None:
        self.ending = True
        for session in self._sessions:
            session.end(reason)
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._drop)

    def lost(self) -> None:
        """The door calls this when the connection has gone."""
        del self._clients.connected[self]

    def last_active(self) -> float:
        return max([self._since, *(session.last_active() for session in self._sessions)])
