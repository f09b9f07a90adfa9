"""Text, brought down to rows: clearing away what is not content, and finding its columns if it has any."""

import html
import re
from collections.abc import Callable

from ...errors import Refusal
from ...text import count, count_lines, split_lines
from .. import sequential
from ..rules import LONGEST_LINE, MOST_PUZZLES, tidy
from .reading import Reading, Row, Skip, column_role, rows_of

_TAG = re.compile(r"</?[A-Za-z]+(?:\s[^<>]{0,200})?/?>|</?(?i:i|b|br|em|td)\b/?")  # scrapers lose the last >
_NOTE = re.compile(r"(?i)<br[ />,]{0,3}(?:<i>)?\([^()\r\n]{0,200}\)")  # in brackets, on a line of its own
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]*\)")
_THOUSANDS = re.compile(r"(?<=\$\d),(?=\d{3})")
_WRAPPED_CELL = re.compile(r'(?:^|(?<=[,;\t|]))"(?:[^"\n]{0,200}\n){1,3}[^"\n]{0,200}"(?=[,;\t|]|$)', re.MULTILINE)
_BULLET = re.compile(r"(\s*)(?:[-*•] +(?:\[[ xX]\] +)?|\d+[.)] +)")
_NEXT_NUMBERED = re.compile(r"(?<=\S) {2,}\d+[.)] +")  # a numbered list set in columns
_LOOSE_NUMBER = re.compile(r"(\s*)(?:\d+(?: -)?|[A-Za-z][.)]) +(?=\S)")  # numbering only if most lines have it
_COMMENT = re.compile(r"#(?: |$)|//|; |-- (?!.*--$)")
_LABELLED = re.compile(r"\s*([\w ]{1,20}):\s*(.+)")
_SHORT_LABELS = {"Q": "question", "A": "answer"}


def without_html(text: str, keep: str = "") -> str:
    def character(entity: re.Match[str]) -> str:
        meant = html.unescape(entity[0])
        meant = html.unescape(entity[0].lower()) if meant == entity[0] else meant
        return " " if meant in keep else meant

    if "<" in text:
        text = _TAG.sub(lambda tag: " " if tag[0].lower().startswith("<br") else "", text)
    return _ENTITY.sub(character, _ENTITY.sub(character, text)) if "&" in text else text


def refuse_other_scripts(sample: list[str]) -> None:
    letters = [character for text in sample for character in tidy(text[:200]) if character.isalpha()]
    if sum(not letter.isascii() for letter in letters) > 0.7 * len(letters):
        raise Refusal("written in a script that the board cannot show; it has only A-Z, so transliterate it first")


def most(rows: list[Row], test: Callable[[str], object]) -> bool:
    sample = rows[:: len(rows) // 500 + 1]
    return sum(bool(test(row.cells[0])) for row in sample) >= 0.8 * len(sample) > 0


def content(text: str, skip: int, reading: Reading) -> list[Row]:
    """A row of one cell for each line that says something."""
    if count_lines(text) > MOST_PUZZLES + 1:
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} lines")
    text, notes = _NOTE.subn("", _THOUSANDS.sub("", _LINK.sub(r"\1", text)))
    reading.how += [f"{count(notes, 'bracketed note')} after a <br> left out"] if notes else []
    lines = _unwrapped(split_lines(text))
    hashed = _hashes_are_headings(lines)
    rows: list[Row] = []
    for number, line in enumerate(lines[skip:], skip + 1):
        if len(line) > LONGEST_LINE:
            reading.skipped.append(Skip(number, line, f"the line is over {LONGEST_LINE} characters"))
        elif _COMMENT.match(line) and not (hashed and line[0] == "#"):
            reading.skipped.append(Skip(number, line, "a comment"))
        elif rows or not re.fullmatch("sep=.", line):
            # HTML first, so that the semicolon of &amp; is not taken for a separator.
            line = _NEXT_NUMBERED.sub("\t", _unmarked(_BULLET, without_html(line, keep='",;|')))
            if line.replace(",", "").replace(";", "").strip():
                rows.append(Row(number, [line]))
    refuse_other_scripts([row.cells[0] for row in rows[:200]])
    if len(rows) > 2 and most(rows, _LOOSE_NUMBER.match):
        rows = [Row(number, [_unmarked(_LOOSE_NUMBER, line)]) for number, (line,) in rows]
    return rows


def _unmarked(mark: re.Pattern[str], line: str) -> str:
    found = mark.match(line)
    return found[1] + line[found.end() :] if found else line


def _hashes_are_headings(lines: list[str]) -> bool:
    hashed = {at: line[2:].strip() for at, line in enumerate(lines) if line.startswith("# ")}
    like_names = all(
        name[:1].isupper() and len(name.split()) <= 4 and at - 1 not in hashed for at, name in hashed.items()
    )
    return len(hashed) > 1 and like_names


def _unwrapped(lines: list[str]) -> list[str]:
    """A quoted cell with a line break in it is made one line, or its second half would pass for the puzzle."""
    for at in [at for at, line in enumerate(lines) if line.count('"') % 2]:
        if lines[at].count('"') % 2 and (cell := _WRAPPED_CELL.search("\n".join(lines[at : at + 4]))):
            breaks = cell[0].count("\n")
            if cell.start() < len(lines[at]):
                lines[at : at + breaks + 1] = [" ".join(lines[at : at + breaks + 1]), *[""] * breaks]
    return lines


def is_counted(rows: list[Row]) -> bool:
    return bool(rows and sequential.read_header(rows[0].cells[0]))


def labelled_records(rows: list[Row]) -> list[Row] | None:
    """Lines such as `Puzzle: ...` and `Category: ...`, as a table. A label that comes again starts a new record."""

    def label(line: str) -> tuple[str, str] | None:
        found = _LABELLED.fullmatch(line)
        return (_SHORT_LABELS.get(found[1], found[1].lower()), found[2].strip("\"' ")) if found else None

    roles = {column_role(pair[0]) for row in rows[:50] if (pair := label(row.cells[0]))}
    if not ("puzzle" in roles and roles & {"category", "clue"} and most(rows, label)):
        return None
    records: list[dict[str, str]] = [{}]
    for name, value in filter(None, (label(row.cells[0]) for row in rows)):
        if name in records[-1]:
            records.append({})
        records[-1][name] = value
    return rows_of(records)
