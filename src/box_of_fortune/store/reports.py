"""How an account's latest games went: who scored what, and who solved which puzzle."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from . import files
from .checked_json import CheckedJson

KEPT = 30


class Player(Struct):
    name: str
    team: str | None
    score: int
    solved: int


class Outcome(Struct):
    puzzle: str
    category: str
    solved: int
    solved_by: list[str]


class Team(Struct):
    name: str
    score: int


class Report(Struct):
    date: str
    rules: str
    table: str
    players: list[Player]  # best first
    teams: list[Team]
    puzzles: list[Outcome]


FORMAT = CheckedJson("RESULTS", 1, Report)


def paths(folder: Path | None) -> list[Path]:
    """Returns them newest first."""
    written = {}
    for path in (folder / "results").glob("*.result") if folder else ():
        with suppress(FileNotFoundError):
            written[path] = path.stat().st_mtime_ns // 1000
    return sorted(written, key=lambda path: (written[path], path.name), reverse=True)


def add(folder: Path, game_id: str, encoded: bytes) -> None:
    files.make_folder(folder / "results")
    files.replace(str(folder / "results" / f"{game_id}.result"), encoded)
    for old in paths(folder)[KEPT:]:
        with suppress(FileNotFoundError):
            os.unlink(old)
