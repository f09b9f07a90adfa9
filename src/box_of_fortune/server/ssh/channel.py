"""An SSH session channel, as a session's Channel."""

from functools import lru_cache

import asyncssh

from ...terminal import modes
from ..client import Client
from ..limits import MOST_UNSENT
from ..session import Opening, Session
from ..tcp import TcpConnection

_MODE_NAMES = {getattr(asyncssh, f"PTY_{name}".replace("VWERASE", "WERASE")): name for name in modes.NAMES}


class SshChannel(asyncssh.SSHServerSession[bytes]):
    """Passes what asyncssh receives to the session, and what the session writes to asyncssh."""

    def __init__(self, client: Client, tcp: TcpConnection) -> None:
        self._client, self._tcp = client, tcp
        self._session: Session | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        channel, variables = self._channel, self._channel.get_environment_bytes()
        environment = {name.decode(): value.decode(errors="replace") for name, value in variables.items()}
        width, height, *_ = channel.get_terminal_size()
        named = _named(tuple(channel.get_terminal_modes().items()))
        self._tcp.session_started()
        self._session = self._client.open_session(
            self, Opening(channel.get_command(), channel.get_terminal_type(), environment, width, height, named)
        )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._session:
            self._session.received(data)

    def eof_received(self) -> bool:
        if self._session:
            self._session.input_has_ended()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._session:
            self._session.console.resize(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._session:
            self._session.end()
            self._session = None

    # The session's side

    @property
    def backed_up(self) -> bool:
        return self._channel.get_write_buffer_size() + self._tcp.transport.get_write_buffer_size() > MOST_UNSENT // 4

    def write(self, data: bytes, errors: bool = False) -> None:
        channel = self._channel
        if channel.is_closing():
            return
        channel.write(data, asyncssh.EXTENDED_DATA_STDERR if errors and channel.get_terminal_type() is None else None)
        if channel.get_write_buffer_size() > MOST_UNSENT:
            self._tcp.pause_writing()

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        self._channel.resume_reading()

    def exit(self, status: int) -> None:
        self._session = None
        self._channel.exit(status)


@lru_cache(maxsize=32)
def _named(by_opcode: tuple[tuple[int, int], ...]) -> dict[str, int]:
    """Cached, so that the many clients which send the same modes share one copy."""
    return {_MODE_NAMES[opcode]: value for opcode, value in by_opcode if opcode in _MODE_NAMES}
