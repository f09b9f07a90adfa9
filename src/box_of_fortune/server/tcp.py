"""The TCP connection under an SSH or a web one: admitted or refused before any other work, and its traffic bounded."""

import asyncio
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from ..allowance import Allowance
from ..errors import Refusal
from .limits import MOST_UNSENT, Limits, source_of

_BYTES_A_SECOND, _BURST = 4000, 8000
_SLICE = 4096
_KEEPALIVE = (("TCP_KEEPIDLE", 120), ("TCP_KEEPINTVL", 30), ("TCP_KEEPCNT", 4))  # in the kernel, so idle costs nothing
_QUICKACK = getattr(socket, "TCP_QUICKACK", None)

log = logging.getLogger("vanna")


class TcpConnection(asyncio.Protocol):
    """Stands between the socket and a door's own protocol. One that is refused has a moment in which to say why."""

    __slots__ = (
        "_allowance",
        "_counted",
        "_door",
        "_handshaking",
        "_held",
        "_limits",
        "_make_door",
        "_paused",
        "address",
        "refusal",
        "source",
        "transport",
    )

    def __init__(self, limits: Limits, make_door: Callable[["TcpConnection"], asyncio.Protocol]) -> None:
        self._limits, self._make_door = limits, make_door
        self._door: asyncio.Protocol | None = None
        self._handshaking, self._counted, self._paused = True, False, False
        self._held = b""  # received faster than the allowance
        self._allowance = Allowance(_BYTES_A_SECOND, _BURST)
        self.refusal = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.address: str = (transport.get_extra_info("peername") or ["unknown"])[0]
        self.source = source_of(self.address)
        try:
            self._limits.check_address(self.address)
            self._limits.admit(self.source, self.drop)
            self._counted = True
        except Refusal as refusal:
            self.refusal = str(refusal)
        for name, value in _KEEPALIVE:
            self._set(getattr(socket, name, None), value)
        self._set(socket.SO_SNDBUF, MOST_UNSENT // 4, socket.SOL_SOCKET)  # or the kernel would hold megabytes more
        self.transport.set_write_buffer_limits(MOST_UNSENT)
        self._door = self._make_door(self)
        self._door.connection_made(transport)

    def _set(self, option: int | None, value: int, level: int = socket.IPPROTO_TCP) -> None:
        with suppress(OSError):
            if option is not None:
                self.transport.get_extra_info("socket").setsockopt(level, option, value)

    def data_received(self, data: bytes) -> None:
        if not self._door:
            return
        if self._handshaking:
            self._set(_QUICKACK, 1)  # OpenSSH sends twice running, and would wait 40 ms for a delayed ACK
        if not self._held and self._allowance.take(len(data)):
            self._door.data_received(data)
            return
        if not self._held:
            self._limits.bytes_lane.join(self.source, self._pass_on_a_slice)
        self._held += data
        self.transport.pause_reading()

    def _pass_on_a_slice(self) -> None:
        if not self._door:
            return
        data, self._held = self._held[:_SLICE], self._held[_SLICE:]
        self._door.data_received(data)
        if self._held:
            self._limits.bytes_lane.join(self.source, self._pass_on_a_slice)
        else:
            self.pause(self._paused)

    def pause(self, paused: bool) -> None:
        """For a door whose protocol has no way of its own to make the other end wait."""
        self._paused = paused
        if not self.transport.is_closing():
            (self.transport.pause_reading if paused or self._held else self.transport.resume_reading)()

    def logged_in(self) -> None:
        self._limits.logged_in(self.drop)

    def stop_counting(self) -> None:
        if self._counted:
            self._counted = False
            self._limits.release(self.source, self.drop)

    def session_started(self) -> None:
        self._handshaking = False

    def drop(self) -> None:
        self.transport.abort()

    def eof_received(self) -> None:
        self.transport.abort()  # closing would wait for a client that has stopped reading

    def pause_writing(self) -> None:
        """The client has stopped reading, and MOST_UNSENT has piled up."""
        log.info("dropped %s: it is not reading", self.address)
        asyncio.get_running_loop().call_soon(self.drop)

    def connection_lost(self, error: Exception | None) -> None:
        self.stop_counting()
        if door := self._door:
            self._door = None
            door.connection_lost(error)


def cannot_listen(address: str, port: int, error: OSError) -> Refusal:
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    return Refusal(f"cannot listen on {address} port {port}: {cause}")
