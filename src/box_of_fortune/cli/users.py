"""`vanna user`: the sysop's commands on accounts, and everyone's on their own keys and password."""

import sys
from contextlib import suppress
from functools import reduce

import click

from ..errors import Refusal
from ..server import control
from ..store import credentials, files, unix_users
from ..store.credentials import Credentials
from ..store.site import account_name
from ..text import count, decode, excerpt, split_lines
from . import banning
from .caller import Caller, json_option, yes_option

name_argument = click.argument("name", required=False)


@click.group(commands=[banning.ban, banning.unban, banning.list_bans])
@click.pass_obj
def user(caller: Caller) -> None:
    """Manage accounts. For a player, `key` and `passwd` with no name mean their own."""
    if caller.account and caller.on_the_files:  # their Unix name is no proof that the account of that name is theirs
        raise Refusal("accounts are on the server, and none is running here")


def _whose(caller: Caller, name: str | None) -> str:
    own = caller.account.name if caller.account else None
    if not (name := name or own):
        raise click.UsageError("Give the account's name.")
    if account_name(name) != own:
        caller.needs_power_over(name, "another person's account")
    return account_name(name)


def _typed_unseen(prompt: str) -> str:
    """A terminal's line editing knows only one of the two codes that a Backspace key may send."""
    typed = click.prompt(prompt, hide_input=True)
    return reduce(lambda text, key: text[:-1] if key in "\b\x7f" else text + key, typed, "")


def _new_password() -> str:
    if sys.stdin.isatty():
        hashed = credentials.hash_password(first := _typed_unseen("New password"))
        if _typed_unseen("Again") != first:
            raise Refusal("the two did not match, so nothing was changed")
        return hashed
    print("Reading the new password from standard input. To type it unseen, use a terminal (ssh -t).", file=sys.stderr)
    return credentials.hash_password(sys.stdin.readline(credentials.LONGEST_PASSWORD + 3).rstrip("\r\n"))


def _public_keys(caller: Caller, source: str) -> list[str]:
    import asyncssh

    text = source if " " in source and not source.endswith(".pub") else decode(caller.read(source)[0])
    if "PRIVATE KEY" in text or "Private-Lines" in text:
        raise Refusal("that is a private key; give the public one, which ends in .pub")
    blocks = [text] if "BEGIN" in text else [line for line in split_lines(text) if line.strip() and line[0] != "#"]
    if len(blocks) > credentials.MOST_KEYS:
        raise Refusal(f"that is {len(blocks):,} lines, and an account may have {credentials.MOST_KEYS} keys at most")
    try:
        keys = [asyncssh.import_public_key(block.strip()) for block in blocks or [""]]
    except (asyncssh.KeyImportError, UnicodeError):
        raise Refusal("that is not an SSH public key, such as the one in ~/.ssh/id_ed25519.pub") from None
    return [credentials.key_text(key) for key in keys]


def _fingerprint(key: str) -> str:
    import asyncssh

    return asyncssh.import_public_key(key).get_fingerprint()


def _disconnect(caller: Caller, name: str, reason: str) -> None:
    with suppress(control.NotRunning):
        control.ask(caller.site, "kick", name=account_name(name), reason=reason)


@user.command()
@click.argument("name")
@click.option(
    "--key", "source", metavar="FILE", help="A public key; - is standard input. Otherwise a password is asked for."
)
@click.pass_obj
def add(caller: Caller, name: str, source: str | None) -> None:
    """Make an account."""
    caller.needs_sysop("user add")
    if caller.site.login_path(name).exists():
        raise Refusal(f"the name {account_name(name)} is taken")
    account_name(name, new=True)
    new = Credentials(keys=_public_keys(caller, source)) if source else Credentials(password=_new_password())
    files.make_folder(caller.site.accounts)
    credentials.register(caller.site, name, new)
    caller.changed(f"Added {account_name(name)}.")


@user.command("list")
@json_option
@click.pass_obj
def list_(caller: Caller, as_json: bool) -> None:
    """Every account."""
    caller.needs_sysop("user list")
    data, lines = [], []
    for name in credentials.names(caller.site):
        try:
            known = credentials.read(caller.site, name) or Credentials()
        except files.Damaged as damage:
            caller.warn(f"vanna: {damage}")
            continue
        marks = {
            "password": bool(known.password),
            "sysop": known.sysop,
            "banned": known.is_banned,
            "unix": bool(known.unix),
        }
        until = known.banned_until if known.is_banned else None
        data.append({"name": name, "since": known.since, "keys": len(known.keys), **marks, "banned_until": until})
        said = [mark + banning.lasting(until) if mark == "banned" else mark for mark in marks if marks[mark]]
        lines.append(f"{name:<32} {known.since:<10}  " + ", ".join([count(len(known.keys), "key"), *said]))
    caller.report(as_json, data, lines or ["No accounts yet."])


