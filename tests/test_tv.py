"""Today's television game."""

import asyncio
from random import Random

import pytest
from harness import saved_game

from box_of_fortune.errors import Refusal
from box_of_fortune.game import events, moves
from box_of_fortune.game.alphabets import LATIN
from box_of_fortune.game.board import Puzzle
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Prize, Seat
from box_of_fortune.game.state import Options, new_game

TEXTS = ("SALT & PEPPER SHAKERS", "JACK-IN-THE-BOX", "DON'T QUIZ MY WALRUS")


def any_move(state, rng):
    if state.phase == "deal":
        return moves.Deal(Puzzle(rng.choice(TEXTS), "ANY"), Prize("A CANOE", 1500, ""))
    seat = rng.choice(state.to_move)
    letter = rng.choice(state.text if rng.random() < 0.7 else LATIN.letters)
    options = {
        moves.Spin(seat): 10,
        moves.Call(seat, letter): 12,
        moves.Call(seat, "BCDFA"[not state.player.wild_card :]): 1,
        moves.Choose(seat, rng.choice(["vowel", "consonant", "consonant", "move", "answer"])): 4,
        moves.Answer(seat, state.text if rng.random() < 0.4 else "WRONG"): 1,
        moves.Decide(seat, rng.random() < 0.7): 3,
        moves.Buzz(seat): 1,
        moves.TurnLetter(): 3,
    }
    return rng.choices(list(options), list(options.values()))[0]


class Ledger:
    """The money by the manual, from each move and the puzzle. Of the engine it takes only where the wheel stopped."""

    def __init__(self, seats):
        self.money, self.totals, self.triple, self.seen = [0] * seats, [0] * seats, [], set()
        self.each, self.riding, self.last_pay, self.wild_cards = 0, False, 0, set()

    def note(self, before, move, after, happened):
        seat, number = getattr(move, "seat", None), before.round
        if isinstance(move, moves.Deal):
            self.each, self.riding = after.stake + 1000 if after.round == 9 and not after.in_bonus else 0, False
        elif isinstance(move, moves.Spin):
            self.each = {"WILD CARD": 500, "MYSTERY": 1000, "EXPRESS": 1000}.get(after.stake, after.stake)
            self.money[seat] *= after.stake != "BANKRUPT"
        elif isinstance(move, moves.Call) and not before.in_bonus:
            found = 0 if move.letters in before.called else before.text.count(move.letters)
            self.last_pay = -250 * (number != 9) if move.letters in "AEIOU" else found * self.each
            self.money[seat] += self.last_pay
            self.derail(seat, missed=not found)
        elif isinstance(move, moves.Decide) and move.yes:
            self.riding = before.phase == "express"
            if before.phase == "mystery":
                self.money[seat] = self.money[seat] - self.last_pay + 10_000 if happened[0].won else 0
        elif isinstance(move, moves.Answer) and move.text != before.text:
            self.derail(seat, missed=True)
        elif isinstance(move, moves.Answer):
            self.totals[seat] += self.winnings(before, seat)
            self.money = [0] * len(self.money)
        kinds = {type(event) for event in happened}
        spun_bankrupt = isinstance(move, moves.Spin) and after.stake == "BANKRUPT"
        turned_bankrupt = events.TurnedWedge in kinds and not happened[0].won
        if spun_bankrupt or turned_bankrupt or kinds & {events.Derailed, events.SpentWildCard}:
            self.wild_cards.discard(seat)
        self.wild_cards |= {seat} if events.WonWildCard in kinds else set()
        self.seen |= kinds

    def derail(self, seat, missed):
        if self.riding and missed:
            self.money[seat], self.riding = 0, False

    def winnings(self, before, seat):
        if before.in_bonus:
            return 40_000
        if before.round in (6, 7, 8):
            self.triple.append(seat)
            return 2000 + 4000 * (self.triple == [seat] * 3)
        if before.round in (3, 4, 5, 9):
            return max(self.money[seat], 1000) + 1500 * (before.round == 5)
        return 2000 if before.round == 2 else 1000


def test_the_money_of_whole_games_is_what_the_manual_says():
    seen = set()
    for seed in range(80):
        rng = Random(seed)
        state = new_game("tv", Options(), [Seat(f"P{number}") for number in range(seed % 3 + 1)])
        ledger = Ledger(len(state.seats))
        while state.phase != "over":
            before, move = state, any_move(state, rng)
            try:
                state, happened = step(before, move, rng)
            except Refusal:
                continue
            ledger.note(before, move, state, happened)
            assert [(seat.money, seat.total) for seat in state.seats] == list(
                zip(ledger.money, ledger.totals, strict=True)
            )
            assert {n for n, seat in enumerate(state.seats) if seat.wild_card} == ledger.wild_cards
        seen |= ledger.seen
    assert seen >= {events.SpentWildCard, events.TurnedWedge, events.Derailed, events.Staked, events.Buzzed}


def test_the_second_toss_ups_winner_starts_and_a_tie_is_settled_by_a_toss_up():
    state, rng = new_game("tv", Options(), [Seat("A"), Seat("B"), Seat("C")]), Random(0)
    for move in (
        moves.Deal(Puzzle("ONE", "X")),
        moves.Answer(0, "one"),
        moves.Deal(Puzzle("TWO", "X")),
        moves.Answer(2, "two"),
    ):
        state, _ = step(state, move, rng)
    assert step(state, moves.Deal(Puzzle("SIX", "X")), rng)[0].turn == 2
    state.round = 9
    state, _ = step(state, moves.SetTotal(1, 2000), rng)
    state, _ = step(state, moves.Deal(Puzzle("TEN", "X")), rng)
    assert (state.phase, state.to_move) == ("toss-up", (1, 2))


