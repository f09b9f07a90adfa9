"""English words and how often each is used, from pyspellchecker's dictionary; and word pairs, from symspellpy's."""

import re
import threading
from collections.abc import Mapping
from functools import cache
from importlib import resources

from ..child import Child
from ..game.vocabulary import Vocabulary, WordPairs

_PAIRS = "frequency_bigramdictionary_en_243_342.txt"
_loading = threading.Lock()


def word_uses() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    uses: Mapping[str, int] = SpellChecker().word_frequency.dictionary
    return uses


def vocabulary() -> Vocabulary:
    """The computer players' words, loaded once. Blocks the first time."""
    with _loading:
        return _load()


def is_loaded() -> bool:
    return bool(_load.cache_info().currsize)


@cache
def _load() -> Vocabulary:
    # Built in a child: here it would hold the interpreter for half a second and leave 40 MB behind.
    return Child().call(_build)


def _build() -> Vocabulary:
    usable = ((word.upper(), uses) for word, uses in word_uses().items() if re.fullmatch("[a-z']+", word))
    lines = (resources.files("symspellpy") / _PAIRS).read_text("utf-8").upper().splitlines()
    pairs = WordPairs((first, second, int(count)) for first, second, count in map(str.split, lines))
    return Vocabulary(sorted(usable, key=lambda entry: -entry[1]), pairs)
