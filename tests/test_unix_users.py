"""The host's own Unix users: by the socket, behind sshd, and on the files."""

import asyncio
import json
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import termios

import pytest
from harness import VANNA, Emulator, eventually, needs, on_a_terminal, spawn, with_own_mounts
from shared_host import USERS, Host

from box_of_fortune.store import calendar, statistics
from box_of_fortune.store.site import Site


@pytest.fixture
def host():
    with tempfile.TemporaryDirectory() as folder:
        yield Host(folder)


@pytest.fixture
def site(host):
    return host.site


@pytest.fixture
def server(host, start):
    return start(before=host.as_user("vanna"))


async def plain(host, name, *arguments):
    command = [*host.as_user(name), *host.site.command(*arguments)]
    return await spawn(command, host.site.answers, env=host.site.environment)


async def test_two_unix_users_and_an_ssh_player_finish_a_game_at_one_table(host, site, server):
    ann = await plain(host, "ann", "table")
    code = (await ann.expect(r"join ([A-Z]{5})"))[1]
    bob = await plain(host, "bob", "join", code)
    cy = await server.plain("cy", f"join {code}")
    await ann.expect("Seated: ANN, (BOB and CY|CY and BOB)")
    await ann.reply("menu", "start")
    await asyncio.gather(bob.expect("Round 1"), cy.expect("Round 1"))
    await asyncio.gather(ann.play(), bob.play(), cy.play())
    scores = json.loads(host.run("bob", "scores", "--json").stdout)
    assert {row["account"] for row in scores} == {"ann", "bob", "cy"}
    for each in (ann, bob):
        await each.reply("menu", "leave")
        assert await each.exit_status() == 0


async def test_a_unix_user_can_neither_read_a_save_nor_change_the_site(host, site, server):
    assert "Your game is saved" in host.run("ann", "play", "--players", "ANN", input="quit\n").stdout
    (save,) = site.folder("ann").glob("games/*.game")
    before = {path: path.read_bytes() for path in site.root.rglob("*.[DI][AN][TI]")}
    for line in (f"cat {save}", f"cat {site.shared}/VANNA.DAT", f"touch {site.shared}/VANNA.HSC"):
        done = subprocess.run([*host.as_user("ann"), *line.split()], capture_output=True, text=True)
        assert "Permission denied" in done.stderr
    for line in (
        "--direct play",
        "config set --shared ODDS 1",
        "puzzles list --data DSK0:VANNA",
        "user ban bob",
        "who",
    ):
        done = host.run("ann", *line.split())
        assert (done.returncode, len(done.stderr.splitlines()), done.stdout) == (2, 1, ""), line
    assert {path: path.read_bytes() for path in before} == before


async def test_their_own_ini_and_their_own_lists_come_with_them(host, server):
    own = host.home("ann") / ".config/box-of-fortune"
    own.mkdir(parents=True)
    (own / "VANNA.INI").write_text("RULES=COMAL\n")
    assert "Round 1 of 4" in host.run("ann", "play", "--players", "ANN").stdout
    assert host.run("ann", "config", "set", "--own", "RULES", "winwheel").stdout.startswith("RULES=WINWHEEL")
    assert "Round 1 of 6" in host.run("ann", "play", "--players", "ANN").stdout
    assert "Round 1 of 5" in host.run("bob", "play", "--players", "BOB").stdout
    (host.home("ann") / "fruit.txt").write_text("Ripe pear\nSour plum\n")
    host.run("ann", "puzzles", "import", host.home("ann") / "fruit.txt", "--data", "MINE")
    listed = json.loads(host.run("ann", "puzzles", "list", "--data", "MINE", "--json").stdout)
    assert [(row["puzzle"], row["category"]) for row in listed] == [("RIPE PEAR", "FRUIT"), ("SOUR PLUM", "FRUIT")]


async def test_what_they_win_on_the_files_is_added_to_their_account_once(host, site, server):
    (own := host.home("ann") / ".config/box-of-fortune").mkdir(parents=True)

    def figures():
        found = json.loads(host.run("ann", "stats", "--json").stdout)
        return found["games"], found["best_streak"]

    (own / "VANNA.STA").write_bytes(statistics.FORMAT.encode(statistics.Statistics(games=5, best_streak=3)))
    await (await plain(host, "ann", "play", "--players", "ANN")).play()
    assert [figures(), figures()] == [(6, 3)] * 2
    elsewhere = statistics.Statistics(games=7, daily_tried=calendar.today(Site(site.root)).isoformat())
    (own / "VANNA.STA").write_bytes(statistics.FORMAT.encode(elsewhere))
    assert figures() == (8, 3)
    assert "move> " in host.run("ann", "daily").stdout
    (own / "VANNA.STA").write_text("damaged")
    assert figures() == (8, 3)


