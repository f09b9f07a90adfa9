"""CSV that a spreadsheet opens as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*[=+@-]")


def to_csv(rows: Iterable[Sequence[str | int]]) -> str:
    """A leading apostrophe keeps a cell from being taken for a formula, and a byte-order mark tells Excel of UTF-8."""
    table = io.StringIO()
    csv.writer(table).writerows(
        ["'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return table.getvalue() if table.getvalue().isascii() else "\ufeff" + table.getvalue()


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
