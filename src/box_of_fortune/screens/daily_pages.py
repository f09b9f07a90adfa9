"""The daily puzzle's tables, and a result to share. These read files, so call them in a thread."""

from contextlib import suppress
from datetime import date

from ..game.pieces import places
from ..play import daily
from ..store import calendar, files, statistics
from ..store.site import GUEST, Account, Site
from ..table.messages import DailyResult
from ..text import count, dollars

_MOST_SHOWN = 100
_SQUARES = str.maketrans("+oxB!", "🟩🟦🟥⬛🟨")
_LEGEND = "(+ a consonant, o a vowel, x a miss, B bankrupt, ! solved)"
_COLOUR_LEGEND = "(green a consonant, blue a vowel, red a miss, black bankrupt, gold solved)"


def menu_label(site: Site, account: Account) -> str:
    today, figures = calendar.today(site), statistics.Statistics()
    with suppress(files.Damaged):
        figures = statistics.read(account.folder)
    tried = figures.daily_tried == today.isoformat()
    state = "solved" if figures.daily_solved == today.isoformat() else "played" if figures.daily_result else "begun"
    streak = daily.streak(figures, today)
    return f"Daily puzzle: {state if tried else 'new'}" + (f", streak {streak}" if streak else " today")


def result_page(
    site: Site, account: Account, result: DailyResult | None, address: str, link: str, emoji: bool
) -> tuple[list[str], list[str]]:
    """Returns the lines to share, and the whole page. With no result given, it is today's that is meant."""
    result, today = result or daily.todays_result(site, account), calendar.today(site)
    day = date.fromisoformat(result.date) if result else today
    shared = _to_share(result, address, emoji) + [f"{link}/daily"] * bool(link) if result else []
    if not account.folder:
        after = "A guest's result is not ranked. Log in to an account for that."
    else:
        after = (
            "You have had today's try. There is a new puzzle tomorrow."
            if day == today
            else f"That was the puzzle of {day}."
        )
    mine = (
        [*shared, "", _COLOUR_LEGEND if emoji else _LEGEND]
        if shared
        else [statistics.read(account.folder).daily_result]
    )
    table = [line for line in day_page(site, account, day) if line not in mine]  # the legend is given once
    return shared, ["YOUR RESULT", *mine, after, "", *table, "", *week_page(site, account, day)]


def _to_share(result: DailyResult, address: str, emoji: bool) -> list[str]:
    way_in = f"ssh -t {address.replace('NAME', GUEST)} daily" if address else "vanna daily"
    if not emoji:
        return [daily.result_line(result), f"Play number {result.number}: {way_in}"]
    outcome = dollars(result.score) if result.score else "stumped"
    streak = f", streak {result.streak}" if result.streak > 1 else ""
    return [f"Box of Fortune #{result.number}: {outcome}{streak}", result.trail.translate(_SQUARES), way_in]


def day_page(site: Site, account: Account, day: date) -> list[str]:
    rows = [(each.account, each.score, each.trail) for each in daily.solvers(site, day)]
    heading = "TODAY'S TABLE" if day == calendar.today(site) else f"The table of {day}"
    return [heading, *([*_ranked(rows, account), _LEGEND] if rows else ["Nobody is on it yet."])]


def week_page(site: Site, account: Account, day: date) -> list[str]:
    rows = [(each.account, each.score, f"{count(each.solved, 'day')} solved") for each in daily.week(site, day)]
    monday = daily.days_of_week(day)[0]
    return [f"The week from Monday {monday}", *(_ranked(rows, account) or ["Nobody is on it yet."])]


def _ranked(rows: list[tuple[str, int, str]], mine: Account) -> list[str]:
    numbers = places([score for _, score, _ in rows])
    return [
        f"{'>' if name == mine.name else ' '} {place:>3}. {name[:16]:<16} {dollars(score):>9}  {note[:40]}"
        for at, (place, (name, score, note)) in enumerate(zip(numbers, rows, strict=True))
        if at < _MOST_SHOWN or name == mine.name
    ]
