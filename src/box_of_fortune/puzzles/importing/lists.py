"""One thing a line: phrases, perhaps under headings, or lines that alternate; or many words to a line."""

import re
from statistics import mean

from .reading import Ambiguous, Entry, Reading, Row, Skip, column_role, familiar_category, like_categories
from .text import most

_HEADING = re.compile(
    r"\[([^\]]+)\]|#+ +([^#]+?) *#*|[=*-]{2,} *(\w.*?) *[=*-]{2,}|(?i:category) *[:=] *(.+)|([^:,]{1,30}):"
)
_RULE = re.compile(r"[\W_]+")
_BETWEEN_WORDS = re.compile(r"[,;\t|]| {2,}")
_ALTERNATING = {  # layout: where in a pair the puzzle is, and whether the other is its category
    "puzzle-then-category": (0, True),
    "category-then-puzzle": (1, True),
    "answer-then-clue": (0, False),
    "clue-then-answer": (1, False),
}


def _marked(line: str) -> str | None:
    found = _HEADING.fullmatch(line.strip()) if len(line) < 80 else None
    return found[found.lastindex or 0] if found else None


def headings(rows: list[Row]) -> dict[int, str]:
    """The lines that are plainly headings: by a mark, by what is indented under them, or by their capitals."""
    lines = [row.cells[0] for row in rows]
    marked = {at: name for at, line in enumerate(lines) if (name := _marked(line))}
    if plainest := {at: name for at, name in marked.items() if lines[at].lstrip()[0] in "[#"}:
        return plainest
    if len(marked) > 1:
        return marked
    outer = [at for at, line in enumerate(lines) if not line[0].isspace()]
    capitals = [at for at, line in enumerate(lines) if line.isupper()]
    for found in (outer, capitals if not most(rows, _BETWEEN_WORDS.search) else []):
        apart = set(found).isdisjoint(at + 1 for at in found)
        if found[:1] == [0] and apart and 1 < len(found) <= len(lines) * 0.4 and found[-1] < len(lines) - 1:
            return {at: lines[at].strip() for at in found}
    return {}


def has_words(rows: list[Row]) -> bool:
    """One line of many words, or lines such as `Fruit: apple, pear, plum`."""
    if len(rows) == 1:
        return len(_BETWEEN_WORDS.split(rows[0].cells[0])) > 3
    labels = [row.cells[0].partition(":")[0] for row in rows]
    return len(set(labels)) == len(labels) and most(rows, re.compile(r"[^:,]{1,30}:[^,]+,[^,]+,").match)


def read_list(rows: list[Row], layout: str | None, reading: Reading) -> None:
    names = headings(rows) if layout in (None, "sections", "words") else {}
    starts = _block_starts(rows, reading)
    layout = layout or ("sections" if names else _guess_layout(rows, starts))
    if layout in _ALTERNATING:
        _read_pairs(rows, layout, reading)
        return
    if layout == "headings":
        names = {at: _marked(rows[at].cells[0]) or rows[at].cells[0].strip() for at in starts}
    reading.how.append("several puzzles a line" if layout == "words" else "one puzzle a line")
    reading.how += ["under category headings"] if names else []
    category = None
    for at, (number, (line,)) in enumerate(rows):
        line = line.strip()
        titled = at == 0 and len(rows) > 1 and (column_role(line) or familiar_category(line) or _marked(line))
        if at in names:
            category = names[at]
        elif _RULE.fullmatch(line):
            pass
        elif titled or (at == 0 and starts == [0, 1] and len(rows) > 3):
            reading.skipped.append(Skip(number, line, "the list's heading"))
        elif names and category is None:
            reading.skipped.append(Skip(number, line, "above the first heading"))
        elif layout == "words":
            label, _, words = line.rpartition(":")
            reading.entries += [
                Entry(number, word, label or category) for word in _BETWEEN_WORDS.split(words) if word.strip()
            ]
        else:
            reading.entries.append(Entry(number, line, category))


def _block_starts(rows: list[Row], reading: Reading) -> list[int]:
    """Where lines come after a blank one."""
    skipped = {skip.line for skip in reading.skipped}
    gaps = (set(range(rows[at - 1].line + 1, row.line)) - skipped for at, row in enumerate(rows))
    return [at for at, gap in enumerate(gaps) if at == 0 or gap]


def _guess_layout(rows: list[Row], starts: list[int]) -> str:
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
        raise Ambiguous("the lines alternate like clue and answer pairs", f"--layout {likely}, or --layout phrases")
    if 1 < len(starts) <= len(rows) / 3 and starts != [0, 1]:
        heads = [lines[at] for at in starts]
        if sum(map(familiar_category, heads)) > len(heads) / 2:
            return "headings"
        if all(len(head.split()) <= 3 for head in heads):
            raise Ambiguous("the first line of each group may be its category", "--layout headings or --layout phrases")
    if familiar_category(lines[0]) and any(map(familiar_category, lines[2:500])):
        raise Ambiguous(
            "some lines look like categories, but nothing marks them", "[brackets] round them, or --layout phrases"
        )
    return "phrases"


def _are_clues(clues: list[str], answers: list[str]) -> bool:
    pairs = list(zip(clues, answers, strict=False))

    def asks(line: str) -> bool:
        return line.endswith("?") or column_role(line.partition(":")[0]) == "clue"

    if all(asks(clue) and not asks(answer) for clue, answer in pairs):
        return True
    longer = mean(len(clue) > len(answer) for clue, answer in pairs)
    ratio = mean(map(len, clues)) / max(mean(map(len, answers)), 1)
    return longer >= 0.9 and ratio > (1.5 if len(pairs) > 7 else 2.5)


def _read_pairs(rows: list[Row], layout: str, reading: Reading) -> None:
    reading.how.append(f"lines in pairs, {layout.replace('-', ' ')}")
    at, categorised = _ALTERNATING[layout]
    for pair in zip(rows[0::2], rows[1::2], strict=False):
        reading.entries.append(Entry(pair[at].line, pair[at].cells[0], pair[1 - at].cells[0] if categorised else None))
    if len(rows) % 2:
        reading.skipped.append(Skip(rows[-1].line, rows[-1].cells[0], "the last line has no partner"))
