"""Finding a puzzle file, reading it once per change, and changing it under its lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import Refusal
from ..puzzles.draft import Draft
from ..puzzles.file import PuzzleFile, read_bytes
from ..settings.cascade import checked_value
from ..settings.game import OWN_OR_SHARED, SHARED
from . import config, files, index
from .site import Account, Site

MOST_OWN_FILES = 50
_MOST_CACHED_FILES, _MOST_CACHED_PUZZLES = 64, 1_500_000

_cache: dict[Path, tuple[tuple[int, ...], PuzzleFile]] = {}  # least recently used first
_cache_guard = threading.Lock()


class PuzzleStore:
    """A puzzle file, which may not exist yet, and what is kept beside it."""

    def __init__(self, site: Site, folder: Path, name: str, owner: Account | None = None) -> None:
        self.site = site
        self.path = files.find(folder, f"{name.upper()}.DAT")
        self.owner = owner  # None for a shared file

    @property
    def name(self) -> str:
        return self.path.stem.upper()

    def beside(self, name: str) -> Path:
        return files.find(self.path.parent, name)

    @property
    def index_path(self) -> Path:
        return self.beside(f"{self.name}.IDX")

    def bitmap_path(self, account: Account | None) -> Path | None:
        """The account's own bitmap, which a guest lacks; with no account, the shared one."""
        folder = account.folder if account else self.path.parent
        return folder and files.find(folder, f"{self.name}.BMP")

    def read(self) -> PuzzleFile:
        with files.thread_lock(self.path):  # forty games that start together parse once
            if not (stamp := index.stamp(self.path)):
                raise Refusal(f"there is no puzzle file {self.path.name}")
            entry = _cache.get(self.path)
            if not entry or entry[0] != stamp:
                entry = stamp, PuzzleFile(read_bytes(self.path), self.path.name)
            with _cache_guard:
                _cache.pop(self.path, None)
                _cache[self.path] = entry
                while (
                    len(_cache) > _MOST_CACHED_FILES or sum(len(f) for _, f in _cache.values()) > _MOST_CACHED_PUZZLES
                ):
                    del _cache[next(iter(_cache))]
            return entry[1]

    def read_playable(self) -> PuzzleFile:
        if not (file := self.read()):
            raise Refusal(f"{file.name} has no puzzle that can be played")
        return file

    def read_or_empty(self) -> PuzzleFile:
        return self.read() if self.path.exists() else PuzzleFile(b"", self.path.name)

    @contextmanager
    def changing(self) -> Iterator[Draft]:
        """Nothing is written if the block raises."""
        files.make_folder(self.path.parent)
        with self.site.locked(self.path):
            before = self.read_or_empty()
            draft = Draft(before)
            yield draft
            data = draft.encode()
            self._check_quota(len(data))
            if before.contiguous and (before.skipped or before.miscount()):
                files.set_aside(self.path)
            files.write(self.path, data)
            index.carry_marks(self.site, self.index_path, draft.renamed)

    def remove(self) -> Path | None:
        """Returns the copy that is kept of a shared file. Its index and marks stay too, in case it comes back."""
        self.read()
        with self.site.locked(self.path):
            copy = None if self.owner else files.keep_copy(self.path, "dropped")
            self.path.unlink()
            if self.owner:
                self.index_path.unlink(missing_ok=True)
        return copy

    def _check_quota(self, size: int) -> None:
        if not self.owner or self.owner.in_shell or (self.path.exists() and size <= self.path.stat().st_size):
            return
        others = [
            path for path in self.path.parent.iterdir() if path != self.path and path.suffix.upper() in (".DAT", ".IDX")
        ]
        quota = self.site.service().settings.quota
        if size + sum(path.stat().st_size for path in others) > quota * 1_000_000:
            raise Refusal(f"that would take your puzzle files over the limit of {quota} MB")
        if len(names_in(self.path.parent)) >= MOST_OWN_FILES and not self.path.exists():
            raise Refusal(f"an account may keep {MOST_OWN_FILES} puzzle files at most")


def names_in(folder: Path) -> list[str]:
    return sorted(path.stem.upper() for path in folder.glob("*.[dD][aA][tT]") if OWN_OR_SHARED.fullmatch(path.name))


def locate(site: Site, account: Account | None, data: str) -> PuzzleStore:
    """The file that a value of DATA means."""
    if "/" in data:
        path = site.root / data
        return PuzzleStore(site, path.parent, path.stem if path.suffix.upper() == ".DAT" else path.name)
    named = OWN_OR_SHARED.fullmatch(data)
    if (
        named
        and account
        and account.folder
        and (own := PuzzleStore(site, account.folder, named["name"], account)).path.exists()
    ):
        return own
    named = named or SHARED.fullmatch(data)
    assert named, "settings check DATA"
    return PuzzleStore(site, site.puzzles, named["name"])


def requested(site: Site, account: Account | None, data: str | None) -> PuzzleStore:
    """The file that someone has named or, if they named none, the one that their DATA means."""
    if data:
        checked_value("DATA", data, local=account is not None)
    return locate(site, account, data or config.read(site, account).settings.data)


def to_manage(site: Site, account: Account | None, data: str | None, own: bool = False) -> PuzzleStore:
    """The file to list or edit. Shared ones are for the shell (no account) and sysops; others get their own."""
    store = requested(site, account, data)
    if not account or store.owner or (account.sysop and not own):
        return store
    if not account.folder:
        raise Refusal("guests keep no files; log in with a name of your own")
    if data and not OWN_OR_SHARED.fullmatch(data):
        raise Refusal("the shared puzzle files are the sysop's")
    return PuzzleStore(site, account.folder, store.name, account)
