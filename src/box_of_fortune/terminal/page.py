"""What a browser has that a terminal lacks: buttons, a real input field, and a way back after its line has dropped."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .field import Field

_TRANSCRIPT_BYTES = 4000


class Button(NamedTuple):
    """Tapping it sends its key. One with no key is shown, but cannot be tapped."""

    label: str
    key: str
    kind: Literal["move", "letter", "item", "minor", "tool"] = "move"
    types: bool = False  # a field will follow, and a phone opens its keyboard only during a tap
    row: int = -1  # of the screen, where a mouse may click instead


class Page:
    """Tells the page what to offer, whenever that changes. It keeps enough to tell it again after a reload."""

    __slots__ = (
        "_buttons",
        "_field",
        "_field_sent",
        "_label",
        "_seat",
        "_secret",
        "_send",
        "claim",
        "touch",
        "transcript",
    )

    def __init__(self, send: Callable[[dict[str, object]], None], touch: bool) -> None:
        self._send, self.touch = send, touch
        self._buttons: Sequence[Button] = ()
        self._field: Field | None = None
        self._label, self._secret, self._seat, self._field_sent = "", False, "", False
        self.claim = ""  # CODE/NAME, if another browser may have this session just by asking for that
        self.transcript = b""  # the end of what plain mode has printed

    def offer(
        self, buttons: Sequence[Button], field: Field | None = None, label: str = "", secret: bool = False
    ) -> None:
        new_field, self._field_sent = field is not self._field or self._field_sent, False
        if new_field or buttons != self._buttons:
            self._buttons, self._field, self._label, self._secret = buttons, field, label, secret
            self._send_controls(new_field)

    def offers(self, key: str) -> bool:
        return any(button.key == key for button in self._buttons)

    def field_was_sent(self) -> None:
        """The page empties its field at Enter. If the text is refused and kept, the next offer puts it back."""
        self._field_sent = bool(self._field)

    def send_file(self, name: str, text: str) -> None:
        self._send({"file": [name, text]})

    def copy(self, text: str) -> None:
        self._send({"copy": text})

    def keep_seat(self, code: str, claim: str = "") -> None:
        """The page joins with this code if it comes back to find its session gone."""
        self.claim = claim
        if code != self._seat:
            self._seat = code
            self._send({"seat": code})

    def add_to_transcript(self, data: bytes) -> None:
        whole = self.transcript + data
        self.transcript = whole if len(whole) <= _TRANSCRIPT_BYTES else whole[-_TRANSCRIPT_BYTES:].partition(b"\n")[2]

    def send_again(self) -> None:
        self._send({"seat": self._seat})
        self._send_controls(new_field=True)

    def _send_controls(self, new_field: bool) -> None:
        message: dict[str, object] = {"buttons": self._buttons}
        if new_field:
            field = self._field
            message["field"] = field and [self._label, field.text, field.longest, self._secret]
        self._send(message)
