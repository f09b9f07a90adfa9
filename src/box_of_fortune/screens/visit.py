"""One person's time here, from logging in to leaving."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from ..play.lobby import Lobby, Visitor
from ..settings.cascade import Resolved
from ..settings.game import PLAIN_TOSSTIM, Settings
from ..store import config
from ..store.site import Account
from ..store.work import for_account
from ..terminal.console import Console
from .full.ui import FullUi
from .plain.ui import PlainUi
from .terminals import profile_for
from .ui import Item, Menu, Question, Ui, WantsPlain

T = TypeVar("T")


class Plan(NamedTuple):
    """A game at one terminal."""

    rules: str | None = None
    players: Sequence[str] = ()  # none is the account's own name
    bots: Sequence[str] = ()
    hosted: bool = False


class Visit:
    """Holds the account, its settings and its terminal, and shows menus in whichever way suits that terminal."""

    def __init__(self, lobby: Lobby, account: Account, console: Console, origin: str = "", motd: str = "") -> None:
        self.site, self.lobby, self.account, self.console, self.motd = (lobby.site, lobby, account, console, motd)
        self.visitor = Visitor(account, console.wakeup, origin)
        self.resolved = Resolved(Settings(), {}, ())
        self.plain_only = console.dumb
        self.any_chain = False  # a Unix user with a shell has asked for their own CHAIN to run, whatever it is
        self.score = 0  # of the last game finished
        self.again: Plan | None = None  # the same game once more
        self.to_share: Sequence[str] = ()  # the daily result, ready to copy
        self.doing = "menu"  # for `who`
        self.watched_at = 0.0  # when a game that needs no keys from this person last moved
        self._ui: Ui | None = None

    @property
    def is_plain(self) -> bool:
        return self.plain_only or self.settings.plain

    @property
    def has_emoji(self) -> bool:
        profile = profile_for(self.console, self.settings)
        return not self.is_plain and profile.charset == "UTF8" and profile.colours >= 16

    @property
    def settings(self) -> Settings:
        return self.resolved.settings

    @property
    def ui(self) -> Ui:
        """Takes the terminal over, if it has not yet."""
        face = PlainUi if self.is_plain else FullUi
        if not isinstance(self._ui, face):
            self.restore_terminal()
            self._ui = face(self.console, self.settings)
        return self._ui

    def is_pinned(self, name: str) -> bool:
        return self.resolved.sources.get(name) == "pinned"

    async def read_settings(self) -> None:
        self.resolved = await for_account(self.account, config.read, self.site, self.account)
        # With no pty it is a script, which needs no more time.
        slow = self.plain_only and self.console.has_pty and self.resolved.sources["TOSSTIM"] == "default"
        self.visitor = self.visitor._replace(tosstim=PLAIN_TOSSTIM if slow else self.settings.tosstim)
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

    async def show(self, title: str, lines: Sequence[str], offer: Item | None = None) -> bool:
        return await self.on_either_face(lambda ui: ui.show(title, lines, offer))
