"""From the bytes of somebody's list to playable puzzles, with an account of every line left out."""

import html
import re
from pathlib import PurePath
from typing import NamedTuple

from ...errors import Refusal
from ...game.board import Puzzle
from ...text import count, decode, split_lines
from .. import contiguous, sequential
from ..export import FORMULA_STARTS
from ..file import PuzzleFile, Track
from ..rules import LONGEST_CATEGORY, LONGEST_LINE, MOST_PUZZLES, Unplayable, tidy, typed_puzzle
from . import documents, lists, tables
from .reading import Entry, Overrides, Reading, Row, Skip

_TAG = re.compile(r"</?[A-Za-z]+(?:\s[^<>]{0,200})?/?>|</?(?i:i|b|br|em|td)\b/?")  # scrapers lose the last >
_NOTE = re.compile(r"(?i)<br[ />,]{0,3}(?:<i>)?\([^()\r\n]{0,200}\)")  # in brackets, on a line of its own
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_MISREAD = re.compile(r"[A-Za-z][³¹¿¾¥£¯\x80-\x9f]|[ÃÄÅ][\x80-\xbf]|[À-ÿ]{4}")
_BLANK = re.compile(r"(?:^| )\? |__")
_FENCE = re.compile(r"(?m)^```\w*\r?$")  # round a list copied from a chat or a README
_WRAPPED_CELL = re.compile(r'(?:^|(?<=[,;\t|]))"(?:[^"\n]{0,200}\n){1,3}[^"\n]{0,200}"(?=[,;\t|]|$)', re.MULTILINE)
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
        text = _FENCE.sub("", _decode(data, name, given.encoding))
        if (document := _JSON.match(text)) or name.lower().endswith(".json"):
            reading.how.append("JSON, numbered by entry")
            _read_rows(documents.json_rows(text[document.start(1) :] if document else text), given, reading)
        else:
            _read_text(text, given, reading)


def _decode(data: bytes, name: str, encoding: str | None) -> str:
    way_out = "name it with --encoding (such as cp1250), or save the file as UTF-8"
    try:
        text = data.decode(encoding).removeprefix("\ufeff") if encoding else decode(data, name)
    except (LookupError, UnicodeError):
        raise Refusal(f"cannot be read in the encoding '{encoding}'; {way_out}") from None
    except Refusal:
        raise Refusal(f"the encoding is not UTF-8, UTF-16 or Windows-1252; {way_out}") from None
    if "\0" in text[:1000]:
        raise Refusal(f"not text, or in an unknown encoding; {way_out}")
    if not encoding and len(_MISREAD.findall(text[:20_000])) > max(2, text[:20_000].count("\n") / 20):
        raise Refusal(f"the encoding is not UTF-8, UTF-16 or Windows-1252; {way_out}")
    return text


def _read_puzzle_file(data: bytes, name: str, reading: Reading) -> None:
    file = PuzzleFile(data, name)
    reading.how.append("a contiguous puzzle file")
    reading.entries += map(Entry, file.numbers, file.texts, file.categories)
    reading.skipped += [Skip(problem.line, "", problem.message) for problem in file.problems]


def _read_text(text: str, given: Overrides, reading: Reading) -> None:
    rows: list[Row] = []
    text, notes = _NOTE.subn("", text)
    reading.how += [f"{count(notes, 'bracketed note')} after a <br> left out"] * bool(notes)
    lines = _unwrapped(split_lines(text))
    if len(lines) > 2 * MOST_PUZZLES:
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles")
    for number, line in enumerate(lines[given.skip :], given.skip + 1):
        if len(line) > LONGEST_LINE:
            reading.skipped.append(Skip(number, line, f"the line is over {LONGEST_LINE} characters"))
        elif line.strip(" \t,;\xa0") and not (not rows and re.fullmatch("sep=.", line)):
            # First, so that the semicolon of &amp; is not taken for a separator.
            rows.append(Row(number, [_without_html(line, keep='",;|')]))
    if not lists.has_sections(rows):
        reading.skipped += [
            Skip(number, line, "a comment") for number, (line,) in rows if line.startswith(lists.COMMENTS)
        ]
        rows = [row for row in rows if not row.cells[0].startswith(lists.COMMENTS)]
    if rows and sequential.read_header(rows[0].cells[0]):
        reading.how.append("a count on the first line")
        rows = rows[1:]
        if not given.layout and not given.puzzle_column and all("," in row.cells[0] for row in rows[:20]):
            given = Overrides("table", ",", 1, 2, given.category)
    if not rows:
        return
    _refuse_other_scripts([row.cells[0] for row in rows[:200]])
    delimiter = given.delimiter
    tabular = given.layout in ("table", "columns") or given.puzzle_column or given.category_column
    if not delimiter and (tabular or not (given.layout or lists.has_sections(rows))):
        delimiter = tables.find_delimiter(rows) or ("," if tabular else None)
    if delimiter:
        reading.how.append(f"{tables.DELIMITERS.get(delimiter, repr(delimiter))}-separated")
        rows = tables.split(rows, delimiter)
    _read_rows(rows, given, reading, delimiter or "")


