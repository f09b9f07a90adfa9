"""Finding puzzles by what they say."""

from collections.abc import Sequence

from .file import PuzzleFile
from .rules import tidy, without_punctuation


def search(file: PuzzleFile, query: str) -> Sequence[int]:
    """The indexes of puzzles whose text or category holds the query, in any case."""
    words = without_punctuation(query)
    if not words:
        return range(len(file))
    categories = {category for category in set(file.categories) if tidy(query) in category}
    if not categories:
        return [index for index, text in enumerate(file.texts) if words in text]
    pairs = enumerate(zip(file.texts, file.categories, strict=True))
    return [index for index, (text, category) in pairs if category in categories or words in text]
