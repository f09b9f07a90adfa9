"""The TCP connection under an SSH one: admitted or refused before any cryptography, and its traffic bounded."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from ...allowance import Allowance
from ...errors import Refusal
from ..limits import MOST_UNSENT, Limits, source_of

_BYTES_A_SECOND, _BURST = 4000, 8000
_SLICE = 4096
_KEEPALIVE = (("TCP_KEEPIDLE", 120), ("TCP_KEEPINTVL", 30), ("TCP_KEEPCNT", 4))  # in the kernel, so idle costs nothing
_QUICKACK = getattr(socket, "TCP_QUICKACK", None)

log = logging.getLogger("vanna")


class TcpConnection(asyncio.Protocol):
    """Stands between the socket and asyncssh."""

    __slots__ = (
        "_allowance",
        "_handshaking",
        "_held",
        "_limits",
        "_make_ssh",
        "_ssh",
        "address",
        "source",
        "transport",
    )

    def __init__(self, limits: Limits, make_ssh: Callable[["TcpConnection"], asyncio.Protocol]) -> None:
        self._limits, self._make_ssh = limits, make_ssh
        self._ssh: asyncio.Protocol | None = None
        self._handshaking = True
        self._held = b""  # received faster than the allowance
        self._allowance = Allowance(_BYTES_A_SECOND, _BURST)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.address: str = (transport.get_extra_info("peername") or ["unknown"])[0]
        self.source = source_of(self.address)
        try:
            self._limits.check_address(self.address)
            self._limits.admit(self.source, self.drop)
        except Refusal as refusal:
            log.info("refused %s: %s", self.address, refusal)
            self.transport.write(_farewell(str(refusal)))
            asyncio.get_running_loop().call_later(0.2, self.transport.abort)  # time for it to be read
            return
        for name, value in _KEEPALIVE:
            self._set(getattr(socket, name, None), value)
        self._set(socket.SO_SNDBUF, MOST_UNSENT // 4, socket.SOL_SOCKET)  # or the kernel would hold megabytes more
        self.transport.set_write_buffer_limits(MOST_UNSENT)
        self._ssh = self._make_ssh(self)
        self._ssh.connection_made(transport)

    def _set(self, option: int | None, value: int, level: int = socket.IPPROTO_TCP) -> None:
        with suppress(OSError):
            if option is not None:
                self.transport.get_extra_info("socket").setsockopt(level, option, value)

    def data_received(self, data: bytes) -> None:
        if not self._ssh:
            return
        if self._handshaking:
            self._set(_QUICKACK, 1)  # OpenSSH sends twice running, and would wait 40 ms for a delayed ACK
        if not self._held and self._allowance.take(len(data)):
            self._ssh.data_received(data)
            return
        if not self._held:
            self._limits.bytes_lane.join(self.source, self._pass_on_a_slice)
        self._held += data
        self.transport.pause_reading()

    def _pass_on_a_slice(self) -> None:
        if not self._ssh:
            return
        data, self._held = self._held[:_SLICE], self._held[_SLICE:]
        self._ssh.data_received(data)
        if self._held:
            self._limits.bytes_lane.join(self.source, self._pass_on_a_slice)
        elif not self.transport.is_closing():
            self.transport.resume_reading()

    def logged_in(self) -> None:
        self._limits.logged_in(self.drop)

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
        if ssh := self._ssh:
            self._ssh = None
            self._limits.release(self.source, self.drop)
            ssh.connection_lost(error)


def _farewell(reason: str) -> bytes:
    """A version line and SSH_MSG_DISCONNECT (too many connections), which clients show. RFC 4253, 6 and 11.1."""
    payload = b"\x01" + (12).to_bytes(4) + len(reason).to_bytes(4) + reason.encode() + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    return (
        b"SSH-2.0-BoxOfFortune\r\n"
        + (len(payload) + padding + 1).to_bytes(4)
        + bytes([padding])
        + payload
        + bytes(padding)
    )
