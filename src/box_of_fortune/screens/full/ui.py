"""Keys, menus, questions and pages on a full screen."""

import re
import textwrap
import time
from collections.abc import Callable, Sequence
from functools import partial

from ...settings.game import Settings
from ...terminal import keys
from ...terminal.canvas import Rect
from ...terminal.console import Console, InputEnded
from ...terminal.display import Display
from ...terminal.field import Field, PastedText
from ...text import harmless, one_cell_each
from ..terminals import profile_for
from ..ui import BACK, STALE, Item, Menu, Question, WantsPlain
from . import board, figures, palette, title
from .word_guard import PAUSE

LEAVE = (keys.INTERRUPT, keys.ESCAPE)
_TALLEST_TEXT, _WIDEST_TEXT = 32, 96
_LEAST_ITEMS = 4


def wrap(lines: Sequence[str], width: int, indent: str = "") -> list[str]:
    return [
        part
        for line in map(one_cell_each, lines)
        for part in ([line] if len(line) <= width else textwrap.wrap(line, width, subsequent_indent=indent))
    ]


def _fitted(lines: Sequence[str], width: int, indent: str = "") -> list[str]:
    """In a narrow window, a table loses its padding before it is wrapped."""
    return wrap([re.sub(r"(?<=\S)  +", "  ", line) if len(line) > width else line for line in lines], width, indent)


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

    async def any_key(self, draw: Callable[[], object]) -> str:
        """Draws again whenever something else happens, such as a change of the window's size."""
        while True:
            draw()
            if (key := await self.key()) is not None:
                return key

    @property
    def page(self) -> Rect:
        """The part of the window that has text in it: all but the top and foot lines, and not too wide to read."""
        area = self.display.area
        return area.inset(1 + (area.height >= 24), 1 + (area.width >= 79)).centred(_TALLEST_TEXT, _WIDEST_TEXT)

    def frame(self, heading: str, hints: Sequence[str], right: str = "") -> None:
        """Clears the screen for a page. The last hints are left out if there is no room for them."""
        display, hints = self.display, list(hints)
        display.clear(display.area)
        display.cursor = None
        display.put(0, 0, f" {heading:<{display.width - 2 - len(right)}}{right} ", palette.BAR)
        while len("   ".join(hints)) >= display.width and len(hints) > 1:
            del hints[-1]
        display.put(display.area.bottom - 1, 1, "   ".join(hints), palette.QUIET)

    def draw_field(self, row: int, column: int, width: int, field: Field, secret: bool = False) -> None:
        text, cursor = field.window(width)
        self.display.put(row, column, ("*" * len(text.rstrip())).ljust(width) if secret else text, palette.STRONG)
        self.display.cursor = row, column + cursor

    def _draw_message(self, rect: Rect, message: str, otherwise: str = "") -> None:
        for row, line in zip(range(rect.top, rect.bottom), wrap([message or otherwise], rect.width), strict=False):
            self.display.centre(row, rect, line, palette.ACCENT if message else palette.TEXT)

    def _draw_menu(self, menu: Menu, at: int, message: str) -> int:
        """Returns how many items show at once."""
        display, items, page = self.display, menu.items, self.page
        page = page._replace(height=min(display.area.bottom - 1 - page.top, page.height + 1))
        said = len(wrap([message], page.width)) if message else 0
        note, rest = page.cut_bottom(max(said, 2 if page.height > len(items) + 8 or not menu.front else 0))
        above, sign = _fitted([*menu.above, *menu.news], page.width), None
        if menu.front:
            rest = Rect(1, 0, rest.bottom - 1, display.width).centred(len(items) + len(above) + 14, display.width)
            listed, top = rest.cut_bottom(len(items) + (rest.height > len(items) + len(above) + 8))
            listed = listed.cut_bottom(len(items))[0]
        else:
            spare = rest.height - len(above) - len(items) - 1
            if menu.banner and spare >= 4:
                sign, rest = rest.cut_top(min(spare, 10))
            if len(above) > (room := rest.height - 1 - min(len(items), _LEAST_ITEMS)):
                news = _fitted(menu.news, page.width)[-(room // 3) :]
                above = [*above[: room - len(news) - 1], "(PgUp shows all of this.)", *news]
            top, listed = rest.cut_top(len(above) + bool(above))
        letters = "or a letter in [ ]" if any(item.key for item in items) else "a letter jumps"
        hints = ["Arrows and Enter", letters] if self.single_keys else ["Arrows or a letter, then Enter"]
        pages = f"page {at // listed.height + 1} of {(len(items) - 1) // listed.height + 1}"
        self.frame(menu.title, [*["Q back"] * (not menu.front), *hints], pages * (len(items) > listed.height))
        if menu.front:
            title.draw(display, top, above)
        else:
            for row, line in enumerate(above, top.top):
                display.put(row, page.centred(1, max(map(len, above))).left, *_styled(line))
            if sign and (
                code := board.fit(menu.banner, sign.cut_bottom(1)[1], display.art == "quarters", (len(menu.banner),))
            ):
                board.draw(display, code, menu.banner)
            self._draw_cast(listed.cut_top(len(items))[1])
        self._draw_items(items, at, listed)
        self._draw_message(note, message, items[at].detail)
        return listed.height

    async def choose(self, menu: Menu) -> str:
        items, message = menu.items, self._message
        words = [item.word for item in items]
        at = words.index(word) if (word := self._selected.get(menu.title)) in words else 0
        while not (menu.stale and menu.stale()):
            rows = self._draw_menu(menu, at, message)
            if (key := await self.key()) is None:
                continue
            message = self._message = ""
            if menu.on_typing and await self._begins_sentence(key, menu):
                self.console.keys.appendleft(key)
                return menu.on_typing
            keyed = next((number for number, item in enumerate(items) if item.key == key.lower()), None)
            steps = {keys.UP: -1, keys.DOWN: 1, keys.TAB: 1}
            jumps = {keys.HOME: 0, keys.END: len(items) - 1, keys.PAGE_UP: at - rows, keys.PAGE_DOWN: at + rows}
            if key == keys.PAGE_UP and not at and menu.above:
                await self.show(menu.title, [*menu.above, *menu.news])
            elif keyed is not None:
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

    def _draw_cast(self, room: Rect, pose: str = "stand") -> None:
        if room.height >= 3:
            figures.draw(self.display, room.bottom - 3, room.left + 2, figures.MAC)
            figures.draw(self.display, room.bottom - 3, room.right - 5, figures.WANNA[pose])

    def _draw_items(self, items: Sequence[Item], at: int, rect: Rect) -> None:
        display, first, keyed = self.display, at // rect.height * rect.height, any(item.key for item in items)
        _, left, _, width = rect.centred(1, max(len(item.label) for item in items) + 4 * keyed + 4)
        for row, (number, item) in zip(range(rect.top, rect.bottom), [*enumerate(items)][first:], strict=False):
            key = f"[{item.key.upper()}] " if item.key else "    " * keyed
            text = f" {' >'[number == at]} {key}{one_cell_each(item.label)}"
            display.put(row, left, text[:width].ljust(width), palette.CHOSEN if number == at else palette.TEXT)
            if number != at:
                display.put(row, left + 3, key, palette.ACCENT)

    async def ask(self, question: Question) -> str | None:
        field, message, self._message = Field(question.longest, editing=self.single_keys), self._message, ""

        def draw() -> None:
            self.frame("BOX OF FORTUNE", ["Enter accepts", "Ctrl-C goes back"])
            lines = wrap([question.text], min(self.page.width, 65) - 4)
            above, rest = self.page.centred(len(lines) + 6, 65).cut_top(len(lines))
            for row, line in enumerate(lines, above.top):
                self.display.put(row, above.left + 2, line)
            box, below = rest.cut_top(3)
            self.display.box(box, palette.FRAME)
            self._draw_message(below, message)
            self.draw_field(box.top + 1, box.left + 2, box.width - 4, field)

        while (key := await self.any_key(draw)) != keys.ENTER:
            if key in LEAVE:
                return None
            field.press(key)
        return field.text

    async def take_text(self, request: str) -> str:
        text = PastedText()

        def draw() -> None:
            self.frame("Paste your list", ["Enter when it is all here", "Ctrl-C goes back"])
            lines, rect = wrap([request, ""], self.page.width), self.page
            tail = "".join(text.parts[-2000:])[-2000:].expandtabs().splitlines()[len(lines) - rect.height :]
            for row, line in enumerate(lines + tail, rect.top):
                self.display.put(
                    row,
                    rect.left,
                    one_cell_each(harmless(line)),
                    palette.GOOD if row >= rect.top + len(lines) else palette.TEXT,
                )

        while not text.press(await self.any_key(draw), time.monotonic()):
            pass
        return "".join(text.parts)

    async def show(self, heading: str, lines: Sequence[str], offer: Item | None = None) -> bool:
        number = 0
        while number < len(self._pages(lines)):
            key = await self.any_key(partial(self._draw_page, heading, lines, number, offer))
            if offer and key.lower() in offer.key.split():
                return True
            if key in LEAVE or key in ("q", "Q"):
                break
            number = max(number - 1, 0) if key in (keys.UP, keys.PAGE_UP, keys.LEFT) else number + 1
        return False

    def _pages(self, lines: Sequence[str]) -> list[list[str]]:
        rect, pages = self.page, [list[str]()]
        for line in lines:
            for part in [line] if line[:1] in palette.SQUARES else _fitted([line], rect.width, "  "):
                # A heading is not left alone at the foot of a page.
                if len(pages[-1]) >= rect.height - (pages[-1][-1:] == [""]):
                    pages.append([])
                pages[-1].append(part)
        return pages

    def _draw_page(self, heading: str, lines: Sequence[str], number: int, offer: Item | None) -> None:
        pages = self._pages(lines)
        shown, several = pages[min(number, len(pages) - 1)], len(pages) > 1
        hints = [offer.label, "Any other key goes on"] if offer else ["Any key goes on"]
        self.frame(
            heading, hints + ["Up goes back", "Q leaves"] * several, f"page {number + 1} of {len(pages)}" * several
        )
        rect = self.page.centred(self.page.height, max(len(line) for page in pages for line in [*page, ""]))
        for row, line in enumerate(shown, rect.top):
            self.display.put(row, rect.left, *_styled(line))
        self._draw_cast(self.page.cut_top(len(shown))[1], "cheer")


def _styled(line: str) -> tuple[str, str]:
    """Headings and one's own line stand out. A coloured square is two cells wide, so it is drawn as a block."""
    if line[:1] in palette.SQUARES:
        return "██ " * len(line), "".join(palette.SQUARES[square] * 3 for square in line)
    is_heading = line.replace(" ", "").replace("'", "").isalpha() and line.isupper()
    return line, palette.ACCENT if is_heading else palette.GOOD if line[:1] == ">" else palette.TEXT
