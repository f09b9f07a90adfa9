"""Several terminals at one game."""

import asyncio
import re
import signal

import pytest
from harness import eventually


async def opened(server, name="ann", options=""):
    opener = await server.plain(name, f"table {options}")
    return opener, (await opener.expect(r"join ([A-Z]{5})"))[1]


async def two_players(server, bob_full_screen=False):
    ann, code = await opened(server)
    bob = await (server.screen if bob_full_screen else server.plain)("bob", f"join {code}")
    await ann.expect("ANN and BOB")
    await ann.reply("menu", "start")
    assert await ann.prompt() == "move"
    await bob.until(lambda: "ANN's turn" in bob.text)
    return ann, bob, code


async def test_plain_full_screen_hot_seat_guest_and_computer_play_one_game_by_the_openers_rules(site, server):
    site.configure("ann", RULES="comal")
    site.configure("bob", RULES="winwheel", CHARSET="ASCII", INPUT="BASIC")
    ann, code = await opened(server)
    for prompt, line in (("menu", "player"), ("name", "Amy"), ("menu", "computer"), ("menu", "easy")):
        await ann.reply(prompt, line)
    await ann.expect(r"\(easy\)")
    bob = await server.screen("bob")
    await bob.see("Welcome")
    await bob.press("t\r", f"{code} +comal +3 seats free")
    await bob.press("\x1b[F\r", "ANN will start")
    guest = await server.plain("guest", f"join {code.lower()}")
    await ann.expect("BOB and GUEST")
    await ann.reply("menu", "start")
    await guest.expect("Round 1")

    async def full_screen():
        while not (await bob.see("BOB, (your move|pick)|FINAL SCORES"))[0].startswith("FINAL"):
            await bob.press("bcdfga\r" if "pick" in bob.text else "a\r", "your answer")
            bob.send(bob.answer + "\r")
            await bob.lose_sight_of("your answer")

    await asyncio.gather(ann.play(), guest.play(), full_screen())
    assert "Round 4 of 4" in guest.text
    assert bob.raw.isascii()
    shared, own = (site.json("scores", "--rules", "comal", *whose) for whose in ((), ("--user", "ann")))
    placed = [row for row in shared if row["account"] == "ann"]
    assert len(placed) == len(own) == 1  # one game gives an account one shared place, for its best seat
    assert {placed[0]["name"], own[0]["name"]} == {"ANN", "AMY"}
    assert placed[0]["score"] >= own[0]["score"]


async def test_no_byte_of_an_unsolved_answer_reaches_a_player_or_a_watcher(site, start):
    site.write_puzzles({"SET AAAA": "ZYGOTE WAXWING"})
    server = start()
    ann, bob, code = await two_players(server, bob_full_screen=True)
    watchers = [await server.screen("guest", f"watch {code}"), await server.plain("cy", f"watch {code}")]
    await asyncio.gather(watchers[0].see("ANN's turn"), watchers[1].expect("ANN's turn"))
    await ann.reply("move", "read")
    await ann.solve("A WRONG ONE")
    for client in (bob, *watchers):
        await client.until(lambda client=client: "A WRONG ONE" in client.text)
    for client in (ann, bob, *watchers):
        letters = re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]|[^A-Z]", b"", client.raw)
        assert b"ZYG" not in letters
        assert b"WAX" not in letters
    await bob.see("BOB, your move")
    bob.send("azygote waxwing\r")
    await watchers[1].expect("Puzzle: ZYGOTE WAXWING")


async def test_a_wrong_code_a_full_table_and_a_private_one(server):
    assert "no table with the code NOPE" in (await server.run("bob", "join nope")).stderr
    ann, code = await opened(server, options="--private")
    assert code not in (await server.run("bob", "", "tables\n")).stdout
    for name in "VWXYZ":
        await ann.reply("menu", "player")
        await ann.reply("name", name)
    await ann.prompt()
    assert "table is full" in (await server.run("bob", f"join {code}")).stderr
    await ann.reply("menu", "start")
    await ann.prompt()
    assert "You can watch it" in (await server.run("bob", f"join {code}")).stderr


