"""An account's lifetime figures, and where it stands with the daily puzzle."""

from pathlib import Path

from msgspec import Struct, field

from . import files
from .checked_json import CheckedJson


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

    def add(self, other: "Statistics") -> None:
        for name in ("games", "wins", "winnings", "solved", "wrong_answers"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.best, self.best_streak = max(self.best, other.best), max(self.best_streak, other.best_streak)
        self.daily_solved, self.streak = max((self.daily_solved, self.streak), (other.daily_solved, other.streak))
        tries = (self.daily_tried, self.daily_result), (other.daily_tried, other.daily_result)
        self.daily_tried, self.daily_result = max(tries)


FORMAT = CheckedJson("STATISTICS", 1, Statistics)


def path_of(folder: Path) -> Path:
    return files.find(folder, "VANNA.STA")


def read(folder: Path | None) -> Statistics:
    return (FORMAT.read(path_of(folder)) if folder else None) or Statistics()
