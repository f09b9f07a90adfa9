"""Eight processes write scores, marks, settings and puzzles while being killed at random: nothing that
one of them acknowledged may be lost. It forks, so it runs as a program:  kill_storm.py FOLDER KILLS SEED
"""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from harness import Site as TestSite
from harness import make_puzzles, tag

from box_of_fortune.game.board import Puzzle
from box_of_fortune.play import dealer
from box_of_fortune.store import bitmap, config, scores
from box_of_fortune.store.puzzle_store import locate
from box_of_fortune.store.site import Site


def write_for_ever(site, life, acknowledgements):
    rng, store = Random(life), locate(site, None, "VANNA")
    for number in range(10_000):
        name = f"{tag(life)} {tag(number)}"
        if (kind := rng.choice(["score", "mark", "setting", "puzzle"])) == "score":
            # A rule set of its own, so that no score falls off the bottom of a table.
            with scores.changing(site, site.puzzles / "VANNA.HSC") as table:
                table.add(scores.Score(tag(life).lower(), number, name, "ann", "2000-01-01", 1, f"{life}/{number}"))
        elif kind == "mark":
            name = dealer.deal(dealer.Request(store, site.puzzles / "VANNA.BMP"), rng).puzzle.text
        elif kind == "setting":
            config.change(site, site.account(f"u{life}"), "PASSES", str(number % 1000))
            name = f"u{life} {number % 1000}"
        else:
            with locate(site, None, "EXTRA").changing() as draft:
                draft.add(Puzzle(name, "NEW"))
        os.write(acknowledgements, f"{kind} {name}\n".encode())


def kill_storm(folder, kills, seed):
    """Returns how many writes were acknowledged."""
    made = TestSite(folder / "site")
    made.write_puzzles(make_puzzles(20 * kills + 2000))
    site, rng, ledger = Site(made.root), Random(seed), folder / "acknowledged"
    site.create()
    dealer.stored(locate(site, None, "VANNA"))
    descriptor = os.open(ledger, os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def spawn(life):
        if not (pid := os.fork()):
            try:
                write_for_ever(site, life, descriptor)
            finally:
                sys.excepthook(*sys.exc_info())
                os._exit(1)
        return pid

    def kill(pid):
        os.kill(pid, signal.SIGKILL)
        assert os.waitpid(pid, 0)[1] == signal.SIGKILL, "a writer failed by itself"

    writers = [spawn(life) for life in range(8)]
    try:
        for life in range(8, 8 + kills):
            time.sleep(rng.uniform(0, 0.05))
            kill(writers.pop(rng.randrange(8)))
            writers.append(spawn(life))
    finally:
        for pid in writers:
            kill(pid)
    told = {kind: [] for kind in ("score", "mark", "setting", "puzzle")}
    for line in ledger.read_text().splitlines():
        told[line.split()[0]].append(line.split(" ", 1)[1])
    assert all(told.values())
    assert set(told["score"]) <= {score.name for score in scores.HighScores(site.puzzles / "VANNA.HSC").scores}
    assert set(told["puzzle"]) <= set(locate(site, None, "EXTRA").read().texts)
    deck = dealer.stored(locate(site, None, "VANNA"))
    used = bitmap.Bitmap(site.puzzles / "VANNA.BMP").used(deck.identity)
    assert len(told["mark"]) == len(set(told["mark"]))
    assert set(told["mark"]) <= {deck.puzzle(bit).text for bit in range(deck.size) if used >> bit & 1}
    for account, value in dict(entry.split() for entry in told["setting"]).items():
        assert config.read(site, site.account(account)).sources["PASSES"] == "local"
        assert config.read(site, site.account(account)).settings.passes >= int(value)
    assert made.vanna("check").stdout == "The site is sound.\n"
    return sum(map(len, told.values()))


if __name__ == "__main__":
    print(kill_storm(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
