"""Running a site."""

import re
from contextlib import nullcontext
from pathlib import Path

import click

from ..errors import Refusal, explain
from ..server import control
from ..store.site import GUEST, account_name
from ..text import count
from .caller import Caller, json_option

LONGEST_ANNOUNCEMENT = 70


@click.command()
@click.option("--listen", metavar="ADDR", help="In place of LISTEN.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="In place of PORT; 0 picks a free one.")
@click.option("--web", metavar="[HOST:]PORT", help="Also serve the page for browsers, in place of WEB.")
@click.pass_obj
def serve(caller: Caller, listen: str | None, port: int | None, web: str | None) -> None:
    """Run the service, making the site if need be."""
    caller.needs_shell("serve")
    from ..server import service
    from ..settings.ini import parse_value
    from ..settings.service import SERVICE_KEYS
    from .remote import interpret

    def ready(address: str, link: str) -> None:
        caller.print(
            f"Box of Fortune is serving {caller.site.root}. To play, with any name in place of ann:",
            f"ssh {address.replace('NAME', 'ann')}",
            *[f"Or in a browser: {link}"] * bool(link),
        )
        caller.out.flush()

    if web:
        parse_value("WEB", web, SERVICE_KEYS)
    caller.allow_new_site().create()
    service.serve(caller.site, service.Addresses(listen, port, web), interpret, ready)


@click.command()
@click.pass_obj
def init(caller: Caller) -> None:
    """Make a site, or whatever one is missing."""
    caller.needs_shell("init")
    made = caller.allow_new_site().create()
    caller.print(*(f"Made {path}" for path in made), f"The site {caller.site.root} is ready.")


@click.command()
@json_option
@click.pass_obj
def who(caller: Caller, as_json: bool) -> None:
    """Who is logged in."""
    caller.needs_sysop("who")
    sessions = control.ask(caller.site, "who")
    lines = [
        f"{s['name']:<20} {s['address']:<16} {s['seconds'] // 60:>4} min  idle {s['idle'] // 60:>3} min  {s['doing']}"
        for s in sessions
    ]
    caller.report(as_json, sessions, lines or ["Nobody is here."])


@click.command()
@click.argument("name")
@click.argument("reason", nargs=-1)
@click.option("--all", "every", is_flag=True, help="With guest: every one of them.")
@click.pass_obj
def kick(caller: Caller, name: str, reason: tuple[str, ...], every: bool) -> int:
    """Disconnect an account, or one guest by the name that `who` gives."""
    caller.needs_sysop("kick")
    name = name.lower() if re.fullmatch(f"{GUEST}#[0-9]+", name.lower()) else account_name(name)
    guests = sorted({row["name"] for row in control.ask(caller.site, "who") if row["account"] == name == GUEST})
    if len(guests) > 1 and not every:
        raise Refusal(f"{len(guests)} guests are on: name one as `who` does, such as {guests[0]}, or give --all")
    told = f"The sysop has disconnected you. {' '.join(reason)[:200]}"
    kicked = control.ask(caller.site, "kick", name=name, reason=told)
    caller.log(f"{name} {' '.join(reason)}")
    caller.print(f"Closed {count(kicked, 'connection')}." if kicked else f"{name} is not logged in.")
    return 0 if kicked else 1


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.pass_obj
def say(caller: Caller, words: tuple[str, ...]) -> None:
    """Put a line on everyone's screen."""
    caller.needs_sysop("say")
    if len(text := " ".join(words)) > LONGEST_ANNOUNCEMENT:
        raise Refusal(f"the line is {len(text)} characters, and {LONGEST_ANNOUNCEMENT} fit")
    caller.print(f"Told {count(control.ask(caller.site, 'say', text=text), 'person', 'people')}.")
    caller.log(text)


@click.command()
@json_option
@click.pass_obj
def status(caller: Caller, as_json: bool) -> int:
    """How the server is. Exit status 1 if it is not running."""
    caller.needs_sysop("status")
    try:
        figures = control.ask(caller.site, "status")
    except control.NotRunning as absence:
        caller.report(as_json, {"running": False}, [str(absence)])
        return 1
    caller.report(
        as_json,
        figures,
        (f"{name:<12} {'none' if value is None else value}" for name, value in figures.items() if name != "running"),
    )
    return 0


@click.command()
@click.option("--repair", "--fix", is_flag=True, help="Mend what safely can be. Damaged files are kept aside.")
@json_option
@click.pass_obj
def check(caller: Caller, repair: bool, as_json: bool) -> int:
    """Examine the whole site. Exit status 1 if an error remains."""
    caller.needs_sysop("check")
    from .site_check import inspect

    data, lines = [], []
    for severity, message, mend in list(inspect(caller.site)):
        repaired = False
        if repair and mend:
            try:
                mend()
                repaired = True
                caller.log(f"repaired {message}")
            except (Refusal, OSError) as error:
                message += f" (not repaired: {explain(error, not caller.account)})"
        data.append({"severity": severity, "message": message, "repaired": repaired})
        lines.append(
            f"{'repaired' if repaired else severity}: {message}"
            + (" (--repair mends this)" if mend and not repair else "")
        )
    errors = sum(finding["severity"] == "error" and not finding["repaired"] for finding in data)
    caller.report(
        as_json,
        {"problems": data},
        [*lines, f"The site has {count(errors, 'error')}." if errors else "The site is sound."],
    )
    return 1 if errors else 0


@click.command()
@click.argument("archive", metavar="FILE", type=click.Path(path_type=Path))
@click.pass_obj
def backup(caller: Caller, archive: Path) -> None:
    """Write the whole site to a .tar.gz. People can go on playing."""
    caller.needs_shell("backup")
    caller.needs_sysop("backup")
    if str(archive) == "-":
        raise Refusal("backup needs the name of a file; it does not write to standard output")
    from ..store.backup import back_up

    stored = count(back_up(caller.site, archive), "file")
    caller.log(str(archive.absolute()))
    caller.print(f"Wrote {stored} of {caller.site.root} to {archive}. It holds the site's secrets, so keep it private.")


@click.command()
@click.argument("archive", metavar="FILE", type=click.Path(path_type=Path))
@click.pass_obj
def restore(caller: Caller, archive: Path) -> None:
    """Put a backup in place of the site. Stop the server first."""
    caller.needs_shell("restore")
    from ..store import backup as backups

    caller.allow_new_site()
    with control.sole_server(caller.site) if caller.site.private.is_dir() else nullcontext():
        aside = backups.restore(caller.site, archive)
    caller.allow_new_site()
    caller.log(str(archive.absolute()))
    caller.print(f"Restored {caller.site.root}." + (f" What was there is in {aside.name}." if aside else ""))
