"""Whether lines have columns, and what divides them."""

import csv
import re

from .columns import TITLE_ROWS, find_header, wordy_columns
from .reading import Row, familiar_category, like_categories
from .text import most

NAMES = {"\t": "tab", "|": "pipe", ";": "semicolon", ",": "comma", ":": "colon", " - ": "dash", "=": "equals sign"}
NAMES |= {"—": "dash", " – ": "dash", " / ": "slash", "  ": "space"}
_BRACKETED = re.compile(r"\s*(?:\[(?P<before>[^\]]+)\])?(?P<text>[^(\[]+)(?:\((?P<after>[^()]*)\)\s*)?")


def split(lines: list[Row], delimiter: str) -> list[Row]:
    # A line at a time, so that one stray quote cannot swallow the lines after it.
    return [Row(number, _cells(line, delimiter)) for number, (line,) in lines]


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "  ":
        return re.split(" {2,}", line.strip())
    if '"' in line and len(delimiter) == 1:
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            pass  # the quotes are the phrase's own
    return line.split(delimiter)


def find(lines: list[Row]) -> str | None:
    """A mark is a separator only with evidence: it may be punctuation inside the phrases."""
    sample = lines[:TITLE_ROWS] + lines[TITLE_ROWS :: len(lines) // 2000 + 1]
    everywhere = None
    for delimiter in NAMES:
        rows = [row for row in split(sample, delimiter) if len(row.cells) > 1]
        if len(rows) < 0.4 * len(sample):
            continue
        nearly_all = len(rows) >= 0.8 * len(sample)
        if find_header(rows) is not None and (nearly_all or len(rows) > 0.5 * len(sample)):
            return delimiter
        columns = wordy_columns(rows)
        for values in columns.values() if len(columns) > 1 else ():
            familiar = sum(map(familiar_category, values)) > len(values) / 2
            as_in_a_sentence = all(re.match(" [a-z]", value) for value in values) and rows[0].cells[0][:1].isupper()
            if familiar or (
                like_categories(values)
                and len(rows) >= (0.9 if delimiter == ":" else 0.7) * len(sample)
                and not as_in_a_sentence
            ):
                return delimiter
        # With a column that repeats, it was just found to be punctuation; with none, the table reader asks.
        if nearly_all and not everywhere and not (len(columns) > 1 and any(map(like_categories, columns.values()))):
            everywhere = delimiter
    return everywhere


def bracketed(lines: list[Row]) -> list[Row] | None:
    """Lines such as `Polar bear (Animal)` or `[Animal] Polar bear`, as the puzzle and what is in the brackets."""

    def cells(line: str) -> list[str]:
        found = _BRACKETED.fullmatch(line)
        note = found and (found["before"] or found["after"])
        return [found["text"], note] if found and note else [line, ""]

    return [Row(number, cells(line)) for number, (line,) in lines] if most(lines, lambda line: cells(line)[1]) else None
