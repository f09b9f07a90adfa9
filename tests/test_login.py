"""Who gets in, with which clients, and what they cannot do once in."""

import asyncio
import base64
import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import asyncssh
import pytest
from harness import eventually, needs, spawn


class Listening(asyncssh.SSHClient):
    def __init__(self, heard, replies=()):
        self.heard, self.replies = heard, list(replies)

    def auth_banner_received(self, msg, lang):
        self.heard.append(msg)

    def kbdint_auth_requested(self):
        return "" if self.replies else None

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        return self.replies.pop(0)


async def refusal(server, name, replies=(), **options):
    heard = []
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(name, client_factory=lambda: Listening(heard, replies), **options)
    return "".join(heard)


def without_private_half(key):
    """Offers the victim's public key, and can sign only with another."""
    (pair,) = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    pair.public_data = pair.key_public_data = key.public_data
    return pair


async def test_a_name_belongs_to_its_first_key_in_any_case(server):
    assert (await server.run("Ann", "config set BEEP off")).exit_status == 0
    assert json.loads((await server.run("aNN", "config show --json")).stdout)["BEEP"]["source"] == "local"
    assert "ann is taken" in await refusal(server, "ann", [["a guess"]], client_keys=[server.key("other")])
    await refusal(server, "ann", client_keys=None, password="any password")
    await refusal(server, "ann", client_keys=[without_private_half(server.key("ann"))], password="any password")


async def test_a_public_key_without_its_private_half_is_not_registered_either(site, server):
    await server.connect("bob", client_keys=[without_private_half(server.key("victim"))], password="bob's own")
    await eventually(lambda: site.json("user", "list"))
    assert [(user["keys"], user["password"]) for user in site.json("user", "list")] == [(0, True)]


async def test_with_no_key_a_password_is_chosen_at_the_prompt(site, server):
    assert "did not match" in await refusal(server, "cy", [["one thing", "another"]], client_keys=None)
    assert "6 to 200" in await refusal(server, "cy", [["abc", "abc"]], client_keys=None)
    first = await server.connect("cy", client_keys=None, client_factory=lambda: Listening([], [["open sesame"] * 2]))
    assert (await first.run("scores")).exit_status == 0
    await server.connect("cy", client_keys=None, password="open sesame")
    await refusal(server, "cy", [["a guess"]] * 3 + [["open sesame"]], client_keys=None)
    await refusal(server, "cy")
    stored = b"".join(path.read_bytes() for path in site.root.rglob("*") if path.is_file())
    assert b"open sesame" not in stored
    assert b"a guess" not in stored


@pytest.mark.parametrize("name", ["../up", ".hidden", "a b", "x" * 33, "é"])
async def test_an_invalid_name_is_told_what_is_allowed(site, server, name):
    assert "letters, digits" in await refusal(server, name, password="long enough")
    assert list((site.root / "var/accounts").iterdir()) == []


async def test_an_empty_name_gets_nowhere(server):
    await refusal(server, "", password="long enough")


async def test_of_two_first_logins_that_race_one_gets_the_name(site, server):
    async def attempt(key):
        try:
            return (await (await server.connect("dot", client_keys=[server.key(key)])).run("scores")).exit_status
        except asyncssh.Error:
            return None

    assert sorted(await asyncio.gather(*map(attempt, "abcdef")), key=str) == [0] + [None] * 5


async def test_the_right_key_may_come_after_many_wrong_ones(server):
    await server.run("ann", "scores")
    await server.connect("ann", client_keys=[*map(server.key, "abcdefghijkl"), server.key("ann")])


async def test_users_manage_their_own_keys_and_password_and_nobody_elses(server):
    second = server.key("laptop").export_public_key().decode()
    await server.run("bob", "scores")
    assert (await server.run("ann", "user key --add -", second)).stdout.count("SHA256:") == 2
    assert (await server.run("ann", "user passwd", "new password\n")).exit_status == 0
    await server.connect("ann", client_keys=None, password="new password")
    assert (await server.run("ann", "user key bob --add -", second)).exit_status == 2
    assert (
        "private key"
        in (await server.run("ann", "user key --add -", server.key("x").export_private_key().decode())).stderr
    )
    await server.run("ann", "user passwd --remove")
    await server.run("ann", "user key --remove 1")
    await refusal(server, "ann", password="new password")
    laptop = await server.connect("ann", client_keys=[server.key("laptop")])
    assert "no way to log in" in (await laptop.run("user key --remove 1")).stderr


