"""English words, searched by the shape they have on the board.

The words of one length are numbered commonest first, and a set of them is an integer with a bit a
word: a search is a few ANDs, and the likeliest matches are the lowest bits.
"""

from array import array
from collections.abc import Iterable

from .board import HIDDEN


class _WordsOfLength:
    def __init__(self, length: int, words: list[tuple[str, int]]) -> None:
        self.length = length
        self.letters = "".join(word for word, _ in words).encode()
        self.uses = array("L", (uses for _, uses in words))
        self._having: dict[tuple[int, str], int] = {}

    def having(self, at: int, character: str) -> int:
        if (found := self._having.get((at, character))) is None:
            digits = bytearray(b"0" * 256)
            digits[ord(character)] = ord("1")
            found = self._having[at, character] = int(self.letters[at :: self.length].translate(digits)[::-1], 2)
        return found

    def word(self, number: int) -> str:
        return self.letters[number * self.length : (number + 1) * self.length].decode()


class Vocabulary:
    def __init__(self, words: Iterable[tuple[str, int]]) -> None:
        """Words in capitals with how often each is used, commonest first."""
        by_length: dict[int, list[tuple[str, int]]] = {}
        for entry in words:
            by_length.setdefault(len(entry[0]), []).append(entry)
        self._by_length = {length: _WordsOfLength(length, entries) for length, entries in by_length.items()}

    def matches(self, shape: str, called: str, rarest: int, most: int) -> list[tuple[str, int]]:
        """The commonest words that a word of the board could be, among those used `rarest` times or more."""
        words = self._by_length.get(len(shape))
        if not words:
            return []
        possible = (1 << len(words.uses)) - 1
        for at, character in enumerate(shape):
            if character != HIDDEN:
                possible &= words.having(at, character)
            else:
                excluded = 0
                for letter in called + "'":
                    excluded |= words.having(at, letter)
                possible &= ~excluded
        found: list[tuple[str, int]] = []
        while possible and len(found) < most:
            lowest = possible & -possible
            number = lowest.bit_length() - 1
            if words.uses[number] < rarest:
                break
            found.append((words.word(number), words.uses[number]))
            possible ^= lowest
        return found
