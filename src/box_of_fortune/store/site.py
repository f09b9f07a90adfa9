"""Where a site's files are, and making the ones that are missing."""

import os
import pwd
import re
from collections.abc import Iterator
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
INSTALLED = Path("/srv/vanna")  # where the manual puts a host's site
SHIPPED = (
    *("etc/VANNA.INI", "etc/SERVER.INI", "var/puzzles/VANNA.DAT", "var/puzzles/VANNA.PRZ"),
    *("var/puzzles/KIDS.DAT", "var/puzzles/MOVIES.DAT", "var/puzzles/SCIENCE.DAT"),
)


def account_name(text: str, new: bool = False) -> str:
    """A Unix user whose own name is taken has +UID after it, which nobody else can register."""
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,31}" + ("" if new else r"(\+[0-9]{1,10})?"), text):
        raise Refusal(
            f"'{excerpt(text, 40)}' is not a valid name. Use up to 32 letters, digits, - _ or . "
            "and do not start with - or ."
        )
    return text.lower()


@dataclass(eq=False, slots=True)
class Account:
    """Whose settings, files and scores are meant."""

    name: str
    folder: Path | None  # a guest has none
    sysop: bool = False
    in_shell: bool = False  # a Unix user in their own terminal, not someone over SSH
    guest_ini: str = ""  # a guest's settings last for the visit
    nickname: str = ""  # what a guest in a browser has asked to be called

    @property
    def called(self) -> str:
        return self.nickname or self.name


_decode = lru_cache(maxsize=64)(decode)


def read_ini(path: Path) -> Layer:
    """Never fails: bad settings must not stop a login."""
    name = f"{path.parent.name}/{path.name}"
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"{name}: over the limit of {MOST_BYTES // 1000} KB")
        return Layer(name, _decode(data))
    except FileNotFoundError:
        return Layer(name, "")
    except (Refusal, OSError) as error:
        return Layer(name, "", explain(error))


class Site:
    """The folders of one installation."""

    def __init__(self, root: Path) -> None:
        self.root = root.absolute()
        self.etc = files.find(self.root, "etc")
        self.var = files.find(self.root, "var")
        self.puzzles = files.find(self.var, "puzzles")
        self.accounts = files.find(self.var, "accounts")
        self.private = files.find(self.var, "private")
        self.log_path = self.private / "vanna.log"
        self.players_socket = self.var / "play.sock"

    @property
    def exists(self) -> bool:
        return any(map(os.path.exists, (self.game_ini, self.service_ini, self.puzzles)))

    @property
    def has_been_served(self) -> bool:
        return os.path.exists(self.private / "host_key_ed25519")

    def walk(self) -> Iterator[Path]:
        """Yields every folder and file of the site."""
        for top in filter(os.path.lexists, (self.etc, self.var)):
            yield from files.walk(top) if top.exists() else [top]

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
                with self.locked(path):
                    if not path.exists():
                        files.write(path, (originals / shipped).read_bytes(), mode)
                        made.append(path)
        return made

    def account(self, name: str, sysop: bool = False) -> Account:
        name = account_name(name)
        return Account(name, None if name == GUEST else files.find(self.accounts, name), sysop)

    def login_path(self, name: str) -> Path:
        return self.private / "accounts" / f"{account_name(name)}.login"

    def folder_to_write(self, account: Account) -> Path | None:
        """Returns the account's folder, made if need be; or None for a guest, or an account that was removed."""
        if account.folder and not account.folder.is_dir():
            if not (account.in_shell or self.login_path(account.name).exists()):
                return None
            files.make_folder(account.folder)
        return account.folder

    @property
    def game_ini(self) -> Path:
        return files.find(self.etc, "VANNA.INI")

    @property
    def service_ini(self) -> Path:
        return files.find(self.etc, "SERVER.INI")

    def service(self) -> ServiceConfig:
        return read_service(read_ini(self.service_ini))

    def locked(self, path: Path) -> AbstractContextManager[None]:
        kind = resolve(None, read_ini(self.game_ini), frozenset()).settings.lock
        # A lock file is never deleted, so the days share one, and an account has one for each kind of file.
        own = path.suffix.upper() == ".DAY" or (path.parent.parent == self.accounts and path.suffix)
        return files.locked(path, kind == "XLOCK", path.with_stem("VANNA") if own else None)


def site_holding(path: Path) -> Site | None:
    """Returns the site that this absolute path is, or whose etc or var it is in."""
    around = [folder.parent for folder in (path, *path.parents) if folder.name.lower() in ("etc", "var")]
    return next((site for site in map(Site, (path, *around)) if os.path.exists(site.game_ini)), None)


def named_site(root: Path | None) -> Site | None:
    """Returns the site that --root, VANNA_ROOT or the working folder points to."""
    if named := root or os.environ.get("VANNA_ROOT"):
        return Site(Path(named))
    try:
        here = site_holding(Path.cwd())
    except OSError:  # the working folder may have been deleted
        return None
    # A clone looks like a site, but a sysop who has just installed from one means the installed site.
    is_clone = here and (here.root / "pyproject.toml").exists() and not Path(__file__).is_relative_to(here.root)
    if not (here and is_clone and Site(INSTALLED).exists) or here.root.resolve() == INSTALLED.resolve():
        return here
    if here.has_been_served:
        raise _two_sites(here)
    return None


def _two_sites(other: Site) -> Refusal:
    return Refusal(f"there are two sites, {INSTALLED} and {other.root}; name one with --root or VANNA_ROOT")


def find_site(root: Path | None, may_make: bool = False) -> Site:
    """Returns the site that a command in the shell means. It may not exist yet."""
    if site := named_site(root):
        return site
    import platformdirs

    installed, personal = Site(INSTALLED), Site(platformdirs.user_data_path(APPLICATION))
    if not installed.exists or ((personal.exists or may_make) and not os.access(installed.puzzles, os.W_OK)):
        return personal
    if personal.exists and personal.root.resolve() != installed.root.resolve():
        raise _two_sites(personal)
    return installed


def unix_user(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return f"user{uid}"


def nearest_account_name(text: str) -> str:
    return re.sub(r"[^a-z0-9._-]", "", text.lower()).lstrip(".-")[:32] or "player"


def shell_account(folder: Path | None, sysop: bool = True) -> Account:
    """The Unix user's own: their config folder, unless they name another. File permissions are their only limit."""
    import getpass

    import platformdirs

    name = nearest_account_name(folder.absolute().name if folder else getpass.getuser())
    return Account(name, (folder or platformdirs.user_config_path(APPLICATION)).absolute(), sysop, in_shell=True)
