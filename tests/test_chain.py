"""CHAIN, and `vanna play` in the user's own terminal."""

import os
import re
import signal
import sys
import termios
from pathlib import Path

import pytest
from harness import eventually, on_a_terminal

PROGRAM = """
import os, select, signal, sys
def report(*_): os.write(1, b"size %d %d\\n" % tuple(os.get_terminal_size()))
signal.signal(signal.SIGWINCH, report)
signal.signal(signal.SIGINT, lambda *_: sys.exit(7))
print("pid", os.getpid(), os.environ["VANNA_USER"], os.environ["VANNA_SCORE"], sys.argv[1:], flush=True)
report()
for _ in range(900):  # in short waits, since Python misses a signal that comes just before a long one
    if select.select([0], [], [], 0.1)[0]:
        print("heard", input(), flush=True)
"""


@pytest.fixture
def listed(site):
    (site.root / "program.py").write_text(PROGRAM)
    site.configure_service(programs={"Demo": f'{sys.executable} program.py "$HOME; x" ;a remark', "GONE": "/no/such"})


async def test_the_program_gets_a_real_terminal_the_score_and_the_last_word(site, listed, server):
    site.configure(ODDS=1)
    await server.run("ann", "config set CHAIN demo")
    game = await server.plain("ann", "play --players ANN --plain", term_type="xterm", term_size=(90, 30))
    await game.play(stop_at="letters")
    await game.reply("letters", "BCDA")
    await game.reply("answer", game.answer)
    await game.expect(r"ann 26000 \['\$HOME; x'\]\nsize 90 30")
    game.send("hello\r")
    await game.expect("heard hello")
    game.process.change_terminal_size(100, 40)
    await game.expect("size 100 40")
    game.send("\x03")
    assert await game.exit_status() == 7


async def test_the_terminal_is_restored_first_and_the_program_ends_with_the_line(site, listed, server):
    site.configure(CHAIN="DEMO")
    screen = await server.screen("ann")
    await screen.see("Welcome")
    pid = (await screen.press("q", r"pid (\d+)"))[1]
    assert screen.raw.index(b"\x1b[?1049l") < screen.raw.index(b"pid")
    screen.drop()
    await eventually(lambda: not Path("/proc", pid).exists())


async def test_nothing_unlisted_runs_whatever_the_ini_says(site, listed, server):
    proof = site.root / "ran"
    assert (await server.run("ann", f"config set CHAIN 'touch {proof}'")).exit_status == 2
    for layer in ("ann", None):
        site.configure(layer, CHAIN=f"touch {proof}")
        done = await server.run(layer or "bob", "", "quit\n")
        assert (done.exit_status, "not one of the programs" in done.stderr) == (2, True)
    assert not proof.exists()
    site.configure(CHAIN="gone")
    assert "cannot be found" in (await server.run("bob", "", "quit\n")).stderr


async def test_the_built_in_programs(site, listed, server):
    async def after_quitting(chain, pattern):
        site.configure(CHAIN=chain)
        screen = await server.screen("ann")
        await screen.see("Welcome")
        await screen.press("q", pattern)
        return screen

    await after_quitting("SCORES", "No scores yet")
    await after_quitting("EDITWHEEL", "A new file of your own")
    menu = await after_quitting("GAMMNU", "(?s)Box of Fortune.*DEMO")
    await menu.press("\x1b[B\r", "size 80 24")
    await menu.press("\x03", "DEMO has ended with status 7")
    await menu.press("b", "Welcome")


async def test_only_so_many_programs_run_at_once(site, listed, start):
    site.configure_service(MAXPROGRAMS=1)
    site.configure(CHAIN="DEMO")
    server = start()
    first = await server.plain("ann")
    await first.reply("menu", "quit")
    await first.expect("size")
    assert "too many programs" in (await server.run("bob", "", "quit\n")).stderr


async def test_one_account_cannot_take_every_program_or_an_equal_share_of_the_cpu(site, start):
    site.configure_service({"NICE": "sh -c 'echo niceness $(nice); read line'"})
    site.configure(CHAIN="NICE")
    server = start()
    for name in ["ann"] * 4 + ["bob"]:
        player = await server.plain(name)
        await player.reply("menu", "quit")
        await player.expect(f"niceness {min(os.nice(0) + 10, 19)}")
    assert "4 programs at once" in (await server.run("ann", "", "quit\n")).stderr


async def test_play_needs_no_server_and_chains_to_any_command_of_the_users(site):
    site.vanna("config", "set", "--own", "CHAIN", "sh -c 'echo $VANNA_USER won $VANNA_SCORE; stty -a; exit 3'")
    assert (site.root.parent / "config/box-of-fortune/VANNA.INI").exists()
    game, _ = await on_a_terminal(site, "play", "--players", "ANN", "--rules", "comal", "--any-chain")
    for _ in range(4):
        await game.solve()
    await game.see("pick 5")
    await game.press("bcdfga\r", "your answer")
    game.send(game.answer + "\r")
    assert await game.exit_status() == 3
    assert b"tester won 10800" in game.raw
    assert re.search(rb" icanon .* echo ", game.raw)
    assert site.json("scores", "--rules", "comal")[0]["account"] == "tester"


async def test_a_terminated_local_game_restores_the_terminal_and_resumes(site):
    game, terminal = await on_a_terminal(site, "play", "--players", "ANN")
    await game.see("your move")
    await game.press("a", "your answer")
    game.process.send_signal(signal.SIGTERM)
    await game.exit_status()
    assert game.raw.endswith(b"\x1b[?1049l\x1b[?25h")
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    assert "answer> " in site.vanna("resume").stdout


async def test_the_editor_and_the_settings_screen_open_from_the_shell(site):
    editor, _ = await on_a_terminal(site, "edit", "VANNA")
    await editor.see(r"VANNA.DAT \(shared\)")
    editor.send("\x03")
    assert await editor.exit_status() == 0
    screen, _ = await on_a_terminal(site, "config", "edit")
    await screen.see("The site's settings")
    await screen.press("\r\x1b[B\r", "RULES +COMAL +global")
    screen.send("q")
    assert await screen.exit_status() == 0
