"""The sysop's line to a running server: a JSON request and reply over an owner-only Unix socket."""

import fcntl
import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import Refusal
from ..frames import short_path
from ..store import files
from ..store.site import Site

SOCKET = "control.sock"


class NotRunning(Refusal):
    """No server is listening on this site's control socket."""


@contextmanager
def sole_server(site: Site) -> Iterator[None]:
    """The kernel lets go of this lock however the server ends."""
    folder = os.open(site.private, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # A network disk may have no locks, or none for a folder. There, a server is known by its answering.
            if isinstance(error, BlockingIOError) or _answers(site):
                raise Refusal(f"a server is already running on {site.root}") from None
        yield
    finally:
        os.close(folder)


def _answers(site: Site) -> bool:
    try:
        return bool(ask(site, "status"))
    except NotRunning:
        return False


def listening_socket(path: Path, mode: int) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    path.unlink(missing_ok=True)
    with short_path(path) as name:
        listener.bind(name)
    path.chmod(mode)
    files.adopt(path)
    return listener


def remove_socket(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def ask(site: Site, command: str, **arguments: object) -> Any:
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(10)
        try:
            with short_path(site.private / SOCKET) as name:
                line.connect(name)
        except (FileNotFoundError, ConnectionRefusedError):
            raise NotRunning(f"no server is running on {site.root}") from None
        except PermissionError:
            raise Refusal(f"only the owner of {site.root} can reach its server") from None
        line.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
        with line.makefile("rb") as replies:
            if not (reply := replies.readline()):
                raise Refusal("the server did not answer")
            return json.loads(reply)
