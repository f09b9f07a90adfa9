"""Lines out and lines in. No escape codes, and nothing typed ahead is lost."""

import re
import textwrap
from collections.abc import Callable, Sequence

from ...settings.game import Settings
from ...terminal import keys
from ...terminal.console import Console, InputEnded
from ...terminal.field import Field, PastedText
from ...terminal.profiles import nearest_in
from ...text import excerpt, harmless, one_cell_each
from ..terminals import profile_for
from ..ui import BACK, STALE, Item, Menu, Question

QUIT = "\x03"  # the line that Ctrl-C gives
_LONGEST_LINE, _NARROWEST = 300, 19


def _option(item: Item) -> str:
    label = " ".join(item.label.split())
    if label.lower() == item.word.lower():
        return f"{item.word}: {item.detail}" if item.detail else item.word
    return f"{item.word}: {label.removeprefix(item.word + ' ')}" + (f". {item.detail}" if item.detail else "")


class PlainUi:
    """Prints lines and reads them, echoing what is typed if there is a pty."""

    def __init__(self, console: Console, settings: Settings) -> None:
        self.console = console
        self._newline = "\r\n" if console.has_pty else "\n"
        self._unsent: list[str] = []
        self._field = Field(_LONGEST_LINE, editing=False)
        self._prompt = ""  # that the cursor is after
        self._last_menu: tuple[str, list[str]] = ("", [])

        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        # A script is given UTF-8 whatever its locale.
        scripted = not self.console.has_pty and settings.charset == "AUTO"
        self._encoding = "utf-8" if scripted else profile_for(self.console, settings).encoding
        self.console.decoder.expect(self._encoding)

    def add(self, *lines: str) -> None:
        """Lines to go out with the next flush, in one write."""
        self._end_prompt()
        self._unsent += (part + self._newline for line in lines for part in self._wrapped(harmless(line)))

    def _wrapped(self, line: str) -> list[str]:
        """A script reads whole lines, and so must anyone who copies a command. A browser wraps for itself."""
        width, wraps = self.console.width - 1, self.console.has_pty and not self.console.page
        if len(line) <= width or not wraps or width < _NARROWEST or line.startswith("ssh "):
            return [line]
        return textwrap.wrap(line, width, break_on_hyphens=False, subsequent_indent="    " * line.startswith(" "))

    def flush(self) -> None:
        if self._unsent:
            text = "".join(self._unsent)
            if self._encoding != "utf-8":
                text = re.sub(r"[^\0-\x7f]", lambda found: nearest_in(self._encoding)[ord(found[0])], text)
            self.console.write(data := text.encode(self._encoding))
            if self.console.page:
                self.console.page.add_to_transcript(data)
            self._unsent.clear()

    def print(self, *lines: str) -> None:
        self.add(*lines)
        self.flush()

    def _end_prompt(self) -> None:
        if self._prompt:
            self._unsent.append(self._newline)
            self._prompt = ""

    def typed_ahead(self) -> str | None:
        """The next whole line, if it is here already. It stays to be read."""
        field = Field(_LONGEST_LINE, self._field.text, editing=False)
        for key in self.console.keys:
            if key in (keys.ENTER, keys.INTERRUPT):
                return field.text if key == keys.ENTER else QUIT
            field.press(key)
        return None

    async def read_line(self, word: str, until: Callable[[], bool] | None = None, secret: bool = False) -> str | None:
        """None if `until` came true first; what had been typed is kept for the next time."""
        console, field = self.console, self._field
        echo = console.has_pty and not secret
        if console.keys:
            await console.pace(self.flush)
        while True:
            if self._prompt != word:
                self._end_prompt()
                self._unsent.append(f"{word and f'{word}> '}{one_cell_each(field.text) if echo else ''}")
                self._prompt = word
            while console.keys:
                key, before = console.keys.pop(0), field.text
                if key in (keys.ENTER, keys.INTERRUPT) or (key == keys.END_OF_FILE and not before):
                    line = self._take_line()
                    return line if key == keys.ENTER else QUIT
                field.press(" " if key == keys.TAB else key)
                if echo:
                    self._unsent.append(
                        one_cell_each(field.text[len(before) :]) + "\b \b" * (len(before) - len(field.text))
                    )
            self.flush()
            if until and until():
                return None
            if console.ended:
                if field.text:
                    return self._take_line()
                raise InputEnded
            await console.wakeup.wait()

    def _take_line(self) -> str:
        line, self._field.text, self._field.at = self._field.text, "", 0
        self._end_prompt()
        return line

    async def choose(self, menu: Menu) -> str:
        options = [_option(item) for item in menu.items]
        if not menu.front:
            options.append(f"{BACK}: Leave this menu")
        lines = [menu.title, *filter(None, menu.above), *menu.news, *options]
        # A menu that refreshes itself says only what is new.
        title, said = self._last_menu
        self.add(*(line for line in lines if not (menu.stale and title == menu.title and line in said)))
        self._last_menu = menu.title, lines
        words = [item.word for item in menu.items]
        while (line := await self.read_line("menu", menu.stale)) is not None:
            typed = line.strip().lower()
            keyed = [
                item.word for item in menu.items if typed in (item.word.lower(), item.label.lower(), item.key or None)
            ]
            keyed += [word for word in menu.unlisted if typed == word.lower()] * (not keyed)
            found = keyed or [word for word in words if typed and word.lower().startswith(typed)]
            if len(found) == 1:
                return found[0]
            if typed in (QUIT, BACK, "quit"):
                return BACK
            if typed:
                self.add(f"There is no '{excerpt(line, 20)}' here. Type one of: {', '.join(words[:50])}.")
        return STALE

    async def ask(self, question: Question) -> str | None:
        self.add(question.text)
        line = await self.read_line(question.word, question.stale)
        return None if line == QUIT else line

    async def take_text(self, request: str) -> str:
        self.print(request, "End it with a line that has only a dot.")
        text, console = PastedText(until_dot=True), self.console
        while not (console.keys and text.press(console.keys.pop(0), 0)):
            if not console.keys:
                if console.ended:
                    raise InputEnded
                await console.wakeup.wait()
        return "".join(text.parts)

    async def show(self, heading: str, lines: Sequence[str], offer: Item | None = None) -> bool:
        self.add(heading, *filter(None, lines))
        return False

    def tell(self, text: str) -> None:
        self.add(text)

    def announce(self, text: str) -> None:
        self.print(text)
        self.console.wakeup.wake()

    def close(self) -> None:
        self.print()
