"""The puzzle editor: search as you type, browse, add, change and delete, with the board as a preview."""

import asyncio
from collections.abc import Callable, Sequence

from ...errors import Refusal, explain
from ...game.board import LONGEST, Puzzle
from ...play.threads import on_shared_files
from ...puzzles.draft import Draft
from ...puzzles.file import PuzzleFile
from ...puzzles.rules import LONGEST_CATEGORY, check_text, typed_puzzle, without_punctuation
from ...puzzles.search import search
from ...store.puzzle_store import PuzzleStore
from ...terminal import keys
from ...terminal.canvas import WIDTH
from ...terminal.field import Field
from ...text import as_sentence, count
from . import board, palette
from .ui import LEAVE, FullUi

ROWS = 12
_LIST_ROW, _SEARCH_ROW, _MESSAGE_ROW = 9, 7, 21
_HINTS = "Enter change   ^N new   ^D delete   ^O other file   ^C leave"


class Editor:
    def __init__(self, ui: FullUi, store: PuzzleStore) -> None:
        self._ui, self._store = ui, store
        self._file = PuzzleFile(b"", store.path.name)
        self._query = Field(LONGEST, editing=False)
        self._found: Sequence[int] = ()
        self._at = self._top = 0  # in what was found
        self._message = ""
        self._category = ""  # the last one typed, to start the next with

    async def run(self, mending: Puzzle | None = None) -> bool:
        """Returns whether another file is wanted."""
        self._query = Field(LONGEST, mending.text if mending else "", editing=False)
        await self._reload()
        if self._file.skipped:
            self._message = (
                f"{count(len(self._file.skipped), 'line')} cannot be played, and will be left alone; "
                "`verify` lists them."
            )
        if mending and self._found:
            self._at = next((at for at, index in enumerate(self._found) if self._file[index] == mending), 0)
            await self._fill_in(self._selected)
        while True:
            self._draw()
            if (key := await self._ui.key()) is None:
                continue
            self._message = ""
            if key in LEAVE or key == "^O":
                return key == "^O"
            await self._press(key)

    @property
    def _selected(self) -> Puzzle | None:
        return self._file[self._found[self._at]] if self._found else None

    async def _press(self, key: str) -> None:
        jumps = {
            keys.UP: -1,
            keys.DOWN: 1,
            keys.PAGE_UP: -ROWS,
            keys.PAGE_DOWN: ROWS,
            keys.HOME: -len(self._found),
            keys.END: len(self._found),
        }
        if key in jumps:
            self._top += jumps[key] if key in (keys.PAGE_UP, keys.PAGE_DOWN) else 0
            self._go_to(self._at + jumps[key])
        elif key == "^N" or (key == keys.ENTER and not self._found):
            await self._fill_in(None)
        elif key == keys.ENTER:
            await self._fill_in(self._selected)
        elif key in ("^D", keys.DELETE):
            await self._delete()
        else:
            before = self._query.text
            self._query.press(key)
            # Keys that are already waiting would only make this search out of date.
            if self._query.text != before and not (self._ui.console.keys and len(self._ui.console.keys[0]) == 1):
                await self._search()
                number = self._query.text.lstrip("#")
                self._go_to(int(number) - 1 if number.isdecimal() else 0)

    def _go_to(self, at: int) -> None:
        self._at = max(min(at, len(self._found) - 1), 0)
        self._top = max(min(max(self._top, self._at - ROWS + 1), self._at, len(self._found) - ROWS), 0)

    async def _search(self) -> None:
        query = self._query.text
        self._found = await asyncio.to_thread(search, self._file, "" if query.lstrip("#").isdecimal() else query)

    async def _reload(self) -> None:
        self._file = await on_shared_files(self._store.read_or_empty)
        await self._search()
        self._go_to(self._at)

    async def _change(self, change: Callable[[Draft], None], done: str) -> bool:
        def work() -> None:
            with self._store.changing() as draft:
                change(draft)

        try:
            await on_shared_files(work)
            self._message = done
        except (Refusal, OSError) as error:
            self._message = as_sentence(explain(error))
        await self._reload()
        return self._message == done

    async def _delete(self) -> None:
        if not (puzzle := self._selected):
            return
        self._message = f"Delete {puzzle.text}? [Y]es [N]o"
        self._draw()
        key = await self._ui.any_key()
        self._message = ""
        if key in ("y", "Y"):
            await self._change(lambda draft: draft.delete(puzzle), f"Deleted {puzzle.text}.")

    async def _fill_in(self, old: Puzzle | None) -> None:
        """The form for a new puzzle, or for changing one."""
        wanted = "" if self._found else without_punctuation(self._query.text)
        fields = (
            Field(LONGEST + 20, old.text if old else wanted),
            Field(LONGEST_CATEGORY, old.category if old else self._category),
        )
        focus = 1 if wanted else 0
        while True:
            self._draw_form("Change this puzzle" if old else "A new puzzle", fields, focus)
            if (key := await self._ui.key()) is None:
                continue
            self._message = ""
            if key in LEAVE:
                return
            if key in (keys.TAB, keys.UP, keys.DOWN) or (key == keys.ENTER and focus == 0):
                focus = 1 - focus
            elif key != keys.ENTER:
                fields[focus].press(key)
            elif await self._save(old, fields[0].text, fields[1].text):
                return
            else:
                focus = int(not fields[1].text.strip() or "," in fields[1].text)

    async def _save(self, old: Puzzle | None, text: str, category: str) -> bool:
        try:
            new = typed_puzzle(text, category)
        except Refusal as refusal:
            self._message = as_sentence(str(refusal))
            return False
        if not await self._change(
            lambda draft: draft.replace(old, new) if old else draft.add(new), f"Saved {new.text}."
        ):
            return False
        self._category = new.category
        if not old or self._selected != new:
            self._query.press("^U")
            await self._search()
            self._go_to(self._file.texts.index(new.text) if new.text in self._file.texts else 0)
        return True

    def _draw_top(self, hints: str, puzzle: Puzzle | None) -> None:
        whose = "yours" if self._store.owner else "shared"
        self._ui.frame(f"EDITWHEEL   {self._file.name} ({whose})", hints, count(len(self._file), "puzzle"))
        board.draw(self._ui.display, 1, (WIDTH - board.WIDTH) // 2, *(puzzle or ("", "")))
        self._ui.display.put(_MESSAGE_ROW, 1, self._message, palette.ACCENT)

    def _draw(self) -> None:
        display, file = self._ui.display, self._file
        self._draw_top(_HINTS, self._selected)
        display.put(22, 1, "Type to search, or a number to go there.   Up Down PgUp PgDn Home End", palette.QUIET)
        self._ui.draw_field(
            _SEARCH_ROW, display.put(_SEARCH_ROW, 1, "Search: ", palette.ACCENT), LONGEST + 1, self._query
        )
        if len(self._found) != len(file):
            display.put(_SEARCH_ROW, WIDTH - 18, f"{len(self._found):,} found".rjust(17), palette.QUIET)
        display.put(_SEARCH_ROW + 1, 0, "─" * WIDTH, palette.FRAME)
        for row, at in enumerate(range(self._top, min(self._top + ROWS, len(self._found))), _LIST_ROW):
            index = self._found[at]
            line = (
                f" {'>' if at == self._at else ' '}{index + 1:>6} {file.texts[index]:<{LONGEST}} "
                f"{file.categories[index]}"
            )
            display.put(row, 0, line[: WIDTH - 1].ljust(WIDTH), palette.CHOSEN if at == self._at else palette.TEXT)
        if not self._found:
            display.centre(
                _LIST_ROW + 3,
                "Nothing matches. Enter adds it." if file else "No puzzles yet. Press Enter to add the first.",
            )

    def _draw_form(self, heading: str, fields: tuple[Field, Field], focus: int) -> None:
        ui, display = self._ui, self._ui.display
        text, fault = without_punctuation(fields[0].text), ""
        try:
            check_text(text)
        except Refusal as refusal:
            text, fault = "", as_sentence(str(refusal)) if text else ""
        self._draw_top(
            "Enter goes on, then saves   Tab other field   ^C cancel", Puzzle(text, fields[1].text.strip().upper())
        )
        display.box(9, 3, 7, WIDTH - 6, palette.FRAME)
        display.put(9, 5, f" {heading} ", palette.ACCENT)
        display.centre(
            17,
            fault or (f"Fits: {count(len(text), 'character')}." if text else ""),
            palette.ALERT if fault else palette.GOOD,
        )
        for number in (1 - focus, focus):  # the cursor stays in the last
            label = f"{'>' if number == focus else ' '} {('Puzzle', 'Category')[number]:<9}"
            ui.draw_field(11 + 2 * number, display.put(11 + 2 * number, 5, label), 57, fields[number])