def _unwrapped(lines: list[str]) -> list[str]:
    """A quoted cell with a line break in it is made one line, or its second half would pass for the puzzle."""
    for at in [at for at, line in enumerate(lines) if line.count('"') % 2]:
        if lines[at].count('"') % 2 and (cell := _WRAPPED_CELL.search("\n".join(lines[at : at + 4]))):
            breaks = cell[0].count("\n")
            if cell.start() < len(lines[at]):
                lines[at : at + breaks + 1] = [" ".join(lines[at : at + breaks + 1]), *[""] * breaks]
    return lines


def _read_rows(rows: list[Row], given: Overrides, reading: Reading, delimiter: str = "") -> None:
    if not rows:
        return
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell.strip()}
    if given.layout == "columns" or (given == Overrides(encoding=given.encoding) and tables.is_columns(rows)):
        tables.read_columns(rows, reading)
    elif given.layout == "table" or given.puzzle_column or (len(used) > 1 and not given.layout):
        tables.read_table(rows, given, reading, delimiter)
    else:
        lines = [Row(number, [" ".join(cells).strip()]) for number, cells in rows if "".join(cells).strip()]
        if lines and lines[0].line == 0:  # JSON's field name
            lines = lines[1:]
        if lines:
            lists.read_list(lines, given.layout, reading)


def _without_html(text: str, keep: str = "") -> str:
    def character(entity: re.Match[str]) -> str:
        meant = html.unescape(entity[0])
        meant = html.unescape(entity[0].lower()) if meant == entity[0] else meant
        return " " if meant in keep else meant

    if "<" in text:
        text = _TAG.sub(lambda tag: " " if tag[0].lower().startswith("<br") else "", text)
    return _ENTITY.sub(character, _ENTITY.sub(character, text)) if "&" in text else text


def _tidy_up(reading: Reading, name: str, given: Overrides, track: Track) -> Import:
    from_name = re.sub(r"[\W_]+", " ", PurePath(name).stem).strip()[:LONGEST_CATEGORY]
    usual = given.category or (from_name if from_name and name != "standard input" else "PHRASE")
    if any(entry.category is None for entry in reading.entries):
        reading.how.append(f"category {tidy(usual)}" + ("" if given.category else " (--category names another)"))
    puzzles = []
    _refuse_other_scripts([entry.text for entry in reading.entries[:200]])
    for text, (line, _, category) in zip(track([e.text for e in reading.entries]), reading.entries, strict=True):
        try:
            if len(text) > LONGEST_LINE:
                raise Unplayable("long-line", f"over {LONGEST_LINE} characters")
            if _BLANK.search(text):
                raise Unplayable("blank", "it has a blank to fill in")
            puzzles.append((line, typed_puzzle(_cell(text), _cell(category or usual).replace(",", " ").rstrip("."))))
        except Unplayable as fault:
            reading.skipped.append(Skip(line, text, str(fault)))
    return Import(", ".join(reading.how) or "empty", puzzles, reading.skipped)


def _cell(text: str) -> str:
    text = _without_html(text).strip()
    guarded = text.startswith("'") and text[1:].startswith(FORMULA_STARTS)
    return text[1:] if guarded else text


def _refuse_other_scripts(sample: list[str]) -> None:
    letters = [character for text in sample for character in tidy(text[:200]) if character.isalpha()]
    if sum(not letter.isascii() for letter in letters) > 0.7 * len(letters):
        raise Refusal("written in a script that the board cannot show; it has only A-Z, so transliterate it first")
