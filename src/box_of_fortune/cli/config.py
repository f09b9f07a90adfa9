"""`vanna config`."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import click

from ..errors import Refusal
from ..settings.game import IGNORED, KEYS
from ..settings.kinds import spell
from ..settings.service import SERVICE_KEYS
from ..store import config as stored
from ..store.site import Account, shell_account
from .caller import Caller, json_option, plain_option, user_option

F = TypeVar("F", bound=Callable[..., object])


def whose_options(command: F) -> F:
    own = click.option("--own", is_flag=True, help="In the shell: your own settings for `vanna play`.")
    shared = click.option("--shared", is_flag=True, help="Over SSH: the site's settings. For the sysop.")
    return user_option(own(shared(command)))


def _whose(caller: Caller, user: str | None, own: bool, shared: bool) -> Account | None:
    if shared:
        caller.needs_sysop("--shared")
        return None
    if own and not caller.account:
        caller.allow_new_site()  # these settings are not kept in it
        return shell_account(None)
    return caller.subject(user)


@click.group()
def config() -> None:
    """Show and change settings: the site's in the shell, your own over SSH."""


@config.command()
@whose_options
@click.option("--service", is_flag=True, help="The keys of SERVER.INI instead. For the sysop.")
@json_option
@click.pass_obj
def show(caller: Caller, user: str | None, own: bool, shared: bool, service: bool, as_json: bool) -> None:
    """Each key's value, and the layer that it came from."""
    if service:
        caller.needs_sysop("--service")
        values = {name: getattr(caller.site.service().settings, name.lower()) for name in SERVICE_KEYS}
        lines = [f"{name:<13} {spell(value)}".rstrip() for name, value in values.items()]
        caller.report(as_json, {name: {"value": value} for name, value in values.items()}, lines)
        return
    account = _whose(caller, user, own, shared)
    settings, sources, problems = stored.read(caller.site, account)
    data = {name: {"value": settings.value(name), "source": sources[name]} for name in KEYS}
    for name in IGNORED:
        data[name]["note"] = KEYS[name].help
    lines = [
        f"{name:<9} {spell(settings.value(name)):<16} {sources[name]:<8} {data[name].get('note', '')}".rstrip()
        for name in KEYS
    ]
    caller.warn(*problems)
    caller.report(as_json, data, lines)


@config.command()
@whose_options
@json_option
@click.pass_obj
def check(caller: Caller, user: str | None, own: bool, shared: bool, as_json: bool) -> int:
    """Report lines that are being ignored."""
    account = _whose(caller, user, own, shared)
    problems = stored.read(caller.site, account).problems + (() if account else caller.site.service().problems)
    problems += _missing_file(caller, account)
    caller.report(as_json, {"problems": problems}, problems or ["The settings are fine."])
    return 1 if problems else 0


@config.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("key")
@click.argument("value")
@whose_options
@click.pass_obj
def set_(caller: Caller, key: str, value: str, user: str | None, own: bool, shared: bool) -> None:
    """Set a key, keeping the file's comments. On the host, that may be a key of SERVER.INI."""
    _change(caller, _whose(caller, user, own, shared), key, value)


@config.command()
@click.argument("key")
@whose_options
@click.pass_obj
def unset(caller: Caller, key: str, user: str | None, own: bool, shared: bool) -> None:
    """Take a key out, so that the next layer decides."""
    _change(caller, _whose(caller, user, own, shared), key, None)


@config.command()
@click.argument("name", metavar="FILE")
@whose_options
@click.pass_obj
def load(caller: Caller, name: str, user: str | None, own: bool, shared: bool) -> int:
    """Replace the whole file with this one, if every line of it is good. - is standard input."""
    account = _whose(caller, user, own, shared)
    if problems := stored.load(caller.site, _keeping_settings(account), *caller.read(name), on_host=not caller.account):
        caller.warn(*problems, "vanna: nothing was changed")
        return 1
    _tell(caller, account, "The settings are loaded.")
    return 0


def _missing_file(caller: Caller, account: Account | None) -> tuple[str, ...]:
    from ..store.puzzle_store import locate

    path = locate(caller.site, account, stored.read(caller.site, account).settings.data).path
    missing = os.access(caller.site.puzzles, os.X_OK) and not os.path.exists(path)
    return (f"DATA: there is no puzzle file {path.name}, so no game can start",) if missing else ()


def _keeping_settings(account: Account | None) -> Account | None:
    if account and not account.folder:
        raise Refusal("guests keep no settings; log in with a name of your own")
    return account


def _tell(caller: Caller, account: Account | None, done: str) -> None:
    from ..play import ranking

    warning = account and ranking.warning(caller.site, account, stored.read(caller.site, account).settings)
    lines = [done, *([warning] if warning else [])]
    if account and (account.in_shell or account is caller.account):
        caller.print(*lines)
    else:
        caller.changed(*lines, logged=f"{done}, for {account.name if account else 'the site'}")


def _change(caller: Caller, account: Account | None, key: str, value: str | None) -> None:
    if key.upper() in SERVICE_KEYS and not account and not caller.account:
        _change_service(caller, key.upper(), value)
        return
    name = stored.change(caller.site, _keeping_settings(account), key, value, on_host=not caller.account)
    settings, sources, _ = stored.read(caller.site, account)
    _tell(caller, account, f"{name}={spell(settings.value(name))} ({sources[name]})")
    caller.warn(*_missing_file(caller, account))


def _change_service(caller: Caller, name: str, value: str | None) -> None:
    from ..server import control

    stored.change_service(caller.site, name, value)
    note = "SERVER.INI"
    with suppress(control.NotRunning):
        control.ask(caller.site, "reload")
        note += (
            "; restart the server to use it" if name in ("LISTEN", "PORT", "WEB") else "; the server is reloading it"
        )
    caller.changed(f"{name}={spell(getattr(caller.site.service().settings, name.lower()))} ({note})")


@config.command()
@whose_options
@plain_option
@click.pass_obj
def edit(caller: Caller, user: str | None, own: bool, shared: bool, plain: bool) -> object:
    """Open the settings screen."""
    from ..screens import settings
    from ..screens.entry import Interactive
    from .terminal import interact

    return interact(caller, Interactive(partial(settings.edit, account=_whose(caller, user, own, shared)), plain=plain))
