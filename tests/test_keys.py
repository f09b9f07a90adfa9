"""A key that was held, typed as part of a word, or is not a letter of the puzzle makes no move."""

import asyncio

import pytest
from harness import saved_game

from box_of_fortune.screens.full.word_guard import PAUSE, WordGuard
from box_of_fortune.terminal.repeats import RepeatFilter


async def at_the_move(server):
    game = await server.screen("ann", "play --players ANN,BOB --rules comal")
    await game.see("ANN, your move")
    return game


async def at_a_consonant(server):
    game = await at_the_move(server)
    while "call a consonant" not in game.text:
        player = (await game.see(r"(\w+), your move"))[1]
        await game.press("\r", f"call a consonant|(?!{player})(ANN|BOB), your move")
    return game


async def type_slowly(game, keys, gap):
    for key in keys:
        game.send(key)
        await asyncio.sleep(gap)
    await asyncio.sleep(PAUSE + 0.3)  # for a key that is being held back to be acted on


@pytest.mark.parametrize("speed", [1, 1000])
@pytest.mark.parametrize(
    ("keys", "gap", "spins", "phase"),
    [
        ("solve\r", 0.1, 0, "answer"),
        ("answer\r", 0.1, 0, "answer"),
        ("spin\r", 0.1, 1, None),
        ("silver moth", 0.1, 0, "move"),
        ("s" * 25, 0.03, 0, "move"),
    ],
)
async def test_a_word_at_your_move_does_what_it_says_or_nothing(site, server, speed, keys, gap, spins, phase):
    site.configure(SPEED=speed)
    await type_slowly(await at_the_move(server), keys, gap)
    state = saved_game(site, "ann").state
    assert (state.called, state.wrong, state.spins) == ("", (), spins)
    assert phase in (None, state.phase)


async def test_s_held_down_spins_once_and_calls_nothing(site, server):
    site.configure(SPEED=1)
    game = await at_the_move(server)
    game.send("s")
    await game.see(r"spins\.\.\.")
    await type_slowly(game, "s" * 12, 0.03)
    assert saved_game(site, "ann").state.called == ""


async def hold(game, key):
    game.send(key)
    await asyncio.sleep(0.4)
    await type_slowly(game, [key * 2] * 25, 0.04)  # in pairs, so that a busy machine cannot part the first two


@pytest.mark.parametrize("speed", [1, 1000])
async def test_enter_held_down_does_not_spin_for_the_next_player(site, server, speed):
    site.configure(SPEED=speed)
    game = await at_the_move(server)
    await game.press("anope", "nope")
    await hold(game, "\r")
    state = saved_game(site, "ann").state
    assert (state.wrong, state.spins) == (("NOPE",), 0)


async def test_space_held_down_does_not_buzz(site, server):
    site.configure(TOSSTIM=0.6)
    game = await server.screen("ann", "play --players ANN --rules tv")
    await game.see("buzz when")
    await hold(game, " ")
    state = saved_game(site, "ann").state
    assert (bool(state.turned), state.is_race) == (True, True)


def test_a_second_press_and_a_scripts_keys_are_not_taken_for_repeats():
    repeats = RepeatFilter()
    assert repeats.feed(["ENTER"] * 3, 0) == ["ENTER"] * 3
    assert (repeats.feed(["ENTER"], 0.5), repeats.release(), repeats.release()) == ([], ["ENTER"], [])
    assert (repeats.feed(["ENTER"], 1), repeats.feed(["t"], 1.05)) == ([], ["ENTER", "t"])
    assert [repeats.feed([" "], now) for now in (2, 2.5, 2.53, 2.56, 4)] == [[" "], [], [], [], [" "]]


@pytest.mark.parametrize("phrase", ["apple pie", "a stitch in time"])
async def test_a_phrase_typed_at_your_move_keeps_the_a_that_opened_the_answer(site, server, phrase):
    site.write_puzzles({"SET AAAA": phrase.upper()})
    game = await at_the_move(server)
    await game.press(phrase + "\r", "Round 2|BOB, your move")
    assert saved_game(site, "ann").state.seats[0].solved == 1


def test_an_enter_that_ends_a_sentence_after_a_moment_does_not_spin():
    guard = WordGuard()
    assert not any(guard.press(key, at / 10, (), False) for at, key in enumerate("say cheese"))
    assert [guard.press("ENTER", now, (), False) for now in (1.7, 2.2)] == [[], ["ENTER"]]


