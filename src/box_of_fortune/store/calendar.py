"""The site's date. It is the same for every process, whatever that process's own TZ says."""

import io
import os
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from pathlib import Path
from zoneinfo import ZoneInfo

from msgspec import Struct

from . import files
from .checked_json import CheckedJson
from .site import Site


class ServerZone(Struct):
    """The TZ that the server was last started with, if it had one."""

    name: str = ""
    offset: int = 0  # seconds east of UTC, for a TZ that is a rule and not a name


FORMAT = CheckedJson("ZONE", 1, ServerZone)


def today(site: Site) -> date:
    return datetime.now(_zone(site)).date()


def note_servers_zone(site: Site) -> None:
    if name := os.environ.get("TZ"):
        with FORMAT.changing(site, _path(site)) as zone:
            zone.name, zone.offset = name.removeprefix(":"), time.localtime().tm_gmtoff
    elif _path(site).exists():
        _path(site).unlink()


def _path(site: Site) -> Path:
    return site.puzzles / "VANNA.ZONE"


def _zone(site: Site) -> tzinfo:
    if name := site.service().settings.timezone:
        return ZoneInfo(name)
    with suppress(files.Damaged, PermissionError):
        if server := FORMAT.read(_path(site)):
            with suppress(KeyError, ValueError, OSError):
                return ZoneInfo(server.name)
            return timezone(timedelta(seconds=server.offset))
    with suppress(OSError, ValueError):
        return _parsed(Path("/etc/localtime").read_bytes())
    return UTC


@lru_cache(maxsize=1)
def _parsed(zone: bytes) -> ZoneInfo:
    return ZoneInfo.from_file(io.BytesIO(zone))
