"""A match's puzzles and prizes: what it asks of the dealer, and what its players are told."""

from functools import lru_cache
from pathlib import Path
from random import Random

from ..errors import Refusal, explain
from ..game import moves
from ..game.board import LONGEST, Puzzle
from ..game.state import Prize
from ..puzzles.file import read_bytes
from ..puzzles.prizes import read_prizes
from ..store.puzzle_store import PuzzleStore, locate
from ..store.site import Account, Site
from ..text import count
from . import dealer
from .match import Match

LONG_ROUNDS = (4, 5)
_PROBLEMS_SHOWN = 3

_read_prizes = lru_cache(maxsize=8)(read_prizes)


def store_of(site: Site, match: Match, opener: Account) -> PuzzleStore:
    """The file that the game began with: neither the opener's nor the shared one may stand in for the other."""
    store = locate(site, opener if match.own_puzzles else None, match.settings.data)
    if match.own_puzzles and not store.owner:
        raise Refusal(f"this game's puzzle file, {opener.name}'s {store.path.name}, is no longer there")
    return store


class Supply:
    def __init__(self, site: Site, match: Match, opener: Account, seated: list[Path]) -> None:
        self._site, self._match, self._opener, self._seated = site, match, opener, seated

    def store(self) -> PuzzleStore:
        return store_of(self._site, self._match, self._opener)

    def opening_notices(self) -> list[str]:
        """Raises Refusal if there is nothing to play."""
        notices = self._prizes()[1]
        if self._match.host_mode == "types":
            return notices
        store = self.store()
        dealer.playable(store)
        file = store.read()
        if self._match.settings.verify and not file.contiguous and (miscount := file.miscount()):
            notices.append(f"{file.name}:{miscount.line}: {miscount.message}")
        if file.skipped:
            errors = [problem for problem in file.problems if problem.severity == "error"]
            notices += _first_few(
                [f"{file.name}:{error.line}: {error.message}; skipped" for error in errors], file.name
            )
        return notices

    def next_deal(self, typed: Puzzle | None, rng: Random) -> tuple[moves.Deal, list[str]]:
        match = self._match
        notices: list[str] = []
        if typed:
            puzzle = typed
        elif match.host_mode == "file" and (file := self.store().read()):
            puzzle = file[len(match.played) % len(file)]
        else:
            puzzle, notices = self._draw(rng)
        prizes = self._prizes()[0]
        fresh = [prize for prize in prizes if prize.name not in match.prizes_seen] or prizes
        return moves.Deal(puzzle, rng.choice(fresh) if fresh else None), notices

    def _draw(self, rng: Random) -> tuple[Puzzle, list[str]]:
        match, settings, store = self._match, self._match.settings, self.store()
        size = None
        if settings.logic and not match.logic_dropped:
            if match.state.winners:
                size = (1, settings.logmax)
            elif match.state.round + 1 in LONG_ROUNDS:
                size = (settings.logmin, LONGEST)
        request = dealer.Request(
            store,
            bitmap=store.bitmap_path(None if settings.global_ else self._opener),
            seated=tuple(self._seated) if settings.global_ and not store.owner else (),
            played=tuple(match.played),
            size=size,
            passes=settings.passes,
            new_only=settings.newpuz,
        )
        dealt = dealer.deal(request, rng)
        notices = dealt.notices
        if size and settings.display:
            whole = dealt.passes > settings.passes
            passes = count(min(dealt.passes, settings.passes), "pass", "passes")
            notices.append(f"LOGIC: {passes}" + (", then a search of the whole file." if whole else "."))
        if not dealt.right_size:
            match.logic_dropped = True
            notices.append("No unused puzzle is the right size, so LOGIC is off for the rest of this game.")
        return dealt.puzzle, notices

    def _prizes(self) -> tuple[list[Prize], list[str]]:
        if not (self._match.settings.prizes and self._match.state.rules.prizes):
            return [], []
        path = self.store().beside("VANNA.PRZ")
        try:
            prizes, problems = _read_prizes(read_bytes(path), path.name)
        except FileNotFoundError:
            return [], [f"There is no {path.name} beside the puzzle file, so there are no prizes."]
        except (Refusal, OSError) as error:
            return [], [f"No prizes: {explain(error)}"]
        skipped = [f"{path.name}:{problem.line}: {problem.message}; skipped" for problem in problems]
        return prizes, _first_few(skipped, path.name) + ([f"{path.name} has no prizes in it."] if not prizes else [])


def _first_few(problems: list[str], name: str) -> list[str]:
    more = len(problems) - _PROBLEMS_SHOWN
    return problems[:_PROBLEMS_SHOWN] + ([f"{name}: {more:,} more skipped."] if more > 0 else [])
