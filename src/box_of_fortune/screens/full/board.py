"""The puzzle board, for the game and for the editor's preview."""

from ...game.board import HIDDEN, LARGEST_BOARD, tiles
from ...terminal.canvas import Canvas
from . import palette

ROW_WIDTH = 24
WIDTH = 2 * ROW_WIDTH + 1
# In a board's text: a hidden tile that has lit up, and one that is not yet switched on.
TURNING, UNLIT = "\0", "\1"

_TILES = {" ": ("▒", palette.UNUSED_TILE), HIDDEN: ("█", palette.HIDDEN_TILE), TURNING: ("?", palette.TURNING_TILE)}
_TILES[UNLIT] = _TILES[" "]


def _places(board: str) -> dict[int, tuple[int, int]]:
    return tiles(board, LARGEST_BOARD) or {}


def draw(canvas: Canvas, top: int, left: int, board: str, category: str) -> None:
    canvas.put(top, left + 7, " " * (WIDTH - 14))
    if category:
        canvas.centre(top, f"  {category}  ", palette.CATEGORY, left, WIDTH)
    draw_tiles(canvas, top, left, board)


def draw_tiles(canvas: Canvas, top: int, left: int, board: str) -> None:
    for row in range(4):
        canvas.put(top + 1 + row, left, "│▒" * ROW_WIDTH + "│", palette.GRID)
    for at, (row, column) in _places(board).items():
        canvas.put(top + 1 + row, left + 1 + 2 * column, *_TILES.get(board[at], (board[at], palette.LETTER)))


def columns(board: str) -> list[int]:
    places = _places(board)
    return [1 + 2 * places.get(at, (0, 12))[1] for at in range(len(board))]
