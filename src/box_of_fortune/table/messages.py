"""What a table sends to a member."""

from typing import NamedTuple

from ..game.events import Event
from .view import TableView


class Update(NamedTuple):
    view: TableView
    events: tuple[Event, ...] = ()  # none when the view only says how things stand


class Notice(NamedTuple):
    """About the game's settings or files. Each is worth reading."""

    text: str


class News(NamedTuple):
    """Who has come or gone, or what the host has done. The next makes it stale."""

    text: str


class Said(NamedTuple):
    name: str
    text: str


class Refused(NamedTuple):
    """The member's last command was not obeyed."""

    reason: str


class DailyResult(NamedTuple):
    date: str
    number: int  # the site's first daily puzzle is 1
    score: int  # 0 if it was not solved
    trail: str
    streak: int


class Results(NamedTuple):
    """What became of a finished game."""

    lines: tuple[str, ...] = ()
    daily: DailyResult | None = None


class Closed(NamedTuple):
    """The last message: the member is no longer at the table."""

    reason: str = ""
    failed: bool = False
    results: Results | None = None  # of a game at one terminal that has been played to its end


Message = Update | Notice | News | Said | Refused | Closed
