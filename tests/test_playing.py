"""Whole games over real SSH."""

import asyncio
import json
import re

import pytest
from harness import Emulator, make_puzzles, spawn


def number(text):
    return int(text.replace(",", ""))


def totals_by_the_manual(transcript, answers):
    """Works the money out from what was spun and called, never from a figure that the game added up."""
    money, totals, jackpot, holder, rounds = {}, {}, 25_000, None, 0
    for line in transcript.splitlines():
        if found := re.match("Category: (.*)", line):
            answer = answers[found[1]]
        elif re.match(r"Round \d of|Tie-break", line):
            money, holder, botches, rounds = {}, None, 0, rounds + 1
        elif found := re.match(r"(\w+) spins (?:\$([\d,]+)|([A-Z ]+))", line):
            stake = number(found[2]) if found[2] else found[3]
            if stake == "BANKRUPT":
                money[found[1]], holder = 0, None if holder == found[1] else holder
        elif found := re.match(r"(\w+) calls (\w)\.", line):
            money[found[1]] = money.get(found[1], 0) + (stake * answer.count(found[2]) if isinstance(stake, int) else 0)
            holder = found[1] if stake == "PRIZE" else holder
        elif line.startswith("Bonus round"):
            rounds = 0
        elif found := re.match(r"(\w+) solves it", line):
            solver = found[1]
            won = max(money.get(solver, 0) + 1500 * (holder == solver), 200) if rounds else jackpot
            totals[solver] = totals.get(solver, 0) + won
        elif line.startswith("Wanna misses"):
            botches += 1
            jackpot += 1000 * rounds * (botches == 1)
            totals[solver] += 1000 * rounds * (botches > 1)
    return totals


async def test_a_whole_plain_game_through_openssh_pays_what_the_manual_says(site, server):
    site.configure(ODDS=2, PRZODDS=1)
    game = await spawn([*server.openssh("ann", "-T"), "play --players ANN,BOB"], site.answers)
    await game.play(spins=6)
    assert await game.exit_status() == 0
    assert b"\x1b" not in game.raw
    assert len(re.findall(r"(?m)^Round \d of 5", game.text)) == 5
    table = json.loads((await server.run("ann", "scores --json")).stdout)
    table += json.loads((await server.run("ann", "scores --own --json")).stdout)
    assert {row["name"]: row["score"] for row in table} == totals_by_the_manual(game.text, site.answers)
    assert {row["account"] for row in table} == {"ann"}
    said = re.findall(r'(?m)^(?:Mac|Wanna): "(.*)"', game.text)
    assert len(said) == len(set(said)) > 15


async def test_a_whole_full_screen_game_through_openssh_pays_what_the_manual_says(site, server):
    site.configure(ODDS=1, PRIZES="FALSE")
    command = [*server.openssh("ann", "-tt", "-oLogLevel=ERROR"), "play --players ANN"]
    game = await spawn(command, site.answers, Emulator(), env=site.environment | {"TERM": "xterm", "LANG": "C.UTF-8"})
    total = 0
    for round_number in range(1, 6):
        await game.see(f"(?s)Round {round_number} of 5.*your move")
        await game.press("s", "call a consonant|(?s:(BANKRUPT!|LOSE TURN\\.).*(your move|free spin\\?))")
        won = 0
        if "call a consonant" in game.text:
            stake = re.search(r"\[\$([\d,]+)\]", game.text)
            letter = next(letter for letter in game.answer if letter not in "AEIOU")
            won = number(stake[1]) * game.answer.count(letter) if stake else 0
            await game.press(letter, "your move")
            assert number(re.search(r"Round +\$([\d,]+)", game.text)[1]) == won
        elif "use your free spin?" in game.text:
            await game.press("n", "your move")
        await game.solve()
        total += max(won, 200)
    await game.see("pick 3 consonants")
    await game.press("bcda\r", "your answer")
    game.send(game.answer.lower() + "\r")
    assert await game.exit_status() == 0
    assert f"ANN wins with ${total + 25_000:,}" in game.text
    assert site.json("scores")[0]["score"] == total + 25_000
    assert game.raw.rindex(b"\x1b[?1049l") > game.raw.rindex(b"\x1b[?1049h")


