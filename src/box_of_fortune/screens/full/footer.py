"""What comes and goes at the foot of a game: key hints, news, chat, notices and the countdown."""

import math
import time

from ...table.view import Power
from ...terminal.canvas import WIDTH, Canvas
from ..client import TableClient
from . import palette
from .picture import FOOT_ROW, PODIUM_ROW, PROMPT_ROW
from .prompt import CLOCK_WIDTH
from .ui import wrap

_READING_SECONDS, _NEWS_SECONDS = 10, 5
_NOTICE_ROWS = 4
_TURN_CLOCK_SHOWS = 20  # seconds before it runs out


class Footer:
    """Holds each passing line until it has been up long enough."""

    __slots__ = ("_canvas", "_client", "_news", "_news_until", "_notices", "_notices_until")

    def __init__(self, canvas: Canvas, client: TableClient) -> None:
        self._canvas, self._client = canvas, client
        self._notices: list[str] = []
        self._news = ("", "")  # a line and its style
        self._notices_until = self._news_until = math.inf

    def add_notice(self, text: str) -> None:
        self._notices, self._notices_until = [*self._notices[-20:], text], time.time() + _READING_SECONDS

    def dismiss_notices(self) -> None:
        if self._notices:
            self._notices_until = 0

    def add_news(self, text: str) -> None:
        self._news, self._news_until = (text, palette.ACCENT), time.time() + _NEWS_SECONDS

    def add_chat(self, name: str, text: str) -> None:
        self._news, self._news_until = (f"{name}: {text}", palette.GOOD), time.time() + _READING_SECONDS

    def retire(self) -> bool:
        """Forget what has been up long enough. Says whether there was any."""
        now, due = time.time(), min(self._notices_until, self._news_until)
        if self._notices_until <= now:
            self._notices, self._notices_until = [], math.inf
        if self._news_until <= now:
            self._news, self._news_until = ("", ""), math.inf
        return due <= now

    def draw(self) -> None:
        """One notice takes the foot line, and more cover the podiums."""
        canvas, notices = self._canvas, wrap(self._notices, WIDTH - 2)
        canvas.clear(FOOT_ROW, FOOT_ROW)
        if self._news[0]:
            canvas.put(FOOT_ROW, 1, *self._news)
        elif len(notices) == 1:
            canvas.put(FOOT_ROW, 1, notices[0], palette.ACCENT)
        else:
            self._draw_hints()
        if len(notices) > _NOTICE_ROWS:
            notices[_NOTICE_ROWS - 1 :] = ["Press ? to read the rest."]
        if len(notices) > 1:
            canvas.clear(PODIUM_ROW, PODIUM_ROW + _NOTICE_ROWS - 1)
            for row, line in enumerate(notices, PODIUM_ROW + (len(notices) < 3)):
                canvas.put(row, 1, line, palette.ACCENT)

    def _draw_hints(self) -> None:
        client, table = self._client, self._client.table
        hints = f"? help   PgUp log   {'^O table' if table.code else '^L redraw'}   ^C leave"
        if client.hosting and not client.asking:
            hints = "[P]ause  [S]kip  [A]ccept  [U]ndo  [C]orrect  ? help"
        elif table.waiting:
            hints = "You will have a seat as soon as one is free.   ^C leave"
        self._canvas.put(FOOT_ROW, 1, hints + "   Tab chat" * (Power.CHAT in table.powers), palette.QUIET)
        if table.code:
            label = f"Table {table.code}" + (table.ticket and f"-{table.ticket}")
            self._canvas.put(FOOT_ROW, WIDTH - 1 - len(label), label, palette.QUIET)

    def keep_time(self) -> float:
        """Draws the countdown. Returns the seconds until anything here next changes."""
        table, due, now = self._client.table, min(self._notices_until, self._news_until), time.time()
        clock = min((table.counting and table.deadline) or math.inf, table.stand_in_at or math.inf)
        if clock < math.inf and not table.watching:
            left = max(clock - now, 0)
            if clock == table.deadline or left <= _TURN_CLOCK_SHOWS:
                style = palette.ALERT if left <= 5 else palette.ACCENT
                self._canvas.put(PROMPT_ROW, WIDTH - CLOCK_WIDTH, f"{math.ceil(left)}s ".rjust(CLOCK_WIDTH), style)
                due = min(due, now + (left % 1 + 0.01 if left else 1))
            else:
                due = min(due, clock - _TURN_CLOCK_SHOWS)
        return due - now
