"""Choosing a puzzle and marking it used, as one locked step; or, when the disk will not take the mark, later."""

import threading
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..errors import explain
from ..game.board import LONGEST, Puzzle
from ..store import bitmap, files
from ..store.index import Deck, deck_of, stored_deck
from ..store.puzzle_store import PuzzleStore

# Puzzles that were dealt and could not be marked: by puzzle file, then by bitmap.
_unmarked: defaultdict[Path, defaultdict[Path, set[str]]] = defaultdict(lambda: defaultdict(set))
_unmarked_guard = threading.Lock()


class Request(NamedTuple):
    store: PuzzleStore
    bitmap: Path | None  # a guest with GLOBAL off has none
    seated: tuple[Path, ...] = ()  # the folders of accounts whose unseen puzzles are preferred
    played: tuple[str, ...] = ()  # in this game
    size: tuple[int, int] | None = None
    passes: int = 7
    new_only: bool = False
    in_order: bool = False
    category: str = ""  # preferred
    not_categories: tuple[str, ...] = ()


class Dealt(NamedTuple):
    puzzle: Puzzle
    passes: int  # 0 when no size was asked for; one over the limit when the whole file was searched
    right_size: bool
    notices: list[str]
    unmarked: str = ""  # why the puzzle could not be marked used, if `catch_up` has yet to do it


def playable(store: PuzzleStore) -> Deck:
    """Raises Refusal if the file has nothing to play."""
    return deck_of(store.read_playable(), store.index_path)


def stored(store: PuzzleStore) -> Deck:
    return stored_deck(store.site, store.read_playable(), store.index_path)


def deal(request: Request, rng: Random) -> Dealt:
    store, dealt = request.store, None
    histories = [files.find(folder, f"{store.name}.SEEN") for folder in request.seated if folder.is_dir()]

    def choose(deck: Deck, marks: bitmap.Bitmap | None) -> tuple[int, int, Dealt]:
        seen = 0
        for path in histories:
            seen |= bitmap.Bitmap(path).used(deck.identity)
        waiting = _waiting(store).get(request.bitmap, ()) if request.bitmap else ()
        return _choose(request, deck, (marks.used(deck.identity) if marks else 0) | deck.bits_of(waiting), seen, rng)

    try:
        deck = stored(store)
        if request.bitmap:
            with bitmap.changing(store.site, request.bitmap) as marks:
                bit, used, dealt = choose(deck, marks)
                marks.set(deck.identity, used | 1 << bit)
            dealt.notices.extend([marks.report] if marks.report else [])
        else:
            bit, _, dealt = choose(deck, None)
        for path in histories:
            _mark(store, deck, path, 1 << bit)
        return dealt
    except (OSError, files.Busy) as error:
        dealt = dealt or choose(playable(store), bitmap.Bitmap(request.bitmap) if request.bitmap else None)[2]
        with _unmarked_guard:
            for path in filter(None, (request.bitmap, *histories)):
                _unmarked[store.path][path].add(dealt.puzzle.text)
        return dealt._replace(unmarked=explain(error))


def catch_up(store: PuzzleStore) -> None:
    """Writes the marks that `deal` could not. Raises if it still cannot."""
    for path, texts in _waiting(store).items():
        if path.parent.is_dir() and store.path.exists():
            deck = stored(store)
            _mark(store, deck, path, deck.bits_of(texts))
        with _unmarked_guard:
            _unmarked[store.path][path] -= texts


def _waiting(store: PuzzleStore) -> dict[Path, set[str]]:
    with _unmarked_guard:
        return {path: set(texts) for path, texts in _unmarked[store.path].items() if texts}


def _mark(store: PuzzleStore, deck: Deck, path: Path, bits: int) -> None:
    with bitmap.changing(store.site, path) as marks:
        known = marks.used(deck.identity)
        marks.set(deck.identity, (known if deck.everything & ~known else 0) | bits)


def _choose(request: Request, deck: Deck, used: int, seen: int, rng: Random) -> tuple[int, int, Dealt]:
    notices = []
    pool = deck.everything
    if request.new_only and deck.new & ~used:
        pool = deck.new
    elif request.new_only:
        notices.append("NEWPUZ: no new puzzles are left, so all of them are played.")
    if not pool & ~used:
        used = 0
        notices.append(f"Every puzzle has been used, so the {'list' if request.in_order else 'bitmap'} starts again.")
    free = pool & ~used
    if request.in_order:
        return (bit := deck.earliest(free)), used, Dealt(deck.puzzle(bit), 0, True, notices)
    if request.category:
        free = free & deck.in_categories([request.category]) or free
    if request.not_categories:
        free = free & ~deck.in_categories(request.not_categories) or free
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
