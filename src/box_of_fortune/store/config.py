"""Reading and changing game settings. With no account, it is the site's own that are meant."""

from collections.abc import Callable

from ..errors import Refusal
from ..settings.cascade import Layer, Resolved, checked_value, resolve
from ..settings.game import BUILT_IN_PROGRAMS, KEYS
from ..settings.ini import MOST_BYTES, known_key, read_lines, with_value
from ..settings.kinds import spell
from ..settings.service import SERVICE_KEYS
from ..text import decode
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
    if name.upper() in SERVICE_KEYS:
        raise Refusal(f"{name.upper()} is the service's: the sysop sets it in etc/SERVER.INI")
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

    def changed(layer: Layer) -> str:
        if layer.fault:
            raise Refusal(layer.fault)
        return with_value(layer.text, name, value)

    _rewrite(site, account, changed)
    return name


def load(site: Site, account: Account | None, data: bytes, name: str) -> tuple[str, ...]:
    """Replace the whole file, unless the new one has problems, which are returned."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"{name}: over the limit of {MOST_BYTES // 1000} KB")
    layer = Layer(name, decode(data, name))
    if not any(read_lines(layer.text)):
        raise Refusal(f"{name} has no settings in it, so nothing was changed")
    problems = resolve(layer if account else None, Layer(name, "") if account else layer, frozenset()).problems
    if not problems:
        _rewrite(site, account, lambda _: layer.text)
    return problems


def _rewrite(site: Site, account: Account | None, new_text: Callable[[Layer], str]) -> None:
    path = files.find(account.folder, LOCAL_INI) if account and account.folder else site.game_ini
    files.make_folder(path.parent, files.SHARED_FOLDER if account else files.PUBLIC_FOLDER)
    with site.locked(path):
        files.write(path, new_text(read_ini(path)).encode(), files.SHARED_FILE if account else files.PUBLIC_FILE)
