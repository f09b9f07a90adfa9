"""Everyone plays every puzzle at once."""

import asyncio
import csv
import io
import json
import re
import signal

import pytest
from harness import saved_game

from box_of_fortune.game.board import without_answer
from box_of_fortune.game.pieces import places
from box_of_fortune.play.codes import Tickets

WORDS = {"Holds the DNA": "NUCLEUS", "Makes proteins for the cell": "RIBOSOME", "Water crossing a membrane": "OSMOSIS"}
SHEET = "Term\tDefinition\r" + "".join(f"{term.lower()}\t{clue}\r" for clue, term in WORDS.items())


async def party(server, options=""):
    await server.run("host", "puzzles import - --data CLASS", SHEET)
    host = await server.plain("host", f"table --rules party --host --data CLASS {options}")
    return host, (await host.expect(r"join ([A-Z]{5})"))[1]


async def answer(pupil, number, text=None):
    clue = (await pupil.expect(rf"(?s)Puzzle {number} of.*?Clue: (.*?)\n"))[1]
    await pupil.expect("answer> ")
    pupil.send((text or WORDS[clue]) + "\n")
    await pupil.expect("is wrong" if text else "has it|solved it")


async def test_a_teacher_pastes_a_spreadsheet_plays_it_in_teams_from_the_menu_and_gets_a_csv(site, server):
    site.configure(TOSSTIM=0.4)
    teacher = await server.screen("teacher", size=(120, 36))
    await teacher.see("Welcome")
    await teacher.press("c", "A party or a class")
    await teacher.press("p", "Paste your list")
    await teacher.press(f"\x1b[200~{SHEET}\x1b[201~", "osmosis")
    await teacher.press("\x04", "What is the list about")
    await teacher.press("Cells\r", "Saved 3 puzzles as CELLS, 3 with clues")
    await teacher.press("t", "Teams: 2")
    code = (await teacher.press("o", r"guest@\S+ join ([A-Z]{5})"))[1]
    pupils = []
    for name in ("Ann", "Bob", '1+1=2,"x"', "Zoë"):
        pupils.append(pupil := await server.plain("guest", f"join {code}"))
        await pupil.reply("name", name)
        await pupil.prompt()
    await teacher.see("ZOË")
    teacher.send("s")
    await answer(pupils[0], 1)
    await teacher.see(r"(?s)1 of 4 solved.*\* 1 ANN")
    await answer(pupils[1], 1, "secret guess")
    assert not re.search("NUCLEUS|(?i:secret)", teacher.text + pupils[2].text)
    await teacher.press("r", "The answer is NUCLEUS")
    await teacher.press("a", "BOB: SECRET GUESS")
    await teacher.press("\x1b[B\r", "2 of 4 solved")
    teacher.send("s")
    await pupils[3].expect(r"(?s)2 of 4 solved it.*Teams: .*ZOË \(BLUE\): number 3")
    await asyncio.gather(*(answer(pupil, 2) for pupil in pupils))
    await teacher.see("Puzzle 3 of 3")
    await teacher.press("e", "End the party now")
    await teacher.press("y", "after game 1")
    await teacher.press("w", r"(?s)HARDEST FIRST.*OSMOSIS +0.*NUCLEUS +2 +ANN and BOB.*RIBOSOME +4 +everyone")
    rows = list(csv.reader(io.StringIO((await server.run("teacher", "results --csv")).stdout.removeprefix("\ufeff"))))
    assert rows[0] == ["name", "team", "score", "solved", "NUCLEUS", "RIBOSOME", "OSMOSIS"]
    assert {(row[0], row[1], *row[3:]) for row in rows[1:]} == {
        ("ANN", "RED", "2", "1", "1", "0"),
        ("BOB", "BLUE", "2", "1", "1", "0"),
        ('1+1=2,"X"', "RED", "1", "0", "1", "0"),
        ("ZOË", "BLUE", "1", "0", "1", "0"),
    }
    report = json.loads((await server.run("teacher", "results --json")).stdout)
    red = [each["score"] for each in report["players"] if each["team"] == "RED"]
    assert {"name": "RED", "score": round(sum(red) / 2)} in report["teams"]
    assert not list(site.root.rglob("*.HSC"))


