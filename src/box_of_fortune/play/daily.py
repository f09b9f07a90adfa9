"""The daily puzzle: one puzzle and one run of spins for everyone, and one try an account. Each day has a file."""

import secrets
import threading
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct, field

from ..game import moves
from ..game.board import Puzzle
from ..game.engine import step
from ..game.pieces import Seat
from ..game.rules import DAILY
from ..game.state import Options, new_game
from ..settings.game import Settings
from ..store import calendar, config, files, statistics
from ..store.checked_json import CheckedJson
from ..store.puzzle_store import locate
from ..store.site import Account, Site
from ..table.match import Match
from ..table.messages import DailyResult
from ..table.names import own_name
from ..text import dollars
from . import dealer, saves

SIZE = (18, 40)


class Result(Struct):
    account: str
    score: int  # 0 if it was not solved
    trail: str


class Day(Struct):
    date: str = ""
    puzzle: Puzzle | None = None
    seed: str = ""
    results: list[Result] = field(default_factory=list)  # best first
    number: int = 1


class WeekResult(NamedTuple):
    account: str
    score: int
    solved: int


FORMAT = CheckedJson("DAILY", 1, Day)

_unwritten: dict[Path, Day] = {}  # so that while the disk is full, everyone still gets the same puzzle
_choosing = threading.Lock()


def _path(site: Site, day: str) -> Path:
    return site.puzzles / "daily" / f"{day}.day"


def _first_day(site: Site) -> Day | None:
    """Version 1.0 kept one day only, in a file of its own."""
    return FORMAT.read(files.find(site.puzzles, "VANNA.DAY"))


def read(site: Site, day: str) -> Day | None:
    if found := FORMAT.read(_path(site, day)) or _unwritten.get(_path(site, day)):
        return found
    return first if (first := _first_day(site)) and first.date == day else None


def solvers(site: Site, day: date) -> list[Result]:
    found = read(site, day.isoformat())
    return [result for result in found.results if result.score] if found else []


def days_of_week(day: date) -> list[date]:
    """Monday to Sunday."""
    return [day + timedelta(days=later - day.weekday()) for later in range(7)]


def week(site: Site, day: date) -> list[WeekResult]:
    """Returns the totals of the week that holds this day, best first."""
    scores, solved = Counter[str](), Counter[str]()
    for result in (result for each in days_of_week(day) for result in solvers(site, each)):
        scores[result.account] += result.score
        solved[result.account] += 1
    return [WeekResult(account, score, solved[account]) for account, score in scores.most_common()]


def match_id(day: date, identity: str) -> str:
    return f"daily-{day}-{identity}"


def begin(site: Site, account: Account, identity: str, today: date) -> Match | None:
    """Returns this day's try, new or unfinished; or None if it is over."""
    if account.folder and (saved := saves.read(site, account.folder, match_id(today, identity))):
        return saved
    day = _open_day(site, today)
    if any(result.account == identity for result in day.results) or _figures(account).daily_tried == day.date:
        return None
    assert day.puzzle
    state, _ = step(new_game(DAILY, Options(), [Seat(own_name(account.called))]), moves.Deal(day.puzzle), Random())
    match = Match(match_id(today, identity), state, Settings(), identity, (identity,), day=day.date, seed=day.seed)
    with suppress(OSError, files.Busy):  # the referee goes on trying to save it
        if folder := site.folder_to_write(account):
            saves.SaveFile(site, match, account).write()
            with statistics.FORMAT.changing(site, statistics.path_of(folder)) as figures:
                figures.daily_tried, figures.daily_result = day.date, ""
    return match


def _open_day(site: Site, today: date) -> Day:
    path = _path(site, today.isoformat())
    with _choosing:
        with suppress(files.Damaged):  # it is set aside below
            if (known := read(site, today.isoformat())) and known.puzzle and path not in _unwritten:
                return known
        if path not in _unwritten:
            store = locate(site, None, config.read(site, None).settings.data)
            puzzle = dealer.deal(dealer.Request(store, store.bitmap_path(None), size=SIZE), Random()).puzzle
            _unwritten[path] = Day(today.isoformat(), puzzle, secrets.token_hex(16), number=_number(site, today))
        try:
            stored = _store(site, _unwritten[path])
        except (OSError, files.Busy):
            return _unwritten[path]
        del _unwritten[path]
        return stored