async def test_guessing_at_codes_is_slowed_and_logged(site, server):
    _, code = await opened(server, options="--private")
    guesser = await server.connect("eve")
    told = [(await guesser.run("watch BBBBB", input="")).stderr for _ in range(45)]
    assert 30 <= sum("no table" in text for text in told) < 45
    assert any("too many wrong codes" in text for text in told)
    await eventually(lambda: "wrong table code from eve" in site.log)
    await (await server.plain("bob", f"join {code}")).expect("ANN and BOB")


async def test_a_move_out_of_turn_gets_a_plain_message(server):
    ann, bob, _ = await two_players(server)
    await bob.expect("wait> ")
    bob.send("solve\n")
    await bob.expect("It is not your turn. It is ANN's turn.")
    assert "BOB is solving" not in ann.text


async def test_chat_is_text_limited_in_length_and_rate_and_can_be_turned_off(server):
    ann, bob, code = await two_players(server, bob_full_screen=True)
    await bob.see("ANN's turn")
    await ann.reply("move", "say hi \x1b[2J\x1b]0;x\x07\u009b\u202ethere")
    await bob.see("ANN: hi there")
    bob.send("\thello back\r")
    await ann.expect("BOB says: hello back")
    await ann.reply("move", "say " + "x" * 61)
    await ann.expect("60 characters at most")
    ann.send("say again\n" * 8)
    await ann.expect("Slow down")
    watcher = await server.plain("cy", f"watch {code}")
    watcher.send("say the answer is\n")
    await watcher.expect("Watchers cannot chat")
    ann.send("chat\nsay psst\n")
    await ann.expect("Chat is off at this table")


async def test_the_sysop_can_turn_chat_off(site, start):
    site.configure_service(CHAT="FALSE")
    ann, _, _ = await two_players(start())
    await ann.reply("move", "say hi")
    await ann.expect("Chat is off")


async def test_a_name_cannot_drive_a_terminal(server):
    for name in ("A\x1b[2J", "X" * 13, "=1+1", "ANN,ann"):
        refused = await server.run("ann", f"play --players '{name}'")
        assert (refused.exit_status, "\x1b" in refused.stderr) == (2, False)


async def test_a_computer_stands_in_for_an_idle_player_until_they_are_back(site, server):
    site.configure(TURNTIM=2)
    ann, bob, _ = await two_players(server)
    await bob.expect("A computer stands in for ANN")
    await bob.expect("ANN spins")
    ann.send("\n")
    await bob.expect("ANN is back")


async def test_a_game_goes_on_when_someone_leaves_and_a_stand_ins_winnings_do_not_count(site, start):
    site.write_puzzles({"ONLY": "GOOD MORNING"})
    ann, bob, _ = await two_players(start())
    await ann.reply("move", "quit")
    await bob.expect("ANN has left")
    while "ANN banks" not in bob.text:
        await bob.solve("NO IDEA")
        await bob.prompt()
    await bob.play()
    assert "A computer won money for ANN" in bob.text
    assert {row["account"] for row in site.json("scores")} == {"bob"}
    await bob.reply("menu", "leave")
    await eventually(lambda: not [*site.root.rglob("*.game"), *site.root.rglob("*.seat")])


async def test_a_dropped_player_gets_their_seat_back_even_after_a_crash(server):
    ann, bob, _ = await two_players(server)
    await ann.reply("move", "solve")
    await ann.prompt()
    ann.drop()
    await bob.expect("ANN's line has dropped")
    assert await (await server.plain("ann", "resume")).prompt() == "answer"
    server.stop()
    server.start()
    bob = await server.plain("bob", "resume")
    await bob.expect("Waiting for ANN")
    ann = await server.plain("ann", "resume")
    await ann.prompt()
    await ann.reply("answer", ann.answer)
    await bob.expect("ANN solves it")


