"""What the editor asks of a puzzle file. It is given a page at a time, so that no editor holds a file of its own."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..game.board import Puzzle
from ..puzzles.file import PuzzleFile
from ..puzzles.search import search
from . import audit
from .puzzle_store import PuzzleStore
from .site import Account

_last_search: WeakKeyDictionary[PuzzleFile, tuple[str, Sequence[int]]] = WeakKeyDictionary()


class Page(NamedTuple):
    rows: list[tuple[int, Puzzle]]  # each with its number in the file
    top: int  # the first row's place in what was found
    at: int  # the selected one's
    found: int
    puzzles: int
    unplayable: int


def page(store: PuzzleStore, query: str, top: int, at: int | Puzzle, height: int) -> Page:
    """Returns the rows that show when this place, or this puzzle, is selected."""
    file = store.read_or_empty()
    last, found = _last_search.get(file, (None, ()))
    if last != query:
        found = search(file, query)
        _last_search[file] = query, found if isinstance(found, range) else array("I", found)
    if isinstance(at, Puzzle):
        at = next((place for place, index in enumerate(found) if file.texts[index] == at.text), 0)
    at = max(min(at, len(found) - 1), 0)
    top = max(min(max(top, at - height + 1), at, len(found) - height), 0)
    rows = [(index + 1, file[index]) for index in found[top : top + height]]
    return Page(rows, top, at, len(found), len(file), len(file.skipped))


def change(store: PuzzleStore, old: Puzzle | None, new: Puzzle | None, by: Account) -> str:
    """Returns a note if the file's format had to change."""
    if old:
        with store.changing() as draft:
            draft.replace(old, new) if new else draft.delete(old)
        note = draft.upgrade_note
    else:
        note = store.add(new) if new else ""
    if not store.owner:
        audit.note(store.site, by, f"edited the shared {store.path.name}")
    return note
