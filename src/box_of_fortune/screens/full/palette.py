"""Every colour, by what it is for. All but the dark ones can be read on the background."""

from ...terminal import style as basic
from ...terminal.style import BRIGHT, NORMAL, PLAIN, Colour, style

GOLD = Colour(220, basic.YELLOW + BRIGHT)
ORANGE = Colour(215, basic.YELLOW + BRIGHT)
RED = Colour(203, basic.RED + BRIGHT)
PINK = Colour(213, basic.MAGENTA + BRIGHT)
GREEN = Colour(84, basic.GREEN + BRIGHT)
CYAN = Colour(87, basic.CYAN + BRIGHT)
SKY = Colour(111, basic.CYAN)
GREY = Colour(250, basic.WHITE)
BLUE = Colour(69, basic.CYAN)
DARK_GREEN = Colour(29, basic.GREEN)
DARK_BLUE = Colour(61, basic.BLUE + BRIGHT)

TEXT = NORMAL
STRONG = style(bold=True)
QUIET = style(SKY)
ACCENT = style(GOLD, bold=True)
ALERT = style(RED, bold=True)
GOOD = style(GREEN, bold=True)
FRAME = style(BLUE)
FAINT = style(DARK_BLUE)
BAR = style(SKY, standout=True)
BANNER = style(PINK, standout=True)
CHOSEN = style(GOLD, standout=True)
CATEGORY = style(CYAN, reverse=True)
CLUE = style(CYAN)
LIT = style(standout=True)
PASSING = style(Colour(PLAIN.of_16, PLAIN.of_16), standout=True)  # the same in fewer bytes, for each frame of a spin

UNUSED_TILE, HIDDEN_TILE, TURNING_TILE, TYPED_TILE = DARK_GREEN, PLAIN, CYAN, GOLD
SEAT_COLOURS = (ORANGE, CYAN, PINK, GREEN, GOLD, SKY)
TEAM_COLOURS = (RED, SKY, GREEN, GOLD, PINK, GREY, ORANGE, Colour(183, basic.MAGENTA + BRIGHT))
RAINBOW = tuple(style(colour, bold=True) for colour in SEAT_COLOURS)
DOLLARS = (CYAN, PINK, SKY, ORANGE)
TOP_DOLLAR = GOLD
SPECIAL = {"BANKRUPT": RED, "LOSE TURN": GREY, "PRIZE": GOLD, "MYSTERY": PINK, "EXPRESS": CYAN}  # any other is green
# A wedge of the disc is darker than its label, so that the board stays the brightest thing.
_DARK = {CYAN: 30, PINK: 90, SKY: 25, ORANGE: 130, GOLD: 136, RED: 124, GREEN: 28, GREY: 241}
WEDGES = {colour: Colour(dark, colour.of_16 % BRIGHT) for colour, dark in _DARK.items()}
HAIR = style(GOLD, bold=True)
GOWN = style(PINK, bold=True)
SUIT = style(CYAN, bold=True)
SQUARES = {"🟩": style(GREEN), "🟦": style(BLUE), "🟥": style(RED), "⬛": style(GREY), "🟨": ACCENT}
