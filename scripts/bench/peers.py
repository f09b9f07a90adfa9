"""The real service beside its peers, in one run, with the ratios."""

import argparse
import asyncio
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import load

TURN_SECONDS = 5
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
    "cipher",
)


def build_go(folder):
    environment = os.environ | {"GO111MODULE": "off", "GOPATH": "/usr/share/gocode", "GOCACHE": f"{folder}/cache"}
    command = ["go", "build", "-o", f"{folder}/bubbletea", load.RIVALS / "bubbletea.go"]
    if shutil.which("go") and not subprocess.run(command, env=environment).returncode:
        return f"{folder}/bubbletea"
    print("Bubble Tea is skipped. It needs Debian's golang-go, golang-github-charmbracelet-bubbletea-dev")
    print("and golang-github-gliderlabs-ssh-dev.")
    return None


async def arrive(house, folder):
    """Returns the figures of its start, its logins and its idling."""
    subject = house.subject
    start_mib, cpu = subject.memory() / 1024, subject.cpu()
    # Ours opens on its menu, and the peers on their one screen.
    login = subject.login_ms(folder, *((b"Quit", "") if hasattr(subject, "site") else ()))
    login_cpu = 1000 * (subject.cpu() - cpu) / load.LOGINS
    Path(folder, "hosts").unlink()
    await house.fill()
    await asyncio.sleep(1.5)
    return login, login_cpu, start_mib, (await subject.measure(2)).cpu / 2 * 100


def under_load(house):
    tally = house.tally
    echoes = [load.percentile(tally.echoes, share) for share in (0.5, 0.99)]
    cpu = 1e6 * tally.cpu / tally.frames, statistics.median(house.spin_costs)
    return house.kib_a_player, *echoes, statistics.fmean(tally.spin_bytes), *cpu


async def main(players, turns, only):
    with tempfile.TemporaryDirectory() as folder:
        go = build_go(folder) if not only or "bubbletea" in only else None
        runs = {
            "box": (load.ours, players),
            "floor": (load.floor, players),
            **({"bubbletea": (partial(load.rival, go), players)} if go else {}),
            "comal": (partial(load.ours, RULES="COMAL"), players),
            "winwheel": (partial(load.ours, RULES="WINWHEEL"), players),
            "box-200x55": (partial(load.ours, (200, 55)), players),
            "box-few": (load.ours, TEXTUAL_PLAYERS),
            "textual": (partial(load.rival, sys.executable, load.RIVALS / "textual_app.py"), TEXTUAL_PLAYERS),
        }
        runs = {name: run for name, run in runs.items() if not only or name in only}
        async with AsyncExitStack() as running:
            houses, arrivals, results = {}, {}, {}
            for name, (start, size) in runs.items():
                house = houses[name] = load.House(await running.enter_async_context(start()), size)
                with house.subject.turn():
                    arrivals[name] = await arrive(house, folder)
            for house in [*houses.values()] * turns:
                with house.subject.turn():
                    await house.whole_load(TURN_SECONDS)
                    await house.spins_alone()
            for name, house in houses.items():
                rate = house.tally.frames / turns / TURN_SECONDS
                results[name] = *under_load(house), *arrivals[name], rate, house.subject.cipher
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
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--only", nargs="*", metavar="SERVER")
    load.run(main(**vars(parser.parse_args())))
