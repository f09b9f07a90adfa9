"""Keys, menus, questions and pages on a full screen."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from ...settings.game import Settings
from ...terminal import keys
from ...terminal.canvas import Rect
from ...terminal.console import Console, InputEnded
from ...terminal.display import Display
from ...terminal.field import Field, PastedText
from ...terminal.page import Button
from ...text import harmless, one_cell_each
from ..terminals import profile_for
from ..ui import BACK, STALE, Item, Menu, Question, WantsPlain
from . import figures, menus, palette
from .prose import draw_message, fitted, styled, text_area, wrap
from .word_guard import PAUSE

LEAVE = (keys.INTERRUPT, keys.ESCAPE)
_BETWEEN_LETTERS = 0.8  # seconds, at most
_BACK_BUTTON = Button("Back", keys.ESCAPE, "tool")


class FullUi:
    """Owns the display while a person has the full screen."""

    def __init__(self, console: Console, settings: Settings) -> None:
        self.console, self.settings = console, settings
        self.touch = console.touch
        self.display = Display(console, profile_for(console, settings))
        console.decoder.expect(self.display.profile.encoding)
        self._message = ""
        self._typing_until = 0.0  # when a phrase that is being typed will seem to have ended
        self._selected: dict[str, str] = {}  # each menu's highlight, by title
        console.on_resize = self.display.redraw

    @property
    def single_keys(self) -> bool:
        return self.settings.input == "INFLD" or bool(self.console.page)

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.display.change_profile(profile_for(self.console, settings))
        self.console.decoder.expect(self.display.profile.encoding)

    def close(self) -> None:
        self.console.on_resize = None
        self.offer([])
        self.display.close()

    def offer(
        self, buttons: Sequence[Button], field: Field | None = None, label: str = "", secret: bool = False
    ) -> None:
        """Every screen says what can be tapped or typed on it, though only a browser is told."""
        if self.console.page:
            self.console.page.offer(buttons, field, label, secret)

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
            key, page = self.console.keys.pop(0), self.console.page
            if isinstance(key, keys.Tapped) and not (page and page.offers(key)):  # its button has gone
                continue
            if page and key == keys.ENTER:
                page.field_was_sent()
            if key != " ":
                self._typing_until = time.monotonic() + _BETWEEN_LETTERS if len(key) == 1 else 0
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
        if self.console.keys:
            await self.console.pace(self.display.flush)
        else:
            self.display.flush()
            if self.console.ended:
                raise InputEnded
            await self.console.wakeup.wait(seconds)
        return self.next_key()

    async def let_typing_end(self) -> None:
        """Drops the rest of an answer whose game has ended, or it would choose things in the next menu."""
        while (left := self._typing_until - time.monotonic()) > 0 and not self.console.ended:
            await self.key(left)

    async def any_key(self, draw: Callable[[], object]) -> str:
        """Draws again whenever something else happens, such as a change of the window's size."""
        while True:
            draw()
            if (key := await self.key()) is not None:
                return key

    @property
    def page(self) -> Rect:
        return text_area(self.display.area)

    def frame(self, heading: str, hints: Sequence[str], right: str = "") -> None:
        """Clears the screen for a page. The last hints are left out if there is no room for them."""
        display, hints = self.display, [] if self.touch else list(hints)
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

    def _draw_menu(self, menu: Menu, at: int, message: str) -> int:
        """Returns how many items show at once."""
        listed = () if self.touch else menu.items
        letters = "or a letter in [ ]" if any(item.key for item in listed) else "a letter jumps"
        hints = ["Arrows and Enter", letters] if self.single_keys else ["Arrows or a letter, then Enter"]
        self.frame(menu.title, [*["Q back"] * (not menu.front), *hints])
        rect = menus.draw(self.display, menu, listed, at, message)
        if self.console.page:
            rows = dict(
                zip(range(at - at % max(rect.height, 1), len(listed)), range(rect.top, rect.bottom), strict=False)
            )
            buttons = [Button(item.label, item.word, "item", row=rows.get(n, -1)) for n, item in enumerate(menu.items)]
            has_way_out = menu.front or any(item.word in (BACK, "leave") for item in menu.items)
            self.offer(buttons + [_BACK_BUTTON] * (not has_way_out))
        return rect.height

    async def choose(self, menu: Menu) -> str:
        items, message = menu.items, self._message
        words = [item.word for item in items]
        at = words.index(word) if (word := self._selected.get(menu.title)) in words else 0
        while not (menu.stale and menu.stale()):
            rows = self._draw_menu(menu, at, message)
            if (key := await self.key()) is None:
                continue
            message = self._message = ""
            if isinstance(key, keys.Tapped) and key in words:
                return key
            if menu.on_typing and await self._begins_sentence(key, menu):
                self.console.keys.insert(0, key)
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
            draw_message(self.display, below, message)
            self.offer([_BACK_BUTTON], field, question.word.title())
            self.draw_field(box.top + 1, box.left + 2, box.width - 4, field)

        while not (question.stale and question.stale()):
            draw()
            if (key := await self.key()) == keys.ENTER:
                return field.text
            if key in LEAVE:
                break
            field.press(key or "")
        return None

    async def take_text(self, request: str) -> str:
        text, field = PastedText(), Field(1000)

        def draw() -> None:
            if text.parts and self.console.keys:  # more of it is waiting
                return
            self.frame("Paste your list", ["Enter when it is all here", "Ctrl-C goes back"])
            self.offer([Button("Done", keys.END_OF_FILE), _BACK_BUTTON], field, "Paste here")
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
            for part in [line] if line[:1] in palette.SQUARES else fitted([line], rect.width, "  "):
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
        last = number >= len(pages) - 1
        self.offer(
            [
                *([Button(offer.detail, offer.key.split()[-1])] if offer else []),
                Button("Done" if last else "Next page", " ", "minor" if offer else "move"),
                *[Button("Page before", keys.UP, "tool")] * (number > 0),
                *[Button("Close", keys.ESCAPE, "tool")] * (not last),
            ]
        )
        rect = self.page.centred(self.page.height, max(len(line) for page in pages for line in [*page, ""]))
        for row, line in enumerate(shown, rect.top):
            self.display.put(row, rect.left, *styled(line))
        figures.draw_both(self.display, self.page.cut_top(len(shown))[1], "cheer")