async def play_tv(game):
    while (prompt := await game.prompt()) not in (None, "menu"):
        lines = {"move": "solve", "category": "2", "letters": "BCDA"}
        called = prompt == "letter" and game.answer[0]
        await game.reply(prompt, lines.get(prompt) or called or game.answer)


async def test_a_whole_game_in_plain_mode_has_its_own_scores_and_results(site, server):
    site.configure(TOSSTIM=10)
    game = await server.plain("ann", "play --players ANN --rules tv")
    await play_tv(game)
    for sign in (
        "Toss-up for $2,000",
        "Round 3 of 4",
        "Triple toss-up",
        "The final spin!",
        "3: SET",
        "wins the jackpot",
    ):
        assert sign in game.text
    (score,) = site.json("scores", "--rules", "tv")
    assert score["score"] > 1000 + 2000 + 1000 + 1000 + 2500 + 10_000 + 1000 + 40_000 - 1
    report = site.json("results", "--user", "ann")
    assert (report["players"], len(report["puzzles"])) == (
        [{"name": "ANN", "team": None, "score": score["score"], "solved": 10}],
        10,
    )


async def test_the_triple_toss_up_keeps_to_one_category(site, server):
    words = [f"{a}{b}{c}" for a in "BCDFG" for b in "AEIO" for c in "MNP"]
    (site.shared / "VANNA.DAT").write_text("".join(f"{word},KIND {word[0]}\n" for word in words))
    site.configure(TOSSTIM=10)
    game = await server.plain("ann", "play --players ANN --rules tv")
    while (prompt := await game.prompt()) != "letter":
        await game.reply(prompt, "solve" if prompt == "move" else saved_game(site, "ann").state.text)
    assert len({played.category for played in saved_game(site, "ann").state.record[5:8]}) == 1


async def test_the_first_buzz_wins_a_turned_letter_voids_nothing_and_a_wrong_answer_stays_private(site, server):
    site.configure(TOSSTIM=0.3)
    site.write_puzzles({"SET AAAA": "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG"})
    ann = await server.plain("ann", "table --rules tv")
    bob = await server.screen("bob", f"join {(await ann.expect('join ([A-Z]{5})'))[1]}")
    await ann.expect("ANN and BOB")
    await ann.reply("menu", "start")
    await ann.expect(r"Puzzle: [_ ]*[A-Z]")
    await bob.see("buzz when you know it")
    await bob.press("my guess", "your answer: my guess")
    await ann.expect("BOB buzzes")
    ann.send("buzz\n")
    await ann.expect("not your turn")
    board = saved_game(site, "ann").state.board
    await asyncio.sleep(0.7)
    assert saved_game(site, "ann").state.board == board
    await bob.press("\r", "You are out of this toss-up")
    await ann.expect("BOB is wrong")
    ann.send("the quick brown fox")
    await ann.expect("(?s)Puzzle: .*Puzzle: ")
    ann.send(" jumps over the lazy dog\n")
    await ann.expect(r"ANN banks \$1,000")
    assert "GUESS" not in ann.text


async def test_at_one_keyboard_each_seat_has_a_key_and_a_toss_up_resumes(site, server):
    site.configure(TOSSTIM=10)
    game = await server.screen("ann", "play --players ANN,BOB --rules short")
    await game.see(r"\[1\] ANN \[2\] BOB")
    await game.press("2", "BOB, your answer")
    server.stop()
    server.start()
    game = await server.screen("ann", "resume")
    await game.see("BOB, your answer")
    await game.press(game.answer + "\r", r"(?s)Round 1 of 2.*BOB, your move")


async def test_the_bonus_round_takes_any_number_of_tries_on_one_clock(site, server):
    site.configure(TOSSTIM=1.2)
    game = await server.plain("ann", "play --players ANN --rules short")
    while (prompt := await game.prompt()) != "letters":
        await game.reply(
            prompt, {"move": "solve", "category": "1", "letter": game.answer[0]}.get(prompt) or game.answer
        )
    await game.reply("letters", "BCDA")
    await game.reply("answer", "no")
    await game.prompt()
    deadline = saved_game(site, "ann").deadline
    for _ in range(5):
        await game.reply("answer", "no")
    await game.prompt()
    assert saved_game(site, "ann").deadline == deadline
    await game.reply("answer", game.answer)
    await game.expect("wins the jackpot")


@pytest.mark.parametrize(
    ("keys", "term", "slowness"), [({}, None, 1), ({"PLAIN": "TRUE"}, None, 2.5), ({}, "dumb", 2.5)]
)
async def test_a_toss_up_goes_at_the_pace_of_a_screen_reader_who_joins(site, server, keys, term, slowness):
    site.configure("bob", **keys)
    ann = await server.plain("ann", "table --rules tv")
    await server.plain("bob", f"join {(await ann.expect('join ([A-Z]{5})'))[1]}", term_type=term)
    await ann.expect("ANN and BOB")
    await ann.reply("menu", "start")
    await ann.expect("toss-up> ")
    assert saved_game(site, "ann").slowness == slowness


async def test_a_narrow_window_says_what_a_consonant_is_worth_after_the_final_spin(site, server):
    site.configure(TOSSTIM=5)
    game = await server.plain("ann", "play --players ANN --rules short")
    await game.play(stop_at="letter")
    each = saved_game(site, "ann").state.each
    await (await server.screen("ann", "resume", size=(40, 16))).see(rf"consonant for \${each:,}, or a vowel")
