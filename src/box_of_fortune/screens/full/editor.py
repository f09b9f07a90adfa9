"""The puzzle editor: search as you type, browse, add, change and delete, with the board as a preview."""

from collections.abc import Sequence

from ...errors import Refusal, explain
from ...game.board import LONGEST, Puzzle
from ...puzzles.rules import LONGEST_CATEGORY, LONGEST_CLUE, check_text, tidy, typed_puzzle
from ...store import browsing
from ...store.puzzle_store import PuzzleStore
from ...store.site import Account
from ...store.work import for_account
from ...terminal import keys
from ...terminal.canvas import Rect
from ...terminal.field import Field
from ...terminal.page import Button
from ...text import as_sentence, count, one_cell_each, shortened
from . import board, palette
from .buttons import YES_AND_NO
from .layout import has_large_letters, stage_in
from .picture import draw_caption, draw_text
from .ui import LEAVE, FullUi

_HINTS = ("Enter change", "^N new", "^C leave", "^D delete", "^O other file", "Type to search")
_LIST_BUTTONS = [
    *(
        Button(label, key, "item")
        for label, key in (("Up", keys.UP), ("Down", keys.DOWN), ("Change", keys.ENTER), ("New", "^N"))
    ),
    *(Button(label, key, "tool") for label, key in (("Delete", "^D"), ("Other file", "^O"), ("Leave", keys.ESCAPE))),
]
_FORM_BUTTONS = [Button("Next field", keys.TAB, "minor", types=True), Button("Cancel", keys.ESCAPE, "tool")]
_LABELS = ("Puzzle", "Category", "Clue")


