"""A canvas on somebody's terminal: sends what has changed, in one write."""

import asyncio
import textwrap

from .canvas import BLANK_STYLES, BLANK_TEXT, HEIGHT, WIDTH, Canvas
from .console import Console
from .encoder import encoder_for
from .profiles import CHARSETS, WYSE, Profile
from .style import NORMAL

_REDRAW_SECONDS = 0.25
TOO_SMALL = "This window is {}x{} and the game needs 80x24. Make it larger, or press P for plain mode."


class Display(Canvas):
    __slots__ = (
        "_banner",
        "_bell",
        "_console",
        "_due",
        "_encoder",
        "_left",
        "_redrawn",
        "_shown_cursor",
        "_shown_styles",
        "_shown_text",
        "_top",
        "cursor",
        "fits",
    )

    def __init__(self, console: Console, profile: Profile) -> None:
        super().__init__()
        self._console = console
        self._encoder = encoder_for(profile)
        self._banner: tuple[str, str] | None = None
        self._bell = False
        self._due: asyncio.TimerHandle | None = None
        self._redrawn = 0.0
        self.cursor: tuple[int, int] | None = None
        self._start(profile.codes.enter)

    @property
    def profile(self) -> Profile:
        return self._encoder.profile

    def change_profile(self, profile: Profile) -> None:
        if profile != self.profile:
            self._encoder = encoder_for(profile)
            self._start()

    def redraw(self) -> None:
        """Soon, and only so often: a dragged window or a held key asks faster than screens can be sent."""
        loop = asyncio.get_running_loop()
        wait = max(self._redrawn + _REDRAW_SECONDS - loop.time(), 0)
        self._due = self._due or loop.call_later(wait, self._redraw_now)

    def _redraw_now(self) -> None:
        self._due, self._redrawn = None, asyncio.get_running_loop().time()
        self._start()
        self.flush()

    def _start(self, first: bytes = b"") -> None:
        console, codes = self._console, self.profile.codes
        self.fits = console.width > WIDTH and console.height >= HEIGHT
        centred = codes is not WYSE  # its addresses stop at column 95
        self._top, self._left = (
            ((console.height - HEIGHT) // 2, (console.width - WIDTH - 1) // 2) if centred else (0, 0)
        )
        self._shown_text, self._shown_styles = [BLANK_TEXT] * HEIGHT, [BLANK_STYLES] * HEIGHT
        self._shown_cursor: tuple[int, int] | None = None
        self.dirty = dict.fromkeys(range(HEIGHT), (0, WIDTH))
        first += codes.prepare_graphics if CHARSETS[self.profile.charset].shifted else b""
        notice = (
            []
            if self.fits
            else textwrap.wrap(TOO_SMALL.format(console.width, console.height), max(console.width - 1, 1))
        )
        console.write(first + codes.hide_cursor + codes.clear + "\r\n".join(notice[: console.height]).encode())

    def bell(self) -> None:
        self._bell = True

    def banner(self, text: str | None, style: str = NORMAL) -> None:
        """Lay a line over the top row, whatever is drawn there, until it is taken away."""
        if text or self._banner:
            self._banner = (text.center(WIDTH)[:WIDTH], style * WIDTH) if text else None
            self.dirty[0] = (0, WIDTH)

    def flush(self) -> None:
        if not self.fits:
            return
        profile, changes = self._encoder.profile, self._encoder.changes
        move = profile.codes.move
        out: list[bytes] = []
        for row, (start, end) in self.dirty.items():
            text, styles = self._banner if row == 0 and self._banner else (self.text[row], self.styles[row])
            old_text, old_styles = self._shown_text[row], self._shown_styles[row]
            if text != old_text or styles != old_styles:
                if profile.field_attributes:
                    start, end = 0, WIDTH
                for offset, data in changes(
                    old_text[start:end], old_styles[start:end], text[start:end], styles[start:end]
                ):
                    out += (move(self._top + row, self._left + start + offset), data)
            self._shown_text[row], self._shown_styles[row] = text, styles
        self.dirty.clear()
        if self.cursor and (out or self.cursor != self._shown_cursor):
            out.append(move(self._top + self.cursor[0], self._left + self.cursor[1]))
        if bool(self.cursor) != bool(self._shown_cursor):
            out.insert(
                len(out) if self.cursor else 0, profile.codes.show_cursor if self.cursor else profile.codes.hide_cursor
            )
        self._shown_cursor = self.cursor
        if self._bell:
            out.append(b"\a")
            self._bell = False
        if out:
            self._console.write(b"".join(out))

    def close(self) -> None:
        if self._due:
            self._due.cancel()
        codes = self.profile.codes
        self._console.write(codes.clear + codes.leave + codes.show_cursor)
