"""A backup restored is the same site, or the backup fails and says why."""

import asyncio
import io
import os
import shutil
import stat
import tarfile
from pathlib import Path
from random import Random

import pytest
from harness import Server, Site, needs

NAMES = ["ann", "vanna", "vanna.log", "vanna.log.1", "x.game", "a.new", "_", "games", "0", "k.login", "Z" * 32]


async def use_at_random(site, server, rng):
    names = rng.sample(NAMES, 4)
    await server.run(names[0], "scores")  # and never plays
    for number in range(14):
        name = rng.choice(names[1:])
        match rng.choice(["finish", "abandon", "abandon", "abandon", "daily", "table", "setting", "puzzle"]):
            case "finish":
                await (await server.plain(name, "play --players X")).play()
            case "abandon":
                await server.run(name, f"play --players P{number}", "solve\nno\n" * rng.randrange(3))
            case "daily":
                await server.run(name, "daily", "solve\nno\n" * rng.randrange(1, 7))
            case "table":
                await server.run(name, "table", "start\n")
            case "setting":
                await server.run(name, f"config set PASSES {number}")
            case "puzzle":
                await server.run(name, f"puzzles add 'OWN {'X' * number}' THING --data MINE")
    return names


async def all_that_users_see(site, server, names):
    seen = [site.json(*words.split()) for words in ("user list", "scores", "scores --rules daily", "puzzles stats")]
    for name in names:
        for command in ("stats", "config show", "scores --own", "puzzles export --data MINE"):
            seen.append((await server.run(name, command)).stdout)
        seen.append((await server.run(name, "", "older\nback\n")).stdout)
    return seen


@pytest.mark.parametrize("seed", range(4))
async def test_a_site_built_by_random_use_comes_back_the_same(site, start, tmp_path, seed):
    site.vanna("init")
    for folder in [(), ("var/puzzles",), ("var/accounts", "var/private"), ("var",)][seed]:
        (site.root / folder).symlink_to((site.root / folder).rename(tmp_path / Path(folder).name))
    server = start()
    names = await use_at_random(site, server, Random(seed))
    before = await all_that_users_see(site, server, names)
    assert site.vanna("backup", tmp_path / "all").returncode == 0
    copy = Site(tmp_path / "copy/site")
    assert copy.vanna("restore", tmp_path / "all").returncode == 0
    assert copy.vanna("check").stdout == "The site is sound.\n"
    restored = Server(copy)
    try:
        restored.keys = server.keys
        assert await all_that_users_see(copy, restored, names) == before
        assert "Your game is saved" in (await restored.run(names[0], "play --players A", "quit\n")).stdout
        await (await restored.plain(names[0], "resume")).play()
        assert names[0].lower() in {row["account"] for row in copy.json("scores")}
    finally:
        restored.stop()


def test_what_a_backup_would_miss_makes_it_fail(site, tmp_path):
    def refusal():
        done = site.vanna("backup", tmp_path / "all")
        assert (done.returncode, list(tmp_path.glob("*all*")), list(tmp_path.glob(".backup*"))) == (2, [], [])
        return done.stderr

    link = site.root / "var/accounts"
    link.symlink_to(tmp_path / "unmounted")
    assert "leads nowhere" in refusal()
    assert "leads nowhere" in site.vanna("check").stdout
    link.unlink()
    link.symlink_to(site.root / "var")
    assert "leads back" in refusal()
    link.unlink()
    shutil.copytree(site.shared, tmp_path / "bank")
    site.configure(DATA=tmp_path / "bank/VANNA")
    assert "link " + str(tmp_path / "bank") + " as var/bank, and set DATA=var/bank/VANNA" in refusal()
    (site.root / "var/bank").symlink_to(tmp_path / "bank")
    site.configure(DATA="var/bank/VANNA")
    assert site.vanna("backup", tmp_path / "all").returncode == 0
    assert "var/bank/VANNA.DAT" in tarfile.open(tmp_path / "all").getnames()  # noqa: SIM115


def test_a_disk_with_no_hard_links_takes_a_backup(site, tmp_path):
    needs("strace")
    like_fat = ["strace", "-o/dev/null", "-etrace=link,linkat", "-einject=link,linkat:error=EPERM"]
    assert site.vanna("backup", tmp_path / "all", before=like_fat).returncode == 0
    assert site.vanna("restore", tmp_path / "all", before=like_fat).returncode == 0


def test_a_version_one_archive_gets_the_folders_that_it_lacks(site, tmp_path):
    site.vanna("user", "add", "ann", input="open sesame\n")
    with tarfile.open(tmp_path / "old", "w:gz") as tar:
        marker = tarfile.TarInfo("BOX-OF-FORTUNE-BACKUP")
        marker.size = 2
        tar.addfile(marker, io.BytesIO(b"1\n"))
        for path in filter(os.path.isfile, site.root.rglob("[!.]*")):
            tar.add(path, path.relative_to(site.root))
    assert site.vanna("restore", tmp_path / "old").returncode == 0
    assert site.folder("ann").is_dir()
    assert site.vanna("check").returncode == 0


async def test_an_account_whose_folder_is_gone_still_keeps_its_games_and_scores(site, server):
    await server.run("ann", "scores")
    site.folder("ann").rmdir()
    assert "ann has no folder" in site.vanna("check").stdout
    await server.run("ann", "play --players A")
    await (await server.plain("ann", "resume")).play()
    assert len(site.json("scores")) == 1


async def test_a_backup_taken_while_people_play_restores_whole(site, server, tmp_path):
    await (await server.plain("ann", "play --players ANN")).play()
    waiting = await server.plain("ann", "play --players ANN")
    await waiting.reply("move", "solve")
    await waiting.prompt()
    games = [await server.plain(f"p{n}", "play --players X") for n in range(6)]
    archive = tmp_path / "site.tar.gz"
    backed_up, *_ = await asyncio.gather(
        asyncio.to_thread(site.vanna, "backup", archive), *(game.play(spins=9) for game in games)
    )
    assert backed_up.returncode == 0
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    assert "already running" in site.vanna("restore", archive).stderr
    copy = Site(tmp_path / "copy/site")
    assert copy.vanna("restore", archive).returncode == 0
    assert copy.vanna("check").stdout == "The site is sound.\n"
    assert list(copy.root.glob("before-restore-*/etc/VANNA.INI"))
    restored = Server(copy)
    try:
        restored.keys = server.keys
        assert (await restored.run("ann", "resume")).stdout.rstrip().endswith("answer>")
        assert "ann" in {row["account"] for row in copy.json("scores")}
    finally:
        restored.stop()
    assert len({(each.root / "var/private/host_key_ed25519").read_bytes() for each in (site, copy)}) == 1


def test_a_cut_or_foreign_archive_changes_nothing(site, tmp_path):
    site.vanna("backup", tmp_path / "good")
    (tmp_path / "cut").write_bytes((tmp_path / "good").read_bytes()[:-6])
    with tarfile.open(tmp_path / "escape", "w:gz") as tar:
        for name in ("BOX-OF-FORTUNE-BACKUP", "etc/../../escaped"):
            member = tarfile.TarInfo(name)
            member.size = 1
            tar.addfile(member, io.BytesIO(b"1"))
    before = sorted(tmp_path.rglob("*"))
    assert [site.vanna("restore", tmp_path / name).returncode for name in ("cut", "escape")] == [2, 2]
    assert sorted(tmp_path.rglob("*")) == before


def test_a_backup_to_standard_output_is_refused_and_makes_no_file(site, tmp_path):
    assert site.vanna("backup", "-", cwd=tmp_path).returncode == 2
    assert not (tmp_path / "-").exists()