async def test_thirty_clients_finish_a_party_across_a_kill(site, server):
    site.configure(TOSSTIM=0.6)
    host, code = await party(server)
    ways = [(f"p{n}", f"join {code}") if n % 2 else ("guest", f"join {code} --name G{n}") for n in range(30)]

    async def everyone():
        return await asyncio.gather(*(server.plain(*way) for way in ways))

    pupils = await everyone()
    await host.expect("Seated: 30")
    await host.reply("menu", "start")
    await asyncio.gather(*(answer(pupil, 1) for pupil in pupils))
    await asyncio.gather(*(answer(pupil, 2) for pupil in pupils[:10]))
    server.stop()
    server.start()
    pupils = await everyone()
    await asyncio.gather(*(answer(pupil, 2) for pupil in pupils[10:]))
    await asyncio.gather(*(answer(pupil, 3) for pupil in pupils))
    await pupils[0].expect("after game 1")
    for name in ("host", "p1"):
        report = json.loads((await server.run(name, "results --json")).stdout)
        assert [each["solved"] for each in report["puzzles"]] == [30] * 3
        assert [each["solved"] for each in report["players"]] == [3] * 30


async def test_sooner_wins_more_a_wrong_answer_costs_time_and_a_latecomer_joins_in(site, server):
    site.configure(TOSSTIM=0.4)
    host, code = await party(server, "--puzzles 1")
    ann, bob = [await server.plain(name, f"join {code}") for name in ("ann", "bob")]
    await host.expect("(ANN and BOB|BOB and ANN)")
    await host.reply("menu", "start")
    await answer(ann, 1)
    ann.send("say it is nucleus\n")
    await ann.expect("Chat waits")
    await bob.expect("answer> ")
    bob.send("wrong\nnucleus\n")
    cy = await server.screen("cy", f"join {code}", size=(42, 18))
    await cy.see("your answer")
    await cy.press("nucleus\r", "CY has it")
    await bob.expect("after game 1")
    scores = {each["name"]: each["score"] for each in site.json("results", "--user", "bob")["players"]}
    stake = int(re.search(r"stake is \$([\d,]+)", ann.text)[1].replace(",", ""))
    assert 10 * stake >= scores["ANN"] > scores["BOB"] > stake
    assert "NUCLEUS" not in host.text.partition("of 3 solved")[0].partition("Puzzle: NUCLEUS")[0]


async def test_two_hundred_fit_behind_one_address_and_the_next_is_told_that_the_table_is_full(site, start):
    (site.root / "etc/SERVER.INI").unlink()
    server = start()
    host, code = await party(server)
    for seated in range(20, 201, 20):
        await asyncio.gather(*(server.plain("guest", f"join {code} --name G{seated - n}") for n in range(20)))
        await host.expect(f"Seated: {seated}")
    late = await server.run("late", f"join {code}")
    assert "he table is full: it has 200 seats" in late.stdout + late.stderr


async def test_a_restart_does_not_end_a_puzzle_for_those_who_have_yet_to_solve_it(site, server):
    site.configure(TOSSTIM=0.6)
    host, code = await party(server, "--puzzles 1")
    pupils = []
    for name in ("bo", "amy"):
        pupils.append(await server.plain(name, f"join {code}"))
        await host.expect(name.upper())
    await host.reply("menu", "start")
    await answer(pupils[1], 1)
    await asyncio.to_thread(server.stop, signal.SIGTERM)
    server.start()
    assert saved_game(site, "bo").state.is_race
    await answer(await server.plain("bo", f"join {code}"), 1)


async def test_a_removed_pupil_leaves_the_standings_the_team_and_the_results(site, server):
    site.configure(TOSSTIM=0.6)
    host, code = await party(server, "--puzzles 1 --teams 2")
    pupils = {}
    for name in ("amy", "rude", "bo"):
        pupils[name] = await server.plain(name, f"join {code}")
        await host.expect(name.upper())
    await host.reply("menu", "start")
    await answer(pupils["rude"], 1)
    host.send("kick rude\n")
    await host.expect("RUDE has been removed")
    await asyncio.gather(answer(pupils["amy"], 1), answer(pupils["bo"], 1))
    told = (await host.expect("(?s)2 of 2 solved it.*Start the next game"))[0]
    report = (await server.run("host", "results --json")).stdout
    assert not re.search("RUDE|REMOVED|BLUE", told + report)
    assert len(json.loads(report)["players"]) == 2