async def test_a_host_sees_the_answer_and_can_pause_skip_accept_undo_and_correct(site, server):
    site.configure(ODDS=1)
    await server.run("host", "puzzles import - --data CLASS", "Rhythm section\nSecond word\n")
    host, code = await opened(server, "host", "--host --data CLASS")
    ann = await server.plain("ann", f"join {code}")
    await host.expect("Seated: ANN")
    bob = await server.plain("bob", f"join {code}")
    await host.expect("ANN and BOB")
    await host.reply("menu", "start")
    await host.expect("the answer is RHYTHM SECTION")

    async def order(line, heard):
        await host.expect("host> ")
        host.send(line + "\n")
        await bob.expect(heard)

    await order("pause", "paused")
    await ann.expect("(?s)paused.*wait> ")
    ann.send("spin\n")
    await ann.expect("The game is paused")
    await order("pause", "goes on")
    await order("skip", "(?s)skips ANN.*BOB, your move")
    await order("undo", "undone")
    await order("score bob $1,500", r"BOB's total to \$1,500")
    await ann.solve("rythm section")
    await bob.expect("That is wrong")
    assert "RHYTHM" not in ann.text + bob.text
    await order("accept", r"(?s)ANN solves it.*ANN \$200, BOB \$1,500.*accepts ANN's")
    await host.expect("the answer is SECOND WORD")
    assert "your own" in (await server.run("bob", "table --host --data VANNA")).stderr


async def test_a_full_screen_host_types_the_puzzles(server):
    host = await server.screen("host", "table --host")
    code = (await host.see(r"Table ([A-Z]{5})"))[1]
    ann = await server.plain("ann", f"join {code}")
    await host.see("Seated: ANN")
    await host.press("s", "type the puzzle")
    await host.press("big secret\rthing\r", "Only you see: BIG SECRET")
    await ann.expect("Puzzle: ___ ______")
    await host.press("cann 50\r", r"Total +\$50")
    await host.press("p", "Paused")
    assert "SECRET" not in ann.text


async def test_a_watcher_who_never_reads_slows_nobody(site, server):
    ann, bob, code = await two_players(server)
    connection = await server.connect("guest")
    await connection.create_process(f"watch {code}", term_type="xterm", encoding=None, window=1024)
    stopped = await server.screen("slow", f"watch {code}", term="vt100")
    await stopped.see("ANN's turn")
    await stopped.press("?", "Help")  # and there it stays, reading no update
    await asyncio.gather(ann.play(spins=2), bob.play(spins=2))
    assert "Game over" in ann.text
    assert "Help" in stopped.text
    await stopped.press("q", "FINAL SCORES")


async def test_a_table_that_everyone_leaves_is_gone(site, server):
    ann, _ = await opened(server)
    assert site.json("status")["tables"] == 1
    ann.drop()
    await eventually(lambda: site.json("status")["tables"] == 0)


async def test_a_key_takes_the_seat_back_in_the_middle_of_a_stand_ins_animation(site, server):
    site.configure(TURNTIM=4)
    site.configure("bob", SPEED=1)
    ann, bob, _ = await two_players(server, bob_full_screen=True)
    await ann.solve("WRONG")
    await bob.see(r"(?s)BOB spins\.\.\..*Press any key")
    bob.send(" ")
    await ann.expect("BOB is back")


async def test_the_turn_clock_counts_only_while_someone_is_waiting(site, server):
    site.configure(TURNTIM=5)
    ann, bob, _ = await two_players(server)
    bob.drop()
    await asyncio.sleep(5.1)
    bob = await server.plain("bob", "resume")
    await bob.expect("ANN's turn")
    await ann.solve()
    assert "stands in" not in bob.text


async def test_a_host_is_never_shown_a_shared_answer(site, server):
    await server.run("host", "puzzles add 'my own' thing")
    host, code = await opened(server, "host", "--host --data VANNA")
    await server.plain("ann", f"join {code}")
    await host.expect("Seated: ANN")
    await server.run("host", "puzzles drop --yes")
    await host.reply("menu", "start")
    await host.expect("is no longer there")


