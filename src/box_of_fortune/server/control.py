"""The sysop's line to a running server: a JSON request and reply over an owner-only Unix socket."""

import fcntl
import json
import os
import socket
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any

from ..errors import Refusal
from ..store import files
from ..store.site import Site

SOCKET = "control.sock"  # used from inside its folder: a socket's path may be only about 100 bytes


class NotRunning(Refusal):
    pass


@contextmanager
def sole_server(site: Site) -> Iterator[None]:
    """The kernel lets go of this lock however the server ends."""
    folder = os.open(site.private, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal(f"a server is already running on {site.root}") from None
        yield
    finally:
        os.close(folder)


def listening_socket(site: Site) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    with chdir(site.private):
        (site.private / SOCKET).unlink(missing_ok=True)
        listener.bind(SOCKET)
        os.chmod(SOCKET, files.PRIVATE_FILE)
    return listener


def ask(site: Site, command: str, **arguments: str) -> Any:
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(10)
        try:
            with chdir(site.private):
                line.connect(SOCKET)
        except (FileNotFoundError, ConnectionRefusedError):
            raise NotRunning(f"no server is running on {site.root}") from None
        line.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
        with line.makefile("rb") as replies:
            if not (reply := replies.readline()):
                raise Refusal("the server did not answer")
            return json.loads(reply)
