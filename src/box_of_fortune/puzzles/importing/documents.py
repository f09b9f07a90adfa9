"""JSON and xlsx, brought down to tables."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from ...errors import Refusal
from ...text import count_lines
from ..export import COLUMNS
from ..rules import MOST_BYTES, MOST_PUZZLES
from . import columns
from .evidence import is_familiar_category, role_of
from .outline import is_container
from .parts import Row, Table

MOST_VALUES = 6_000_000  # in a JSON document, or cells in a workbook
MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384  # Excel's own

_ROW, _CELL = (re.compile(rb"<(?:\w+:)?%s[ />]" % tag) for tag in (b"row", b"c"))
_NOT_PUZZLES = re.compile(r"(?i)instructions|read ?me|notes|about|help|tags|meta(data)?")


def json_table(text: str) -> Table:
    """Objects as a table under their field names. A list's key, or its object's name, is its category."""
    if sum(map(text.count, ",[{")) > MOST_VALUES:  # counted first: parsed, they could take gigabytes
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles or {MOST_VALUES:,} JSON values")
    try:
        lines = text.strip().split("\n") if count_lines(text) <= MOST_PUZZLES else []
        one_a_line = len(lines) > 1 and all(re.fullmatch(r"\{.*\}", line.strip()) for line in lines)
        document = list(map(json.loads, lines)) if one_a_line else json.loads(text.strip().removesuffix("```"))
        records = list(islice(_records(document, ""), MOST_PUZZLES + 1))
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"not valid JSON: {fault}") from None
    if len(records) > MOST_PUZZLES:
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles")
    names = list(dict.fromkeys(name for record in records for name in record))[: columns.MOST_COLUMNS]
    rows = [Row(number, [record.get(name, "") for name in names]) for number, record in enumerate(records, 1)]
    unnamed = all(name.isdigit() for name in names)
    return Table("JSON, numbered by entry", rows, None if unnamed else names, verbatim=names == COLUMNS)


def _records(value: object, category: str) -> Iterator[dict[str, str]]:
    if isinstance(value, str):
        yield {"puzzle": value} | ({"category": category} if category else {})
    elif isinstance(value, dict):
        yield from _object(value, category)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, list) and not any(isinstance(cell, list | dict) for cell in item):
                yield {str(at): _text(cell) for at, cell in enumerate(item)}
            else:
                yield from _records(item, category)


def _object(value: dict[str, Any], category: str) -> Iterator[dict[str, str]]:
    fields = {key: _text(item) for key, item in value.items() if not isinstance(item, list | dict)}
    roles = {role_of(key): text for key, text in fields.items()}
    nested = {key: item for key, item in value.items() if key not in fields and not _NOT_PUZZLES.fullmatch(key)}
    for key, item in nested.items():
        if "category" in roles and role_of(key) == "puzzle" and key[-1] not in "sS" and _strings(item):
            fields[key] = roles["puzzle"] = " ".join(item)  # one puzzle, as the rows of its board
    if "puzzle" in roles or not nested:
        if (
            not set(roles) & {"puzzle", "clue", "category"}
            and len(set(roles) - {None}) < len(fields) / 2
            and (category or len(fields) > 3)
        ):  # a map from each puzzle to something
            yield from ({"0": key, "1": text} for key, text in fields.items())
        else:
            yield fields | ({"category": category} if category and "category" not in roles else {})
        return
    # "Phrase" may be one category among others, or just the name of the list.
    named = roles.get("category") or fields.get("name") or category
    lists = [
        key for key in nested if role_of(key) == "puzzle" and (named or key.islower() or not is_familiar_category(key))
    ]
    for key in lists or nested:
        item, role = nested[key], role_of(key)
        about = (
            {role_of(name) for name, part in item.items() if isinstance(part, str)} if isinstance(item, dict) else set()
        )
        if (
            about & {"clue", "category"}
            and "puzzle" not in about
            and not any(isinstance(part, list) for part in item.values())
        ):
            yield from _object({"puzzle": key, **item}, named)
        elif not (role in ("category", "clue") and _strings(item)):
            yield from _records(item, named if lists or role == "category" or is_container(key) else key)


def _strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _check_size(data: bytes) -> None:
    """openpyxl builds a whole row before it can be counted, and is slow, so the XML is measured first."""
    book = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in book.infolist()) > 2 * MOST_BYTES:
        raise Refusal(f"the spreadsheet unpacks to over the limit of {2 * MOST_BYTES // 1_000_000} MB")
    rows = tags = 0
    for xml in map(book.read, book.infolist()):
        starts = [row.start() for row in islice(_ROW.finditer(xml), MOST_ROWS + 1)]
        rows, tags = rows + len(starts), tags + xml.count(b"<") - xml.count(b"</")
        long_rows = (span for span in pairwise([*starts, len(xml)]) if span[1] - span[0] > MOST_COLUMNS)
        if any(next(islice(_CELL.finditer(xml, *span), MOST_COLUMNS, None), None) for span in long_rows):
            raise Refusal(f"a row is over the limit of {MOST_COLUMNS:,} cells")
        if rows > MOST_ROWS or tags > 2 * MOST_VALUES:  # a cell is two tags
            raise Refusal(f"over the limit of {MOST_PUZZLES:,} rows or {MOST_VALUES:,} cells")


def sheets(data: bytes, skip: int) -> list[Table]:
    """With several, the name of each is its category."""
    import openpyxl
    from openpyxl.utils.escape import unescape  # openpyxl leaves such as _x000D_ in its cells

    found = []
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some writers state the wrong size
                rows = []
                for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                    if number > MOST_ROWS:  # rows that the file skips are counted too
                        raise Refusal(f"over the limit of {MOST_PUZZLES:,} rows")
                    cells = cells[: columns.MOST_COLUMNS]
                    if number > skip and any(_text(cell).strip() for cell in cells):
                        rows.append(Row(number, [unescape(_text(cell)) for cell in cells], sheet.title))
                if rows and sheet.sheet_state == "visible" and not _NOT_PUZZLES.fullmatch(sheet.title):
                    found.append(Table(f"xlsx sheet '{sheet.title}'", rows))
    except Refusal:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a bad file
        raise Refusal(f"not an xlsx workbook that can be read ({fault}); save it as CSV") from None
    if len(found) == 1:
        found[0].rows = [Row(line, cells) for line, cells, _ in found[0].rows]
    return found
