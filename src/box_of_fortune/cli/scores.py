"""High scores, statistics and results."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import TypeVar

import click
import msgspec

from ..errors import Refusal
from ..game.pieces import places
from ..game.rules import DAILY, RULE_SETS
from ..play import daily, ranking
from ..screens import daily_pages, score_pages
from ..screens import results as result_pages
from ..spreadsheet import to_csv
from ..store import calendar, config, statistics
from ..store import scores as stored
from ..store.site import Account, shell_account
from ..text import dollars, excerpt
from .caller import Caller, json_option, user_option

WEEKLY = "weekly"
Row = TypeVar("Row", bound=stored.Score | daily.Result | daily.WeekResult)


@click.command()
@click.option(
    "--rules",
    type=click.Choice([*RULE_SETS, DAILY, WEEKLY], case_sensitive=False),
    help="In place of the RULES setting; daily and weekly are the daily puzzle's tables.",
)
@click.option("--date", "when", type=click.DateTime(["%Y-%m-%d"]), help="With daily or weekly: in place of today.")
@click.option("--own/--shared", default=None, help="Your own table or the site's, whatever GLOBAL says.")
@user_option
@click.option(
    "--remove", metavar="PLACE|ACCOUNT", help="Take that score, or all of that account's, off. For the sysop."
)
@json_option
@click.pass_obj
def scores(
    caller: Caller,
    rules: str | None,
    when: datetime | None,
    own: bool | None,
    user: str | None,
    remove: str | None,
    as_json: bool,
) -> None:
    """Show the high scores."""
    site, subject = caller.site, caller.subject(user)
    account = subject or shell_account(None)
    named, rules = rules, rules or (DAILY if when else config.read(site, subject).settings.rule_set)
    if remove:
        caller.needs_sysop("--remove")
    if rules in (DAILY, WEEKLY):
        _daily(caller, account, rules, when.date() if when else calendar.today(site), remove, as_json)
        return
    if own or (user and own is None):
        path = account.folder and ranking.own_scores(account.folder)
    elif own is None:
        path = ranking.usual_scores(site, subject) if subject else ranking.sites_scores(site, account)
    else:
        path = ranking.shared_scores(site)
    if remove:
        if not path or not path.exists():
            raise Refusal("that table is empty")
        with stored.changing(site, path) as changed:
            best = changed.best(rules)
            gone = _chosen(remove, enumerate(best, 1), best if named else changed.scores)
            changed.scores = [score for score in changed.scores if score not in gone]
        _tell_removed(caller, gone, str(path))
    table = stored.HighScores(path) if path else None
    if table and table.damaged:
        caller.warn(f"vanna: {stored.FILE_NAME} is damaged; these are the scores that can be read")
    best = table.best(rules) if table else []
    fields = ("name", "account", "score", "date", "seats")
    data = [{name: getattr(score, name) for name in fields} for score in best]
    caller.report(as_json, data, score_pages.score_lines(best))


def _chosen(which: str, numbered: Iterable[tuple[int, Row]], every: Sequence[Row]) -> list[Row]:
    """A number is a place. An account whose name is a number is written with @ before it."""
    if re.fullmatch("[0-9]{1,9}", which):
        gone = [row for place, row in numbered if place == int(which)]
        if len(gone) > 1:
            raise Refusal(f"{len(gone)} accounts share that place; name one, such as {gone[0].account}")
    else:
        gone = [row for row in every if row.account == which.lower().removeprefix("@")]
    if not gone:
        raise Refusal(f"that table has no place or account '{excerpt(which, 32)}'")
    return gone


def _tell_removed(caller: Caller, gone: Sequence[Row], where: str) -> None:
    what = f"Removed {gone[0].account}'s {excerpt(', '.join(dollars(row.score) for row in gone))}"
    caller.log(what)
    caller.warn(what + ("." if caller.account else f" from {where}."))


def _daily(caller: Caller, account: Account, kind: str, day: date, remove: str | None, as_json: bool) -> None:
    site = caller.site
    if remove:
        table: Sequence[daily.Result | daily.WeekResult] = (
            daily.solvers(site, day) if kind == DAILY else daily.week(site, day)
        )
        gone = _chosen(remove, zip(places([row.score for row in table]), table, strict=True), table)
        for each in [day] if kind == DAILY else daily.days_of_week(day):
            daily.remove(site, each, gone[0].account)
        _tell_removed(caller, gone, str(site.root))
    if kind == DAILY:
        rows = [{"account": each.account, "score": each.score, "date": str(day)} for each in daily.solvers(site, day)]
    else:
        rows = [each._asdict() for each in daily.week(site, day)]
    page = daily_pages.day_page if kind == DAILY else daily_pages.week_page
    caller.report(as_json, [{"name": str(row["account"]).upper(), **row} for row in rows], page(site, account, day))


@click.command()
@user_option
@json_option
@click.pass_obj
def stats(caller: Caller, user: str | None, as_json: bool) -> None:
    """Show your lifetime statistics."""
    account = caller.subject(user) or shell_account(None)
    figures = statistics.read(account.folder)
    data = msgspec.structs.asdict(figures) | {"streak": daily.streak(figures, calendar.today(caller.site))}
    del data["recent_games"], data["carried"]
    caller.report(as_json, data, score_pages.statistics_page(caller.site, account))


@click.command()
@click.argument("number", type=click.IntRange(1), default=1)
@click.option("--csv", "as_csv", is_flag=True, help="A row for each player and a column for each puzzle.")
@user_option
@json_option
@click.pass_obj
def results(caller: Caller, number: int, as_csv: bool, user: str | None, as_json: bool) -> None:
    """How the last game that you opened or played went. 2 is the one before, and so on."""
    if as_csv and as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    report = result_pages.read(caller.subject(user) or shell_account(None), number)
    if as_csv:
        caller.write([to_csv(result_pages.table(report))])
    else:
        caller.report(as_json, msgspec.to_builtins(report), result_pages.lines(report))
