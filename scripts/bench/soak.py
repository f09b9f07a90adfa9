"""The long forms of the durability and limit tests. Each is bounded, and fails loudly.  soak.py [PART...]"""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import asyncssh
import load
from harness import ROOT, Server, Site


async def kills():
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, ROOT / "tests/kill_storm.py", folder, "200", "1"], stdout=subprocess.PIPE, check=True
        )
    print(f"kills: 200 kills of 8 writers lost none of {int(done.stdout):,} acknowledged writes")


async def fuzz():
    command = [sys.executable, "-m", "pytest", "-q", "-n2", "--timeout=1200", ROOT / "tests/test_fuzz.py"]
    subprocess.run(
        ["taskset", "-c", f"{load.SERVER_CORE},{load.LOAD_CORE}", *command],
        env=os.environ | {"FUZZ_RUNS": "30000"},
        check=True,
    )
    print("fuzz: 30,000 mangled inputs to each parser")


async def disk():
    """A really full file system. Needs root, to mount one."""
    if os.geteuid():
        print("disk: skipped, as it needs root")
        return
    with tempfile.TemporaryDirectory() as folder:
        small = Path(folder, "site")
        small.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", small], check=True)
        server = Server(Site(small))
        try:
            await (await server.plain("ann", load.SOLO)).play()
            game = await server.plain("bob", load.SOLO)
            await game.play(stop_at="letters")
            subprocess.run(["dd", "if=/dev/zero", f"of={small}/filler"], capture_output=True)
            await game.play()
            told = [
                game.text,
                *[
                    (await server.run("ann", words)).stderr
                    for words in (load.SOLO, "config set BEEP off", "puzzles add A B")
                ],
            ]
            assert all("No space left on device" in text for text in told), told
            assert len(server.site.json("scores")) == 1
            (small / "filler").unlink()
            await (await server.plain("bob", "resume")).play()
            assert len(server.site.json("scores")) == 2
            assert server.site.vanna("check").returncode == 0
        finally:
            server.stop()
            subprocess.run(["umount", small], check=True)
    print("disk: when full, four kinds of write were refused by name; nothing was lost")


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
            player.send(b"s")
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
    for part in (kills, disk, hostile, churn, fuzz):
        if part.__name__ in names or not names:
            await part()


if __name__ == "__main__":
    load.run(main(sys.argv[1:]))
