"""One person's time here, from logging in to leaving."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from ..play.lobby import Lobby
from ..play.table import Table
from ..settings.cascade import Resolved
from ..settings.game import Settings
from ..store import config
from ..store.site import Account
from ..terminal.console import Console
from .full.ui import FullUi
from .plain.ui import PlainUi
from .ui import Menu, Question, Ui, WantsPlain

T = TypeVar("T")


class Visit:
    def __init__(self, lobby: Lobby, account: Account, console: Console, motd: str = "") -> None:
        self.site, self.lobby, self.account, self.console, self.motd = (lobby.site, lobby, account, console, motd)
        self.resolved = Resolved(Settings(), {}, ())
        self.plain_only = console.dumb
        self.score = 0  # of the last game finished
        self.doing = "menu"  # for `who`
        self.watching: Table | None = None  # or hosting: at a table, with no need to press a key
        self._ui: Ui | None = None

    @property
    def settings(self) -> Settings:
        return self.resolved.settings

    @property
    def ui(self) -> Ui:
        """Takes the terminal over, if it has not yet."""
        face = PlainUi if self.plain_only or self.settings.plain else FullUi
        if not isinstance(self._ui, face):
            self.restore_terminal()
            self._ui = face(self.console, self.settings)
        return self._ui

    async def read_settings(self) -> None:
        self.resolved = await asyncio.to_thread(config.read, self.site, self.account)
        if self._ui:
            self._ui.apply(self.settings)

    def restore_terminal(self) -> None:
        if self._ui:
            self._ui.close()
            self._ui = None

    def print(self, lines: Sequence[str]) -> None:
        """Lines to stay on the terminal after we have gone."""
        self.restore_terminal()
        PlainUi(self.console, self.settings).print(*lines)

    def announce(self, text: str) -> None:
        if self._ui:
            self._ui.announce(text)

    async def on_either_face(self, step: Callable[[Ui], Awaitable[T]]) -> T:
        try:
            return await step(self.ui)
        except WantsPlain:
            self.plain_only = True
            return await step(self.ui)

    async def choose(self, menu: Menu) -> str:
        return await self.on_either_face(lambda ui: ui.choose(menu))

    async def ask(self, question: Question) -> str | None:
        return await self.on_either_face(lambda ui: ui.ask(question))

    async def show(self, title: str, lines: Sequence[str]) -> None:
        await self.on_either_face(lambda ui: ui.show(title, lines))
