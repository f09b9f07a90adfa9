"""Files that are refused by name, since whatever was made of them would be junk."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from ...errors import Refusal
from ...game.board import LONGEST
from .evidence import SAMPLE, share

_ADVICE = "; copy the list into a spreadsheet or a text file, a puzzle a line"
_STARTS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc)",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"SQLite": "a database",
}
_SUFFIXES = {
    **dict.fromkeys(".py .js .ts .jsx .java .c .h .cpp .cs .go .rb .php .rs .sh .sql .lua".split(), "program source"),  # noqa: SIM905
    **dict.fromkeys((".ini", ".cfg", ".conf", ".toml"), "a settings file"),
    ".log": "a log",
}
_LINES = {
    "program source": r"#!/|<\?php|#include\b|(import [\w.]+;|from [\w.]+ import |def \w+\(|function \w*\()"
    r"|((export |public |static |const |let |var )+[\w\[\]<>: ]+|[\w.]+) ?= ?(new \w+\[\] ?)?[\[{(]\s*($|[\"'])",
    "a document with commands in it": r"```(sh|bash|shell|console|python|js)$",
    "XML or a web page": r"(?i:<\?xml|<!doctype|<html|<body|<table|<ul>)",
}


def refuse_by_kind(data: bytes, name: str) -> None:
    kinds = (kind for start, kind in _STARTS.items() if data.startswith(start))
    if kind := next(kinds, _SUFFIXES.get(PurePath(name).suffix.lower())):
        raise Refusal(f"this is {kind}, not a list{_ADVICE}")


def refuse_by_content(text: str) -> None:
    top = text[:20_000]
    if "\0" in top:
        raise Refusal("this is not text; if it is UTF-16 with no byte-order mark, give --encoding utf-16-le")
    for kind, pattern in _LINES.items():
        if re.search(rf"(?m)^[ \t]*(?:{pattern})", top):
            raise Refusal(f"this is {kind}, not a list{_ADVICE}")


def refuse_prose(lines: Sequence[str]) -> None:
    """Prose has lines too long for the board, or long ones that run on into the next."""
    lines = lines[:SAMPLE]
    pairs = list(zip(lines, [*lines[1:], ""], strict=True))
    in_prose = share(pairs, lambda pair: len(pair[0]) > LONGEST or (len(pair[0]) > 55 and pair[1][:1].islower()))
    if in_prose > 1 / 3 and any(". " in line for line in lines):
        raise Refusal(f"this is prose, not a list{_ADVICE}")