async def test_a_party_whose_only_pupil_is_removed_can_be_ended(server):
    host, code = await party(server)
    await server.plain("rude", f"join {code}")
    await host.expect("RUDE")
    await host.reply("menu", "start")
    await host.expect("Puzzle: ")
    watcher = await server.screen("guest", f"watch {code}")
    await watcher.see("RUDE")
    host.send("kick rude\nend\n")
    await watcher.see("after game 1")
    assert "REMOVED" not in (await host.expect("(?s)has been removed.*Start the next game"))[0]


def test_no_two_guests_are_given_one_ticket():
    tickets = Tickets()
    assert len({tickets.new_identity(None) for _ in range(2000)}) == 2000


async def test_earlier_results_are_found_by_number(site, server):
    assert "finished no game" in (await server.run("ann", "results")).stderr
    for rules in ("comal", "winwheel"):
        await (await server.plain("ann", f"play --players ANN --rules {rules}")).play()
    assert [site.json("results", number, "--user", "ann")["rules"] for number in (1, 2)] == ["winwheel", "comal"]
    assert "only 2 games" in (await server.run("ann", "results 3")).stderr


async def test_a_near_miss_is_hidden_until_the_puzzle_is_over_and_can_then_be_accepted_at_leisure(site, server):
    site.configure(TOSSTIM=0.4)
    await server.run("host", "puzzles import - --data CLASS", SHEET)
    host = await server.screen("host", "table --rules party --host --data CLASS --puzzles 1")
    ann = await server.plain("ann", f"join {(await host.see('Table ([A-Z]{5})'))[1]}")
    await host.see("ANN")
    host.send("s")
    await answer(ann, 1, "nucleous")
    await host.press("a\r", "would give it away")
    await host.press("s\r", "0 of 1 solved it")
    await host.press("a\r", "ANN: NUCLEOUS")
    await asyncio.sleep(2.5)  # the standings would be over by now
    await host.press("\x1b[B\r", "after game 1")
    assert site.json("results", "--user", "host")["puzzles"][0]["solved_by"] == ["ANN"]


async def test_a_clue_does_not_give_away_its_term_and_a_remark_need_not_be_typed(server):
    sheet = f"Term\tDefinition\nRibosome (R)\tA ribosome (r) makes proteins\nCell\t{'very ' * 30}small\n"
    assert "Shortened 1 clue" in (await server.run("host", "puzzles import - --data CLASS", sheet)).stdout
    host = await server.plain("host", "table --rules party --host --data CLASS")
    ann = await server.plain("ann", f"join {(await host.expect('join ([A-Z]{5})'))[1]}")
    await host.expect("ANN")
    await host.reply("menu", "start")
    await ann.expect("Clue: A ___ makes proteins")
    await ann.reply("answer", "ribosome")
    await ann.expect("ANN has it")


async def test_a_notice_about_the_puzzle_file_goes_to_a_partys_host_alone(site, server):
    site.configure(TOSSTIM=0.4)
    await server.run("host", "puzzles add NUCLEUS CELLS --data CLASS")
    for _ in range(2):
        host = await server.plain("host", "table --rules party --host --data CLASS")
        ann = await server.plain("ann", f"join {(await host.expect('join ([A-Z]{5})'))[1]}")
        await host.expect("ANN")
        await host.reply("menu", "start")
        await ann.expect("answer> ")
        ann.send("nucleus\n")
        await ann.expect("after game 1")
    assert ("list starts again" in host.text, "list starts again" in ann.text) == (True, False)


@pytest.mark.parametrize(
    ("text", "clue", "shown"),
    [
        ("RIBOSOME (R)", "A ribosome makes proteins", "A ___ makes proteins"),
        ("STRASSE", "Eine Straße hat Häuser", "Eine ___ hat Häuser"),
        ("NEWTON'S LAW", "Newton’s law, or Newtons law.", "___, or ___."),
        ("¡FELIZ AÑO!", "Se dice feliz ano en enero", "Se dice ___ en enero"),
        ("CELL", "Cellular, in a cell-like way", "Cellular, in a ___-like way"),
    ],
)
def test_a_clue_hides_its_term_however_that_is_written(text, clue, shown):
    assert without_answer(clue, text) == shown


def test_equal_scores_share_a_place():
    assert places([900, 900, 500, 0, 0]) == [1, 1, 3, 4, 4]
