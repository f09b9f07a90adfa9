"""The terminal that this process was started in."""

import asyncio
import os
import signal
import termios
import tty
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .console import Console
from .foreground import run_in_foreground

_STDIN, _STDOUT = 0, 1
_READ_AHEAD = 1 << 20


class LocalTerminal:
    """Use it in a `with`, on an event loop whose selector takes plain files."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._is_terminal = os.isatty(_STDIN) and os.isatty(_STDOUT)
        self._modes: list[Any] | None = None
        term = os.environ.get("TERM", "") if self._is_terminal else None
        self.console = Console(self, term, os.environ, *self._size())

    def __enter__(self) -> Console:
        if self._is_terminal:
            self._modes = termios.tcgetattr(_STDIN)
            tty.setraw(_STDIN, termios.TCSANOW)
            if self.console.flow_control:  # only the kernel can stop what it has been given already
                raw = termios.tcgetattr(_STDIN)
                termios.tcsetattr(_STDIN, termios.TCSANOW, [raw[0] | termios.IXON, *raw[1:]])
        self._loop.add_reader(_STDIN, self._read)
        self._loop.add_signal_handler(signal.SIGWINCH, lambda: self.console.resize(*self._size()))
        return self.console

    def __exit__(self, *_: object) -> None:
        self._loop.remove_reader(_STDIN)
        self._loop.remove_signal_handler(signal.SIGWINCH)
        if self._modes and os.isatty(_STDIN):
            termios.tcsetattr(_STDIN, termios.TCSADRAIN, self._modes)

    def _size(self) -> tuple[int, int]:
        columns, lines = os.get_terminal_size(_STDOUT) if self._is_terminal else (0, 0)
        return columns, lines

    def _read(self) -> None:
        try:
            data = os.read(_STDIN, 4096) if len(self.console.keys) < _READ_AHEAD else None
        except OSError:  # the terminal has gone
            data = b""
        if data:
            self.console.feed(data)
            return
        self._loop.remove_reader(_STDIN)
        if data is None:
            self._loop.call_later(0.1, self._loop.add_reader, _STDIN, self._read)
        else:
            self.console.end_input()

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(_STDOUT, data) :]
        except OSError:  # nobody is reading any more
            self.console.keys.clear()
            self.console.end_input()

    async def wait_for_turn(self) -> None:
        """There are no other sessions."""

    async def run(self, command: list[str], variables: Mapping[str, str], folder: Path | None) -> int:
        self.__exit__()
        try:
            return run_in_foreground(command, variables, folder)
        finally:
            self.__enter__()
