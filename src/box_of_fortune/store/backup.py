"""A whole site in one archive, and back."""

import io
import os
import re
import stat
import tarfile
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..errors import Refusal
from . import config, credentials, files
from .puzzle_store import locate
from .site import Site

MARKER = "BOX-OF-FORTUNE-BACKUP"
VERSION = 2  # version 1 had no members for folders

# Files are replaced whole or only added to, so no lock is needed; reading them in this order makes them agree.
# A saved game comes before the scores that it may become, an account's files before its login, and a bitmap
# before the index that explains it. Everything else has turn 1.
_TURNS = {".GAME": 0, ".LOGIN": 2, ".IDX": 3}
_LOG = re.compile(r"vanna\.log(\.[0-9]+)?")


def back_up(site: Site, archive: Path) -> int:
    """Returns the number of files stored. Links are followed, so the archive holds what they lead to."""
    _check_self_contained(site)
    if not archive.parent.is_dir():
        raise Refusal(f"there is no folder {archive.parent}")
    if os.path.lexists(archive):
        raise Refusal(f"{archive} is there already")
    handle, name = tempfile.mkstemp(".new", ".backup", archive.parent)  # owner only: it holds the host key
    try:
        with open(handle, "wb") as partial:
            with tarfile.open(fileobj=partial, mode="w:gz", compresslevel=3) as tar:
                _add(tar, tarfile.TarInfo(MARKER), b"%d\n" % VERSION)
                stored = sum(_add_path(tar, path, path.relative_to(site.root)) for path in _in_turn(site))
            partial.flush()
            os.fsync(handle)
        os.rename(name, archive)
    finally:
        Path(name).unlink(missing_ok=True)
    return stored


def _check_self_contained(site: Site) -> None:
    if not site.exists:
        raise Refusal(f"{site.root} is not a site")
    path = Path(os.path.normpath(locate(site, None, config.read(site, None).settings.data).path))
    if not any(path.is_relative_to(os.path.normpath(top)) for top in (site.etc, site.var)):
        raise Refusal(
            f"DATA is {path}, so the puzzles and scores are outside the site and a backup would miss them; "
            f"link {path.parent} as var/bank, and set DATA=var/bank/{path.stem}"
        )


def _in_turn(site: Site) -> Iterator[Path]:
    """The site is listed afresh for each turn, to take in what was made during the one before."""
    folders: set[Path] = set()
    for turn in range(max(_TURNS.values()) + 1):
        for path in site.walk():
            if path.is_dir():
                yield from {path} - folders
                folders.add(path)
            elif _TURNS.get(path.suffix.upper(), 1) == turn:
                is_log = path.parent == site.private and _LOG.fullmatch(path.name)
                yield from [] if is_log or files.is_scratch(path) else [path]


def _add_path(tar: tarfile.TarFile, path: Path, name: Path) -> bool:
    """Returns whether it was a file, and was stored."""
    try:
        status = path.stat()
        data = path.read_bytes() if stat.S_ISREG(status.st_mode) else None
    except FileNotFoundError:
        if path.is_symlink():
            raise Refusal(f"the link {path} leads nowhere, so a backup would miss what it stands for") from None
        return False  # a game that has just ended
    member = tarfile.TarInfo(str(name))
    member.mode, member.mtime = stat.S_IMODE(status.st_mode), status.st_mtime  # saved games are ordered by it
    if stat.S_ISDIR(status.st_mode):
        member.type = tarfile.DIRTYPE
        tar.addfile(member)
    elif data is not None:
        _add(tar, member, data)
    return data is not None


def _add(tar: tarfile.TarFile, member: tarfile.TarInfo, data: bytes) -> None:
    member.size = len(data)
    tar.addfile(member, io.BytesIO(data))


def restore(site: Site, archive: Path) -> Path | None:
    """Unpacks it all before touching the site. Returns the folder that now holds what was there."""
    archive.stat()  # so that a mistyped name makes no folder
    site.root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.root, prefix=".restore") as name:
        staged = Site(Path(name))
        files.adopt(name)
        staged.root.chmod(files.PRIVATE_FOLDER | (site.root.stat().st_mode & stat.S_ISGID))
        try:
            _unpack(archive, staged.root)
        except (tarfile.TarError, EOFError, zlib.error, ValueError) as fault:
            raise Refusal(f"{archive} is not a whole backup ({fault}); nothing was changed") from None
        staged = Site(staged.root)  # again, now that its folders are there in their own letter case
        for account in credentials.names(staged):  # a version 1 archive lacks the empty ones
            files.make_folder(staged.accounts)
            files.make_folder(files.find(staged.accounts, account))
        return _swap(site, staged.root)


def _swap(site: Site, staged: Path) -> Path | None:
    moves = [(folder, site.root / folder.name) for folder in staged.iterdir()]
    aside = None
    if previous := [folder for folder in (site.etc, site.var) if os.path.lexists(folder)]:
        aside = Path(tempfile.mkdtemp(dir=site.root, prefix=time.strftime("before-restore-%Y%m%d-")))
        moves[:0] = [(folder, aside / folder.name) for folder in previous]
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except OSError as error:  # a mount point, for one, cannot be moved
            for back, moved in reversed(moves[:done]):
                moved.rename(back)
            raise Refusal(f"{source} cannot be moved ({error.strerror}); nothing was changed") from None
    return aside


def _unpack(archive: Path, staged: Path) -> None:
    with tarfile.open(archive, "r:gz") as tar:
        for number, member in enumerate(tar):
            parts, path = Path(member.name).parts, staged / member.name
            content = tar.extractfile(member) if member.isfile() else None
            if not (content or member.isdir()) or (member.name == MARKER) != (number == 0):
                raise ValueError("not made by `vanna backup`")
            if number == 0 and content:
                files.check_version(archive, int(content.read(20)), VERSION)
                continue
            if not parts or parts[0].lower() not in ("etc", "var") or ".." in parts:
                raise ValueError("it names a file outside the site")
            for depth in range(1, len(parts)):  # only a version 1 archive has not made these already
                inner = files.PRIVATE_FOLDER if parts[1].lower() == "private" else files.SHARED_FOLDER
                files.make_folder(staged.joinpath(*parts[:depth]), files.PUBLIC_FOLDER if depth == 1 else inner)
            if content:
                files.replace(str(path), content.read(), member.mode & 0o777)
                os.utime(path, (member.mtime, member.mtime))
            else:
                files.make_folder(path, member.mode & 0o2777 | files.PRIVATE_FOLDER)
        while tar.fileobj and tar.fileobj.read(1 << 20):  # to the end, where gzip checks its sum
            pass
    if not any(staged.iterdir()):
        raise ValueError("it is empty")
