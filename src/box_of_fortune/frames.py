"""What passes over the players' Unix socket: frames of a kind (one byte), a length (four) and that many bytes."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VERSION = 1
HEADER = struct.Struct(">cI")
LONGEST_FRAME = 1_000_000
SIZE = struct.Struct(">HH")  # columns and rows

SENT_FILE = "VANNA_SENT_FILE"  # tells a long command which of its arguments has been sent as standard input

# To the server. OPEN comes first, and is JSON: see `server.local.Request`.
OPEN, INPUT, END_OF_INPUT, RESIZE = b"O", b"I", b"E", b"R"
# From the server. EXIT comes last, and is JSON: the status and the score.
OUTPUT, ERRORS, EXIT = b"1", b"2", b"X"


def frame(kind: bytes, data: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(data)) + data


@contextmanager
def short_path(path: Path) -> Iterator[str]:
    """Yields another name for a socket, since a socket's own may be only about 100 bytes."""
    folder = os.open(path.parent, os.O_PATH)
    try:
        yield f"/proc/self/fd/{folder}/{path.name}"
    finally:
        os.close(folder)