async def test_a_table_stays_together_for_a_rematch_with_a_tally_and_a_newcomer(site, server):
    site.configure(ODDS=1)
    ann, bob, code = await two_players(server)
    await asyncio.gather(ann.play(), bob.play())
    await bob.expect(rf"Table {code}, after game 1")
    assert re.search(r"ANN +\$25,600 +4 +1 of 1 +\$25,600\n +BOB +\$400 +2 +0 of 1 +\$400", bob.text)
    cy = await server.plain("cy", f"join {code}")
    await ann.expect("ANN, BOB and CY")
    for line in ("rules", "start"):
        await ann.reply("menu", line)
    await cy.expect("Round 1 of 4")
    await asyncio.gather(ann.expect("Round 1 of 4"), bob.expect("Round 1 of 4"))
    await asyncio.gather(ann.play(), bob.play(), cy.play())
    assert re.search(r"ANN +\$10,400 +3 +2 of 2 +\$36,000", cy.text)
    assert re.search(r"CY +\$200 +1 +0 of 1 +\$200", cy.text)
    assert [len(site.json("scores", "--rules", rules)) for rules in ("box", "comal")] == [2, 3]


async def test_a_latecomer_takes_a_computers_seat_between_rounds(site, server):
    ann, code = await opened(server)
    for line in ("computer", "easy", "start"):
        await ann.reply("menu", line)
    await ann.prompt()
    bob = await server.plain("bob", f"join {code}")
    await ann.expect("BOB is waiting for a seat")
    await ann.solve()
    await bob.expect(r"(?s)BOB takes \w+'s seat.*Round 2 of 5. BOB starts")
    await asyncio.gather(ann.play(), bob.play())
    assert {row["account"] for row in site.json("scores")} == {"ann", "bob"}


async def test_the_list_of_tables_is_live_and_does_not_count_watchers_as_players(server):
    bob = await server.screen("bob")
    await bob.see("Welcome")
    await bob.press("t", "No public table")
    ann, code = await opened(server)
    await bob.see(f"{code} +box +5 seats free +ANN *\n")
    await (await server.plain("cy", f"watch {code}")).expect("Seated")
    await ann.reply("menu", "start")
    await bob.see(f"{code} +box +join next game +round 1 +ANN *\n")
    ann.drop()
    await bob.see("No public table")


async def test_the_menu_shows_who_is_on_and_a_table_with_seats_and_resume_only_if_there_is_a_game(server):
    await opened(server)
    await (await server.plain("guest")).prompt()
    bob = await server.screen("bob")
    await bob.see(r"(?s)Also on: ann and 1 guest.*\[J\] Join ANN's table: 5 seats free.*Daily puzzle: new today")
    assert "Resume" not in bob.text
    await bob.press("j", "Seated: ANN and BOB")


async def test_only_the_guest_with_the_ticket_gets_a_dropped_guests_seat(server):
    ann, code = await opened(server)
    guest = await server.plain("guest", f"join {code}")
    ticket = (await guest.expect(r"your code is ([A-Z-]+)"))[1]
    await ann.reply("menu", "start")
    await ann.solve("WRONG")
    await guest.expect("GUEST, your move")
    guest.drop()
    await ann.expect("GUEST's line has dropped")
    await (await server.plain("guest", f"join {code}")).expect("GUEST2 is waiting for a seat")
    assert "no seat with the code" in (await server.run("guest", f"join {code}-AAAA")).stderr
    await (await server.plain("guest", f"join {ticket}")).expect("GUEST, your move")


