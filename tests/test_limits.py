"""Crowds, floods and clients that misbehave. `scripts/benchmark soak` runs the long forms."""

import asyncio
import io
import os
import re
import resource
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import asyncssh
import openpyxl
import pytest
from harness import PATIENCE, eventually, make_puzzles, needs


async def test_thirty_pupils_behind_one_address_register_in_the_same_second(site, start):
    site.configure_service(MAXPERIP=256)
    server = start()
    pupils = await asyncio.gather(
        *(server.connect(f"pupil{n}", client_keys=None, password="crayons") for n in range(30))
    )
    assert [done.exit_status for done in await asyncio.gather(*(pupil.run("scores") for pupil in pupils))] == [0] * 30


@pytest.mark.parametrize(("key", "reason"), [("MAXPERIP", "from your address"), ("MAXUSERS", "service is full")])
async def test_connections_past_the_limit_are_told_why(site, start, key, reason):
    site.configure_service(**{key: 2})
    server = start()
    first, _ = [await server.connect("guest") for _ in range(2)]
    assert reason in subprocess.run(server.openssh("ann"), capture_output=True, text=True).stderr
    first.close()
    await first.wait_closed()
    await eventually(lambda: site.json("status")["connections"] == 1)
    await server.connect("guest")


async def test_an_address_runs_out_of_password_tries_and_of_new_accounts(site, start):
    site.configure_service(MAXPERIP=256)
    site.vanna("user", "add", "ann", input="open sesame\n")
    server = start()
    for password in ["a guess"] * 66 + ["open sesame"]:
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect("ann", client_keys=None, password=password, preferred_auth="password")
    with pytest.raises(asyncssh.Error):
        for number in range(265):
            await server.run(f"new{number}", "scores")
    assert 256 <= number <= 260


async def test_an_idle_line_is_closed_with_its_game_saved(site, start):
    site.configure_service(IDLE=0.03)
    server = start()
    game, silent = await server.screen("ann", "play --players ANN"), await server.connect("guest")
    await game.see("been idle")
    await asyncio.wait_for(silent.wait_closed(), PATIENCE)
    assert list(site.folder("ann").glob("games/*.game"))


async def test_uploads_and_an_accounts_files_have_a_limit(site, start):
    site.configure_service(QUOTA=1)
    server = start()
    assert "over the limit of 1 MB" in (await server.run("ann", "verify -", "A,B\n" * 300_000)).stderr
    upload = "".join(f"{text},THING\n" for text in make_puzzles(20_000).values())
    assert (await server.run("ann", "puzzles import - --data ONE", upload)).exit_status == 0
    assert "over the limit of 1 MB" in (await server.run("ann", "puzzles import - --data TWO", upload)).stderr
    assert not (site.folder("ann") / "TWO.DAT").exists()
    assert (await server.run("ann", "puzzles export --data ONE")).stdout == "20000\n" + upload


@pytest.mark.parametrize("window", [1024, 2**32 - 1])
async def test_a_client_that_stops_reading_is_dropped_and_nobody_else_is(site, server, window):
    ann = await server.screen("ann", "play --players ANN")
    connection = await server.connect("guest")
    deaf = await connection.create_process("play --players X", term_type="xterm", encoding=None, window=window)
    await deaf.stdout.read(10)
    deaf.channel.pause_reading()
    # The duplicate keeps the line open, unread, after the client library lets go of it.
    line = connection.get_extra_info("socket").dup()
    deaf.stdin.write((b"?" + b" " * 31 + b"?" * 32) * 400)
    if window > 1024:
        connection.abort()
    await eventually(lambda: "not reading" in site.log)
    line.close()
    await ann.solve()


async def test_a_flood_of_keys_and_stalled_handshakes_leave_a_player_playing(site, server):
    stalled = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(50)]
    flooders = [await server.screen("guest", "play --players X") for _ in range(5)]
    for flooder in flooders:
        flooder.send(b"a" + b"x\x7f" * 2_000_000)
    game = await server.plain("ann", "play --players ANN")
    await game.play(spins=1)
    assert "Game over" in game.text
    # The floods wait their turn in the clients: none has been read into the server's memory, and none was dropped.
    assert all(flooder.process.channel.get_write_buffer_size() > 1_000_000 for flooder in flooders)
    assert site.json("status")["connections"] == 56
    for _, writer in stalled:
        writer.close()


async def test_logins_and_drops_leave_no_task_or_descriptor_behind(site, server):
    async def come_and_go(number):
        game = await server.screen(
            f"p{number % 5}", ["play --players X", None, "table", "puzzles import -"][number % 4]
        )
        if number % 4 < 3:
            await game.see("your move|Welcome|Seated")
        game.drop()

    def held():
        status = site.json("status")
        return (
            status["connections"],
            status["games"],
            status["tables"],
            status["tasks"],
            len(os.listdir(f"/proc/{server.process.pid}/fd")),
        )

    await server.run("ann", "scores")
    await eventually(lambda: held()[0] == 0)
    before = held()
    await asyncio.gather(*map(come_and_go, range(40)))
    await eventually(lambda: all(now <= then for now, then in zip(held(), before, strict=True)))


