"""The page in a real browser."""

import asyncio
import re
import shutil
import signal

import pytest
from harness import PATIENCE, eventually, needs, spawn
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 340}}
LAPTOP = {"viewport": {"width": 1366, "height": 680}}
# Returns whatever a thumb would find too small, or would have to scroll sideways for.
AWKWARD = """() => [...document.querySelectorAll("button, #typing:not(.unwanted) input")].filter((each) => {
  const { width, height, left, right } = each.getBoundingClientRect();
  return width && !each.closest(".unwanted") && (Math.min(width, height) < 43.5 || left < 0 || right > innerWidth);
}).map((each) => each.outerHTML).concat(document.documentElement.scrollWidth > innerWidth ? ["wide"] : [])"""


class Tab:
    def __init__(self, page, answers, touch):
        self.page, self.answers, self.touch = page, answers, touch

    async def see(self, pattern, where="#screen"):
        async with asyncio.timeout(PATIENCE):
            while not (found := re.search(pattern, await self.page.text_content(where))):
                await asyncio.sleep(0.03)
        return found

    async def tap(self, label):
        button = self.page.get_by_role("button", name=label, exact=True)
        await expect(button).to_be_visible()
        assert not self.touch or await self.page.evaluate(AWKWARD) == []
        await (button.tap() if self.touch else button.click())

    async def answer(self):
        return self.answers[(await self.see("SET [A-Z]{4}"))[0]]

    async def type_answer(self):
        await self.see("your answer")
        await self.page.locator("#field").press_sequentially((await self.answer()).lower())
        await self.page.keyboard.press("Enter")

    async def solve(self):
        await self.tap("Answer")
        await self.type_answer()


@pytest.fixture
def server(start):
    return start(web="0")


@pytest.fixture
async def open_tab(server):
    needs("chromium")
    expect.set_options(timeout=1000 * PATIENCE)
    complaints = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))

        async def open_tab(name, path="/", device=PHONE, plain=False):
            page = await (await browser.new_context(**device)).new_page()
            page.set_default_timeout(1000 * PATIENCE)
            page.on("pageerror", complaints.append)
            page.on("console", lambda line: "WebSocket" in line.text or complaints.append(line.text))
            await page.goto(server.link + path)
            await page.get_by_label("Your name").fill(name)
            await page.get_by_label("Screen reader: the game").set_checked(plain)
            await page.click("#enter")
            return Tab(page, server.site.answers, "has_touch" in device)

        yield open_tab
        await browser.close()
    assert complaints == []


async def test_a_phone_and_openssh_play_a_whole_game_and_a_reload_in_mid_turn_keeps_the_seat(site, server, open_tab):
    site.configure(RULES="COMAL")
    ann = await spawn([*server.openssh("ann", "-oLogLevel=ERROR"), "table"], site.answers)
    phone = await open_tab("Zoë", (await ann.expect("/join/[A-Z]{5}"))[0])
    await ann.expect("ZOË")
    await ann.reply("menu", "start")

    async def ann_always_misses():
        while await ann.prompt() == "move":
            await ann.solve("WRONG")

    missing = asyncio.create_task(ann_always_misses())
    while "ZOË spins $" not in ann.text:
        spins = ann.text.count("ZOË spins")
        await phone.tap("Spin")
        await eventually(lambda spins=spins: ann.text.count("ZOË spins") > spins)
    letter = next(letter for letter in await phone.answer() if letter not in "AEIOU")
    await phone.tap(letter)
    await eventually(lambda: f"ZOË calls {letter}" in ann.text)
    await phone.tap("Answer")
    answer = await phone.answer()
    await phone.see("your answer")
    await phone.page.keyboard.type(answer[:4])
    await phone.see(f"> {answer[:4]}")
    await phone.page.reload()
    await expect(phone.page.locator("#field")).to_have_value(answer[:4])
    await phone.page.locator("#field").fill(answer)
    await phone.tap("Send")
    for number in (2, 3, 4):
        await phone.see(f"Round {number}")
        await phone.solve()
    await phone.see("pick 5")
    await expect(phone.page.get_by_role("button", name="Send")).to_be_hidden()
    for letter in ["B", "C", "D", "F", "G", "A", "Done"]:
        await phone.tap(letter)
    await phone.type_answer()
    await phone.see("ZOË wins")
    await missing
    assert "ZOË wins the jackpot" in ann.text
    assert "dropped" not in ann.text
    ann.process.kill()


