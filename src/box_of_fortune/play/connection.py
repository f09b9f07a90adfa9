"""All that a screen holds of a table."""

from collections.abc import Callable

from ..table.commands import Command, Leave, Shown
from ..table.messages import Closed, Message
from ..wakeup import Wakeup

_MOST_UNREAD = 200


class Connection:
    """Commands go in, and messages come back in the inbox."""

    __slots__ = ("_post", "_unanswered", "inbox", "save_fault", "wakeup")

    def __init__(self, post: Callable[[Command], None], wakeup: Wakeup) -> None:
        self._post: Callable[[Command], None] | None = post
        self._unanswered = 0
        self.wakeup = wakeup
        self.inbox: list[Message] = []
        self.save_fault = ""  # why the game was not on the disk when this member left it

    @property
    def busy(self) -> bool:
        """A command has been sent, and what came of it is not in the inbox yet."""
        return self._unanswered > 0

    def send(self, command: Command) -> None:
        if self._post:
            self._unanswered += not isinstance(command, Shown)
            self._post(command)
            self._post = None if isinstance(command, Leave) else self._post

    async def settle(self) -> None:
        while self.busy:
            await self.wakeup.wait()

    # The referee's side

    def deliver(self, message: Message) -> None:
        self.inbox.append(message)
        del self.inbox[:-_MOST_UNREAD]  # each view is whole, so old ones can go
        if isinstance(message, Closed):
            self._post, self._unanswered = None, 0
        self.wakeup.wake()

    def answered(self) -> None:
        self._unanswered -= 1
        self.wakeup.wake()
