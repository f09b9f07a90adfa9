"""The prompt line: draws what a player is asked, and turns their keys into a reply."""

from string import digits

from ...game.engine import aimed_distance
from ...game.moves import STRONGEST, WEAKEST
from ...terminal import keys
from ...terminal.canvas import WIDTH
from ...terminal.field import Field
from .. import narration
from ..place import Place
from . import palette
from .picture import PROMPT_ROW
from .ui import FullUi

_LABELS = {"spin": "[S]pin", "vowel": "Buy a [V]owel", "solve": "[A]nswer", "yes": "[Y]es", "no": "[N]o"}
_TYPED = ("answer", "letters", "puzzle", "category")
_STEPS = {keys.LEFT: -1, keys.BACKSPACE: -1, keys.DOWN: -1, keys.RIGHT: 1, keys.UP: 1}
CLOCK_WIDTH = 7


class Prompt:
    """Lasts as long as its question does."""

    __slots__ = ("_column", "_highlight", "_options", "_place", "_strobe", "_ui", "asking", "field")

    def __init__(self, ui: FullUi, place: Place) -> None:
        self._ui, self._place = ui, place
        self.asking = asking = place.asking
        self._options: tuple[str, ...] = (
            place.view.choices if asking == "move" else ("yes", "no") if asking == "free spin" else ()
        )
        self._strobe = ui.single_keys and ui.settings.strobe
        self._highlight = 0
        self._column = 0
        self.field = Field(80, editing=ui.single_keys) if asking in _TYPED or not ui.single_keys else None

    def draw(self) -> None:
        display, place = self._ui.display, self._place
        display.clear(PROMPT_ROW, PROMPT_ROW)
        column = display.put(PROMPT_ROW, 1, place.addressee, palette.ACCENT)
        mark = "?" if self.asking in ("vowel", "free spin", "force") else ":"
        column = display.put(
            PROMPT_ROW, column, f", {narration.question(self.asking, place.view)}{mark} ", palette.STRONG
        )
        for number, option in enumerate(self._options):
            chosen = self._strobe and number == self._highlight
            label = f" >{_LABELS[option]}  " if chosen else f"  {_LABELS[option]}  "
            column = display.put(PROMPT_ROW, column, label, palette.CHOSEN if chosen else palette.TEXT)
        if self._options and self.field:
            column = display.put(PROMPT_ROW, column, "and Enter: ", palette.QUIET)
        if self.asking == "force" and not self.field:
            aim = f" (about {aimed_distance(place.force)} squares)" if place.table.match.settings.aiming else ""
            column = display.put(PROMPT_ROW, column, f"{place.force}{aim}, then Enter")
        self._column = column
        display.cursor = None if self._options and self._strobe else (PROMPT_ROW, column)
        self.draw_field()

    def draw_field(self) -> None:
        if self.field:
            width = (
                WIDTH
                - self._column
                - CLOCK_WIDTH * bool(self._place.table.match.code or self._place.table.match.deadline)
            )
            self._ui.draw_field(PROMPT_ROW, self._column, width, self.field, self._place.typing_in_secret)

    def clear(self) -> None:
        if self.field:
            self.field.press("^U")

    def press(self, key: str) -> str | None:
        """The reply, once the key completes one."""
        place = self._place
        if key == keys.ESCAPE:
            return "" if self.asking in ("vowel", "answer") else None
        if self.field:
            if key == keys.ENTER:
                return self.field.text
            self.field.press(key)
            self.draw_field()
            return None
        if self.asking == "force":
            if key == keys.ENTER:
                return ""
            place.force = min(
                max(int(key) if key in set(digits) else place.force + _STEPS.get(key, 0), WEAKEST), STRONGEST
            )
        elif self._options and self._strobe and key in _STEPS:
            self._highlight = (self._highlight + _STEPS[key]) % len(self._options)
        elif key == keys.ENTER and self._options and self._strobe:
            return self._options[self._highlight]
        elif self.asking == "vowel" and key in (keys.ENTER, keys.BACKSPACE):
            return ""
        elif len(key) == 1 and key != " ":
            return key
        self.draw()
        return None
