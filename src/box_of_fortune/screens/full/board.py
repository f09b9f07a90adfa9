"""The puzzle board, for the game and for the editor's preview."""

from functools import lru_cache

from ...game.board import HIDDEN, ROW_WIDTH, tiles
from ...terminal.canvas import Canvas
from . import palette

WIDTH = 2 * ROW_WIDTH + 1
# In a board's text: a hidden tile that has lit up, and one that is not yet switched on.
TURNING, UNLIT = "\0", "\1"

_RULES = tuple(left + joint.join("─" * ROW_WIDTH) + right for left, joint, right in ("┌┬┐", "├┼┤", "└┴┘"))
_TILES = {" ": ("▒", palette.UNUSED_TILE), HIDDEN: ("█", palette.HIDDEN_TILE), TURNING: ("?", palette.TURNING_TILE)}
_TILES[UNLIT] = _TILES[" "]


@lru_cache(maxsize=256)
def _rows(board: str) -> list[tuple[str, str]]:
    cells = [[_TILES[" "]] * ROW_WIDTH for _ in range(2)]
    for character, (row, column) in zip(board, tiles(board), strict=True):
        if character != " ":
            cells[row][column] = _TILES.get(character, (character, palette.LETTER))
    return [("│".join(["", *(text for text, _ in row), ""]), _styles([style for _, style in row])) for row in cells]


def _styles(row: list[str]) -> str:
    """The line between two tiles of a word is on white too, so that each word reads as one strip."""
    pairs = zip([palette.UNUSED_TILE, *row], row, strict=False)
    return (
        "".join((palette.GRID if palette.UNUSED_TILE in pair else palette.LETTER) + pair[1] for pair in pairs)
        + palette.GRID
    )


def draw(canvas: Canvas, top: int, left: int, board: str, category: str) -> None:
    """Six rows: the category, then the tiles. The text must fit."""
    canvas.put(top, left + 7, " " * (WIDTH - 14))
    if category:
        canvas.centre(top, f"  {category}  ", palette.CATEGORY, left, WIDTH)
    for number, rule in enumerate(_RULES):
        canvas.put(top + 1 + 2 * number, left, rule, palette.GRID)
    draw_tiles(canvas, top, left, board)


def draw_tiles(canvas: Canvas, top: int, left: int, board: str) -> None:
    for number, (text, styles) in enumerate(_rows(board)):
        canvas.put(top + 2 + 2 * number, left, text, styles)


def columns(board: str) -> list[int]:
    """Where each character's tile is, from the board's left edge."""
    return [1 + 2 * column for _, column in tiles(board)]
