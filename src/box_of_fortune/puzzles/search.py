"""Finding puzzles by what they say."""

from collections.abc import Sequence

from ..game.alphabets import bare
from .file import PuzzleFile
from .rules import tidy


def search(file: PuzzleFile, query: str) -> Sequence[int]:
    """Returns the indexes of puzzles whose text, category or clue holds the query, whatever its case and accents."""
    if not (words := bare(tidy(query))):
        return range(len(file))
    categories = {category for category in set(file.categories) if words in bare(category)}
    rows = enumerate(zip(map(bare, file.texts), file.categories, file.clues, strict=True))
    return [
        index
        for index, (text, category, clue) in rows
        if words in text or category in categories or (clue and words in bare(clue.upper()))
    ]
