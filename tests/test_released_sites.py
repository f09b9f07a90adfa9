"""A site written by each released format opens whole. Never edit tests/sites: add a folder when a format changes."""

import json
import shutil
from pathlib import Path

import pytest

PASSWORD = {"client_keys": None, "password": "open sesame"}


@pytest.fixture
def site(site, stored):
    shutil.rmtree(site.root)
    shutil.copytree(Path(__file__).parent / "sites" / stored, site.root)
    (site.root / "var/private").chmod(0o700)  # git keeps no modes
    return site


@pytest.mark.parametrize("stored", ["1"])
async def test_version_one(site, server):
    assert site.vanna("check").stdout == "The site is sound.\n"
    assert [(row["name"], row["score"]) for row in site.json("scores")] == [("ANN", 26_000)]
    assert site.json("puzzles", "stats")["used"] == 9
    assert site.json("puzzles", "list", "--user", "ann", "--data", "MINE") == [
        {"number": 1, "puzzle": "MY OWN", "category": "THING", "clue": ""}
    ]
    connection = await server.connect("ann", **PASSWORD)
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


@pytest.mark.parametrize("stored", ["1-table"])
async def test_a_shared_table_of_version_one_goes_on(site, server):
    ann, bob = [await server.plain(name, "resume", **PASSWORD) for name in ("ann", "bob")]
    await bob.solve()
    await ann.expect(r"(?s)BOB solves it.*Totals: ANN \$[1-9][\d,]*, BOB \$[1-9].*Round 3 of 5")


@pytest.mark.parametrize("stored", ["2"])
async def test_version_two(site, server):
    assert site.vanna("check").stdout == "The site is sound.\n"
    own = "--user", "ann", "--data", "CLASE"
    assert site.json("puzzles", "stats", *own)["language"] == "es"
    assert site.json("puzzles", "list", *own)[0] == {
        "number": 1,
        "puzzle": "¡FELIZ AÑO!",
        "category": "FRASE",
        "clue": "En enero, a medianoche",
    }
    assert [ban["address"] for ban in site.json("user", "bans")] == ["192.0.2.0/24"]
    assert [row["score"] for row in site.json("scores", "--rules", "daily", "--date", "2027-01-04")] == [15_350]
    assert site.json("results", "--user", "bob")["players"] == [
        {"name": "BOB", "team": None, "score": 10_800, "solved": 5}
    ]
    _, bob = [await server.plain(name, "join DRHXX", **PASSWORD) for name in ("ann", "bob")]
    await bob.expect(r"(?s)Clue: Tropical.*answer> ")
    bob.send("la piña\n")
    await bob.expect(r"BOB \(RED\) \$1[1-5],\d{3}, solved")