async def test_when_too_many_logins_are_in_progress_the_oldest_gives_way(server):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    stalled = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(1000)]
    await stalled[-1][0].readline()
    assert (await server.run("ann", "scores")).exit_status == 0
    assert await asyncio.wait_for(stalled[0][0].read(), PATIENCE) == b"SSH-2.0-BoxOfFortune\r\n"
    for _, writer in stalled:
        writer.close()


def wide_workbook():
    plain, wide = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(wide, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            row = b"<sheetData><row>" + b"<c/>" * 20_000_000 + b"</row></sheetData>"
            target.writestr(
                name, re.sub(b"<sheetData ?/>|<sheetData></sheetData>", lambda _, row=row: row, source.read(name))
            )
    return wide.getvalue()


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("verify", lambda: b"A,B\n" * 24_750_000),
        ("verify", lambda: b"a, b\n" * 1_500_000),
        ("puzzles import", lambda: b"[" + b'"ab cd",' * 4_900_000 + b'"ef"]'),
        ("puzzles import", lambda: b"[" + b"[]," * 30_000_000 + b"[]]"),
        ("puzzles import", wide_workbook),
    ],
)
def test_input_past_a_limit_is_refused_by_name_in_little_memory_and_time(site, tmp_path, command, content):
    needs("prlimit")
    (tmp_path / "huge").write_bytes(content())
    done = site.vanna(*command.split(), tmp_path / "huge", before=["prlimit", f"--as={1 << 30}", "--cpu=20"])
    (tmp_path / "huge").unlink()
    assert (done.returncode, "over the limit of" in done.stderr) == (2, True), done.stderr


async def test_a_dropped_file_leaves_nothing_behind(site, server):
    site.configure(GLOBAL="FALSE")

    async def left_after(name):
        for command in (f"puzzles add A B --data {name}", f"config set DATA {name}", "play --players X"):
            await server.run("ann", command)
        await server.run("ann", "puzzles drop --yes")
        return sorted(path.name for path in site.folder("ann").iterdir())

    assert await left_after("ONE") == await left_after("TWO")


async def test_the_sysops_commands_get_through_when_every_slot_is_taken(site, server):
    await server.run("boss", "scores")
    site.vanna("user", "sysop", "boss")
    waiting = [await server.plain(f"p{number // 2}", "verify -") for number in range(16)]
    await eventually(lambda: len(children_of(server)) == 16)
    assert (await server.run("boss", "user ban p0")).exit_status == 0
    await waiting[0].expect("banned")
    await (await server.plain("p1", "verify -")).expect("waiting for other commands")


def children_of(server):
    return " ".join(path.read_text() for path in Path(f"/proc/{server.process.pid}/task").glob("*/children")).split()


async def test_an_account_has_a_limit_of_sessions(server):
    connections = [await server.connect("ann") for _ in range(17)]
    for connection in connections[:16] * 4:
        await (await connection.create_process()).stdout.readuntil("menu> ")
    assert "64 sessions at once" in (await connections[16].run("scores")).stderr
    assert (await server.run("bob", "scores")).exit_status == 0


async def test_an_accounts_large_file_is_played_and_edited_outside_the_server(site, server):
    def resident_kib():
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])

    await server.run("ann", "play --players A")
    own = make_puzzles(150_000)
    (site.folder("ann") / "VANNA.DAT").write_text("".join(f"{text},{name}\n" for name, text in own.items()))
    before = resident_kib()
    game = await server.plain("ann", "play --players A")
    game.answers = own
    await game.solve()
    for name in ("ONE", "TWO"):
        editor = await server.screen("ann", "edit VANNA")
        await editor.see("150,00. puzzles")
        await editor.press(f"\x0e{name}\rthing\r", f"Saved {name}")
    assert resident_kib() - before < 10_000  # the file alone takes over 25,000
    (worker,) = children_of(server)
    assert os.getpriority(os.PRIO_PROCESS, int(worker)) == 19
    server.stop()
    await eventually(lambda: not os.path.exists(f"/proc/{worker}/cwd"))


def test_a_child_is_never_less_nice_than_its_parent():
    script = "import os; from box_of_fortune.child import Child; os.nice(19); print(Child().call(os.nice, 0))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "19\n"


async def test_an_account_whose_worker_is_stuck_holds_one_thread(site, server):
    site.configure("ann", **{f"; padding {number}": "" for number in range(1000)})
    await server.run("ann", "config show")
    os.kill(worker := int(*children_of(server)), signal.SIGSTOP)
    waiting = [await server.plain("ann", "config show") for _ in range(40)]
    assert (await server.run("bob", "config show")).exit_status == 0
    try:
        await eventually(lambda: len(os.listdir(f"/proc/{server.process.pid}/task")) < 15)
    finally:
        os.kill(worker, signal.SIGCONT)
    assert {await each.exit_status() for each in waiting} == {0}


async def test_a_command_on_a_terminal_yields_the_cpu_and_obeys_ctrl_c(server):
    command = await server.screen("ann", "simulate --bots hard,hard --games 2000")
    await command.see("Playing")
    child = int(*children_of(server))
    # In a session of its own it would get as much CPU as the server, however nice it was.
    assert (os.getpriority(os.PRIO_PROCESS, child), os.getsid(child)) == (19, os.getsid(server.process.pid))
    command.send("\x03")
    assert await command.exit_status() == 130
