"""Make the README's picture: start a server, play a little over SSH and on a phone, and put the two side by side."""

import asyncio
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from harness import Server, Site  # noqa: E402
from render import render  # noqa: E402

BACKGROUND = "#00005f"  # which pyte does not fill in when the screen is cleared
PHONE = {"viewport": {"width": 390, "height": 744}, "is_mobile": True, "has_touch": True}
GAP = 24


async def try_a_game(server, browser):
    """Returns the terminal's picture and the phone's, if the wheel was kind."""
    ann = await server.screen("ann", "table", size=(120, 36))
    phone = await (await browser.new_context(**PHONE)).new_page()
    await phone.goto((await ann.see(r"http\S+"))[0])
    await phone.fill("#name", "Zoe")
    await phone.click("#enter")
    await ann.see("ZOE")
    for keys, sign in (("c", "How good"), ("h", r"\(hard\)"), ("s", "your move")):
        await ann.press(keys, sign)
    for letter in "trfnhz":
        if "consonant" not in (await ann.press("s", r"ANN, call a consonant|ANN spins [A-Z]"))[0]:
            return None
        await ann.press(letter, "your move|ZOE's turn")
    await ann.press("\tyour go, Zoe!\r", "ANN: your go")
    await phone.get_by_role("button", name="Spin").tap()
    if "$" not in (await ann.see("ZOE spins [$A-Z]"))[0]:
        return None
    await asyncio.sleep(0.5)
    return render(ann.emulator.screen, default_paper=BACKGROUND), Image.open(io.BytesIO(await phone.screenshot()))


async def main(folder):
    site = Site(Path(folder, "site"))
    site.write_puzzles({"PHRASE": "FORTUNE FAVORS THE BOLD"})
    server = Server(site, web="0")
    try:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            while not (pictures := await try_a_game(server, browser)):
                pass
    finally:
        server.stop()
    terminal, phone = pictures
    both = Image.new("RGBA", (terminal.width + GAP + phone.width, terminal.height))
    both.paste(terminal)
    both.paste(phone, (terminal.width + GAP, 0))
    both.save(ROOT / "docs/game.png")


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