@user.command()
@name_argument
@click.option("--remove", is_flag=True, help="Let only keys in.")
@click.pass_obj
def passwd(caller: Caller, name: str | None, remove: bool) -> None:
    """Set a password: at a prompt (ssh -t), or from standard input."""
    name = _whose(caller, name)
    credentials.existing(caller.site, name)
    hashed = "" if remove else _new_password()
    with credentials.changing(caller.site, name) as known:
        known.password = hashed
        _keep_a_way_in(known)
    caller.changed(f"{name} has {'no' if remove else 'a new'} password.")


@user.command()
@name_argument
@click.option("--add", "source", metavar="FILE", help="Add the public keys in a file; - is standard input.")
@click.option("--remove", metavar="N", help="Remove the key with this number or fingerprint.")
@json_option
@click.pass_obj
def key(caller: Caller, name: str | None, source: str | None, remove: str | None, as_json: bool) -> None:
    """List, add or remove an account's keys."""
    name = _whose(caller, name)
    credentials.existing(caller.site, name)
    if source or remove:
        new = _public_keys(caller, source) if source else []
        with credentials.changing(caller.site, name) as changed:
            kept = [key for number, key in enumerate(changed.keys, 1) if remove not in (str(number), _fingerprint(key))]
            if remove and kept == changed.keys:
                raise Refusal(f"{name} has no such key")
            changed.keys = list(dict.fromkeys(kept + new))
            changed.unproved = [key for key in changed.keys if key not in kept or key in changed.unproved]
            if len(changed.keys) > credentials.MOST_KEYS:
                raise Refusal(f"an account may have {credentials.MOST_KEYS} keys at most")
            _keep_a_way_in(changed)
    keys = (credentials.read(caller.site, name) or Credentials()).keys
    data = [
        {"number": number, "type": key.split()[0], "fingerprint": _fingerprint(key)}
        for number, key in enumerate(keys, 1)
    ]
    caller.report(as_json, data, ["  ".join(map(str, row.values())) for row in data] or [f"{name} has no keys."])
    if source or remove:
        caller.changed(logged=f"changed {name}'s keys", quietly=as_json)


def _keep_a_way_in(known: Credentials) -> None:
    if not (known.keys or known.password or known.unix):
        raise Refusal("that would leave no way to log in; add a key or a password first")


@user.command()
@click.argument("name")
@click.pass_obj
def link(caller: Caller, name: str) -> None:
    """Join your Unix user's account to your SSH account.

    First, on the host: vanna user link SSHNAME. Then: ssh SSHNAME@HOST user link UNIXNAME.
    """
    from ..play.merging import join_accounts

    site, account = caller.site, caller.account
    if not account or not account.folder:
        raise Refusal("linking needs the server to be running, and an account at each end")
    if identity := unix_users.who_asked(site, name, account.name):
        source, theirs = unix_users.account_of(site, identity)
        if theirs.is_banned:
            raise Refusal(f"{source} is banned")
        _disconnect(caller, source, f"Your account is now {account.name}. Please start the game again.")
        join_accounts(site, site.account(source), account)
        caller.print(f"The Unix user {name} now plays as {account.name}, and what they had stored is here.")
    elif (known := credentials.read(site, account.name)) and known.unix:
        if credentials.existing(site, name).stem == account.name:
            raise Refusal(f"you are {account.name} already; `vanna user key --add FILE` lets you in by SSH too")
        unix_users.ask_to_join(site, known.unix[0], account.name, account_name(name))
        own = known.unix[0].rpartition("+")[0]
        caller.print(f"Now show that {account_name(name)} is yours too: ssh {account_name(name)}@HOST user link {own}")
    else:
        raise Refusal(f"first run `vanna user link {account.name}` on the host, as the Unix user {excerpt(name, 32)}")


@user.command()
@click.argument("name")
@click.option("--off", is_flag=True, help="Take it away.")
@click.pass_obj
def sysop(caller: Caller, name: str, off: bool) -> None:
    """Make an account a sysop, from its next login."""
    caller.needs_shell("user sysop")
    with credentials.changing(caller.site, name) as known:
        known.sysop = not off
    if off:
        _disconnect(caller, name, "You are no longer a sysop. Please log in again.")
    caller.changed(f"{account_name(name)} is {'no longer' if off else 'now'} a sysop.")


@user.command()
@click.argument("name")
@yes_option
@click.pass_obj
def remove(caller: Caller, name: str, yes: bool) -> None:
    """Delete an account and all its files. Its shared scores stay."""
    caller.needs_power_over(name, "user remove")
    credentials.existing(caller.site, name)
    if not yes:
        caller.confirm(f"Delete {name} and all their files?")
    _disconnect(caller, name, "This account has been removed.")
    credentials.remove(caller.site, name)
    caller.changed(f"Removed {account_name(name)}.")
