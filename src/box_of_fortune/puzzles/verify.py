"""Everything that `vanna verify` has to say about a puzzle file."""

import re

from anyascii import anyascii

from ..game.board import gist
from .file import Problem, PuzzleFile

CLASSIC_LIMIT = 4096


def problems_of(file: PuzzleFile, classic: bool = False, spelling: bool = False) -> list[Problem]:
    problems = list(file.problems)
    if miscount := file.miscount():
        problems.append(miscount)
    if not file:
        problems.append(Problem(1, "error", "no-puzzles", "there is no puzzle to play"))
    if classic and len(file) > CLASSIC_LIMIT:
        message = f"{len(file):,} puzzles; the 1992 program takes {CLASSIC_LIMIT:,}"
        problems.append(Problem(file.numbers[CLASSIC_LIMIT], "error", "too-many", message))
    first_lines: dict[str, int] = {}
    for number, text in zip(file.numbers, file.texts, strict=True):
        same = text if file.format > 1 or text.isascii() else anyascii(text)  # the 1992 format has no accents
        if (first := first_lines.setdefault(gist(same), number)) != number:
            problems.append(Problem(number, "warning", "duplicate", f"the same puzzle as line {first}"))
    if spelling:
        problems += _misspellings(file)
    return sorted(problems, key=lambda problem: problem.line)


def _misspellings(file: PuzzleFile) -> list[Problem]:
    from .dictionaries import word_uses

    known = {word.upper() for word in word_uses(file.language or "en")}
    return [
        Problem(number, "warning", "spelling", f"{word} is not in the dictionary")
        for number, text in zip(file.numbers, file.texts, strict=True)
        for word in re.findall(r"[^\W\d]+(?:'[^\W\d]+)*", text)
        if known and len(word) > 1 and word not in known and word.removesuffix("'S") not in known
    ]
