"""The kinds of value that a key can take, and how a key is declared."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Value = bool | int | float | str | None


class Kind(NamedTuple):
    allowed: str
    parse: Callable[[str], Value]  # raises ValueError
    choices: tuple[str, ...] = ()


class Key(NamedTuple):
    default: Value
    kind: Kind
    help: str
    scoring: bool  # it bears on the score, so ranked games need the site's value
    global_only: bool


def key(default: T, kind: Kind, help: str, *, scoring: bool = False, global_only: bool = False) -> T:
    return dataclasses.field(default=default, metadata={"key": (kind, help, scoring, global_only)})


def keys_of(table: Any) -> dict[str, Key]:
    return {f.name.upper(): Key(f.default, *f.metadata["key"]) for f in dataclasses.fields(table)}  # type: ignore[arg-type]


def spell(value: Value) -> str:
    """A value as it is written in an INI file."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:f}".rstrip("0").rstrip(".") if isinstance(value, float) else "" if value is None else str(value)


def _flag(text: str) -> bool:
    return ("FALSE", "OFF", "NO", "TRUE", "ON", "YES").index(text.upper()) >= 3


FLAG = Kind("TRUE or FALSE", _flag, ("TRUE", "FALSE"))


def matching(pattern: str, allowed: str, convert: Callable[[str], Value] = str) -> Kind:
    def parse(text: str) -> Value:
        if not (text.isprintable() and re.fullmatch(pattern, text)):
            raise ValueError(text)
        return convert(text)

    return Kind(allowed, parse)


def _within(low: float, high: float, value: T) -> T:
    if not low <= value <= high:  # type: ignore[operator]
        raise ValueError(value)
    return value


def whole(low: int, high: int) -> Kind:
    allowed = f"a whole number from {low} to {high}"
    return matching(r"\+?[0-9]+(\.0*)?", allowed, lambda text: _within(low, high, int(text.partition(".")[0])))


def number(low: float, high: float) -> Kind:
    return matching(
        r"[0-9]*\.?[0-9]*", f"a number from {low:g} to {high:g}", lambda text: _within(low, high, float(text))
    )


def one_of(*choices: str) -> Kind:
    allowed = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return Kind(allowed, lambda text: choices[choices.index(text.upper())], choices)


TEXT = matching(".*", "text")
