"""The INI syntax: KEY=VALUE ;comment. Reading keeps line numbers; a change leaves every other line alone."""

import difflib
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from configobj import ConfigObj, ConfigObjError

from ..errors import Refusal
from ..text import excerpt, split_lines
from .game import ALIASES
from .kinds import Key, Value

LONGEST_LINE = 500  # configobj's patterns are cubic in a line's length
MOST_BYTES = 100_000

_BEFORE_COMMENT = re.compile(r"""(?:(?<![^\s=])(?:"[^"]*"|'[^']*')|(?!\s#(?:\s|$))[^;])*""")


class Line(NamedTuple):
    number: int
    section: str
    key: str  # in capitals; empty when the line makes no sense
    value: str  # or, with no key, what is wrong


def _code(line: str) -> str:
    found = _BEFORE_COMMENT.match(line)
    return found[0] if found else line


@lru_cache(maxsize=8)
def read_lines(text: str) -> tuple[Line, ...]:
    section, lines = "", []
    for number, line in enumerate(split_lines(text), 1):
        new_section, key, value = _read_line(line[: LONGEST_LINE + 1])
        section = new_section or section
        if key or value:
            lines.append(Line(number, section, key, value))
    return tuple(lines)


@lru_cache(maxsize=4096)
def _read_line(line: str) -> tuple[str, str, str]:
    """Returns the section that it opens, its key and its value; or, in place of the value, what is wrong."""
    if len(_code(line)) > LONGEST_LINE:
        return "", "", f"the line is over {LONGEST_LINE} characters"
    code = " ".join(_code(line).split())
    if not code or code[0] in "#!" or (code.endswith(":") and "=" not in code):
        return "", "", ""
    # configobj would read # and quotes in a value its own way, so it gets them escaped.
    name, equals, value = code.partition("=")
    try:
        parsed = ConfigObj([name + equals + quote(value.strip())], list_values=False, interpolation=False)
    except ConfigObjError:
        return "", "", f"expected KEY=VALUE, not '{excerpt(code, 30)}'"
    for key in parsed.scalars:
        return "", ALIASES.get(key.upper(), key.upper()), unquote(parsed[key])
    return "".join(parsed.sections).upper(), "", ""


def _guess(word: str, among: Iterable[str]) -> str:
    close = difflib.get_close_matches(word.upper()[:40], list(among), n=1, cutoff=0.5)
    return f" (did you mean {close[0]}?)" if close else ""


def known_key(name: str, keys: Mapping[str, Key]) -> str:
    name = ALIASES.get(name.upper(), name.upper())
    if name not in keys:
        raise Refusal(f"unknown key {excerpt(name, 30)}{_guess(name, keys)}")
    return name


def parse_value(name: str, text: str, keys: Mapping[str, Key]) -> Value:
    kind = keys[known_key(name, keys)].kind
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" and text[0] not in text[1:-1]:
        text = text[1:-1]
    try:
        return kind.parse(text)
    except ValueError:
        raise Refusal(f"{name} must be {kind.allowed}, not '{excerpt(text, 30)}'{_guess(text, kind.choices)}") from None


def with_value(text: str, name: str, value: str | None) -> str:
    """The file with one key set or, given None, taken out."""
    if value is not None:
        if _code(f"={value}") != f"={value}":
            value = f'"{value}"'
        if not value.isprintable() or [line.value for line in read_lines(f"{name}={value}")] != [
            " ".join(value.split())
        ]:
            raise Refusal(f"that value of {name} cannot be written in an INI file")
    lines = split_lines(text)
    found = [line.number - 1 for line in read_lines(text) if line.key == name]
    if value is None:
        for at in reversed(found):
            comment = lines[at][len(_code(lines[at])) :].strip()
            lines[at : at + 1] = [comment] if comment else []
    elif found:
        code = _code(lines[found[-1]])
        lines[found[-1]] = f"{name}={value}" + lines[found[-1]][len(code.rstrip()) :]
    else:  # under the comment that shows its default, if there is one
        shown = [at for at, line in enumerate(lines) if line.startswith(f";{name}=")]
        lines.insert(shown[0] + 1 if shown else len(lines), f"{name}={value}")
    ending = "\r\n" if "\r\n" in text else "\n"
    return "".join(line + ending for line in lines)
