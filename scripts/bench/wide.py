"""Every feature through each interface, at the usual size and at ten times it, while a bystander times key echo."""

import asyncio
import random
import statistics
import subprocess
import sys
import time
from datetime import timedelta
from functools import partial
from pathlib import Path

import load
from harness import ROOT, eventually, make_puzzles, tag
from web_client import visit

from box_of_fortune.game.board import Puzzle
from box_of_fortune.play import daily, dealer
from box_of_fortune.store import bitmap, calendar, credentials, reports
from box_of_fortune.store.puzzle_store import locate
from box_of_fortune.store.site import Site

USUAL = 12_500
RUSSIAN = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "АБЦДЕФГХИЙКЛМНОПЧРСТУВШЖЫЗ")
rows = {}


def note(name, value):
    rows.setdefault(name, []).append(value)


async def milliseconds(work, times=1):
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        await work()
        taken.append(1000 * (time.perf_counter() - start))
    return statistics.median(taken)


def puzzle_lines(size):
    """The bank, and then more of its words in other orders."""
    bank = (ROOT / "var/puzzles/VANNA.DAT").read_text().splitlines()[1:]
    short = [line for line in bank if line.index(",") < 20]
    return (bank + [f"{tag(n)} {short[n % len(short)]}" for n in range(size)])[:size]


async def stand_by(subject):
    command = [*subject.server.openssh("bystander", "-tt", "-oLogLevel=QUIET"), load.SOLO]
    subject.echoes = subject.site.root.parent / "echoes"
    with subject.echoes.open("w") as out:
        subprocess.Popen([sys.executable, Path(__file__).with_name("bystander.py"), *command], stdout=out)
    await eventually(subject.echoes.read_text)


async def watched(subject, name, work, times=1):
    """Notes how long the work takes, and the worst echo that the bystander has meanwhile."""
    start = time.monotonic()
    taken, end = await milliseconds(work, times), time.monotonic()
    await asyncio.sleep(0.05)
    lines = [[*map(float, line.split())] for line in subject.echoes.read_text().splitlines()]
    echoes = [echo for sent, echo in lines if start - echo / 1000 < sent < end]
    note(name, f"{load.figure(taken)} ({load.figure(max(echoes))})" if echoes else taken)


async def in_the_shell(site, scale):
    source = site.root / "list.csv"
    source.write_text("".join(",".join(line.lower().split(",")[::-1]) + "\n" for line in puzzle_lines(USUAL * scale)))

    async def vanna(words, typed=""):
        done = await asyncio.to_thread(site.vanna, *words.split(), input=typed)
        assert done.returncode == 0, done.stderr + done.stdout[-500:]

    for words in (
        "--version",
        "config show",
        "scores",
        "status",
        "user list",
        "puzzles search tree",
        "puzzles stats",
        "puzzles export",
        "simulate --bots hard,easy --games 20",
        "check",
    ):
        note(f"shell: `{words}`", await milliseconds(lambda words=words: vanna(words), 3))
    note("shell: `verify`", await milliseconds(lambda: vanna(f"verify {site.shared}/VANNA.DAT"), 3))
    note("shell: `puzzles import`", await milliseconds(lambda: vanna(f"puzzles import {source} --data NEW")))
    note("shell: `puzzles add`", await milliseconds(lambda: vanna("puzzles add --data NEW ZZZ THING")))
    note("shell: `--direct play`, to the first move", await milliseconds(lambda: vanna("--direct play --players A"), 3))
    note("shell: `backup`", await milliseconds(lambda: vanna(f"backup {site.root}/backup.tar.gz")))


def dealing(site):
    store = locate(Site(site.root), None, "VANNA")
    deck, rng, path = dealer.stored(store), random.Random(1), site.shared / "BENCH.BMP"
    for share in (0, 0.99):
        with bitmap.changing(store.site, path) as marks:
            marks.set(deck.identity, int("".join("01"[rng.random() < share] for _ in range(deck.size)), 2))
        taken = []
        for number in range(60):
            start = time.perf_counter()
            dealer.deal(dealer.Request(store, path, size=(25, 49) if number % 3 == 0 else None), rng)
            taken.append(1000 * (time.perf_counter() - start))
        note(f"dealing, {share:.0%} used", statistics.median(taken))
    path.unlink()


