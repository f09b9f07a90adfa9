"""What a menu, a question and a page are, whichever way they are shown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ..settings.game import Settings

BACK = "back"
STALE = "stale"


class Item(NamedTuple):
    word: str  # typed in plain mode, and returned when it is chosen
    label: str
    key: str = ""
    detail: str = ""


class Menu(NamedTuple):
    title: str
    items: Sequence[Item]
    above: Sequence[str] = ()
    stale: Callable[[], bool] | None = None  # asked at every wake-up; true ends the menu with STALE
    on_typing: str = ""  # the choice that is made for someone who starts to type a sentence
    unlisted: Sequence[str] = ()  # words that plain mode takes as well
    news: Sequence[str] = ()  # below the lines above, and kept when there is not room for both
    banner: str = ""  # to be shown large, where there is room
    link: str = ""  # to be shown as a QR code, where there is room
    front: bool = False  # the main menu, which has the logo


class Question(NamedTuple):
    word: str  # the prompt in plain mode
    text: str
    longest: int = 60
    stale: Callable[[], bool] | None = None  # as a menu's; true backs out of it


class WantsPlain(Exception):
    """The window is too small, and its owner has taken the offer of plain mode."""


class Ui(Protocol):
    """Menus, questions and pages: on a full screen, or in lines."""

    def apply(self, settings: Settings) -> None: ...

    async def choose(self, menu: Menu) -> str:
        """An item's word, BACK or STALE."""
        ...

    async def ask(self, question: Question) -> str | None:
        """None is backing out."""
        ...

    async def take_text(self, request: str) -> str:
        """Returns many lines, as when a list is pasted; or none, if the person backs out."""
        ...

    async def show(self, heading: str, lines: Sequence[str], offer: Item | None = None) -> bool:
        """Returns whether the offer was taken; its detail labels its button. Plain mode's pages wait for no key."""
        ...

    def tell(self, text: str) -> None:
        """A line to go with the next menu or question."""

    def announce(self, text: str) -> None:
        """A line from the sysop, now, whatever is going on."""

    def close(self) -> None: ...
