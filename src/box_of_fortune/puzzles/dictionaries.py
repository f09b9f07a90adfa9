"""Each language's words and how often they are used, from pyspellchecker; and English word pairs, from symspellpy."""

import re
import threading
from collections import Counter
from collections.abc import Mapping
from importlib import resources

from ..child import Child
from ..game.alphabets import ALL_LETTERS, bare
from ..game.vocabulary import Vocabulary, WordPairs

LANGUAGES = ("de", "en", "es", "eu", "fr", "it", "lv", "nl", "pt", "ru")
_PAIRS = "frequency_bigramdictionary_en_243_342.txt"
_ALL_USES = 1_650_000_000  # English's total; the others are scaled to it, so that a level means the same in each
_loading = threading.Lock()
loaded: dict[str, Vocabulary] = {}


def word_uses(language: str) -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary if language in LANGUAGES else {}


def vocabulary(language: str) -> Vocabulary:
    """The computer players' words. Blocks the first time. A language with no dictionary has none."""
    language = language if language in LANGUAGES else ""
    with _loading:
        if language not in loaded:
            # Built in a child: here it would hold the interpreter for a second and leave 40 MB behind.
            loaded[language] = Child().call(_build, language)
        return loaded[language]


def _build(language: str) -> Vocabulary:
    usable, words = re.compile(f"[{ALL_LETTERS}']+"), Counter[str]()
    for word, uses in word_uses(language).items():
        if usable.fullmatch(word := bare(word.upper())):
            words[word] += uses
    scale = _ALL_USES / (words.total() or 1)
    lines = (resources.files("symspellpy") / _PAIRS).read_text("utf-8").upper().splitlines() if language == "en" else []
    pairs = WordPairs((first, second, int(count)) for first, second, count in map(str.split, lines))
    return Vocabulary([(word, round(uses * scale)) for word, uses in words.most_common()], pairs)
