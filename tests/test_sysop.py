"""Running a site."""

import asyncio
import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys

import asyncssh
import pytest
from harness import ROOT, VANNA, Server, Site, eventually, needs, with_own_mounts


def test_init_makes_what_is_missing_and_overwrites_nothing(site):
    (site.shared / "VANNA.DAT").rename(site.shared / "vanna.dat")
    before = (site.root / "etc/VANNA.INI").read_text()
    made = site.vanna("init").stdout
    assert "KIDS.DAT" in made
    assert "VANNA" not in made
    assert (site.root / "etc/VANNA.INI").read_text() == before
    assert stat.S_IMODE((site.root / "var/private").stat().st_mode) == 0o700


def test_the_site_is_the_option_then_the_variable_then_this_folder_then_the_users(site, tmp_path):
    def found(*options, folder=tmp_path, **variables):
        environment = site.environment | {"XDG_DATA_HOME": str(tmp_path / "data")} | variables
        command = [sys.executable, "-m", "box_of_fortune", *options, "status"]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        return re.search(r"/[^;\s]+", done.stdout + done.stderr)[0]

    assert found("--root", "/a", VANNA_ROOT="/b") == "/a"
    assert found(folder=site.root, VANNA_ROOT="/b") == "/b"
    assert found(folder=site.root) == str(site.root)
    assert found() == str(tmp_path / "data/box-of-fortune")


def test_serve_refuses_in_one_line(site, server, tmp_path):
    (tmp_path / "file").touch()
    other, empty = Site(tmp_path / "other"), Site(tmp_path / "empty")
    (empty.shared / "VANNA.DAT").write_text("0\n")
    for done, cause in (
        (site.vanna("serve", "--port", 0), "already running"),
        (other.vanna("serve", "--port", server.port), "Address already in use"),
        (empty.vanna("serve", "--port", 0), "no puzzle"),
        (site.vanna("--root", tmp_path / "file/site", "serve"), "Not a directory"),
    ):
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        assert cause in done.stderr


async def test_who_say_kick_and_status_reach_the_server_by_an_owner_only_socket(site, server):
    ann, bob = await server.screen("ann", "play --players A"), await server.plain("bob")
    await asyncio.gather(ann.see("your move"), bob.prompt())
    scanner = await asyncio.open_connection("127.0.0.1", server.port)
    assert {(row["account"], row["doing"]) for row in site.json("who")} == {("ann", "playing"), ("bob", "menu")}
    assert site.json("status")["games"] == 1
    assert stat.S_IMODE((site.root / "var/private/control.sock").stat().st_mode) == 0o600
    site.vanna("say", "Closing \x1b[2J soon")
    await asyncio.gather(ann.see(r"Sysop: Closing \?\[2J soon"), bob.expect("Sysop: Closing"))
    assert site.vanna("kick", "ANN", "Be", "nice").returncode == 0
    await ann.exit_status()
    assert ann.raw.index(b"\x1b[?1049l") < ann.raw.index(b"Be nice")
    await ann.connection.wait_closed()
    scanner[1].close()
    server.stop()
    assert (site.vanna("status").returncode, site.json("status")) == (1, {"running": False})


def test_status_tells_a_mistyped_site_from_a_server_that_is_down(site):
    done = site.vanna("--root", site.root / "typo", "status")
    assert (done.returncode, "there is no site at" in done.stderr) == (2, True)


async def test_ban_unban_and_remove(site, server):
    ann = await server.plain("ann", "play --players A")
    await ann.prompt()
    site.vanna("user", "ban", "ann")
    await ann.expect("banned")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("ann")
    assert [site.vanna("user", "unban", "ann").returncode for _ in range(2)] == [0, 2]
    assert "move> " in (await server.run("ann", "resume")).stdout
    unasked = site.vanna("user", "remove", "ann")
    assert (unasked.returncode, "--yes" in unasked.stderr, site.folder("ann").exists()) == (2, True, True)
    site.vanna("user", "remove", "ann", "--yes")
    assert not site.folder("ann").exists()
    assert site.json("user", "list") == []


