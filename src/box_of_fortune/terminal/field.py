"""A line being typed."""

from ..text import harmless, one_cell_each
from . import keys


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
