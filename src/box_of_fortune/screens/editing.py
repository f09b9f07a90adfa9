"""The ways into the puzzle editor, and choosing its file."""

import asyncio

from ..errors import Refusal
from ..game.board import Puzzle
from ..play.matches import store_of
from ..store.access import to_manage
from ..store.puzzle_store import PuzzleStore, names_in
from ..store.work import for_account
from ..table.view import Editable
from ..text import as_sentence
from .full.editor import Editor
from .full.ui import FullUi
from .ui import BACK, Item, Menu, Question, Ui
from .visit import Visit


async def edit(visit: Visit, data: str | None = None) -> None:
    if not visit.account.folder:
        raise Refusal("Guests keep no files. Log in to an account to write puzzles.")
    _full_screen(visit.ui)
    store = (
        await for_account(visit.account, to_manage, visit.site, visit.account, data)
        if data
        else await _choose_file(visit)
    )
    while store and await _open(visit, store):
        store = await _choose_file(visit)


async def mend(visit: Visit, editable: Editable | None) -> None:
    """From a game, on the puzzle that was last solved."""
    if not editable:
        raise Refusal("No puzzle is over yet, or it is not from a file of yours.")
    store = await asyncio.to_thread(store_of, visit.site, visit.account, editable.data, editable.own)
    await _open(visit, store, editable.puzzle)


def _full_screen(ui: Ui) -> FullUi:
    if not isinstance(ui, FullUi):
        raise Refusal("The editor needs a full screen (ssh -t). The `puzzles` commands do the same in lines.")
    return ui


async def _open(visit: Visit, store: PuzzleStore, mending: Puzzle | None = None) -> bool:
    doing, visit.doing = visit.doing, "editing"
    try:
        return await visit.on_either_face(lambda ui: Editor(_full_screen(ui), store, visit.account).run(mending))
    finally:
        visit.doing = doing


async def _choose_file(visit: Visit) -> PuzzleStore | None:
    site, account = visit.site, visit.account
    assert account.folder
    while True:
        own = await asyncio.to_thread(names_in, account.folder)
        shared = await asyncio.to_thread(names_in, site.puzzles) if account.sysop else []
        items = [
            *(Item(name, f"{name}.DAT (yours)", detail=f"To play it, set DATA to {name} in Settings.") for name in own),
            *(Item(f"DSK0:{name}", f"{name}.DAT (shared)") for name in shared),
            Item("new", "A new file of your own", "n"),
            *([Item("share", "A new shared file", "s")] if account.sysop else []),
        ]
        choice = await visit.choose(Menu("Puzzle editor", items))
        if choice == BACK:
            return None
        question = Question(
            "file", "A name for the file, such as MINE. To play it, set DATA to that name in Settings.", 32
        )
        if name := await visit.ask(question) if choice in ("new", "share") else choice:
            try:
                return await asyncio.to_thread(
                    to_manage, site, account, f"DSK0:{name}" if choice == "share" else name, choice == "new"
                )
            except Refusal as refusal:
                visit.ui.tell(as_sentence(str(refusal)))
