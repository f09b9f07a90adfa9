"""The options of `puzzles import`, and asking which reading of a list is right."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from ..errors import Refusal
from ..game.alphabets import LATIN, alphabet_of
from ..game.board import Puzzle
from ..puzzles.importing.parts import LAYOUTS, Import, Options, Unsure
from .caller import Caller

F = TypeVar("F", bound=Callable[..., object])
_SAMPLE = 50


def _column_range(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, ...]:
    if not text:
        return ()
    if not (found := re.fullmatch("([1-9][0-9]?)(?:-([1-9][0-9]?))?", text)) or int(found[2] or 99) < int(found[1]):
        raise click.BadParameter("give a number, or a range such as 2-5.")
    return tuple(range(int(found[1]), int(found[2] or found[1]) + 1))


def options(command: F) -> F:
    for option in (
        click.option("--skip", type=click.IntRange(0), default=0, metavar="N", help="Ignore the first N lines."),
        click.option("--encoding", help="Such as cp1250. UTF-8, UTF-16 and Windows-1252 need no naming."),
        click.option("--category", help="For puzzles that come with none; otherwise the file's name."),
        click.option("--clue-column", type=click.IntRange(0), metavar="N", help="0 is none."),
        click.option("--category-column", type=click.IntRange(0), metavar="N", help="0 is none."),
        click.option("--puzzle-column", callback=_column_range, metavar="N", help="A range, such as 2-5, is joined."),
        click.option("--lines", type=click.IntRange(2, 9), metavar="N", help="Each N lines are the columns of a row."),
        click.option("--delimiter", metavar="MARK", help="What separates columns; `tab` for a tab."),
        click.option("--layout", type=click.Choice(LAYOUTS), metavar="LAYOUT", help=f"One of {', '.join(LAYOUTS)}."),
    ):
        command = option(command)
    return command


def read(caller: Caller, name: str, given: dict[str, Any], may_ask: bool) -> Import:
    from ..puzzles.importing.reader import read_list

    data, called = caller.read(name)
    chosen = Options(**given)
    chosen = chosen._replace(delimiter="\t") if chosen.delimiter in ("tab", "\\t") else chosen
    while True:
        try:
            return read_list(data, called, chosen, caller.progress("Importing"))
        except Unsure as unsure:
            if not (may_ask and sys.stdin.isatty() and sys.stdout.isatty()):
                caller.warn(*_readings(unsure))
                raise
            caller.print(f"{called}: {unsure.cause}.", *_readings(unsure))
            if not (number := click.prompt("Which is right? (0 is none)", type=click.IntRange(0, len(unsure.choices)))):
                raise Refusal("nothing was added; `puzzles import --help` lists other ways to read it") from None
            chosen = unsure.choices[number - 1].options


def _readings(unsure: Unsure) -> list[str]:
    return [
        line
        for number, choice in enumerate(unsure.choices, 1)
        for line in (f"{number}. {choice.flags}", *(f"     {row}" for row in choice.preview))
    ]


def language_note(language: str, puzzles: Sequence[Puzzle]) -> list[str]:
    from ..puzzles.dictionaries import LANGUAGES

    if language and language not in LANGUAGES:
        return [f"The computers have no dictionary for '{language}' (only {', '.join(LANGUAGES)}), so they play badly."]
    sample = puzzles[:_SAMPLE]
    accented = sum(not puzzle.text.isascii() and alphabet_of(puzzle.text) is LATIN for puzzle in sample)
    if not language and accented > len(sample) / 10:
        return ["The computers will guess in English. For another language, import it again with --language es, say."]
    return []
