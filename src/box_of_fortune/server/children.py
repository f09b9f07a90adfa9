"""A child process with a session's input and output: a chained program, or a long command."""

import asyncio
import io
import os
import signal
import subprocess
import termios
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from ..child import set_niceness
from ..terminal.console import Console
from ..terminal.modes import set_modes
from ..wakeup import Wakeup

_GRACE_SECONDS = 2
_CHUNK = 16_000


class Streams(Protocol):
    """What a program needs of its session."""

    console: Console
    modes: Mapping[str, int]
    unread: bytearray
    input_ended: bool
    on_input: Callable[[], None] | None

    @property
    def backed_up(self) -> bool: ...

    def take_input(self, most: int) -> bytes: ...

    def write(self, data: bytes, errors: bool = False) -> None: ...


async def run(
    session: Streams, command: list[str], variables: Mapping[str, str], folder: Path | None, niceness: int | None = None
) -> int:
    """Returns the exit status. However it ends, the child and all in its group have ended first.

    With no niceness it is a chained program, whose launcher starts a session on the pty. Our own commands stay in the
    server's session, since Linux shares the CPU between sessions first and only then by niceness: see sched(7).
    This takes the session's `on_input`, for the caller to put back.
    """
    chained = niceness is None
    on_pty = chained or session.console.has_pty
    session.on_input = None  # or what is typed while the child starts would go to the game
    with ExitStack() as ours:
        with ExitStack() as theirs:
            feed, *outputs, stdin, stdout, stderr = _pty(session, ours) if on_pty else _pipes()
            for descriptor in {stdin, stdout, stderr}:
                theirs.callback(os.close, descriptor)
            writer = ours.enter_context(io.FileIO(feed, "w"))
            readers = [await _reader(descriptor, ours) for descriptor in outputs]
            child = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=variables,
                cwd=folder,
                process_group=None if chained else 0,
            )
        if niceness is not None:
            set_niceness(child.pid, niceness)
        # A pty sends signals only to a session of its own.
        interrupt = partial(_signal, child, signal.SIGINT) if on_pty and not chained else None
        ended = asyncio.ensure_future(asyncio.to_thread(child.wait))
        copiers = [asyncio.create_task(_copy_out(reader, session, errors=at > 0)) for at, reader in enumerate(readers)]
        for task in (*copiers, asyncio.create_task(_copy_in(session, writer, on_pty, interrupt))):
            ours.callback(task.cancel)
        try:
            await asyncio.wait([ended])
        finally:
            _signal(child, signal.SIGHUP)
            await asyncio.wait([ended], timeout=_GRACE_SECONDS)
            _signal(child, signal.SIGKILL)
            await ended
        # Something that it started may still hold its output open.
        while (await asyncio.wait(copiers, timeout=_GRACE_SECONDS))[1] and session.backed_up:
            pass
    return child.returncode if child.returncode >= 0 else 128 - child.returncode


def _pty(session: Streams, ours: ExitStack) -> tuple[int, ...]:
    master, slave = os.openpty()
    console = session.console

    def resize() -> None:
        termios.tcsetwinsize(master, (console.height, console.width))

    ours.callback(os.close, master)
    ours.callback(setattr, console, "on_resize", None)
    console.on_resize = resize
    resize()
    set_modes(slave, session.modes)
    session.unread[:0] = console.take_back_typing()
    return os.dup(master), os.dup(master), slave, slave, slave


def _pipes() -> tuple[int, ...]:
    (stdin, feed), (out, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
    return feed, out, errors, stdin, stdout, stderr


async def _reader(descriptor: int, ours: ExitStack) -> asyncio.StreamReader:
    reader, pipe = asyncio.StreamReader(), os.fdopen(descriptor, "rb", 0)
    transport, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: _EndsQuietly(reader), pipe)
    ours.callback(transport.close)
    return reader


class _EndsQuietly(asyncio.StreamReaderProtocol):
    """A pty ends with an error, which would hide the output that has not been read yet."""

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(None)


async def _copy_out(reader: asyncio.StreamReader, session: Streams, errors: bool) -> None:
    while data := await reader.read(_CHUNK):
        session.write(data, errors)
        await asyncio.sleep(0)
        while session.backed_up:
            await asyncio.sleep(0.02)


async def _copy_in(session: Streams, writer: io.FileIO, on_pty: bool, interrupt: Callable[[], None] | None) -> None:
    """Not by a write transport: uvloop's also reads, and on a pty would take the program's output."""
    wakeup = Wakeup()
    session.on_input = wakeup.wake
    os.set_blocking(writer.fileno(), False)
    with writer, suppress(OSError):  # it has closed its end
        while session.unread or not session.input_ended:
            if not session.unread:
                await wakeup.wait()
            elif written := writer.write(session.unread):
                if b"\x03" in session.take_input(written) and interrupt:
                    interrupt()
            else:
                await asyncio.sleep(0.005)
        writer.write(b"\x04" * on_pty)


def _signal(child: "subprocess.Popen[bytes]", number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)
    child.send_signal(number)  # in case it has no group of its own yet
