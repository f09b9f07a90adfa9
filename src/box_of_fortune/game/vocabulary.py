"""The words of one language, searched by the shape they have on the board.

The words of one length are numbered commonest first, and a set of them is an integer with a bit a
word: a search is a few ANDs, and the likeliest matches are the lowest bits.
"""

import zlib
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from .board import HIDDEN

_ONE_BYTE = "cp1251"  # which has the Latin and the Cyrillic letters
_CONTRACTIONS = {"'LL": "WILL", "'RE": "ARE", "'VE": "HAVE", "N'T": "NOT", "'M": "AM", "'D": "WOULD"}


class _WordsOfLength:
    """The words of one length, packed end to end."""

    def __init__(self, length: int, words: list[tuple[str, int]]) -> None:
        self.length = length
        self.letters = "".join(word for word, _ in words)
        self.uses = array("L", (uses for _, uses in words))
        self._having: dict[tuple[int, str], int] = {}

    def having(self, at: int, character: str) -> int:
        if (found := self._having.get((at, character))) is None:
            digits = bytearray(b"0" * 256)
            digits[character.encode(_ONE_BYTE, "replace")[0]] = ord("1")
            column = self.letters[at :: self.length].encode(_ONE_BYTE)
            found = self._having[at, character] = int(column.translate(digits)[::-1], 2)
        return found

    def word(self, number: int) -> str:
        return self.letters[number * self.length : (number + 1) * self.length]


class WordPairs:
    """How often one word follows another. Pairs are kept by their checksums, in a tenth of the memory."""

    def __init__(self, pairs: Iterable[tuple[str, str, int]]) -> None:
        counts: Counter[int] = Counter()
        for first, second, count in pairs:
            for key in (_key(first, second), _key(first, ""), _key("", second), _key("", "")):
                counts[key] += count
        self._keys = array("I", sorted(counts))
        self._counts = array("f", map(counts.__getitem__, self._keys))
        self._rarest = min(self._counts, default=0)

    def _count(self, first: str, second: str) -> float:
        at = bisect_left(self._keys, key := _key(first, second))
        return self._counts[at] if at < len(self._keys) and self._keys[at] == key else 0

    def affinity(self, first: str, second: str) -> float:
        """Returns how many times more often the two come together than chance would have it."""
        first = next((word for ending, word in _CONTRACTIONS.items() if first.endswith(ending)), first)
        if not (by_chance := self._count(first, "") * self._count("", second) / (self._count("", "") or 1)):
            return 1
        # A pair that is not listed is rarer than any that is.
        return (self._count(first, second) or min(by_chance, self._rarest / 2)) / by_chance


def _key(first: str, second: str) -> int:
    return zlib.crc32(f"{first} {second}".encode())


class Vocabulary:
    """All that a computer player knows."""

    def __init__(self, words: Iterable[tuple[str, int]], pairs: WordPairs) -> None:
        """Words are in bare capitals, with how often each is used, commonest first."""
        self.pairs = pairs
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
