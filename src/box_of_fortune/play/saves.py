"""Saved games. Everyone at a table has a whole copy, written before anyone sees the move."""

import os
from contextlib import suppress
from pathlib import Path

from ..store import files
from ..store.checked_json import CheckedJson
from ..store.site import Site
from .match import Match

KEPT = 5
FORMAT = CheckedJson("GAME", 1, Match)


def _folder(account_folder: Path) -> Path:
    return account_folder / "games"


def _path(account_folder: Path, match_id: str) -> Path:
    return _folder(account_folder) / f"{match_id}.game"


def write(site: Site, account_folders: list[Path], match_id: str, data: bytes) -> None:
    """Runs at every move, so it is lean: a game has one writer, and only its first save needs the folder's lock."""
    for folder in account_folders:
        if os.path.exists(path := f"{folder}/games/{match_id}.game"):
            files.replace(path, data)
        elif folder.is_dir():  # else the account has been removed
            with site.locked(_folder(folder)):
                files.make_folder(_folder(folder))
                for old in ids(folder)[KEPT - 1 :]:
                    _path(folder, old).unlink()
                files.write(Path(path), data)


def erase(site: Site, account_folders: list[Path], match_id: str) -> None:
    for path in (_path(folder, match_id) for folder in account_folders):
        if path.exists():
            with site.locked(path.parent):
                path.unlink(missing_ok=True)


def ids(account_folder: Path | None) -> list[str]:
    """Newest first."""
    changed = {}
    for path in _folder(account_folder).glob("*.game") if account_folder else ():
        with suppress(FileNotFoundError):
            changed[path.stem] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def read(site: Site, account_folder: Path, match_id: str) -> Match | None:
    path = _path(account_folder, match_id)
    try:
        return FORMAT.read(path)
    except files.Damaged:
        set_aside(site, path)
        raise files.Damaged("That saved game was damaged, and has been set aside.") from None


def set_aside(site: Site, path: Path) -> None:
    with site.locked(path.parent):
        files.set_aside(path)
        path.unlink()
