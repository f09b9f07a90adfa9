"""Crashes, full disks, held locks and damaged files: a clear message, the old data intact, the server still up."""

import asyncio
import resource
import subprocess
import sys
from random import Random

import filelock
import pytest
from harness import ROOT, spawn

from box_of_fortune.play import saves
from box_of_fortune.store import scores
from box_of_fortune.store.site import Site


def test_no_acknowledged_write_is_lost_to_kill_nine(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "tests/kill_storm.py", tmp_path, "30", "1"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


async def finish_a_game(server, name="ann"):
    game = await server.plain(name, "play --players X")
    await game.play()
    return game.text


async def test_a_full_disk_loses_neither_the_old_scores_nor_the_new_one(site, server):
    await finish_a_game(server)
    table = (site.shared / "VANNA.HSC").read_bytes()
    game = await server.plain("bob", "play --players X")
    await game.play(stop_at="letters")
    limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20, resource.RLIM_INFINITY))
    await game.play()
    assert game.text.count("cannot be saved") == 1
    assert "VANNA.HSC: File too large" in game.text
    assert (site.shared / "VANNA.HSC").read_bytes() == table
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    await (await server.plain("bob", "resume")).play()
    assert len(site.json("scores")) == 2
    assert not list(site.root.rglob("*.new"))


async def test_xlock_also_obeys_a_lock_file(site):
    with filelock.SoftFileLock(site.shared / ".VANNA.BMP.xlock"):
        assert "move> " in site.vanna("play", "--players", "X").stdout
        site.configure(LOCK="XLOCK")
        marks = (site.shared / "VANNA.BMP").read_bytes()
        game = await spawn(site.command("play", "--players", "X"), site.answers, env=site.environment)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(game.prompt(), 2)
        assert (site.shared / "VANNA.BMP").read_bytes() == marks
    assert await game.prompt() == "move"
    game.send("quit\n")
    await game.exit_status()


@pytest.mark.parametrize("damage", ["truncated", "scrambled", "emptied"])
async def test_damaged_files_are_set_aside_and_play_goes_on(site, server, damage):
    for name in ("ann", "bob"):
        await finish_a_game(server, name)
    paths = [
        site.shared / "VANNA.HSC",
        site.shared / "VANNA.BMP",
        site.shared / "VANNA.IDX",
        site.folder("ann") / "VANNA.STA",
    ]
    spoiled = {}
    for path in paths:
        data = path.read_bytes()
        spoiled[path] = {"truncated": data[:-3], "scrambled": data[:-6] + Random(1).randbytes(6), "emptied": b""}[
            damage
        ]
        path.write_bytes(spoiled[path])
    text = await finish_a_game(server)
    assert "VANNA.BMP was damaged" in text
    assert "VANNA.HSC was damaged" in text
    assert len(site.json("scores")) >= (1 if damage == "emptied" else 2)
    assert {path: next(path.parent.glob(path.name + ".damaged-*")).read_bytes() for path in paths} == spoiled


async def test_a_file_from_a_later_version_is_left_alone(site, server):
    (site.shared / "VANNA.HSC").write_text("BOX OF FORTUNE SCORES 2\nsomething new\n")
    assert "later version" in await finish_a_game(server)
    assert (site.shared / "VANNA.HSC").read_text().endswith("something new\n")


async def test_scores_are_read_afresh_and_only_the_best_hundred_of_each_rule_set_stay(site, server):
    await finish_a_game(server)
    with scores.changing(Site(site.root), site.shared / "VANNA.HSC") as table:
        for number in range(1, 101):
            table.add(scores.Score("box", number, "OLD", "old", "1992-01-12", 1, f"old/{number}"))
        table.add(scores.Score("comal", 1, "OLD", "old", "1987-07-01", 1, "older/0"))
    await finish_a_game(server, "bob")
    assert [row["score"] for row in site.json("scores")][2:] == list(range(100, 2, -1))
    assert len(site.json("scores", "--rules", "comal")) == 1


async def test_a_crash_in_one_game_touches_no_other(site, start):
    server = start()
    await server.run("ann", "play --players X")
    server.stop()
    (path,) = site.folder("ann").glob("games/*.game")
    match = saves.FORMAT.read(path)
    match.state.playing = ()  # a well-formed save that the engine cannot go on from
    saves.FORMAT.write(path, match)
    server.start()
    bob = await server.plain("bob", "play --players X")
    assert "hit a fault" in (await server.run("ann", "resume", "solve\nwrong\n")).stderr
    await bob.play()
    assert "Game over" in bob.text
    assert "crashed" in server.errors
    (site.root.parent / "server.err").write_text("")
