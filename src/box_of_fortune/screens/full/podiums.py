"""The seats: each one's name, money and last action."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from ...game.pieces import Seat
from ...game.view import View
from ...terminal.canvas import Canvas, Rect
from ...terminal.style import style
from ...text import count, dollars
from . import palette
from .layout import Layout

_WIDEST = 34
Lines = list[tuple[str, str]]


def draw(
    canvas: Canvas, layout: Layout, view: View, seats: Sequence[Seat], away: Collection[int], last: Mapping[int, str]
) -> None:
    rect = layout.podiums
    abreast = -(-len(seats) // rect.height) if layout.compact else len(seats)
    width = rect.width // abreast if layout.compact else min(rect.width // abreast, _WIDEST)
    left = rect.centred(1, width * abreast).left
    canvas.clear(rect)
    for number, seat in enumerate(seats):
        active = number in view.winners if view.phase in ("deal", "over") else number == view.turn and not view.is_race
        said, (down, across) = last.get(number, ""), divmod(number, abreast)
        place = Rect(rect.top + down, left + across * width, 1 if layout.compact else rect.height, width)
        about = number, width, active, seat, number in away, said
        lines = _line(*about) if layout.compact else _podium(rect.height, *about)
        for row, (text, styles) in enumerate(lines, place.top):
            canvas.put(row, place.left, text, styles)


def _first_that_fits(width: int, *texts: str) -> str:
    return next((text for text in texts if len(text) <= width), texts[-1][: max(width, 0)])


def _cut(name: str, width: int) -> str:
    """A digit at the end stays, as it may be all that tells two names apart."""
    return name[: width - 1] + name[-1] if len(name) > width and name[-1].isdigit() else name[:width]


def _tags(seat: Seat, away: bool, width: int) -> str:
    who = "away" if away else f"{seat.level} computer" if seat.level else ""
    spins = count(seat.free_spins, "free spin") if seat.free_spins else "wild card" * seat.wild_card
    short = "away" * away, f"FS {seat.free_spins}" if seat.free_spins else "WILD" * seat.wild_card
    wordings = ((who, spins), (who.split(" ")[0], spins), (who.split(" ")[0], short[1]), short, ())
    return _first_that_fits(width, *(", ".join(filter(None, parts)) for parts in wordings))


def _in_thousands(amount: int) -> str:
    return f"${amount // 1000}K" if amount >= 10_000 else f"${amount}"


def _money(seat: Seat, width: int) -> tuple[str, str]:
    """This round's is on the left and the total on the right, in as few words as it takes."""
    money, total = dollars(seat.money), dollars(seat.total)
    wordings = (
        (f" Round {money}", f"Total {total} "),
        (f" {money}", f"Total {total} "),
        (money, f"Tot {total}"),
        (money, total),
    )
    left, right = next(
        (each for each in wordings if len("".join(each)) < width), (f"${seat.money}", _in_thousands(seat.total))
    )
    left = left.ljust(width - len(right))
    return (left + right)[:width], ((palette.GOOD if seat.money else palette.TEXT) * len(left)).ljust(
        width, palette.STRONG
    )[:width]


def _name_style(number: int, active: bool) -> str:
    return style(palette.SEAT_COLOURS[number % len(palette.SEAT_COLOURS)], bold=not active, standout=active)


@lru_cache(maxsize=2048)
def _line(number: int, width: int, active: bool, seat: Seat, away: bool, said: str) -> Lines:
    money, total = dollars(seat.money), dollars(seat.total)
    money, total = (
        (f"{money:>7}", f"{total:>8}") if width > 36 else (f" ${seat.money}", f" {_in_thousands(seat.total)}")
    )
    room = width - len(money + total)
    room = max(min(room - 8, 14), min(room, 8))  # a long name gives way to the last action, down to seven letters
    name = f"{' >'[active]}{_cut(seat.name, room - 1 - seat.has_prize)}{'*' * seat.has_prize}"
    rest = width - room - len(money + total)
    note = _first_that_fits(
        rest, f" {said if said and not (away or seat.free_spins) else _tags(seat, away, rest - 1)}", ""
    )
    styles = (_name_style(number, active) * len(name)).ljust(room, palette.TEXT) + palette.GOOD * len(money)
    return [(name.ljust(room) + money + total + note, styles + palette.STRONG * len(total) + palette.QUIET * len(note))]


@lru_cache(maxsize=2048)
def _podium(height: int, number: int, width: int, active: bool, seat: Seat, away: bool, said: str) -> Lines:
    edge, inner, star = style(palette.SEAT_COLOURS[number]), width - 2, "*" * seat.has_prize

    def border(corners: str, text: str, look: str, note: str = "") -> tuple[str, str]:
        lead, note = "─" * (len(text) < inner - 1), note and f" {note} "
        line = corners[0] + (lead + text).ljust(inner - len(note), "─") + note + corners[1]
        return line, (edge * (1 + len(lead)) + look * len(text)).ljust(width, edge)

    def inside(text: str, styles: str) -> tuple[str, str]:
        return f"│{text}│", edge + styles + edge

    mark = ">" * active
    name = _first_that_fits(
        inner,
        f" {mark} {seat.name} {star} ".replace("  ", " "),
        mark + _cut(seat.name, inner - active - len(star)) + star,
    )
    top = border(
        "┌┐", name, _name_style(number, active), tags := _tags(seat, away, inner - len(name) - 4) * (height == 3)
    )
    if height == 3:
        matters = away or seat.free_spins or seat.wild_card  # more than the last action does
        said = _tags(seat, away, inner) if not tags and (matters or not said) else said
        said = _first_that_fits(inner, said and f" {said} ", said)
        return [top, inside(*_money(seat, inner)), border("└┘", said, palette.TEXT)]
    tags = _tags(seat, away, inner - 2)
    last = inside(f" {said}"[:inner].ljust(inner), palette.QUIET * inner)
    return [top, inside(*_money(seat, inner)), last, border("└┘", tags and f" {tags} ", edge)]