async def over_ssh(subject, scale):
    server, site = subject.server, subject.site
    await stand_by(subject)
    await server.run("boss", "scores")
    site.vanna("user", "sysop", "boss")
    await watched(subject, "SSH: login to the menu", lambda: subject.player("u7", "", b"Quit"), 9)
    await watched(subject, "SSH: login to the first move", lambda: subject.player("u7"), 9)
    await watched(subject, "plain: login to the first move", lambda: server.run("ann", load.SOLO), 9)
    await watched(subject, "plain: 100 moves, each saved", lambda: server.run("ann", load.SOLO, "solve\nno\n" * 50))
    await watched(
        subject, "plain: first game with computers", lambda: server.run("ann", "play --bots hard", "solve\nno\n")
    )
    for words in ("scores", "config set BEEP off", "puzzles search tree"):
        await watched(subject, f"SSH: `{words}`", lambda words=words: server.run("boss", words), 3)
    upload = (site.root / "list.csv").read_text()
    await watched(subject, "SSH: `puzzles import -`", lambda: server.run("ann", "puzzles import - --data MINE", upload))
    editor = await subject.player("editor", "edit VANNA", b"Search")

    async def search():
        for key in b"tree":
            await editor.after(bytes([key]), b"found" if key == ord("t") else b"\x1b")
        await editor.after(b"\x15", b"\x1b")

    await watched(subject, "editor: five keys of search", search, 5)
    await watched(subject, "editor: add a puzzle", lambda: editor.after(b"\x0eQQQ\rTHING\r", b"Saved"))
    await watched(subject, "SSH: first game after that", lambda: subject.player("u7"))
    await subject.crowd(50 * scale, lambda n: subject.player(f"u{n}", "table", b"Seated"))
    visitor = await subject.player("u7", "", b"Quit")

    async def lobby():
        await visitor.after(b"t", b"public")
        await visitor.after(b"q", b"Quit")

    await watched(subject, "the lobby of 50 or 500 tables, in and out", lobby, 5)


