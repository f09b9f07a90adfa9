"""Choosing a puzzle and marking it used, as one locked step."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from ..game.board import LONGEST, Puzzle
from ..store import bitmap, files
from ..store.index import Deck, deck_of
from ..store.puzzle_store import PuzzleStore


class Request(NamedTuple):
    store: PuzzleStore
    bitmap: Path | None  # a guest with GLOBAL off has none
    seated: tuple[Path, ...] = ()  # the folders of accounts whose unseen puzzles are preferred
    played: tuple[str, ...] = ()  # in this game
    size: tuple[int, int] | None = None
    passes: int = 7
    new_only: bool = False


class Dealt(NamedTuple):
    puzzle: Puzzle
    passes: int  # 0 when no size was asked for; one over the limit when the whole file was searched
    right_size: bool
    notices: list[str]


def playable(store: PuzzleStore) -> Deck:
    return deck_of(store.site, store.read_playable(), store.index_path)


def deal(request: Request, rng: Random) -> Dealt:
    store = request.store
    deck = playable(store)
    histories = [files.find(folder, f"{store.name}.SEEN") for folder in request.seated if folder.is_dir()]
    seen = 0
    for path in histories:
        seen |= bitmap.Bitmap(path).used(deck.identity)
    if request.bitmap:
        with bitmap.changing(store.site, request.bitmap) as marks:
            bit, used, dealt = _choose(request, deck, marks.used(deck.identity), seen, rng)
            marks.set(deck.identity, used | 1 << bit)
        dealt.notices.extend([marks.report] if marks.report else [])
    else:
        bit, _, dealt = _choose(request, deck, 0, seen, rng)
    for path in histories:
        with bitmap.changing(store.site, path) as history:
            known = history.used(deck.identity)
            history.set(deck.identity, (known if deck.everything & ~known else 0) | 1 << bit)
    return dealt


def _choose(request: Request, deck: Deck, used: int, seen: int, rng: Random) -> tuple[int, int, Dealt]:
    notices = []
    pool = deck.everything
    if request.new_only and deck.new & ~used:
        pool = deck.new
    elif request.new_only:
        notices.append("NEWPUZ: no new puzzles are left, so all of them are played.")
    if not pool & ~used:
        used = 0
        notices.append("Every puzzle has been used, so the bitmap starts again.")
    free = pool & ~used
    while True:
        fitting = free & deck.sized(*(request.size or (1, LONGEST)))
        wanted = fitting or free
        wanted = wanted & ~seen or wanted
        if request.size and fitting:
            bit, passes = _search(free, wanted, request.passes, rng)
        else:
            bit, passes = _any_bit(wanted, rng), request.passes + 1 if request.size else 0
        if deck.puzzle(bit).text not in request.played or free == 1 << bit:
            return bit, used, Dealt(deck.puzzle(bit), passes, bool(fitting), notices)
        free ^= 1 << bit


def _search(free: int, wanted: int, passes: int, rng: Random) -> tuple[int, int]:
    """The manual's way: from a random unused puzzle, take the next that suits; failing that, pass again."""
    for number in range(1, passes + 1):
        start = _any_bit(free, rng)
        if onward := wanted >> start:
            return start + _lowest_bit(onward), number
    return _lowest_bit(wanted), passes + 1


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _any_bit(bits: int, rng: Random) -> int:
    """By halving, so that it costs the same however few are set."""
    rank, offset = rng.randrange(bits.bit_count()), 0
    while (half := bits.bit_length() // 2) > 0:
        low = bits & ((1 << half) - 1)
        if rank < (below := low.bit_count()):
            bits = low
        else:
            bits, rank, offset = bits >> half, rank - below, offset + half
    return offset
