"""What becomes of a finished game. Safe to do twice, since a crash may come half-way."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from ..store import scores, statistics
from ..store.site import Site
from . import daily, ranking
from .match import Match

_REMEMBERED_GAMES = 50


def record(site: Site, match: Match, folders: Mapping[str, Path]) -> list[str]:
    """Returns what to tell the table."""
    folders = {name: folder for name, folder in folders.items() if folder.is_dir()}
    if match.day:
        return daily.record(site, match, folders[match.opener]) if match.opener in folders else []
    state = match.state
    told = []
    entries: dict[Path, list[scores.Score]] = {}
    for number, (seat, account) in enumerate(zip(state.seats, match.owners, strict=True)):
        if account in folders and number in match.helped:
            told.append(f"A stand-in won money for {seat.name}, so that score is not recorded.")
        elif account in folders and seat.total:
            path = ranking.shared_scores(site) if match.ranked else ranking.own_scores(folders[account])
            game = f"{match.id}/{number}"
            score = scores.Score(
                state.rule_set, seat.total, seat.name, account, date.today().isoformat(), len(state.seats), game
            )
            entries.setdefault(path, []).append(score)
    for path, new in entries.items():
        with scores.changing(site, path) as table:
            places = [(score, table.add(score)) for score in sorted(new, key=lambda score: -score.score)]
        told += [table.report] if table.report else []
        for score, place in places:
            whose = "the shared" if match.ranked else "your own" if len(folders) == 1 else "their own"
            told += [f"{score.name} is number {place} on {whose} high-score table."] if place else []
    for account, folder in folders.items():
        if account in match.owners and match.owners.index(account) not in match.helped:
            _count(site, match, match.owners.index(account), folder)
    return told


def _count(site: Site, match: Match, number: int, folder: Path) -> None:
    seat = match.state.seats[number]
    with statistics.FORMAT.changing(site, statistics.path_of(folder)) as figures:
        if match.id not in figures.recent_games:
            figures.recent_games = [*figures.recent_games, match.id][-_REMEMBERED_GAMES:]
            figures.games += 1
            figures.wins += number in match.state.winners
            figures.winnings += seat.total
            figures.best = max(figures.best, seat.total)
            figures.solved += seat.solved
            figures.wrong_answers += seat.wrong_answers