async def test_a_newcomer_is_spinning_within_three_keys_against_two_computers(server):
    game = await server.screen("newcomer")
    await game.see("Welcome, newcomer")
    await game.press("\r", "your move")
    assert len(re.findall("─ (easy|medium) ", game.text)) == 2
    game.send("\r")
    await game.until(lambda: b"spins..." in game.raw)


@pytest.mark.parametrize(("rules", "rounds", "total"), [("comal", 4, 10_800), ("winwheel", 6, None)])
async def test_the_other_rule_sets_play_to_their_own_tables(site, server, rules, rounds, total):
    game = await server.plain("ann", f"play --players ANN --rules {rules}")
    await game.play(spins=0 if total else 4)
    assert f"Round {rounds} of {rounds}" in game.text
    assert ("Bonus round" in game.text) == bool(total)
    assert "Wanna misses" not in game.text
    (score,) = site.json("scores", "--rules", rules)
    assert score["score"] == (total or sum(map(number, re.findall(r"banks \$([\d,]+)", game.text))))
    assert site.json("scores") == []


@pytest.mark.parametrize(("rules", "mark"), [("box", "┼"), ("comal", "●"), ("winwheel", "█LOSE TURN")])
async def test_each_rule_set_has_its_own_look(server, rules, mark):
    game = await server.screen("ann", f"play --players ANN --rules {rules}")
    await game.see("your move")
    assert [each for each in ("┼", "●", "█LOSE TURN") if each in game.text] == [mark]


async def test_forty_games_at_once_all_reach_the_table_with_no_puzzle_dealt_twice(site, start):
    site.write_puzzles(make_puzzles(260))
    server = start()
    games = await asyncio.gather(*(server.plain(f"p{n}", "play --players X") for n in range(40)))
    await asyncio.gather(*(game.play() for game in games))
    dealt = [category for game in games for category in set(re.findall("Category: (.*)", game.text))]
    assert len(dealt) == len(set(dealt)) == 240
    assert {row["account"] for row in site.json("scores")} == {f"p{n}" for n in range(40)}


async def test_eight_processes_at_once_share_the_bitmap_and_the_table(site):
    site.write_puzzles(make_puzzles(100))
    commands = [site.command("play", "--players", "X", "--account", site.root.parent / f"u{n}") for n in range(8)]
    games = [await spawn(command, site.answers) for command in commands]
    await asyncio.gather(*(game.play() for game in games))
    assert [await game.exit_status() for game in games] == [0] * 8
    dealt = [category for game in games for category in set(re.findall("Category: (.*)", game.text))]
    assert len(dealt) == len(set(dealt)) == 48
    assert len(site.json("scores")) == 8


async def test_guests_and_computers_leave_no_score_and_no_file(site, server):
    game = await server.plain("guest", "play --players ANN --bots easy")
    await game.play()
    assert "Game over" in game.text
    assert site.json("scores") == []
    assert list((site.root / "var/accounts").iterdir()) == []


async def test_lines_piped_ahead_are_kept_and_a_slip_costs_nothing(site, start):
    site.write_puzzles({"ONLY": "HELLO WORLD"})
    done = await start().run(
        "ann", "play --players ANN,BOB", "dance\nread\nvowel\nsolve\n\nscores\nsolve\nhello, world!\nquit\n"
    )
    assert done.exit_status == 0
    assert "Word 2, 5 letters: blank, blank" in done.stdout
    assert "A vowel costs $250" in done.stdout
    assert "ANN solves it!" in done.stdout
    assert "the bitmap starts again" in done.stdout


async def test_plain_mode_on_a_dumb_terminal_echoes_and_rubs_out(server):
    game = await server.plain("ann", "play --players ANN", term_type="dumb")
    await game.reply("move", "solx\x7fve")
    assert await game.prompt() == "answer"
    assert b"solx\b \bve\r\n" in game.raw
    assert b"\x1b" not in game.raw


async def test_the_plain_menu_reaches_everything(server):
    words = (
        "help scores settings odds 5 back tables back new player Bob computer hard rules start quit resume "
        "quit editor quit"
    )
    done = await server.run("ann", "", "\n".join(words.split()) + "\n")
    for sign in (
        "A vowel costs $250",
        "No scores yet",
        "Unranked (ann's own ODDS)",
        "No public table",
        "Round 1 of 4",
        "BOB: $0",
        "needs a full screen",
    ):
        assert sign in done.stdout
    assert done.exit_status == 0


