"""The bytes that turn one stretch of a row into another. One encoder serves every player with the same profile."""

import re
from functools import cache, lru_cache

from ..text import CharacterMap
from .canvas import TILE_ACROSS, TILE_DOWN, Strokes
from .profiles import CHARSETS, GLYPHS, Profile, nearest_in
from .style import ATTRIBUTES, BACKGROUND, NORMAL, style

Runs = tuple[tuple[int, bytes], ...]  # where each starts in the stretch, and its bytes

_CHANGES = re.compile(rb"[^\0](?:\0{0,6}[^\0])*")  # rewriting a short gap is cheaper than a cursor move
_ON, _OFF = "\x01", "\x02"  # cells that hold a field attribute
_PIECES = re.compile(f"[{_ON}{_OFF}]|[^{_ON}{_OFF}]+")
_SAME = re.compile(r"(.)\1*", re.DOTALL)
_STANDOUT = style(standout=True)


class Encoder:
    """Turns cells into one kind of terminal's bytes, and caches them."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._codes = profile.codes
        charset = CHARSETS[profile.charset]
        glyphs, nearest = dict(zip(GLYPHS, charset.glyphs, strict=True)), nearest_in(profile.encoding)
        glyphs |= {part: part for part in (TILE_ACROSS, TILE_DOWN)}
        self._sent = CharacterMap(lambda character: glyphs.get(character) or nearest[ord(character)])
        self._shifted = re.compile(f"([{charset.shifted}]+)" if charset.shifted else "(?!)")
        self._attributes = cache(lambda code: profile.codes.attributes(ATTRIBUTES[code], profile.colours))
        firsts: dict[bytes, str] = {}  # two styles may look the same on this terminal
        self._alike = CharacterMap(lambda code: firsts.setdefault(self._attributes(code), code))
        # Bold is easier to read, and leaves the colours of the cube as they are.
        paper = {256: b"1;48;5;%d" % BACKGROUND.of_256, 16: b"40", 8: b"40"}.get(profile.colours)
        self.clear = profile.codes.clear.replace(b"[0m", b"[0;%sm" % paper) if paper else profile.codes.clear
        self._text = lru_cache(maxsize=1024)(self._encoded)
        self.strokes = lru_cache(maxsize=4096)(self._strokes)
        self.changes = lru_cache(maxsize=512)(self._field_changes if profile.field_attributes else self._changes)

    def _encoded(self, text: str) -> bytes:
        parts = [
            part.translate(self._sent).encode(self.profile.encoding, "replace") for part in self._shifted.split(text)
        ]
        parts[1::2] = [self._codes.graphics_on + part + self._codes.graphics_off for part in parts[1::2]]
        return b"".join(parts)

    def _strokes(self, top: int, left: int, *groups: Strokes) -> bytes:
        return b"".join(
            self._codes.move(top + row, left + column)
            + self._styled(text, style.ljust(len(text), style[0]), 0, len(text))
            for strokes in groups
            for row, column, text, style in strokes
        )

    def _changes(self, old_text: str, old_styles: str, text: str, styles: str) -> Runs:
        changed = _differences(old_text, text, old_styles.translate(self._alike), styles.translate(self._alike))
        return tuple([(run.start(), self._styled(text, styles, *run.span())) for run in _CHANGES.finditer(changed)])

    def _styled(self, text: str, styles: str, start: int, end: int) -> bytes:
        parts = []
        current = b""
        for stretch in _SAME.finditer(styles, start, end):
            if (attributes := self._attributes(stretch[1])) != current:
                parts.append(current := attributes)
            parts.append(self._text(text[stretch.start() : stretch.end()]))
        return b"".join(parts)

    def _field_changes(self, old_text: str, old_styles: str, text: str, styles: str) -> Runs:
        """Given whole rows. Only standout is shown, and only where there are cells to spare for it."""
        old, new = _with_attribute_cells(old_text, old_styles), _with_attribute_cells(text, styles)
        changed = bytearray(_differences(old, new))
        for row in (old, new):
            for field in re.finditer(f"{_ON}.*?{_OFF}", row):
                if any(changed[field.start() : field.end()]):
                    changed[field.start() : field.end()] = b"\1" * len(field[0])
        off = self._attributes(NORMAL)
        # Ends first: an attribute runs on until the next, and would flash down the whole screen.
        runs = [(at, off) for at, cell in enumerate(new) if cell == _OFF and old[at] == " "]
        for run in _CHANGES.finditer(changed):
            for piece in _PIECES.finditer(new, *run.span()):
                if piece[0] in (_ON, _OFF):
                    attribute = self._attributes(_STANDOUT) if piece[0] == _ON else off
                    # The blank keeps the row right on a terminal whose attributes take no cell after all.
                    runs += [(piece.start(), b" ")] if old[piece.start()] not in " " + _ON + _OFF else []
                    runs.append((piece.start(), attribute))
                else:
                    runs.append((piece.start(), self._text(piece[0])))
        return tuple(runs)


def _differences(old_text: str, text: str, old_styles: str = "", styles: str = "") -> bytes:
    """Returns a byte for each cell, which is zero if it is the same. Rows are compared whole, as large numbers."""
    bits = 0
    for old, new in ((old_text, text), (old_styles, styles)):
        bits |= int.from_bytes(old.encode("utf-32-le"), "little") ^ int.from_bytes(new.encode("utf-32-le"), "little")
    return (bits | bits >> 8 | bits >> 16).to_bytes(4 * len(text), "little")[::4]


def _with_attribute_cells(text: str, styles: str) -> str:
    cells = list(text)
    for run in re.finditer("1+", "".join("01"[ATTRIBUTES[code].standout] for code in styles)):
        first, last = run.start(), run.end() - 1
        on = first if cells[first] == " " else first - 1
        off = last if cells[last] == " " else last + 1
        if 0 <= on < off - 1 and off < len(cells) and all(cells[at] in " │─·" for at in (on, off)):
            cells[on], cells[off] = _ON, _OFF
    return "".join(cells)


encoder_for = cache(Encoder)