async def test_a_stranger_with_her_name_is_not_her_and_she_can_join_an_account_by_proving_both(host, site, server):
    await server.run("ann", "config set RULES comal")
    assert "Round 1 of 5" in host.run("ann", "play", "--players", "ANN", input="solve\n").stdout
    assert "no saved game" in (await server.run("ann", "resume")).stderr
    assert "first run `vanna user link ann`" in (await server.run("ann", "user link ann")).stderr
    await server.run("annie", "config set BEEP off")
    assert "user link ann" in host.run("ann", "user", "link", "annie").stdout
    assert (await server.run("ann", "user link ann")).exit_status == 2
    assert "now plays as annie" in (await server.run("annie", "user link ann")).stdout
    assert "answer> " in (await server.run("annie", "resume")).stdout
    assert json.loads(host.run("ann", "config", "show", "--json").stdout)["BEEP"]["value"] is False
    assert site.vanna("check").stdout == "The site is sound.\n"


@pytest.mark.parametrize("how", ["stopped", "killed", "kicked", "terminated"])
async def test_the_local_terminal_is_restored_on_every_way_out_and_the_game_resumes(host, site, server, how):
    game, terminal = await on_a_terminal(site, "play", "--players", "ANN", before=host.as_user("ann"))
    await game.see("your move")
    await game.press("a", "your answer")
    if how == "terminated":
        game.process.terminate()
    elif how == "kicked":
        site.vanna("kick", "ann")
    else:
        await asyncio.to_thread(server.stop, signal.SIGTERM if how == "stopped" else signal.SIGKILL)
        server.start()
    assert await game.exit_status() != 0
    last_words = game.raw.rpartition(b"\x1b[?1049l\x1b[?25h")[2].decode().strip()
    assert len(last_words.splitlines()) == (how != "terminated")
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    assert "answer> " in host.run("ann", "resume").stdout


async def test_a_resize_reaches_the_server(host, site, server):
    game, terminal = await on_a_terminal(site, "play", before=host.as_user("ann"))
    await game.see("Welcome, ann")
    termios.tcsetwinsize(terminal, (10, 30))
    game.process.send_signal(signal.SIGWINCH)
    await game.see("30x10")
    game.process.terminate()
    await game.exit_status()


async def test_a_ban_a_closed_socket_and_a_stale_one_each_get_one_line(host, site, server):
    host.run("ann", "scores")
    site.vanna("user", "ban", "ann")
    assert host.run("ann", "play").stderr == "vanna: this account is banned\n"
    site.vanna("config", "set", "LOCAL", "FALSE")
    await eventually(lambda: not (site.root / "var/play.sock").exists())
    closed = host.run("bob", "play")
    site.vanna("config", "set", "LOCAL", "TRUE")
    await eventually((site.root / "var/play.sock").exists)
    server.stop()
    for done in (closed, host.run("bob", "play")):
        assert (
            done.stderr
            == "vanna: the game's server is not running, or is closed to Unix users; please tell the sysop\n"
        )
    server.start()
    assert "menu> " in host.run("bob", "play").stdout


async def test_an_own_chain_is_any_command_only_with_any_chain_and_a_global_one_never(host, site, server):
    proof = host.home("ann") / "ran"
    site.configure(CHAIN=f"touch {proof}")
    assert "not one of the programs" in host.run("ann", "play", "--any-chain", input="quit\n").stderr
    assert host.run("ann", "config", "set", "--own", "CHAIN", f"touch {proof}").returncode == 0
    assert "not one of the programs" in host.run("ann", "play", input="quit\n").stderr
    assert not proof.exists()
    assert host.run("ann", "play", "--any-chain", input="quit\n").returncode == 0
    assert proof.stat().st_uid == USERS["ann"]


