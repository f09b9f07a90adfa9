"""A table's columns: their names, which is the puzzle, and what the others are."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from ...errors import Refusal
from . import evidence
from .evidence import MOST, Role, role_of, sample, share
from .parts import Options, Row, Skip, Table

TITLE_ROWS = 12  # how far down the column names may be
MOST_COLUMNS = 50
_BOARD_ROW = 14  # tiles, on television
_PART_OF_SPEECH = re.compile(r"(?i) ?\((n|v|vb|adj|adv|prep|[mf]|noun|verb|adjective|adverb)\.?\)$")


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _has_tight_cell(row: Row) -> bool:
    return any(cell[:1].strip() for cell in row.cells[1:])


def _column(rows: list[Row], at: int) -> list[str]:
    return [row.cells[at].strip() if at < len(row.cells) else "" for row in sample(rows)]


def _names_columns(row: Row, below: list[Row], first: bool) -> bool:
    cells = {at: cell.strip() for at, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell.strip()}
    under = {at: list(filter(None, _column(below, at))) for at in cells}
    # PHRASE may be a category, and then it comes again.
    known = [
        cell
        for at, cell in cells.items()
        if role_of(cell) and under[at].count(cell) < 1 + (not first or len(below) > 30)
    ]
    if len(known) > 1 or not first:
        return len(known) > 1 and len(known) >= len(cells) / 3
    if not below or any(len(cell.split()) > 3 for cell in cells.values()):
        return False
    numbered = any(not cells[at][0].isdigit() and under[at] and all(map(str.isdigit, under[at])) for at in cells)
    capitals = len(below) > 2 and all(cells[at][0].isupper() and all(v[0].islower() for v in under[at]) for at in cells)
    return numbered or capitals or any(not evidence.is_familiar_category(cell) for cell in known)


def separate_names(table: Table) -> None:
    """Takes the column names, and any titles above them, out of the rows."""
    if table.names is not None:
        return
    rows, top = table.rows, table.rows[:TITLE_ROWS]
    first = next((at for at, row in enumerate(top) if len(_filled(row)) > 1), 0)
    below = rows[:TITLE_ROWS] + rows[TITLE_ROWS :: len(rows) // evidence.SAMPLE + 1]
    header = next((at for at in range(first, len(top)) if _names_columns(top[at], below[at + 1 :], at == first)), None)
    start = first if header is None else header
    table.skipped += [Skip(row.line, " ".join(_filled(row)), "a title above the table") for row in rows[:start]]
    table.names = [] if header is None else [cell.strip() for cell in rows[header].cells]
    table.rows = rows[start + (header is not None) :]
    table.how += "" if header is None else f", column names on line {rows[header].line}"


def _look_up_right_choices(table: Table) -> None:
    """A multiple-choice quiz gives the number or the letter of its right answer. That is replaced by the answer."""
    roles = list(map(role_of, table.names or []))
    choices = [at for at, role in enumerate(roles) if role == "choice"]
    if choices and "puzzle" in roles:
        key = roles.index("puzzle")
        places = dict(zip("123456", choices, strict=False)) | dict(zip("ABCDEF", choices, strict=False))
        for _, cells, _ in table.rows:
            if max(key, *choices) < len(cells) and (right := cells[key].partition(",")[0].strip().upper()) in places:
                cells[key] = cells[places[right]]


def are_distinct(table: Table) -> bool:
    """Says whether the columns are of different kinds, as the halves of sentences that have a comma are not."""
    separate_names(table)
    first, second = _column(table.rows, 0), _column(table.rows, 1)
    last = [row.cells[-1].strip() for row in table.rows]
    goes_on = all(text[:1].islower() for text in last) and all(text[:1].isupper() for text in first)
    categorised = len(first) > 1 and evidence.are_categories(first) != evidence.are_categories(last) and not goes_on
    return bool(table.names) or categorised or (len(first) > 2 and evidence.are_clues(second, first))


class Columns:
    """What is known of each column of a table, by its number from 1."""

    def __init__(self, table: Table) -> None:
        separate_names(table)
        _look_up_right_choices(table)
        self._table, self.names = table, dict(enumerate(table.names or [], 1))
        rows = list(sample(table.rows))
        # Where a delimiter seldom has a space after it, one that has is punctuation.
        self._tight = table.delimiter in (",", ";") and share(rows, _has_tight_cell) >= 0.3
        rows = [row._replace(cells=self._rejoined(row.cells)) if self._tight else row for row in rows]
        widths = Counter(len(row.cells) for row in rows)
        self._width = max(len(self.names), max(widths, key=lambda width: (widths[width], -width), default=0))
        self._widest = min(max([self._width, *widths]), MOST_COLUMNS)
        self._values = {at + 1: _column(rows, at) for at in range(self._widest)}
        filled = {number: list(filter(None, values)) for number, values in self._values.items()}
        self._used = [number for number in filled if filled[number]]
        self._wordy = [
            number
            for number in self._used
            if number <= self._width and len(filled[number]) >= 0.3 * len(rows) and evidence.are_words(filled[number])
        ]
        self._repeating = [number for number in self._wordy if evidence.are_categories(filled[number])]

    def _rejoined(self, cells: list[str]) -> list[str]:
        joined = cells[:1]
        for cell in cells[1:]:
            if cell[:1] == " " and cell.strip():
                joined[-1] += self._table.delimiter + cell
            else:
                joined.append(cell)
        return joined

    def _named(self, *roles: Role | None) -> list[int]:
        return [number for number in self._used if role_of(self.names.get(number, "")) in roles]

    def candidates(self, given: Options) -> list[Options]:
        """Returns each likely way to read the table. If there is only one, it gives every column its role."""
        if max([*given.puzzle_column, given.category_column or 0, given.clue_column or 0]) > self._widest:
            raise Refusal("the table has no column with that number")
        if given.layout in ("columns", "words") or not self._used:
            return [given]
        named = [number for number in self._named("puzzle") if number in self._wordy] or self._named("puzzle")[:1] * (
            len(self._used) == 1
        )
        named.sort(key=lambda number: number in self._repeating)
        if puzzle := given.puzzle_column or tuple(self._named("row")) or tuple(named[:1]):
            return [self._around(given, puzzle)]
        if self._has_a_column_for_each_category():
            return [given._replace(layout="columns")]
        taken = (given.category_column, given.clue_column)
        left = [number for number in self._named(None, "side") if number in self._wordy and number not in taken]
        left = [number for number in left if number not in self._repeating] or left
        if not left:
            raise Refusal("no column holds words that could be puzzles; --puzzle-column N names one")
        if len(left) == 2 and not (self._named("side") and self.names[left[0]].lower() not in ("front", "name", "key")):
            for term, clue in (left, left[::-1]):
                if evidence.are_clues(self._values[clue], self._values[term]):
                    return [self._around(given, (term,))]
        return [self._around(given, (left[0],))] if len(left) == 1 else list(self._possibilities(given, left))

    def _has_a_column_for_each_category(self) -> bool:
        top = self.names.values() or _filled(self._table.rows[0])
        familiar = share(list(top), evidence.is_familiar_category) > 0.5
        return familiar and len(top) > 1 and len(self._table.rows) > 2 and not self._repeating

    def _possibilities(self, given: Options, left: list[int]) -> Iterator[Options]:
        onward = tuple(number for number in self._used if number >= left[0] and number not in self._repeating)
        short = all(len(value) <= _BOARD_ROW for number in onward for value in self._values[number])
        if short and self._repeating and onward and onward == tuple(range(left[0], onward[-1] + 1)):
            yield given._replace(puzzle_column=onward)
        for number in left[:3]:
            yield given._replace(puzzle_column=(number,))
        if not self._repeating and given.category_column is None:
            for puzzle, category in (left, left[::-1]) if len(left) == 2 else ():
                if evidence.share(self._values[category], lambda value: len(value.split()) <= 3) >= MOST:
                    yield given._replace(puzzle_column=(puzzle,), category_column=category)
            yield given._replace(layout="columns")
            yield given._replace(layout="words")

    def _around(self, given: Options, puzzle: tuple[int, ...]) -> Options:
        """Chooses the category and the clue, now that the puzzle is known."""
        category, clue = given.category_column, given.clue_column
        spare = [number for number in self._named(None, "side") if number in self._wordy and number not in puzzle]
        if category is None:
            repeating = [number for number in spare if number in self._repeating]
            repeating = [n for n in repeating if not self.names.get(n) or len(set(self._values[n])) > 1]
            repeating.sort(key=lambda number: -share(self._values[number], evidence.is_familiar_category))
            named = sorted(self._named("category"), key=lambda number: "ategor" not in self.names[number].lower())
            category = next((n for n in named + repeating if n not in (*puzzle, clue)), 0)
        if clue is None:
            spare = [
                number for number in spare if number not in self._repeating and not self._gives_away(number, puzzle)
            ]
            # Beside a category, a column with a name that we do not know may be anything.
            spare = [
                number for number in spare if not (category and self.names.get(number)) or number in self._named("side")
            ]
            clue = next((n for n in self._named("clue") + spare if n not in (*puzzle, category)), 0)
        return given._replace(puzzle_column=puzzle, category_column=category, clue_column=clue)

    def _gives_away(self, number: int, puzzle: tuple[int, ...]) -> bool:
        pairs = list(zip(self._values[puzzle[0]], self._values[number], strict=True))
        return share(pairs, lambda pair: pair[0].upper() in pair[1].upper()) > 0.5

    def describe(self, options: Options) -> str:
        """Says what is done with every column."""
        if options.layout == "columns":
            return "a column for each category, named in the first row"
        if options.layout == "words" or len(self._used) < 2:
            return "a puzzle in every cell" * (len(self._used) > 1)
        uses = {options.category_column: "categories in", options.clue_column: "clues in"}
        uses |= dict.fromkeys(options.puzzle_column, "puzzles in")
        named = {
            number: f"column {number}" + (f" ({name})" if (name := self.names.get(number)) else "")
            for number in self._used
        }
        return ", ".join(
            f"{uses[n]} {named[n]}" if n in uses else f"{named[n]} left out"
            for n in self._used
            if n <= self._width or n in uses
        )

    def entries(self, options: Options, rows: Iterable[Row], strays: list[Skip]) -> Iterator[tuple[int, str, str, str]]:
        """Yields the line, puzzle, category and clue of each row. One that does not fit goes into `strays`."""
        if options.layout in ("columns", "words"):
            top = {} if options.layout == "words" else self.names or dict(enumerate(self._table.rows[0].cells, 1))
            for line, cells, heading in islice(rows, bool(top) and not self.names, None):
                yield from ((line, cell, top.get(n, heading), "") for n, cell in enumerate(cells, 1) if cell.strip())
            return
        puzzle, category, clue = options.puzzle_column, options.category_column or 0, options.clue_column or 0
        width, names = max(self._width, *puzzle, category, clue), list(self.names.values())
        values = list(filter(None, self._values.get(category, ())))
        usual = {name for name, times in Counter(values).items() if times > 1}
        # Merged cells, or a category that is written only on its first row.
        fills_down, above = bool(category) and not usual and bool(self.names), ""
        for line, cells, heading in rows:
            if len(cells) != width:
                cells = self._fitted(cells, width, options, usual)
            if len(cells) != width:
                strays.append(
                    Skip(
                        line, self._table.delimiter.join(cells), "a column too many: cannot tell where the puzzle ends"
                    )
                )
                continue
            text = cells[puzzle[0] - 1] if len(puzzle) == 1 else " ".join(cells[number - 1] for number in puzzle)
            kind = above = (cells[category - 1].strip() if category else "") or above * fills_down
            if cells == names or not text.strip() or (text == kind and text in usual):
                self._table.skipped.append(Skip(line, " ".join(cells), "no puzzle in this row"))
            else:
                text = _PART_OF_SPEECH.sub("", text.strip()) if ")" in text and not self._table.verbatim else text
                yield line, text, kind or heading, cells[clue - 1] if clue else ""

    def _fitted(self, cells: list[str], width: int, options: Options, usual: set[str]) -> list[str]:
        """Puts a delimiter that was only punctuation back in its cell, where it is plain which cell that is."""
        while len(cells) > width and not cells[-1].strip():
            cells = cells[:-1]
        if len(cells) > width and self._tight:
            cells = self._rejoined(cells)
        if (extra := len(cells) - width) <= 0:
            return cells + [""] * -extra
        category, puzzle = options.category_column or 0, options.puzzle_column[0]
        moved = cells[category - 1 + extra].strip() if category > puzzle else ""
        if (
            moved in usual
            or evidence.is_familiar_category(moved)
            or (puzzle == width and self._table.delimiter not in "\t|")
        ):
            at = puzzle - 1
        elif options.clue_column == width:
            at = width - 1
        else:
            return cells
        return [*cells[:at], self._table.delimiter.join(cells[at : at + extra + 1]), *cells[at + extra + 1 :]]
