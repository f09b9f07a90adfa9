"""Which account each Unix user of the host plays as."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ..errors import Refusal
from . import credentials, files
from .checked_json import CheckedJson
from .credentials import Credentials
from .site import GUEST, Site, nearest_account_name, unix_user


class UnixUser(Struct):
    account: str = ""
    wants: str = ""  # an account that they have asked to join, which has yet to agree


FORMAT = CheckedJson("UNIX USER", 1, UnixUser, files.PRIVATE_FILE)


def identity_of(uid: int) -> str:
    """Both the name and the number, since a host may give either to someone else later."""
    return f"{nearest_account_name(unix_user(uid))}+{uid}"


def path_of(site: Site, identity: str) -> Path:
    return site.private / "unix" / f"{identity}.unix"


def account_of(site: Site, identity: str) -> tuple[str, Credentials]:
    """Registers one at the first visit: under their own name if it is free, and otherwise under their identity."""
    noted = FORMAT.read(path_of(site, identity))
    choices = [*([noted.account] if noted and noted.account else []), identity.rpartition("+")[0], identity]
    choices = [name for name in choices if name != GUEST]
    for _ in range(2):
        for name in choices:
            if (known := credentials.read(site, name)) and identity in known.unix:
                return name, known
        if not (free := [name for name in choices[-2:] if not site.login_path(name).exists()]):
            break
        with suppress(credentials.Taken):  # by another visit at the same moment
            credentials.register(site, free[0], Credentials(unix=[identity]))
    raise Refusal("Your account's login file is damaged or missing. Ask the sysop to run `vanna check`.")


def ask_to_join(site: Site, identity: str, account: str, wanted: str) -> None:
    files.make_folder(path_of(site, identity).parent, files.PRIVATE_FOLDER)
    with FORMAT.changing(site, path_of(site, identity)) as noted:
        noted.account, noted.wants = account, wanted


def who_asked(site: Site, user: str, account: str) -> str | None:
    """Returns the identity of the Unix user of this name, if they have asked to join this account."""
    paths = (site.private / "unix").glob(f"{nearest_account_name(user.partition('+')[0])}+*.unix")
    return next((path.stem for path in paths if (noted := FORMAT.read(path)) and noted.wants == account), None)