def a_history(site, scale):
    """A year of dailies, and a party of 20 or 200 with 10 or 100 puzzles for `results`."""
    stored, rng = Site(site.root), random.Random(1)
    (site.shared / "daily").mkdir()
    for ago in range(365):
        day = calendar.today(stored) - timedelta(days=ago)
        scores = sorted((rng.randrange(20_000) for _ in range(100 * scale)), reverse=True)
        results = [daily.Result(f"u{n + 100}", score, "++xo+!") for n, score in enumerate(scores)]
        record = daily.Day(day.isoformat(), Puzzle("A DAILY PUZZLE", "THING"), "seed", results, 365 - ago)
        (site.shared / f"daily/{day}.day").write_bytes(daily.FORMAT.encode(record))
    names = [f"P{n}" for n in range(20 * scale)]
    players = [reports.Player(name, "RED", 1000, 5) for name in names]
    outcomes = [
        reports.Outcome(tag(n), "THING", len(names) // 2, rng.sample(names, len(names) // 2)) for n in range(10 * scale)
    ]
    report = reports.Report("2027-01-01", "party", "BCDFG", players, [], outcomes)
    reports.add(stored.folder_to_write(stored.account("u8")), "party", reports.FORMAT.encode(report))


async def other_doors(subject, scale):
    server, site = subject.server, subject.site
    server.keys["u8"] = load.KEY

    async def through(door, command, typed=""):
        if door == "SSH":
            assert not (await server.run("u8", command, typed)).exit_status
        else:
            assert not (await asyncio.to_thread(site.vanna, *command.split(), input=typed)).returncode

    async def in_a_browser(place, awaited):
        page = await visit(server, place=place, size=(43, 24), touch=True)
        await page.until(lambda: awaited in page.raw)

    async def in_a_window(size):
        subject.window = size
        await subject.player("u7")
        subject.window = load.Subject.window

    steps = {
        "SSH: the first move at 200x55": (partial(in_a_window, (200, 55)), 9),
        "browser: the menu": (partial(in_a_browser, "", b"Welcome"), 9),
        "browser: the daily's first move": (partial(in_a_browser, "daily", b"move"), 9),
        "Unix socket: `play`, to the first move": (partial(through, "socket", "play --players A"), 3),
        "plain: a whole daily, with a year of them": (partial(through, "SSH", "daily", "solve\na daily puzzle\n"), 1),
        "SSH: `scores --rules daily`": (partial(through, "SSH", "scores --rules daily"), 3),
        "SSH: `results --csv`, of 20 or 200 people": (partial(through, "SSH", "results --csv"), 3),
    }
    for name, (work, times) in steps.items():
        await watched(subject, name, work, times)
    lines = (line.partition(",")[0].translate(RUSSIAN) for line in puzzle_lines(USUAL * scale))
    (site.shared / "RU.DAT").write_text(
        f"{USUAL * scale};FORMAT=2\n" + "".join(f"{line},ТЕМА,Подсказка\n" for line in lines)
    )
    site.configure("u8", DATA="RU")
    await watched(subject, "plain: first game in Russian, with clues", partial(through, "SSH", load.SOLO))
    await watched(subject, "plain: the next", partial(through, "SSH", load.SOLO), 3)


async def games_ending_together(scale):
    async with load.ours() as subject:
        subject.site.write_puzzles(make_puzzles(2000))
        games = await subject.crowd(20 * scale, lambda n: subject.server.plain(f"p{n}", load.SOLO))
        await asyncio.gather(*(game.play(stop_at="letters") for game in games))
        await asyncio.gather(*(game.reply("letters", "BCDA") for game in games))
        await asyncio.gather(*(game.prompt() for game in games))
        await stand_by(subject)
        await watched(
            subject, "plain: 20 or 200 games ending at once", lambda: asyncio.gather(*(game.play() for game in games))
        )
        assert len(subject.site.json("scores")) == min(20 * scale, 100)


async def crowds():
    results = []
    async with load.ours() as subject:
        opener = await subject.player("ann", "table", b"Seated")
        code = subject.site.json("who")[0]["doing"].split()[-1]
        await opener.after(b"s", b"move")
        await subject.crowd(200, lambda n: subject.player("guest", f"watch {code}", b"turn"))
        opener.start("spin")
        await subject.crowd(10, lambda n: subject.typist(f"t{n}", rate=10))
        results.append(("one table, 200 watchers", await subject.measure(20)))
    async with load.ours() as subject:

        async def loser(number):
            """Answers wrongly whenever asked, so that the computers do the playing."""
            player = await subject.player(f"p{number}", "play --bots hard,hard,medium")
            player.start("lose")

        await subject.crowd(300, loser)
        await subject.crowd(10, lambda n: subject.typist(f"t{n}", rate=10))
        await asyncio.sleep(8)
        results.append(("300 games with computers playing", await subject.measure(20)))
    echoes = [
        (name, *(load.percentile(tally.echoes, share) for share in (0.5, 0.99, 1)), tally.frames / 20, 5 * tally.cpu)
        for name, tally in results
    ]
    load.table(("crowd", "echo p50 ms", "p99", "worst", "frames/s", "CPU %"), echoes)


async def main():
    for scale in (1, 10):
        async with load.ours(SPEED=1000, web="0") as subject:
            site = subject.site
            (site.shared / "VANNA.DAT").write_text("\n".join(puzzle_lines(USUAL * scale)) + "\n")
            for name in ["editor", *(f"u{n}" for n in range(1000 * scale))]:
                known = credentials.Credentials([credentials.key_text(load.KEY)], sysop=name == "editor")
                credentials.register(Site(site.root), name, known)
            a_history(site, scale)
            dealing(site)
            await in_the_shell(site, scale)
            await over_ssh(subject, scale)
            await other_doors(subject, scale)
        await games_ending_together(scale)
    print("Milliseconds. In brackets: the worst key echo that a bystander had meanwhile.")
    load.table(
        ("", "12,500 puzzles, 1,000 accounts", "125,000 puzzles, 10,000 accounts"),
        [(name, *values) for name, values in rows.items()],
    )
    await crowds()


if __name__ == "__main__":
    load.run(main())
