"""The prize file: NAME,VALUE,DESCRIPTION a line."""

import csv
import re

from ..errors import Refusal
from ..game.pieces import Prize
from ..text import decode, excerpt, narrowed, split_lines
from .file import Problem
from .rules import LONGEST_LINE

LONGEST_NAME, LONGEST_DESCRIPTION, MOST_VALUE = 40, 140, 1_000_000
MOST_BYTES = 1_000_000

_BEFORE_VALUE = re.compile(r'[,;\t|](?=[ "$]*(?:[0-9]|(?i:value)))')
_VALUE = re.compile(r"\$? ?([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]{1,9})(?:\.00?)?")
_TITLE_ROWS = 5


def read_prizes(data: bytes, name: str) -> tuple[list[Prize], list[Problem]]:
    """Returns the prizes, and a problem for each line that had to be skipped."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"{name}: over the limit of {MOST_BYTES // 1_000_000} MB")
    prizes: list[Prize] = []
    problems: list[Problem] = []
    for number, line in enumerate(split_lines(decode(data)), 1):
        # A spreadsheet may have saved it with tabs or semicolons: the mark before the value tells.
        mark = _BEFORE_VALUE.search(line := line[:LONGEST_LINE])
        cells = next(csv.reader([line], delimiter=mark[0] if mark else ",", skipinitialspace=True), [])
        fields = [narrowed(cell) for cell in cells]
        while fields and not fields[-1].strip(";"):
            fields.pop()
        at_the_top = number <= _TITLE_ROWS and not any(prize.description for prize in prizes)
        if at_the_top and [field.upper() for field in fields[1:2]] == ["VALUE"]:
            prizes, problems = [], []  # whatever stood above the column names was a title
        elif fields and not (at_the_top and len(fields) == 1 and "$" not in line):  # a title, or Excel's sep=;
            try:
                prizes.append(_prize(fields))
            except ValueError as fault:
                problems.append(Problem(number, "error", "bad-prize", str(fault)))
    return prizes, problems


def _prize(fields: list[str]) -> Prize:
    if len(fields) < 2 or not fields[0]:
        raise ValueError("a line is NAME,VALUE,DESCRIPTION, with commas between")
    name, value, *rest = fields
    while rest and re.fullmatch(r"[0-9]{3}(\.00)?", rest[0]) and _VALUE.fullmatch(f"{value},{rest[0]}"):
        value += "," + rest.pop(0)  # $1,500 typed without quotes
    digits = _VALUE.fullmatch(value)
    dollars = int(re.sub("[, ]", "", digits[1])) if digits else 0
    if not 1 <= dollars <= MOST_VALUE:
        raise ValueError(f"the value is whole dollars from 1 to {MOST_VALUE:,}, not '{excerpt(value, 20)}'")
    description = ", ".join(rest)
    if len(name) > LONGEST_NAME or len(description) > LONGEST_DESCRIPTION:
        raise ValueError(f"a name is {LONGEST_NAME} characters at most, a description {LONGEST_DESCRIPTION}")
    return Prize(name.upper(), dollars, description)
