"""The prompt line: draws what a player is asked, and turns their keys into a reply."""

from string import digits

from ...game.board import HIDDEN, filled
from ...game.moves import STRONGEST, WEAKEST, aimed_distance
from ...table.view import Ask
from ...terminal import keys
from ...terminal.field import Field
from ..client import LONGEST_ANSWER, YES_OR_NO, TableClient
from ..narration import consonants_worth
from . import palette
from .picture import GamePicture
from .ui import FullUi

_LABELS = {
    "spin": "[S]pin",
    "vowel": "Buy a [V]owel",
    "wild": "[W]ild",
    "solve": "[A]nswer",
    "yes": "[Y]es",
    "no": "[N]o",
}
_TYPED = (Ask.ANSWER, Ask.LETTERS, Ask.PUZZLE, Ask.CATEGORY)
_SHORTER = {  # for a narrow window
    Ask.CONSONANT: "Call a consonant: ",
    Ask.LETTER: "A consonant for {each}, or a vowel: ",
    Ask.MYSTERY: "Turn it, for $10,000 or BANKRUPT? ",
    Ask.EXPRESS: "Ride the EXPRESS? A miss is BANKRUPT. ",
    Ask.CATEGORY: "Its category, or CATEGORY: clue ",
    Ask.TOSS_UP: "Buzz: ",
}
_STEPS = {keys.LEFT: -1, keys.BACKSPACE: -1, keys.DOWN: -1, keys.RIGHT: 1, keys.UP: 1}
CLOCK_WIDTH = 6


class Prompt:
    """One open question, with what has been typed or highlighted in reply."""

    __slots__ = ("_client", "_column", "_highlight", "_picture", "_strobe", "_ui", "asking", "board", "field")

    def __init__(self, ui: FullUi, picture: GamePicture, client: TableClient, asking: Ask) -> None:
        self._picture = picture
        self._ui, self._client, self.asking = ui, client, asking
        self._strobe = ui.single_keys and ui.settings.strobe
        self._highlight = 0
        self._column = 0
        typed = (asking in _TYPED and not client.game.categories) or not (ui.single_keys or asking == Ask.TOSS_UP)
        self.field = Field(LONGEST_ANSWER, editing=ui.single_keys) if typed else None
        self.board = client.game.board  # as it was when typing began, since a party's letters go on turning

    @property
    def _options(self) -> tuple[str, ...]:
        return self._client.game.choices if self.asking == Ask.MOVE else ("yes", "no") * (self.asking in YES_OR_NO)

    def _hint(self) -> str:
        client, seats = self._client, self._client.game.seats
        if self.asking == Ask.TOSS_UP:
            own = enumerate(client.table.seats, 1)
            keyed = [f"[{number}] {seats[seat].name[:5]}" for number, seat in own if seat in client.racers]
            return " ".join(keyed) if len(client.table.seats) > 1 else "press Space, or start typing"
        return "(Enter solves) " * (self.asking == Ask.LETTER and client.game.riding and not self.field)

    def draw(self, held: str = "") -> None:
        """A key that is being held back shows at once, so that the wait is not felt as lag."""
        display, client, touch = self._ui.display, self._client, self._ui.touch
        options, hint = ((), "") if touch else (self._options, self._hint())  # a phone has buttons for these
        rect, question = self._picture.layout.prompt, f", {client.question} "
        row, name = rect.bottom - 1, client.addressee
        display.clear(rect)
        after = len(hint) + 9 * len(options) if rect.height == 1 else 0
        if len(name + question) + after > rect.width:
            name, question = "", question[2].upper() + question[3:]
        if len(question) + after > rect.width:
            question = _SHORTER.get(self.asking, question).replace("{each}", consonants_worth(client.game))
        column = display.put(rect.top, display.put(rect.top, 1, name, palette.ACCENT), question, palette.STRONG)
        if rect.height > 1 and (options or hint or self.field or self.asking == Ask.FORCE):
            column = 0 if options else display.put(row, 1, "> ", palette.ACCENT)
        elif rect.height > 1:
            row = rect.top
        for number, option in enumerate(options):
            chosen = self._strobe and number == self._highlight % len(options)
            label = f" {' >'[chosen]}{_LABELS[option]}  "
            label = label.replace("Buy a ", "")[1:-1] if rect.height > 1 else label
            column = display.put(row, column, label, palette.CHOSEN if chosen else palette.TEXT)
        if options and self.field:
            column = display.put(row, column, "and Enter: " if rect.height == 1 else ": ", palette.QUIET)
        if self.asking == Ask.FORCE and not self.field:
            aim = f" (about {aimed_distance(client.force)} squares)" if client.table.aiming else ""
            column = display.put(row, column, f"{client.force}{aim}, then Enter")
        column = display.put(row, column, hint, palette.ACCENT)
        self._column = column = display.put(row, column, held, palette.ACCENT)
        display.cursor = None if touch or (options and self._strobe) else (row, min(column, rect.right - 1))
        self.draw_field()

    def draw_field(self) -> None:
        if self.field:
            client, rect = self._client, self._picture.layout.prompt
            width = rect.right - self._column - CLOCK_WIDTH * bool(client.table.code or client.table.deadline)
            self._ui.draw_field(rect.bottom - 1, self._column, max(width, 1), self.field, client.typing_in_secret)
            if self.asking == Ask.ANSWER:
                now = client.game.board
                self.board = self.board if self.field.text else now
                typed = filled(self.board, self.field.text)
                self._picture.change_tiles(typed if now is self.board else "".join(map(_overlaid, now, typed)))

    def clear(self) -> None:
        if self.field:
            self.field.press("^U")

    def press(self, key: str) -> str | None:
        """Returns the reply, once the key completes one."""
        client = self._client
        if key == keys.ESCAPE:
            return "" if self.asking in (Ask.VOWEL, Ask.ANSWER) and not client.party else None
        if self.field:
            if key == keys.ENTER:
                return self.field.text
            self.field.press(key)
            self.draw_field()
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
        elif (self.asking in (Ask.VOWEL, Ask.LETTER) and key == keys.ENTER) or (
            self.asking == Ask.VOWEL and key == keys.BACKSPACE
        ):
            return ""
        elif len(key) == 1 and key != " ":
            return key
        self.draw()
        return None


def _overlaid(tile: str, typed: str) -> str:
    return typed if tile == HIDDEN else tile
