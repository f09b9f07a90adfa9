"""Puzzles for other programs."""

import json

from ..spreadsheet import to_csv
from .draft import Draft
from .file import PuzzleFile

FORMATS = ("sequential", "csv", "json")
COLUMNS = ["puzzle", "category", "clue"]


def export(file: PuzzleFile, kind: str) -> str:
    draft = Draft(file)
    if kind == "sequential":
        draft.convert(to_contiguous=False)
        draft.entries = list(draft.puzzles())
        return draft.encode().decode()
    if kind == "json":
        records = [dict(zip(COLUMNS, puzzle, strict=True)) for puzzle in draft.puzzles()]
        return json.dumps(records, indent=1, ensure_ascii=False) + "\n"
    width = 3 if any(file.clues) else 2
    return to_csv([COLUMNS[:width], *(puzzle[:width] for puzzle in draft.puzzles())])
