"""One terminal at a table, and what the table sends it."""

from collections import deque
from typing import NamedTuple

from ..game.events import Event
from ..game.view import View
from ..store.site import Account
from ..wakeup import Wakeup

_MOST_UNREAD = 200


class Update(NamedTuple):
    serial: int
    view: View
    events: tuple[Event, ...]  # none when the view only says how things stand


class Notice(NamedTuple):
    """About the game's settings or files. Each is worth reading."""

    text: str


class News(NamedTuple):
    """Who has come or gone, or what the host has done. The next makes it stale."""

    text: str


class Said(NamedTuple):
    name: str
    text: str


class Rejected(NamedTuple):
    """The member's move was not made. They are to be asked again."""

    reason: str


class Closed(NamedTuple):
    """The last message."""

    lines: tuple[str, ...]
    finished: bool = False
    failed: bool = False


Message = Update | Notice | News | Said | Rejected | Closed


class Member:
    __slots__ = ("account", "chat_due", "hosting", "inbox", "name", "seats", "seen", "wakeup")

    def __init__(self, account: Account, name: str, wakeup: Wakeup) -> None:
        self.account = account
        self.name = name
        self.wakeup = wakeup
        self.seats: list[int] = []
        self.hosting = False
        self.inbox: deque[Message] = deque(maxlen=_MOST_UNREAD)  # each view is whole, so old ones can go
        self.seen = 0  # the serial of the last update that has been shown
        self.chat_due = 0.0

    @property
    def watching(self) -> bool:
        return not self.seats and not self.hosting

    @property
    def keeper(self) -> str:
        """The account that keeps this member's saves and scores; empty for a guest."""
        return self.account.name if self.account.folder else ""

    def send(self, message: Message) -> None:
        self.inbox.append(message)
        self.wakeup.wake()
