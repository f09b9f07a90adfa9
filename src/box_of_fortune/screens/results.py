"""How a game went, as lines and as a table for a spreadsheet. Those that read files block."""

import asyncio
from typing import TYPE_CHECKING

from ..errors import Refusal
from ..game.pieces import places
from ..spreadsheet import to_csv
from ..store import reports
from ..store.reports import Report
from ..store.site import Account
from ..text import count, dollars, shortened
from .narration import some_of
from .ui import BACK, Item, Menu

if TYPE_CHECKING:  # the shell's command has no need of the screens
    from .visit import Visit

_DOWNLOAD = Item("download", "Download", "d", "Download for a spreadsheet")


def read(account: Account, number: int) -> Report:
    """The last game is number 1."""
    paths = reports.paths(account.folder)
    if number > len(paths) or not (report := reports.FORMAT.read(paths[number - 1])):
        kept = (
            f"The results of only {count(len(paths), 'game')} are kept." if paths else "You have finished no game yet."
        )
        raise Refusal(kept if account.folder else "Guests keep no results. Log in to an account.")
    return report


def lines(report: Report) -> list[str]:
    names = [player.name for player in report.players]
    page = [f"{report.rules}, {report.date}" + (report.table and f", at table {report.table}"), ""]
    page += ["TEAMS", *(f"  {team.name:<12} {dollars(team.score):>10}" for team in report.teams), ""] * bool(
        report.teams
    )
    page.append("PUZZLES, HARDEST FIRST" if report.rules == "party" else "PUZZLES")
    for each in sorted(report.puzzles, key=lambda each: each.solved * (report.rules == "party")):
        missed = [name for name in names if name not in each.solved_by]
        who = f"all but {some_of(missed, 3)}" if 0 < len(missed) < each.solved else some_of(each.solved_by, 3)
        page.append(
            f"  {shortened(each.puzzle, 34):<34} {each.solved:>3}  {who if missed or len(names) < 4 else 'everyone'}"
        )
    page += ["", "PLAYERS"]
    for place, player in zip(places([player.score for player in report.players]), report.players, strict=True):
        figures = f"{dollars(player.score):>10}  solved {player.solved:<3} {player.team or ''}"
        page.append(f"  {place:>3}. {player.name:<12} {figures}".rstrip())
    return page


def table(report: Report) -> list[list[str | int]]:
    """A row for each player, with 1 or 0 under each puzzle."""
    solvers = [set(each.solved_by) for each in report.puzzles]
    rows: list[list[str | int]] = [["name", "team", "score", "solved", *(each.puzzle for each in report.puzzles)]]
    for each in report.players:
        rows.append([each.name, each.team or "", each.score, each.solved, *(int(each.name in who) for who in solvers)])
    return rows


async def show(visit: "Visit") -> None:
    try:
        report = await asyncio.to_thread(read, visit.account, 1)
    except Refusal as refusal:
        visit.ui.tell(str(refusal))
        return
    if not (page := visit.console.page):
        address = visit.lobby.address.replace("NAME", visit.account.name)
        command = f"ssh {address}" if address and not visit.account.in_shell else "vanna"
        await visit.show(
            "Results", ["For a spreadsheet:", f"{command} results --csv > results.csv", "", *lines(report)]
        )
        return
    wanted = await visit.show("Results", lines(report), _DOWNLOAD._replace(label="D downloads it"))
    if wanted or (visit.is_plain and await visit.choose(Menu("Results", [_DOWNLOAD])) != BACK):
        page.send_file(f"results-{report.date}.csv", to_csv(table(report)))
