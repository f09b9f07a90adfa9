"""Text being typed: a line, or many that are pasted."""

from ..errors import Refusal
from ..text import harmless, one_cell_each
from . import keys

_MOST_PASTED = 100_000
_TYPED_AFTER = 0.3  # seconds


class Field:
    """Keeps the characters as they were typed, so that no letter of another script passes for one of ours."""

    __slots__ = ("at", "editing", "longest", "text")

    def __init__(self, longest: int, text: str = "", editing: bool = True) -> None:
        self.longest = longest
        self.editing = editing  # the arrows move within it
        self.text = text
        self.at = len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.at], self.text[self.at :]
        room = max(self.longest - len(self.text), 0)
        if len(key) == 1:
            before += key[:room]
        elif isinstance(key, keys.Pasted):
            before += harmless(" ".join(next(iter(key.text.strip().splitlines()), "").split()))[:room]
        elif key == keys.BACKSPACE:
            before = before[:-1]
        elif key == "^U":
            before = after = ""
        elif key == "^W":
            before = before[: before.rstrip().rfind(" ") + 1]
        elif self.editing and key == keys.DELETE:
            after = after[1:]
        elif self.editing:
            moves = {keys.LEFT: self.at - 1, keys.RIGHT: self.at + 1, keys.HOME: 0, keys.END: len(self.text)}
            self.at = min(max(moves.get(key, self.at), 0), len(self.text))
            return
        self.text, self.at = before + after, len(before)

    def window(self, width: int) -> tuple[str, int]:
        """The part that shows in so many cells, and the cursor's place in it."""
        start = max(self.at - width + 1, 0)
        return one_cell_each(self.text[start : start + width]).ljust(width), self.at - start


class PastedText:
    """Many lines, from a terminal that may or may not mark what is pasted."""

    def __init__(self, until_dot: bool = False) -> None:
        self.parts: list[str] = []
        self._until_dot, self._last, self._length, self._tail = until_dot, 0.0, 0, "\n"

    def press(self, key: str, now: float) -> bool:
        """Returns whether the text has ended. An Enter that follows a pause was typed, not pasted."""
        paused, self._last = now - self._last > _TYPED_AFTER, now
        dotted = self._tail == "\n."
        if key in (keys.INTERRUPT, keys.ESCAPE):
            self.parts.clear()
            return True
        if key == keys.END_OF_FILE or (key == keys.ENTER and (dotted if self._until_dot else paused)):
            if self._length > _MOST_PASTED:
                raise Refusal(f"That is over {_MOST_PASTED:,} characters; `puzzles import` takes longer lists.")
            del self.parts[len(self.parts) - dotted :]
            return True
        text = (
            key.text
            if isinstance(key, keys.Pasted)
            else {keys.ENTER: "\n", keys.TAB: "\t"}.get(key, key * (len(key) == 1))
        )
        self._length, self._tail = self._length + len(text), (self._tail + text)[-2:]
        if text and self._length <= _MOST_PASTED:
            self.parts.append(text)
        return False
