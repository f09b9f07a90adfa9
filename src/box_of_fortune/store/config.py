"""Reading and changing game settings. With no account, it is the site's own that are meant."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..errors import Refusal
from ..settings.cascade import Layer, Resolved, checked_value, resolve
from ..settings.game import BUILT_IN_PROGRAMS, KEYS
from ..settings.ini import MOST_BYTES, known_key, parse_value, read_lines, with_value
from ..settings.kinds import spell
from ..settings.service import SERVICE_KEYS, read_service
from ..text import decode
from . import files
from .site import Account, Site, read_ini

LOCAL_INI = "VANNA.INI"
_PATH_FROM_AFAR = "DATA can be made a path only from the command line on the host"


def read(site: Site, account: Account | None) -> Resolved:
    local = None
    if account:
        local = read_ini(files.find(account.folder, LOCAL_INI)) if account.folder else Layer("guest", account.guest_ini)
        local = local if local.text or local.fault else None  # so that such accounts share one result
    return resolve(local, read_ini(site.game_ini), site.service().pinned)


def change(site: Site, account: Account | None, name: str, text: str | None, on_host: bool = True) -> str:
    """Sets a game key or, given None, unsets it. Returns its proper name."""
    if name.upper() in SERVICE_KEYS:
        raise Refusal(f"{name.upper()} is the service's: the sysop sets it on the host, with `vanna config set`")
    name = known_key(name, KEYS)
    value = None if text is None else spell(checked_value(name, text.strip(), local=account is not None))
    if account and value is not None and name in site.service().pinned:
        raise Refusal(f"{name} is pinned by the sysop")
    if value and name == "CHAIN" and not (account and account.in_shell) and not site.service().lists(value):
        raise Refusal(f"CHAIN must be one of {', '.join([*BUILT_IN_PROGRAMS, *site.service().programs])}")
    if value and name == "DATA" and "/" in value and not on_host:
        raise Refusal(_PATH_FROM_AFAR)
    if account and not account.folder:
        account.guest_ini = with_value(account.guest_ini, name, value)
    else:
        _rewrite(site, _path(site, account), lambda layer: with_value(_text(layer), name, value))
    return name


def change_service(site: Site, name: str, text: str | None) -> None:
    """Sets a key of SERVER.INI or, given None, unsets it."""
    value = None if text is None else spell(parse_value(name, text.strip(), SERVICE_KEYS))
    if value is not None and (problems := read_service(Layer("", with_value("", name, value))).problems):
        raise Refusal(problems[0].removeprefix(":1: "))
    _rewrite(site, site.service_ini, lambda layer: with_value(_text(layer), name, value))


def load(site: Site, account: Account | None, data: bytes, name: str, on_host: bool = True) -> tuple[str, ...]:
    """Replaces the whole file, unless the new one has problems, which are returned."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"{name}: over the limit of {MOST_BYTES // 1000} KB")
    layer = Layer(name, decode(data))
    if not read_lines(layer.text):
        raise Refusal(f"{name} has no settings in it, so nothing was changed")
    settings, _, problems = resolve(layer if account else None, Layer(name, "") if account else layer, frozenset())
    if "/" in settings.data and not on_host and settings.data != read(site, None).settings.data:
        raise Refusal(_PATH_FROM_AFAR)
    if not problems:
        _rewrite(site, _path(site, account), lambda _: layer.text)
    return problems


def adopt_changes(site: Site, account: Account, text: str) -> None:
    """Carries what has changed in a Unix user's own VANNA.INI, since it was last seen, over to their account's."""
    if not (folder := site.folder_to_write(account)):
        return
    seen = folder / "UNIX.INI"
    before = (files.read(seen) or b"").decode()
    if text == before:
        return
    old, new = ({line.key: line.value for line in read_lines(each) if line.key in KEYS} for each in (before, text))

    def changed(layer: Layer) -> str:
        result = _text(layer)
        for name in sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name)):
            with suppress(Refusal):
                result = with_value(result, name, new.get(name))
        return result

    _rewrite(site, _path(site, account), changed)
    with site.locked(seen):
        files.write(seen, text.encode())


def _path(site: Site, account: Account | None) -> Path:
    return files.find(account.folder, LOCAL_INI) if account and account.folder else site.game_ini


def _text(layer: Layer) -> str:
    if layer.fault:
        raise Refusal(f"{layer.fault}; `config load FILE` replaces it")
    return layer.text


def _rewrite(site: Site, path: Path, new_text: Callable[[Layer], str]) -> None:
    public = path.parent == site.etc
    files.make_folder(path.parent, files.PUBLIC_FOLDER if public else files.SHARED_FOLDER)
    with site.locked(path):
        if len(data := new_text(read_ini(path)).encode()) > MOST_BYTES:
            raise Refusal(f"that would take {path.name} over the limit of {MOST_BYTES // 1000} KB")
        files.write(path, data, files.PUBLIC_FILE if public else files.SHARED_FILE)
