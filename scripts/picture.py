"""Make the README's picture: start a server, play a little over SSH, and draw the screen."""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from harness import Server, Site  # noqa: E402
from render import render  # noqa: E402

BACKGROUND = "#00005f"  # which pyte does not fill in when the screen is cleared


async def main(folder):
    site = Site(Path(folder, "site"))
    shutil.copy(ROOT / "var/puzzles/VANNA.PRZ", site.shared)
    site.write_puzzles({"PHRASE": "FORTUNE FAVORS THE BOLD"})
    server = Server(site)
    try:
        while True:  # until the wheel is kind five times running
            game = await server.screen("ann", "play --bots easy,hard", size=(120, 36))
            await game.see("your move")
            for letter in "trfnh":
                if "consonant" not in (await game.press("s", "ANN, call a consonant|BANKRUPT!|LOSE TURN\\."))[0]:
                    break
                await game.press(letter, "your move")
            else:
                if game.text.count('"') == 4:  # and both of them have something to say
                    render(game.emulator.screen, default_paper=BACKGROUND).save(ROOT / "docs/game.png")
                    return
            game.drop()
    finally:
        server.stop()


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
