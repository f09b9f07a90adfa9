"""The table of SERVER.INI's keys, and its [programs]."""

import ipaddress
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import Refusal
from .cascade import Layer
from .game import BUILT_IN_PROGRAMS, KEYS
from .ini import known_key, parse_value, read_lines
from .kinds import FLAG, TEXT, Kind, key, keys_of, matching, number, one_of, whole


def _zone_name(text: str) -> str:
    from zoneinfo import ZoneInfo

    try:
        return text and str(ZoneInfo(text))
    except (KeyError, OSError):
        raise ValueError(text) from None


def web_address(text: str) -> tuple[str, int]:
    """Raises ValueError for anything but [HOST:]PORT."""
    found = re.fullmatch(r"(?:\[?([\w.:%-]+|\*)\]?:)?([0-9]{1,5})", text)
    if not found or int(found[2]) > 65535:
        raise ValueError(text)
    return found[1] or "127.0.0.1", int(found[2])


def _networks(text: str) -> str:
    return ",".join(str(ipaddress.ip_network(each, strict=False)) for each in re.findall(r"[^\s,]+", text))


@dataclass(frozen=True, slots=True)
class ServiceSettings:
    listen: str = key(
        "127.0.0.1",
        matching(r"[\w.:%-]+|\*", "an address, a host name or *"),
        "The address to listen on; * is every IPv4 and IPv6 address.",
    )
    port: int = key(2222, whole(0, 65535), "The port; 0 picks a free one.")
    web: str = key(
        "",
        Kind("PORT or HOST:PORT", lambda text: text and web_address(text) and text),
        "Also serve the page for browsers. HOST is 127.0.0.1 unless given; * is every address.",
    )
    weburl: str = key(
        "",
        matching(r"(https?://[\w.:\[\]-]+(/[\w./~-]*)?)?", "an address such as https://example.org"),
        "The page's public address, for links and QR codes.",
    )
    proxy: str = key(
        "",
        Kind("addresses or ranges, with commas between", _networks),
        "Reverse proxies whose X-Forwarded-For header is believed.",
    )
    registration: str = key(
        "OPEN", one_of("OPEN", "CLOSED"), "CLOSED lets in only accounts made with `vanna user add`."
    )
    guests: bool = key(True, FLAG, "Anyone may log in as guest.")
    maxusers: int = key(5000, whole(1, 1_000_000), "Connections at once.")
    maxperip: int = key(
        256, whole(0, 1_000_000), "Connections at once from one address; 0 lifts every limit per address."
    )
    idle: float = key(30.0, number(0, 100_000), "Minutes without a key before the line is closed; 0 is never.")
    maxprograms: int = key(32, whole(1, 10_000), "Chained programs running at once.")
    quota: int = key(20, whole(1, 1000), "Megabytes of files that an account may keep, and the largest upload.")
    trusted: str = key(
        "", TEXT, "Programs, with commas between, that run unconfined, with all the rights of the service's user."
    )
    local: bool = key(True, FLAG, "The host's Unix users may play through the service's socket.")
    chat: bool = key(True, FLAG, "Tables may chat.")
    pinned: str = key("", TEXT, "Game keys, with commas between, that ignore local values.")
    motd: str = key("", TEXT, "A line shown on the main menu.")
    hostname: str = key(
        "",
        matching(r"[\w.:-]*", "a host name or address"),
        "What players are told to connect to, in invitations. Left unset, it is LISTEN or this host's name.",
    )
    timezone: str = key(
        "", Kind("a name such as Europe/Paris", _zone_name), "Whose midnight starts the day. Left unset, the server's."
    )
    legacy: bool = key(False, FLAG, "Also offer the older algorithms that BBS terminal programs need.")


SERVICE_KEYS = keys_of(ServiceSettings)


class ServiceConfig(NamedTuple):
    """SERVER.INI, as read."""

    settings: ServiceSettings
    pinned: frozenset[str]
    programs: Mapping[str, list[str]]
    problems: tuple[str, ...]
    unreadable: bool

    @property
    def trusted(self) -> list[str]:
        return re.findall(r"[^\s,]+", self.settings.trusted.upper())

    def lists(self, program: str) -> bool:
        """Says whether CHAIN may name this."""
        return program.upper() in (*BUILT_IN_PROGRAMS, *self.programs)


@lru_cache(maxsize=4)
def read_service(layer: Layer) -> ServiceConfig:
    values: dict[str, Any] = {}
    pinned: set[str] = set()
    programs = {}
    problems = [layer.fault] if layer.fault else []
    for line in read_lines(layer.text):
        where = f"{layer.name}:{line.number}"
        try:
            if not line.key:
                raise Refusal(line.value)
            # A setting added at the end of the file falls under [programs], and still counts.
            if line.section == "PROGRAMS" and line.key not in SERVICE_KEYS:
                programs[line.key] = _command(line.key, line.value)
            else:
                values[line.key.lower()] = parse_value(line.key, line.value, SERVICE_KEYS)
        except Refusal as fault:
            problems.append(f"{where}: {fault}")
            continue
        if line.key == "PINNED":
            pinned = set()
            for name in re.findall(r"[^\s,]+", values["pinned"]):
                try:
                    pinned.add(known_key(name, KEYS))
                except Refusal as fault:
                    problems.append(f"{where}: PINNED has an {fault}")
    return ServiceConfig(ServiceSettings(**values), frozenset(pinned), programs, tuple(problems), bool(layer.fault))


def _command(name: str, line: str) -> list[str]:
    if name in BUILT_IN_PROGRAMS or not re.fullmatch(r"[A-Z0-9_][A-Z0-9_.-]{0,29}", name):
        raise Refusal("a program's name is letters and digits, and not that of a built-in one")
    return split_command(line, name)


def split_command(line: str, name: str = "CHAIN") -> list[str]:
    try:
        if command := shlex.split(line):
            return command
    except ValueError as fault:
        raise Refusal(f"the command of {name} cannot be read: {fault}") from None
    raise Refusal(f"{name} has no command")