async def test_a_party_of_browsers_and_names_and_chat_stay_text(site, server, open_tab):
    host = await server.plain("teacher", "table --rules party --host --puzzles 2")
    path = (await host.expect("/join/[A-Z]{5}"))[0]
    names = {"a<b>x": PHONE, "bob": ON_ITS_SIDE, "cy": LAPTOP}
    tabs = [await open_tab(name, path, device) for name, device in names.items()]
    reader = await open_tab("di", path.replace("join", "watch"), LAPTOP, plain=True)
    await reader.see("CY", "#log")
    await tabs[0].tap("Say something")
    await tabs[0].see("want to say")
    await tabs[0].page.locator("#field").fill("<img src=x onerror=alert(1)>")
    await tabs[0].tap("Send")
    await reader.see("A<B>X: <img src=x onerror", "[role=log][aria-live]")
    assert await reader.page.locator("#log :not(div)").count() == 0
    await host.reply("menu", "start")
    for number in (1, 2):
        for tab in tabs:
            await tab.see(f"Puzzle {number}")
            await tab.type_answer()
    await tabs[0].see("FINAL SCORES")
    results = await server.run("teacher", "results --csv")
    assert sorted(re.findall(r"(?m)^(.+),,\d+,2,1,1", results.stdout)) == ["A<B>X", "BOB", "CY"]


async def test_the_daily_as_a_guest_with_the_keyboard_up_and_across_a_restart(server, open_tab):
    phone = await open_tab("ann", "/daily")
    await phone.see("your move")
    server.stop()
    await phone.see("Reconnecting", "#status")
    server.start()
    await phone.tap("Answer")
    await phone.see("your answer")
    await phone.page.set_viewport_size({"width": 390, "height": 360})
    await expect(phone.page.locator("#tools")).to_be_hidden()
    await phone.see(r"(?s)^(?!(.*\n){19})(?=.*SET ).*_ +_ +_")
    board, field = [await phone.page.locator(part).bounding_box() for part in ("#screen", "#field")]
    assert 280 < board["height"] <= field["y"] < 360 - 44
    await phone.type_answer()
    await phone.see(r"Box of Fortune #1: \$")
    await phone.tap("Copy it")
    await phone.see(r"(?s)Box of Fortune #1: \$.*/daily.*clipboard", "#log")
    await phone.tap("Send")
    await phone.see("Welcome, ANN")


async def test_a_laptop_plays_by_keys_and_mouse_and_plain_mode_by_lines(open_tab):
    laptop = await open_tab("ann", device=LAPTOP)
    await laptop.see("(?m)^.{119}")
    lines = (await laptop.see(r"(?s).*\[Q\] Quit.*"))[0].splitlines()
    row = next(number for number, line in enumerate(lines) if "Settings" in line)
    await laptop.page.mouse.click(683, (row + 0.5) * 630 / len(lines))
    await laptop.see("Speed")
    for key in ("End", "ArrowUp", "Enter"):
        await laptop.page.keyboard.press(key)
    for sign, line in (("reader: on.*menu> $", "back"), ("quit.*menu> $", "daily"), ("move> $", "solve")):
        await laptop.see(sign, "[role=log]")
        await laptop.page.keyboard.type(line + "\n")
    await laptop.see("move> solve.*answer> $", "[role=log]")


async def test_a_name_is_mended_without_losing_the_password_and_results_are_downloaded(server, open_tab):
    await (await server.plain("chen", "play --players CHEN", client_keys=None, password="long enough")).play()
    tab = await open_tab("", device=PHONE)
    await tab.page.fill("#name", "Ms Chen")
    await tab.page.click("summary")
    await tab.page.fill("#password", "long enough")
    await tab.tap("Play")
    await tab.see("not a valid name", "#refusal")
    await tab.page.fill("#name", "chen")
    await tab.tap("Play")
    await tab.see("Welcome, chen")
    for label in ("High scores", "Done", "Your last game: who solved which"):
        await tab.tap(label)
    async with tab.page.expect_download() as download:
        await tab.tap("Download for a spreadsheet")
    assert (await (await download.value).path()).read_text().startswith("name,team,score,solved,")


async def test_a_seat_follows_its_guest_from_tab_to_tab_and_back_after_leaving(server, open_tab):
    ann = await server.plain("ann", "table")
    path = (await ann.expect("/join/[A-Z]{5}"))[0]
    first = await open_tab("bob")
    await first.tap("Join ANN's table: 5 seats free")
    await ann.expect("BOB")
    await ann.reply("menu", "start")
    await ann.solve("WRONG")
    second = Tab(await first.page.context.new_page(), first.answers, touch=True)
    await second.page.goto(f"{server.link}{path}.")
    await second.page.click("#enter")
    await second.see("BOB, your move")
    await first.see("logged in somewhere")
    for label in ("Leave", "Yes", "Join again"):
        await second.tap(label)
    await ann.until(lambda: "BOB is back" in ann.text)
    assert "BOB2" not in ann.text


async def test_a_tap_that_gets_no_answer_shows_that_the_line_is_dead(server, open_tab):
    phone = await open_tab("Ann", "/daily")
    await phone.page.clock.install()
    await phone.page.reload()
    await phone.see("your move")
    await expect(phone.page.locator("#buttons")).not_to_have_class("settling")
    server.process.send_signal(signal.SIGSTOP)
    await phone.tap("Spin")
    await phone.page.clock.run_for(7100)
    assert await phone.page.text_content("#status") == "Reconnecting…"
