"""A child process with a session's input and output: a chained program, or a long command."""

import asyncio
import fcntl
import os
import shutil
import signal
import struct
import subprocess
import sys
import termios
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import Refusal
from ..wakeup import Wakeup

if TYPE_CHECKING:
    from .session import Session

# The pty must be the child's controlling terminal, or Ctrl-C does nothing; and Python ignores two signals
# that a program expects at their defaults. Done in a program of its own, as preexec_fn is unsafe with threads.
_ON_PTY = (
    "import os, signal as s, sys; os.login_tty(0); s.signal(s.SIGPIPE, s.SIG_DFL); s.signal(s.SIGXFSZ, s.SIG_DFL);"
    "s.signal(s.SIGINT, s.SIG_DFL); s.signal(s.SIGHUP, s.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"
)
_GRACE_SECONDS = 2
_reapers = ThreadPoolExecutor(10_000, "programs")  # a thread a child, made only when needed


async def run(session: "Session", command: list[str], variables: Mapping[str, str], folder: Path, on_pty: bool) -> int:
    """Returns the exit status. If cancelled, the child and all that it started are ended."""
    program = shutil.which(folder / command[0] if "/" in command[0] else command[0], path=variables.get("PATH"))
    if not program:
        raise Refusal(f"the program {command[0]} cannot be found or run")
    command = [str(program), *command[1:]]
    if on_pty:
        master, slave = os.openpty()
        ours, theirs = [master, master], [slave] * 3
        command = [sys.executable, "-I", "-S", "-c", _ON_PTY, *command]
        _set_size(session, master)
    else:
        (stdin, feed), (out, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
        ours, theirs = [feed, out, errors], [stdin, stdout, stderr]
    pump = _Pump(session, ours, on_pty)
    try:
        try:
            child = subprocess.Popen(
                command,
                stdin=theirs[0],
                stdout=theirs[1],
                stderr=theirs[2],
                env=variables,
                cwd=folder,
                start_new_session=not on_pty,
            )
        finally:
            for descriptor in set(theirs):
                os.close(descriptor)
        loop = asyncio.get_running_loop()
        ended = loop.run_in_executor(_reapers, child.wait)
        try:
            await pump.run(ended)
        except BaseException:
            _signal(child, signal.SIGHUP)
            loop.call_later(_GRACE_SECONDS, _signal, child, signal.SIGKILL)
            raise
    finally:
        pump.close()
    _signal(child, signal.SIGHUP)
    return child.returncode if child.returncode >= 0 else 128 - child.returncode


def _signal(child: "subprocess.Popen[bytes]", number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)
    child.send_signal(number)  # in case it has no group of its own yet


def _set_size(session: "Session", master: int) -> None:
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", session.console.height, session.console.width, 0, 0))


class _Pump:
    def __init__(self, session: "Session", descriptors: list[int], on_pty: bool) -> None:
        self._session, self._on_pty = session, on_pty
        self._feed: int | None = descriptors[0]
        self._outputs = dict(zip(descriptors[1:], (False, True), strict=False))  # whether each is errors
        self._open = set(descriptors)
        self._wakeup = Wakeup()
        self._keys_went_to = session.on_input
        for descriptor in self._open:
            os.set_blocking(descriptor, False)
        session.on_input = self._wakeup.wake
        if on_pty:
            session.console.on_resize = lambda: _set_size(session, descriptors[0])
            session.unread[:0] = session.console.take_back_typing()

    async def run(self, ended: asyncio.Future[int]) -> None:
        ended.add_done_callback(lambda _: self._wakeup.wake())
        while True:
            over = ended.done()
            self._pass_input()
            if self._session.backed_up:
                await self._wakeup.wait(0.02)
            elif self._pass_output():
                await asyncio.sleep(0)
            elif over:
                return
            else:
                await self._wait()

    async def _wait(self) -> None:
        loop = asyncio.get_running_loop()
        writing = [self._feed] if self._feed is not None and self._session.unread else []
        for descriptor in self._outputs:
            loop.add_reader(descriptor, self._wakeup.wake)
        for descriptor in writing:
            loop.add_writer(descriptor, self._wakeup.wake)
        try:
            await self._wakeup.wait()
        finally:
            for descriptor in self._outputs:
                loop.remove_reader(descriptor)
            for descriptor in writing:
                loop.remove_writer(descriptor)

    def _pass_input(self) -> None:
        session = self._session
        if self._feed is None:
            return
        try:
            if session.unread:
                session.taken(os.write(self._feed, session.unread))
            if not session.input_ended or session.unread:
                return
            if self._on_pty:
                os.write(self._feed, b"\x04")
        except BlockingIOError:
            return
        except OSError:  # it has closed its end
            pass
        if not self._on_pty:
            self._open.remove(self._feed)
            os.close(self._feed)
        self._feed = None

    def _pass_output(self) -> bool:
        passed = False
        for descriptor, errors in list(self._outputs.items()):
            try:
                data = os.read(descriptor, 16_000)
            except BlockingIOError:
                continue
            except OSError:  # how a pty says that the other end has closed
                data = b""
            if data:
                self._session.write(data, errors)
                passed = True
            else:
                del self._outputs[descriptor]
        return passed

    def close(self) -> None:
        self._session.console.on_resize = None
        self._session.on_input = self._keys_went_to
        for descriptor in self._open:
            os.close(descriptor)
        if self._keys_went_to:
            self._keys_went_to()
