"""The door for the host's Unix users: a socket that anyone may open, where the kernel says who it is."""

import asyncio
import json
import logging
import socket
import struct
from contextlib import suppress

import msgspec

from .. import frames
from ..allowance import Allowance
from ..errors import Refusal, complaint, explain
from ..settings.ini import MOST_BYTES
from ..store import config, statistics
from ..store.work import for_account
from .client import Client, Clients
from .limits import FRAMES, MOST_UNSENT
from .login import log_in_unix_user
from .session import Opening, Session

_OPENING_SECONDS = 10
_LONGEST_STATISTICS = 4000
_CREDENTIALS = struct.Struct("iII")  # pid, uid, gid

log = logging.getLogger("vanna")


class Request(msgspec.Struct):
    version: int
    command: str
    term: str | None
    environment: dict[str, str]
    width: int
    height: int
    modes: dict[str, int]
    own_ini: str = ""  # the text of the VANNA.INI in their own config folder
    own_statistics: str = ""  # and of the VANNA.STA there
    own_chain: bool = False  # their end will run it, so ours must not
    file_name: str = ""  # of the file that is being sent as standard input
    address: str = ""  # where they came from, if by the host's sshd; only they can vouch for it


class LocalConnection:
    """One connection, which carries one session. It is that session's Channel."""

    def __init__(self, clients: Clients, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients, self._reader, self._writer = clients, reader, writer
        self._session: Session | None = None
        self._may_read = asyncio.Event()
        self._may_read.set()
        self._newline = b"\n"

    async def serve(self) -> None:
        line, limits, drop = (
            self._writer.get_extra_info("socket"),
            self._clients.shared.limits,
            self._writer.transport.abort,
        )
        uid = _CREDENTIALS.unpack(line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size))[1]
        source = f"uid {uid}"
        try:
            limits.admit(source, drop)
            try:
                await self._attend(uid, source)
            finally:
                limits.release(source, drop)
        except (Refusal, OSError) as error:
            log.info("refused %s: %s", source, explain(error, whole_path=True))
            self.write(complaint(error).encode() + self._newline, errors=True)
            self.exit(2)
        except (EOFError, msgspec.DecodeError, struct.error):
            log.info("dropped %s: what it sent made no sense", source)
        self._writer.close()

    async def _attend(self, uid: int, source: str) -> None:
        lobby, limits, _ = self._clients.shared
        async with asyncio.timeout(_OPENING_SECONDS):
            request = msgspec.json.decode((await self._next_frame())[1], type=Request)
        self._newline = b"\n" if request.term is None else b"\r\n"
        if request.version != frames.VERSION:
            raise Refusal("the server is of another version than this command; ask the sysop to restart it")
        address = request.address[:50] or source
        account = await log_in_unix_user(lobby.site, limits, uid, address)
        limits.logged_in(self._writer.transport.abort)
        with suppress(Refusal, OSError):  # settings must not stop a login
            if request.own_ini:
                await for_account(account, config.adopt_changes, lobby.site, account, request.own_ini[:MOST_BYTES])
        with suppress(Refusal, OSError):
            if text := request.own_statistics[:_LONGEST_STATISTICS]:
                await asyncio.to_thread(statistics.carry_over, lobby.site, account, uid, text)
        client = Client(self._clients, account, address, self._writer.transport.abort)
        size = max(request.width, 0), max(request.height, 0)
        opening = Opening(
            request.command,
            request.term,
            request.environment,
            *size,
            request.modes,
            not request.own_chain,
            request.file_name,
        )
        session = self._session = client.open_session(self, opening)
        try:
            with suppress(EOFError, ConnectionError):
                await self._pass_input(session)
        finally:
            session.end()
            client.lost()

    async def _next_frame(self) -> tuple[bytes, bytes]:
        kind, length = frames.HEADER.unpack(await self._reader.readexactly(frames.HEADER.size))
        if length > frames.LONGEST_FRAME:
            raise Refusal("that message is too long")
        return kind, await self._reader.readexactly(length)

    async def _pass_input(self, session: Session) -> None:
        allowance = Allowance(*FRAMES)
        while True:
            await self._may_read.wait()
            await allowance.wait()
            match await self._next_frame():
                case [frames.INPUT, data]:
                    session.received(data)
                case [frames.RESIZE, data]:
                    session.console.resize(*frames.SIZE.unpack(data))
                case _:
                    session.input_has_ended()

    # The session's side

    @property
    def backed_up(self) -> bool:
        return self._writer.transport.get_write_buffer_size() > MOST_UNSENT // 4

    def write(self, data: bytes, errors: bool = False) -> None:
        self._send(frames.ERRORS if errors else frames.OUTPUT, data)

    def _send(self, kind: bytes, data: bytes) -> None:
        transport = self._writer.transport
        if transport.is_closing() or not data:
            return
        transport.write(frames.frame(kind, data))
        if transport.get_write_buffer_size() > MOST_UNSENT:
            log.info("dropped a Unix user who is not reading")
            transport.abort()
            self._may_read.set()

    def pause_reading(self) -> None:
        self._may_read.clear()

    def resume_reading(self) -> None:
        self._may_read.set()

    def exit(self, status: int) -> None:
        score = self._session.visit.score if self._session and self._session.visit else 0
        self._send(frames.EXIT, json.dumps({"status": status, "score": score}).encode())
        self._session = None
        self._writer.close()
        self._may_read.set()
