"""Keys, menus, questions and pages on a full screen."""

import textwrap
import time
from collections.abc import Sequence

from ...settings.game import Settings
from ...terminal import keys
from ...terminal.canvas import WIDTH
from ...terminal.console import Console, InputEnded
from ...terminal.display import Display
from ...terminal.field import Field
from ..terminals import profile_for
from ..ui import BACK, STALE, Item, Menu, Question, WantsPlain
from . import figures, palette, title
from .word_guard import PAUSE

LEAVE = (keys.INTERRUPT, keys.ESCAPE)
_TEXT_WIDTH = WIDTH - 4
_PAGE_ROWS = 20
_CAST_ROW = 17
_LEAST_ITEMS = 4


def wrap(lines: Sequence[str], width: int = _TEXT_WIDTH, indent: str = "") -> list[str]:
    return [
        part
        for line in lines
        for part in ([line] if len(line) <= width else textwrap.wrap(line, width, subsequent_indent=indent))
    ]


class FullUi:
    """Owns the display while a person has the full screen."""

    def __init__(self, console: Console, settings: Settings) -> None:
        self.console, self.settings = console, settings
        self.display = Display(console, profile_for(console, settings))
        console.decoder.expect(self.display.profile.encoding)
        self._message = ""
        self._selected: dict[str, str] = {}  # each menu's highlight, by title
        console.on_resize = self.display.redraw

    @property
    def single_keys(self) -> bool:
        return self.settings.input == "INFLD"

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.display.change_profile(profile_for(self.console, settings))
        self.console.decoder.expect(self.display.profile.encoding)

    def close(self) -> None:
        self.console.on_resize = None
        self.display.close()

    def tell(self, text: str) -> None:
        self._message = text

    def announce(self, text: str) -> None:
        self.display.banner(text, palette.BANNER)
        self.beep()
        self.display.flush()

    def beep(self) -> None:
        if self.settings.beep:
            self.display.bell()

    def next_key(self) -> str | None:
        """A key that is waiting, apart from those that mean the same on every screen."""
        while self.console.keys:
            key = self.console.keys.popleft()
            self.display.banner(None)
            if key == keys.REDRAW:
                self.display.redraw()
            elif self.display.fits or key == keys.INTERRUPT:
                return key
            elif key in ("p", "P"):
                raise WantsPlain
        return None

    async def key(self, seconds: float | None = None) -> str | None:
        """Shows the screen and waits for a key. None if the time is up, or something else has happened."""
        if not self.console.keys:
            self.display.flush()
            if self.console.ended:
                raise InputEnded
            await self.console.wakeup.wait(seconds)
        return self.next_key()

    async def any_key(self) -> str:
        while (key := await self.key()) is None:
            pass
        return key

    def frame(self, heading: str, hints: str, right: str = "") -> None:
        display = self.display
        display.clear()
        display.cursor = None
        display.put(0, 0, f" {heading:<{WIDTH - 2 - len(right)}}{right} ", palette.BAR)
        display.put(23, 1, hints, palette.QUIET)

    def draw_field(self, row: int, column: int, width: int, field: Field, secret: bool = False) -> None:
        text, cursor = field.window(width)
        self.display.put(row, column, ("*" * len(text.rstrip())).ljust(width) if secret else text, palette.STRONG)
        self.display.cursor = row, column + cursor

    def _draw_message(self, message: str, otherwise: str = "", top: int = 21) -> None:
        self.display.clear(top, 22)
        for row, line in enumerate(wrap([message or otherwise])[: 23 - top], top):
            self.display.centre(row, line, palette.ACCENT if message else palette.TEXT)

    async def choose(self, menu: Menu) -> str:
        items, message = menu.items, self._message
        words = [item.word for item in items]
        at = words.index(word) if (word := self._selected.get(menu.title)) in words else 0
        letters = "or a letter in [ ]" if any(item.key for item in items) else "a letter jumps"
        hint = f"Arrows and Enter, {letters}" if self.single_keys else "Arrows or a letter, then Enter"
        self.frame(menu.title, hint + ("" if menu.front else "    Q back"))
        top = title.draw(self.display, menu.above) if menu.front else self._draw_above(menu.above, len(items))
        top = min(top, 22 - len(items)) if menu.front else top
        rows = len(items) if menu.front else 21 - top
        if not menu.front:
            self._draw_cast(top + len(items))
        while not (menu.stale and menu.stale()):
            self._draw_message(message, items[at].detail, max(top + min(rows, len(items)), 21))
            self._draw_items(items, at, top, rows)
            if (key := await self.key()) is None:
                continue
            message = self._message = ""
            if menu.on_typing and await self._begins_sentence(key, menu):
                self.console.keys.appendleft(key)
                return menu.on_typing
            keyed = next((number for number, item in enumerate(items) if item.key == key.lower()), None)
            steps = {keys.UP: -1, keys.DOWN: 1, keys.TAB: 1}
            jumps = {keys.HOME: 0, keys.END: len(items) - 1, keys.PAGE_UP: at - rows, keys.PAGE_DOWN: at + rows}
            if keyed is not None:
                at = keyed
            elif key in LEAVE or key in ("q", "Q", keys.END_OF_FILE):
                if not (menu.front and key == keys.ESCAPE):
                    self._selected.pop(menu.title, None)
                    return BACK
            elif key in steps:
                at = (at + steps[key]) % len(items)
            elif key in jumps:
                at = min(max(jumps[key], 0), len(items) - 1)
            elif len(key) == 1:  # in a long list, the next that starts with it
                at = next(
                    (
                        n % len(items)
                        for n in range(at + 1, at + len(items))
                        if not items[n % len(items)].key and items[n % len(items)].label[0] == key.upper()
                    ),
                    at,
                )
            self._selected[menu.title] = words[at]
            if key == keys.ENTER or (keyed is not None and self.single_keys):
                if menu.front:
                    del self._selected[menu.title]
                return words[at]
        return STALE

    async def _begins_sentence(self, key: str, menu: Menu) -> bool:
        """An item's letter is held for a moment, to see whether another follows it."""
        if len(key) != 1 or key == " ":
            return key == keys.PASTE
        if key.lower() not in ("q", *(item.key for item in menu.items)):
            return True
        due = time.monotonic() + PAUSE
        while not self.console.keys and (left := due - time.monotonic()) > 0:
            await self.console.wakeup.wait(left)
        return bool(self.console.keys) and len(self.console.keys[0]) == 1

    def _draw_cast(self, first_free_row: int, pose: str = "stand") -> None:
        if first_free_row <= _CAST_ROW:
            figures.draw(self.display, _CAST_ROW, 4, figures.MAC)
            figures.draw(self.display, _CAST_ROW, WIDTH - 7, figures.WANNA[pose])

    def _draw_above(self, lines: Sequence[str], items: int) -> int:
        """The last lines are the newest, so they are kept when there is not room for all."""
        lines = wrap(lines)[min(items, _LEAST_ITEMS) - 18 :]
        for row, line in enumerate(lines, 2):
            self.display.put(row, 2, line, palette.GOOD if line[:1] == ">" else palette.TEXT)
        return 2 + len(lines) + bool(lines)

    def _draw_items(self, items: Sequence[Item], at: int, top: int, rows: int) -> None:
        display = self.display
        first = at // rows * rows
        keyed = any(item.key for item in items)
        width = min(max(len(item.label) for item in items) + 4 * keyed + 4, WIDTH - 2)
        left = (WIDTH - width) // 2
        for row, number in enumerate(range(first, first + min(rows, len(items))), top):
            text = ""
            if number < len(items):
                item = items[number]
                text = (
                    f" {'>' if number == at else ' '} "
                    + (f"[{item.key.upper()}] " if item.key else "    " * keyed)
                    + item.label
                )
            display.put(row, left, text[: width - 1].ljust(width), palette.CHOSEN if number == at else palette.TEXT)
            if text and number != at and item.key:
                display.put(row, left + 3, text[3:6], palette.ACCENT)
        if len(items) > rows:
            display.put(
                23,
                WIDTH - 26,
                f"PgUp PgDn   page {at // rows + 1} of {(len(items) - 1) // rows + 1}".rjust(25),
                palette.QUIET,
            )

    async def ask(self, question: Question) -> str | None:
        self.frame("BOX OF FORTUNE", "Enter accepts    Ctrl-C goes back")
        lines = wrap([question.text], 61)
        for row, line in enumerate(lines, 10 - len(lines)):
            self.display.put(row, 9, line)
        self.display.box(11, 7, 3, 65, palette.FRAME)
        self._draw_message(self._message)
        self._message = ""
        field = Field(question.longest, editing=self.single_keys)
        while True:
            self.draw_field(12, 9, 61, field)
            key = await self.key()
            if key == keys.ENTER or key in LEAVE:
                return field.text if key == keys.ENTER else None
            if key:
                field.press(key)

    async def show(self, heading: str, lines: Sequence[str], offer: Item | None = None) -> bool:
        lines = wrap(lines, indent="  ")
        for start in range(_PAGE_ROWS, 2 * len(lines), _PAGE_ROWS):
            if lines[start - 2 : start - 1] == [""]:  # a heading is not left alone at the foot of a page
                lines.insert(start - 1, "")
        pages = max((len(lines) - 1) // _PAGE_ROWS + 1, 1)
        left = (WIDTH - max(map(len, lines), default=0)) // 2
        page = 0
        while page < pages:
            hints = "Any key goes on" + ("    Up goes back    Q leaves" if pages > 1 else "")
            hints = f"{offer.label}    {hints.replace('Any key', 'Any other key')}" if offer else hints
            self.frame(heading, hints, f"page {page + 1} of {pages}" if pages > 1 else "")
            for row, line in enumerate(lines[page * _PAGE_ROWS : (page + 1) * _PAGE_ROWS], 2):
                self.display.put(row, left, *_styled(line))
            self._draw_cast(2 + len(lines), "cheer")
            key = await self.any_key()
            if offer and key.lower() in offer.key.split():
                return True
            if key in LEAVE or key in ("q", "Q"):
                break
            page = max(page - 1, 0) if key in (keys.UP, keys.PAGE_UP, keys.LEFT) else page + 1
        return False


def _styled(line: str) -> tuple[str, str]:
    """Headings and one's own line stand out. A coloured square is two cells wide, so it is drawn as a block."""
    if line[:1] in palette.SQUARES:
        line = line[: _TEXT_WIDTH // 3]
        return "██ " * len(line), "".join(palette.SQUARES[square] * 3 for square in line)
    is_heading = line.replace(" ", "").replace("'", "").isalpha() and line.isupper()
    return line, palette.ACCENT if is_heading else palette.GOOD if line[:1] == ">" else palette.TEXT
