"""From the bytes of somebody's list to playable puzzles. This is the one place that chooses, asks or refuses."""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from ...errors import Refusal
from ...spreadsheet import unguarded
from ...text import count, decode, excerpt
from .. import contiguous, sequential
from ..export import COLUMNS
from ..file import PuzzleFile, Track
from ..rules import (
    LONGEST_CATEGORY,
    LONGEST_CLUE,
    LONGEST_LINE,
    MOST_PUZZLES,
    Unplayable,
    tidy,
    typed_category,
    typed_puzzle,
)
from . import documents, not_lists, shapes
from .columns import Columns
from .evidence import SAMPLE, share
from .outline import outline_of, without_html
from .parts import Choice, Import, Options, Row, Skip, Table, Unsure

_JSON = re.compile(r'(?:\s|(?://|#|```).*\n)*+(\{\s*["}]|\[\s*["{\[\]])')
# Read as Windows-1252, other code pages give symbols inside words, or words of nothing but accented letters.
_GARBLED = re.compile(
    r"[^\W\d][\x80-\x9f¡-©«¬¯±¹¼-¿×÷\ufffdŸ][^\W\d]|[^\W\d]{2}[³¹][^\W\d]?|[À-ÿ]{4}|[À-ž]{5}|[a-z][Ά-џ]|[Ά-џ][a-z]"
)
_CODE_PAGES = ("cp1253", "cp1251", "cp1250")  # Greek first: most Russian is not valid in it
_PREVIEW = 3


def read_list(data: bytes, name: str, given: Options, track: Track = iter) -> Import:
    """Raises Unsure where a person must choose, and Refusal where no reading explains the file."""
    try:
        return _Reader(name, given, track).read(data)
    except Refusal as refusal:
        refusal.args = (f"{name}: {str(refusal).removeprefix(name + ': ')}",)
        raise


