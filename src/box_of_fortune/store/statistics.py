"""An account's lifetime figures, and where it stands with the daily puzzle."""

from pathlib import Path

from msgspec import Struct, field

from . import files
from .checked_json import CheckedJson
from .site import Account, Site

FILE_NAME = "VANNA.STA"
_REMEMBERED_GAMES = 50
_COUNTS = ("games", "wins", "winnings", "solved", "wrong_answers")


class Statistics(Struct):
    """One account's figures."""

    games: int = 0
    wins: int = 0
    winnings: int = 0
    best: int = 0
    solved: int = 0
    wrong_answers: int = 0
    recent_games: list[str] = field(default_factory=list)  # so that none counts twice
    daily_tried: str = ""  # the date of the last one begun
    daily_solved: str = ""
    daily_result: str = ""
    streak: int = 0
    best_streak: int = 0
    carried: dict[int, list[int]] = field(default_factory=dict)  # each Unix user's own counts, as last carried over

    def count_once(self, game_id: str) -> bool:
        """Returns whether this game has yet to be counted, and notes that it now has been."""
        if new := game_id not in self.recent_games:
            self.recent_games = [*self.recent_games, game_id][-_REMEMBERED_GAMES:]
        return new

    def add(self, other: "Statistics") -> None:
        self.carried = other.carried | self.carried
        for name in _COUNTS:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.best, self.best_streak = max(self.best, other.best), max(self.best_streak, other.best_streak)
        self.daily_solved, self.streak = max((self.daily_solved, self.streak), (other.daily_solved, other.streak))
        tries = (self.daily_tried, self.daily_result), (other.daily_tried, other.daily_result)
        self.daily_tried, self.daily_result = max(tries)


FORMAT = CheckedJson("STATISTICS", 1, Statistics)


def path_of(folder: Path) -> Path:
    return files.find(folder, FILE_NAME)


def read(folder: Path | None) -> Statistics:
    return (FORMAT.read(path_of(folder)) if folder else None) or Statistics()


def carry_over(site: Site, account: Account, uid: int, text: str) -> None:
    """Adds what a Unix user has played on the files, since their own statistics were last seen, to their account's."""
    own = FORMAT.decode(text.encode(), Path(FILE_NAME))
    counts = [getattr(own, name) for name in _COUNTS]
    if (folder := site.folder_to_write(account)) and counts != read(folder).carried.get(uid):
        with FORMAT.changing(site, path_of(folder)) as figures:
            for name, now, before in zip(_COUNTS, counts, figures.carried.get(uid, ()), strict=False):
                setattr(own, name, max(now - before, 0))
            own.daily_tried, own.daily_result, own.carried = "", "", {}  # that try may have been at another site
            figures.add(own)
            figures.carried[uid] = counts