async def test_a_displaced_session_adds_no_seat_and_the_leader_can_remove_an_extra_one(server):
    ann, code = await opened(server)
    first = await server.plain("bob", f"join {code}")
    await first.reply("menu", "player")
    await first.prompt()
    second = await server.plain("bob", f"join {code}")
    await second.prompt()
    await first.reply("name", "Ghost")
    await first.expect("logged in somewhere else")
    await second.reply("menu", "player")
    await second.reply("name", "Extra")
    await ann.expect(r"Seated: ANN, BOB and EXTRA\.")
    await ann.reply("menu", "remove")
    await second.expect(r"(?s)EXTRA.*Seated: ANN and BOB\.")
    assert "GHOST" not in ann.text


async def hosted(server, puzzles="Rhythm section\nSecond word\n", options=""):
    await server.run("host", "puzzles import - --data CLASS", puzzles)
    host, code = await opened(server, "host", f"--host --data CLASS {options}")
    ann = await server.plain("ann", f"join {code}")
    await host.expect("Seated: ANN")
    await host.reply("menu", "start")
    await asyncio.gather(host.expect("host> "), ann.expect("your move"))
    return host, ann, code


async def test_a_host_who_pauses_and_leaves_in_one_packet_does_not_leave_the_table_paused(server):
    host, ann, _ = await hosted(server)
    host.send("pause\n\x03")
    await ann.expect("(?s)has paused.*The game goes on.*ANN, your move")


async def test_a_pause_outlasts_a_restart_and_the_same_code_leads_back(server):
    host, ann, code = await hosted(server)
    host.send("pause\n")
    await ann.expect("has paused")
    await asyncio.to_thread(server.stop, signal.SIGTERM)
    server.start()
    ann = await server.plain("ann", f"join {code}")
    await ann.expect("Waiting for the host to go on")
    (await server.plain("host", "resume")).send("pause\n")
    await ann.expect("ANN, your move")


async def test_a_host_can_accept_a_near_miss_that_ended_the_game(site, server):
    host, ann, _ = await hosted(server, "Rhythm section\n", "--rules comal")
    site.answers["PHRASE"] = "RHYTHM SECTION"
    await ann.play(stop_at="letters")
    await ann.reply("letters", "BCDFGA")
    await ann.reply("answer", "rythm section")
    await host.expect("Accept that answer")
    host.send("accept\n")
    await ann.expect(r"(?s)accepts ANN's.*ANN +\$10,800")
    assert site.json("scores", "--user", "ann", "--rules", "comal")[0]["score"] == 10_800


async def test_a_host_is_told_when_the_next_puzzle_is_the_bonus_one(server):
    game = await server.run("ann", "play --host --rules comal", "word\nthing\nsolve\nword\n" * 4)
    assert re.findall("type the puzzle(.*)", game.stdout) == ["."] * 4 + [" for the bonus round."]


async def test_play_at_a_table_that_you_left_deletes_none_of_your_saves(site, server):
    ann, bob, _ = await two_players(server)
    bob.send("\x03")
    await bob.exit_status()
    for number in range(6):
        await server.run("bob", f"play --players P{number}", "quit\n")
    before = sorted(site.folder("bob").glob("games/*"))
    await ann.solve()
    await ann.prompt()
    assert sorted(site.folder("bob").glob("games/*")) == before
    assert [path.suffix for path in before].count(".game") == 5
    await (await server.plain("bob", "resume")).expect(r"ANN: \$0 this round, \$[\d,]+ in total")


async def test_a_sentence_typed_between_games_is_chat_and_six_long_names_leave_room_for_the_menu(site, server):
    ann = await server.screen("ann", "table")
    code = (await ann.see(r"Table ([A-Z]{5})"))[1]
    for letter in "WXYZ":
        await ann.press("p", "The player's name")
        await ann.press(letter * 12 + "\r", f"(?s)Seated:.*{letter * 12}")
    bob = await server.plain("bob", f"join {code}")
    await ann.see("BOB")
    await ann.press("s", "your move")
    while (await ann.see("your move|pick 3"))[0] != "pick 3":
        await ann.solve()
    await ann.press("bcda\r", "your answer")
    await ann.press(ann.answer + "\r", "after game 1")
    for line in ("x" * 60, "y" * 60):
        await bob.reply("menu", "say")
        await bob.reply("say", line)
    await ann.see(r"(?s)y{60}.*\[S\] Start the next game")
    ann.send("lovely, so well played\r")
    await bob.expect("ANN: lovely, so well played")


