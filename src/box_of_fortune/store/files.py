"""Files that several processes and users share, and that a crash must not spoil."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from ..errors import Refusal

SHARED_FILE, PRIVATE_FILE, PUBLIC_FILE = 0o660, 0o600, 0o644
SHARED_FOLDER, PRIVATE_FOLDER, PUBLIC_FOLDER = 0o2770, 0o700, 0o755
LOCK_SECONDS = 10

log = logging.getLogger("vanna")
_queues: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()
_queues_guard = threading.Lock()


class Damaged(Refusal):
    pass


def find(folder: Path, name: str) -> Path:
    """The entry of that name in any letter case or, if there is none, where it would go."""
    path = folder / name
    if os.path.lexists(path):
        return path
    with suppress(OSError):
        return folder / min((entry for entry in os.listdir(folder) if entry.lower() == name.lower()), default=name)
    return path


def read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def check_version(path: Path, found: int, ours: int) -> None:
    if found > ours:
        raise Refusal(f"{path.name} was written by a later version of Box of Fortune; upgrade to read it")


def _adopt(path: Path | str) -> None:
    """What root makes under sudo goes to the folder's owner, or the service could not open it."""
    if os.geteuid() == 0 and (owner := os.stat(os.path.dirname(path) or ".")).st_uid != 0:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_folder(path: Path, mode: int = SHARED_FOLDER) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.mkdir(mode)
        path.chmod(mode)  # whatever the umask
        _adopt(path)


def write(path: Path, data: bytes, mode: int = SHARED_FILE) -> None:
    """All or nothing, and on the disk when this returns. Hold the file's lock. An old file keeps its mode."""
    if path.is_symlink():
        path = path.resolve()
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode & 0o777
    replace(str(path), data, mode)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def replace(path: str, data: bytes, mode: int = SHARED_FILE) -> None:
    """Write beside, sync, rename. Without the rest of write(), a power cut may bring back the old contents, whole."""
    folder, _, name = path.rpartition("/")
    beside, flags = f"{folder or '.'}/.{name}.new", os.O_WRONLY | os.O_CREAT | os.O_EXCL
    try:
        try:
            file = os.open(beside, flags, mode)
        except FileExistsError:  # left by a crash, perhaps another user's
            os.unlink(beside)
            file = os.open(beside, flags, mode)
        try:
            os.fchmod(file, mode)
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[os.write(file, unwritten) :]
            os.fsync(file)
        finally:
            os.close(file)
        _adopt(beside)
        os.replace(beside, path)
    except OSError as error:
        with suppress(OSError):
            os.unlink(beside)
        raise OSError(error.errno, error.strerror, path) from None


def keep_copy(path: Path, why: str) -> Path:
    stem = f"{path.name}.{why}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(stem + (f"-{number}" if number else "")) for number in range(1000))
    copy = next(name for name in names if not name.exists())
    write(copy, path.read_bytes(), path.stat().st_mode & 0o777)
    return copy


def set_aside(path: Path) -> str:
    """Keep a damaged file before it is replaced. Returns the report, which is also logged."""
    report = f"{path.name} was damaged. What could be read is kept; the old file is {keep_copy(path, 'damaged').name}."
    log.warning("%s: %s", path.parent.name, report)
    return report


def thread_lock(path: Path) -> threading.Lock:
    """The same lock for every thread of this process that asks about this path."""
    with _queues_guard:
        return _queues.setdefault(path, threading.Lock())


@contextmanager
def locked(path: Path, lock_file_too: bool = False) -> Iterator[None]:
    import filelock

    sidecar = path.with_name(f".{path.name.upper()}.lock")
    give_up = time.monotonic() + LOCK_SECONDS
    queue = thread_lock(sidecar)
    with ExitStack() as held:
        try:
            # Threads of this process queue here, so that only one of them at a time polls for the file.
            if not queue.acquire(timeout=LOCK_SECONDS):
                raise filelock.Timeout(str(sidecar))
            held.callback(queue.release)
            left = max(give_up - time.monotonic(), 0)
            # A fresh lock each time: one object is re-entrant, so shared it would exclude nobody.
            held.enter_context(filelock.FileLock(sidecar, left, SHARED_FILE, poll_interval=0.003))
            _adopt(sidecar)
            if lock_file_too:
                marker = sidecar.with_suffix(".xlock")
                held.enter_context(filelock.SoftFileLock(marker, left, SHARED_FILE, poll_interval=0.003))
        except filelock.Timeout as timeout:
            name = Path(timeout.lock_file).name
            raise Refusal(
                f"{path.name} is busy: another program has held the lock {name} for {LOCK_SECONDS} seconds"
            ) from None
        yield