@pytest.mark.parametrize("phrase", ["i think", "a silver moth"])
def test_a_word_of_one_letter_calls_no_vowel(phrase):
    guard = WordGuard()
    assert not any(guard.press(key, at * 0.15, (), True) for at, key in enumerate(phrase))
    assert not guard.held
    assert (guard.press("a", 9, (), True), guard.press(" ", 9.1, (), True), guard.release()) == ([], [], "a")


def test_no_is_a_word_and_a_held_p_pauses_once():
    guard = WordGuard()
    assert [guard.press(key, at * 0.15, (), False) for at, key in enumerate("no")] == [[], ["no"]]
    assert [guard.press("p", now, ("p",), False) for now in (5, 5.5, 5.56, 5.62, 7)] == [["p"], [], [], [], ["p"]]


async def test_an_answer_that_the_clock_cuts_off_chooses_nothing_in_the_menus(site, server):
    site.configure(TIMEOUT="TRUE", BONTIM=2, ATTEMPTS=1)
    game = await server.plain("ann", "play --players ANN")
    await game.play(stop_at="letters")
    game = await server.screen("ann")
    await game.see("Resume")
    await game.press("r", "pick 3")
    await game.press("bcdi\r", "your answer")
    await type_slowly(game, "golden retriever puppies in the garden", 0.1)
    await game.see("FINAL SCORES")


async def test_the_word_vowel_buys_no_o(site, server):
    game = await at_a_consonant(server)
    await game.press(next(letter for letter in game.answer if letter not in "AEIOU") + "\r", "your move")
    await game.press("v", "which vowel|loses the turn")
    await type_slowly(game, "owel\r", 0.1)
    assert len(saved_game(site, "ann").state.called) == 1


@pytest.mark.parametrize("keys", ["ж", "т", "🐍", "the", "I think"])
async def test_what_is_not_one_letter_of_the_puzzle_calls_none(site, server, keys):
    game = await at_a_consonant(server)
    await type_slowly(game, keys, 0.05)
    assert saved_game(site, "ann").state.called == ""
    await game.press("\rñ", "calls N")


async def test_plain_mode_takes_no_letter_of_another_script(server):
    game = await server.plain("ann", "play --players ANN")
    await game.play(spins=99, stop_at="consonant")
    await game.reply("consonant", "т")
    await game.expect("Call one consonant")


async def test_s_space_and_a_letter_in_one_packet_call_it(site, server):
    site.configure(SPEED=1)
    while True:
        game = await at_the_move(server)
        await game.press("s t", "calls T|BOB, your move")
        if isinstance(saved_game(site, "ann").state.stake, int):
            break
    assert saved_game(site, "ann").state.called == "T"


def test_a_quick_player_is_held_back_by_nothing():
    guard = WordGuard()
    assert guard.press("s", 0.0, (), False) == []
    assert guard.press(" ", 0.05, (), False) == ["s", " "]
    guard.skipped(" ", 0.06)
    assert guard.press("t", 0.1, (), True) == ["t"]


def test_a_key_pressed_again_after_a_double_tap_is_taken():
    guard = WordGuard()
    assert [guard.press("s", now, (), False) for now in (0.0, 0.2)] == [[], []]
    assert (guard.held, guard.is_puzzled) == ("", True)
    assert (guard.press("s", 1.1, (), False), guard.held, guard.is_puzzled) == ([], "s", False)


def test_solve_typed_one_finger_at_a_time_calls_nothing():
    guard = WordGuard()
    assert (guard.press("s", 0.0, (), False), guard.release()) == ([], "s")
    guard.skipped("o", 0.9)
    assert [(guard.press(key, 0.9 * at, (), True), guard.held) for at, key in enumerate("lv", 2)] == [([], "")] * 2


def test_a_slow_word_whose_s_has_spun_calls_nothing():
    guard = WordGuard()
    assert (guard.press("s", 0.0, (), False), guard.release()) == ([], "s")
    guard.skipped("u", 0.6)
    assert [(guard.press(key, 0.6 * at, (), True), guard.held) for at, key in enumerate("re", 2)] == [([], "")] * 2


async def test_with_no_clock_a_player_can_back_out_any_number_of_times(server):
    done = await server.run("ann", "play --players ANN", "solve\n\n" * 3)
    assert done.stdout.count("move> ") == 4


async def test_an_answer_begun_while_letters_turn_keeps_its_first_letter(site, server):
    site.write_puzzles({"SET AAAA": "A BIG BAD CAD"})
    await (await server.plain("ann", "play --players ANN")).play(stop_at="letters")
    site.configure(SPEED=0.2)
    game = await server.screen("ann", "resume")
    await game.see("pick 3")
    await game.press("bcdi\r", "ANN picks")
    await game.press("a big", "your answer.*: a big")
