"""What an import is told, and what it finds."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import Refusal
from ..rules import tidy

LAYOUTS = (
    "table",
    "phrases",
    "words",
    "sections",
    "headings",
    "columns",
    "puzzle-then-category",
    "category-then-puzzle",
    "clue-then-answer",
    "answer-then-clue",
)

_FAMILIAR = re.compile(
    r"(PHRASE|THING|PLACE|PERSON|PEOPLE|EVENT|TITLE|QUOTATION|QUOTE|OCCUPATION|LANDMARK|CHARACTER|PROVERB|"
    r"SAYING|IDIOM|ANIMAL|PLANT|FOOD|FRUIT|VEGETABLE|DRINK|MOVIE|FILM|BOOK|SONG|SPORT|GAME|COLOU?R|JOB|"
    r"OBJECT|SLOGAN|HOLIDAY)S?|CITY|CITIES|COUNTRY|COUNTRIES|SCIENCE|HISTORY|GEOGRAPHY|MUSIC|NATURE|TV|"
    r"(MOVIE|BOOK|SONG|TV) (TITLE|SHOW|QUOTE)S?|(FICTIONAL CHARACTER|LIVING THING|PROPER NAME)S?|"
    r"BEFORE (&|AND) AFTER|FOOD (&|AND) DRINKS?|FUN (&|AND) GAMES|ON THE MAP|AROUND THE HOUSE|RHYME TIME|"
    r"SAME (NAME|LETTER)|WHAT ARE YOU (DOING|WEARING)\??|IN THE KITCHEN|SHOW BIZ"
)
_COLUMN_NAMES = {
    "puzzle": re.compile(
        r"(CORRECT )?(PUZZLE|PHRASE|ANSWER|SOLUTION|WORD|TEXT|TERM|SENTENCE|QUOTE)S?( TEXT)?|"
        r"(WORD|TERM) ?(/|OR) ?PHRASE|BEGRIFF|WORT|LOSUNG|MOT|PALABRA|FRASE|PAROLA|PALAVRA|HASLO|WOORD|ORD"
    ),
    "category": re.compile(r"(PUZZLE )?([CK]ATEGOR(Y|IES?|IA|I)|TOPIC|THEME|TH?EMA|TYPE|SUBJECT|GENRE)( NAME)?"),
    "clue": re.compile(r"(CLUE|HINT|DEFINITION|QUESTION|MEANING|DESCRIPTION)S?"),
}


@dataclass(frozen=True)
class Overrides:
    """What the options of `import` say about a list."""

    layout: str | None = None
    delimiter: str | None = None
    puzzle_column: int | None = None  # counted from 1
    category_column: int | None = None
    category: str | None = None
    encoding: str | None = None
    skip: int = 0

    @property
    def guides_columns(self) -> bool:
        return bool(self.delimiter or self.puzzle_column or self.category_column or self.layout in ("table", "columns"))


class Row(NamedTuple):
    line: int
    cells: list[str]


class Entry(NamedTuple):
    line: int
    text: str
    category: str | None  # None takes the file's


class Skip(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class Reading:
    how: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)


class Ambiguous(Refusal):
    """A list can be read in more than one way. The message names the option that settles it."""

    def __init__(self, cause: str, way_out: str) -> None:
        super().__init__(f"{cause}. Settle it with {way_out}")


def rows_of(records: list[dict[str, str]]) -> list[Row]:
    """Records as a table, numbered from 1, under a row 0 of their field names."""
    names = list(dict.fromkeys(name for record in records for name in record))[:50]
    rows = [Row(number, [record.get(name, "") for name in names]) for number, record in enumerate(records, 1)]
    return rows if all(name.isdigit() for name in names) else [Row(0, names), *rows]


def familiar_category(text: str) -> bool:
    return len(text) < 40 and bool(_FAMILIAR.fullmatch(tidy(text)))


def column_role(name: str) -> str | None:
    name = tidy(name[:40].replace("_", " "))
    return next((role for role, names in _COLUMN_NAMES.items() if names.fullmatch(name)), None)


def variety(values: list[str]) -> float:
    """Distinct values a row: low for categories, near 1 for puzzles."""
    return len({value.strip().upper() for value in values}) / len(values) if values else 1.0


def like_categories(values: list[str]) -> bool:
    """They repeat as categories do, or most are names that categories commonly have."""
    sample = values[:: len(values) // 500 + 1]
    if not sample or sum(len(value.strip()) <= 40 for value in sample) < 0.9 * len(sample):
        return False
    return variety(values) <= 0.5 or sum(map(familiar_category, sample)) > len(sample) / 2
