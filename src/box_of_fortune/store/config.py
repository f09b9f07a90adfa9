"""Reading and changing game settings. With no account, it is the site's own that are meant."""

from ..errors import Refusal
from ..settings.cascade import Layer, Resolved, checked_value, resolve
from ..settings.game import BUILT_IN_PROGRAMS, KEYS
from ..settings.ini import known_key, with_value
from ..settings.kinds import spell
from . import files
from .site import Account, Site, read_ini

LOCAL_INI = "VANNA.INI"


def read(site: Site, account: Account | None) -> Resolved:
    local = None
    if account:
        local = read_ini(files.find(account.folder, LOCAL_INI)) if account.folder else Layer("guest", account.guest_ini)
        local = local if local.text or local.fault else None  # so that such accounts share one result
    return resolve(local, read_ini(site.game_ini), site.service().pinned)


def change(site: Site, account: Account | None, name: str, text: str | None) -> str:
    """Set a key or, given None, unset it. Returns its proper name."""
    name = known_key(name, KEYS)
    value = None if text is None else spell(checked_value(name, text.strip(), local=account is not None))
    if account and value is not None:
        if name in site.service().pinned:
            raise Refusal(f"{name} is pinned by the sysop")
        programs = [*BUILT_IN_PROGRAMS, *site.service().programs]
        if name == "CHAIN" and value and not account.in_shell and value.upper() not in programs:
            raise Refusal(f"CHAIN must be one of {', '.join(programs)}")
    if account and not account.folder:
        account.guest_ini = with_value(account.guest_ini, name, value)
        return name
    path = files.find(account.folder, LOCAL_INI) if account and account.folder else site.game_ini
    files.make_folder(path.parent, files.SHARED_FOLDER if account else files.PUBLIC_FOLDER)
    with site.locked(path):
        layer = read_ini(path)
        if layer.fault:
            raise Refusal(layer.fault)
        files.write(
            path, with_value(layer.text, name, value).encode(), files.SHARED_FILE if account else files.PUBLIC_FILE
        )
    return name
