"""Crashes, full disks, held locks and damaged files: a clear message, the old data intact, the server still up."""

import asyncio
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import filelock
import pytest
from harness import ROOT, eventually, needs, saved_game, spawn, with_own_mounts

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


@pytest.fixture(params=["full", "read-only"])
def disk(request, site, start):
    """A server whose site is on a small disk of its own, and a way to make that disk fail and recover."""
    needs("nsenter", root=True)
    copy = site.root.rename(site.root.with_name("copy"))
    site.root.mkdir()
    server = start(before=with_own_mounts(f"mount -t tmpfs -o size=3m none {site.root}; cp -a {copy}/. {site.root}"))
    inside = ["nsenter", f"--mount=/proc/{server.process.pid}/ns/mnt"]
    site.vanna = partial(site.vanna, before=inside)
    steps = {
        "full": (f"cat /dev/zero >{site.root}/filler; true", f"rm {site.root}/filler"),
        # A bind mount for each folder, since a whole disk cannot go read-only under the open log.
        "read-only": (
            f"cd {site.root}/var; for each in puzzles accounts; do mount -o bind,ro $each $each; done",
            f"cd {site.root}/var; umount puzzles accounts",
        ),
    }[request.param]
    server.fail, server.recover = (
        partial(subprocess.run, [*inside, "sh", "-c", step], check=True, capture_output=True) for step in steps
    )
    return server


async def test_games_start_and_go_on_while_the_disk_fails_and_all_is_written_once_it_recovers(site, disk):
    for name in ("bob", "cy", "dee"):
        await disk.run(name, "scores")
    disk.fail()
    texts = [await finish_a_game(disk, name) for name in ("guest", "bob")]
    assert all("Game over" in text and str(site.root) not in text for text in texts)
    assert texts[1].count("cannot be saved") == 1
    assert "not recorded yet" in texts[1]
    dailies = [await disk.plain(name, "daily") for name in ("bob", "dee")]
    for game in dailies:
        await game.play()
    assert dailies[0].answer == dailies[1].answer
    assert "move> " not in (await disk.run("bob", "daily")).stdout
    left = await disk.run("cy", "play --players CY", "solve\nquit\n")
    assert "could not be written" in left.stdout
    assert "is saved" not in left.stdout
    assert "answer> " in (await disk.run("cy", "resume")).stdout
    dealt = set(re.findall("Category: (.*)", "".join([*texts, dailies[0].text, left.stdout])))
    assert len(dealt) == 14
    disk.recover()
    await eventually(lambda: len(site.json("scores")) == 1 and len(site.json("scores", "--rules", "daily")) == 2)
    await eventually(lambda: site.json("puzzles", "stats")["used"] == 14)
    await eventually(lambda: list(Path(f"/proc/{disk.process.pid}/root{site.folder('cy')}").glob("games/*.game")))
    assert site.json("stats", "--user", "bob")["games"] == 1
    assert "no saved game" in (await disk.run("bob", "resume")).stderr
    assert site.vanna("check").stdout == "The site is sound.\n"


async def test_a_save_that_was_cut_short_resumes_at_the_move_before(site, server):
    await server.run("ann", "play --players ANN", "solve\nno\nsolve\n")
    server.stop()
    (save,) = site.folder("ann").glob("games/*.game")
    save.write_bytes(save.read_bytes()[:-40])
    server.start()
    assert (await server.run("ann", "resume")).stdout.rstrip().endswith("move>")
    assert saved_game(site, "ann").state.wrong == ("NO",)


async def test_a_long_game_keeps_a_short_save(site, server):
    await server.run("ann", "play --players ANN", "solve\nno\n" * 40)
    (save,) = site.folder("ann").glob("games/*.game")
    assert len(save.read_bytes().splitlines()) <= saves.MOVES_BETWEEN_SYNCS + 2
    assert saved_game(site, "ann").state.seats[0].wrong_answers == 40


async def test_a_held_lock_is_told_to_all_who_wait_and_holds_up_nobody_else(site, server):
    site.configure("bob", GLOBAL="FALSE")
    await finish_a_game(server)
    with filelock.FileLock(site.shared / ".VANNA.BMP.lock"):
        waiting = [await server.plain(f"p{number}", "play --players X") for number in range(40)]
        assert "Game over" in await finish_a_game(server, "bob")
        assert not any("Category" in game.text for game in waiting)
        await asyncio.gather(*(game.expect("(?s)VANNA.BMP is busy.*move> ") for game in waiting))
    await eventually(lambda: site.json("puzzles", "stats")["used"] > 6)


async def test_a_table_that_empties_before_its_scores_are_recorded_keeps_its_save(site, server):
    ann = await server.plain("ann", "table")
    await ann.reply("menu", "start")
    await ann.play(stop_at="letters")
    with filelock.FileLock(site.shared / ".VANNA.HSC.lock"):
        await ann.reply("letters", "BCDA")
        await ann.reply("answer", ann.answer)
        await ann.expect("Game over")
        ann.drop()
        await eventually(lambda: "not recorded" in site.log)
        await eventually(lambda: not site.json("status")["tables"])
        server.stop()
    server.start()
    await (await server.plain("ann", "resume")).expect("ANN is number 1")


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
    match = saves.read_file(path)
    match.state.playing = ()  # a well-formed save that the engine cannot go on from
    saves.SaveFile(Site(site.root), match, Site(site.root).account("ann")).write()
    server.start()
    bob = await server.plain("bob", "play --players X")
    assert "hit a fault" in (await server.run("ann", "resume", "solve\nwrong\n")).stderr
    await bob.play()
    assert "Game over" in bob.text
    assert "crashed" in server.errors
    (site.root.parent / "server.err").write_text("")