async def test_closed_registration_and_no_guests_take_effect_on_sighup(site, server):
    await server.connect("guest", client_keys=None)
    site.configure_service(REGISTRATION="closed", GUESTS="no", MOTD="We're #1")
    server.process.send_signal(signal.SIGHUP)
    await eventually(lambda: "reloaded" in site.log)
    assert "Registration is closed" in await refusal(server, "newcomer")
    assert "no guests" in await refusal(server, "guest")
    site.vanna("user", "add", "ann", "--key", "-", input=server.key("ann").export_public_key().decode())
    await (await server.screen("ann")).see("We're #1")


async def test_a_damaged_login_file_does_not_free_the_name(site, server):
    await server.run("ann", "scores")
    (site.root / "var/private/accounts/ann.login").write_text("")
    assert "damaged" in await refusal(server, "ann", client_keys=[server.key("thief")])
    assert site.vanna("check", "--repair").returncode == 0
    await refusal(server, "ann", client_keys=[server.key("thief")], password="long enough")


async def test_forwarding_and_file_transfer_are_refused(site, server):
    connection = await server.connect("guest")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", server.port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_unix_connection(str(site.root / "var/private/control.sock"))
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    assert (await connection.run("scp -t .")).exit_status == 2
    with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
        await connection.run("scores", x11_forwarding=True, x11_display=":99", x11_auth_path=site.root / "xauth")


async def test_agent_forwarding_makes_no_socket(site, server):
    def unix_sockets():
        held = {os.readlink(link) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()}
        rows = (line.split() for line in Path("/proc/net/unix").read_text().splitlines())
        return sorted(Path(row[7]).name for row in rows if len(row) > 7 and f"socket:[{row[6]}]" in held)

    connection = await server.connect("ann", agent_forwarding=True, agent_path=str(site.root / "no-agent"))
    await (await connection.create_process()).stdout.readuntil("menu> ")
    assert unix_sockets() == ["control.sock", "play.sock"]


async def test_the_clients_environment_does_not_reach_a_program(site, start):
    site.configure_service(programs={"ENV": "/usr/bin/env"})
    site.configure(CHAIN="env")
    command = start().openssh("ann", "-T", "-A", "-oSetEnv=LD_PRELOAD=x", "-oLogLevel=ERROR")
    done = subprocess.run(command, input="quit\n", capture_output=True, text=True)
    assert {line.split("=")[0] for line in done.stdout.split() if "=" in line} == {
        "HOME",
        "TMPDIR",
        "PATH",
        "LANG",
        "TERM",
        "VANNA_USER",
        "VANNA_SCORE",
    }


NOT_FOR_USERS = {
    "only from the command line": "serve|init|backup /tmp/x|restore /tmp/x|user sysop ann|--root / scores"
    "|play --account /tmp/x|verify --fix -",
    "is for the sysop": "who|kick ann|say hi|status|check|user list|user add x|user ban ann|user remove ann"
    "|scores --remove 1",
    "on standard input": "puzzles import /etc/passwd",
    "only the global file may give a path": "simulate --bots easy --data /etc/passwd",
    "No such command": "ls; id",
    "cannot be read": "'unclosed",
}


@pytest.mark.parametrize(
    ("command", "reason"), [(command, reason) for reason, each in NOT_FOR_USERS.items() for command in each.split("|")]
)
async def test_a_user_is_refused_what_is_the_hosts_or_the_sysops(shared_server, command, reason):
    done = await shared_server.run("ann", command)
    assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert reason in done.stderr


async def test_help_over_ssh(shared_server):
    assert "Commands:" in (await shared_server.run("ann", "help")).stdout
    assert "--players" in (await shared_server.run("ann", "play -h")).stdout


def audit(server):
    command = [sys.executable, "-m", "ssh_audit", "--no-colors", "--skip-rate-test", f"127.0.0.1:{server.port}"]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_ssh_audit_finds_no_failure(server):
    report = audit(server)
    assert "mlkem768x25519-sha256" in report
    assert "[fail]" not in report


def test_openssh_gets_a_cipher_that_is_cheap_for_asyncssh(server):
    told = subprocess.run([*server.openssh("ann", "-v"), "scores"], capture_output=True, text=True, input="").stderr
    assert "server->client cipher: aes" in told


