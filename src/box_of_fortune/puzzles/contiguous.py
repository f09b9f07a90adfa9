"""The contiguous puzzle file: a header block, then six checksummed records to each 512-byte block."""

import struct
import zlib
from collections.abc import Sequence

from ..errors import Refusal
from ..game.board import Puzzle
from .rules import LONGEST_CATEGORY

MAGIC = b"BOX OF FORTUNE PUZZLES\x1a\x00"
VERSION = 1
BLOCK = 512
LONGEST = 49

_HEADER = struct.Struct(f">{len(MAGIC)}sHII")
_TEXT = LONGEST + LONGEST_CATEGORY + 2
_RECORD = _TEXT + 4
_PER_BLOCK = BLOCK // _RECORD


def pack(puzzles: Sequence[Puzzle], originals: int) -> bytes:
    records = []
    for text, category, _ in puzzles:
        fields = (text.ljust(LONGEST) + category).ljust(_TEXT).encode()
        records.append(fields + zlib.crc32(fields).to_bytes(4))
    blocks = [b"".join(records[at : at + _PER_BLOCK]) for at in range(0, len(records), _PER_BLOCK)]
    header = _HEADER.pack(MAGIC, VERSION, len(puzzles), min(originals, len(puzzles)))
    return b"".join(block.ljust(BLOCK, b"\0") for block in [header, *blocks])


def unpack(data: bytes, name: str) -> tuple[int, int, list[tuple[str, str] | None]]:
    """The header's count and originals, and every record that is there (None if damaged)."""
    if len(data) < _HEADER.size:
        raise Refusal(f"{name}: the file ends inside its header")
    _, version, count, originals = _HEADER.unpack_from(data)
    if version != VERSION:
        raise Refusal(f"{name}: contiguous format {version} is not one that this version reads")
    records: list[tuple[str, str] | None] = []
    for block in range(BLOCK, len(data), BLOCK):
        for at in range(block, block + _PER_BLOCK * _RECORD, _RECORD):
            record = data[at : at + _RECORD]
            if zlib.crc32(record[:_TEXT]).to_bytes(4) == record[_TEXT:]:
                fields = record[:_TEXT].decode("latin-1")
                records.append((fields[:LONGEST].rstrip(), fields[LONGEST:].rstrip()))
            elif any(record):
                records.append(None)
    return count, originals, records
