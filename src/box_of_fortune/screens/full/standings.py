"""A party's scores, in place of podiums: a line for oneself, one for the teams, then as many people as fit."""

from collections.abc import Sequence
from functools import lru_cache

from ...game.pieces import TEAMS, Seat, places
from ...game.view import View
from ...terminal.canvas import Canvas, Rect
from ...terminal.style import style
from ...text import dollars
from .. import narration
from . import palette

_ENTRY = 23  # columns
_TEAM_COLOURS = dict(zip(TEAMS, palette.TEAM_COLOURS, strict=True))


def draw(canvas: Canvas, rect: Rect, view: View, mine: Sequence[int]) -> None:
    solved, rows = _rows(view.seats, view.ranking, view.teams, rect.height - 1, rect.width)
    own = narration.own_place(view, mine[0]) if mine else ""
    count = f" {solved} of {len(view.ranking)} solved "
    if len(own + count) >= rect.width:
        own, count = (
            own.partition(" (" if view.teams else ":")[0][:8] + own[own.rindex(":") :].replace("number ", "#"),
            f" {solved} solved ",
        )
    canvas.put(rect.top, 0, f" {own}".ljust(rect.width - len(count))[: rect.width - len(count)], palette.ACCENT)
    canvas.put(rect.top, rect.width - len(count), count, palette.GOOD)
    for row, (text, styles) in enumerate(rows, rect.top + 1):
        canvas.put(row, 0, text, styles)


@lru_cache(maxsize=8)
def _rows(
    seats: tuple[Seat, ...], ranking: tuple[int, ...], teams: tuple[tuple[str, int], ...], height: int, width: int
) -> tuple[int, list[tuple[str, str]]]:
    """Returns how many have solved it, and the rows. Someone who has solved it is lit."""
    labels = [f" {team} {dollars(score)} " for team, score in teams]
    labels = labels if len(" ".join(labels)) < width else [f"{team[:3]} {score}" for team, score in teams]
    colours = (style(_TEAM_COLOURS[team], reverse=True) for team, _ in teams)
    lines = [list(zip(labels, colours, strict=True))] * bool(teams)
    down, across = height - len(lines), max(width // _ENTRY, 2)
    entries = []
    best = [seats[number] for number in ranking[: down * across]]
    for place, seat in zip(places([seat.total for seat in best]), best, strict=True):
        money, room = dollars(seat.total), min(width // across, _ENTRY + 4) - 2
        name = f"{'*' if seat.money else ' '}{place:>2} {seat.name}"[: room - len(money) - 1]
        look = style(
            _TEAM_COLOURS.get(seat.team, palette.GREEN if seat.money else palette.GREY), reverse=bool(seat.money)
        )
        entries.append((name.ljust(room - len(money)) + money, look))
    lines += [entries[row::down] for row in range(down)]
    rows = [
        (
            "".join(f" {text}" for text, _ in line).ljust(width)[:width],
            "".join(palette.TEXT + look * len(text) for text, look in line).ljust(width, palette.TEXT)[:width],
        )
        for line in lines
    ]
    return sum(bool(seat.money) for seat in seats), rows
