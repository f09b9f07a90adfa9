"""The page beside textual-serve: memory a visitor, and the time from a link to the first screen in Chromium."""

import asyncio
import json
import shlex
import shutil
import socket
import statistics
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import load
import psutil
import websockets
from playwright.async_api import async_playwright

VISITORS, LOADS, KEYS = 40, 11, 100
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"  # textual-serve's page asks for a font
GIVE_A_NAME = """addEventListener("DOMContentLoaded", () => {
  const name = document.getElementById("name");
  if (name) { name.value = "ann"; name.form.requestSubmit(); }
})"""


class Ours:
    socket_path, page_path = "/", "/daily"
    hello = json.dumps({"type": "hello", "columns": 80, "rows": 24, "name": "ann", "place": "daily"})
    key = staticmethod(str.encode)


class Textual:
    socket_path, page_path, hello = "/ws", "/", None

    @staticmethod
    def key(text):
        return json.dumps(["stdin", text])


@asynccontextmanager
async def ours():
    async with load.ours(web="0") as subject:
        yield Ours, subject.server.web_port, subject.process


@asynccontextmanager
async def textual_serve():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = shlex.join([sys.executable, str(Path(__file__).parent / "rivals/textual_scene.py")])
    program = f"from textual_serve.server import Server; Server({app!r}, '127.0.0.1', {port}).serve()"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([*load.ON_SERVER_CORE, sys.executable, "-c", program], **quiet)
    try:
        while not process.net_connections():
            await asyncio.sleep(0.1)
        yield Textual, port, process
    finally:
        for each in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                each.kill()


def memory(process):
    """KiB, with the pages that processes share counted once."""
    return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))) / 1024


async def until(line, awaited=b""):
    while not isinstance(message := await line.recv(), bytes) or awaited not in message:
        pass


async def visitor(kind, port):
    line = await websockets.connect(
        f"ws://127.0.0.1:{port}{kind.socket_path}", origin=f"http://127.0.0.1:{port}", proxy=None
    )
    if kind.hello:
        await line.send(kind.hello)
    await until(line, b"move")
    return line


async def echo_ms(kind, line):
    await line.send(kind.key("a"))
    await until(line, b"answer")
    times = []
    for number in range(KEYS):
        with suppress(TimeoutError):
            await asyncio.wait_for(until(line, b"\0"), 0.05)  # whatever else was on its way
        start = time.perf_counter()
        await line.send(kind.key("x\x7f"[number % 2]))
        await until(line)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


async def first_screen(browser, link):
    """Returns the milliseconds until the prompt has reached the page, and the KB fetched, with an empty cache."""
    async with await browser.new_context() as context:
        page, arrived, responses = await context.new_page(), asyncio.Event(), []
        page.on("response", lambda response: responses.append(response))
        page.on(
            "websocket", lambda line: line.on("framereceived", lambda data: "your move" in str(data) and arrived.set())
        )
        await page.add_init_script(GIVE_A_NAME)
        start = time.perf_counter()
        await page.goto(link, wait_until="commit")
        await asyncio.wait_for(arrived.wait(), 30)
        took = 1000 * (time.perf_counter() - start)
        return took, sum([len(await response.body()) for response in responses]) / 1000


async def measure(start, browser):
    async with start() as (kind, port, process):
        lines = [await visitor(kind, port) for _ in range(3)]
        before = memory(process)
        lines += [await visitor(kind, port) for _ in range(VISITORS)]
        each, echo = (memory(process) - before) / VISITORS, await echo_ms(kind, lines[0])
        await asyncio.gather(*(line.close() for line in lines))
        await asyncio.sleep(5)
        loads = [await first_screen(browser, f"http://127.0.0.1:{port}{kind.page_path}") for _ in range(LOADS)]
        return each, statistics.median(took for took, _ in loads), echo, loads[0][1]


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[ONLY_LOOPBACK])
        mine, theirs = await measure(ours, browser), await measure(textual_serve, browser)
    ratios = [f"{a / b:.3f}" for a, b in zip(mine, theirs, strict=True)]
    heading = "server", "KiB a visitor", "ms to the first screen", "echo p50 ms", "KB fetched"
    load.table(heading, [("box", *mine), ("textual-serve", *theirs), ("ratio", *ratios)])


if __name__ == "__main__":
    load.run(main())