async def test_legacy_adds_what_old_programs_need(site, start):
    old = {
        "kex_algs": ["diffie-hellman-group14-sha1"],
        "encryption_algs": ["aes128-cbc"],
        "mac_algs": ["hmac-sha1"],
        "server_host_key_algs": ["ssh-rsa"],
    }
    server = start()
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await server.connect("guest", **old)
    server.stop()
    site.configure_service(LEGACY="TRUE")
    assert (await (await start().connect("guest", **old)).run("scores")).exit_status == 0


@pytest.mark.parametrize("client", ["plink", "dbclient"])
async def test_other_clients_log_in_and_play_a_whole_game(site, server, client):
    needs(client)
    host_key = asyncssh.read_private_key(site.root / "var/private/host_key_ed25519").public_data
    fingerprint = "SHA256:" + base64.b64encode(hashlib.sha256(host_key).digest()).decode().rstrip("=")
    site.vanna("user", "add", "ann", input="open sesame\n")
    options = {
        "plink": ["-batch", "-hostkey", fingerprint, "-pw", "open sesame", "-P"],
        "dbclient": ["-y", "-y", "-p"],
    }[client]
    environment = site.environment | {"HOME": str(site.root.parent), "DROPBEAR_PASSWORD": "open sesame"}
    game = await spawn(
        [client, *options, str(server.port), "ann@127.0.0.1", "play --players ANN"], site.answers, env=environment
    )
    await game.play(spins=1)
    assert await game.exit_status() == 0
    assert len(site.json("scores")) == 1


@pytest.mark.parametrize("change", ["ban", "remove --yes", "passwd"])
async def test_a_login_waiting_at_the_prompt_is_judged_by_the_account_as_it_is_now(site, server, change):
    site.vanna("user", "add", "ann", input="old password\n")

    class Slow(Listening):
        def kbdint_challenge_received(self, *_):
            site.vanna("user", *change.split(), "ann", input="new password\n")
            return self.replies.pop()

    with pytest.raises(asyncssh.Error):
        connection = await server.connect("ann", client_keys=None, client_factory=lambda: Slow([], [["old password"]]))
        await connection.run("scores")


async def test_a_password_works_by_either_method_however_it_was_set(site, server):
    password = "5µm²secret"
    site.vanna("user", "add", "ann", input=password + "\n")
    await (await server.connect("bob", client_keys=None, password=password, preferred_auth="password")).run("scores")
    await (await server.connect("cy", client_keys=None, client_factory=lambda: Listening([], [[password] * 2]))).run(
        "scores"
    )
    for name in ("ann", "bob", "cy"):
        await server.connect(name, client_keys=None, password=password, preferred_auth="password")
        await server.connect(name, client_keys=None, client_factory=lambda: Listening([], [[password]]))


async def test_backspace_rubs_out_in_a_new_password_whichever_code_it_sends(server):
    screen = await server.screen("ann", "user passwd")
    await screen.see("New password")
    await screen.press("sesamx\x08e\r", "Again")
    await screen.press("sesame\r", "has a new password")
    await server.connect("ann", client_keys=None, password="sesame")


async def test_someone_whose_second_key_is_right_is_not_told_that_the_name_is_taken(server):
    await server.run("ann", "scores")
    heard = []
    keys = [server.key("other"), server.key("ann")]
    await server.connect("ann", client_keys=keys, client_factory=lambda: Listening(heard))
    assert heard == []


async def test_legacy_takes_an_old_rsa_signature_from_a_user(site, start):
    site.configure_service(LEGACY="TRUE")
    old = {"client_keys": [asyncssh.generate_private_key("ssh-rsa")], "signature_algs": ["ssh-rsa"]}
    assert (await (await start().connect("ann", **old)).run("scores")).exit_status == 0


async def test_a_password_is_asked_for_on_the_players_terminal_and_not_the_servers(start):
    master, slave = os.openpty()
    take_terminal = "import os, sys; os.setsid(); os.open(sys.argv[1], os.O_RDWR); os.execv(sys.argv[2], sys.argv[2:])"
    server = start(before=[sys.executable, "-c", take_terminal, os.ttyname(slave)])
    screen = await server.screen("ann", "user passwd")
    await screen.see("New password")
    await screen.press("short\r", "6 to 200 characters")
    assert ("Again" in screen.text, "short" in screen.text, await screen.exit_status()) == (False, False, 2)
    os.close(master)
    os.close(slave)
