"""Finding a puzzle file, reading it once per change, and changing it under its lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cachetools import LRUCache

from ..errors import Refusal
from ..game.board import Puzzle
from ..puzzles.draft import Draft, with_one_more
from ..puzzles.file import PuzzleFile, read_bytes
from ..puzzles.rules import MOST_BYTES
from ..settings.game import OWN_OR_SHARED, SHARED
from . import files, index
from .site import Account, Site

MOST_OWN_FILES = 50

_Cache = LRUCache[Path, tuple[tuple[int, ...], PuzzleFile]]
# Each holds up to 75 files or 1,500,000 puzzles. There are two, so that accounts' files never push out the site's.
_own_cache: _Cache = LRUCache(1_500_000, lambda entry: len(entry[1]) + 20_000)
_shared_cache: _Cache = LRUCache(_own_cache.maxsize, _own_cache.getsizeof)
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

    def hosted_path(self, account: Account) -> Path | None:
        """The bitmap of the puzzles that this account has hosted in order."""
        return account.folder and files.find(account.folder, f"{self.name}.HOSTED")

    def read(self) -> PuzzleFile:
        with files.thread_lock(self.path):  # forty games that start together parse once
            if not (stamp := files.stamp(self.path)):
                raise Refusal(f"there is no puzzle file {self.path.name}")
            with _cache_guard:
                entry = self._cache.get(self.path)
            if not entry or entry[0] != stamp:
                entry = stamp, PuzzleFile(read_bytes(self.path), self.path.name)
                with _cache_guard:
                    self._cache[self.path] = entry
            return entry[1]

    @property
    def _cache(self) -> _Cache:
        return _own_cache if self.owner else _shared_cache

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
            self._check_size(len(data))
            if before.contiguous and (before.skipped or before.miscount()):
                files.set_aside(self.path)
            files.write(self.path, data)
            if loss := before.loss():
                files.log.warning("%s", loss)
            index.carry_marks(self.site, self.index_path, draft.renamed)

    def add(self, puzzle: Puzzle) -> str:
        """Returns a note if the file's format had to change. A sound file is not parsed and written out afresh."""
        if self.path.exists():
            with self.site.locked(self.path):
                if longer := with_one_more(self.read(), read_bytes(self.path), puzzle):
                    data, file = longer
                    self._check_size(len(data))
                    files.write(self.path, data)
                    with _cache_guard:
                        self._cache[self.path] = files.stamp(self.path), file
                    return ""
        with self.changing() as draft:
            draft.add(puzzle)
        return draft.upgrade_note

    def remove(self) -> Path | None:
        """Returns the copy that is kept of a shared file. Its index and marks stay too, in case it comes back."""
        self.read()
        with self.site.locked(self.path):
            copy = None if self.owner else files.keep_copy(self.path, "dropped")
            self.path.unlink()
            if self.owner:
                self.index_path.unlink(missing_ok=True)
                self.beside(f"{self.name}.HOSTED").unlink(missing_ok=True)
                if not files.find(self.site.puzzles, self.path.name).exists():  # else the bitmap serves that one too
                    self.beside(f"{self.name}.BMP").unlink(missing_ok=True)
        return copy

    def _check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            raise Refusal(f"{self.path.name} would be over the limit of {MOST_BYTES // 1_000_000} MB")
        if not self.owner or self.owner.in_shell or (self.path.exists() and size <= self.path.stat().st_size):
            return
        quota = self.site.service().settings.quota
        if size + files.bytes_in(self.path.parent, but=self.path) > quota * 1_000_000:
            raise Refusal(f"that would take your files over the limit of {quota} MB")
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