async def test_a_sysop_over_ssh_can_do_much_but_not_make_sysops(site, server):
    await (await server.plain("ann", "play --players ANN")).play()
    await server.run("boss", "scores")
    site.vanna("user", "sysop", "boss")
    for command in ("who", "status", "check", "scores --remove 1", "config set --shared ODDS 4", "user ban ann"):
        assert (await server.run("boss", command)).exit_status == 0, command
    assert site.json("scores") == []
    assert (await server.run("boss", "user sysop ann")).exit_status == 2


async def test_sigterm_tells_the_players_and_restores_their_terminals(site, server):
    game = await server.screen("ann", "play --players ANN")
    await game.see("your move")
    assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
    await game.see("The service is stopping")
    assert b"\x1b[?1049l\x1b[?25h" in game.raw


async def test_the_log_has_a_line_for_each_login_refusal_and_game(site, server):
    await (await server.plain("ann", "play --players ANN")).play()
    for name in ("ann", "a/b"):
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(name, client_keys=[server.key("other")])
    await eventually(lambda: site.log.count("refused") == 2)
    text = site.log
    assert all(sign in text for sign in ("login ann from 127.0.0.1 by key", "started rules=box", "finished"))
    assert not any(answer in text for answer in site.answers.values())


async def test_the_log_is_rotated(site, start):
    site.vanna("init")
    (site.root / "var/private/vanna.log").write_text("x" * 5_000_000)
    start()
    await eventually((site.root / "var/private/vanna.log.1").exists)


async def test_check_finds_what_is_wrong_and_repairs_what_it_can(site, server):
    await (await server.plain("ann", "play --players ANN")).play()
    assert site.vanna("check").returncode == 0
    for name in ("VANNA.BMP", "VANNA.IDX", "../accounts/ann/VANNA.STA"):
        (site.shared / name).write_bytes((site.shared / name).read_bytes()[:-3])
    with (site.shared / "VANNA.HSC").open("a") as scores, (site.shared / "VANNA.DAT").open("a") as puzzles:
        scores.write("junk\n")
        puzzles.write("ONE MORE,X\n")
    (site.root / "var/private").chmod(0o755)
    assert sum(finding["severity"] == "error" for finding in site.json("check")["problems"]) == 6
    assert site.vanna("check", "--repair").returncode == 0
    assert site.vanna("check").returncode == 0
    assert len(site.json("scores")) == 1
    site.configure(ODDS=0)
    assert site.vanna("check", "--repair").returncode == 1


