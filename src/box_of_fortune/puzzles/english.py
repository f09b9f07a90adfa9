"""English words and how often each is used, from pyspellchecker's dictionary."""

import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Mapping
from functools import cache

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
    built = subprocess.run(
        [sys.executable, "-P", "-m", __name__], stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    words: Vocabulary = pickle.loads(built.stdout)
    return words


if __name__ == "__main__":
    usable = ((word.upper(), uses) for word, uses in word_uses().items() if re.fullmatch("[a-z']+", word))
    pickle.dump(Vocabulary(sorted(usable, key=lambda entry: -entry[1])), sys.stdout.buffer)