@pytest.fixture
def sshd(host):
    """Debian's own, on loopback. Gives the ssh command for a user."""
    needs("/usr/sbin/sshd", "ssh")
    key = host.folder / "key"
    subprocess.run(["ssh-keygen", "-q", "-ted25519", "-N", "", "-f", key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (host.folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {key}\nAuthorizedKeysFile {key}.pub\nStrictModes no\nPidFile none\n"
        f"Match User forced\n    ForceCommand {host.vanna} play\n    DisableForwarding yes\n"
    )
    line = (
        f"mount -t tmpfs -o mode=755 none /run; mkdir /run/sshd; exec /usr/sbin/sshd -De -f {host.folder}/sshd_config"
    )
    with subprocess.Popen([*host.inside, "sh", "-c", line], stderr=subprocess.PIPE, text=True) as process:
        assert "listening" in process.stderr.readline()
        quiet = ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-oLogLevel=ERROR"]
        yield lambda name, *words: ["ssh", "-F/dev/null", f"-p{port}", f"-i{key}", *quiet, f"{name}@127.0.0.1", *words]
        process.terminate()


@pytest.mark.parametrize("name", ["forced", "shelled"])
async def test_behind_sshd_a_user_gets_the_game_and_nothing_else(host, site, server, sshd, name):
    def ssh(line, typed=""):
        return subprocess.run(sshd(name, line), input=typed, capture_output=True, text=True)

    environment = site.environment | {"TERM": "xterm"}
    game = await spawn(sshd(name, "-tt"), site.answers, Emulator(), env=environment)
    await game.see(f"Welcome, {name}")
    await game.press("\r", "your move")
    await game.press("\x03", "Your game is saved")
    game.send("q")
    assert await game.exit_status() == 0
    assert ssh("scores --json").stdout == "[]\n"
    proof = host.home(name) / "ran"
    for line in (
        f"touch {proof}",
        f"config set --own CHAIN 'touch {proof}'",
        "play --any-chain",
        "verify /etc/passwd",
        f"vanna --root {host.home(name)} init",
        f"play --account {proof}",
    ):
        assert ssh(line, "quit\n").returncode == 2, line
    assert list(host.home(name).iterdir()) == []
    site.vanna("user", "ban", "--address", "127.0.0.1")
    assert "banned" in ssh("scores").stderr


async def test_with_no_server_a_forced_user_of_the_group_still_runs_nothing_of_their_own(host, site):
    proof, forced = host.home("ann") / "ran", [*host.as_user("ann", f"--groups={USERS['vanna']}"), "SSH_CONNECTION=x"]
    site.vanna("config", "set", "--own", "CHAIN", f"touch {proof}", before=forced)
    assert "not one of the programs" in site.vanna("play", input="quit\n", before=forced).stderr
    for line in ("play --any-chain", "puzzles list --data DSK0:VANNA", "config set --shared ODDS 1"):
        done = site.vanna("play", input="quit\n", before=[*forced, f"SSH_ORIGINAL_COMMAND={line}"])
        assert (done.returncode, done.stdout) == (2, ""), line
    assert not proof.exists()


@pytest.mark.parametrize("lock", ["LOKSER", "XLOCK"])
async def test_with_no_server_two_users_of_the_group_share_the_bitmap_and_the_scores(host, site, lock):
    site.write_puzzles({f"SAME {n}": f"{'A' * (n + 1)}X" for n in range(12)})
    site.configure(LOCK=lock, LOGIC="FALSE")
    dealt = set()
    for name in ("ann", "bob"):
        command = [*host.as_user(name, f"--groups={USERS['vanna']}"), *site.command("play", "--players", "X")]
        game = await spawn(command, site.answers, env=site.environment)
        await game.play()
        assert await game.exit_status() == 0
        dealt |= {category for category in site.answers if f"Category: {category}\n" in game.text}
    assert len(dealt) == 12
    assert {row["account"] for row in site.json("scores")} == {"ann", "bob"}


async def test_a_game_saved_with_no_server_is_still_theirs_once_there_is_one(host, site, start):
    member = host.as_user("ann", f"--groups={USERS['vanna']}")
    site.vanna("play", "--players", "ANN", input="solve\n", before=member)
    start(before=host.as_user("vanna"))
    assert "answer> " in site.vanna("resume", before=member).stdout


def on_the_installed_site(host, name, words, typed=""):
    """With no --root, on a host whose site is /srv/vanna."""
    installed = with_own_mounts(f"mount -t tmpfs -o mode=755 none /srv; ln -s {host.site.root} /srv/vanna")
    command = [*installed, *host.as_user(name), *VANNA, *words.split()]
    return subprocess.run(command, input=typed, env=host.site.environment, capture_output=True, text=True)


async def test_the_sites_owner_removes_a_score_while_the_server_runs(host, site, server):
    await (await server.plain("cy", "play --players CY")).play()
    assert "Removed cy's" in on_the_installed_site(host, "vanna", "scores --remove cy").stderr
    assert [account["name"] for account in site.json("user", "list")] == ["cy"]


def test_a_game_played_while_the_server_is_down_is_kept_and_diverts_no_other_command(host, start):
    assert "need the server running" in on_the_installed_site(host, "ann", "scores").stderr
    played = on_the_installed_site(host, "ann", "play --players ANN", "quit\n").stdout
    for words in ("check", "user list", "backup b.tar.gz"):  # as when a sysop forgets sudo
        assert "for the sysop, under sudo" in on_the_installed_site(host, "ann", words).stderr
    start(before=host.as_user("vanna"))
    assert on_the_installed_site(host, "ann", "config set SPEED 4").stdout == "SPEED=4 (local)\n"
    shutil.rmtree(host.home("ann") / ".local")  # as for someone who had played on the site's own files
    resumed = on_the_installed_site(host, "ann", "resume").stdout
    assert re.search("Puzzle: .*", played)[0] in resumed
