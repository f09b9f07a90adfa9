"""What comes and goes round a game: key hints, news, chat, the log, notices and the countdown."""

import math
import time

from ...table.view import Power
from ...terminal.canvas import Rect
from ..client import TableClient
from . import palette
from .picture import GamePicture
from .prompt import CLOCK_WIDTH
from .prose import wrap
from .ui import FullUi

_READING_SECONDS, _NEWS_SECONDS, _CHAT_SECONDS = 10, 5, 20
_TURN_CLOCK_SHOWS = 20  # seconds before it runs out


class Footer:
    """Holds each passing line until it has been up long enough."""

    __slots__ = (
        "_chat_until",
        "_client",
        "_hints",
        "_news",
        "_news_until",
        "_notices",
        "_notices_until",
        "_picture",
        "_shows_ticket",
    )

    def __init__(self, picture: GamePicture, client: TableClient, ui: FullUi) -> None:
        self._picture, self._client, self._hints = picture, client, not ui.touch
        self._shows_ticket = client.shows_ticket(ui.console)
        self._notices: tuple[str, ...] = ()
        self._news = ""
        self._notices_until = self._news_until = self._chat_until = math.inf

    def add_notice(self, text: str) -> None:
        self._notices, self._notices_until = (*self._notices[-20:], text), time.time() + _READING_SECONDS

    def dismiss_notices(self) -> None:
        if self._notices:
            self._notices_until = 0

    def add_news(self, text: str) -> None:
        self._news, self._news_until = text, time.time() + _NEWS_SECONDS

    def add_chat(self) -> None:
        if not self._picture.layout.chat.height:
            self._news, self._chat_until = "", time.time() + _CHAT_SECONDS

    @property
    def _due(self) -> float:
        return min(self._notices_until, self._news_until, self._chat_until)

    def retire(self) -> bool:
        """Forget what has been up long enough. Says whether there was any."""
        now, due = time.time(), self._due
        if self._notices_until <= now:
            self._notices, self._notices_until = (), math.inf
        if self._news_until <= now:
            self._news, self._news_until = "", math.inf
        if self._chat_until <= now:
            self._chat_until = math.inf
        return due <= now

    def draw(self) -> None:
        """One line takes the foot. More cover the podiums, and never the prompt."""
        canvas, layout, client = self._picture.canvas, self._picture.layout, self._client
        foot, cover = layout.foot, layout.podiums
        notices, style = wrap(self._notices, cover.width - 2), palette.ACCENT
        passing = self._news or (client.chat[-1] if self._chat_until < math.inf else "")
        canvas.clear(foot)
        if len(passing) >= foot.width:
            notices, passing = wrap([passing], cover.width - 2), ""
        if passing:
            canvas.put(foot.top, 1, passing, style if self._news else palette.GOOD)
        elif len(notices) == 1:
            canvas.put(foot.top, 1, notices[0], style)
        else:
            self._draw_hints(foot)
        if len(notices) > 1:
            rows = min(len(notices), cover.height + 1)
            notices[rows - 1 :] = ["Press ? to read the rest."] if len(notices) > rows else notices[-1:]
            canvas.clear(cover := Rect(cover.bottom - max(rows, cover.height), 0, max(rows, cover.height), cover.width))
            for row, line in enumerate(notices, cover.top):
                canvas.put(row, 1, line, style)
        if layout.log.height:
            self._draw_panel(layout.log, "This round", client.log_lines(), palette.TEXT)
        if layout.chat.height:
            self._draw_panel(layout.chat, "Chat", list(client.chat), palette.GOOD)

    def _draw_panel(self, rect: Rect, title: str, lines: list[str], style: str) -> None:
        canvas, inside = self._picture.canvas, rect.inset(1, 2)
        canvas.box(rect, palette.FRAME, title, palette.QUIET)
        for row, line in enumerate(wrap(lines[-inside.height :], inside.width, " ")[-inside.height :], inside.top):
            canvas.put(row, inside.left, line, style)

    def _draw_hints(self, foot: Rect) -> None:
        client, table = self._client, self._client.table
        hints = ["? help", "^C leave", *["Tab chat"] * (Power.CHAT in table.powers), "PgUp log"]
        hints.append("^O table" if table.code else "^L redraw")
        if client.hosting and not client.asking:
            hints[1:] = [f"[{word[0].upper()}]{word[1:]}" for word in client.host_words] + ["[C]orrect"] * (
                not client.party
            )
        hints = ["You will have a seat soon."] * table.waiting + hints[table.waiting :] * self._hints
        label = table.code and f"Table {table.own_code if self._shows_ticket else table.code}"
        while len("   ".join(hints) + label) > foot.width - 4 and len(hints) > 1:
            del hints[-1]
        self._picture.canvas.put(foot.top, 1, "   ".join(hints), palette.QUIET)
        self._picture.canvas.put(foot.top, foot.width - 1 - len(label), label, palette.QUIET)

    def keep_time(self) -> float:
        """Draws the countdown. Returns the seconds until anything here next changes."""
        table, due, now, prompt = self._client.table, self._due, time.time(), self._picture.layout.prompt
        clock = min((table.counting and table.deadline) or math.inf, table.stand_in_at or math.inf)
        if clock < math.inf and not table.watching:
            left = max(clock - now, 0)
            if clock == table.deadline or left <= _TURN_CLOCK_SHOWS:
                text, style = f"{math.ceil(left)}s ".rjust(CLOCK_WIDTH), palette.ALERT if left <= 5 else palette.ACCENT
                self._picture.canvas.put(prompt.bottom - 1, prompt.right - CLOCK_WIDTH, text, style)
                due = min(due, now + (left % 1 + 0.01 if left else 1))
            else:
                due = min(due, clock - _TURN_CLOCK_SHOWS)
        return due - now
