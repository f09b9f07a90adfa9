"""Saved games.

A save is a log: a title line, then a line with a checksum and the whole match for each move. The last sound line
counts. A move is appended with no sync, which survives kill -9; every few moves the file is replaced and synced.

A game at one terminal is `games/ID.game` in its account's folder. A shared table's is written once, in the site's
private folder, and each account at it has an empty `games/ID.seat`.
"""

import os
import re
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from ..errors import Refusal
from ..store import files
from ..store.checked_json import CheckedJson
from ..store.site import Account, Site
from ..table.match import Match

KEPT = 5  # of each kind: games at one terminal, tables and daily puzzles
MOVES_BETWEEN_SYNCS = 16
VERSION = 2
UNCLAIMED_SECONDS = 7 * 86_400

_TITLE = re.compile(rb"BOX OF FORTUNE GAME ([0-9]{1,4})( [0-9a-f]{8})?")
_VERSION_1 = CheckedJson("GAME", 1, Match)


def accounts_of(site: Site, match: Match, opener: Account) -> list[Account]:
    """The opener is passed in because a player in the shell has a folder outside the site."""
    return [opener if name == match.opener else site.account(name) for name in match.accounts]


class SaveFile:
    """One game's save. Set `match`, then call `write` in a thread; two calls at once both write the latest."""

    def __init__(self, site: Site, match: Match, opener: Account) -> None:
        self.match, self.opener = match, opener
        self._site = site
        self._path = ""
        self._appended = MOVES_BETWEEN_SYNCS
        self._accounts: list[str] = []  # those that can find it
        self._erased = False
        self._turn = threading.Lock()

    def write(self) -> None:
        with self._turn:
            if self._erased:
                return
            match, body = self.match, msgspec.json.encode(self.match)
            line = b"%08x %s\n" % (zlib.crc32(body), body)
            # Until this has worked, the file may end in half a line and must be replaced.
            appended, self._appended = self._appended, MOVES_BETWEEN_SYNCS
            if appended < MOVES_BETWEEN_SYNCS and match.accounts == self._accounts and _append(self._path, line):
                self._appended = appended + 1
            else:
                self._replace(match, b"BOX OF FORTUNE GAME %d\n%s" % (VERSION, line))
                self._appended, self._accounts = 0, match.accounts

    def _replace(self, match: Match, data: bytes) -> None:
        if match.accounts == self._accounts and os.path.exists(self._path):
            files.replace(self._path, data)
            return
        site = self._site
        known = set(self._accounts) if os.path.exists(self._path) else set()
        new = [account for account in accounts_of(site, match, self.opener) if account.name not in known]
        folders = list(filter(None, map(site.folder_to_write, new)))
        if match.accounts and not (folders or known):  # the accounts have been removed
            return
        path = _shared(site, match.id) if match.code else _own(folders[0], match.id) if folders else Path(self._path)
        files.make_folder(path.parent, files.PRIVATE_FOLDER if match.code else files.SHARED_FOLDER)
        files.write(path, data)
        self._path = str(path)
        for name in set(self._accounts) - set(match.accounts):  # removed from the table
            _seat(site.accounts / name, match.id).unlink(missing_ok=True)
        for folder in folders if match.code else ():
            files.make_folder(folder / "games")
            _seat(folder, match.id).touch(files.SHARED_FILE)  # with no sync, of which a party would need hundreds
            files.adopt(_seat(folder, match.id))
            _own(folder, match.id).unlink(missing_ok=True)  # in version 1, each account had a whole copy

    def erase(self) -> None:
        with self._turn:
            self._erased, match = True, self.match
            paths = [_shared(self._site, match.id)] if match.code else []
            for account in accounts_of(self._site, match, self.opener):
                paths += [_own(account.folder, match.id), _seat(account.folder, match.id)] if account.folder else []
            for path in filter(os.path.exists, paths):
                path.unlink(missing_ok=True)


def _append(path: str, line: bytes) -> bool:
    try:
        file = os.open(path, os.O_WRONLY | os.O_APPEND)
    except FileNotFoundError:
        return False
    try:
        return os.write(file, line) == len(line)
    finally:
        os.close(file)