async def test_a_key_skips_an_animation_and_does_not_answer_the_next_prompt(site, server):
    site.configure(SPEED=0.1)
    game = await server.screen("ann", "play --players ANN")
    await game.see("ANN starts")
    await game.press("s", "your move")
    assert b"spins" not in game.raw


async def test_a_host_types_puzzles_unseen_and_hears_at_once_of_one_that_does_not_fit(site, server):
    game = await server.screen("ann", "play --players ANN --host --rules comal")
    await game.see("type the puzzle")
    assert "Unranked" in game.text
    await game.press("a" * 30 + "\r", "Does not fit")
    await game.press("\x15Zebra crossing\r", "its category")
    await game.press("thing\r", "(?s)THING.*your move")
    assert (
        sum(
            cell.data == "█" and cell.fg == "ffffff"
            for row in game.emulator.screen.buffer.values()
            for cell in row.values()
        )
        == 13 * 5
    )
    assert b"ZEBRA" not in game.raw.upper()
    await game.press("azebra crossing\r", "(?s)Total +\\$200.*type the puzzle")


async def test_help_in_a_game_tells_the_rules_in_play_and_comes_back(server):
    game = await server.screen("ann", "play --players ANN --rules winwheel")
    await game.see("your move")
    await game.press("?", "after 6 rounds")
    await game.press(" ", "hidden letter")
    await game.press("q", "(?s)BANKRUPT.*your move")


async def test_a_whole_game_draws_with_six_long_names_and_the_longest_puzzle(site, start):
    longest = "ABCDEFGHIJKLMNOPQRSTUVWX ZYXWVUTSRQPONMLKJIHGFEDC"
    site.write_puzzles({"SET AAAA": longest})
    site.configure(ODDS=2, PRZODDS=1, PLAIN="FALSE")
    names = ",".join(letter * 12 for letter in "ABCDEF")
    game = await start().screen("ann", f"play --players {names}")
    for round_number in range(1, 6):
        await game.see(f"(?s)Round {round_number} of 5.*your move")
        assert game.text.count("█") == 48
        await game.press("a", "your answer")
        game.send(longest + "\r")
    await game.see("Tie-break|Bonus round")


async def test_a_bad_puzzle_line_and_a_bad_setting_are_reported_and_play_goes_on(site, server):
    with (site.shared / "VANNA.DAT").open("a") as file:
        file.write("CATCH 22,TITLE\n")
    site.configure("ann", BEEP="FALSE", ODSS=2)
    game = await server.plain("ann", "play --players ANN")
    assert await game.prompt() == "move"
    assert "VANNA.DAT:62: the board cannot show '2'" in game.text
    assert "ann/VANNA.INI:2: unknown key ODSS (did you mean ODDS?)" in game.text


@pytest.mark.parametrize(
    ("content", "message"), [(None, "there is no puzzle file VANNA.DAT"), ("", "VANNA.DAT has no puzzle")]
)
async def test_a_missing_or_empty_puzzle_file_gets_one_line(site, server, content, message):
    path = site.shared / "VANNA.DAT"
    path.unlink() if content is None else path.write_text(content)
    done = await server.run("ann", "play --players ANN")
    assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


async def test_what_the_computers_did_stays_to_be_read(site, start):
    site.write_puzzles({"SET AAAA": "QUIZZAEOULE BRAXIAU THRMPSDNG"})
    game = await start().screen("ann", "play --bots easy,medium")
    await game.see("your move")
    await game.press("ano\r", r"(?s)\w+: [^\n]*(no [A-Z]|BANKRUPT|LOSE TURN)\.  \w+: .*ANN, your move")
    await game.press("\x1b[5~", r"(?s)This round.* spins .*Any key")
    page = 1
    while "ANN says NO" not in game.text:  # the computers may have played more than a page
        page += 1
        await game.press(" ", rf"(?s)page {page} of.*Any key")


async def test_one_game_gives_an_account_one_place_on_the_shared_table(site, server):
    site.configure(ODDS=1)
    await (await server.plain("ann", "play --players ANN,BOB")).play()
    assert [score["name"] for score in site.json("scores")] == ["ANN"]
    assert [score["name"] for score in site.json("scores", "--user", "ann")] == ["BOB"]
