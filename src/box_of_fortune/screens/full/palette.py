"""Every colour, by what it is for. Text keeps the terminal's own background, so light themes work too."""

from ...terminal.style import BLACK, BLUE, BRIGHT, CYAN, GREEN, MAGENTA, NORMAL, RED, WHITE, YELLOW, style

TEXT = NORMAL
STRONG = style(bold=True)
QUIET = style(CYAN)
ACCENT = style(YELLOW, bold=True)
ALERT = style(RED + BRIGHT, bold=True)
GOOD = style(GREEN, bold=True)
FRAME = style(BLUE + BRIGHT)
BAR = style(WHITE + BRIGHT, BLUE, bold=True, standout=True)
BANNER = style(WHITE + BRIGHT, MAGENTA, bold=True, standout=True)
CHOSEN = style(BLACK, YELLOW + BRIGHT, standout=True)

GRID = style(BLACK, GREEN)
UNUSED_TILE = style(GREEN, GREEN)
HIDDEN_TILE = style(WHITE + BRIGHT, WHITE + BRIGHT)
TURNING_TILE = style(BLACK, CYAN + BRIGHT)
LETTER = style(BLACK, WHITE + BRIGHT)
CATEGORY = style(BLACK, CYAN + BRIGHT)

LIT = CHOSEN
RAINBOW = tuple(
    style(colour, bold=True) for colour in (RED + BRIGHT, YELLOW, GREEN, CYAN, BLUE + BRIGHT, MAGENTA + BRIGHT)
)
DOLLARS = tuple(style(colour, bold=True) for colour in (CYAN, GREEN, MAGENTA + BRIGHT, YELLOW))
WEDGES = (style(BLACK, CYAN), style(WHITE + BRIGHT, MAGENTA), style(BLACK, GREEN), style(WHITE + BRIGHT, BLUE))
TOP_DOLLAR = style(YELLOW + BRIGHT, BLUE, bold=True)
TOP_WEDGE = style(BLACK, YELLOW)
SPECIAL = {
    "BANKRUPT": style(WHITE + BRIGHT, RED, bold=True),
    "LOSE TURN": style(BLACK, WHITE),
    "FREE SPIN": style(BLACK, GREEN + BRIGHT),
    "PRIZE": style(WHITE + BRIGHT, MAGENTA, bold=True),
}

SEAT_COLOURS = (RED + BRIGHT, YELLOW, CYAN, GREEN, MAGENTA + BRIGHT, BLUE + BRIGHT)
HAIR = style(YELLOW, bold=True)
GOWN = style(MAGENTA + BRIGHT, bold=True)
SUIT = style(CYAN, bold=True)

SQUARES = {"🟩": style(GREEN), "🟦": style(BLUE + BRIGHT), "🟥": style(RED), "⬛": style(BLACK + BRIGHT), "🟨": ACCENT}
