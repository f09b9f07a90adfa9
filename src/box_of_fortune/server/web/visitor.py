"""Someone in a browser. Their session outlasts any one connection, since pages are reloaded and phones sleep."""

import asyncio
import dataclasses
import re
import secrets
from typing import Protocol

from ...errors import Refusal
from ...store.site import GUEST, Account
from ...table.names import typed_name
from ...terminal.page import Page
from ..client import Client, Clients
from ..limits import source_of
from ..login import Login
from ..session import Opening, Session
from .messages import Hello

PLACE = r"daily|(join|watch)/[A-Za-z0-9]{1,12}(-[A-Za-z]{1,8})?"
AFTER_CLOSING, AFTER_DROPPING = 60, 900  # seconds for which a session waits for its page to come back


class Line(Protocol):
    """A visitor's present connection."""

    def send(self, message: bytes | dict[str, object]) -> None: ...

    def pause(self, paused: bool) -> None: ...

    def finish(self, last: dict[str, object]) -> None: ...


class NewName(Refusal):
    """A name is not registered until its password has been typed twice."""


class Visitor:
    """The Channel of one session. It counts as one connection for as long as it lasts, attached or not."""

    backed_up = False  # only a program asks, and a browser runs none

    def __init__(self, clients: Clients, visitors: dict[str, "Visitor"], address: str) -> None:
        self._clients, self._visitors, self._address = clients, visitors, address
        self._token = secrets.token_urlsafe(18)
        self._line: Line | None = None
        self._client: Client | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.session: Session | None = None

    async def enter(self, line: Line, hello: Hello, private: bool) -> None:
        """Raises Refusal, with the reason to show."""
        limits = self._clients.shared.limits
        if hello.place and not re.fullmatch(PLACE, hello.place):
            raise Refusal("That is not a table's code.")
        limits.check_address(self._address)
        limits.admit(source_of(self._address), self.drop)
        limits.logged_in(self.drop)
        try:
            account = await self._log_in(hello, private)
        except BaseException:
            limits.release(source_of(self._address), self.drop)
            raise
        command = (hello.place.replace("/", " ") or "play") + " --plain" * hello.plain
        size, page = (hello.columns, hello.rows), Page(self._tell, hello.touch)
        opening = Opening(
            command if hello.place or hello.plain else None, "xterm-256color", {}, *size, {}, False, page=page
        )
        self._visitors[self._token], self._line = self, line
        line.send({"token": self._token})
        self._client = Client(self._clients, account, self._address, self.drop)
        self.session = self._client.open_session(self, opening)

    async def _log_in(self, hello: Hello, private: bool) -> Account:
        lobby, limits, _ = self._clients.shared
        login = Login(lobby.site, limits, self._address)
        if not hello.password:
            nickname = typed_name(hello.name, ())
            await login.begin(GUEST)
            return dataclasses.replace(await login.complete(), nickname=nickname)
        if not private:
            raise Refusal("A password is taken only over HTTPS. Leave it out to play as a guest.")
        await login.begin(hello.name.strip())
        if login.name == GUEST:
            raise Refusal("A guest needs no password.")
        if not login.known and hello.again != hello.password:
            raise NewName(
                "The two did not match."
                if hello.again
                else f"The name {login.name} is free. To keep it, type the password again."
            )
        if not await login.offer_password(hello.password):
            raise Refusal(f"The name {login.name} is taken, and that is not its password.")
        return dataclasses.replace(await login.complete(), sysop=False)

    def waits_for(self, hello: Hello) -> bool:
        """Says whether this is a party's guest who has lost their page, and is now asking from another browser."""
        if self._line or hello.password or not (page := self.session and self.session.console.page):
            return False
        asked = f"{hello.place}/{hello.name.strip()}".upper()
        return page.touch == hello.touch and bool(page.claim) and asked == f"JOIN/{page.claim}"

    def come_back(self, line: Line, hello: Hello) -> None:
        assert self.session
        console = self.session.console
        assert console.page
        if self._timer:
            self._timer.cancel()
        if self._line:
            self._line.finish({"ended": "The game has moved to another window."})
        self._line = line
        line.send({"token": self._token})
        console.page.send_again()
        if not console.on_resize:  # there is no full screen to be drawn again
            line.send(console.page.transcript)
        console.resize(hello.columns, hello.rows)

    def line_lost(self, line: Line, closed: bool) -> None:
        if line is self._line and self.session:
            self._line = None
            seconds = AFTER_CLOSING if closed else AFTER_DROPPING
            self._timer = asyncio.get_running_loop().call_later(seconds, self.drop)

    def drop(self) -> None:
        if self.session:
            self.session.end()

    def _tell(self, message: dict[str, object]) -> None:
        if self._line:
            self._line.send(message)

    # The session's side

    def write(self, data: bytes, errors: bool = False) -> None:
        # While the server stops, the page keeps its picture and waits for it to come back.
        if self._line and data and not self._clients.shared.lobby.stopping:
            self._line.send({"notice": data.decode().strip().removeprefix("vanna: ")} if errors else data)

    def pause_reading(self) -> None:
        if self._line:
            self._line.pause(True)

    def resume_reading(self) -> None:
        if self._line:
            self._line.pause(False)

    def exit(self, status: int) -> None:
        assert self._client
        if self._timer:
            self._timer.cancel()
        if self._line:
            self._line.finish({"ended": "", "stopping": self._clients.shared.lobby.stopping})
        del self._visitors[self._token]
        self._client.lost()
        self._clients.shared.limits.release(source_of(self._address), self.drop)
        self.session = self._client = self._line = self._timer = None
