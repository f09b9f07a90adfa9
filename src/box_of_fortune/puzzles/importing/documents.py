"""JSON and xlsx, brought down to rows."""

import io
import json
import warnings
import zipfile
from collections.abc import Iterator

from ...errors import Refusal
from ..rules import MOST_BYTES, MOST_PUZZLES
from .reading import Row, column_role, familiar_category

_CONTAINERS = ("DATA", "ITEMS", "LIST", "RESULTS", "ENTRIES", "ROWS", "RECORDS")


def json_rows(text: str) -> list[Row]:
    """Objects as a table under their field names; a list's key or its object's name is its category."""
    try:
        records = list(_records(json.loads(text), ""))
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"not valid JSON: {fault}") from None
    names = list(dict.fromkeys(name for record in records for name in record))[:50]
    rows = [Row(number, [record.get(name, "") for name in names]) for number, record in enumerate(records, 1)]
    return rows if all(name.isdigit() for name in names) else [Row(0, names), *rows]


def _records(value: object, category: str) -> Iterator[dict[str, str]]:
    inherited = {"category": category} if category else {}
    if isinstance(value, str):
        yield {"puzzle": value} | inherited
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, list) and not any(isinstance(cell, list | dict) for cell in item):
                yield {str(at): _text(cell) for at, cell in enumerate(item)}
            else:
                yield from _records(item, category)
    elif isinstance(value, dict):
        fields = {key: _text(item) for key, item in value.items() if not isinstance(item, list | dict)}
        roles = {column_role(key): text for key, text in fields.items()}
        if "puzzle" in roles or len(fields) == len(value):
            if len(fields) > 3 and set(roles) == {None} and all(" " in key or key[:1].isupper() for key in fields):
                yield from ({"0": key, "1": text} for key, text in fields.items())
            else:
                yield fields | ({} if "category" in roles else inherited)
            return
        named = roles.get("category") or fields.get("name") or category
        nested = {key: item for key, item in value.items() if key not in fields}
        for key, item in nested.items():
            role = column_role(key)
            if role in ("category", "clue") and all(isinstance(entry, str) for entry in item) and type(item) is list:
                continue  # a list of the categories' names, or of hints
            # "Phrase" may be one category among others, or just the name of the list.
            among_categories = len(nested) > 1 and familiar_category(key) and not (named or key.islower())
            container = (role and not among_categories) or key.upper() in _CONTAINERS or key.isdigit()
            yield from _records(item, named if container else key)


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
                if rows and sheet.sheet_state == "visible":
                    found.append((sheet.title, rows))
    except Refusal:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a bad file
        raise Refusal(f"not an xlsx workbook that can be read ({fault}); save it as CSV") from None
    return found
