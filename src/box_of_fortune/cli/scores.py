"""High scores and statistics."""

from datetime import date, datetime

import click
import msgspec

from ..errors import Refusal
from ..game.rules import DAILY, RULE_SETS
from ..play import daily, ranking
from ..screens import daily_pages, score_pages
from ..store import calendar, config, statistics
from ..store import scores as stored
from ..store.site import Account, shell_account
from .caller import Caller, json_option, user_option

WEEKLY = "weekly"


@click.command()
@click.option(
    "--rules",
    type=click.Choice([*RULE_SETS, DAILY, WEEKLY], case_sensitive=False),
    help="In place of the RULES setting; daily and weekly are the daily puzzle's tables.",
)
@click.option("--date", "when", type=click.DateTime(["%Y-%m-%d"]), help="With daily or weekly: in place of today.")
@click.option("--own/--shared", default=None, help="Your own table or the site's, whatever GLOBAL says.")
@user_option
@click.option("--remove", type=click.IntRange(1), metavar="PLACE", help="Take that score off the table. For the sysop.")
@json_option
@click.pass_obj
def scores(
    caller: Caller,
    rules: str | None,
    when: datetime | None,
    own: bool | None,
    user: str | None,
    remove: int | None,
    as_json: bool,
) -> None:
    """Show the high scores."""
    site, subject = caller.site, caller.subject(user)
    account = subject or shell_account(None)
    rules = rules or (DAILY if when else config.read(site, subject).settings.rule_set)
    if rules in (DAILY, WEEKLY) and not remove:
        _daily(caller, account, rules, when.date() if when else calendar.today(site), as_json)
        return
    if own or (user and own is None):
        path = account.folder and ranking.own_scores(account.folder)
    elif own is None:
        path = ranking.usual_scores(site, subject) if subject else ranking.sites_scores(site, account)
    else:
        path = ranking.shared_scores(site)
    if remove:
        caller.needs_sysop("--remove")
        if not path or not path.exists():
            raise Refusal("that table is empty")
        with stored.changing(site, path) as changed:
            if not (gone := changed.best(rules)[remove - 1 : remove]):
                raise Refusal(f"the {rules} table has no place {remove}")
            changed.scores.remove(gone[0])
        caller.warn(f"Removed {gone[0].name}'s {gone[0].score:,}" + ("." if caller.account else f" from {path}."))
    table = stored.HighScores(path) if path else None
    if table and table.damaged:
        caller.warn(f"vanna: {stored.FILE_NAME} is damaged; these are the scores that can be read")
    best = table.best(rules) if table else []
    fields = ("name", "account", "score", "date", "seats")
    data = [{name: getattr(score, name) for name in fields} for score in best]
    caller.report(as_json, data, score_pages.score_lines(best))


def _daily(caller: Caller, account: Account, kind: str, day: date, as_json: bool) -> None:
    site = caller.site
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
    del data["recent_games"]
    caller.report(as_json, data, score_pages.statistics_page(caller.site, account))
