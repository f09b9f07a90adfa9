"""From the bytes of somebody's list to playable puzzles, with an account of every line left out."""

import re
import textwrap
from bisect import bisect
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from ...errors import Refusal
from ...game.board import Puzzle
from ...text import decode
from .. import contiguous
from ..export import FORMULA_STARTS
from ..file import PuzzleFile, Track
from ..rules import LONGEST_CATEGORY, LONGEST_LINE, MOST_PUZZLES, Unplayable, tidy, typed_puzzle
from . import columns, documents, lists, separators
from . import text as texts
from .reading import Entry, Overrides, Reading, Row, Skip

_GARBLED = re.compile(r"\0|[\x80-\x9f\xa2-\xbe\ufffd][^\W\d]")  # a symbol where a letter of a word should be
_BLANK = re.compile(r"(?:^| )\? |__")
_FENCE = re.compile(r"(?m)^```\w*\r?$")  # round a list copied from a chat or a README
_JSON = re.compile(r'(?:\s|(?://|#).*\n)*+(\{\s*["}]|\[\s*["{\[\]])')


class Import(NamedTuple):
    how: str
    puzzles: list[tuple[int, Puzzle]]  # each with its line
    skipped: list[Skip]


def read_list(data: bytes, name: str, given: Overrides, track: Track = iter) -> Import:
    reading = Reading()
    try:
        _read_source(data, name, given, reading)
        return _tidy_up(reading, name, given, track)
    except Refusal as refusal:
        raise Refusal(f"{name}: {str(refusal).removeprefix(name + ': ')}") from None


def _read_source(data: bytes, name: str, given: Overrides, reading: Reading) -> None:
    if data.startswith(contiguous.MAGIC):
        _read_puzzle_file(data, name, reading)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("an old Office file (.xls or .doc); save it as .xlsx or CSV")
    elif data.startswith(b"PK\x03\x04"):
        sheets = documents.sheets(data)
        for title, rows in sheets:
            reading.how.append(f"xlsx sheet '{title}'")
            start = len(reading.entries)
            _read_rows([row for row in rows if row.line > given.skip], given, reading)
            if len(sheets) > 1:
                reading.entries[start:] = [e._replace(category=e.category or title) for e in reading.entries[start:]]
    else:
        text = _FENCE.sub("", _decode(data, given.encoding))
        if (document := _JSON.match(text)) or name.lower().endswith(".json"):
            reading.how.append("JSON, numbered by entry")
            _read_rows(documents.json_rows(text[document.start(1) :] if document else text), given, reading)
        else:
            _read_text(text, given, reading)


