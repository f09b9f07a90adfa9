"""What a column's name, or its values, say about it."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

from ...game.alphabets import bare
from ..rules import tidy

T = TypeVar("T")
Role = Literal["puzzle", "category", "clue", "row", "side", "choice", "other"]
SAMPLE = 1000
MOST = 0.8  # the share of lines or cells that makes a rule; the rest may be titles and slips

_UNITS = "WEEK|UNIT|LESSON|CHAPTER|LIST|LEVEL|ROUND|MODULE|SEMANA|UNIDAD|LECCION|LEKTION|KAPITEL|WOCHE|LECON|УРОК"
_NAMES: dict[Role, str] = {
    "puzzle": "(CORRECT |RIGHT |KEY |VOCAB(ULARY)? |SPELLING |TARGET )?"
    "(PUZZLE|PHRASE|ANSWER|SOLUTION|WORD|TERM)S?( TEXT)?|"
    "TEXT|SENTENCE|QUOTE|IDIOM|EXPRESSION|VOCAB(ULARY)?|KEYWORD|CONCEPT|(WORD|TERM) ?(/|OR) ?(PHRASE|CONCEPT)|BEGRIFF|"
    "WORT|VOKABEL|LOSUNG|ANTWORT|MOTS?|TERME|REPONSE|PALABRAS?|TERMINO|RESPUESTA|FRASE|PAROLA|PALAVRA|HASLO|SLOWO|"
    "WOORD|ORD|СЛОВО|ТЕРМИН|ОТВЕТ|ФРАЗА|ΛΕΞΗ|ΟΡΟΣ|ΦΡΑΣΗ|ΑΠΑΝΤΗΣΗ",
    "category": "(PUZZLE )?([CK]ATEGOR(Y|IES?|IA|I)|TOPIC|THEME|TH?EMA|TYPE|SUBJECT|GENRE|TAGS?|DECK)( NAME)?|"
    "КАТЕГОРИЯ|ТЕМА|ΚΑΤΗΓΟΡΙΑ|ΘΕΜΑ",
    "clue": "(CLUE|HINT|DEFINITION|QUESTION|MEANING|DESCRIPTION|TRANSLATION|EXPLANATION|PROMPT)S?( TEXT)?|DEF|"
    "DEFINICION|SIGNIFICADO|PISTA|PREGUNTA|TRADUCCION|BEDEUTUNG|ERKLARUNG|HINWEIS|FRAGE|UBERSETZUNG|INDICE|TRADUCTION|"
    "DEFINIZIONE|DEFINICAO|DEFINICJA|ZNACZENIE|PODPOWIEDZ|ОПРЕДЕЛЕНИЕ|ЗНАЧЕНИЕ|ПОДСКАЗКА|ВОПРОС|ПЕРЕВОД|ΟΡΙΣΜΟΣ|ΣΗΜΑΣΙΑ",
    "row": r"(LINE|ROW) ?[1-4]",
    # Either of two such columns may be the one to play.
    "side": "ENGLISH|SPANISH|FRENCH|GERMAN|ITALIAN|PORTUGUESE|RUSSIAN|GREEK|LATIN|POLISH|DUTCH|ESPANOL|INGLES|DEUTSCH|"
    "ENGLISCH|FRANCAIS|ANGLAIS|ITALIANO|POLSKI|РУССКИЙ|АНГЛИЙСКИЙ|ΕΛΛΗΝΙΚΑ|ΑΓΓΛΙΚΑ|FRONT|BACK|KEY|VALUE|NAME|TITLE",
    "other": f"{_UNITS}|#|NO|NR|NUMBER|ID|PAGE|DATE|POINTS|DIFFICULTY|NOTES?|SOURCE|IMAGE|POS|PART OF SPEECH|GENDER|"
    "(EXAMPLE|SAMPLE)( SENTENCE)?S?|EJEMPLO|BEISPIEL(SATZ)?|EXEMPLE|ПРИМЕР|PRONUNCIATION|TIME LIMIT|GUID|NOTETYPE",
    "choice": "(ANSWER|OPTION|CHOICE) ?[1-6A-F]",  # of a multiple-choice question
}
_FAMILIAR = re.compile(
    r"(PHRASE|THING|PLACE|PERSON|PEOPLE|EVENT|TITLE|QUOTATION|QUOTE|OCCUPATION|LANDMARK|CHARACTER|PROVERB|"
    r"SAYING|IDIOM|ANIMAL|PLANT|FOOD|FRUIT|VEGETABLE|DRINK|MOVIE|FILM|BOOK|SONG|SPORT|GAME|COLOU?R|JOB|"
    r"OBJECT|SLOGAN|HOLIDAY)S?|CITY|CITIES|COUNTRY|COUNTRIES|SCIENCE|HISTORY|GEOGRAPHY|MUSIC|NATURE|TV|"
    r"(MOVIE|BOOK|SONG|TV) (TITLE|SHOW|QUOTE)S?|(FICTIONAL CHARACTER|LIVING THING|PROPER NAME)S?|"
    r"BEFORE (&|AND) AFTER|FOOD (&|AND) DRINKS?|FUN (&|AND) GAMES|ON THE MAP|AROUND THE HOUSE|RHYME TIME|"
    r"SAME (NAME|LETTER)|WHAT ARE YOU (DOING|WEARING)\??|IN THE KITCHEN|SHOW BIZ"
)
_NUMBERED_UNIT = re.compile(rf"({_UNITS}) #?\d+\b.{{0,40}}")
_TITLE = re.compile(r"(?i).*\b(list|words|vocab(ulary)?|spelling|glossary|puzzles|terms)\b.*")
_TWO_LETTERS = re.compile(r"[^\W\d_].*[^\W\d_]")
_CODE = re.compile(r"(?i)(\w[ ,]+)+\w|yes|no|true|false|easy|medium|hard|BR|https?://.*|\S+\.\w{3}|.*__.*")


def sample(items: Sequence[T]) -> Sequence[T]:
    """Returns some from all through the list."""
    return items[:: len(items) // SAMPLE + 1]


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(bool(test(item)) for item in items) / len(items) if items else 0


@lru_cache(maxsize=256)
def role_of(name: str) -> Role | None:
    """What follows in brackets or after a dash is a remark, as in `Question - max 120 characters`."""
    name = bare(tidy(re.split(r"\(| - ", name[:80])[0].replace("_", " "))).rstrip(".:")
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, name)), None)


def is_familiar_category(text: str) -> bool:
    return len(text) < 40 and bool(_FAMILIAR.fullmatch(tidy(text)))


def is_numbered_unit(text: str) -> bool:
    """Such as `Week 3` or `Unit 2: Plants`."""
    return bool(_NUMBERED_UNIT.fullmatch(bare(text[:60].upper())))


def is_title(text: str) -> bool:
    return role_of(text) == "puzzle" or (" " in text and len(text) < 60 and bool(_TITLE.fullmatch(text)))


def are_words(values: Sequence[str]) -> bool:
    """As against numbers, dates, codes and links."""
    return share(values, lambda value: _TWO_LETTERS.search(value[:200]) and not _CODE.fullmatch(value[:200])) >= 0.5


def are_categories(values: Sequence[str]) -> bool:
    """In 51 public lists, a category column had at most 0.32 distinct values a row, and puzzles at least 0.81."""
    if share(values, lambda value: len(value) <= 40) < MOST:
        return False
    return len({value.upper() for value in values}) <= len(values) / 2 or share(values, is_familiar_category) > 0.5


def are_clues(clues: Sequence[str], terms: Sequence[str]) -> bool:
    """Clues are questions, or phrases that are nearly always longer, and about twice as long. A translation is not."""
    pairs = [(clue, term) for clue, term in zip(clues, terms, strict=False) if clue and term]
    if share(pairs, lambda pair: pair[0].endswith("?") and not pair[1].endswith("?")) >= MOST:
        return True
    longer = share(pairs, lambda pair: len(pair[0]) > len(pair[1])) >= MOST
    longer &= share(pairs, lambda pair: len(pair[0].split()) > 2) >= 0.5
    return longer and sum(len(clue) for clue, _ in pairs) >= 1.8 * sum(len(term) for _, term in pairs)
