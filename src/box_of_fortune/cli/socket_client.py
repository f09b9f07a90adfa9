"""A Unix user's end of the players' socket: it lends this terminal to the server. It imports little, to start fast."""

import json
import os
import select
import signal
import socket
import termios
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .. import frames
from ..errors import Refusal
from ..terminal.modes import get_modes
from ..terminal.profiles import VARIABLES, detect

_STDIN, _STDOUT, _STDERR = 0, 1, 2
_CHUNK = 64_000
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


def connect(path: Path) -> socket.socket | None:
    """Returns None if no server is listening there."""
    line = socket.socket(socket.AF_UNIX)
    try:
        with frames.short_path(path) as name:
            line.connect(name)
    except OSError:
        line.close()
        return None
    return line


def converse(line: socket.socket, command: str, source: int | None, **extras: object) -> tuple[int, int]:
    """Returns the exit status and the score. `source` is what to send as input, if the command reads any."""
    on_terminal = source == _STDIN and os.isatty(_STDIN) and os.isatty(_STDOUT)
    term = os.environ.get("TERM", "") if on_terminal else None
    width, height = os.get_terminal_size(_STDOUT) if on_terminal else (0, 0)
    request = {
        "version": frames.VERSION,
        "command": command,
        "term": term,
        "environment": {name: os.environ[name] for name in VARIABLES if name in os.environ},
        "width": width,
        "height": height,
        "modes": get_modes(_STDIN) if on_terminal else {},
        "address": os.environ.get("SSH_CONNECTION", "").partition(" ")[0],
    }
    relay = _Relay(line, source, frames.frame(frames.OPEN, json.dumps(request | extras).encode()))
    with line, _signals() as signals, _raw_terminal() if on_terminal else ExitStack():
        try:
            return relay.run(signals, on_terminal)
        finally:
            if relay.drew and not relay.ending and term:  # the server did not get to restore the screen
                codes = detect(term, "").codes
                _write(_STDOUT, codes.clear + codes.leave + codes.show_cursor)


class _Relay:
    """Copies bytes both ways until the server sends its last frame."""

    def __init__(self, line: socket.socket, source: int | None, opening: bytes) -> None:
        self._line, self._source = line, source
        self._unsent = opening + (frames.frame(frames.END_OF_INPUT) if source is None else b"")
        self._received = b""
        self.drew = False
        self.ending: tuple[int, int] | None = None

    def run(self, signals: int, on_terminal: bool) -> tuple[int, int]:
        self._line.setblocking(False)
        while not self.ending:
            waiting = [signals, self._line.fileno()]
            waiting += [self._source] if self._source is not None and not self._unsent else []
            readable, writable, _ = select.select(waiting, [self._line] if self._unsent else [], [])
            for number in os.read(signals, 100) if signals in readable else ():
                if number != signal.SIGWINCH:
                    return 128 + number, 0
                size = frames.SIZE.pack(*os.get_terminal_size(_STDOUT)) if on_terminal else b""
                self._unsent += size and frames.frame(frames.RESIZE, size)
            if self._line.fileno() in readable:
                self._receive()
            elif writable:
                self._send()
            elif self._source in readable:
                self._read_input()
        return self.ending

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[self._line.send(self._unsent) :]
        except ConnectionError:  # its last words may still be there to read
            self._unsent, self._source = b"", None

    def _read_input(self) -> None:
        data = b""
        with suppress(OSError):  # the terminal has gone
            data = os.read(self._source or _STDIN, _CHUNK)
        self._unsent = frames.frame(frames.INPUT if data else frames.END_OF_INPUT, data)
        self._source = self._source if data else None

    def _receive(self) -> None:
        data = b""
        with suppress(ConnectionError):
            data = self._line.recv(_CHUNK)
        if not data:
            raise Refusal("the server has stopped; when it is back, `vanna resume` goes on from your last move")
        self._received += data
        while len(self._received) >= frames.HEADER.size:
            kind, length = frames.HEADER.unpack_from(self._received)
            if len(self._received) < (end := frames.HEADER.size + length):
                return
            data, self._received = self._received[frames.HEADER.size : end], self._received[end:]
            if kind == frames.EXIT:
                last = json.loads(data)
                self.ending = last["status"], last["score"]
            else:
                self.drew |= b"\x1b" in data
                _write(_STDERR if kind == frames.ERRORS else _STDOUT, data)


def _write(descriptor: int, data: bytes) -> None:
    with suppress(OSError):  # nobody is reading any more
        while data:
            data = data[os.write(descriptor, data) :]


@contextmanager
def _signals() -> Iterator[int]:
    """Yields a descriptor from which the number of each signal can be read."""
    reading, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(writing)
    handlers = {number: signal.signal(number, lambda *_: None) for number in (signal.SIGWINCH, *_ENDING_SIGNALS)}
    try:
        yield reading
    finally:
        signal.set_wakeup_fd(-1)
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def _raw_terminal() -> Iterator[None]:
    modes = termios.tcgetattr(_STDIN)
    tty.setraw(_STDIN, termios.TCSANOW)
    try:
        yield
    finally:
        with suppress(termios.error):  # it has hung up
            termios.tcsetattr(_STDIN, termios.TCSADRAIN, modes)
