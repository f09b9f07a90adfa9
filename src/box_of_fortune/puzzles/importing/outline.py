"""Text as lines under headings, with comments, list numbers and markup cleared away."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ...errors import Refusal
from ...text import count_lines, split_lines
from ..rules import LONGEST_LINE, MOST_PUZZLES
from ..sequential import read_header
from .evidence import MOST, SAMPLE, is_familiar_category, is_numbered_unit, role_of, sample, share
from .parts import Skip

_TAG = re.compile(r"</?[A-Za-z]+(?:\s[^<>]{0,200})?/?>|</?(?i:i|b|br|em|td)\b/?")  # scrapers lose the last >
_NOTE = re.compile(r"(?i)<br[ />,]{0,3}(?:<i>)?\([^()]{0,200}\)")  # in brackets, on a line of its own
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_MARKDOWN = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]*\)|\[sound:[^\]]*\]|(?<!\S)(\*{1,2}|`)(?=\w)([^*`]{1,200})\2")
_WRAPPED_CELL = re.compile(r'(?:^|(?<=[,;\t|]))"(?:(?:[^"\n]|"")*+\n){1,5}(?:[^"\n]|"")*+"(?=[,;\t|]|$)', re.MULTILINE)
_MOST_WRAPPED = 12  # lines to one row
_TWO_SIDES = re.compile(r"[,\t]| - ")
_INDENTS = (" ", "o\t", "◦")  # the last two are Word's inner bullets
_WORDS = re.compile(r"[^\W_]")
_DIRECTIVE = re.compile(r"sep=.|#(separator|html|tags|columns|deck|notetype|(\w+) column):(.*)|```\w*")  # Excel, Anki
_COMMENT = re.compile(r"#(?: |$)|//|; |-- (?!.*--$)")
_BULLET = re.compile(r"(?:[-*+–] +|[•·◦▪●○■☐\uf0b7\uf0a7]\s*|o\t)(?:\[[ xX]\] +)?")
_NUMBER = re.compile(r"\(?(?:\d{1,6}[.)]\s+|\d{1,6}[.)](?=[^\W\d])|[a-z][.)]\s+)")
_BARE_NUMBER = re.compile(r"(\d{1,6})(?: -|:)? +(?=\S)")
_NEXT_NUMBERED = re.compile(r"(?: {2,}|\t)\s*\d+[.)]\s+")  # a numbered list that is set in columns
_HEADING = re.compile(r"\[([^\]]+)\]|#+ +([^#]+?) *#*|[=*-]{2,} *(\w[^*]*?) *[=*-]{2,}:?|([^:,\t]{1,50}):")
_CATEGORY_LABEL = re.compile(r"(?i:category) *[:=] *(.+)")
_CONTAINERS = re.compile(r"(?i)data|items|list|results|entries|rows|records|cards|easy|medium|hard|\d+")


class Line(NamedTuple):
    number: int
    text: str
    after_gap: bool = False
    indented: bool = False
    listed: bool = False  # it had a bullet or a number
    heading: str = ""  # that it stands under


@dataclass
class Outline:
    lines: list[Line] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # of columns, where the file declares some
    heading: str = ""  # of the whole file, where it declares one


def without_html(text: str, keep: str = "") -> str:
    """An entity for one of `keep` becomes a space, or it might be taken for a delimiter."""

    def character(entity: re.Match[str]) -> str:
        meant = html.unescape(entity[0])
        meant = html.unescape(entity[0].lower()) if meant == entity[0] else meant
        return " " if meant in keep else meant

    if "<" in text:
        text = _TAG.sub(lambda tag: " " * tag[0].lower().startswith(("<br", "<div", "<p")), _NOTE.sub("", text))
    return _ENTITY.sub(character, _ENTITY.sub(character, text)) if "&" in text else text


def is_container(name: str) -> bool:
    """Says whether a heading or a key only names the list, and is no category."""
    return bool(_CONTAINERS.fullmatch(name)) or (role_of(name) == "puzzle" and not is_familiar_category(name))


def outline_of(text: str, skip: int) -> Outline:
    if count_lines(text) > MOST_PUZZLES + 1:
        raise Refusal(f"over the limit of {MOST_PUZZLES:,} lines")
    outline, gap = Outline(), False
    lines = _unwrapped(split_lines(text))
    if (
        len(lines) == 1
        and len(cards := lines[0].rstrip(";").split(";")) > 2
        and share(cards, _TWO_SIDES.search) >= MOST
    ):
        lines = cards  # Quizlet can put semicolons between its cards
    hashed = "# " in text and _hashes_are_headings(lines)
    for number, line in enumerate(lines[skip:], skip + 1):
        if len(line) > 20 * LONGEST_LINE:
            outline.skipped.append(Skip(number, line, f"the line is over {20 * LONGEST_LINE:,} characters"))
        elif not _WORDS.search(line):
            gap = True
        elif directive := _DIRECTIVE.fullmatch(line):
            outline.names |= {int(directive[3]) - 1: directive[2]} if directive[2] and directive[3].isdecimal() else {}
            outline.heading = directive[3] if directive[1] == "deck" else outline.heading
        elif _COMMENT.match(line) and not (hashed and line[0] == "#"):
            outline.skipped.append(Skip(number, line, "a comment"))
        elif not outline.lines and read_header(line):
            outline.names = {0: "puzzle", 1: "category"} if "," in "".join(lines[number : number + 2]) else {}
        else:
            outline.lines.append(
                Line(number, without_html(line, keep='",;|').strip(" "), gap, line.startswith(_INDENTS))
            )
            gap = False
    _remove_list_marks(outline)
    _apply_headings(outline, _headings(outline.lines))
    if "*" in text or "](" in text or "`" in text or "[sound:" in text:
        outline.lines = [line._replace(text=_without_markdown(line.text)) for line in outline.lines]
    return outline


def _without_markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or found[3] or "", text)


def _unwrapped(lines: list[str]) -> list[str]:
    """A quoted cell with a line break in it is made one line, or its second half would pass for the puzzle."""
    for at in [at for at, line in enumerate(lines) if line.count('"') % 2]:
        counts = accumulate(line.count('"') for line in lines[at : at + _MOST_WRAPPED])
        breaks = next((breaks for breaks, quotes in enumerate(counts) if not quotes % 2), 0)
        if breaks and _WRAPPED_CELL.search("\n".join(lines[at : at + breaks + 1])[:LONGEST_LINE]):
            lines[at : at + breaks + 1] = [" ".join(lines[at : at + breaks + 1]), *[""] * breaks]
    return lines


def _hashes_are_headings(lines: list[str]) -> bool:
    """Comments come in runs, or are sentences. Headings are several short names that stand apart."""
    hashed = {at: line[2:].strip() for at, line in enumerate(lines) if line.startswith("# ")}
    names = all(name[:1].isupper() and len(name.split()) <= 4 and at - 1 not in hashed for at, name in hashed.items())
    return len(hashed) > 1 and names


def _remove_list_marks(outline: Outline) -> None:
    """One numbered line is left alone: 1. FC KÖLN is a puzzle."""
    texts = [line.text.lstrip() for line in outline.lines[:SAMPLE]]
    marks = [mark for mark, least in ((_BULLET, 1), (_NUMBER, 2)) if sum(bool(mark.match(t)) for t in texts) >= least]
    numbers = [int(found[1]) for found in map(_BARE_NUMBER.match, texts) if found]
    if numbers[:3] == [1, 2, 3] and len(numbers) >= MOST * len(texts):
        marks.append(_BARE_NUMBER)
    if not marks:
        return
    lines, outline.lines = outline.lines, []
    for line in lines:
        if found := next(filter(None, (mark.match(line.text.lstrip()) for mark in marks)), None):
            parts = _NEXT_NUMBERED.split(found.string[found.end() :])
            outline.lines += [line._replace(text=part.strip(), listed=True) for part in parts]
        else:
            outline.lines.append(line)


def _marked_heading(text: str, labelled: bool) -> str:
    if len(text) > 80:
        return ""
    if found := _HEADING.fullmatch(text) or (not labelled and _CATEGORY_LABEL.fullmatch(text)):
        name = found[found.lastindex or 0]
        return _without_markdown(name[number.end() :] if (number := _NUMBER.match(name)) else name)
    return text if is_numbered_unit(text) and not re.search("[\t,;|]", text) else ""


def _headings(lines: list[Line]) -> dict[int, str]:
    """Returns the lines that are plainly headings: by a mark, or by standing out from all that follow them."""
    labelled = any(role_of(line.text.partition(":")[0]) == "puzzle" for line in lines[:20] if ": " in line.text)
    marked = {at: name for at, line in enumerate(lines) if (name := _marked_heading(line.text, labelled))}
    if bracketed := {at: name for at, name in marked.items() if lines[at].text[0] == "["}:
        return bracketed
    if marked:
        return marked if len(marked) < 3 or len(marked) < 0.45 * len(lines) else {}  # else each is a term of a pair
    tests: list[Callable[[Line], bool]] = [
        lambda line: not line.indented,
        lambda line: not line.listed,
        lambda line: line.text.isupper() and not re.search("[\t,;|]", line.text),
        lambda line: is_familiar_category(line.text),
    ]
    for stands_out in tests:
        if lines and stands_out(lines[0]) and share(sample(lines), stands_out) <= 0.4:
            found = [at for at, line in enumerate(lines) if stands_out(line)]
            # Capitals are thin evidence: a list may have NASA in it.
            if stands_out in tests[:2] or (len(found) > 1 and set(found).isdisjoint(at + 1 for at in found[1:])):
                return {at: lines[at].text if len(found) > 1 else "" for at in found}
    return {}


def _apply_headings(outline: Outline, headings: dict[int, str]) -> None:
    if not (headings or outline.heading):
        return
    lines, outline.lines, heading, first = outline.lines, [], outline.heading, min(headings, default=0)
    mostly_listed = (
        share(sample([line for at, line in enumerate(lines) if at not in headings]), lambda x: x.listed) > 0.7
    )
    for at, line in enumerate(lines):
        if at in headings and headings[at] and at + 1 not in headings and at + 1 < len(lines):
            heading = "" if is_container(headings[at]) else headings[at]
        elif at in headings or (at < first <= 3) or (mostly_listed and not line.listed):
            outline.skipped.append(Skip(line.number, line.text, "a title or a remark"))
        else:
            outline.lines.append(line._replace(heading=heading))
