"""Puzzles for other programs."""

import csv
import io
import json

from .draft import Draft
from .file import PuzzleFile

FORMATS = ("sequential", "csv", "json")
FORMULA_STARTS = ("=", "+", "-", "@")


def export(file: PuzzleFile, kind: str) -> str:
    draft = Draft(file)
    if kind == "sequential":
        draft.convert(to_contiguous=False)
        draft.entries = list(draft.puzzles())
        return draft.encode().decode()
    if kind == "json":
        return (
            json.dumps([{"puzzle": text, "category": category} for text, category in draft.puzzles()], indent=1) + "\n"
        )
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["puzzle", "category"])
    # A leading apostrophe keeps a spreadsheet from taking the cell for a formula.
    writer.writerows(
        ["'" + cell if cell.startswith(FORMULA_STARTS) else cell for cell in row] for row in draft.puzzles()
    )
    return table.getvalue()
