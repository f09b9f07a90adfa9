"""Files that several processes and users share, and that a crash must not spoil."""

import errno
import logging
import os
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from ..errors import Refusal

SHARED_FILE, PRIVATE_FILE, PUBLIC_FILE = 0o660, 0o600, 0o644
SHARED_FOLDER, PRIVATE_FOLDER, PUBLIC_FOLDER = 0o2770, 0o700, 0o755
LOCK_SECONDS = 10
STALE_MARKER_SECONDS = 120  # far longer than any change takes
NO_KERNEL_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)

log = logging.getLogger("vanna")
_queues: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()
_queues_guard = threading.Lock()


class Damaged(Refusal):
    """A stored file fails its checksum, or cannot be parsed."""


class Busy(Refusal):
    """Another program has held a lock for too long."""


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


def stamp(path: Path) -> tuple[int, ...]:
    """Returns a value that changes whenever the file does; it is empty if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Yields the folder and all that is in it, following links. A link that leads nowhere is yielded too."""
    if (real := folder.resolve()) in above:
        raise Refusal(f"the link {folder} leads back to a folder that holds it")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except FileNotFoundError:  # an account has just been removed
        return
    yield folder
    for entry in entries:
        yield from walk(Path(entry), (*above, real)) if entry.is_dir() else [Path(entry)]


def bytes_in(folder: Path, but: Path | None = None) -> int:
    """Returns the size of all that is under the folder. Nothing counts as free, and links are not followed."""
    total = 0
    for path in (Path(top, name) for top, folders, names in os.walk(folder) for name in folders + names):
        with suppress(OSError):
            status = path.lstat()
            total += max(status.st_size, status.st_blocks * 512, 512) if path != but else 0
    return total


def is_scratch(path: Path) -> bool:
    """Says whether this is a lock or a half-written file, which holds no data."""
    return path.name.startswith(".") and path.suffix in (".lock", ".xlock", ".new")


def check_version(path: Path, found: int, ours: int) -> None:
    if found > ours:
        raise Refusal(f"{path.name} was written by a later version of Box of Fortune; upgrade to read it")


def adopt(path: Path | str) -> None:
    """What root makes under sudo goes to the folder's owner, or the service could not open it."""
    if os.geteuid() == 0 and (owner := os.stat(os.path.dirname(path) or ".")).st_uid != 0:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_folder(path: Path, mode: int = SHARED_FOLDER) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.mkdir(mode)
        path.chmod(mode)  # whatever the umask
        adopt(path)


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
        adopt(beside)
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


def lock_path(path: Path) -> Path:
    return path.with_name(f".{path.name.upper()}.lock")


@contextmanager
def locked(path: Path, marker_too: bool = False, stand_in: Path | None = None) -> Iterator[None]:
    """Holds the lock of this file or, if one is given, of a stand-in that several files share."""
    import filelock

    sidecar = lock_path(stand_in or path)
    give_up = time.monotonic() + LOCK_SECONDS
    queue = thread_lock(sidecar)
    with ExitStack() as held:
        try:
            # Threads of this process queue here, so that only one of them at a time polls for the file.
            if not queue.acquire(timeout=LOCK_SECONDS):
                raise filelock.Timeout(str(sidecar))
            held.callback(queue.release)
            left = max(give_up - time.monotonic(), 0)
            try:
                # A fresh lock each time: one object is re-entrant, so shared it would exclude nobody.
                held.enter_context(filelock.FileLock(sidecar, left, SHARED_FILE, poll_interval=0.003))
                adopt(sidecar)
            except OSError as error:
                if error.errno not in NO_KERNEL_LOCKS:
                    raise
                if not marker_too:
                    raise Refusal(
                        f"{path.name} is on a disk with no locks; add LOCK=XLOCK to etc/VANNA.INI in an editor"
                    ) from None
            if marker_too:
                # Only its age can show that another host's marker is stale, and filelock warns of that.
                warnings.filterwarnings("ignore", category=filelock.SoftFileLockLifetimeWarning)
                marker = sidecar.with_suffix(".xlock")
                held.enter_context(
                    filelock.SoftFileLock(marker, left, SHARED_FILE, poll_interval=0.003, lifetime=STALE_MARKER_SECONDS)
                )
        except filelock.Timeout as timeout:
            name = Path(timeout.lock_file).name
            raise Busy(
                f"{path.name} is busy: another program has held the lock {name} for {LOCK_SECONDS} seconds"
            ) from None
        yield
