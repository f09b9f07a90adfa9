"""The README's commands in a copy of the checkout, and a wheel installed elsewhere."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import sysconfig

import pytest
from harness import ROOT, Emulator, needs, spawn

from box_of_fortune.cli.main import COMMANDS


@pytest.fixture
def clone(tmp_path):
    needs("git")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines():
        if (ROOT / name).exists():
            (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "clone" / name)
    return tmp_path / "clone"


async def test_the_readmes_commands_play_and_leave_the_checkout_clean(clone, tmp_path):
    needs("ssh")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    serve, ssh, play, test = "".join(blocks).splitlines()
    assert test in (ROOT / ".ci/run").read_text()
    subprocess.run("git init -q && git add -A", shell=True, cwd=clone, check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])  # not the README's own, which may be in use
    environment = {name: value for name, value in os.environ.items() if name != "VANNA_ROOT"}
    environment |= {"TERM": "xterm", "LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": str(tmp_path)}
    server = await spawn([serve, "--port", port], {}, cwd=clone, env=environment)
    try:
        printed = await server.until(lambda: re.search("ssh .*\n", server.text), patience=150)
        assert printed[0].strip() == ssh.replace("2222", port)
        subprocess.run(["ssh-keygen", "-q", "-N", "", "-f", tmp_path / "key"], check=True)
        options = ["-tt", f"-i{tmp_path}/key", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
        game = await spawn([*shlex.split(printed[0]), *options], {}, Emulator(), env=environment)
        await game.see("Welcome, ann")
        await game.press("\r", "your move")
        await game.press("\r", "ANN spins")
        game.process.kill()
        await game.exit_status()
    finally:
        server.process.terminate()
        await server.exit_status()
    local = subprocess.run(play.split(), input="play\n", cwd=clone, env=environment, capture_output=True, text=True)
    assert "move> " in local.stdout
    status = subprocess.run(["git", "status", "--porcelain"], cwd=clone, capture_output=True, text=True).stdout
    assert [line for line in status.splitlines() if not line.startswith("A  ")] == []


def test_a_wheel_carries_all_that_a_site_needs(clone, tmp_path):
    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, clone], check=True)
    shutil.rmtree(clone)
    # -S leaves out the editable install, so only the wheel and the libraries can be found.
    environment = {"PYTHONPATH": f"{target}:{sysconfig.get_path('purelib')}", "HOME": str(tmp_path)}
    command = [sys.executable, "-S", "-m", "box_of_fortune", "play", "--players", "ANN"]
    assert (
        "move> "
        in subprocess.run(command, input="", cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    )
    for name in ("etc/VANNA.INI", "etc/SERVER.INI", "var/puzzles/VANNA.PRZ", "var/puzzles/KIDS.DAT"):
        assert (tmp_path / ".local/share/box-of-fortune" / name).read_bytes() == (ROOT / name).read_bytes()


def test_the_docs_link_to_what_exists_and_name_every_command():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
    reference = (ROOT / "docs/commands.md").read_text()
    assert [command for command in COMMANDS if f"`{command}" not in reference] == []


def test_a_checkout_that_has_moved_installs_itself_again(clone):
    subprocess.run([clone / "scripts/setup"], check=True, capture_output=True)
    moved = clone.rename(clone.with_name("moved"))
    done = subprocess.run([moved / "scripts/serve", "--help"], capture_output=True, text=True)
    assert "Run the service" in done.stdout, done.stderr
