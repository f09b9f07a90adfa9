"""Terminals as data. A new one is a Codes, a Charset or a line of TERMINALS; tests check them against terminfo."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..text import CharacterMap, is_one_cell, nearest_ascii
from .style import BLUE, BRIGHT, MAGENTA, RED, YELLOW, Attributes

LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
VARIABLES = (*LOCALE_VARIABLES, "NO_COLOR")  # all that is taken from a client's environment
GLYPHS = "─│┌┐└┘├┤┬┴┼█▒·●■"


class Charset(NamedTuple):
    glyphs: str  # what is sent for each of GLYPHS
    encoding: str = "ascii"
    shifted: str = ""  # those of GLYPHS that are in the terminal's graphics set


CHARSETS = {
    "UTF8": Charset(GLYPHS, "utf-8"),
    "CP437": Charset(GLYPHS.replace("●", "■"), "cp437"),
    "DEC": Charset("qxlkmjtuwvna~~``", shifted=GLYPHS),
    "WYSE": Charset(":62315490=8;..@#", shifted=GLYPHS[:12]),
    "ASCII": Charset("-|+++++++++#..@#"),
}


def _ansi_attributes(look: Attributes, colours: int) -> bytes:
    """With 16 colours or more, the background stays as it was set when the screen was cleared."""
    basic, bright = look.colour.of_16 % BRIGHT, look.colour.of_16 >= BRIGHT
    if not colours:
        codes = [0, *[1] * look.bold, *[7] * look.standout]
    elif colours > 8:
        colour = (
            (38, 5, look.colour.of_256) if colours == 256 and look.colour.of_256 >= 16 else (30 + basic + 60 * bright,)
        )
        codes = [7 if look.reverse else 27, *colour]
    elif not look.reverse:
        codes = [0, *[1] * bright, 30 + basic, 40]
    else:  # there are no bright backgrounds, and black cannot be read on these four
        codes = [0, *((1, 37) if basic in (RED, YELLOW, BLUE, MAGENTA) else (30,)), 40 + basic]
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode()


class Codes(NamedTuple):
    move: Callable[[int, int], bytes]  # row and column, from 0
    attributes: Callable[[Attributes, int], bytes]
    clear: bytes
    graphics_on: bytes
    graphics_off: bytes
    prepare_graphics: bytes = b""
    hide_cursor: bytes = b""
    show_cursor: bytes = b""
    enter: bytes = b""
    leave: bytes = b""


VT100 = Codes(
    move=lambda row, column: b"\x1b[%d;%dH" % (row + 1, column + 1),
    attributes=_ansi_attributes,
    clear=b"\x1b[0m\x1b[H\x1b[2J",
    graphics_on=b"\x0e",
    graphics_off=b"\x0f",
    prepare_graphics=b"\x1b(B\x1b)0",
    leave=b"\x1b[0m",
)
VT220 = VT100._replace(hide_cursor=b"\x1b[?25l", show_cursor=b"\x1b[?25h")
XTERM = VT220._replace(enter=b"\x1b[?1049h\x1b[?2004h", leave=b"\x1b[0m\x1b[?2004l\x1b[?1049l")
WYSE = Codes(
    move=lambda row, column: b"\x1b=%c%c" % (row + 32, column + 32),
    attributes=lambda look, _: b"\x1bG4" if look.standout else b"\x1bG0",
    clear=b"\x1b+",
    graphics_on=b"\x1bH\x02",
    graphics_off=b"\x1bH\x03",
    hide_cursor=b"\x1b`0",
    show_cursor=b"\x1b`1",
)


class Profile(NamedTuple):
    codes: Codes
    charset: str
    colours: int = 0
    field_attributes: bool = False  # each change of attribute takes a cell
    encoding: str = "ascii"  # of its letters
    flow_control: bool = False  # it sends XOFF when its buffer fills; on an emulator, Ctrl-S is only ever a slip


TERMINALS = (
    (r"wy(se)?-?(30|50|350)\b", Profile(WYSE, "WYSE", field_attributes=True, flow_control=True)),
    (r"wy(se)?-?(60|99|120|150|160|325)(?!.*(ansi|tek))", Profile(WYSE, "WYSE", flow_control=True)),
    (r"vt1\d\d", Profile(VT100, "DEC", flow_control=True)),
    (r"vt[2-5]\d\d|wy(se)?-?99.*ansi", Profile(VT220, "DEC", flow_control=True)),
    (r"(pc|sco)?ansi", Profile(VT100, "CP437", 8)),
    (r"syncterm|cterm", Profile(VT220, "CP437", 8)),
    (r"linux", Profile(VT220, "UTF8", 8)),
    (
        r".*(256|direct|kitty|ghostty)|putty|alacritty|foot|wezterm|contour|rio|mintty|iterm",
        Profile(XTERM, "UTF8", 256),
    ),
    (r"xterm|screen|tmux|u?rxvt|st\b|vte|gnome|konsole|nsterm|cygwin", Profile(XTERM, "UTF8", 16)),
    (r"ms-terminal|eterm|mlterm|terminator|.*color", Profile(XTERM, "UTF8", 16)),
)
UNKNOWN = Profile(VT100, "ASCII")


_NOT_ANSI = frozenset(["", *Path(__file__).with_name("not_ansi.txt").read_text().partition("\n")[2].split()])


def can_draw(term: str) -> bool:
    """A name that terminfo does not list is a new terminal's, and those all take ANSI codes."""
    return term.lower() not in _NOT_ANSI or detect(term, "").codes is WYSE


def detect(term: str, locale: str) -> Profile:
    """Nothing is asked of the terminal itself: some never reply."""
    profile = next((profile for names, profile in TERMINALS if re.match(names, term.lower())), UNKNOWN)
    unicode, charset = re.search("utf-?8", locale.lower()), profile.charset
    if charset == "UTF8" and locale and not unicode:
        charset = "DEC"
    elif charset in ("CP437", "ASCII") and unicode and term.lower() != "ansi":
        charset = "UTF8"
    encoding = CHARSETS[charset].encoding
    if named := re.search(r"\.(iso-?8859-?\d+|koi8-[ru]|cp125\d)", locale.lower()):
        with suppress(LookupError):
            encoding = codecs.lookup(re.sub(r"8859-?", "8859-", named[1])).name
    return profile._replace(charset=charset, encoding=encoding)


@cache
def nearest_in(encoding: str) -> CharacterMap:
    """Returns the table that gives, for each character, one that takes a cell in this encoding."""

    def nearest(character: str) -> str:
        return (
            character if is_one_cell(character) and character.encode(encoding, "ignore") else nearest_ascii(character)
        )

    return CharacterMap(nearest)
