"""Bytes from a keyboard to keys. A key is one printable character, one of the names here, Pasted or Tapped."""

import codecs
import re

UP, DOWN, LEFT, RIGHT = "UP", "DOWN", "LEFT", "RIGHT"
HOME, END, PAGE_UP, PAGE_DOWN = "HOME", "END", "PAGE_UP", "PAGE_DOWN"
ENTER, TAB, BACKSPACE, DELETE, ESCAPE = "ENTER", "TAB", "BACKSPACE", "DELETE", "ESCAPE"
INTERRUPT, END_OF_FILE, REDRAW, PASTE = "^C", "^D", "REDRAW", "PASTE"
XON, XOFF = b"\x11", b"\x13"  # flow control, which may come even in the middle of an escape sequence

_CONTROLS = {"\r": ENTER, "\n": ENTER, "\t": TAB, "\b": BACKSPACE, "\x7f": BACKSPACE, "\x0c": REDRAW, "\x12": REDRAW}
# A Wyse's left arrow is the backspace key's code, so it stays BACKSPACE.
_WYSE_CONTROLS = _CONTROLS | {"\x0c": RIGHT, "\x0b": UP, "\n": DOWN, "\x1e": HOME}
_WYSE_FUNCTION_KEY = "\x01"  # then a letter and a return
_WYSE_ESCAPES = {"W": DELETE, "J": PAGE_UP, "K": PAGE_DOWN}
_FINALS = {
    "A": UP,
    "B": DOWN,
    "C": RIGHT,
    "D": LEFT,
    "H": HOME,
    "F": END,
    "K": END,
    "V": PAGE_UP,
    "U": PAGE_DOWN,
    "Z": TAB,
}
_NUMBERED = {"1": HOME, "7": HOME, "4": END, "8": END, "3": DELETE, "5": PAGE_UP, "6": PAGE_DOWN}
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_PART = 2000  # a long paste is given in parts, so that no key holds much

_UNFINISHED = re.compile(r"\x1b(\[\[|\[[ -?]{0,64}|O[0-9;]{0,8}|[ -/]{1,8}|[\]P^_][^\x07\x1b]{0,500}\x1b?)?")


class Pasted(str):
    """Equal to PASTE, so that no prompt takes what was pasted for a command."""

    text: str

    @classmethod
    def of(cls, text: str) -> "Pasted":
        key = cls(PASTE)
        key.text = text
        return key


class Tapped(str):
    """The key of a button in a browser, which sends it between ESC _ and a bell."""


class KeyDecoder:
    """Gives the same keys however the bytes are split."""

    __slots__ = ("_after_return", "_characters", "_late", "_paste", "_sequence", "_wyse")

    def __init__(self, wyse: bool = False) -> None:
        self._wyse = wyse
        self.expect("utf-8")
        self._sequence = ""
        self._late = False  # the escape that began it has been given out as a key
        self._paste: str | None = None
        self._after_return = False

    def expect(self, encoding: str) -> None:
        """A terminal that shows only ASCII may still send UTF-8."""
        self._characters = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)("ignore")

    @property
    def waiting(self) -> bool:
        return bool(self._sequence and not self._late) or self._paste is not None

    def feed(self, data: bytes) -> list[str]:
        keys: list[str] = []
        for character in self._characters.decode(data.translate(None, XON + XOFF)):
            if self._paste is not None and character != "\x03":
                self._paste += character
                if self._paste.endswith(_PASTE_END):
                    keys.append(Pasted.of(self._paste[: -len(_PASTE_END)]))
                    self._paste = None
                elif len(self._paste) > _PASTE_PART + len(_PASTE_END):
                    keys.append(Pasted.of(self._paste[:_PASTE_PART]))
                    self._paste = self._paste[_PASTE_PART:]
            elif not (self._sequence and self._continue(character, keys)):
                self._paste = None
                self._single(character, keys)
        return keys

    def pause(self) -> list[str]:
        """No more bytes came: an escape was the Esc key, and a paste has ended."""
        pasted, self._paste = self._paste, None
        if pasted is not None:
            return [Pasted.of(pasted)]
        if self._sequence == "\x1b" and not self._late:
            self._late = True
            return [ESCAPE]
        if not self._sequence.startswith(("\x1b[", "\x1bO")):
            self._sequence = ""
        return []

    def _single(self, character: str, keys: list[str]) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        if " " <= character <= "~":
            keys.append(character)
        elif character == "\x1b" or (self._wyse and character == _WYSE_FUNCTION_KEY):
            self._sequence, self._late = character, False
        elif character >= "\xa0":
            keys += " " if character.isspace() else character * character.isprintable()
        elif character == "\n" and after_return and not self._wyse:
            pass
        elif name := (_WYSE_CONTROLS if self._wyse else _CONTROLS).get(character):
            keys.append(name)
        elif "\x01" <= character <= "\x1a":
            keys.append("^" + chr(ord(character) + 64))

    def _continue(self, character: str, keys: list[str]) -> bool:
        """Whether the character belongs to the escape sequence."""
        begun, late, self._sequence, self._late = self._sequence, self._late, "", False
        sequence = begun + character
        if begun[0] == _WYSE_FUNCTION_KEY:
            self._sequence = sequence if len(sequence) == 2 and character >= " " else ""
            return bool(self._sequence) or character == "\r"
        in_string = begun[1:2] in ("]", "P", "^", "_")
        if (late and character != "[") or (character < " " and not (in_string and character in "\x07\x1b")):
            return False
        if self._wyse:
            keys += [_WYSE_ESCAPES[character]] if character in _WYSE_ESCAPES else []
        elif _UNFINISHED.fullmatch(sequence):
            self._sequence = sequence
        elif begun == "\x1b":
            return False  # Esc, then an ordinary key
        elif sequence == _PASTE_START:
            self._paste = ""
        elif begun[1] == "_" and begun[2:] and character == "\x07":
            keys.append(Tapped(begun[2:]))
        elif sequence == "\x1bOM":
            keys.append(ENTER)
        elif begun[1] in "[O" and begun != "\x1b[[":
            name = _NUMBERED.get(begun[2:].partition(";")[0]) if character == "~" else _FINALS.get(character)
            keys += [name] if name else []
        return True
