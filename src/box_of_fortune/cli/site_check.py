"""`vanna check`: everything on a site that can be wrong, and mending what safely can be."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import Refusal, explain
from ..play import daily, dealer, saves
from ..puzzles.file import read_bytes
from ..puzzles.prizes import read_prizes
from ..puzzles.verify import problems_of
from ..settings.game import BUILT_IN_PROGRAMS
from ..store import bitmap, config, credentials, files, index, scores, statistics
from ..store.checked_json import CheckedJson
from ..store.puzzle_store import PuzzleStore, locate
from ..store.site import Site

_FORMATS: dict[str, CheckedJson[Any]] = {
    ".STA": statistics.FORMAT,
    ".DAY": daily.FORMAT,
    ".GAME": saves.FORMAT,
    ".LOGIN": credentials.FORMAT,
}


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    message: str
    repair: Callable[[], object] | None = None


def inspect(site: Site) -> Iterator[Finding]:
    """Reads only. Each finding that can be mended carries its repair."""
    if not site.etc.is_dir():
        raise Refusal(f"{site.root} is not a site; `vanna init` makes one")
    yield from _settings(site)
    yield from _permissions(site)
    for folder, _, names in os.walk(site.var):
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            try:
                yield from _stored_file(site, path)
            except (Refusal, OSError) as error:
                yield Finding("error", f"{path.parent.relative_to(site.root)}: {explain(error)}")


def _settings(site: Site) -> Iterator[Finding]:
    service, house = site.service(), config.read(site, None)
    yield from (Finding("error", problem) for problem in service.problems + house.problems)
    if not (store := locate(site, None, house.settings.data)).path.exists():
        yield Finding("error", f"there is no puzzle file {store.path}", site.create if store.name == "VANNA" else None)
    if (chain := house.settings.chain) and chain.upper() not in (*BUILT_IN_PROGRAMS, *service.programs):
        yield Finding("warning", f"CHAIN={chain} is not in [programs], so it will not run for SSH users")
    for name, command in service.programs.items():
        if not shutil.which(command[0]):
            yield Finding("error", f"the program {name} cannot be run: {command[0]} is not an executable file")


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
        yield from (Finding(severity, problem) for problem in read_prizes(read_bytes(path), str(where))[1])
    elif path.name.upper() == config.LOCAL_INI and path.parent.parent == site.accounts:
        problems = set(config.read(site, site.account(path.parent.name)).problems) - set(
            config.read(site, None).problems
        )
        yield from (Finding("warning", problem) for problem in sorted(problems))
    elif kind in (".BMP", ".SEEN") and bitmap.Bitmap(path).damaged:
        yield damaged(partial(_rewrite, partial(bitmap.changing, site, path)))
    elif kind == ".HSC" and scores.HighScores(path).damaged:
        yield damaged(partial(_rewrite, partial(scores.changing, site, path)))
    elif kind == ".IDX" and index.read(path)[2]:
        yield damaged(partial(dealer.playable, PuzzleStore(site, path.parent, path.stem)))
    elif kind in _FORMATS:
        try:
            _FORMATS[kind].read(path)
        except files.Damaged:
            # A login is emptied, not removed: the name stays taken until the sysop gives it a password.
            empty = partial(_rewrite, partial(_FORMATS[kind].changing, site, path))
            yield damaged(partial(saves.set_aside, site, path) if kind == ".GAME" else empty)
    elif kind.startswith(".DAMAGED"):
        yield Finding("warning", f"{where} was set aside; delete it once you have no use for it")


def _rewrite(changing: Callable[[], AbstractContextManager[object]]) -> None:
    with changing():
        pass
