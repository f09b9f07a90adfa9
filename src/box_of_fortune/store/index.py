"""The .IDX beside a puzzle file: an append-only list of puzzle hashes, which gives each puzzle its bit.

So a mark follows its puzzle through any edit of the file, in every bitmap at once.
"""

import os
import struct
import zlib
from array import array
from collections.abc import Collection
from hashlib import blake2b
from pathlib import Path
from weakref import WeakKeyDictionary

from anyascii import anyascii

from ..game.board import LONGEST, Puzzle, gist
from ..puzzles.file import PuzzleFile
from . import files
from .site import Site

MAGIC = b"BOX OF FORTUNE INDEX"
VERSION = 1
_HEADER = struct.Struct(f">{len(MAGIC)}sH8sII")  # then the header's own checksum
_START = _HEADER.size + 4
_HASH = 8


def _hash(text: str) -> bytes:
    return blake2b(gist(text).encode(), digest_size=_HASH).digest()


def read(path: Path) -> tuple[bytes, list[bytes], bool]:
    """The index's identity and hashes, and whether it is damaged."""
    data = files.read(path)
    if (
        data is None
        or len(data) < _START
        or zlib.crc32(data[: _HEADER.size]).to_bytes(4) != data[_HEADER.size : _START]
    ):
        return os.urandom(8), [], data is not None
    _, version, identity, count, checksum = _HEADER.unpack_from(data)
    files.check_version(path, version, VERSION)
    # A lost tail keeps its places, or its bits would pass to other puzzles.
    body = data[_START:].ljust(count * _HASH, b"\0")
    return (
        identity,
        [body[at : at + _HASH] for at in range(0, count * _HASH, _HASH)],
        zlib.crc32(data[_START:]) != checksum,
    )


def _write(path: Path, identity: bytes, hashes: list[bytes], damaged: bool) -> None:
    if damaged:
        files.set_aside(path)
    body = b"".join(hashes)
    header = _HEADER.pack(MAGIC, VERSION, identity, len(hashes), zlib.crc32(body))
    files.write(path, header + zlib.crc32(header).to_bytes(4) + body)


def carry_marks(site: Site, path: Path, renamed: list[tuple[str, str]]) -> None:
    """Give a mended puzzle the bit that it had."""
    if not renamed or not path.exists():
        return
    with site.locked(path):
        identity, hashes, damaged = read(path)
        for old, new in renamed:
            if _hash(old) in hashes and _hash(new) not in hashes:
                hashes[hashes.index(_hash(old))] = _hash(new)
        _write(path, identity, hashes, damaged)


class Deck:
    """A file's puzzles by bit. A set of puzzles is an integer."""

    def __init__(self, file: PuzzleFile, identity: bytes, hashes: list[bytes]) -> None:
        """Brings `hashes` up to date with the file."""
        self.identity = identity
        self.stamp: tuple[int, ...] = ()
        self.unwritten: tuple[list[bytes], bool] | None = None  # hashes to write, and whether the index is damaged
        self._texts, self._categories, self._clues = file.texts, file.categories, file.clues
        positions = {_hash(file.texts[at]): at for at in reversed(range(len(file)))}
        new = _claim_unaccented(file, positions, hashes)
        hashes += sorted(new)  # in hash order, so that a search favours no category
        self._positions = array("l", (positions.pop(digest, -1) for digest in hashes))
        self._lengths = bytes(len(file.texts[at]) if at >= 0 else 0 for at in self._positions)
        self._sized: dict[tuple[int, int], int] = {}
        self.size = len(hashes)
        self.everything = self.sized(1, LONGEST)
        originals = file.original_count
        self.new = _bits(bytes(at >= originals for at in self._positions), 1, 1)

    def sized(self, shortest: int, longest: int) -> int:
        if (shortest, longest) not in self._sized:
            self._sized[shortest, longest] = _bits(self._lengths, shortest, longest)
        return self._sized[shortest, longest]

    def in_categories(self, categories: Collection[str]) -> int:
        return _bits(bytes(at >= 0 and self._categories[at] in categories for at in self._positions), 1, 1)

    def bits_of(self, texts: Collection[str]) -> int:
        if not texts:
            return 0
        return _bits(bytes(at >= 0 and self._texts[at] in texts for at in self._positions), 1, 1)

    def puzzle(self, bit: int) -> Puzzle:
        at = self._positions[bit]
        return Puzzle(self._texts[at], self._categories[at], self._clues[at])

    def earliest(self, bits: int) -> int:
        """Returns the bit of whichever of these puzzles comes first in the file."""
        return min((self._positions[bit], bit) for bit, digit in enumerate(f"{bits:b}"[::-1]) if digit == "1")[1]


def _claim_unaccented(file: PuzzleFile, positions: dict[bytes, int], hashes: list[bytes]) -> set[bytes]:
    """Version 1.0 listed a puzzle without its accents, so it takes that place over. Returns those still unlisted."""
    new = positions.keys() - set(hashes)
    accented = {
        _hash(anyascii(text)): digest for digest in new if not (text := file.texts[positions[digest]]).isascii()
    }
    for bit, old in enumerate(hashes if accented else ()):
        if old in accented and old not in positions:
            hashes[bit] = accented.pop(old)
            new.remove(hashes[bit])
    return new


def _bits(values: bytes, low: int, high: int) -> int:
    digits = bytes(b"01"[low <= value <= high] for value in range(256))
    return int(values.translate(digits)[::-1] or b"0", 2)


_decks: WeakKeyDictionary[PuzzleFile, Deck] = WeakKeyDictionary()


def deck_of(file: PuzzleFile, path: Path) -> Deck:
    """Reads only. Puzzles that the index lacks get bits which last until `stored_deck` writes them."""
    with files.thread_lock(path):  # forty games that start together build it once
        now = files.stamp(path)
        if not (deck := _decks.get(file)) or deck.stamp != now:
            identity, hashes, damaged = read(path)
            known = list(hashes)
            deck = _decks[file] = Deck(file, identity, hashes)
            deck.stamp, deck.unwritten = now, (hashes, damaged) if damaged or hashes != known else None
        return deck


def stored_deck(site: Site, file: PuzzleFile, path: Path) -> Deck:
    """Brings the index up to date, so that the deck's bits may go into a bitmap."""
    if (deck := deck_of(file, path)).unwritten:
        with site.locked(path):
            if unwritten := (deck := deck_of(file, path)).unwritten:  # another process may have been first
                with files.thread_lock(path):
                    _write(path, deck.identity, *unwritten)
                    deck.stamp, deck.unwritten = files.stamp(path), None
    return deck