def _number(site: Site, today: date) -> int:
    with suppress(files.Damaged, ValueError):
        latest = max(_path(site, "").parent.glob("????-??-??.day"), default=None)
        if known := FORMAT.read(latest) if latest else _first_day(site):
            return max(known.number + (today - date.fromisoformat(known.date)).days, 1)
    return 1


def _store(site: Site, new: Day, result: Result | None = None) -> Day:
    """Writes the day, unless another process has been first, and adds the result to it."""
    files.make_folder(_path(site, new.date).parent)
    with FORMAT.changing(site, _path(site, new.date)) as day:
        if not day.puzzle:
            day.date, day.puzzle, day.seed, day.number = new.date, new.puzzle, new.seed, new.number
            day.results = new.results
        if result and all(known.account != result.account for known in day.results):
            day.results = sorted([*day.results, result], key=lambda each: -each.score)
    return day


def remove(site: Site, day: date, account: str) -> None:
    """Takes a score off a day's table. The try stays used."""
    if known := read(site, day.isoformat()):
        _store(site, known)
        with FORMAT.changing(site, _path(site, known.date)) as stored:
            stored.results = [Result(account, 0, "") if each.account == account else each for each in stored.results]


def _figures(account: Account) -> statistics.Statistics:
    with suppress(files.Damaged):
        return statistics.read(account.folder)
    return statistics.Statistics()


def streak(figures: statistics.Statistics, day: date) -> int:
    """Returns the days solved in a row, if the run reaches this day or the one before."""
    return figures.streak if figures.daily_solved >= (day - timedelta(days=1)).isoformat() else 0


def record(site: Site, match: Match, folder: Path) -> None:
    """A try counts for the day on which it was begun."""
    state, seat = match.state, match.state.seats[0]
    known = None
    with suppress(files.Damaged):
        known = read(site, match.day)
    day = known or Day(match.day, Puzzle(state.text, state.category, state.clue), match.seed)
    _store(site, day, Result(match.opener, seat.total, match.trail))
    with statistics.FORMAT.changing(site, statistics.path_of(folder)) as figures:
        if figures.count_once(match.id):
            figures.solved += seat.solved
            figures.wrong_answers += seat.wrong_answers
            _update_streak(site, figures, match)
        if figures.daily_tried <= match.day:
            result = DailyResult(match.day, day.number, seat.total, match.trail, figures.streak)
            figures.daily_tried, figures.daily_result = match.day, result_line(result)


def _update_streak(site: Site, figures: statistics.Statistics, match: Match) -> None:
    solved = match.state.seats[0].solved
    if figures.daily_solved < match.day:
        figures.streak = streak(figures, date.fromisoformat(match.day)) + 1 if solved else 0
        figures.daily_solved = match.day if solved else figures.daily_solved
    elif solved and figures.streak:  # it was finished after a later one, and may join two runs
        with suppress(files.Damaged, ValueError):
            last = date.fromisoformat(figures.daily_solved)
            while match.opener in (each.account for each in solvers(site, last - timedelta(days=figures.streak))):
                figures.streak += 1
    figures.best_streak = max(figures.best_streak, figures.streak)


def result_of(site: Site, match: Match, account: Account) -> DailyResult:
    number = 1
    with suppress(files.Damaged, OSError):
        number = day.number if (day := read(site, match.day)) else 1
    return DailyResult(match.day, number, match.state.seats[0].total, match.trail, _figures(account).streak)


def todays_result(site: Site, account: Account) -> DailyResult | None:
    today = calendar.today(site)
    day = read(site, today.isoformat()) or Day()
    mine = next((each for each in day.results if each.account == account.name and each.trail), None)
    return DailyResult(day.date, day.number, mine.score, mine.trail, streak(_figures(account), today)) if mine else None


def result_line(result: DailyResult) -> str:
    outcome = dollars(result.score) if result.score else "stumped"
    return f"Box of Fortune {result.date}: {outcome} {result.trail} (streak {result.streak})"
