"""A line typed at the foot of a game, whoever's turn it is: chat, or a host's correction."""

from ...errors import Refusal
from ...table import commands
from ...table.view import Power
from ...terminal import keys
from ...terminal.field import Field
from ..client import TableClient
from . import palette
from .picture import GamePicture
from .ui import FullUi

_CHAT, _CORRECTION = "Say", "Name and new total"


class Aside:
    """It is on the foot line, so that the prompt still shows whose turn it is."""

    __slots__ = ("_client", "_picture", "_ui", "field", "label")

    def __init__(self, ui: FullUi, picture: GamePicture, client: TableClient) -> None:
        self._ui, self._picture, self._client = ui, picture, client
        self.label = ""
        self.field: Field | None = None

    def press(self, key: str, in_a_word: bool) -> bool:
        """Returns whether the key was one of its own."""
        client, table = self._client, self._client.table
        if self.field:
            self._type(key, self.field)
        elif key == keys.TAB and Power.CHAT in table.powers:
            self.label, self.field = _CHAT, Field(commands.LONGEST_CHAT)
        elif key == keys.TAB and table.code:
            client.send(commands.Say(""))  # to be told why not
        elif key == "^T" and table.code and Power.LEAD in table.powers:
            client.send(commands.SwitchChat())
        elif key in ("c", "C") and client.hosting and not (client.asking or client.party or in_a_word):
            self.label, self.field = _CORRECTION, Field(30)
        else:
            return False
        return True

    def _type(self, key: str, field: Field) -> None:
        if key not in (keys.ENTER, keys.TAB, keys.ESCAPE, keys.INTERRUPT):
            field.press(key)
            if self.label == _CORRECTION and field.text.lower() == "orrect":  # its C opened this field
                field.press("^U")
            return
        self.field = None
        self._ui.display.clear(self._picture.layout.foot)
        try:
            if key == keys.ENTER and self.label == _CHAT:
                self._client.send(commands.Say(field.text))
            elif key == keys.ENTER:
                self._client.host_command(f"score {field.text}")
        except Refusal as refusal:
            self._picture.complain(str(refusal))
            self._ui.beep()

    def draw(self) -> None:
        if self.field:
            foot = self._picture.layout.foot
            column = self._ui.display.put(foot.top, 0, f" {self.label}: ", palette.GOOD)
            self._ui.draw_field(foot.top, column, foot.width - column, self.field)
