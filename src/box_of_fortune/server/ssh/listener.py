"""Listening for SSH, with asyncssh's options set for a public service."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, cast

import asyncssh

from ...terminal.profiles import VARIABLES
from ..client import Clients
from ..garbage import GarbageCollector
from ..tcp import TcpConnection, cannot_listen
from .connection import SshConnection

LOGIN_SECONDS = 90

log = logging.getLogger("vanna")


class Listener:
    """Puts a TcpConnection under each SSH connection, and an SshConnection over it."""

    def __init__(self, clients: Clients, garbage: GarbageCollector) -> None:
        self._clients, self._garbage = clients, garbage
        self._arriving: TcpConnection | None = None

    async def listen(self, address: str, port: int, handshake: dict[str, Any]) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                "" if address == "*" else address,
                port,
                tunnel=cast(Any, self),  # see create_server
                config=None,
                server_factory=self._connection,
                server_version="BoxOfFortune",
                login_timeout=LOGIN_SECONDS,
                max_startups=None,  # Limits counts these
                max_auth_tries=40,  # an agent may hold many keys; Login counts passwords
                max_sessions=4,
                accept_env=list(VARIABLES),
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
            raise cannot_listen(address, port, error) from None

    def _connection(self) -> SshConnection:
        assert self._arriving
        return SshConnection(self._clients, self._arriving, self._garbage)

    async def create_server(self, factory: Callable[[str, int], Any], host: str, port: int) -> asyncio.Server:
        """asyncssh lets its `tunnel` supply the listener, which is how a TcpConnection gets under it."""

        def make_ssh(tcp: TcpConnection) -> Any:
            if tcp.refusal:
                log.info("refused %s: %s", tcp.address, tcp.refusal)
                tcp.transport.write(_farewell(tcp.refusal))
                asyncio.get_running_loop().call_later(0.2, tcp.drop)  # time for it to be read
                return asyncio.Protocol()
            self._arriving = tcp  # asyncssh asks for the SshConnection at once, in connection_made
            return factory(tcp.address, 0)

        def accept() -> TcpConnection:
            return TcpConnection(self._clients.shared.limits, make_ssh)

        return await asyncio.get_running_loop().create_server(accept, host or None, port, backlog=1024)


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
