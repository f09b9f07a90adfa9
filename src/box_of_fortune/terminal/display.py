"""A canvas on somebody's terminal: sends what has changed, in one write."""

import asyncio
import textwrap
from functools import lru_cache

from .canvas import Art, Canvas, Strokes
from .console import Console
from .encoder import encoder_for
from .profiles import CHARSETS, WYSE, Profile
from .style import NORMAL

_REDRAW_SECONDS = 0.25
_BLOCKS: dict[str, Art] = {"UTF8": "quarters", "CP437": "halves"}
SMALLEST, LARGEST = (40, 16), (256, 80)  # in a larger window, it is in the middle
_WYSE = 80, 24  # its addresses stop at column 95
TOO_SMALL = "This window is {}x{} and the game needs 40x16. Make it larger, or press P for plain mode."


@lru_cache(maxsize=512)
def _shared(row: str) -> str:
    """Returns an equal string that others may hold already. Most rows are the same on many screens."""
    return row


class Display(Canvas):
    """A canvas that knows what its terminal is showing, and sends the difference."""

    def __init__(self, console: Console, profile: Profile) -> None:
        super().__init__(0, 0)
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
        before = self.area
        self._start()
        if self.area is before:
            self.flush()
        else:
            self._console.wakeup.wake()  # for whatever is showing to be laid out again

    def _start(self, first: bytes = b"") -> None:
        console, profile, codes = self._console, self.profile, self.profile.codes
        size = console.width, console.height
        self.fits = size[0] >= SMALLEST[0] and size[1] >= SMALLEST[1]
        columns, rows = map(min, map(max, size, SMALLEST), _WYSE if codes is WYSE else LARGEST)
        self._top, self._left = (0, 0) if codes is WYSE else ((size[1] - rows) // 2, (size[0] - columns) // 2)
        art: Art = (
            "lines" if not profile.colours else "tiles" if console.page else _BLOCKS.get(profile.charset, "lines")
        )
        # The last column stays empty: writing there wraps or scrolls some terminals.
        if (columns - 1, rows, art) != (self.width, self.area.height, self.art):
            Canvas.__init__(self, columns - 1, rows, art)
        self._shown = Canvas(self.width, rows)
        if profile.colours:  # every cell is written, since not every terminal clears in the background colour
            self._shown.text = [_shared("\0" * self.width)] * rows
        self._light: Strokes = ()
        self._next_light: tuple[Strokes, Strokes] | None = None
        self._shown_cursor: tuple[int, int] | None = None
        self.dirty = dict.fromkeys(range(rows), (0, self.width))
        first += codes.prepare_graphics if CHARSETS[self.profile.charset].shifted else b""
        notice = (
            []
            if self.fits
            else textwrap.wrap(TOO_SMALL.format(console.width, console.height), max(console.width - 1, 1))
        )
        console.write(
            first
            + codes.hide_cursor
            + (self._encoder.clear if self.fits else codes.clear)
            + "\r\n".join(notice[: console.height]).encode()
        )

    def bell(self) -> None:
        self._bell = True

    def banner(self, text: str | None, style: str = NORMAL) -> None:
        """Lay a line over the top row, whatever is drawn there, until it is taken away."""
        if text or self._banner:
            self._banner = (text, style) if text else None
            self.dirty[0] = (0, self.width)

    def move_light(self, off: Strokes, on: Strokes) -> None:
        """A spin is most of what a server draws, so its frames are sent ready-made and never compared."""
        if self._encoder.profile.field_attributes:
            super().move_light(off, on)
        elif self.fits:
            self._next_light = off, on

    def flush(self) -> None:
        if not self.fits:
            return
        out = self._changes() if self.dirty or (self._light and not self._next_light) else b""
        if light := self._next_light:
            out += self._encoder.strokes(self._top, self._left, *light)
            self._light, self._next_light = light[1], None
        if self.cursor or self._shown_cursor:
            out = self._with_cursor(out)
        if self._bell:
            out, self._bell = out + b"\a", False
        if out:
            self._console.write(out)

    def _changes(self) -> bytes:
        shown, profile, changes = self._shown, self._encoder.profile, self._encoder.changes
        for row, column, text, style in self._light:  # it is on the screen, and the canvas decides if it stays
            shown.put(row, column, text, style)
            self.dirty[row] = 0, self.width
        self._light = ()
        out: list[bytes] = []
        for row, (start, end) in self.dirty.items():
            text, styles = self.text[row], self.styles[row] = _shared(self.text[row]), _shared(self.styles[row])
            if row == 0 and self._banner:
                text, styles = self._banner[0].center(self.width)[: self.width], self._banner[1] * self.width
            old_text, old_styles = shown.text[row], shown.styles[row]
            if text != old_text or styles != old_styles:
                part = slice(0, self.width) if profile.field_attributes else slice(start, end)
                for offset, data in changes(old_text[part], old_styles[part], text[part], styles[part]):
                    out += (profile.codes.move(self._top + row, self._left + part.start + offset), data)
            shown.text[row], shown.styles[row] = text, styles
        self.dirty.clear()
        return b"".join(out)

    def _with_cursor(self, out: bytes) -> bytes:
        codes, cursor, was = self.profile.codes, self.cursor, self._shown_cursor
        self._shown_cursor = cursor
        if not cursor:
            return codes.hide_cursor + out
        if out or cursor != was:
            out += codes.move(self._top + cursor[0], self._left + cursor[1])
        return out if was else out + codes.show_cursor

    def close(self) -> None:
        if self._due:
            self._due.cancel()
        codes = self.profile.codes
        self._console.write(codes.clear + codes.leave + codes.show_cursor)
