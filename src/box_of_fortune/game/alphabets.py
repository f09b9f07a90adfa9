"""The scripts that can be played, and which letter turns which tile."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from ..text import CharacterMap


class Alphabet(NamedTuple):
    """The letters that can be called. An accented one is called by its bare form."""

    name: str
    letters: str
    vowels: str
    consonants: str
    commonest_first: str
    given: str  # in a bonus round
    language: str  # of the computers' dictionary, unless the puzzle file names another


def _alphabet(name: str, letters: str, vowels: str, commonest_first: str, given: str, language: str) -> Alphabet:
    consonants = "".join(letter for letter in letters if letter not in vowels)
    return Alphabet(name, letters, vowels, consonants, commonest_first, given, language)


LATIN = _alphabet("Latin", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AEIOU", "ETAONRISHLDCGUMPBFYWKVZJXQ", "RSTLNE", "en")
CYRILLIC = _alphabet(
    "Cyrillic", "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "АЕИОУЫЭЮЯ", "ОЕАИНТСРВЛКМДПУЯЫЬГЗБЧЙХЖШЮЦЩЭФЪ", "РСТЛНО", "ru"
)
GREEK = _alphabet("Greek", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "ΑΕΗΙΟΥΩ", "ΑΟΙΕΤΣΝΗΥΡΠΚΜΛΩΔΓΧΘΦΒΞΖΨ", "ΡΣΤΠΝΑ", "el")
ALPHABETS = {alphabet.name: alphabet for alphabet in (LATIN, CYRILLIC, GREEK)}
ALL_LETTERS = "".join(alphabet.letters for alphabet in ALPHABETS.values())
# The letters of other languages in Cyrillic go with the nearest Russian one, as Ñ goes with N.
_NEAREST_RUSSIAN = dict(zip("ІЇЄҐЈЉЊЋЂЏЅӘҒҚҢӨҰҮҺ", "ИИЕГЙЛНЧДЖЗАГКНОУУХ", strict=True))


def _bare(character: str) -> str:
    if character in ALL_LETTERS or not character.isupper():
        return character
    if unicodedata.name(character, "").startswith("LATIN"):
        return anyascii(character).upper()[:1] or character
    return _NEAREST_RUSSIAN.get(character) or unicodedata.normalize("NFD", character)[0]


_BARE = CharacterMap(_bare)


def bare(capitals: str) -> str:
    """Returns the text with each letter as it is called. The length stays the same."""
    return capitals if capitals.isascii() else capitals.translate(_BARE)


@lru_cache(maxsize=1024)
def alphabet_of(text: str) -> Alphabet:
    """Returns the script of most of the letters. Those of another show from the start, as digits do."""
    letters = bare(text)
    return max(ALPHABETS.values(), key=lambda alphabet: sum(letter in alphabet.letters for letter in letters))
