"""Hosts that differ from the one this was written on."""

import asyncio
import os
import signal
import socket
import subprocess

import asyncssh
import pytest
from harness import eventually, needs


async def test_the_server_starts_where_openssl_has_no_ml_kem(site, start, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from cryptography.hazmat.primitives.asymmetric import mlkem\n"
        "from cryptography.hazmat.backends.openssl.backend import Backend\n"
        "Backend.mlkem_supported = lambda self: False\n"
    )
    server = start(before=["env", f"PYTHONPATH={tmp_path}"])
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await server.connect("guest", kex_algs=["mlkem768x25519-sha256"])
    assert (await server.run("ann", "scores")).exit_status == 0
    await eventually(lambda: "No matching key exchange algorithm" in site.log)


async def test_long_commands_run_under_a_lower_memory_limit(start):
    needs("prlimit")
    server = start(before=["prlimit", f"--as={1800 << 20}"])
    assert (await server.run("ann", "verify -", "GOOD ONE,X\n")).exit_status == 0


def test_commands_work_from_a_folder_that_cannot_be_entered(site, start, tmp_path):
    needs("setpriv")
    (tmp_path / "closed").mkdir()
    drop = "setpriv --bounding-set=-dac_override,-dac_read_search" if os.geteuid() == 0 else ""
    closed = ["sh", "-c", f'chmod 700 {tmp_path}/closed; cd {tmp_path}/closed; chmod 0 .; exec {drop} "$@"', "sh"]
    start(before=closed)
    assert site.vanna("who", before=closed).stdout == "Nobody is here.\n"
    (tmp_path / "closed").chmod(0o700)


def test_xlock_works_on_a_disk_with_no_kernel_locks_and_clears_another_hosts_stale_marker(site):
    needs("strace")
    no_locks = ["strace", "-f", "-o/dev/null", "-etrace=flock", "-einject=flock:error=ENOLCK"]
    assert "add LOCK=XLOCK" in site.vanna("puzzles", "add", "FIRST", "X", before=no_locks).stderr
    site.configure(LOCK="XLOCK")
    (site.shared / ".VANNA.DAT.xlock").write_text("1\nanother-host\n")
    os.utime(site.shared / ".VANNA.DAT.xlock", (0, 0))
    done = site.vanna("puzzles", "add", "FIRST", "X", before=no_locks)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_star_listens_on_both_kinds_of_address(site, start):
    try:
        with socket.create_server(("::", 0), family=socket.AF_INET6, dualstack_ipv6=True) as probe:
            port = probe.getsockname()[1]
    except (OSError, ValueError):
        pytest.skip("needs IPv6")
    site.configure_service(LISTEN="*")
    start(port=port)
    for address in ("127.0.0.1", "::1"):
        with socket.create_connection((address, port)) as line:
            assert line.recv(7) == b"SSH-2.0"


async def test_sigterm_does_not_wait_for_a_program_that_ignores_hangups(site, start):
    site.configure_service(programs={"DEAF": '/bin/sh -c "trap : HUP; echo pid $$; while :; do sleep 1; done"'})
    site.configure(CHAIN="DEAF")
    server = start()
    visit = await server.plain("ann")
    await visit.reply("menu", "quit")
    pid = (await visit.expect(r"pid (\d+)"))[1]
    assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
    assert not os.path.exists(f"/proc/{pid}")


async def test_a_program_gets_the_clients_terminal_modes_and_none_of_the_services_capabilities(site, start):
    needs("setpriv", root=True)
    site.configure_service(programs={"SHOW": '/bin/sh -c "stty -a; grep CapAmb /proc/self/status"'})
    site.configure(CHAIN="SHOW", PLAIN="TRUE")
    server = start(before=["setpriv", "--inh-caps=+net_bind_service", "--ambient-caps=+net_bind_service"])
    modes = {asyncssh.PTY_VERASE: 8, asyncssh.PTY_IXON: 0, asyncssh.PTY_OP_OSPEED: 9600}
    visit = await server.plain("ann", term_type="xterm", term_modes=modes)
    await visit.reply("menu", "quit")
    await visit.expect(r"(?s)9600 baud.*erase = \^H.* -ixon .*CapAmb:\s0{16}")


def test_a_good_file_is_good_when_the_reader_stops_early(site):
    (site.root / "MANY.DAT").write_text("same one,x\n" * 5000)
    with subprocess.Popen(site.command("verify", site.root / "MANY.DAT"), stdout=subprocess.PIPE) as verify:
        verify.stdout.readline()
        verify.stdout.close()
    assert verify.returncode == 0
