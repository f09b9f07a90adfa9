"""English words and how often each is used, from pyspellchecker's dictionary."""

import re
import threading
from collections.abc import Mapping
from functools import cache

from ..child import Child
from ..game.vocabulary import Vocabulary

_loading = threading.Lock()


def word_uses() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    uses: Mapping[str, int] = SpellChecker().word_frequency.dictionary
    return uses


def vocabulary() -> Vocabulary:
    """The computer players' words, loaded once. Blocks the first time."""
    with _loading:
        return _load()


@cache
def _load() -> Vocabulary:
    # Built in a child: here it would hold the interpreter for half a second and leave 40 MB behind.
    return Child().call(_build)


def _build() -> Vocabulary:
    usable = ((word.upper(), uses) for word, uses in word_uses().items() if re.fullmatch("[a-z']+", word))
    return Vocabulary(sorted(usable, key=lambda entry: -entry[1]))
