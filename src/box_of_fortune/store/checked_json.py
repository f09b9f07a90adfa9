"""Small typed files: a line with the kind, version and checksum, then JSON."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from . import files
from .site import Site

T = TypeVar("T")


class CheckedJson(Generic[T]):
    """Reads and writes one kind of file."""

    def __init__(self, kind: str, version: int, shape: type[T], mode: int = files.SHARED_FILE) -> None:
        self._title = f"BOX OF FORTUNE {kind}".encode()
        self._version = version
        self._shape = shape
        self._mode = mode

    def encode(self, value: T) -> bytes:
        body = msgspec.json.encode(value) + b"\n"
        return b"%s %d %08x\n%s" % (self._title, self._version, zlib.crc32(body), body)

    def read(self, path: Path) -> T | None:
        return None if (data := files.read(path)) is None else self.decode(data, path)

    def decode(self, data: bytes, path: Path) -> T:
        first, _, body = data.partition(b"\n")
        if header := re.fullmatch(self._title + rb" ([0-9]{1,4}) ([0-9a-f]{8})", first):
            files.check_version(path, int(header[1]), self._version)
            if int(header[2], 16) == zlib.crc32(body):
                try:
                    return msgspec.json.decode(body, type=self._shape)
                except (msgspec.DecodeError, UnicodeError):
                    pass
        raise files.Damaged(f"{path.name} is damaged; `vanna check --repair` sets it aside")

    def write(self, path: Path, value: T) -> None:
        files.write(path, self.encode(value), self._mode)

    @contextmanager
    def changing(self, site: Site, path: Path) -> Iterator[T]:
        """The record, under its lock, to change in place. One that is missing or damaged starts empty."""
        with site.locked(path):
            damaged = False
            try:
                value = self.read(path)
            except files.Damaged:
                value, damaged = None, True
            before = None if value is None else self.encode(value)
            value = self._shape() if value is None else value
            yield value
            if damaged:
                files.set_aside(path)
            if self.encode(value) != before:
                self.write(path, value)
