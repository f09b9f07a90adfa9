"""The real service beside its peers, in one run, with the ratios."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

import load

RIVALS = Path(__file__).parent / "rivals"
TEXTUAL_PLAYERS = 100  # it cannot keep up with more on one core
MEASURES = (
    "KiB a player",
    "echo p50 ms",
    "echo p99 ms",
    "bytes a spin frame",
    "CPU µs a frame",
    "CPU µs a frame, spins alone",
    "login ms",
    "CPU ms a login",
    "MiB at start",
    "idle CPU %",
    "frames/s",
)


@asynccontextmanager
async def rival(*command):
    with subprocess.Popen(
        [*load.ON_SERVER_CORE, *command], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL
    ) as process:
        subject = load.Subject(int(process.stdout.readline()), process.pid)
        try:
            yield subject
        finally:
            subject.hang_up()
            process.kill()


def build_go(folder):
    environment = os.environ | {"GO111MODULE": "off", "GOPATH": "/usr/share/gocode", "GOCACHE": f"{folder}/cache"}
    command = ["go", "build", "-o", f"{folder}/bubbletea", RIVALS / "bubbletea.go"]
    if shutil.which("go") and not subprocess.run(command, env=environment).returncode:
        return f"{folder}/bubbletea"
    print("Bubble Tea is skipped. It needs Debian's golang-go, golang-github-charmbracelet-bubbletea-dev")
    print("and golang-github-gliderlabs-ssh-dev.")
    return None


async def measure(start, players, spin, seconds, folder):
    async with start() as subject:
        start_mib, cpu = subject.memory() / 1024, subject.cpu()
        # Ours opens on its menu, and the peers on their one screen.
        login = subject.login_ms(folder, *((b"Quit", "") if hasattr(subject, "site") else ()))
        login_cpu = 1000 * (subject.cpu() - cpu) / load.LOGINS
        Path(folder, "hosts").unlink()
        memory, tally, idle = await load.full_house(subject, players, seconds)
    echoes = [load.percentile(tally.echoes, share) for share in (0.5, 0.99)]
    return (
        memory,
        *echoes,
        statistics.fmean(tally.spin_bytes),
        1e6 * tally.cpu / tally.frames,
        spin,
        login,
        login_cpu,
        start_mib,
        idle,
        tally.frames / seconds,
    )


async def main(players, seconds, only):
    with tempfile.TemporaryDirectory() as folder:
        go = build_go(folder) if not only or "bubbletea" in only else None
        runs = {
            "box": (load.ours, players),
            "floor": (partial(rival, sys.executable, RIVALS / "floor.py"), players),
            **({"bubbletea": (partial(rival, go), players)} if go else {}),
            "comal": (partial(load.ours, RULES="COMAL"), players),
            "winwheel": (partial(load.ours, RULES="WINWHEEL"), players),
            "box-200x55": (partial(load.ours, (200, 55)), players),
            "box-few": (load.ours, TEXTUAL_PLAYERS),
            "textual": (partial(rival, sys.executable, RIVALS / "textual_app.py"), TEXTUAL_PLAYERS),
        }
        runs = {name: run for name, run in runs.items() if not only or name in only}
        async with AsyncExitStack() as running:
            subjects = [(await running.enter_async_context(start()), size // 4) for start, size in runs.values()]
            spins = dict(zip(runs, await load.spin_costs(subjects), strict=True))
        results = {name: await measure(*runs[name], spins[name], seconds, folder) for name in runs}
    load.table(("server", "players", *MEASURES), [(name, runs[name][1], *figures) for name, figures in results.items()])
    pairs = [("box", "floor"), ("comal", "floor"), ("winwheel", "floor"), ("box", "bubbletea"), ("box-few", "textual")]
    ratios = [
        (f"{ours} / {theirs}", *(mine / other for mine, other in zip(results[ours][:7], results[theirs], strict=False)))
        for ours, theirs in pairs
        if ours in results and theirs in results
    ]
    load.table(("ratio", *MEASURES[:7]), ratios)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--only", nargs="*", metavar="SERVER")
    load.run(main(**vars(parser.parse_args())))
