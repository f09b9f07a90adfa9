"""Commands that play."""

import os
from functools import partial
from pathlib import Path
from random import Random

import click
import msgspec

from ..errors import Refusal
from ..game.pieces import TEAMS
from ..game.rules import MOST_PARTY_PUZZLES, MOST_SEATS, PARTY, RULE_SETS
from ..play import simulate as simulation
from ..play.matches import USUAL_PARTY, Party
from ..screens import editing, games, menu, tables
from ..screens.entry import Interactive
from ..screens.visit import Plan
from ..settings.cascade import checked_value
from ..store import config
from ..store.access import requested
from ..table.names import typed_level
from ..text import count
from .caller import Caller, json_option, plain_option
from .terminal import interact

MOST_GAMES_OVER_SSH = 2000

rules_option = click.option(
    "--rules", type=click.Choice(list(RULE_SETS), case_sensitive=False), help="In place of the RULES setting."
)
any_chain_option = click.option(
    "--any-chain", is_flag=True, help="In the shell: your own CHAIN may be any command, not only a listed program."
)
account_option = click.option(
    "--account",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="In the shell: the folder of your INI, scores and saves.",
)


def _listed(text: str | None) -> list[str]:
    return [part.strip() for part in (text or "").split(",") if part.strip()]


def _make_site(caller: Caller) -> None:
    if not caller.on_the_files:
        return
    site = caller.allow_new_site()
    if site.puzzles.exists() and not os.access(site.puzzles, os.R_OK | os.X_OK):
        raise Refusal("the game's server is not running, or is closed to Unix users; please tell the sysop")
    if caller.is_off_the_hosts_site:
        caller.warn(f"vanna: this game is not on the host's server, but on your own files, in {site.root}")
    site.create()


def _needs_server(caller: Caller) -> None:
    if caller.on_the_files:
        raise Refusal("tables are on the server, and none is running here")


@click.command()
@rules_option
@click.option("--players", metavar="ANN,BOB", help="People at this keyboard.")
@click.option("--bots", metavar="easy,hard", help="Computers: easy, medium or hard.")
@click.option("--host", is_flag=True, help="Someone who does not play types the puzzles.")
@plain_option
@account_option
@any_chain_option
@click.pass_obj
def play(
    caller: Caller,
    rules: str | None,
    players: str | None,
    bots: str | None,
    host: bool,
    plain: bool,
    folder: Path | None,
    any_chain: bool,
) -> object:
    """Play. With players, bots or a host the game starts at once; otherwise there is the menu."""
    _make_site(caller)
    if players is None and bots is None and not host:
        return interact(caller, Interactive(partial(menu.main_menu, rules=rules), True, plain, any_chain), folder)
    plan = Plan(rules, _listed(players), _listed(bots), host)
    return interact(caller, Interactive(partial(games.play, plan=plan), True, plain, any_chain), folder)


@click.command()
@plain_option
@account_option
@any_chain_option
@click.pass_obj
def resume(caller: Caller, plain: bool, folder: Path | None, any_chain: bool) -> object:
    """Go on with your saved game."""
    _make_site(caller)
    return interact(caller, Interactive(games.resume, True, plain, any_chain), folder)


@click.command()
@plain_option
@account_option
@click.pass_obj
def daily(caller: Caller, plain: bool, folder: Path | None) -> object:
    """Play today's puzzle, or see your result."""
    _make_site(caller)
    return interact(caller, Interactive(menu.daily, plain=plain), folder)


@click.command()
@click.option("--rules", type=click.Choice([*RULE_SETS, PARTY], case_sensitive=False), help="In place of RULES.")
@click.option("--puzzles", type=click.IntRange(1, MOST_PARTY_PUZZLES), help="At a party: how many. The default is 10.")
@click.option("--teams", type=click.IntRange(2, len(TEAMS)), help="At a party.")
@click.option("--private", is_flag=True, help="Not listed in the lobby.")
@click.option("--host", is_flag=True, help="Do not play: type the puzzles, or with --data play your file in order.")
@click.option("--data", metavar="NAME", help="The puzzle file.")
@plain_option
@click.pass_obj
def table(
    caller: Caller,
    rules: str | None,
    puzzles: int | None,
    teams: int | None,
    private: bool,
    host: bool,
    data: str | None,
    plain: bool,
) -> object:
    """Open a table for others to join."""
    _needs_server(caller)
    if (puzzles or teams) and rules != PARTY:
        raise click.UsageError("--puzzles and --teams are for --rules party.")
    if data:
        checked_value("DATA", data, local=True)
    opening = partial(
        tables.open_table,
        rules=rules,
        public=not private,
        host_mode="" if not host else "file" if data else "types",
        data=data,
        party=Party(puzzles or USUAL_PARTY.puzzles, teams or 0),
    )
    return Interactive(opening, plain=plain)


@click.command()
@click.argument("code")
@click.option("--name", default="", help="For your seat, in place of your account's.")
@plain_option
@click.pass_obj
def join(caller: Caller, code: str, name: str, plain: bool) -> object:
    """Take a seat at a table."""
    _needs_server(caller)
    return Interactive(partial(tables.join, code=code, name=name), plain=plain)


@click.command()
@click.argument("code")
@plain_option
@click.pass_obj
def watch(caller: Caller, code: str, plain: bool) -> object:
    """Watch a table."""
    _needs_server(caller)
    return Interactive(partial(tables.join, code=code, watching=True), plain=plain)


@click.command()
@click.argument("name", required=False)
@account_option
@click.pass_obj
def edit(caller: Caller, name: str | None, folder: Path | None) -> object:
    """Open the puzzle editor."""
    return interact(caller, Interactive(partial(editing.edit, data=name)), folder)


@click.command()
@click.option("--bots", required=True, metavar="easy,hard", help="A level for each seat.")
@click.option("--data", metavar="NAME", help="The puzzle file.")
@click.option("--games", "number", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same games.")
@rules_option
@json_option
@click.pass_obj
def simulate(
    caller: Caller, bots: str, data: str | None, number: int, seed: int | None, rules: str | None, as_json: bool
) -> None:
    """Have computers play each other. Nothing is stored."""
    levels = [typed_level(level) for level in _listed(bots)]
    if not 1 <= len(levels) <= MOST_SEATS:
        raise Refusal(f"give 1 to {MOST_SEATS} bots")
    if caller.account and number > MOST_GAMES_OVER_SSH:
        raise Refusal(f"over SSH, {MOST_GAMES_OVER_SSH:,} games is the most")
    file = requested(caller.site, caller.account, data).read_playable()
    settings = config.read(caller.site, caller.account).settings
    rounds = caller.progress("Playing", long=100)(range(number))
    seats = simulation.simulate(file, rules or settings.rule_set, levels, rounds, Random(seed))
    lines = [
        f"{seat.level:<7} won {seat.wins:,} of {count(number, 'game')} ({seat.wins / number:.0%}), "
        f"solved {seat.solved:,}, answered wrong {seat.wrong_answers:,}"
        for seat in seats
    ]
    caller.report(as_json, {"games": number, "seats": msgspec.to_builtins(seats)}, lines)
