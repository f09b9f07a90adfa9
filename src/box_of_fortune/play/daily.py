"""The daily puzzle: one puzzle and one run of spins for everyone, and one try an account."""

import secrets
from datetime import date, timedelta
from pathlib import Path
from random import Random

from msgspec import Struct, field

from ..errors import Refusal
from ..game import events, moves
from ..game.board import Puzzle
from ..game.engine import step
from ..game.rules import BANKRUPT, DAILY, LOSE_TURN
from ..game.state import Options, Seat, new_game
from ..settings.game import Settings
from ..store import config, files, statistics
from ..store.checked_json import CheckedJson
from ..store.puzzle_store import locate
from ..store.site import Account, Site
from ..text import dollars
from . import dealer, saves
from .match import Match
from .seating import own_name

SIZE = (18, 40)
KEPT = 100
LEGEND = "+ a consonant, o a vowel, x a miss, B bankrupt, ! solved"


class Result(Struct):
    account: str
    score: int
    trail: str


class Day(Struct):
    date: str = ""
    puzzle: Puzzle | None = None
    seed: str = ""
    results: list[Result] = field(default_factory=list)


FORMAT = CheckedJson("DAILY", 1, Day)


def path_of(site: Site) -> Path:
    return files.find(site.puzzles, "VANNA.DAY")


def today() -> str:
    return date.today().isoformat()


def table(site: Site) -> list[Result]:
    day = FORMAT.read(path_of(site))
    return day.results if day and day.date == today() else []


def begin(site: Site, account: Account) -> str | None:
    """The id of the saved game that is today's try, new or unfinished. None if the try is over."""
    if not account.folder:
        raise Refusal("The daily puzzle is one try an account, so guests cannot play it. Log in with a name.")
    now = today()
    match_id = f"daily-{now}-{account.name}"
    with statistics.FORMAT.changing(site, statistics.path_of(account.folder)) as figures:
        if match_id in saves.ids(account.folder):
            figures.daily_tried = now
            return match_id
        if figures.daily_tried == now:
            return None
        day = _day(site, now)
        assert day.puzzle
        state, _ = step(new_game(DAILY, Options(), [Seat(own_name(account))]), moves.Deal(day.puzzle), Random())
        match = Match(match_id, state, Settings(), account.name, [account.name], day=now, seed=day.seed)
        saves.write(site, [account.folder], match_id, saves.FORMAT.encode(match))
        figures.daily_tried, figures.daily_result = now, ""
    return match_id


def _day(site: Site, now: str) -> Day:
    with FORMAT.changing(site, path_of(site)) as day:
        if day.date != now:
            store = locate(site, None, config.read(site, None).settings.data)
            request = dealer.Request(store, store.bitmap_path(None), size=SIZE)
            day.puzzle = dealer.deal(request, Random()).puzzle
            day.date, day.seed, day.results = now, secrets.token_hex(16), []
    return day


def mark(event: events.Event) -> str:
    """The event in a result that gives nothing away."""
    match event:
        case events.Called(found=0) | events.WrongAnswer() | events.LostTurn():
            return "x"
        case events.Called(paid=paid):
            return "o" if paid < 0 else "+"
        case events.Spun(space=space) if space in (BANKRUPT, LOSE_TURN):
            return "B" if space == BANKRUPT else "x"
        case events.Solved():
            return "!"
    return ""


def streak(figures: statistics.Statistics, day: str) -> int:
    """Days solved in a row, counting only if the run reaches this day or the one before."""
    yesterday = (date.fromisoformat(day) - timedelta(days=1)).isoformat()
    return figures.streak if figures.daily_solved >= yesterday else 0


def record(site: Site, match: Match, folder: Path) -> list[str]:
    seat = match.state.seats[0]
    with FORMAT.changing(site, path_of(site)) as day:
        if day.date == match.day and seat.solved and all(result.account != match.opener for result in day.results):
            results = [*day.results, Result(match.opener, seat.total, match.trail)]
            day.results = sorted(results, key=lambda result: -result.score)[:KEPT]
    with statistics.FORMAT.changing(site, statistics.path_of(folder)) as figures:
        if figures.daily_solved < match.day:
            figures.streak = streak(figures, match.day) + 1 if seat.solved else 0
            figures.daily_solved = match.day if seat.solved else figures.daily_solved
            figures.best_streak = max(figures.best_streak, figures.streak)
        outcome = dollars(seat.total) if seat.solved else "stumped"
        result = f"Box of Fortune {match.day}: {outcome} {match.trail} (streak {figures.streak})"
        if figures.daily_tried == match.day:
            figures.daily_result = result
    return [result]
