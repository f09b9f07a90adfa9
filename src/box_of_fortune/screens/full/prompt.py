"""The prompt line: draws what a player is asked, and turns their keys into a reply."""

from string import digits

from ...game.moves import STRONGEST, WEAKEST, aimed_distance
from ...table.view import Ask
from ...terminal import keys
from ...terminal.canvas import WIDTH
from ...terminal.field import Field
from ..client import LONGEST_ANSWER, TableClient
from . import palette
from .picture import PROMPT_ROW
from .ui import FullUi

_LABELS = {"spin": "[S]pin", "vowel": "Buy a [V]owel", "solve": "[A]nswer", "yes": "[Y]es", "no": "[N]o"}
_TYPED = (Ask.ANSWER, Ask.LETTERS, Ask.PUZZLE, Ask.CATEGORY)
_STEPS = {keys.LEFT: -1, keys.BACKSPACE: -1, keys.DOWN: -1, keys.RIGHT: 1, keys.UP: 1}
CLOCK_WIDTH = 7


class Prompt:
    """One open question, with what has been typed or highlighted in reply."""

    __slots__ = ("_client", "_column", "_highlight", "_strobe", "_ui", "asking", "field")

    def __init__(self, ui: FullUi, client: TableClient, asking: Ask) -> None:
        self._ui, self._client, self.asking = ui, client, asking
        self._strobe = ui.single_keys and ui.settings.strobe
        self._highlight = 0
        self._column = 0
        self.field = Field(LONGEST_ANSWER, editing=ui.single_keys) if asking in _TYPED or not ui.single_keys else None

    @property
    def _options(self) -> tuple[str, ...]:
        return {Ask.MOVE: self._client.game.choices, Ask.FREE_SPIN: ("yes", "no")}.get(self.asking, ())

    def draw(self, held: str = "") -> None:
        """A key that is being held back shows at once, so that the wait is not felt as lag."""
        display, client, options = self._ui.display, self._client, self._options
        display.clear(PROMPT_ROW, PROMPT_ROW)
        column = display.put(PROMPT_ROW, 1, client.addressee, palette.ACCENT)
        column = display.put(PROMPT_ROW, column, f", {client.question} ", palette.STRONG)
        for number, option in enumerate(options):
            chosen = self._strobe and number == self._highlight % len(options)
            label = f" >{_LABELS[option]}  " if chosen else f"  {_LABELS[option]}  "
            column = display.put(PROMPT_ROW, column, label, palette.CHOSEN if chosen else palette.TEXT)
        if options and self.field:
            column = display.put(PROMPT_ROW, column, "and Enter: ", palette.QUIET)
        if self.asking == Ask.FORCE and not self.field:
            aim = f" (about {aimed_distance(client.force)} squares)" if client.table.aiming else ""
            column = display.put(PROMPT_ROW, column, f"{client.force}{aim}, then Enter")
        self._column = column = display.put(PROMPT_ROW, column, held, palette.ACCENT)
        display.cursor = None if options and self._strobe else (PROMPT_ROW, column)
        self._draw_field()

    def _draw_field(self) -> None:
        if self.field:
            table = self._client.table
            width = WIDTH - self._column - CLOCK_WIDTH * bool(table.code or table.deadline)
            self._ui.draw_field(PROMPT_ROW, self._column, width, self.field, self._client.typing_in_secret)

    def clear(self) -> None:
        if self.field:
            self.field.press("^U")

    def press(self, key: str) -> str | None:
        """Returns the reply, once the key completes one."""
        client = self._client
        if key == keys.ESCAPE:
            return "" if self.asking in (Ask.VOWEL, Ask.ANSWER) else None
        if self.field:
            if key == keys.ENTER:
                return self.field.text
            self.field.press(key)
            self._draw_field()
            return None
        options = self._options if self._strobe else ()
        if self.asking == Ask.FORCE:
            if key == keys.ENTER:
                return ""
            force = int(key) if key in set(digits) else client.force + _STEPS.get(key, 0)
            client.force = min(max(force, WEAKEST), STRONGEST)
        elif options and key in _STEPS:
            self._highlight += _STEPS[key]
        elif options and key == keys.ENTER:
            return options[self._highlight % len(options)]
        elif self.asking == Ask.VOWEL and key in (keys.ENTER, keys.BACKSPACE):
            return ""
        elif len(key) == 1 and key != " ":
            return key
        self.draw()
        return None