def _decode(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff") if encoding else decode(data)
    except (LookupError, UnicodeError):
        raise Refusal(f"cannot be read in the encoding '{encoding}'; give --encoding another, such as cp1250") from None


def _read_puzzle_file(data: bytes, name: str, reading: Reading) -> None:
    file = PuzzleFile(data, name)
    reading.how.append("a contiguous puzzle file")
    reading.entries += map(Entry, file.numbers, file.texts, file.categories)
    reading.skipped += [Skip(problem.line, "", problem.message) for problem in file.problems]


def _read_text(source: str, given: Overrides, reading: Reading) -> None:
    rows = texts.content(source, given.skip, reading)
    if texts.is_counted(rows):
        reading.how.append("a count on the first line")
        rows = rows[1:]
        if not (given.layout or given.puzzle_column) and texts.most(rows, lambda line: "," in line):
            given = Overrides("table", ",", 1, 2, given.category)
    if not rows:
        return
    if given.layout not in (None, "table", "columns"):
        lists.read_list(rows, given.layout, reading)
    elif records := texts.labelled_records(rows):
        reading.how.append("labelled lines, numbered by entry")
        _read_rows(records, given, reading)
    elif not given.guides_columns and lists.has_words(rows):
        lists.read_list(rows, "words", reading)
    elif names := lists.headings(rows):
        _read_sections(rows, names, given, reading)
    elif not _read_columns(rows, given, reading):
        lists.read_list(rows, None, reading)


def _read_sections(rows: list[Row], names: dict[int, str], given: Overrides, reading: Reading) -> None:
    """What is under the headings may have columns of its own."""
    content = [row for at, row in enumerate(rows) if at not in names and re.search(r"\w", row.cells[0])]
    if not _read_columns(content, given, reading):
        lists.read_list(rows, "sections", reading)
        return
    lines, titles = [0, *(rows[at].line for at in names)], [None, *names.values()]
    reading.entries[:] = [
        entry._replace(category=entry.category or titles[bisect(lines, entry.line) - 1]) for entry in reading.entries
    ]


def _read_columns(rows: list[Row], given: Overrides, reading: Reading) -> bool:
    """Whether the lines turned out to have columns."""
    if delimiter := given.delimiter or (rows and separators.find(rows)):
        reading.how.append(f"{separators.NAMES.get(delimiter, repr(delimiter))}-separated")
        _read_rows(separators.split(rows, delimiter), given, reading, delimiter)
    elif pairs := separators.bracketed(rows):
        reading.how.append("what is in brackets taken as column 2")
        columns.read_table(pairs, replace(given, puzzle_column=given.puzzle_column or 1), reading)
    elif given.guides_columns:
        raise Refusal("no columns were found; --delimiter says what divides them")
    else:
        return False
    return True


def _read_rows(rows: list[Row], given: Overrides, reading: Reading, delimiter: str = "") -> None:
    if not rows:
        return
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell.strip()}
    if given.layout == "columns" or (not given.layout and not given.guides_columns and columns.is_columns(rows)):
        columns.read_columns(rows, reading)
    elif given.layout == "table" or given.puzzle_column or (len(used) > 1 and not given.layout):
        columns.read_table(rows, given, reading, delimiter)
    else:
        between = "\t" if given.layout == "words" else " "
        lines = [Row(number, [line]) for number, cells in rows if number and (line := between.join(cells).strip())]
        if lines:
            lists.read_list(lines, given.layout, reading)


def _tidy_up(reading: Reading, name: str, given: Overrides, track: Track) -> Import:
    from_name = textwrap.shorten(re.sub(r"[^\w']+|_", " ", PurePath(name).stem), LONGEST_CATEGORY, placeholder="")
    usual = given.category or (from_name if from_name and name != "standard input" else "PHRASE")
    if any(entry.category is None for entry in reading.entries):
        reading.how.append(f"category {tidy(usual)}" + ("" if given.category else " (--category names another)"))
    if len(reading.entries) > MOST_PUZZLES:
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles")
    puzzles, garbled = [], 0
    texts.refuse_other_scripts([entry.text for entry in reading.entries[:200]])
    for text, (line, _, category) in zip(track([e.text for e in reading.entries]), reading.entries, strict=True):
        try:
            if len(text) > LONGEST_LINE:
                raise Unplayable("long-line", f"over {LONGEST_LINE} characters")
            if _BLANK.search(text):
                raise Unplayable("blank", "it has a blank to fill in")
            puzzles.append((line, typed_puzzle(_cell(text), _cell(category or usual).replace(",", " ").rstrip("."))))
        except Unplayable as fault:
            reading.skipped.append(Skip(line, text, str(fault)))
            garbled += fault.code == "bad-character" and bool(_GARBLED.search(text))
    if not given.encoding and garbled > max(1, len(reading.entries) / 20):
        raise Refusal(
            f"{garbled:,} lines have characters that the board cannot show, as if read in the wrong encoding; "
            "name the right one with --encoding, such as cp1250 or utf-8"
        )
    return Import(", ".join(reading.how) or "empty", puzzles, reading.skipped)


def _cell(text: str) -> str:
    text = texts.without_html(text).strip()
    guarded = text.startswith("'") and text[1:].startswith(FORMULA_STARTS)
    return text[1:] if guarded else text