def test_systemd_accepts_the_unit(tmp_path):
    needs("systemd-analyze")
    unit = tmp_path / "vanna.service"
    unit.write_text((ROOT / "etc/vanna.service").read_text().replace("/opt/vanna/bin/vanna", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (done.returncode, "vanna.service" in done.stderr) == (0, False), done.stderr


def test_what_root_makes_belongs_to_the_sites_owner(site, tmp_path):
    needs(root=True)
    shutil.rmtree(site.root)
    site.root.mkdir()
    os.chown(site.root, 5001, 5001)
    for words in ("init", "user add ann", "config set ODDS 2", "puzzles add NEWER THING", f"backup {tmp_path}/all"):
        assert site.vanna(*words.split(), input="open sesame\n").returncode == 0
    assert {path.stat().st_uid for path in site.root.rglob("*")} == {5001}
    site.vanna("restore", tmp_path / "all")
    assert {path.stat().st_uid for path in (site.root / "var").rglob("*")} == {5001}


def test_a_bare_command_finds_the_installed_site_or_refuses_and_says_which_it_changed(site, tmp_path):
    home = tmp_path / "data/box-of-fortune"

    def bare(words, installed, folder=tmp_path):
        setup = "mount -t tmpfs none /srv" + f"; ln -s {site.root} /srv/vanna" * installed
        command = [*with_own_mounts(setup), *VANNA, *words.split()]
        environment = site.environment | {"XDG_DATA_HOME": str(home.parent)}
        return subprocess.run(command, cwd=folder, env=environment, input="sesame\n", capture_output=True, text=True)

    commands = ("config set ODDS 7", "user add ann", "puzzles add NEWER THING", f"backup {tmp_path}/all")
    for words in commands:
        refused = bare(words, installed=False)
        assert (refused.returncode, "there is no site" in refused.stderr, home.exists()) == (2, True, False)
        assert "/srv/vanna" in bare(words, installed=True).stdout
    assert site.json("config", "show")["ODDS"]["value"] == 7
    assert str(site.root) in bare("config set ODDS 8", installed=False, folder=site.shared).stdout
    assert str(home) in bare("init", installed=False).stdout
    assert "there are two sites" in bare("config set ODDS 9", installed=True).stderr
    assert "there is no site" in site.vanna("--root", tmp_path / "typo", "config", "set", "ODDS", 9).stderr


async def test_check_finds_files_that_a_stranger_would_inherit_a_stale_lock_and_a_spoiled_host_key(site, server):
    await server.run("ann", "play --players A")
    (site.root / "var/private/accounts/ann.login").unlink()
    (site.shared / ".VANNA.BMP.xlock").write_text("1\nanother-host\n")
    os.utime(site.shared / ".VANNA.BMP.xlock", (0, 0))
    report = site.vanna("check", "--repair").stdout
    assert "whoever registers that name" in report
    assert "stale lock" in report
    assert site.vanna("check").returncode == 0
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("ann", client_keys=[server.key("stranger")])
    (site.root / "var/private/host_key_ed25519").write_text("")
    assert "host_key_ed25519 is damaged" in site.vanna("check").stdout


def test_a_server_run_once_as_root_leaves_nothing_that_the_service_cannot_use(site, start):
    needs(root=True)
    site.vanna("init")
    subprocess.run(["chown", "-R", "5001:5001", site.root], check=True)
    start().stop(signal.SIGTERM)
    assert {path.stat().st_uid for path in site.root.rglob("*")} == {5001}
    os.chown(site.root / "var/private/vanna.log", 0, 0)
    assert "vanna.log cannot be used" in site.vanna("check").stdout
    site.vanna("check", "--repair")
    assert site.vanna("check").returncode == 0


async def test_config_set_changes_a_key_of_the_service_and_the_server_takes_it_up(site, server):
    assert "GUESTS=FALSE" in site.vanna("config", "set", "guests", "no").stdout
    await eventually(lambda: "reloaded" in site.log)
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("guest")
    assert "did you mean ODDS" in site.vanna("config", "set", "PINNED", "ODSS").stderr
    assert "IDLE=0.00001 " in site.vanna("config", "set", "IDLE", "0.00001").stdout
    assert site.vanna("config", "check").returncode == 0


def test_a_clone_is_not_taken_for_the_installed_site(site, tmp_path):
    clone = Site(tmp_path / "clone")
    (clone.root / "pyproject.toml").touch()
    command = [
        *with_own_mounts(f"mount -t tmpfs none /srv; ln -s {site.root} /srv/vanna"),
        *VANNA,
        "config",
        "set",
        "ODDS",
        "5",
    ]
    options = {"cwd": clone.root, "env": site.environment, "capture_output": True, "text": True}
    assert "The site is /srv/vanna." in subprocess.run(command, **options).stdout
    Server(clone).stop()
    assert "there are two sites" in subprocess.run(command, **options).stderr


def test_a_service_key_is_written_under_its_default_and_can_be_read_back(tmp_path):
    vanna = [*VANNA, "--root", tmp_path / "new"]
    for words in ("init", "config set WEB 8022"):
        subprocess.run([*vanna, *words.split()], check=True)
    assert ";WEB=\nWEB=8022\n" in (tmp_path / "new/etc/SERVER.INI").read_text()
    shown = subprocess.run([*vanna, "config", "show", "--service", "--json"], capture_output=True).stdout
    assert json.loads(shown)["WEB"] == {"value": "8022"}