def _own(folder: Path, match_id: str) -> Path:
    return folder / "games" / f"{match_id}.game"


def _seat(folder: Path, match_id: str) -> Path:
    return folder / "games" / f"{match_id}.seat"


def _shared(site: Site, match_id: str) -> Path:
    return site.private / "games" / f"{match_id}.game"


def _log_of(site: Site, folder: Path, match_id: str) -> Path:
    return _shared(site, match_id) if _seat(folder, match_id).exists() else _own(folder, match_id)


def ids(site: Site, folder: Path | None) -> list[str]:
    """Returns an account's saved games, newest first."""
    changed = {}
    for path in (folder / "games").glob("[!.]*") if folder else ():
        with suppress(FileNotFoundError):
            if folder and path.suffix in (".game", ".seat"):
                changed[path.stem] = _log_of(site, folder, path.stem).stat().st_mtime_ns // 1000
    return sorted(changed, key=lambda match_id: (changed[match_id], match_id), reverse=True)


def read_file(path: Path) -> Match | None:
    if (data := files.read(path)) is None:
        return None
    first, *lines = data.split(b"\n")
    if title := _TITLE.fullmatch(first):
        files.check_version(path, int(title[1]), VERSION)
        if int(title[1]) == 1:
            return _VERSION_1.read(path)
        for line in reversed(lines):
            if line[:9] == b"%08x " % zlib.crc32(line[9:]):
                with suppress(msgspec.DecodeError, UnicodeError):
                    return msgspec.json.decode(line[9:], type=Match)
    raise files.Damaged(f"{path.name} is damaged; `vanna check --repair` sets it aside")


def read(site: Site, folder: Path, match_id: str) -> Match | None:
    try:
        return read_file(path := _log_of(site, folder, match_id))
    except files.Damaged:
        set_aside(path)
        raise files.Damaged("That saved game was damaged, and has been set aside.") from None


def of_table(site: Site, code: str) -> Match | None:
    """For a guest, who has no folder to find it by."""
    paths = (site.private / "games").glob(f"{code}-*.game") if re.fullmatch("[A-Z]{1,9}", code) else ()
    return next(filter(None, map(read_file, paths)), None)


def set_aside(path: Path) -> None:
    files.set_aside(path)
    path.unlink()


def prune(site: Site, folder: Path, in_play: Collection[str]) -> None:
    """Lets go of an account's oldest saves. It is called only when that account itself leaves a game."""
    kinds = defaultdict(list)
    saved = ids(site, folder)
    for match_id in sorted(saved, key=lambda match_id: match_id not in in_play):
        kinds[_seat(folder, match_id).exists(), match_id.startswith("daily-")].append(match_id)
    old = [match_id for kind in kinds.values() for match_id in kind[KEPT:] if match_id not in in_play]
    ended = [path.stem for path in (folder / "games").glob("*.seat") if path.stem not in (*saved, *in_play)]
    for match_id in old + ended:
        let_go(site, folder, match_id)


def let_go(site: Site, folder: Path, match_id: str) -> None:
    """A table's save goes when the last account that could resume it has let go."""
    _own(folder, match_id).unlink(missing_ok=True)
    if _seat(folder, match_id).exists():
        _seat(folder, match_id).unlink()
        _erase_if_unclaimed(site, _shared(site, match_id))


def prune_unclaimed(site: Site) -> None:
    """Erases the old saves of tables that had only guests, or whose accounts have been removed."""
    for path in (site.private / "games").glob("*.game"):
        with suppress(OSError, Refusal):
            if time.time() - path.stat().st_mtime > UNCLAIMED_SECONDS:
                _erase_if_unclaimed(site, path)


def _erase_if_unclaimed(site: Site, path: Path) -> None:
    match = read_file(path)
    folders = [site.account(name).folder for name in (match.accounts if match else ())]
    if not any(folder and _seat(folder, path.stem).exists() for folder in folders):
        path.unlink(missing_ok=True)
