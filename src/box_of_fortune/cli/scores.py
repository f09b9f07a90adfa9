"""High scores and statistics."""

import click
import msgspec

from ..errors import Refusal
from ..game.rules import DAILY, RULE_SETS
from ..play import daily, ranking
from ..screens import score_pages
from ..store import config, statistics
from ..store import scores as tables
from ..store.site import Site, shell_account
from .caller import Caller, json_option, user_option


@click.command()
@click.option(
    "--rules",
    type=click.Choice([*RULE_SETS, DAILY], case_sensitive=False),
    help="In place of the RULES setting; daily is today's table.",
)
@click.option("--own/--shared", default=None, help="Your own table or the site's, whatever GLOBAL says.")
@user_option
@click.option("--remove", type=click.IntRange(1), metavar="PLACE", help="Take that score off the table. For the sysop.")
@json_option
@click.pass_obj
def scores(
    caller: Caller, rules: str | None, own: bool | None, user: str | None, remove: int | None, as_json: bool
) -> None:
    """Show the high scores."""
    site, subject = caller.site, caller.subject(user)
    account = subject or shell_account(None)
    rules = rules or config.read(site, subject).settings.rule_set
    if rules == DAILY and not remove:
        results = [
            {"name": r.account.upper(), "account": r.account, "score": r.score, "date": daily.today()}
            for r in daily.table(site)
        ]
        caller.report(as_json, results, score_pages.daily_page(site, account))
        return
    if own or (user and own is None):
        path = account.folder and ranking.own_scores(account.folder)
    elif own is None and (subject or not _shares_scores(site)):
        path = score_pages.usual_scores(site, account)
    else:
        path = ranking.shared_scores(site)
    if remove:
        caller.needs_sysop("--remove")
        if not path or not path.exists():
            raise Refusal("that table is empty")
        with tables.changing(site, path) as changed:
            if not (gone := changed.best(rules)[remove - 1 : remove]):
                raise Refusal(f"the {rules} table has no place {remove}")
            changed.scores.remove(gone[0])
        caller.warn(f"Removed {gone[0].name}'s {gone[0].score:,}" + ("." if caller.account else f" from {path}."))
    table = tables.HighScores(path) if path else None
    if table and table.damaged:
        caller.warn(f"vanna: {tables.FILE_NAME} is damaged; these are the scores that can be read")
    best = table.best(rules) if table else []
    fields = ("name", "account", "score", "date", "seats")
    caller.report(
        as_json, [{name: getattr(score, name) for name in fields} for score in best], score_pages.score_lines(best)
    )


def _shares_scores(site: Site) -> bool:
    """With GLOBAL off there may still be a shared table, of accounts that have turned it on."""
    return config.read(site, None).settings.global_ or ranking.shared_scores(site).exists()


@click.command()
@user_option
@json_option
@click.pass_obj
def stats(caller: Caller, user: str | None, as_json: bool) -> None:
    """Show your lifetime statistics."""
    account = caller.subject(user) or shell_account(None)
    figures = statistics.read(account.folder)
    data = msgspec.structs.asdict(figures) | {"streak": daily.streak(figures, daily.today())}
    del data["recent_games"]
    caller.report(as_json, data, score_pages.statistics_page(account))
