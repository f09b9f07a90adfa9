"""A site written by each released format opens whole. Never edit tests/sites: add a folder when a format changes."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def site(site):
    shutil.rmtree(site.root)
    shutil.copytree(Path(__file__).parent / "sites/1", site.root)
    (site.root / "var/private").chmod(0o700)  # git keeps no modes
    return site


async def test_version_one(site, server):
    assert site.vanna("check").stdout == "The site is sound.\n"
    assert [(row["name"], row["score"]) for row in site.json("scores")] == [("ANN", 26_000)]
    assert site.json("puzzles", "stats")["used"] == 9
    assert site.json("puzzles", "list", "--user", "ann", "--data", "MINE") == [
        {"number": 1, "puzzle": "MY OWN", "category": "THING", "clue": ""}
    ]
    connection = await server.connect("ann", client_keys=None, password="open sesame")
    figures = json.loads((await connection.run("stats --json")).stdout)
    assert (figures["games"], figures["best_streak"]) == (1, 1)
    assert json.loads((await connection.run("config show --json")).stdout)["BEEP"] == {
        "value": False,
        "source": "local",
    }
    resumed = (await connection.run("resume", input="scores\n")).stdout
    assert "Round 2 of 5" in resumed
    assert "ANN: $0 this round, $200 in total" in resumed
    assert "BOB, your answer" in resumed
