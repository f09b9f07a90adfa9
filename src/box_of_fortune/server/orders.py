"""The server's end of the control socket: what the sysop's commands ask of it."""

import asyncio
import json
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress

from ..errors import Refusal
from ..store import bans
from ..text import narrowed
from .client import Clients

log = logging.getLogger("vanna")


class Orders:
    """Answers one JSON request on each connection."""

    def __init__(self, clients: Clients, about: dict[str, object], reload: Callable[[], None]) -> None:
        self._clients, self._about, self._started = clients, about, time.monotonic()
        self._orders: dict[str, Callable[..., object]] = {
            "who": self._who,
            "kick": self._kick,
            "say": self._say,
            "status": self._status,
            "reload": reload,
        }

    async def answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(Refusal, ValueError, KeyError, TypeError, OSError):
            request = json.loads(await reader.readline())
            if request["command"] in ("kick", "reload"):  # so that a ban is in force before its command returns
                lobby, limits, _ = self._clients.shared
                limits.bans = await asyncio.to_thread(bans.read, lobby.site)
            writer.write(json.dumps(self._orders[request.pop("command")](**request)).encode() + b"\n")
            await writer.drain()
        writer.close()

    def _who(self) -> list[dict[str, object]]:
        now = time.monotonic()
        return [
            {
                "name": client.name,
                "account": session.account.name,
                "address": client.address,
                "seconds": int(now - session.since),
                "idle": int(now - session.active),
                "doing": session.visit.doing if session.visit else "command",
            }
            for session, client in self._clients.sessions.items()
        ]

    def _kick(self, reason: str, name: str = "", network: str = "") -> int:
        """The name is an account's, or one guest's."""
        connected = self._clients.connected
        kicked = [
            each
            for each in connected
            if name in (each.name, each.account.name) or (network and bans.is_within(each.address, network))
        ]
        for client in kicked:
            client.end(narrowed(reason))
        return len(kicked)

    def _say(self, text: str) -> int:
        visits = [session.visit for session in self._clients.sessions if session.visit]
        for visit in visits:
            visit.announce(f"Sysop: {narrowed(text)}")
        return len(visits)

    def _status(self) -> dict[str, object]:
        lobby, limits, _ = self._clients.shared
        return {
            "running": True,
            "pid": os.getpid(),
            **self._about,
            "uptime": int(time.monotonic() - self._started),
            "connections": limits.connections,
            "sessions": len(self._clients.sessions),
            "games": lobby.games,
            "tables": lobby.tables,
            "programs": len(limits.programs),
            "tasks": len(asyncio.all_tasks()),
        }
