"""What is on a full screen during a game, and drawing it."""

from collections.abc import Callable

from ...table.view import Ask, TableView
from ...text import one_cell_each
from .. import narration
from ..client import TableClient
from . import buttons, palette
from .aside import Aside
from .footer import Footer
from .picture import GamePicture, draw_text
from .prompt import Prompt
from .ui import FullUi
from .word_guard import WordGuard


class GameScreen:
    """Holds the picture and what lies over it: the prompt, the foot line, and a line of chat being typed."""

    def __init__(self, ui: FullUi, client: TableClient, way_in: Callable[[TableView], str]) -> None:
        self._ui, self._client, self._way_in = ui, client, way_in
        self.picture = GamePicture(ui.display, client.game, ui.settings.higuage, bool(client.table.code))
        self.prompt: Prompt | None = None
        self.aside = Aside(ui, self.picture, client)
        self.footer = Footer(self.picture, client, ui)
        self.guard = WordGuard()  # the key that it holds back is shown at the prompt
        self.revealed = False  # a party's host has asked to see this puzzle's answer
        self.stale = True  # the lines below the message need drawing
        self.draw()

    @property
    def has_old_prompt(self) -> bool:
        return (self.prompt.asking if self.prompt else None) != self._client.asking

    def show_frame(self) -> None:
        if self.aside.field:
            self.aside.draw()
        self._ui.display.flush()

    def complain(self, text: str) -> None:
        self.picture.complain(text)
        self._ui.beep()

    def retire(self) -> None:
        if self.footer.retire() or self.picture.outdated:
            self.draw()

    def draw(self, intact: bool = False) -> None:
        client, picture = self._client, self.picture
        picture.away, picture.last = client.table.absent, narration.last_actions(client.log, client.game)
        picture.mine = client.table.seats
        picture.draw(client.game, intact=intact)
        self.draw_lines()

    def draw_status(self, text: str, style: str = palette.QUIET) -> None:
        draw_text(self._ui.display, self.picture.layout.prompt, text, style)

    def draw_question(self, text: str) -> None:
        self.draw()
        self.draw_status(text, palette.ACCENT)
        self._ui.display.cursor = None
        self._ui.offer(buttons.YES_AND_NO)

    def offer_buttons(self, animating: bool = False) -> None:
        ui, client, prompt = self._ui, self._client, self.prompt
        if not ui.console.page:
            return
        if self.aside.field:
            ui.offer([buttons.BACK], self.aside.field, self.aside.label)
        elif prompt and prompt.field and prompt.asking != Ask.LETTERS:
            ui.offer(buttons.for_game(client, animating), prompt.field, prompt.asking.title(), client.typing_in_secret)
        else:
            ui.offer(buttons.for_game(client, animating))

    def draw_lines(self) -> None:
        """The prompt, the foot line, and notices."""
        client, table = self._client, self._client.table
        self.stale = False
        if self.has_old_prompt:
            self.prompt = Prompt(self._ui, self.picture, client, client.asking) if client.asking else None
        self._ui.display.cursor = None
        if self.prompt:
            self.prompt.draw(one_cell_each(self.guard.held).upper())
        elif client.stood_in_for:
            self.draw_status("A computer is standing in for you. Press any key to take over.", palette.ACCENT)
        elif client.party and client.hosting and client.game.is_race:
            hidden = "Paused; P goes on. " * table.paused + f"To play: {self._way_in(table)}"
            self.draw_status(f"The answer is {table.answer}" if self.revealed else hidden, palette.ACCENT)
        elif table.answer and client.game.phase not in ("deal", "over"):
            self.draw_status(f"{'Paused; P goes on. ' * table.paused}Only you see: {table.answer}", palette.ACCENT)
        else:
            self.draw_status(client.waiting_for())
        self.footer.draw()
        self.aside.draw()
        self.offer_buttons()
        if client.asking == Ask.FORCE:
            self.picture.gauge(client.force)
