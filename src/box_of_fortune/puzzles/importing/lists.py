"""One thing a line: phrases, perhaps under headings, or lines that alternate."""

import re
from statistics import mean

from .reading import Ambiguous, Entry, Reading, Row, Skip, column_role, familiar_category, like_categories

COMMENTS = ("# ", "//")
_HEADING = re.compile(
    r"\[(.+)\]|#+ *([^#]+?) *#*|[=*-]{2,} *(\w.*?) *[=*-]{2,}|(?i:category) *[:=] *(.+)|([^:,]{1,30}):"
)
_RULE = re.compile(r"[\W_]+")
_BULLET = re.compile(r"^(?:[-*•] +|\d+[.)] +)")
_ALTERNATING = {  # layout: where in a pair the puzzle is, and whether the other is its category
    "puzzle-then-category": (0, True),
    "category-then-puzzle": (1, True),
    "answer-then-clue": (0, False),
    "clue-then-answer": (1, False),
}


def heading(line: str) -> str | None:
    found = _HEADING.fullmatch(line.strip()) if len(line) < 80 else None
    return found[found.lastindex or 0] if found else None


def has_sections(rows: list[Row]) -> bool:
    """Headings marked as such. One line that ends in a colon, or comments at the top, are not enough."""
    marked = {at: line.strip() for at, (_, (line,)) in enumerate(rows) if heading(line)}
    among_the_puzzles = any(at and at - 1 not in marked for at in marked)
    return any(line[0] == "[" for line in marked.values()) or (among_the_puzzles and 1 < len(marked) <= len(rows) / 2)


def read_list(rows: list[Row], layout: str | None, reading: Reading) -> None:
    layout = layout or _guess_layout(rows)
    if layout in _ALTERNATING:
        _read_pairs(rows, layout, reading)
        return
    reading.how.append("one puzzle a line" if layout == "phrases" else "puzzles under category headings")
    category = None
    previous = -1
    for number, (line,) in rows:
        line, first, starts_block = line.strip(), previous < 0, number > previous + 1
        previous = number
        if _RULE.fullmatch(line):
            continue
        if layout == "sections" and (name := heading(line)):
            category = name
        elif layout == "headings" and starts_block:
            category = heading(line) or line
        elif line.startswith(COMMENTS):
            reading.skipped.append(Skip(number, line, "a comment"))
        elif first and len(rows) > 1 and (column_role(line) or familiar_category(line) or heading(line)):
            reading.skipped.append(Skip(number, line, "the list's heading"))
        elif layout == "sections" and category is None:
            reading.skipped.append(Skip(number, line, "above the first heading"))
        else:
            reading.entries.append(Entry(number, _BULLET.sub("", line), category))


def _guess_layout(rows: list[Row]) -> str:
    if has_sections(rows):
        return "sections"
    lines = [line.strip() for _, (line,) in rows]
    odd, even = lines[0::2], lines[1::2]
    if column_role(lines[0]) == "category" or (len(even) > 1 and like_categories(odd) and like_categories(even)):
        raise Ambiguous("these look like categories with no puzzles", "--layout phrases, if they are puzzles")
    if len(even) > 1 and like_categories(odd) != like_categories(even):
        likely = "category-then-puzzle" if like_categories(odd) else "puzzle-then-category"
        raise Ambiguous(
            "every other line looks like a category: the lines alternate", f"--layout {likely}, or --layout phrases"
        )
    if len(even) > 1 and (_are_clues(odd, even) or _are_clues(even, odd)):
        likely = "clue-then-answer" if _are_clues(odd, even) else "answer-then-clue"
        raise Ambiguous(
            "long and short lines alternate, like clue and answer pairs", f"--layout {likely}, or --layout phrases"
        )
    starts = [at for at, row in enumerate(rows) if at == 0 or row.line > rows[at - 1].line + 1]
    if 1 < len(starts) <= len(rows) / 3:
        heads = [lines[at] for at in starts]
        if sum(map(familiar_category, heads)) > len(heads) / 2:
            return "headings"
        if all(len(head.split()) <= 3 for head in heads):
            raise Ambiguous("the first line of each group may be its category", "--layout headings or --layout phrases")
    if sum(map(familiar_category, lines[1:500])) > 1 and familiar_category(lines[0]) and len(starts) == 1:
        raise Ambiguous(
            "some lines look like categories, but nothing marks them", "[brackets] round them, or --layout phrases"
        )
    return "phrases"


def _are_clues(clues: list[str], answers: list[str]) -> bool:
    pairs = list(zip(clues, answers, strict=False))
    if all(clue.endswith("?") and not answer.endswith("?") for clue, answer in pairs):
        return True
    longer = mean(len(clue) > len(answer) for clue, answer in pairs)
    ratio = mean(map(len, clues)) / mean(map(len, answers))
    return longer >= 0.9 and ratio > (1.5 if len(pairs) > 7 else 2.5)


def _read_pairs(rows: list[Row], layout: str, reading: Reading) -> None:
    reading.how.append(f"lines in pairs, {layout.replace('-', ' ')}")
    at, categorised = _ALTERNATING[layout]
    for pair in zip(rows[0::2], rows[1::2], strict=False):
        reading.entries.append(Entry(pair[at].line, pair[at].cells[0], pair[1 - at].cells[0] if categorised else None))
    if len(rows) % 2:
        reading.skipped.append(Skip(rows[-1].line, rows[-1].cells[0], "the last line has no partner"))
