"""Calls made in another Python process, for work that in a thread would keep the interpreter from the event loop."""

import os
import pickle
import resource
import select
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from .errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_MEMORY = 2 << 30
IDLE_SECONDS = 300
LOWEST_PRIORITY = 19


class Child:
    """A process that takes one call at a time. It ends when this object goes, or after IDLE_SECONDS without one."""

    def __init__(self, niceness: int = 0) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        # In a group of its own, so that Ctrl-C at the server's terminal leaves the stopping to the server.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        self._turn = threading.Lock()
        set_niceness(self._process.pid, niceness)

    def call(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Blocks. The function, its arguments and its result are pickled."""
        assert self._process.stdin and self._process.stdout
        with self._turn:
            try:
                pickle.dump((work, arguments), self._process.stdin)
                self._process.stdin.flush()
                result: T | Exception = pickle.load(self._process.stdout)
            except (BrokenPipeError, EOFError):
                raise Ended("The work on that file was cut short. Please try again.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def __del__(self) -> None:
        if process := getattr(self, "_process", None):
            with suppress(BrokenPipeError):
                process.stdin.close()
            threading.Thread(target=process.wait, daemon=True).start()


class Ended(Refusal):
    """The process died before it answered."""


def set_niceness(pid: int, niceness: int) -> None:
    """A child never outranks its parent, as root's could."""
    with suppress(OSError):  # it has ended, or has made itself nicer still
        os.setpriority(os.PRIO_PROCESS, pid, max(niceness, os.nice(0)))


def limit_memory() -> None:
    """A limit that the host has set lower stays."""
    limits = [limit for limit in resource.getrlimit(resource.RLIMIT_AS) if limit != resource.RLIM_INFINITY]
    resource.setrlimit(resource.RLIMIT_AS, (min([MOST_MEMORY, *limits]),) * 2)


def _serve() -> None:
    limit_memory()
    while select.select([sys.stdin], [], [], IDLE_SECONDS)[0]:
        work, arguments = pickle.load(sys.stdin.buffer)
        try:
            result = work(*arguments)
        except Refusal as refusal:
            result = Refusal(str(refusal))
        except MemoryError:
            result = Refusal("That file is too large for the memory that an account may use.")
        except Exception as error:
            result = error
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
