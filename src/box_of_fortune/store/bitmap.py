"""A bitmap of used puzzles: a bit for each entry of an index.

It holds a section for each index that it has met, since an account's VANNA.BMP may serve both the
shared VANNA.DAT and one of its own.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import files
from .site import Site

MAGIC = b"BOX OF FORTUNE BITMAP"
VERSION = 1
_SECTION = struct.Struct(">8sII")  # the index's identity, length in bytes, checksum
_MOST_SECTIONS = 3


class Bitmap:
    """One bitmap file, as read."""

    def __init__(self, path: Path) -> None:
        self.sections: dict[bytes, int] = {}
        self.report = ""  # of damage found and set aside
        data = files.read(path)
        self.damaged = data is not None and not data.startswith(MAGIC + b"\0")
        if data is None or self.damaged:
            return
        at = len(MAGIC) + 3
        files.check_version(path, int.from_bytes(data[at - 3 : at - 1]), VERSION)
        while at + _SECTION.size <= len(data):
            identity, length, checksum = _SECTION.unpack_from(data, at)
            at += _SECTION.size + length
            bits = data[at - length : at]
            self.sections[identity] = int.from_bytes(bits, "little")
            self.damaged |= zlib.crc32(identity + bits) != checksum
        self.damaged |= at != len(data) or data[len(MAGIC) + 2] != len(self.sections)

    def used(self, identity: bytes) -> int:
        return self.sections.get(identity, 0)

    def set(self, identity: bytes, used: int) -> None:
        self.sections.pop(identity, None)
        self.sections[identity] = used

    def encode(self) -> bytes:
        kept = list(self.sections.items())[-_MOST_SECTIONS:]
        parts = [MAGIC, VERSION.to_bytes(2), bytes([len(kept)])]
        for identity, used in kept:
            bits = used.to_bytes((used.bit_length() + 7) // 8, "little")
            parts += [_SECTION.pack(identity, len(bits), zlib.crc32(identity + bits)), bits]
        return b"".join(parts)


@contextmanager
def changing(site: Site, path: Path) -> Iterator[Bitmap]:
    with site.locked(path):
        bitmap = Bitmap(path)
        if bitmap.damaged:
            bitmap.report = files.set_aside(path)
        yield bitmap
        files.write(path, bitmap.encode())