async def test_a_guests_ticket_gives_back_their_name_between_games_and_their_seat_after_a_crash(server):
    ann, code = await opened(server)
    guest = await server.plain("guest", f"join {code}")
    ticket = (await guest.expect(r"your code is ([A-Z-]+)"))[1]
    await guest.reply("menu", "name")
    await guest.reply("name", "Zoe")
    await ann.expect("ANN and ZOE")
    guest.drop()
    await ann.expect("ZOE's line has dropped")
    await (await server.plain("guest", f"join {ticket}")).expect("ANN and ZOE")
    await ann.reply("menu", "start")
    await ann.solve("WRONG")
    await ann.expect("ZOE's turn")
    server.stop()
    server.start()
    await (await server.plain("guest", f"join {ticket}")).expect("ZOE, your move")


async def test_a_hosts_p_pauses_while_computers_are_playing(site, server):
    site.configure(SPEED=1)
    await server.run("host", "puzzles import - --data CLASS", "Rhythm section\n")
    host = await server.screen("host", "table --host --data CLASS")
    await host.see("Seated")
    await host.press("c", "How good")
    await host.press("e", r"\(easy\)")
    await host.press("s", r"spins\.\.\.")
    await host.press("p", "Paused")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_a_table_between_games_keeps_its_code_and_tally_through_a_restart(site, server, how):
    ann = await server.plain("ann", "table --rules comal")
    code = (await ann.expect("Table ([A-Z]{5})"))[1]
    await ann.reply("menu", "start")
    await ann.play()
    await asyncio.to_thread(server.stop, how)
    server.start()
    ann = await server.plain("ann", f"join {code}")
    await ann.reply("menu", "start")
    await ann.play()
    await ann.expect("(?s)after game 2.*2 of 2")
    await ann.reply("menu", "leave")
    await eventually(lambda: not list(site.root.glob("var/private/games/*.game")))


async def test_a_game_that_starts_takes_over_from_a_line_of_chat(server):
    ann = await server.plain("ann", "table")
    bob = await server.screen("bob", f"join {(await ann.expect('Table ([A-Z]{5})'))[1]}")
    await bob.see("Seated")
    await bob.press("hello", "want to say")
    await ann.reply("menu", "start")
    await bob.see("Round 1")


async def test_a_stand_in_does_not_guess_at_an_answer_that_was_left_open(site, server):
    site.configure(TURNTIM=2)
    ann, bob, _ = await two_players(server)
    await ann.reply("move", "solve")
    assert (await bob.expect("ANN (spins|says)"))[1] == "spins"


async def test_a_guest_is_shown_who_solved_which_and_a_return_between_games_is_told(site, server):
    site.configure(RULES="COMAL")
    guest = await server.plain("guest", "table")
    code = (await guest.expect(r"join ([A-Z]{5})"))[1]
    await guest.reply("menu", "start")
    await guest.play()
    await guest.reply("menu", "results")
    await guest.expect("WHO SOLVED WHAT\n  GUEST")
    await server.run("bob", f"join {code}")
    await guest.expect("BOB's line has dropped")
    await server.plain("bob", f"join {code}")
    await guest.expect("BOB is back")


async def test_a_hosts_correction_between_rounds_does_not_become_the_puzzle(server):
    host = await server.plain("host", "table --host")
    bob = await server.plain("bob", f"join {(await host.expect('join ([A-Z]{5})'))[1]}")
    await host.expect("BOB")
    await host.reply("menu", "start")
    await host.reply("puzzle", "score bob 500")
    await bob.expect(r"sets BOB's total to \$500")
    await host.reply("puzzle", "score a perfect 10")
    assert await host.prompt() == "category"
