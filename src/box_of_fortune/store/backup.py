"""A whole site in one archive, and back."""

import io
import os
import tarfile
import tempfile
import time
import zlib
from pathlib import Path

from ..errors import Refusal
from . import files
from .site import Site

MARKER = "BOX-OF-FORTUNE-BACKUP"
VERSION = 1


def _turn(path: Path) -> int:
    """Files are replaced whole, so no lock is needed; this order makes them agree with each other.

    A saved game is read before the scores that it may become, an account's files before its login, and
    a bitmap before the index that explains it.
    """
    return {".GAME": 0, ".LOGIN": 2, ".IDX": 3}.get(path.suffix.upper(), 1)


def back_up(site: Site, archive: Path) -> int:
    """Returns the number of files."""
    if not site.etc.is_dir():
        raise Refusal(f"{site.root} is not a site")
    if not archive.parent.is_dir():
        raise Refusal(f"there is no folder {archive.parent}")
    if archive.exists():
        raise Refusal(f"{archive} is there already")
    stored = 0
    # Owner only: it holds the host key.
    with tempfile.NamedTemporaryFile(dir=archive.parent, prefix=".backup") as partial:
        with tarfile.open(fileobj=partial, mode="w:gz", compresslevel=3) as tar:
            _add(tar, MARKER, b"%d\n" % VERSION, files.PUBLIC_FILE, time.time())
            for turn in range(4):
                for folder, _, names in (
                    found for top in (site.etc, site.var) for found in os.walk(top, onerror=_raise)
                ):
                    for path in (
                        Path(folder, name) for name in sorted(names) if not name.startswith((".", "vanna.log"))
                    ):
                        if _turn(path) == turn and path.is_file():
                            stored += _add_file(tar, path, path.relative_to(site.root))
        partial.flush()
        os.fsync(partial.fileno())
        os.link(partial.name, archive)
    return stored


def _raise(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def _add_file(tar: tarfile.TarFile, path: Path, name: Path) -> bool:
    try:
        status, data = path.stat(), path.read_bytes()
    except FileNotFoundError:  # a game that has just ended
        return False
    _add(tar, str(name), data, status.st_mode & 0o777, status.st_mtime)
    return True


def _add(tar: tarfile.TarFile, name: str, data: bytes, mode: int, changed: float) -> None:
    member = tarfile.TarInfo(name)
    member.size, member.mode, member.mtime = len(data), mode, int(changed)
    tar.addfile(member, io.BytesIO(data))


def restore(site: Site, archive: Path) -> Path | None:
    """Unpacks it all before touching the site. Returns the folder that now holds what was there."""
    site.root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.root, prefix=".restore") as name:
        staged = Path(name)
        if os.geteuid() == 0:
            os.chown(staged, site.root.stat().st_uid, site.root.stat().st_gid)
        staged.chmod(files.PRIVATE_FOLDER | (site.root.stat().st_mode & 0o2000))
        try:
            _unpack(archive, staged)
        except (tarfile.TarError, EOFError, zlib.error, ValueError) as fault:
            raise Refusal(f"{archive} is not a whole backup ({fault}); nothing was changed") from None
        previous = [folder for folder in (site.etc, site.var) if folder.exists()]
        aside = (
            Path(tempfile.mkdtemp(dir=site.root, prefix=time.strftime("before-restore-%Y%m%d-"))) if previous else None
        )
        for folder in previous:
            assert aside
            folder.rename(aside / folder.name)
        for folder in staged.iterdir():
            folder.rename(site.root / folder.name)
    return aside


def _unpack(archive: Path, staged: Path) -> None:
    with tarfile.open(archive, "r:gz") as tar:
        for number, member in enumerate(tar):
            parts = Path(member.name).parts
            content = tar.extractfile(member) if member.isfile() else None
            if not content or (member.name == MARKER) != (number == 0):
                raise ValueError("not made by `vanna backup`")
            if number == 0:
                files.check_version(archive, int(content.read(20)), VERSION)
                continue
            if len(parts) < 2 or parts[0].lower() not in ("etc", "var") or ".." in parts:
                raise ValueError("it names a file outside the site")
            for depth in range(1, len(parts)):
                inner = files.PRIVATE_FOLDER if parts[1].lower() == "private" else files.SHARED_FOLDER
                files.make_folder(staged.joinpath(*parts[:depth]), files.PUBLIC_FOLDER if depth == 1 else inner)
            files.write(staged / member.name, content.read(), member.mode & 0o666)
        while tar.fileobj and tar.fileobj.read(1 << 20):  # to the end, where gzip checks its sum
            pass
    if not any(staged.iterdir()):
        raise ValueError("it is empty")
