"""What becomes of a finished game. Safe to do twice, since a crash may come half-way."""

import logging
from pathlib import Path

from ..game.pieces import team_scores
from ..store import calendar, reports, scores, statistics
from ..store.site import Site
from ..table.match import Match
from ..table.names import is_guest
from . import daily, ranking, saves

log = logging.getLogger("vanna")


def record(site: Site, match: Match, save: saves.SaveFile) -> list[str]:
    """Returns what to tell the table. The save is erased only once all else is written."""
    accounts = saves.accounts_of(site, match, save.opener)
    folders = {account.name: folder for account in accounts if (folder := site.folder_to_write(account))}
    told = []
    if not match.day:
        encoded = reports.FORMAT.encode(_report(site, match))
        for folder in folders.values():
            reports.add(folder, match.id, encoded)
        told = [] if match.state.rules.is_party else _record_scores(site, match, folders)
    elif match.opener in folders:
        daily.record(site, match, folders[match.opener])
    save.erase()
    totals = (
        f"{seat.level or ('guest' if is_guest(owner) else owner)}={seat.total}"
        for seat, owner in zip(match.state.seats, match.owners, strict=True)
    )
    log.info("game %s finished rules=%s ranked=%s %s", match.id, match.state.rule_set, match.ranked, " ".join(totals))
    return told


def _report(site: Site, match: Match) -> reports.Report:
    state, seats = match.state, match.state.seats
    listed = [seat for seat in seats if not seat.removed]
    players = [reports.Player(seat.name, seat.team or None, seat.total, seat.solved) for seat in listed]
    puzzles = [
        reports.Outcome(played.text, played.category, len(played.solvers), [seats[n].name for n in played.solvers])
        for played in state.record
    ]
    teams = [reports.Team(*team) for team in team_scores(seats)]
    players.sort(key=lambda player: -player.score)
    return reports.Report(calendar.today(site).isoformat(), state.rule_set, match.code, players, teams, puzzles)


def _record_scores(site: Site, match: Match, folders: dict[str, Path]) -> list[str]:
    state, today, shared = match.state, calendar.today(site).isoformat(), ranking.shared_scores(site)
    told = []
    entries: dict[Path, list[scores.Score]] = {}
    placed = set()  # a game gives an account one place on the shared table, for its best seat
    for number, seat in sorted(enumerate(state.seats), key=lambda entry: -entry[1].total):
        account = match.owners[number]
        if account in folders and number in match.helped:
            told.append(f"A computer won money for {seat.name}, so that score is not recorded.")
        elif account in folders and seat.total:
            path = shared if match.ranked and account not in placed else ranking.own_scores(folders[account])
            placed.add(account)
            game = f"{match.id}/{number}"
            score = scores.Score(state.rule_set, seat.total, seat.name, account, today, len(state.seats), game)
            entries.setdefault(path, []).append(score)
    for path, new in entries.items():
        with scores.changing(site, path) as table:
            places = [(score, table.add(score)) for score in new]
        told += [table.report] if table.report else []
        for score, place in places:
            whose = "the shared" if path == shared else "your own" if len(folders) == 1 else "their own"
            told += [f"{score.name} is number {place} on {whose} high-score table."] if place else []
    for account, folder in folders.items():
        if account in match.owners and match.owners.index(account) not in match.helped:
            _count(site, match, match.owners.index(account), folder)
    return told


def _count(site: Site, match: Match, number: int, folder: Path) -> None:
    seat = match.state.seats[number]
    with statistics.FORMAT.changing(site, statistics.path_of(folder)) as figures:
        if figures.count_once(match.id):
            figures.games += 1
            figures.wins += number in match.state.winners
            figures.winnings += seat.total
            figures.best = max(figures.best, seat.total)
            figures.solved += seat.solved
            figures.wrong_answers += seat.wrong_answers
