"""JSON and xlsx, brought down to rows."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ...errors import Refusal
from ..rules import MOST_BYTES, MOST_PUZZLES
from .reading import Row, column_role, familiar_category, rows_of

_CONTAINER = re.compile(r"(?i)data|items|list|results|entries|rows|records|easy|medium|hard|\d+")
_NOT_PUZZLES = re.compile(r"(?i)instructions|read ?me|notes|about|help|tags|meta(data)?")


def json_rows(text: str) -> list[Row]:
    """Objects as a table under their field names. A list's key, or its object's name, is its category."""
    try:
        lines = text.strip().split("\n")
        one_a_line = len(lines) > 1 and all(re.fullmatch(r"\{.*\}", line.strip()) for line in lines)
        return rows_of(list(_records(list(map(json.loads, lines)) if one_a_line else json.loads(text), "")))
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"not valid JSON: {fault}") from None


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
    roles = {column_role(key): text for key, text in fields.items()}
    nested = {key: item for key, item in value.items() if key not in fields and not _NOT_PUZZLES.fullmatch(key)}
    for key, item in nested.items():
        if "category" in roles and column_role(key) == "puzzle" and key[-1] not in "sS" and _strings(item):
            fields[key] = roles["puzzle"] = " ".join(item)  # one puzzle, as the rows of its board
    if "puzzle" in roles or not nested:
        if set(roles) == {None} and (category or len(fields) > 3):  # a map from each puzzle to something
            yield from ({"0": key, "1": text} for key, text in fields.items())
        else:
            yield fields | ({"category": category} if category and "category" not in roles else {})
        return
    # "Phrase" may be one category among others, or just the name of the list.
    named = roles.get("category") or fields.get("name") or category
    lists = [
        key for key in nested if column_role(key) == "puzzle" and (named or key.islower() or not familiar_category(key))
    ]
    for key in lists or nested:
        item, role = nested[key], column_role(key)
        about = (
            {column_role(name) for name, part in item.items() if isinstance(part, str)}
            if isinstance(item, dict)
            else set()
        )
        if (
            about & {"clue", "category"}
            and "puzzle" not in about
            and not any(isinstance(part, list) for part in item.values())
        ):
            yield from _object({"puzzle": key, **item}, named)
        elif not (role in ("category", "clue") and _strings(item)):
            yield from _records(item, named if lists or role == "category" or _CONTAINER.fullmatch(key) else key)


def _strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    import openpyxl

    found = []
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 2 * MOST_BYTES:
            raise Refusal(f"the spreadsheet unpacks to over {2 * MOST_BYTES // 1_000_000} MB")
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some writers state the wrong size
                rows = []
                for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                    if number > 2 * MOST_PUZZLES:
                        raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles")
                    if any(_text(cell).strip() for cell in cells[:50]):
                        rows.append(Row(number, [_text(cell) for cell in cells[:50]]))
                if rows and sheet.sheet_state == "visible" and not _NOT_PUZZLES.fullmatch(sheet.title):
                    found.append((sheet.title, rows))
    except Refusal:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a bad file
        raise Refusal(f"not an xlsx workbook that can be read ({fault}); save it as CSV") from None
    return found
