"""The long forms of the durability and limit tests. Each is bounded, and fails loudly.  soak.py [PART...]"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asyncssh
import load
from harness import ROOT, tag


async def kills():
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, ROOT / "tests/kill_storm.py", folder, "200", "1"], stdout=subprocess.PIPE, check=True
        )
    print(f"kills: 200 kills of 8 writers lost none of {int(done.stdout):,} acknowledged writes")


async def fuzz():
    command = [sys.executable, "-m", "pytest", "-q", "-n2", "--timeout=1200", ROOT / "tests/test_fuzz.py"]
    subprocess.run(
        [*load.ON_BOTH_CORES, *command],
        env=os.environ | {"FUZZ_RUNS": "30000"},
        check=True,
    )
    print("fuzz: 30,000 mangled inputs to each parser")


async def hog():
    """One account at every limit at once, while another logs in and makes a move."""
    async with load.ours(SPEED=1000) as subject:
        server, site = subject.server, subject.site
        for name in ("hog", "boss"):
            await subject.player(name, "", b"Quit")
        site.vanna("user", "sysop", "boss")

        async def timed(work, times):
            taken = []
            for _ in range(times):
                start = time.perf_counter()
                await work()
                taken.append(1000 * (time.perf_counter() - start))
                await asyncio.sleep(0.1)
            return [load.percentile(taken, share) for share in (0.5, 0.9, 1)]

        async def log_in_and_move():
            player = await subject.player("other")
            await player.after(b"a", b"answer")
            subject.connections.pop().abort()

        async def row(name):
            moving = await timed(log_in_and_move, 150)
            async with await connect("boss") as boss:
                command = (await timed(lambda: boss.run("user key other", input="", check=True), 3))[0]
            children = sum(child.memory_info().rss for child in subject.process.children()) / 2**20
            disk = sum(path.stat().st_size for path in site.folder("hog").rglob("*")) / 1e6
            return name, *moving, command, subject.memory() / 1024, children, disk

        def connect(name):
            return asyncssh.connect("127.0.0.1", server.port, username=name, options=load.OPTIONS)

        rows = [await row("alone")]
        lines = (f"{tag(n)} {tag(n // 26**4)},THING\n" for n in range(900_000))
        (site.folder("hog") / "BIG.DAT").write_text("".join(lines))
        settings = "DATA=BIG\nTIMEOUT=ON\nPLYTIM=1\n" + "".join(f"ODDS={n % 999 + 1}\n" for n in range(11_000))
        (site.folder("hog") / "VANNA.INI").write_text(settings)
        load.KEY.write_private_key(key := site.root.parent / "key")
        command = [*load.ON_BOTH_CORES, sys.executable, Path(__file__).with_name("hog.py"), str(server.port), key]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as account:
            try:
                account.stdout.readline()
                for name in ("as the account starts, at every limit", "20 s later", "40 s later"):
                    rows.append(await row(name))
                assert account.poll() is None
            finally:
                account.kill()
    heading = ("login and first move, p50 ms", "p90", "worst", "a sysop's command ms", "server MiB", "its children MiB")
    load.table(("another player", *heading, "the account's disk MB"), rows)


async def hostile():
    rows = []
    for kind in ("never read", "flood keys", "flood help screens", "flood tiny packets", "stall in the handshake"):
        async with load.ours() as subject:
            await subject.typist("bystander", rate=20)
            before = subject.memory()
            kept = await subject.crowd(100, lambda _, kind=kind: misbehave(subject, kind))
            tally = await subject.measure(20)
            grown = (subject.memory() - before) / 1024
            rows.append((kind, grown, *(load.percentile(tally.echoes, share) for share in (0.5, 0.99)), 5 * tally.cpu))
            del kept
    load.table(("100 clients that", "memory grew, MiB", "a player's echo p50 ms", "p99", "CPU %"), rows)


async def misbehave(subject, kind):
    if kind == "stall in the handshake":
        reader, writer = await asyncio.open_connection("127.0.0.1", subject.port)
        writer.write(b"SSH-2.0-slow\r\n\0\0")
        return reader, writer
    connection = await asyncssh.connect("127.0.0.1", subject.port, username="guest", options=load.OPTIONS)
    subject.connections.append(connection)
    player = load.Player()
    await connection.create_session(lambda: player, load.SOLO, term_type="xterm", encoding=None, window=2**32 - 1)
    await player.arrived
    await player.after(b"a", b"answer")
    if kind in ("flood keys", "flood help screens"):
        player.send((b"x\x7f" if kind == "flood keys" else b"?q") * 500_000)
        return None
    for _ in range(2000 if kind == "flood tiny packets" else 1):
        player.send(b"x" if kind == "flood tiny packets" else b"?q" * 15_000)
    line = connection.get_extra_info("socket").dup()  # keeps it open, and unread
    await asyncio.sleep(0.01)
    connection.abort()
    return line


async def churn():
    async with load.ours(SPEED=1000) as subject:

        async def come_and_go(number):
            command, first = [(load.SOLO, b"move"), ("", b"Quit"), ("table", b"Seated"), ("play --bots easy", b"move")][
                number % 4
            ]
            player = await subject.player(f"p{number % 500}" if number % 3 else "guest", command, first)
            player.send(b"s\r")
            subject.connections.remove(connection := player.channel.get_connection())
            connection.abort()

        rows = []
        for done in range(2500, 20_001, 2500):
            await subject.crowd(2500, come_and_go)
            await asyncio.sleep(1)
            status = subject.site.json("status")
            rows.append(
                (
                    done,
                    subject.memory() / 1024,
                    status["tasks"],
                    subject.process.num_fds(),
                    status["connections"] + status["games"],
                )
            )
    load.table(("logins dropped", "MiB", "tasks", "descriptors", "connections and games left"), rows)
    assert rows[-1][2:] == rows[0][2:]
    assert rows[-1][1] < rows[2][1] * 1.1


async def main(names):
    for part in (kills, hog, hostile, churn, fuzz):
        if part.__name__ in names or not names:
            await part()


if __name__ == "__main__":
    load.run(main(sys.argv[1:]))