class Editor:
    """Holds the search and the page that is showing; the file stays where it is."""

    def __init__(self, ui: FullUi, store: PuzzleStore, account: Account) -> None:
        self._ui, self._store, self._account = ui, store, account
        self._query = Field(LONGEST, editing=False)
        self._page = browsing.Page([], 0, 0, 0, 0, 0)
        self._message = ""
        self._category = ""  # the last one typed, to start the next with

    async def run(self, mending: Puzzle | None = None) -> bool:
        """Returns whether another file is wanted."""
        self._query = Field(LONGEST, mending.text if mending else "", editing=False)
        await self._go_to(mending or 0)
        if unplayable := self._page.unplayable:
            self._message = (
                f"{count(unplayable, 'line')} cannot be played, and will be left alone; `verify` lists them."
            )
        if mending and self._selected:
            await self._fill_in(self._selected)
        while True:
            self._draw()
            self._ui.offer(_LIST_BUTTONS, self._query, "Search")
            if (key := await self._ui.key()) is None:
                await self._go_to(self._page.at)  # the window may have changed
                continue
            self._message = ""
            if key in LEAVE or key == "^O":
                return key == "^O"
            await self._press(key)

    def _parts(self) -> tuple[Rect, Rect, Rect]:
        """Returns where the preview, the list or the form, and the message go."""
        area = self._ui.display.area
        message, rest = area.inset(1, 0).cut_bottom(1 + (area.width < 79))
        preview, below = rest.cut_top(rest.height * 2 // 5)
        return preview.inset(0, 1), below, message

    @property
    def _rows(self) -> int:
        return self._parts()[1].height - 2

    @property
    def _selected(self) -> Puzzle | None:
        return self._page.rows[self._page.at - self._page.top][1] if self._page.rows else None

    async def _press(self, key: str) -> None:
        at, found = self._page.at, self._page.found
        pages = {keys.PAGE_UP: -self._rows, keys.PAGE_DOWN: self._rows}
        jumps = {keys.UP: -1, keys.DOWN: 1, keys.HOME: -found, keys.END: found, **pages}
        if key in jumps:
            await self._go_to(at + jumps[key], scroll=pages.get(key, 0))
        elif key in ("^N", keys.ENTER):
            await self._fill_in(self._selected if key == keys.ENTER else None)
        elif key in ("^D", keys.DELETE):
            await self._delete()
        else:
            before = self._query.text
            self._query.press(key)
            # Keys that are already waiting would only make this search out of date.
            if self._query.text != before and not (self._ui.console.keys and len(self._ui.console.keys[0]) == 1):
                number = self._query.text.lstrip("#")
                await self._go_to(int(number) - 1 if number.isdecimal() else 0)

    async def _go_to(self, at: int | Puzzle, scroll: int = 0) -> None:
        store, query = self._store, "" if self._query.text.lstrip("#").isdecimal() else self._query.text
        self._page = await for_account(
            store.owner, browsing.page, store, query, self._page.top + scroll, at, self._rows
        )

    async def _change(self, old: Puzzle | None, new: Puzzle | None, done: str) -> bool:
        try:
            note = await for_account(self._store.owner, browsing.change, self._store, old, new, self._account)
            self._message = note or done
        except (Refusal, OSError) as error:
            self._message, note = as_sentence(explain(error)), None
        await self._go_to(self._page.at)
        return note is not None

    async def _delete(self) -> None:
        if not (puzzle := self._selected):
            return
        self._message = f"Delete {puzzle.text}? [Y]es [N]o"
        self._ui.offer(YES_AND_NO)
        key = await self._ui.any_key(self._draw)
        self._message = ""
        if key in ("y", "Y"):
            await self._change(puzzle, None, f"Deleted {puzzle.text}.")

    async def _fill_in(self, old: Puzzle | None) -> None:
        """The form for a new puzzle, or for changing one."""
        wanted = "" if self._page.found else tidy(self._query.text)
        fields = (
            Field(LONGEST + 20, old.text if old else wanted),
            Field(LONGEST_CATEGORY, old.category if old else self._category),
            Field(LONGEST_CLUE, old.clue if old else ""),
        )
        focus = 1 if wanted else 0
        while True:
            self._draw_form("Change this puzzle" if old else "A new puzzle", fields, focus)
            self._ui.offer(_FORM_BUTTONS, fields[focus], _LABELS[focus])
            if (key := await self._ui.key()) is None:
                continue
            self._message = ""
            if key in LEAVE:
                return
            if key in (keys.TAB, keys.UP, keys.DOWN) or (key == keys.ENTER and focus == 0):
                focus = (focus + (-1 if key == keys.UP else 1)) % len(fields)
            elif key != keys.ENTER:
                fields[focus].press(key)
            elif await self._save(old, *(field.text for field in fields)):
                return
            else:
                focus = int(not fields[1].text.strip())

    async def _save(self, old: Puzzle | None, text: str, category: str, clue: str) -> bool:
        try:
            new = typed_puzzle(text, category, clue)
        except Refusal as refusal:
            self._message = as_sentence(str(refusal))
            return False
        if not await self._change(old, new, f"Saved {new.text}."):
            return False
        self._category = new.category
        if not old or self._selected != new:
            self._query.press("^U")
            await self._go_to(new)
        return True

    def _draw_top(self, hints: Sequence[str], puzzle: Puzzle | None) -> Rect:
        """Returns the room that is left."""
        display, (preview, below, message) = self._ui.display, self._parts()
        name = "EDITWHEEL   " * (display.width >= 79)
        name += f"{self._store.path.name} ({'yours' if self._store.owner else 'shared'})"
        self._ui.frame(name, hints, count(self._page.puzzles, "puzzle"))
        text, category, clue = puzzle or Puzzle("", "")
        stage = stage_in(preview, display.art, has_large_letters(display.area, display.art), text, clue, cast=False)
        draw_caption(display, stage, category)
        if stage.board:
            board.draw(display, stage.board, text)
        draw_text(display, message, self._message, palette.ACCENT)
        return below

    def _draw(self) -> None:
        display, page = self._ui.display, self._page
        top, listed = self._draw_top(_HINTS, self._selected).cut_top(2)
        found = f"{page.found:,} found " * (page.found != page.puzzles)
        column = display.put(top.top, 1, "Search: ", palette.ACCENT)
        self._ui.draw_field(top.top, column, top.width - column - len(found), self._query)
        display.put(top.top, top.width - len(found), found, palette.QUIET)
        display.put(top.top + 1, 0, "─" * top.width, palette.FRAME)
        for row, (number, (text, category, clue)) in zip(range(listed.height), page.rows, strict=False):
            chosen, room = page.top + row == page.at, min(top.width // 2, 60)
            line = one_cell_each(
                f" {' >'[chosen]}{number:>6} {shortened(text, room):<{room}} {category}{clue and ': '}{clue}"
            )
            line = line if len(line) <= top.width else line[: top.width - 3] + "..."
            display.put(listed.top + row, 0, line.ljust(top.width), palette.CHOSEN if chosen else palette.TEXT)
        if not page.found:
            nothing = "Nothing matches. Enter adds it." if page.puzzles else "No puzzles yet. Enter adds the first."
            display.centre(listed.top + listed.height // 3, listed, nothing)

    def _draw_form(self, heading: str, fields: tuple[Field, ...], focus: int) -> None:
        ui, display = self._ui, self._ui.display
        text, fault = tidy(fields[0].text), ""
        try:
            check_text(text)
        except Refusal as refusal:
            text, fault = "", as_sentence(str(refusal)) if text else ""
        hints = ("Enter goes on, then saves", "Tab next field", "^C cancel")
        room = self._draw_top(hints, Puzzle(text, tidy(fields[1].text), fields[2].text))
        step = 2 if room.height >= 10 else 1
        form, below = room.centred(room.height, 100).inset(0, 1).cut_top(2 * step + 3)
        display.box(form, palette.FRAME, heading, palette.ACCENT)
        verdict = fault or (f"Fits: {count(len(text), 'character')}." if text else "")
        draw_text(display, below, verdict, palette.ALERT if fault else palette.GOOD)
        for number in (*range(len(fields)), focus):  # the cursor stays in the last
            row = form.top + 1 + step * number
            column = display.put(row, form.left + 1, f"{' >'[number == focus]} {_LABELS[number]:<9}")
            ui.draw_field(row, column, form.right - column - 2, fields[number])
