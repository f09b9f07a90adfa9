"""Where a site's files are, and making the ones that are missing."""

import os
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..errors import Refusal, explain
from ..settings.cascade import Layer, resolve
from ..settings.ini import MOST_BYTES
from ..settings.service import ServiceConfig, read_service
from ..text import decode, excerpt
from . import files

APPLICATION = "box-of-fortune"
GUEST = "guest"
SHIPPED = (
    *("etc/VANNA.INI", "etc/SERVER.INI", "var/puzzles/VANNA.DAT", "var/puzzles/VANNA.PRZ"),
    *("var/puzzles/KIDS.DAT", "var/puzzles/MOVIES.DAT", "var/puzzles/SCIENCE.DAT"),
)


def account_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,31}", text):
        raise Refusal(
            f"'{excerpt(text, 40)}' is not a valid name. Use up to 32 letters, digits, - _ or . "
            "and do not start with - or ."
        )
    return text.lower()


@dataclass(eq=False, slots=True)
class Account:
    name: str
    folder: Path | None  # a guest has none
    sysop: bool = False
    in_shell: bool = False  # a Unix user in their own terminal, not someone over SSH
    guest_ini: str = ""  # a guest's settings last for the visit


_decode = lru_cache(maxsize=64)(decode)


def read_ini(path: Path) -> Layer:
    """Never fails: bad settings must not stop a login."""
    name = f"{path.parent.name}/{path.name}"
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"{name}: over the limit of {MOST_BYTES // 1000} KB")
        return Layer(name, _decode(data, name))
    except FileNotFoundError:
        return Layer(name, "")
    except (Refusal, OSError) as error:
        return Layer(name, "", explain(error))


class Site:
    def __init__(self, root: Path) -> None:
        self.root = root.absolute()
        self.etc = files.find(self.root, "etc")
        self.var = files.find(self.root, "var")
        self.puzzles = files.find(self.var, "puzzles")
        self.accounts = files.find(self.var, "accounts")
        self.private = files.find(self.var, "private")

    @classmethod
    def discover(cls, root: Path | None) -> "Site":
        if root := root or (Path(os.environ["VANNA_ROOT"]) if os.environ.get("VANNA_ROOT") else None):
            return cls(root)
        if files.find(Path("etc"), "VANNA.INI").exists():
            return cls(Path.cwd())
        import platformdirs

        return cls(platformdirs.user_data_path(APPLICATION))

    def create(self) -> list[Path]:
        """Make whatever is missing, overwriting nothing. Returns the files made."""
        for folder in (self.etc, self.var):
            files.make_folder(folder, files.PUBLIC_FOLDER)
        for folder in (self.puzzles, self.accounts):
            files.make_folder(folder)
        files.make_folder(self.private, files.PRIVATE_FOLDER)
        package = Path(__file__).parents[1]
        originals = (
            package / "shipped" if (package / "shipped").is_dir() else package.parents[1]
        )  # a wheel, or a checkout
        made = []
        for shipped in map(Path, SHIPPED):
            folder, mode = (
                (self.etc, files.PUBLIC_FILE) if shipped.parts[0] == "etc" else (self.puzzles, files.SHARED_FILE)
            )
            path = files.find(folder, shipped.name)
            if not path.exists() and (originals / shipped).exists():
                with files.locked(path):
                    if not path.exists():
                        files.write(path, (originals / shipped).read_bytes(), mode)
                        made.append(path)
        return made

    def account(self, name: str, sysop: bool = False) -> Account:
        name = account_name(name)
        return Account(name, None if name == GUEST else files.find(self.accounts, name), sysop)

    @property
    def game_ini(self) -> Path:
        return files.find(self.etc, "VANNA.INI")

    def service(self) -> ServiceConfig:
        return read_service(read_ini(files.find(self.etc, "SERVER.INI")))

    def locked(self, path: Path) -> AbstractContextManager[None]:
        kind = resolve(None, read_ini(self.game_ini), frozenset()).settings.lock
        return files.locked(path, lock_file_too=kind == "XLOCK")


def shell_account(folder: Path | None) -> Account:
    """The Unix user's own: their config folder, unless they name another. File permissions are their only limit."""
    import getpass

    import platformdirs

    name = folder.absolute().name if folder else getpass.getuser()
    name = re.sub(r"[^a-z0-9._-]", "", name.lower()).lstrip(".-")[:32] or "player"
    return Account(name, (folder or platformdirs.user_config_path(APPLICATION)).absolute(), sysop=True, in_shell=True)