class _Reader:
    """Reads one file."""

    def __init__(self, name: str, given: Options, track: Track) -> None:
        self._name, self._given, self._track = name, given, track
        from_name = " ".join(re.sub(r"[^\w']+|_", " ", PurePath(name).stem).split())
        self._category = given.category or (from_name if from_name and name != "standard input" else "PHRASE")

    def read(self, data: bytes) -> Import:
        given = self._given
        not_lists.refuse_by_kind(data, self._name)
        if data.startswith(b"PK\x03\x04"):
            return self._read_tables(documents.sheets(data, given.skip), given)
        text = "" if data.startswith(contiguous.MAGIC) else self._decode(data)
        first_line = re.split("[\r\n]", text[:100])[0]
        header = sequential.read_header(first_line)
        if data.startswith(contiguous.MAGIC) or (header and header.format > 1):
            return _from_puzzle_file(PuzzleFile(text.encode() or data, self._name))
        if first_line in (",".join(COLUMNS), ",".join(COLUMNS[:2])) and (table := _exported(text)):
            return self._read_tables([table], given)
        if (start := _JSON.match(text)) or self._name.lower().endswith(".json"):
            return self._read_tables([documents.json_table(text[start.start(1) :] if start else text)], given)
        not_lists.refuse_by_content(text)
        outline = outline_of(text, given.skip)
        likely, doubt = shapes.candidates(outline, given)
        if len(likely) > 1:
            del outline.lines[SAMPLE:]
            raise self._unsure(doubt, [(shapes.table_of(outline, options), options) for options in likely])
        return self._read_tables([shapes.table_of(outline, likely[0])], likely[0])

    def _decode(self, data: bytes) -> str:
        if encoding := self._given.encoding:
            try:
                return data.decode(encoding).removeprefix("\ufeff")
            except (LookupError, UnicodeError):
                raise Refusal(f"cannot be read in the encoding '{excerpt(encoding, 20)}'") from None
        text = decode(data)
        if len(text) == len(data) and not text.isascii() and _is_garbled(text):
            choices = []
            for encoding in _CODE_PAGES:
                with suppress(UnicodeError):
                    if not _is_garbled(other := data.decode(encoding)):
                        rows = [excerpt(line) for line in other[:20_000].splitlines() if not line.isascii()]
                        choices.append(self._choice(self._given._replace(encoding=encoding), rows))
            if choices:
                raise Unsure("it is not in UTF-8 or Windows-1252", choices)
            raise Refusal("it is not in UTF-8 or Windows-1252; name its encoding with --encoding, or save it as UTF-8")
        return text

    def _choice(self, options: Options, rows: list[str]) -> Choice:
        return Choice(options, options.flags(self._given), rows[:_PREVIEW])

    def _unsure(self, doubt: str, likely: list[tuple[Table, Options]]) -> Refusal:
        """Offers only readings that explain the file."""
        choices = []
        for table, shape in likely:
            with suppress(Refusal):
                columns = Columns(table)
                for options in columns.candidates(shape):
                    with suppress(Refusal):
                        found = self._puzzles(table, columns, columns.candidates(options)[0], table.rows[:SAMPLE], True)
                        rows = [excerpt(" | ".join(filter(None, puzzle)), 72) for _, puzzle in found.puzzles[:_PREVIEW]]
                        choices.append(self._choice(shape if shape.layout else options, rows))
        return Unsure(doubt, choices) if choices else Refusal(f"{doubt}, and no way of reading it explains every line")

    def _read_tables(self, tables: list[Table], shape: Options) -> Import:
        whole = Import("", [], [])
        for table in tables:
            if len(table.rows) > MOST_PUZZLES + 1:
                raise Refusal(f"over the limit of {MOST_PUZZLES:,} puzzles")
            columns = Columns(table)
            if len(likely := columns.candidates(shape)) > 1:
                raise self._unsure("more than one column could be the puzzles", [(table, shape)])
            told = self._given._replace(category=None, encoding=None, skip=0) != Options()
            found = self._puzzles(table, columns, likely[0], table.rows, strict=not told)
            how = "; ".join(filter(None, [whole.how, found.how]))
            shortened = whole.shortened + found.shortened
            whole = Import(how, whole.puzzles + found.puzzles, whole.skipped + found.skipped, shortened=shortened)
        return whole._replace(how=whole.how or "empty")

    def _puzzles(self, table: Table, columns: Columns, options: Options, rows: list[Row], strict: bool) -> Import:
        strays, unplayable, puzzles, defaulted = list(table.strays), list[Skip](), [], False
        shortened = []
        clean: Callable[[str], str] = str if table.verbatim else without_html
        for line, text, category, clue in columns.entries(options, self._track(rows), strays) if rows else ():
            try:
                if len(text) > LONGEST_LINE:
                    raise Unplayable("long-line", f"over {LONGEST_LINE} characters")
                defaulted |= not category
                category = clean(category or self._category)
                puzzles.append((line, puzzle := typed_puzzle(clean(text), category, clean(clue))))
                if len(clue) > LONGEST_CLUE and puzzle.clue.endswith("..."):
                    shortened.append("clue")
                if len(category) > LONGEST_CATEGORY and tidy(category) != puzzle.category:
                    shortened.append("category")
            except Unplayable as fault:
                unplayable.append(Skip(line, text, str(fault)))
        # A list has a slip or two. More than that, and this is not how it was meant to be read.
        if strict and (len(strays) > max(len(rows) // 10, min(len(rows) // 3, 2)) or len(unplayable) > len(puzzles)):
            line, text, reason = (strays if len(strays) >= len(unplayable) else unplayable)[0]
            raise Refusal(
                f"read as {table.how}, {count(len(strays + unplayable), 'line')} would be left out, so nothing was "
                f"added. The first is line {line}, '{excerpt(text, 30)}': {reason}. To add the rest anyway, give "
                + (options.flags(self._given) or "--layout table")
            )
        usual = f"category {typed_category(self._category)}" + " (--category names another)" * (
            not self._given.category
        )
        headed = "headings as categories" * (not options.category_column and bool(rows and rows[-1].heading))
        how = ", ".join(filter(None, [table.how, columns.describe(options), headed, usual * defaulted]))
        return Import(how, puzzles, table.skipped + strays + unplayable, shortened=tuple(shortened))


def _is_garbled(text: str) -> bool:
    return share([line for line in text[:50_000].splitlines() if not line.isascii()], _GARBLED.search) > 0.2


def _from_puzzle_file(file: PuzzleFile) -> Import:
    skipped = [Skip(problem.line, "", problem.message) for problem in file.problems if problem.severity == "error"]
    return Import("a puzzle file", [(line, file[at]) for at, line in enumerate(file.numbers)], skipped, file.language)


def _exported(text: str) -> Table | None:
    """Returns None if it is not strict CSV, as a file that someone has typed may not be."""
    with suppress(csv.Error):
        lines = csv.reader(io.StringIO(text, newline=""), strict=True)
        names, rows = next(lines), [Row(lines.line_num, [*map(unguarded, cells)]) for cells in lines if any(cells)]
        if all(len(row.cells) == len(names) for row in rows):
            return Table("comma-separated", rows, names, verbatim=True)
    return None
