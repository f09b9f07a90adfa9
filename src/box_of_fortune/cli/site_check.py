"""`vanna check`: everything on a site that can be wrong, and mending what safely can be."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import Refusal, explain
from ..play import daily, dealer, saves
from ..programs import chained
from ..puzzles.file import read_bytes
from ..puzzles.prizes import read_prizes
from ..puzzles.verify import problems_of
from ..store import bans, bitmap, calendar, config, credentials, files, index, reports, scores, statistics, unix_users
from ..store.checked_json import CheckedJson
from ..store.puzzle_store import PuzzleStore, locate
from ..store.site import Site

_LEAST_FREE_BYTES = 100_000
_FORMATS: dict[str, CheckedJson[Any]] = {
    ".RESULT": reports.FORMAT,
    ".STA": statistics.FORMAT,
    ".DAY": daily.FORMAT,
    ".ZONE": calendar.FORMAT,
    ".BANS": bans.FORMAT,
    ".UNIX": unix_users.FORMAT,
    ".LOGIN": credentials.FORMAT,
}


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    message: str
    repair: Callable[[], object] | None = None


def inspect(site: Site) -> Iterator[Finding]:
    """Reads only. Each finding that can be mended carries its repair."""
    if not site.exists:
        raise Refusal(f"{site.root} is not a site; `vanna init` makes one")
    yield from _settings(site)
    yield from _permissions(site)
    yield from _accounts(site)
    yield from _disk(site)
    try:
        for path in site.walk():
            try:
                yield from _reachable(site, path)
                a_programs = path.is_relative_to(site.accounts) and path.relative_to(site.accounts).parts[1:2] == (
                    chained.FOLDER,
                )
                if path.is_file() and not (files.is_scratch(path) or a_programs):
                    yield from _stored_file(site, path)
            except (Refusal, OSError) as error:
                yield Finding("error", f"{path.parent.relative_to(site.root)}: {explain(error)}")
    except (Refusal, OSError) as error:
        yield Finding("error", explain(error, whole_path=True))


def _accounts(site: Site) -> Iterator[Finding]:
    logins = set(credentials.names(site))
    folders = {path.name.lower(): path for path in site.accounts.glob("[!.]*") if path.is_dir()}
    for name in sorted(logins - folders.keys()):
        repair = partial(site.folder_to_write, site.account(name))
        yield Finding("error", f"the account {name} has no folder, so whatever it had stored is gone", repair)
    for name in sorted(folders.keys() - logins):
        # The sysop may set an account's INI up before its first login.
        if any(path.name.upper() != config.LOCAL_INI for path in folders[name].glob("[!.]*")):
            message = f"var/accounts/{name} has no login, so whoever registers that name gets its files"
            yield Finding("error", message, partial(credentials.register, site, name, credentials.Credentials()))


def _disk(site: Site) -> Iterator[Finding]:
    for folder in filter(os.path.exists, (site.puzzles, site.accounts)):
        space = os.statvfs(folder)
        if space.f_bavail * space.f_frsize < _LEAST_FREE_BYTES or (space.f_files and not space.f_favail):
            yield Finding("error", f"the disk that holds {folder.relative_to(site.root)} is full")


def _reachable(site: Site, path: Path) -> Iterator[Finding]:
    """Whether the service, which runs as the owner of var, can use this file or folder."""
    where = path.relative_to(site.root)
    if not path.exists():
        yield from [Finding("error", f"the link {where} leads nowhere")] if path.is_symlink() else ()
        return
    status, owner = path.stat(), (site.var if site.var.exists() else site.root).stat()
    if path.suffix == ".xlock" and time.time() - status.st_mtime > files.STALE_MARKER_SECONDS:
        yield Finding("error", f"{where} is a stale lock", path.unlink)
    # Other files are replaced, not written in place, so the service needs only to read them.
    written = path.is_dir() or path.suffix in (".lock", ".log", ".game")
    needed = 0o4 | 0o2 * (written and not path.is_relative_to(site.etc)) | 0o1 * path.is_dir()
    rights = status.st_mode >> (6 if status.st_uid == owner.st_uid else 3 if status.st_gid == owner.st_gid else 0)
    if owner.st_uid != 0 and needed & ~rights and not path.is_socket():
        repair = partial(_give, path, owner, status.st_mode & 0o7777 | needed << 6)
        yield Finding("error", f"{where} cannot be used by the site's owner, who runs the service", repair)


def _give(path: Path, owner: os.stat_result, mode: int) -> None:
    if path.is_symlink():  # root must not be led to hand over a file elsewhere
        raise Refusal("it is a link")
    os.chown(path, owner.st_uid, owner.st_gid)
    path.chmod(mode)


def _settings(site: Site) -> Iterator[Finding]:
    service, house = site.service(), config.read(site, None)
    yield from (Finding("error", problem) for problem in service.problems + house.problems)
    if not (store := locate(site, None, house.settings.data)).path.exists():
        yield Finding("error", f"there is no puzzle file {store.path}", site.create if store.name == "VANNA" else None)
    if (chain := house.settings.chain) and not service.lists(chain):
        yield Finding("warning", f"CHAIN={chain} is not in [programs], so it will not run")
    for name, command in service.programs.items():
        if not (shutil.which(command[0], path=chained.CLEAN_PATH) or shutil.which(site.root / command[0])):
            yield Finding("error", f"the program {name} cannot be run: {command[0]} is not an executable file")
    if (confined := set(service.programs) - set(service.trusted)) and (fault := chained.why_not_confined()):
        yield Finding("error", f"{', '.join(sorted(confined))} will not run: {fault}")


def _permissions(site: Site) -> Iterator[Finding]:
    for folder in (site.puzzles, site.accounts, site.private):
        if folder.exists() and not os.access(folder, os.W_OK | os.X_OK):
            yield Finding("error", f"{folder} is not writable by this user")
    if site.private.exists() and site.private.stat().st_mode & 0o077:
        yield Finding(
            "error", f"{site.private} is open to other users", partial(site.private.chmod, files.PRIVATE_FOLDER)
        )
    for path in site.private.glob("host_key_*"):
        if path.stat().st_mode & 0o077:
            yield Finding("error", f"{path} is open to other users", partial(path.chmod, files.PRIVATE_FILE))
    for path in (site.etc, *site.etc.glob("*.[iI][nN][iI]"), site.puzzles, site.accounts):
        if path.exists() and (mode := path.stat().st_mode) & 0o002:
            yield Finding("error", f"{path} can be changed by every user", partial(path.chmod, mode & 0o7775))


def _stored_file(site: Site, path: Path) -> Iterator[Finding]:
    kind, where = path.suffix.upper(), path.relative_to(site.root)
    shared = path.parent == site.puzzles
    severity: Literal["error", "warning"] = "error" if shared else "warning"  # a user's own text is theirs to mend

    def damaged(repair: Callable[[], object] | None) -> Finding:
        return Finding("error", f"{where} is damaged", repair)

    if kind == ".DAT":
        store = PuzzleStore(site, path.parent, path.stem)
        for problem in problems_of(store.read()):
            repair = partial(_rewrite, store.changing) if problem.code in ("wrong-count", "damaged") else None
            if problem.severity == "error":
                yield Finding(severity, f"{where}:{problem.line}: {problem.message}", repair)
    elif kind == ".PRZ":
        for problem in read_prizes(read_bytes(path), path.name)[1]:
            yield Finding(severity, f"{where}:{problem.line}: {problem.message}")
    elif path.parent == site.private and re.fullmatch("host_key_[a-z0-9]+", path.name):
        from ..server.ssh.algorithms import read_host_key

        read_host_key(path)
    elif path.name.upper() == config.LOCAL_INI and path.parent.parent == site.accounts:
        problems = set(config.read(site, site.account(path.parent.name)).problems) - set(
            config.read(site, None).problems
        )
        yield from (Finding("warning", problem) for problem in sorted(problems))
    elif kind in (".BMP", ".SEEN", ".HOSTED") and bitmap.Bitmap(path).damaged:
        yield damaged(partial(_rewrite, partial(bitmap.changing, site, path)))
    elif kind == ".HSC" and scores.HighScores(path).damaged:
        yield damaged(partial(_rewrite, partial(scores.changing, site, path)))
    elif kind == ".IDX" and index.read(path)[2]:
        yield damaged(partial(dealer.stored, PuzzleStore(site, path.parent, path.stem)))
    elif kind in (*_FORMATS, ".GAME"):
        try:
            (saves.read_file if kind == ".GAME" else _FORMATS[kind].read)(path)
        except files.Damaged:
            # A login is emptied, not removed: the name stays taken until the sysop gives it a password.
            keep = kind in (".LOGIN", ".STA")
            empty = partial(_rewrite, partial(_FORMATS[kind].changing, site, path)) if keep else None
            yield damaged(empty or partial(saves.set_aside, path))
    elif kind.startswith(".DAMAGED"):
        yield Finding("warning", f"{where} was set aside; delete it once you have no use for it")


def _rewrite(changing: Callable[[], AbstractContextManager[object]]) -> None:
    with changing():
        pass
