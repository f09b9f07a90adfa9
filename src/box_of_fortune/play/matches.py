"""Setting a match up, and finding its puzzles and prizes. All of it blocks, and none of it changes a match."""

import secrets
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

import msgspec

from ..errors import Refusal, explain
from ..game import moves
from ..game.board import LONGEST, Puzzle
from ..game.pieces import Prize
from ..game.rules import PARTY, BonusRound, TossUp, WheelRound
from ..game.state import Options, new_game
from ..puzzles.file import Problem, read_bytes
from ..puzzles.prizes import read_prizes
from ..store import config
from ..store.access import to_play
from ..store.puzzle_store import PuzzleStore, locate
from ..store.site import Account, Site
from ..table.effects import PuzzleReady
from ..table.match import Match
from ..table.view import HostMode
from ..text import count
from . import dealer, ranking, saves

Prepared = tuple[Match, tuple[str, ...]]  # with what its players should be told

_PROBLEMS_SHOWN = 3

_read_prizes = lru_cache(maxsize=8)(read_prizes)
_rng = Random()


class Party(NamedTuple):
    puzzles: int = 10
    teams: int = 0


USUAL_PARTY = Party()


def prepare(
    site: Site,
    opener: Account,
    identity: str,
    rules: str | None,
    host_mode: HostMode,
    data: str | None,
    party: Party = USUAL_PARTY,
) -> Prepared:
    """Returns a match with no seats yet. Raises Refusal if there would be nothing to play."""
    settings, sources, _ = config.read(site, opener)
    if sources["RULES"] == "pinned" and rules not in (None, settings.rule_set, PARTY):
        raise Refusal(f"RULES is pinned by the sysop, so games here are {settings.rule_set}.")
    if sources["DATA"] == "pinned" and data and data.upper() != settings.data.upper():
        raise Refusal("DATA is pinned by the sysop, so games here use the site's puzzles.")
    settings = replace(settings, data=data) if data else settings
    store = to_play(site, opener, settings.data)
    own_puzzles = bool(store.owner)
    if sources["DATA"] == "local" and not (data or host_mode == "types" or store.path.exists()):
        ways = f"`puzzles import FILE --data {store.name}` brings it, and `config unset DATA` plays the site's"
        raise Refusal(f"there is no puzzle file {store.path.name} here; {ways}")
    if rules == PARTY:
        host_mode = "draws" if host_mode and not own_puzzles else "file" if host_mode else ""
        party = party._replace(puzzles=min(party.puzzles, len(store.read_playable())))
    if host_mode == "file" and not (own_puzzles or opener.sysop):
        raise Refusal("A host sees the answers, so the puzzle file must be one of your own.")
    warning = "" if rules == PARTY else ranking.warning(site, opener, settings, hosted=bool(host_mode))
    ranked = settings.global_ and not (warning or own_puzzles or rules == PARTY)
    # A short turn clock would hand rivals' seats to stand-ins, and void their scores.
    if ranked and settings.turntim < (shortest := config.read(site, None).settings.turntim):
        settings = replace(settings, turntim=shortest)
    options = Options(
        settings.odds, settings.bonus, settings.przodds, settings.attempts, settings.rotate, settings.aiming, *party
    )
    match = Match(secrets.token_hex(8), new_game(rules or settings.rule_set, options, ()), settings, identity)
    match.own_puzzles, match.ranked, match.host_mode = own_puzzles, ranked, host_mode
    match.host = identity if host_mode else ""
    return match, (*filter(None, [warning]), *_opening_notices(site, match, opener))


def following(site: Site, last: Match, opener: Account) -> Prepared:
    """Returns the next match at a table, under the settings as they are now if those can be played."""
    try:
        party = Party(last.state.options.puzzles, last.state.options.teams)
        return prepare(site, opener, last.opener, last.state.rule_set, last.host_mode, last.settings.data, party)
    except (Refusal, OSError):
        state = new_game(last.state.rule_set, last.state.options, ())
        blank = Match(secrets.token_hex(8), state, last.settings, last.opener, own_puzzles=last.own_puzzles)
        return msgspec.structs.replace(blank, ranked=last.ranked, host=last.host, host_mode=last.host_mode), ()


def store_of(site: Site, opener: Account, data: str, own: bool) -> PuzzleStore:
    """Returns the file that a game began with: neither the opener's nor the shared one may stand in for the other."""
    store = locate(site, opener if own else None, data)
    if own and not store.owner:
        raise Refusal(f"this game's puzzle file, {opener.name}'s {store.path.name}, is no longer there")
    return store


def _store(site: Site, match: Match, opener: Account) -> PuzzleStore:
    return store_of(site, opener, match.settings.data, match.own_puzzles)


