"""Saved games and statistics."""

import asyncio
import json
import signal
import time

import pytest
from harness import eventually, saved_game

from box_of_fortune.table import machine


async def at_a_consonant(server):
    game = await server.plain("ann", "play --players ANN")
    await game.play(spins=99, stop_at="consonant")
    return game


def where(game):
    return game.last("Category"), game.last("Puzzle"), game.text.splitlines()[-2:]


@pytest.mark.parametrize("how", ["drop", signal.SIGKILL, signal.SIGTERM])
async def test_the_next_login_offers_the_game_at_the_same_prompt(site, server, how):
    game = await at_a_consonant(server)
    before = where(game)
    if how == "drop":
        game.drop()
    else:
        server.stop(how)
        server.start()
    again = await server.plain("ann")
    await again.reply("menu", "resume")
    assert await again.prompt() == "consonant"
    assert where(again) == before
    await again.play()
    assert len(site.json("scores")) == 1
    assert "no saved game" in (await server.run("ann", "resume")).stderr


async def test_a_new_login_takes_the_seat_from_a_dead_one(server):
    dead = await at_a_consonant(server)
    again = await server.screen("ann")
    await again.see(r"> \[R\] Resume")
    await again.press("\r", "call a consonant")
    assert await dead.exit_status() == 0
    assert "logged in somewhere else" in dead.text


async def test_dropping_the_line_in_mid_spin_does_not_take_the_spin_back(site, server):
    site.configure(SPEED=0.1)
    game = await server.screen("ann", "play --players ANN")
    await game.see("ANN starts")
    await game.press(" ", "your move")
    await game.press("s", r"spins\.\.\.")
    assert saved_game(site, "ann").state.spins == 1


async def test_the_clock_runs_on_while_the_line_is_down(site, server):
    site.configure(TIMEOUT="TRUE", SLVTIM=1)
    game = await server.screen("ann", "play --players ANN,BOB")
    await game.see("your move")
    await game.press("a", r"1s *\n")
    game.drop()
    await asyncio.sleep(1.1)
    again = await server.plain("ann", "resume")
    await again.expect("You have 0 seconds|out of time")
    await again.expect("BOB, your move")


async def test_resuming_does_not_start_the_clock_again(site, server):
    site.configure(TIMEOUT="TRUE", SLVTIM=200)
    game = await server.plain("ann", "play --players ANN,BOB")
    await game.reply("move", "solve")
    await game.prompt()
    deadline = await eventually(lambda: (due := saved_game(site, "ann").deadline) <= time.time() + 200 and due)
    assert machine.resumed(saved_game(site, "ann"), deadline - 50).match.deadline == deadline


async def test_a_game_put_back_from_a_copy_does_not_score_twice(site, server):
    game = await server.plain("ann", "play --players ANN")
    await game.play(stop_at="letters")
    (save,) = site.folder("ann").glob("games/*.game")
    copy = save.read_bytes()
    await game.play()
    save.write_bytes(copy)
    await (await server.plain("ann", "resume")).play()
    (score,) = site.json("scores")
    figures = json.loads((await server.run("ann", "stats --json")).stdout)
    assert [figures[name] for name in ("games", "wins", "solved", "best")] == [1, 1, 6, score["score"]]


async def test_starting_another_game_does_not_lose_the_saved_one(server):
    first = await at_a_consonant(server)
    first.drop()
    await (await server.plain("ann", "play --players ANN")).play()
    again = await server.plain("ann", "resume")
    await again.prompt()
    assert where(again) == where(first)
    await server.run("ann", "play --players NEWER")
    again = await server.plain("ann")
    await again.reply("menu", "older")
    await again.reply("menu", "2")
    await again.expect("ANN, call a consonant")


async def test_a_damaged_save_is_set_aside_and_reported(site, server):
    (await at_a_consonant(server)).drop()
    server.stop()
    (save,) = site.folder("ann").glob("games/*.game")
    save.write_text(save.read_text().replace('"turn":0', '"turn":5'))
    server.start()
    assert "damaged" in (await server.run("ann", "resume")).stderr
    assert [".damaged" in path.name for path in save.parent.iterdir()] == [True]


async def test_the_menu_shows_each_table_and_the_statistics(server):
    await (await server.plain("ann", "play --players ANN --rules comal")).play()
    screen = await server.screen("ann")
    await screen.see("Welcome")
    await screen.press("h", "No scores yet")
    await screen.press(" r", r"> +1\. ANN +\$10,800")
    await screen.press(" y", r"Best score: +\$10,800")
    await screen.press(" d", "Nobody is on it yet")


async def test_after_a_game_alone_one_key_plays_again(server):
    screen = await server.screen("ann")
    await screen.see("Welcome")
    await screen.press("nr", "Rules: comal")
    screen.send("s")
    for _ in range(4):
        await screen.solve()
    await screen.see("pick 5")
    await screen.press("bcdfga\r", "your answer")
    await screen.press(screen.answer + "\r", "(?s)FINAL SCORES.*Enter plays again")
    await screen.press("\r", "(?s)Round 1 of 4.*your move")
