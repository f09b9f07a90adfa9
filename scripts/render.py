"""A terminal screen as a PNG. From tmux:  tmux capture-pane -ep | python scripts/render.py out.png [COLUMNS [light]]

Needs the DejaVu Sans Mono font (Debian's fonts-dejavu-core).
"""

import sys

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 10, 20, 12
NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
NORMAL = ("#101018", "#cc3333", "#2eaa4a", "#d0a020", "#2450c0", "#a83cb0", "#22a8b8", "#d0d0d0")
BRIGHT = ("#666666", "#ff6060", "#60f080", "#ffee58", "#5c8cff", "#ff70e8", "#60f0f8", "#ffffff")
COLOURS = dict(zip(NAMES, NORMAL, strict=True)) | {f"bright{n}": c for n, c in zip(NAMES, BRIGHT, strict=True)}
COLOURS["bfightmagenta"] = BRIGHT[5]  # pyte's spelling
ARMS = {
    "─": "lr",
    "│": "ud",
    "┌": "rd",
    "┐": "ld",
    "└": "ur",
    "┘": "ul",
    "├": "udr",
    "┤": "udl",
    "┬": "lrd",
    "┴": "lru",
    "┼": "lrud",
}


QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"


def colour(name, otherwise):
    return otherwise if name == "default" else COLOURS.get(name, f"#{name}")


def render(screen, default_ink=NORMAL[7], default_paper=NORMAL[0]):
    image = Image.new("RGB", (screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN), default_paper)
    pen = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(name, 16) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = colour(cell.fg, default_ink), colour(cell.bg, default_paper)
            if cell.reverse:
                ink, paper = paper, ink
            x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            pen.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), paper)
            for at, (across, down) in enumerate(((1, 1), (0, 1), (1, 0), (0, 0))):
                if max(QUARTERS.find(cell.data), 0) >> at & 1:
                    left, top = x + across * WIDTH // 2, y + down * HEIGHT // 2
                    pen.rectangle((left, top, left + WIDTH // 2 - 1, top + HEIGHT // 2 - 1), ink)
            middle = x + WIDTH // 2, y + HEIGHT // 2
            ends = {"l": (x, middle[1]), "r": (x + WIDTH, middle[1]), "u": (middle[0], y), "d": (middle[0], y + HEIGHT)}
            for arm in ARMS.get(cell.data, ""):
                pen.line((middle, ends[arm]), ink)
            if cell.data not in ARMS and cell.data not in QUARTERS:
                pen.text((x, y), cell.data, ink, fonts[cell.bold])
    return image


if __name__ == "__main__":
    lines = sys.stdin.read().removesuffix("\n").split("\n")
    captured = pyte.Screen(int(sys.argv[2]) if sys.argv[2:] else 80, len(lines))
    pyte.Stream(captured).feed("\r\n".join(lines))
    render(captured, *(("#202020", "#ffffff") if sys.argv[3:] else ())).save(sys.argv[1])
