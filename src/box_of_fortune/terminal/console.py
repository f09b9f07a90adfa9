"""One person's terminal, over SSH, in a browser or their own: its keys, its size and a way to write to it."""

import asyncio
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from ..wakeup import Wakeup
from .keys import ENTER, XOFF, XON, KeyDecoder
from .page import Page
from .profiles import LOCALE_VARIABLES, WYSE, can_draw, detect
from .repeats import WAIT_SECONDS, RepeatFilter

WIDEST, TALLEST = 1000, 500
_ESCAPE_SECONDS = 0.3
_TURN_SECONDS = 0.001
_MOST_HELD = 64_000  # a minute of output at 9,600 baud; past it, the XON was lost


class Link(Protocol):
    """The way to a terminal: a session of the server's, or this process's own."""

    def write(self, data: bytes) -> None: ...

    async def wait_for_turn(self) -> None:
        """Lets other sessions run before this one works through more keys."""

    async def run(self, command: list[str], variables: Mapping[str, str], folder: Path | None) -> int:
        """Hands the terminal to a program until it ends. Returns its exit status."""
        ...


class InputEnded(Exception):
    """A key was needed and no more will come."""


class Console:
    """Holds the keys that are waiting, and wakes the session when one comes."""

    def __init__(
        self,
        link: Link,
        term: str | None,
        environment: Mapping[str, str],
        width: int,
        height: int,
        page: Page | None = None,
    ) -> None:
        """No `term` means no pty: nothing is echoed and lines end as they do in a file. Only a browser has a page."""
        self.link, self.page = link, page
        self.has_pty = term is not None
        self.term = term or ""
        self.locale = next((environment[name] for name in LOCALE_VARIABLES if environment.get(name)), "")
        self.no_colour = bool(environment.get("NO_COLOR"))
        self.keys: list[str] = []  # a deque would take 700 bytes more for each player
        self.ended = False
        self.wakeup = Wakeup()
        self.on_resize: Callable[[], None] | None = None
        profile = detect(self.term, "")
        self.flow_control = profile.flow_control
        self.decoder = KeyDecoder(wyse=profile.codes is WYSE)
        self._repeats = RepeatFilter()
        self._pause: asyncio.TimerHandle | None = None
        self._held: bytearray | None = None  # output, between XOFF and XON
        self._turn_ends = 0.0
        self.resize(width, height)

    @property
    def dumb(self) -> bool:
        return not self.has_pty or not can_draw(self.term)

    @property
    def touch(self) -> bool:
        """It is a phone, so buttons take the place of lists and key hints."""
        return bool(self.page and self.page.touch)

    def write(self, data: bytes) -> None:
        if self._held is None:
            self.link.write(data)
            return
        self._held += data
        if len(self._held) > _MOST_HELD:
            self.release_output()

    def release_output(self) -> None:
        held, self._held = self._held, None
        if held:
            self.link.write(bytes(held))

    def resize(self, width: int, height: int) -> None:
        # A client that does not know its size says 0.
        self.width, self.height = min(width or 80, WIDEST), min(height or 24, TALLEST)
        if self.on_resize:
            self.on_resize()

    def feed(self, data: bytes) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
        if self.flow_control and data.rfind(XOFF) > data.rfind(XON):
            self._held = self._held or bytearray()
        elif XON in data:
            self.release_output()
        now, typed = time.monotonic(), self.decoder.feed(data)
        if not self.keys:
            self._turn_ends = now + _TURN_SECONDS
        self.keys += self._repeats.feed(typed, now) if self.has_pty else typed
        if self.decoder.waiting or self._repeats.waiting:
            seconds = _ESCAPE_SECONDS if self.decoder.waiting else WAIT_SECONDS
            self._pause = asyncio.get_running_loop().call_later(seconds, self._paused)
        self.wakeup.wake()

    async def pace(self, flush: Callable[[], None]) -> None:
        """Call it before acting on a key that was waiting. Keys pile up while a session is busy."""
        if time.monotonic() > self._turn_ends:
            flush()
            await self.link.wait_for_turn()
            self._turn_ends = time.monotonic() + _TURN_SECONDS

    def take_back_typing(self) -> bytes:
        """What was typed ahead, for a program that is taking the terminal over."""
        typed = "".join("\n" if key == ENTER else key for key in self.keys if len(key) == 1 or key == ENTER)
        self.keys.clear()
        return typed.encode()

    def end_input(self) -> None:
        self.keys += self._repeats.release()
        self.ended = True
        self.wakeup.wake()

    def _paused(self) -> None:
        self.keys += self._repeats.release() + self.decoder.pause()
        self.wakeup.wake()
