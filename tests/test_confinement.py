"""A chained program has its own folder and its terminal, and nothing else."""

import json
import sys

import pytest
from harness import needs

PROBE = """
import json, os, resource, signal, socket, sys
def works(line):
    try:
        exec(line)
    except OSError:
        return False
    return True
print(json.dumps({line: works(line) for line in json.loads(input())}))
"""


async def chained(server, name="ann", **options):
    visit = await server.plain(name, **options)
    await visit.reply("menu", "quit")
    return visit


def listing(site, source, **keys):
    (site.root / "program.py").write_text(source)
    site.configure_service(programs={"DEMO": f"{sys.executable} program.py"}, **keys)
    site.configure(CHAIN="DEMO", PLAIN="TRUE")


async def probe(server, lines, name="ann"):
    """Returns the lines of Python that worked."""
    visit = await chained(server, name)
    visit.send(json.dumps(lines) + "\n")
    return [line for line, worked in json.loads((await visit.expect(r'\{".*\}'))[0]).items() if worked]


async def test_it_cannot_read_or_change_the_site_reach_its_sockets_or_signal_the_server(site, start, tmp_path):
    listing(site, PROBE)
    server = start()
    await server.run("ann", "play --players ANN", "quit\n")
    (save,), bank, pid = site.folder("ann").glob("games/*.game"), str(site.shared / "VANNA.DAT"), server.process.pid
    forbidden = [
        f"open({str(save)!r})",
        f"open({bank!r})",
        f"open({bank!r}, 'a')",
        f"os.truncate({bank!r}, 0)",
        f"os.chmod({bank!r}, 0)",
        f"os.utime({bank!r})",
        f"os.rename({bank!r}, 'mine')",
        f"os.link({bank!r}, 'mine')",
        f"os.symlink({bank!r}, 'mine')",
        "open('../../VANNA.INI', 'w')",
        f"open('{site.root}/etc/SERVER.INI')",
        f"open('{site.root}/var/private/host_key_ed25519')",
        f"open('{tmp_path}/elsewhere', 'w')",
        f"socket.socket(socket.AF_UNIX).connect('{site.root}/var/private/control.sock')",
        f"socket.socket(socket.AF_UNIX).connect('{site.root}/var/play.sock')",
        f"socket.create_connection(('127.0.0.1', {server.port}))",
        f"os.kill({pid}, signal.SIGCONT)",
        f"resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        f"open('/proc/{pid}/mem')",
        f"open('/proc/{pid}/root{bank}')",
    ]
    allowed = ["open('notes', 'w').write('x')", "os.mkdir(os.path.expanduser('~/more'))", "open('/etc/passwd')"]
    assert await probe(server, forbidden + allowed) == allowed
    assert await probe(server, ["open('notes')"]) == ["open('notes')"]
    assert await probe(server, ["open('notes')", f"open('{site.folder('ann')}/programs/DEMO/notes')"], "bob") == []
    assert site.vanna("check").stdout == "The site is sound.\n"


async def test_adventure_saves_to_its_own_folder_whatever_name_it_is_given(site, start):
    needs("/usr/games/adventure")
    site.configure_service(programs={"ADVENTURE": "/usr/games/adventure"})
    site.configure(CHAIN="ADVENTURE", PLAIN="TRUE")
    server, bank = start(), site.shared / "VANNA.DAT"
    before = bank.read_bytes()
    visit = await chained(server, term_type="xterm")
    await visit.expect("instructions")
    visit.send("no\nsuspend\nyes\n../../../../puzzles/VANNA.DAT\n")
    await visit.expect("magically blocked")
    visit.send("suspend\nyes\nmine\n")
    await visit.exit_status()
    assert bank.read_bytes() == before
    assert (site.folder("ann") / "programs/ADVENTURE/mine").stat().st_size > 1000


async def test_its_files_count_towards_the_quota(site, start):
    listing(site, "import time\nfor n in range(5): open(str(n), 'w').write('x' * 400_000)\ntime.sleep(60)", QUOTA=1)
    server = start()
    await (await chained(server)).expect("over the sysop's limit")
    assert "over the limit of 1 MB" in (await server.run("ann", "puzzles add word thing")).stderr


@pytest.mark.parametrize("trusted", ["", "demo"])
async def test_where_the_host_cannot_confine_it_runs_only_if_trusted(site, start, trusted):
    needs("strace")
    listing(site, "print('it', 'ran')", TRUSTED=trusted)
    old_kernel = ["strace", "-Df", "-o/dev/null", "--seccomp-bpf", "-etrace=landlock_create_ruleset"]
    old_kernel += ["-einject=landlock_create_ruleset:error=ENOSYS"]
    visit = await chained(start(before=old_kernel))
    await visit.exit_status()
    assert ("it ran" in visit.text, "cannot confine" in visit.text) == (bool(trusted), not trusted)
    assert site.vanna("check", before=old_kernel).returncode == (0 if trusted else 1)
