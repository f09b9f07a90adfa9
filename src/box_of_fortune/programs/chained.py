"""Preparing to run one of the sysop's programs for a player. All of it blocks."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import Refusal
from ..store import config, files
from ..store.puzzle_store import locate
from ..store.site import Account, Site

CLEAN_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/games:/usr/games"
FOLDER = "programs"  # in an account's

_LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py"))]
_SYSTEM = ("/bin", "/etc", "/lib", "/lib32", "/lib64", "/nix/store", "/opt", "/proc", "/sbin", "/usr", "/var/games")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/tty")


def _launched(command: list[str], **plan: object) -> list[str]:
    """Returns the command that runs this one through the launcher."""
    return [*_LAUNCHER, json.dumps(plan), *command]


def home_of(site: Site, account: Account, name: str) -> Path:
    folder = site.folder_to_write(account)
    if not folder:
        raise Refusal("this account has been removed")
    for path in (folder / FOLDER, folder / FOLDER / name):
        files.make_folder(path)
    return folder / FOLDER / name


def room_left(site: Site, account: Account, home: Path) -> int:
    """Returns the bytes of QUOTA that are unused. A guest's lasts only as long as the program."""
    return site.service().settings.quota * 1_000_000 - files.bytes_in(account.folder or home)


def command(site: Site, account: Account, name: str, home: Path, own_pty: bool) -> list[str]:
    service = site.service()
    # A file in the site's folder may be named from there, though the program does not run there.
    words = [str(site.root / word) if _is_file(site.root / word) else word for word in service.programs[name]]
    if not (program := shutil.which(words[0], path=CLEAN_PATH)):
        raise Refusal(f"the program {name} cannot be found or run")
    plan: dict[str, object] = {"own_pty": own_pty}
    if not account.in_shell:
        plan["most_bytes"] = max(room_left(site, account, home) + files.bytes_in(home), 0)
    if name not in service.trusted:
        wanted = [*map(Path, _SYSTEM), *_parts_of(Path(program), site), *map(Path, filter(_is_file, words[1:]))]
        closed = _closed_places(site, account)
        plan["readable"] = sorted({str(part) for path in wanted for part in _apart_from(path.resolve(), closed)})
        plan["writable"] = [str(home), *_DEVICES]
    return _launched([program, *words[1:]], **plan)


def why_not_confined() -> str:
    """Returns why this host cannot confine a program, or an empty string if it can."""
    trial = _launched([sys.executable, "-I", "-S", "-c", ""], readable=["/"], writable=[])
    return subprocess.run(trial, capture_output=True, text=True).stderr.removeprefix("vanna: ").strip()


def _is_file(path: Path | str) -> bool:
    return os.path.isabs(path) and os.path.isfile(path)


def _parts_of(program: Path, site: Site) -> Iterator[Path]:
    """Yields the program and its interpreter, each with the folder that it is installed in."""
    programs = [program, program.resolve()]
    with suppress(OSError), program.open("rb") as file:
        if (first := file.readline(500)).startswith(b"#!/"):
            interpreter = Path(os.fsdecode(first[2:].split()[0]))
            programs += [interpreter, interpreter.resolve()]
    too_wide = {Path("/"), Path("/tmp"), Path("/var"), Path.home(), Path.home() / ".local", site.root.resolve()}
    for path in programs:
        folders = [path.parent.parent, path.parent] if path.parent.name == "bin" else [path.parent]
        yield next((folder for folder in folders if folder.resolve() not in too_wide), path)


def _closed_places(site: Site, account: Account) -> set[Path]:
    """Returns the site's folders, wherever their links lead."""
    bank = locate(site, None, config.read(site, None).settings.data).path
    places = [site.etc, site.var, *site.root.glob("before-restore-*"), *site.root.glob("*.tar.gz"), account.folder]
    with suppress(OSError):
        places += [*site.var.iterdir(), bank, bank.parent, *site.puzzles.iterdir()]
    return {place.resolve() for place in places if place}


def _apart_from(path: Path, closed: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a closed place is allowed part by part."""
    if not closed.isdisjoint((path, *path.parents)):
        return
    if not any(place.is_relative_to(path) for place in closed):
        yield path
        return
    with suppress(OSError):
        for entry in path.iterdir():
            yield from () if entry.is_symlink() else _apart_from(entry, closed)
