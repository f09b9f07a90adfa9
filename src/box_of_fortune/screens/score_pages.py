"""High scores and statistics, as lines. These read files, so call them in a thread."""

from pathlib import Path

from ..game.rules import RULE_SETS
from ..play import daily
from ..store import calendar, scores, statistics
from ..store.site import Account, Site
from ..text import count, dollars


def score_lines(best: list[scores.Score], mine: str = "") -> list[str]:
    if not best:
        return ["No scores yet."]
    lines = [f"  {'':>4} {'NAME':<12} {'SCORE':>10}  {'ACCOUNT':<16} {'DATE':<10}  SEATS"]
    for place, score in enumerate(best, 1):
        marker = ">" if score.account == mine else " "
        lines.append(
            f"{marker} {place:>3}. {score.name:<12} {dollars(score.score):>10}  {score.account[:16]:<16} "
            f"{score.date}  {score.seats:>5}"
        )
    return lines


def scores_page(path: Path | None, rules: str, account: Account) -> list[str]:
    table = scores.HighScores(path) if path else None
    damage = ["This table is damaged; these are the scores that can be read.", ""] if table and table.damaged else []
    whose = "your own table" if not path or path.parent == account.folder else "the shared table"
    return [
        f"{RULE_SETS[rules].title}: {whose}",
        "",
        *damage,
        *score_lines(table.best(rules) if table else [], account.name),
    ]


def statistics_page(site: Site, account: Account) -> list[str]:
    figures = statistics.read(account.folder)
    rows = {
        "Games finished": f"{figures.games:,}",
        "Games won": f"{figures.wins:,}",
        "Puzzles solved": f"{figures.solved:,}",
        "Wrong answers": f"{figures.wrong_answers:,}",
        "Best score": dollars(figures.best),
        "Lifetime winnings": dollars(figures.winnings),
        "Daily streak": count(daily.streak(figures, calendar.today(site)), "day"),
        "Best daily streak": count(figures.best_streak, "day"),
    }
    return [f"{name + ':':<20}{value:>12}" for name, value in rows.items()]
