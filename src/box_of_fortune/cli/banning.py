"""`vanna user ban`, `unban` and `bans`."""

import re
import time
from contextlib import suppress

import click

from ..errors import Refusal
from ..server import control
from ..store import bans, credentials
from ..store.site import GUEST, account_name
from .caller import Caller, json_option


def _until(length: str | None) -> float | None:
    if length is None:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5}) ?([smhdw])[a-z]*", length.lower())):
        raise Refusal("--for takes a time such as 30m, 12h, 7d or 2w")
    return time.time() + int(found[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}[found[2]]


def lasting(until: float | None) -> str:
    return "" if until is None else time.strftime(" until %Y-%m-%d %H:%M", time.localtime(until))


def _set_ban(caller: Caller, name: str | None, address: str | None, banned: bool, until: float | None) -> str:
    """Returns what was banned or let in."""
    caller.needs_sysop("banning")
    if bool(name) == bool(address):
        raise click.UsageError("Give an account's name, or --address.")
    if name and name.lower().partition("#")[0] == GUEST:
        raise Refusal("a guest has no account: `who` gives their address, for --address")
    what = account_name(name) if name else str(bans.network_of(address or ""))
    if name:
        caller.needs_power_over(name, "banning")
    with bans.changing(caller.site) as all_bans:
        if name:
            with credentials.changing(caller.site, name) as known:
                if not (banned or known.is_banned):
                    raise Refusal(f"{what} is not banned; `user list` shows who is")
                known.banned, known.banned_until = banned, until
            all_bans.set_keys(what, known)
        elif banned:
            all_bans.addresses[what] = until
        elif all_bans.addresses.pop(what, False) is False:
            raise Refusal(f"{what} is not banned; `user bans` lists what is")
    whom = {"name" if name else "network": what} if banned else {}
    with suppress(control.NotRunning):  # this also has the server read the bans again
        control.ask(caller.site, "kick", reason="You have been banned.", **whom)
    return what


address_option = click.option("--address", metavar="ADDRESS", help="An address, or a range such as 192.0.2.0/24.")


@click.command()
@click.argument("name", required=False)
@address_option
@click.option("--for", "length", metavar="TIME", help="Such as 30m, 12h or 7d; otherwise it is for good.")
@click.pass_obj
def ban(caller: Caller, name: str | None, address: str | None, length: str | None) -> None:
    """Disconnect an account and its keys, or an address, and keep it out."""
    until = _until(length)
    caller.changed(f"{_set_ban(caller, name, address, True, until)} is banned{lasting(until)}.")


@click.command()
@click.argument("name", required=False)
@address_option
@click.pass_obj
def unban(caller: Caller, name: str | None, address: str | None) -> None:
    """Let a banned account or address in again."""
    caller.changed(f"{_set_ban(caller, name, address, False, None)} may log in again.")


@click.command("bans")
@json_option
@click.pass_obj
def list_bans(caller: Caller, as_json: bool) -> None:
    """The addresses that are banned. `user list` shows the accounts."""
    caller.needs_sysop("user bans")
    in_force = {
        network: until for network, until in bans.read(caller.site).addresses.items() if credentials.lasts(until)
    }
    data = [{"address": network, "until": until} for network, until in in_force.items()]
    lines = [network + lasting(until) for network, until in in_force.items()]
    caller.report(as_json, data, lines or ["No address is banned."])
