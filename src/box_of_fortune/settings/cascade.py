"""Each key from the account's file, else the site's, else the default."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..errors import Refusal
from .game import KEYS, PLAIN_TOSSTIM, Settings, attribute
from .ini import parse_value, read_lines
from .kinds import Value

Source = Literal["local", "global", "pinned", "default"]


class Layer(NamedTuple):
    name: str  # of its file, for messages
    text: str
    fault: str = ""  # why the file could not be read at all


class Resolved(NamedTuple):
    settings: Settings
    sources: Mapping[str, Source]
    problems: tuple[str, ...]


def checked_value(name: str, text: str, local: bool) -> Value:
    value = parse_value(name, text, KEYS)
    if local and KEYS[name].global_only:
        raise Refusal(f"{name} is read from the global file only")
    if local and name == "DATA" and "/" in text:
        raise Refusal("DATA must be a file's root name such as KIDS: only the global file may give a path")
    return value


@lru_cache(maxsize=64)
def _read(layer: Layer, local: bool) -> tuple[dict[str, Value], tuple[str, ...]]:
    values = {}
    problems = [layer.fault] if layer.fault else []
    for line in read_lines(layer.text):
        try:
            if not line.key:
                raise Refusal(line.value)
            # The manual's sample sets LOCK, and must load as a local file without complaint.
            if local and line.key in KEYS and KEYS[line.key].global_only:
                parse_value(line.key, line.value, KEYS)
            else:
                values[line.key] = checked_value(line.key, line.value, local)
        except Refusal as fault:
            problems.append(f"{layer.name}:{line.number}: {fault}")
    return values, tuple(problems)


@lru_cache(maxsize=256)
def resolve(local: Layer | None, site: Layer, pinned: frozenset[str]) -> Resolved:
    own, own_problems = _read(local, True) if local else ({}, ())
    shared, shared_problems = _read(site, False)
    inherit = own.get("INHERIT", True) or "INHERIT" in pinned
    values: dict[str, Any] = {}
    sources: dict[str, Source] = {}
    for name, about in KEYS.items():
        if name in pinned:
            values[name], sources[name] = shared.get(name, about.default), "pinned"
        elif name in own:
            values[name], sources[name] = own[name], "local"
        elif name in shared and (inherit or about.global_only):
            values[name], sources[name] = shared[name], "global"
        else:
            values[name], sources[name] = about.default, "default"
    unset = sources["ATTEMPTS"] == "default" or (sources["ATTEMPTS"] == "pinned" and "ATTEMPTS" not in shared)
    if unset and values["TIMEOUT"] and values["INPUT"] == "INFLD":
        values["ATTEMPTS"] = 1
    if values["PLAIN"] and sources["TOSSTIM"] == "default":
        values["TOSSTIM"] = PLAIN_TOSSTIM
    settings = Settings(**{attribute(name): value for name, value in values.items()})
    return Resolved(settings, sources, own_problems + shared_problems)
