"""Who may log in as whom: a file an account, in the private folder."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field

from ..errors import Refusal
from . import files
from .checked_json import CheckedJson
from .site import GUEST, Site

if TYPE_CHECKING:
    from argon2 import PasswordHasher
    from asyncssh import SSHKey

SHORTEST_PASSWORD, LONGEST_PASSWORD = 6, 200
MOST_KEYS = 20


def lasts(until: float | None) -> bool:
    """Says whether a ban is still in force. None is for good."""
    return until is None or time.time() < until


class Credentials(Struct):
    """The ways in to one account."""

    keys: list[str] = field(default_factory=list)  # "ALGORITHM BASE64"
    password: str = ""  # an argon2 hash
    sysop: bool = False
    banned: bool = False
    since: str = ""
    banned_until: float | None = None  # None is for good
    unproved: list[str] = field(default_factory=list)  # keys that were added and have never logged in
    unix: list[str] = field(default_factory=list)  # the Unix users whose account this is, as NAME+UID

    @property
    def is_banned(self) -> bool:
        return self.banned and lasts(self.banned_until)


class Taken(Refusal):
    """Somebody has registered that name already."""


FORMAT = CheckedJson("ACCOUNT", 1, Credentials, files.PRIVATE_FILE)


def key_text(key: "SSHKey") -> str:
    return " ".join(key.export_public_key().decode().split()[:2])


def names(site: Site) -> list[str]:
    return sorted(path.stem for path in (site.private / "accounts").glob("*.login"))


def read(site: Site, name: str) -> Credentials | None:
    return FORMAT.read(site.login_path(name))


def existing(site: Site, name: str) -> Path:
    if not (path := site.login_path(name)).exists():
        raise Refusal(f"there is no account named {name}")
    return path


def register(site: Site, name: str, credentials: Credentials) -> None:
    path = site.login_path(name)
    if path.stem == GUEST:
        raise Refusal("guest is everyone's, and cannot be registered")
    files.make_folder(site.private, files.PRIVATE_FOLDER)
    files.make_folder(path.parent, files.PRIVATE_FOLDER)
    with site.locked(path):
        if path.exists():
            raise Taken(f"the name {path.stem} is taken")
        files.make_folder(files.find(site.accounts, path.stem))
        credentials.since = date.today().isoformat()
        FORMAT.write(path, credentials)


@contextmanager
def changing(site: Site, name: str) -> Iterator[Credentials]:
    with FORMAT.changing(site, existing(site, name)) as credentials:
        yield credentials


def remove(site: Site, name: str) -> None:
    path = existing(site, name)
    with site.locked(path):
        # The folder first: whoever registers the name next must not find it.
        if (folder := files.find(site.accounts, path.stem)).exists():
            shutil.rmtree(folder.resolve())
            folder.unlink(missing_ok=True)  # if it was a link
        path.unlink()


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _prepared(password: str) -> str:
    """SSH's password method applies SASLprep (RFC 4013) and keyboard-interactive does not, so we always do."""
    from asyncssh.saslprep import SASLPrepError, saslprep

    try:
        return saslprep(password)
    except SASLPrepError:
        raise Refusal("A password cannot hold a control character or an emoji: SSH would not carry it.") from None


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(f"A password is {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return _hasher().hash(_prepared(password))


def is_password(credentials: Credentials, password: str) -> bool:
    from argon2.exceptions import InvalidHashError, VerificationError

    forms = {password}  # a login file from version 1.0 may hold the hash of it as typed
    with suppress(Refusal):
        forms.add(_prepared(password))
    for form in forms:
        with suppress(VerificationError, InvalidHashError):
            return _hasher().verify(credentials.password, form)
    return False