def _opening_notices(site: Site, match: Match, opener: Account) -> list[str]:
    store = _store(site, match, opener)
    notices = _prizes(store, match)[1]
    if match.host_mode == "types":
        return notices
    file = store.read_playable()
    if match.settings.verify and not file.contiguous and (miscount := file.miscount()):
        notices.append(f"{file.name}:{miscount.line}: {miscount.message}")
    errors = [problem for problem in file.problems if problem.severity == "error"] if file.skipped else []
    return notices + _first_few(errors, file.name)


def next_puzzle(site: Site, match: Match, opener: Account, typed: Puzzle | None) -> tuple[PuzzleReady, bool]:
    """Also returns whether `mark_dealt` has work to do."""
    store, in_order = _store(site, match, opener), match.host_mode == "file"
    others: tuple[Puzzle, ...] = ()
    if typed:
        dealt = dealer.Dealt(typed, 0, True, [])
    elif in_order:
        dealt = dealer.deal(dealer.Request(store, store.hosted_path(opener), in_order=True), _rng)
    else:
        dealt = _draw(store, match, opener)
        others = _other_categories(store, match, opener, dealt.puzzle)
    prizes = _prizes(store, match)[0]
    fresh = [prize for prize in prizes if prize.name not in match.prizes_seen] or prizes
    deal = moves.Deal(dealt.puzzle, _rng.choice(fresh) if fresh else None, others)
    language = "" if typed else store.read().language
    ready = PuzzleReady(deal, bool(typed) or in_order, tuple(dealt.notices), not dealt.right_size, language)
    return ready, bool(dealt.unmarked)


def mark_dealt(site: Site, match: Match, opener: Account) -> None:
    dealer.catch_up(_store(site, match, opener))


def _other_categories(store: PuzzleStore, match: Match, opener: Account, first: Puzzle) -> tuple[Puzzle, ...]:
    """Returns the rest of a bonus round's choice. It is smaller if the file has few categories."""
    coming, offered = match.state.next_round, {first.category: first}
    wanted = min(coming.categories, len(set(store.read().categories))) if isinstance(coming, BonusRound) else 1
    for _ in range(wanted - 1):
        puzzle = _draw(store, match, opener, tuple(offered)).puzzle
        offered.setdefault(puzzle.category, puzzle)
    return tuple(offered.values())[1:]


def _draw(store: PuzzleStore, match: Match, opener: Account, not_categories: tuple[str, ...] = ()) -> dealer.Dealt:
    settings, coming, size = match.settings, match.state.next_round, None
    if settings.logic and not match.logic_dropped:
        if isinstance(coming, BonusRound):
            size = (1, settings.logmax)
        elif isinstance(coming, WheelRound) and coming.long_puzzle:
            size = (settings.logmin, LONGEST)
    accounts = [] if match.state.rules.is_party else saves.accounts_of(store.site, match, opener)
    seated = (account for account in accounts if account.name in match.owners)
    request = dealer.Request(
        store,
        bitmap=store.bitmap_path(None if settings.global_ else opener),
        seated=tuple(filter(None, (each.folder for each in seated))) if settings.global_ and not store.owner else (),
        played=match.played,
        size=size,
        passes=settings.passes,
        new_only=settings.newpuz,
        category=match.state.category if isinstance(coming, TossUp) and coming.same_category else "",
        not_categories=not_categories,
    )
    dealt = dealer.deal(request, _rng)
    if size and settings.display:
        passes = count(min(dealt.passes, settings.passes), "pass", "passes")
        whole = dealt.passes > settings.passes
        dealt.notices.append(f"LOGIC: {passes}" + (", then a search of the whole file." if whole else "."))
    if not dealt.right_size:
        dealt.notices.append("No unused puzzle is the right size, so LOGIC is off for the rest of this game.")
    if dealt.unmarked:
        dealt.notices.append(f"Puzzles cannot be marked used just now ({dealt.unmarked}), but play goes on.")
    return dealt


def _prizes(store: PuzzleStore, match: Match) -> tuple[list[Prize], list[str]]:
    if not (match.settings.prizes and match.state.rules.has_prizes):
        return [], []
    path = store.beside("VANNA.PRZ")
    if store.owner and not path.exists():
        path = locate(store.site, None, config.read(store.site, None).settings.data).beside("VANNA.PRZ")
    try:
        prizes, problems = _read_prizes(read_bytes(path), path.name)
    except FileNotFoundError:
        return [], [f"There is no {path.name} beside the puzzle file, so there are no prizes."]
    except (Refusal, OSError) as error:
        return [], [f"No prizes: {explain(error)}"]
    return prizes, _first_few(problems, path.name) + ([f"{path.name} has no prizes in it."] if not prizes else [])


def _first_few(problems: list[Problem], name: str) -> list[str]:
    lines = [f"{name}:{problem.line}: {problem.message}; skipped" for problem in problems[:_PROBLEMS_SHOWN]]
    more = len(problems) - len(lines)
    return lines + ([f"{name}: {more:,} more skipped."] if more else [])
