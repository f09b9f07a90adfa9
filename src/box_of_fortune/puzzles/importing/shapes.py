"""The shapes that lines of text can have. `candidates` says which are possible, and `table_of` reads one."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ...errors import Refusal
from ...game.alphabets import alphabet_of
from . import columns, evidence
from .evidence import MOST, SAMPLE, role_of, share
from .not_lists import refuse_prose
from .outline import Line, Outline
from .parts import PAIRS, Options, Row, Skip, Table

# In the order that they are tried. Each has its name, and the pattern that it splits at.
_DELIMITERS = {
    "\t": ("tab", "\t"),
    "|": ("pipe", r"\|"),
    ";": ("semicolon", ";"),
    ",": ("comma", ","),
    " - ": ("dash", r" [-–—]+ |(?<!\d)[–—]|(?<=\w)- "),
    "=": ("equals sign", "="),
    ":": ("colon", ":"),
    " / ": ("slash", " / "),
    "  ": ("space", " {2,}"),
    "()": ("bracket", r"(?s)^(.*\S)\s*\(([^()]*)\)$"),
    "[]": ("bracket", r"^\[([^\]]+)\]\s*(.+)|^(.*\S)\s*\[([^\]]*)\]$"),
    "-": ("hyphen", "-"),
}
_ODD_MARK = re.compile(r"[/\\:=<>~#*^+-]{2,}|[/\\~>→⇒↔]")
# Marks that sentences have too, each with a pattern for a use that no sentence makes of it.
_PUNCTUATION = {",": r",(?! |\d{3}\b|$)", ";": ";(?! |$)", ":": r":(?! |\d\d\b|$)", "-": "(?!)", "()": "(?!)"}
_BETWEEN_WORDS = re.compile(r"[,;\t|]| {2,}")
_LABEL = re.compile(r"([^\W\d][\w ]{0,19})[:.]\s*(.+)")
_SHORT_LABELS = {"q": "question", "a": "answer"}


def candidates(outline: Outline, given: Options) -> tuple[list[Options], str]:
    """Returns each shape that is likely and, if there are several, why it cannot tell."""
    lines = outline.lines[:SAMPLE]
    texts, as_table = [line.text for line in lines], given.layout in ("table", "columns")
    if given.delimiter or given.lines or (given.layout and not as_table) or not lines:
        return [given], ""
    if _are_labelled(lines):
        return [given._replace(layout="labelled")], ""
    wants_columns = as_table or bool(given.puzzle_column or given.category_column or given.clue_column)
    if not wants_columns and _are_words(texts):
        return [given._replace(layout="words")], ""
    marks = _possible_delimiters(texts)
    if sure := next((mark for mark in marks if _surely_divides(Outline(lines, names=outline.names), mark)), None):
        return [given._replace(delimiter=sure)], ""
    divided = [given._replace(delimiter=mark) for mark in marks]
    if wants_columns:
        if not divided:
            raise Refusal("no columns were found; --delimiter says what divides them, or --lines how many make a row")
        return divided[:1], ""
    refuse_prose(texts)
    phrases = given._replace(layout="phrases")
    heads, headed = _group_heads(lines), [given._replace(layout="headings")]
    if share(heads, evidence.is_familiar_category) > 0.5:
        return headed, ""
    cycles = _cycles(lines, given)
    if heads:
        return [*divided[:1], *cycles, *headed, phrases], "the first line of each group may be its category"
    if cycles:
        return [*divided[:1], *cycles, phrases], "the lines alternate, as if several go together"
    if share(texts, lambda text: text.rstrip("\"'»”").endswith((".", "!", "?"))) >= MOST:  # whole sentences
        divided = [each for each in divided if each.delimiter not in _PUNCTUATION]
    return [*divided[:1], phrases], "the lines may have columns, or only punctuation"


def table_of(outline: Outline, options: Options) -> Table:
    lines, layout = outline.lines, options.layout
    if options.delimiter and layout != "words":
        table = _delimited(outline, options.delimiter)
    elif options.lines or layout in PAIRS:
        table = _records(lines, options.lines or 2, PAIRS.get(layout or ""))
    elif layout == "labelled":
        table = _labelled(lines)
    else:
        table = _one_column(lines, options)
    table.skipped += outline.skipped
    return table


# A puzzle a line, or several


def _are_words(texts: list[str]) -> bool:
    """One line of many words, or lines such as `Fruit: apple, pear, plum`."""

    def many(text: str, least: int) -> bool:
        words = _BETWEEN_WORDS.split(text)
        return len(words) >= least and share(words, lambda word: len(word.split()) <= 3) >= MOST

    if len(texts) == 1 and many(texts[0], 4):
        return True
    return share(texts, lambda text: re.match("[^:,]{1,30}:", text) and many(text.partition(":")[2], 3)) >= MOST


def _groups(lines: Sequence[Line]) -> list[int]:
    """Returns where each run of lines starts, and last where they end."""
    return [*(at for at, line in enumerate(lines) if line.after_gap or not at), len(lines)]


def _group_heads(lines: list[Line]) -> list[str]:
    starts = _groups(lines)[:-1]
    heads = [lines[at].text for at in starts]
    grouped = 1 < len(starts) <= len(lines) / 3 and starts != [0, 1] and not lines[-1].heading
    return heads if grouped and all(len(head.split()) <= 4 for head in heads) else []


def _one_column(lines: list[Line], options: Options) -> Table:
    words = options.layout == "words"
    table = Table("several puzzles a line" if words else "one puzzle a line", [], ["puzzle"])
    between = re.compile(re.escape(options.delimiter)) if options.delimiter else _BETWEEN_WORDS
    titled = len(lines) > 3 and not lines[0].heading and not lines[0].listed and options.layout != "headings"
    titled = titled and (evidence.is_title(lines[0].text) or _groups(lines[:SAMPLE])[:-1] == [0, 1])
    group = ""
    for at, (number, text, after_gap, _, _, heading) in enumerate(lines):
        if options.layout == "headings" and (after_gap or not at):
            group = text
        elif not at and titled:
            table.skipped.append(Skip(number, text, "the list's title"))
        elif words:
            label, _, rest = text.rpartition(":")
            table.rows += [Row(number, [word], label or heading) for word in between.split(rest) if word.strip()]
        elif "\t" in text.strip() or "|" in text:
            table.strays.append(Skip(number, text, "it has columns, and most lines have none"))
        else:
            quoted = text[:1] == '"' == text.rstrip(",")[-1] and '"' not in text.rstrip(",")[1:-1].replace('""', "")
            text = text.rstrip(",")[1:-1].replace('""', '"') if quoted else text.rstrip(",;")
            table.rows.append(Row(number, [text], group or heading))
    return table


# Columns with a delimiter between them


def _possible_delimiters(texts: list[str]) -> list[str]:
    odd = Counter(mark for text in texts for mark in set(_ODD_MARK.findall(text)) if mark != "://").most_common(1)
    marks = list(_DELIMITERS)
    marks[2:2] = [mark for mark, _ in odd if len(mark) > 1]
    marks += [mark for mark, _ in odd if len(mark) == 1]
    return [mark for mark in marks if _may_divide(texts, mark)]


def _may_divide(texts: list[str], mark: str) -> bool:
    """A mark is in doubt if a quarter of the lines have it or, if it is used as sentences use it, three quarters."""
    divided = share(texts, lambda text: len(_cells(text, mark)) > 1)
    if mark not in _PUNCTUATION:
        return divided >= 0.25
    return divided >= 0.75 or (divided >= 0.25 and share(texts, re.compile(_PUNCTUATION[mark]).search) >= 0.25)


def _surely_divides(outline: Outline, mark: str) -> bool:
    table = _delimited(outline, mark)
    if len(table.rows) < MOST * (len(table.rows) + len(table.strays)):
        return False
    texts = [line.text for line in outline.lines if mark[0] in line.text]
    if mark not in _PUNCTUATION or outline.names or share(texts, re.compile(_PUNCTUATION[mark]).search) >= MOST:
        return True
    return columns.are_distinct(table)


def _cells(text: str, mark: str) -> list[str]:
    if mark in ("()", "[]"):
        found = re.match(_DELIMITERS[mark][1], text)
        return (
            [text]
            if not found
            else [found[2], found[1]]
            if text[0] == "[" and found[1]
            else [*filter(None, found.groups())]
        )
    if mark == "|" and text.startswith("|"):  # a Markdown table
        text = text[1:].removesuffix("|")
    if len(mark) > 1 or mark not in "\t|;,":
        return re.split(_DELIMITERS[mark][1] if mark in _DELIMITERS else re.escape(mark), text)
    if '"' in text:
        try:  # a line at a time, so that one stray quote cannot swallow the lines after it
            return next(csv.reader([text], delimiter=mark, skipinitialspace=f'{mark} "' in text, strict=True))
        except csv.Error:
            pass  # the quotes are the phrase's own
    return text.split(mark)


def _delimited(outline: Outline, mark: str) -> Table:
    table = Table(f"{_DELIMITERS.get(mark, [repr(mark)])[0]}-separated", [], delimiter=mark)
    lines, heading = outline.lines, ""
    for at, line in enumerate(lines):
        if len(cells := _cells(line.text, mark)) > 1:
            table.rows.append(Row(line.number, cells, line.heading or heading))
        elif (line.after_gap or not at) and len(line.text) <= 30 and _heads_a_group(lines, at, mark):
            heading = line.text
        elif not table.rows and at < columns.TITLE_ROWS:
            table.skipped.append(Skip(line.number, line.text, "a title above the table"))
        else:
            table.strays.append(Skip(line.number, line.text, "it has no columns, and most lines have"))
    if outline.names:
        table.names = [outline.names.get(at, "") for at in range(max(*outline.names, 1) + 1)]
    elif mark in ("()", "[]"):
        table.names = ["puzzle", ""]
    return table


def _heads_a_group(lines: list[Line], at: int, mark: str) -> bool:
    """It has rows straight under it. The first line is a title, unless there is another like it."""
    if at + 1 == len(lines) or lines[at + 1].after_gap or len(_cells(lines[at + 1].text, mark)) == 1:
        return False
    return bool(at) or any(line.after_gap and len(_cells(line.text, mark)) == 1 for line in lines[1:SAMPLE][:-1])


# Several lines to a puzzle


def _label(line: Line) -> tuple[str, str] | None:
    found = _LABEL.fullmatch(line.text)
    return (_SHORT_LABELS.get(name := found[1].lower(), name), found[2].strip("\"' ")) if found else None


def _unlabelled(line: Line) -> str:
    return pair[1] if (pair := _label(line)) and role_of(pair[0]) else line.text.rstrip(":")


def _are_labelled(lines: list[Line]) -> bool:
    """Such as `Puzzle: ...` and `Category: ...`. With no label for the puzzle, it is the heading."""
    roles = {role_of(pair[0]) for pair in map(_label, lines) if pair}
    under_headings = "clue" in roles and len({line.heading for line in lines}) > 1
    return (under_headings or ("puzzle" in roles and bool(roles & {"category", "clue"}))) and share(
        lines, _label
    ) >= MOST


def _labelled(lines: list[Line]) -> Table:
    table, records = Table("labelled lines", []), list[tuple[Line, dict[str, str]]]()
    for _, section in groupby(lines, lambda line: line.heading):
        record: dict[str, str] | None = None
        for line in section:
            if not (pair := _label(line)):
                (table.strays if records else table.skipped).append(Skip(line.number, line.text, "it has no label"))
                continue
            if record is None or pair[0] in record or line.after_gap:
                records.append((line, record := {}))
            record[pair[0]] = pair[1]
    table.names = names = list(dict.fromkeys(name for _, record in records for name in record))[: columns.MOST_COLUMNS]
    headed = not any(role_of(name) == "puzzle" for name in names)
    for line, record in records:
        cells = [record.get(name, "") for name in names]
        table.rows.append(Row(line.number, [*cells, line.heading]) if headed else Row(line.number, cells, line.heading))
    table.names += ["puzzle"] * headed
    return table


def _cycles(lines: list[Line], given: Options) -> list[Options]:
    """Lines go together if blank lines group them evenly, or if every second or third is of another kind."""
    texts = [line.text for line in lines]
    sizes = {end - start for start, end in pairwise(_groups(lines))}
    for size in (2, 3, 4):
        places = [texts[at::size] for at in range(size)]
        repeating = [len(place) > 1 and evidence.are_categories(place) for place in places]
        clues = [len(texts) >= 3 * size and any(evidence.are_clues(one, other) for other in places) for one in places]
        scripts = [{alphabet_of(text.upper()) for text in place} for place in places]
        bilingual = len(texts) > size and all(len(each) == 1 for each in scripts) and scripts[0] != scripts[1]
        if (
            (sizes == {size} and len(texts) > size and not lines[-1].heading)
            or 0 < sum(repeating) < size
            or any(clues)
            or bilingual
        ):
            if size > 2:
                return [given._replace(lines=size)]
            likely = dict(zip(PAIRS, (repeating[1], repeating[0], clues[1], clues[0]), strict=True))
            return [given._replace(layout=layout) for layout in PAIRS if likely[layout] or not any(likely.values())]
    return []


def _records(lines: list[Line], size: int, names: list[str] | None) -> Table:
    table = Table(f"{size} lines to a puzzle", [], names or [])
    starts = _groups(lines)
    for first, end in pairwise(starts if len(starts) <= len(lines) / 2 + 2 else [0, len(lines)]):
        for start in range(first, end, size):
            if len(record := lines[start : min(start + size, end)]) == size:
                table.rows.append(Row(record[0].number, list(map(_unlabelled, record)), record[0].heading))
            else:
                table.strays += [Skip(line.number, line.text, "the rest of its lines are missing") for line in record]
    return table
