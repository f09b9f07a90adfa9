"""Rows and columns: which column is the puzzle, and which its category."""

import re
from collections import Counter

from ...errors import Refusal
from .reading import (
    Ambiguous,
    Entry,
    Overrides,
    Reading,
    Row,
    Skip,
    column_role,
    familiar_category,
    like_categories,
    variety,
)

_WORDY = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\d|^\W*$|^(\w[ ,]+)+\w$|^(?i:yes|no|true|false|easy|medium|hard|BR)$")
TITLE_ROWS = 12  # how far down the column names may be


def _column(rows: list[Row], at: int) -> list[str]:
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at].strip()]


def wordy_columns(rows: list[Row]) -> dict[int, list[str]]:
    """The columns that could be puzzles or categories: not dates, numbers, round codes or mostly empty."""
    columns = {}
    for at in range(min(max(len(row.cells) for row in rows), 50)):
        values = _column(rows, at)
        sample = values[:: len(values) // 500 + 1]
        words = sum(bool(_WORDY.search(value)) and not _CODE.search(value.strip()) for value in sample)
        if len(values) >= 0.3 * len(rows) and words >= 0.5 * len(sample):
            columns[at] = values
    return columns


def find_header(rows: list[Row]) -> int | None:
    for at, row in enumerate(rows[:TITLE_ROWS]):
        roles = [column_role(cell) for cell in row.cells]
        if len(set(roles) - {None}) > 1:
            return at
        if at == 0 and any(roles):
            # One name is thin evidence: PHRASE is a category too, and ANSWER may be a puzzle.
            below = [_column(rows[1:200], column) for column in range(len(roles))]
            cells = zip(row.cells, below, strict=True)
            if not any(
                cell in values or (familiar_category(cell) and (not values or like_categories(values)))
                for cell, values in cells
            ):
                return at
    return None


def read_table(rows: list[Row], given: Overrides, reading: Reading, delimiter: str = "") -> None:
    header = find_header(rows)
    names = rows[header].cells if header is not None else []
    if header is not None and rows[header].line:
        reading.how.append(f"column names on line {rows[header].line}")
    width = len(names) or Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    filled = (at for at, row in enumerate(rows) if sum(bool(cell.strip()) for cell in row.cells) > 1)
    start = header if header is not None else min(next(filled, 0), TITLE_ROWS)
    reading.skipped += [Skip(row.line, " ".join(row.cells), "a title above the table") for row in rows[:start]]
    rows = rows[start + (header is not None) :]
    if not rows:
        return
    puzzle, category = _choose_columns(rows, names, given)
    for what, at in (("puzzles", puzzle), ("categories", category)):
        if at is not None:
            reading.how.append(f"{what} in column {at + 1}" + "".join(f" ({name})" for name in names[at : at + 1]))
    categories = Counter(_column(rows, category)) if category is not None else Counter[str]()
    usual = {name.strip().upper() for name, times in categories.items() if times > 1 and not name.startswith(" ")}
    # Merged cells, or a category written only on its first row.
    fills_down = bool(names) and not usual and sum(categories.values()) <= len(rows) / 2
    above = ""
    for number, cells in rows:
        whole = _rejoin(cells, width, puzzle, category, usual, delimiter) if delimiter else cells
        if cells == names:
            reading.skipped.append(Skip(number, " ".join(cells), "the column names again"))
        elif whole is None:
            reason = f"an extra '{delimiter.strip() or 'gap'}': cannot tell where the puzzle ends"
            reading.skipped.append(Skip(number, delimiter.join(cells), reason))
        else:
            text, kind = (whole[at].strip() if at is not None and at < len(whole) else "" for at in (puzzle, category))
            kind = above = kind or above * fills_down
            if not text or (text.upper() in usual and kind.upper() in ("", text.upper())):
                reading.skipped.append(Skip(number, " ".join(cells), "no puzzle in this row"))
            elif category is not None and len(cells) == 1 and not given.category:
                reading.skipped.append(Skip(number, text, "no category; --category gives such lines one"))
            else:
                reading.entries.append(Entry(number, text, kind or None))


def _choose_columns(rows: list[Row], names: list[str], given: Overrides) -> tuple[int, int | None]:
    roles = [column_role(name) for name in names]
    columns = wordy_columns(rows)
    puzzle = given.puzzle_column - 1 if given.puzzle_column else None
    category = given.category_column - 1 if given.category_column else None
    if max(puzzle or 0, category or 0) >= max(len(row.cells) for row in rows):
        raise Refusal("the table has no column with that number")
    if category is None and "category" in roles and roles.index("category") != puzzle:
        category = roles.index("category")
    if puzzle is None:
        # Given both, "puzzle" may be the blanked-out one and "answer" the text.
        named = [at for at, role in enumerate(roles) if role == "puzzle" and at != category]
        puzzle = max(named, key=lambda at: (at in columns, variety(columns.get(at, [])) > 0.5), default=None)
    if category is None and not (given.category and given.puzzle_column):
        others = [at for at in columns if at != puzzle and like_categories(columns[at])]
        if puzzle is not None or len(columns) > 1:
            category = max(others, key=lambda at: _category_score(columns[at]), default=None)
    if puzzle is not None:
        return puzzle, category
    left = [at for at in columns if at != category]
    if len(left) > 1:
        left = [at for at in left if not like_categories(columns[at]) and roles[at : at + 1] != ["clue"]] or left
    if len(left) == 1:
        return left[0], category
    if category is None:
        raise Ambiguous(
            "no column repeats as categories do, so these may be clue and answer pairs, "
            "or phrases with punctuation in them",
            "--puzzle-column N (and --category-column N), --layout phrases if each line is one puzzle, "
            "--layout words if each cell is, or --layout columns if the first row names categories",
        )
    raise Ambiguous("more than one column could be the puzzles", "--puzzle-column N")


def _category_score(values: list[str]) -> tuple[bool, float]:
    sample = values[:200]
    return sum(map(familiar_category, sample)) > len(sample) / 4, -abs(variety(values) - 0.1)


def _rejoin(
    cells: list[str], width: int, puzzle: int, category: int | None, usual: set[str], delimiter: str
) -> list[str] | None:
    """The row with an unquoted separator put back in its puzzle, or None if that is a guess."""

    def joined(extra: int) -> list[str]:
        return [*cells[:puzzle], delimiter.join(cells[puzzle : puzzle + extra + 1]), *cells[puzzle + extra + 1 :]]

    while len(cells) > width and not cells[-1].strip():
        cells = cells[:-1]
    extra = len(cells) - width
    if category is not None and puzzle < category < len(cells):
        if cells[category].strip().upper() in usual and (extra <= 0 or category + 1 < width):
            return cells
        for shift in range(len(cells) - category - 1, 0, -1):
            name = cells[category + shift]
            if name.strip().upper() in usual or familiar_category(name):
                return joined(shift)
        if cells[category].strip().upper() in usual:
            return cells
    elif extra > 0 and all(cell.startswith(" ") for cell in cells[puzzle + 1 : puzzle + extra + 1]):
        return joined(extra)
    return cells if extra <= 0 else None


def read_columns(rows: list[Row], reading: Reading) -> None:
    reading.how.append("a column for each category, named in the first row")
    names = rows[0].cells
    for number, cells in rows[1:]:
        for at, cell in enumerate(cells):
            if cell.strip():
                reading.entries.append(Entry(number, cell, names[at] if at < len(names) else None))


def is_columns(rows: list[Row]) -> bool:
    names = [cell for cell in rows[0].cells if cell.strip()]
    if len(names) < 2 or len(rows) < 3 or sum(map(familiar_category, names)) <= len(names) / 2:
        return False
    return not any(like_categories(_column(rows[1:], at)) for at in range(len(rows[0].cells)))
