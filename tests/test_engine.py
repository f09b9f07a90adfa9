"""The rules, one at a time, and properties that hold for any run of moves."""

from collections import Counter
from functools import partial
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from box_of_fortune.errors import Refusal
from box_of_fortune.game import engine, events, moves
from box_of_fortune.game.alphabets import LATIN
from box_of_fortune.game.board import LARGEST_BOARD, Puzzle, placed, rows_on
from box_of_fortune.game.moves import aimed_distance
from box_of_fortune.game.pieces import Prize, Seat
from box_of_fortune.game.rules import PRIZE_SPACE, RULE_SETS, wheel_of_round
from box_of_fortune.game.state import Options, State, new_game
from box_of_fortune.game.view import view_of

TEXT = "SALT & PEPPER SHAKERS"
CANOE = Prize("A CANOE", 1500, "It floats.")


class my:
    """Moves for whichever seat is to play: `step` below fills the seat in."""

    Spin, Choose, Call, Answer, Decide = (
        partial(kind, -1) for kind in (moves.Spin, moves.Choose, moves.Call, moves.Answer, moves.Decide)
    )


def step(state, move, rng):
    return engine.step(state, replace(move, seat=state.turn) if getattr(move, "seat", 0) == -1 else move, rng)


class Game:
    def __init__(self, rules="box", seats=2, **options):
        self.state = new_game(rules, Options(**{"botch_odds": 1} | options), [Seat(f"P{n}") for n in range(seats)])
        self.rng = Random(1)
        self.deal()

    def do(self, move):
        self.state, self.events = step(self.state, move, self.rng)

    def deal(self, text=TEXT):
        self.do(moves.Deal(Puzzle(text, "THINGS"), CANOE))

    def until(self, move, wanted):
        """Make the move with the first seed that gives the wanted outcome."""
        outcomes = (step(self.state, move, Random(seed)) for seed in range(20_000))
        self.state, self.events = next(outcome for outcome in outcomes if wanted(*outcome))

    def land(self, space):
        if space == "PRIZE":
            self.state.position = 20  # from here it is reached after either number of laps
            self.state.prize_showing = True
        self.until(my.Spin(), lambda state, _: state.stake == space)

    def win(self, letter, space=500):
        self.land(space)
        self.do(my.Call(letter))

    def answer(self, text=TEXT):
        self.do(my.Choose("answer"))
        self.do(my.Answer(text))

    def solve_rounds(self, number):
        for _ in range(number):
            if self.state.phase == "deal":
                self.deal()
            self.answer()

    def money(self):
        return [(seat.money, seat.total) for seat in self.state.seats]


def test_a_consonant_pays_for_each_time_and_a_vowel_costs_the_same_however_many():
    game = Game()
    game.win("P", 600)
    assert game.money() == [(1800, 0), (0, 0)]
    game.do(my.Choose("vowel"))
    game.do(my.Call("e"))
    assert (game.money()[0], game.state.turn) == ((1550, 0), 0)
    assert view_of(game.state).board == "____ & PEPPE_ ____E__"


@pytest.mark.parametrize("letter", ["Z", "P"])
def test_a_miss_or_a_letter_called_before_passes_the_turn(letter):
    game = Game()
    game.win("P")
    game.win(letter)
    assert (game.state.turn, game.money()[0]) == (1, (1500, 0))


@pytest.mark.parametrize("move", [my.Call("A"), my.Call("TT"), my.Call(""), my.Spin(), my.Choose("answer")])
def test_after_a_spin_only_a_consonant_will_do(move):
    game = Game()
    game.land(500)
    with pytest.raises(Refusal):
        game.do(move)
    game.do(my.Call("y"))
    assert game.state.called == "Y"


def test_bankrupt_takes_the_round_and_the_prize_but_not_the_bank():
    game = Game(seats=1, prize_odds=1)
    game.answer()
    game.deal()
    game.win("P")
    game.win("S", "PRIZE")
    assert game.state.player.has_prize
    game.land("BANKRUPT")
    game.answer()
    assert game.money() == [(0, 400)]


def test_a_prize_needs_a_letter_that_is_there_and_adds_its_value():
    game = Game(seats=1, prize_odds=1)
    assert game.state.prize is None
    game.answer()
    game.deal()
    game.win("Z", "PRIZE")
    assert not game.state.player.has_prize
    game.win("S", "PRIZE")
    assert "PRIZE" not in game.state.wheel()
    game.answer()
    assert game.money() == [(0, 1700)]


def test_the_prize_square_changes_with_each_lap():
    game = Game(seats=1, prize_odds=1)
    game.answer()
    game.deal()
    for seed in range(30):
        state, (spun, *_) = step(game.state, my.Spin(), Random(seed))
        assert (state.wheel()[PRIZE_SPACE] == "PRIZE") == (spun.distance // 24 % 2 == 0)


def test_a_box_free_spin_is_earned_once_a_round_and_does_not_undo_bankrupt():
    game = Game()
    game.win("P")
    game.win("S", "FREE SPIN")
    assert game.state.player.free_spins == 1
    assert "FREE SPIN" not in game.state.wheel()
    game.land("BANKRUPT")
    assert game.state.phase == "free spin"
    game.do(my.Decide(True))
    assert (game.state.turn, game.state.player.free_spins, game.money()[0]) == (0, 0, (0, 0))


def test_a_box_free_spin_is_not_won_by_a_miss():
    game = Game()
    game.win("Z", "FREE SPIN")
    assert (game.state.seats[0].free_spins, game.state.turn) == (0, 1)


def test_winwheel_collects_a_free_spin_on_landing_and_banks_the_top_scorers():
    game = Game("winwheel", seats=3)
    game.land("FREE SPIN")
    assert (game.state.player.free_spins, game.state.phase) == (1, "move")
    game.win("T")
    game.answer("NO")
    assert (game.state.turn, game.state.seats[0].free_spins) == (1, 1)  # a free spin does not cover a wrong answer
    game.win("L")
    game.answer("NO")
    game.answer()
    assert game.money() == [(0, 500), (0, 500), (0, 0)]


@pytest.mark.parametrize("rules", ["box", "winwheel"])
def test_a_vowel_is_not_offered_on_credit(rules):
    game = Game(rules)
    assert view_of(game.state).choices == ("spin", "solve")
    with pytest.raises(Refusal, match="250"):
        game.do(my.Choose("vowel"))


def test_comal_takes_the_turn_of_whoever_tries_a_vowel_on_credit():
    game = Game("comal")
    game.do(my.Choose("vowel"))
    assert (game.state.turn, game.money()) == (1, [(0, 0), (0, 0)])


@pytest.mark.parametrize(
    ("typed", "right"),
    [("salt and pepper-shakers!", True), ("SALT&PEPPERSHAKERS", True), ("SALT & PEPER SHAKERS", False)],
)
def test_an_answer_ignores_all_but_spelling(typed, right):
    game = Game()
    game.answer(typed)
    assert (game.state.phase == "deal") == right


def test_moves_stop_being_offered_when_their_letters_are_gone():
    game = Game(seats=1)
    game.answer()
    game.deal("TOOT")
    game.win("T")
    assert events.Exhausted("consonants") in game.events
    assert view_of(game.state).choices == ("vowel", "solve")
    game.do(my.Choose("vowel"))
    game.do(my.Call("O"))
    assert events.Exhausted("vowels") in game.events
    assert view_of(game.state).choices == ("solve",)


def test_a_round_that_nobody_can_afford_to_go_on_with_gives_hints():
    game = Game(seats=1)
    game.answer()
    game.deal("TOOT")
    game.win("T")
    game.state.seats = (replace(game.state.player, money=0),)
    for guess in ("TAAT", "TEET", "TUUT"):
        game.answer(guess)
    assert view_of(game.state).board == "TOOT"


def test_backing_out_of_a_prompt_is_allowed_once():
    game = Game()
    for phase in ("answer", "move", "answer"):
        game.do(my.Choose(phase))
    with pytest.raises(Refusal):
        game.do(my.Choose("move"))


def test_the_starting_seat_rotates():
    game, starters = Game(seats=3), []
    for _ in range(4):
        starters.append(game.state.turn)
        game.answer()
        game.deal()
    assert starters == [0, 1, 2, 0]


@pytest.mark.parametrize(("bonus", "jackpot", "total"), [(True, 27_000, 4400), (False, 25_000, 400)])
def test_the_first_botch_feeds_the_jackpot_and_the_rest_the_solver(bonus, jackpot, total):
    game = Game(seats=1, botch_odds=2, botch_bonus=bonus)
    for botches in (0, 3):
        game.do(my.Choose("answer"))
        game.until(
            my.Answer(TEXT), lambda _, happened, n=botches: sum(isinstance(e, events.Botched) for e in happened) == n
        )
        game.deal()
    assert (game.state.jackpot, game.state.player.total) == (jackpot, total)


def test_botches_come_at_their_odds_five_at_most_and_once_unpaid_at_odds_of_one():
    game = Game(botch_odds=2)
    game.do(my.Choose("answer"))
    runs = (step(game.state, my.Answer(TEXT), Random(seed))[1] for seed in range(2000))
    botches = Counter(sum(isinstance(event, events.Botched) for event in happened) for happened in runs)
    assert max(botches) == 5
    assert 900 < botches[0] < 1100
    game = Game(botch_odds=1)
    game.answer()
    assert [event for event in game.events if isinstance(event, events.Botched)] == [events.Botched(1, 0, None, 25_000)]


def test_a_box_tie_is_played_off_among_the_tied():
    game = Game(seats=3)
    game.solve_rounds(5)
    assert events.Tied((0, 1), None) in game.events
    game.deal()
    assert (game.state.round, game.state.turn) == (6, 1)
    game.answer("NO")
    game.answer()
    assert game.state.winners == (0,)


def test_a_comal_tie_is_drawn_by_lot_and_a_winwheel_tie_is_shared():
    game = Game("comal")
    game.solve_rounds(3)
    game.deal()
    game.do(my.Choose("answer"))
    assert {step(game.state, my.Answer(TEXT), Random(seed))[0].winners for seed in range(20)} == {(0,), (1,)}
    game = Game("winwheel")
    game.solve_rounds(6)
    assert (game.state.phase, game.state.winners) == ("over", (0, 1))


def test_the_box_bonus_round():
    game = Game(seats=1, attempts=2)
    game.solve_rounds(5)
    game.deal()
    assert view_of(game.state).board == "S_LT & _E__ER S___ERS"
    for picks in ("PHK", "PHKR", "BBC1A", "PHK1A", "PHKAЖ", "PPKA", "PHAO", "PHKAB"):
        with pytest.raises(Refusal):
            game.do(my.Call(picks))
    game.do(my.Call("p, h, z a"))
    game.do(my.Answer("NO"))
    assert step(game.state, my.Answer("NO"), game.rng)[0].phase == "over"
    game.do(my.Answer(TEXT))
    assert game.money() == [(0, 26_000)]


def test_the_comal_bonus_round_gives_nothing_and_one_try():
    game = Game("comal", seats=1)
    game.solve_rounds(4)
    game.deal()
    assert game.state.called == ""
    game.do(my.Call("RSTLNE"))
    assert step(game.state, my.Answer(TEXT), game.rng)[0].player.total == 10_800
    game.do(my.Answer("NO"))
    assert game.state.phase == "over"


def test_the_wheels_are_as_specified():
    def wheels(rules):
        return [wheel_of_round(rules, number + 1, False) for number in range(RULE_SETS[rules].length)]

    def dollars(wheel):
        return [space for space in wheel if isinstance(space, int)]

    assert {len(wheel) for rules in RULE_SETS for wheel in wheels(rules)} == {24}
    assert [(min(dollars(w)), max(dollars(w))) for w in wheels("box")] == [
        (150, top) for top in (1000, 2500, 3500, 5000, 5000)
    ]
    assert {(min(dollars(w)), max(dollars(w)), w.count("BANKRUPT"), w.count("FREE SPIN")) for w in wheels("comal")} == {
        (200, 1000, 1, 0)
    }
    assert [wheel.count("BANKRUPT") for wheel in wheels("box") + wheels("winwheel")] == [
        1,
        1,
        2,
        2,
        2,
        1,
        1,
        2,
        2,
        2,
        2,
    ]
    assert [wheel.count("FREE SPIN") for wheel in wheels("winwheel")] == [1, 1, 0, 0, 0, 0]
    sums = [sum(dollars(wheel)) for wheel in wheels("winwheel")]
    assert sums == sorted(set(sums))


def test_strength_aims_only_with_aiming_on_and_never_for_certain():
    def misses(aiming):
        state = Game(aiming=aiming).state
        return Counter(step(state, my.Spin(4), Random(seed))[1][0].distance - aimed_distance(4) for seed in range(1000))

    aimed, blind = misses(True), misses(False)
    assert 500 < aimed[-1] + aimed[0] + aimed[1] < 700
    assert max(map(abs, aimed)) == 3
    assert len(blind) == 24
    assert max(blind.values()) < 70


@given(st.lists(st.text("AB-", min_size=1, max_size=26), min_size=1, max_size=12).map(" ".join))
def test_a_text_that_fits_has_a_tile_for_every_letter_in_reading_order(text):
    rows = placed(text, LARGEST_BOARD)
    assert bool(rows) == bool(rows_on(text, LARGEST_BOARD))
    if rows:
        assert "".join(text[at] for _, _, row in rows for at in row).replace(" ", "") == text.replace(" ", "")
        assert all(0 <= number < 4 and 0 <= first <= 24 - len(row) for number, first, row in rows)


def random_move(state, rng):
    if state.phase == "deal":
        return moves.Deal(Puzzle(rng.choice([TEXT, "JACK-IN-THE-BOX", "DON'T QUIZ MY WALRUS"]), "ANY"), CANOE)
    letters = "".join(rng.sample(LATIN.letters, rng.choice([1, 1, 1, 4, 6])))
    answer = state.text if rng.random() < 0.25 else "WRONG"
    choice = my.Choose(rng.choice(["vowel", "answer", "move"]))
    options = [
        my.Spin(),
        my.Call(letters),
        choice,
        my.Answer(answer),
        my.Decide(rng.random() < 0.5),
        moves.TimeOut(),
    ]
    return rng.choices(options, [8, 12, 3, 3, 3, 1])[0]


@pytest.mark.parametrize("seed", range(60))
def test_any_run_of_moves_keeps_the_money_right_and_the_answer_out_of_sight(seed):
    rng = Random(seed)
    rules, seats = list(RULE_SETS)[seed % 3], rng.randint(1, 6)
    state = new_game(rules, Options(botch_odds=2), [Seat(f"P{n}") for n in range(seats)])
    money, totals, prize_holder, jackpot, stake = [0] * seats, [0] * seats, None, state.jackpot, 0
    while state.phase != "over":
        before, frozen, move = state, msgspec.json.encode(state), random_move(state, rng)
        try:
            state, happened = step(before, move, rng)
        except Refusal:
            continue
        finally:
            assert msgspec.json.encode(before) == frozen
        # The ledger follows the manual, from the move and the puzzle, not from what the engine says it paid.
        seat = before.turn
        if isinstance(move, moves.Spin):
            stake = state.wheel()[state.position]
            if stake == "BANKRUPT":
                money[seat], prize_holder = 0, None if prize_holder == seat else prize_holder
        elif isinstance(move, moves.Call) and before.phase == "vowel":
            money[seat] -= 250
        elif isinstance(move, moves.Call) and before.phase == "consonant" and move.letters not in before.called:
            found = before.text.count(move.letters)
            money[seat] += found * stake if isinstance(stake, int) else 0
            prize_holder = seat if found and stake == "PRIZE" else prize_holder
        elif move == my.Answer(before.text) and before.in_bonus:
            totals[seat] += jackpot
        elif move == my.Answer(before.text):
            botches = sum(isinstance(event, events.Botched) for event in happened)
            jackpot += 1000 * before.round * min(botches, 1)
            totals[seat] += 1000 * before.round * max(botches - 1, 0)
            if rules == "winwheel":
                totals = [total + won * (won == max(money)) for total, won in zip(totals, money, strict=True)]
            else:
                totals[seat] += max(money[seat] + 1500 * (prize_holder == seat), 200)
            money, prize_holder = [0] * seats, None
        assert [(seat.money, seat.total) for seat in state.seats] == list(zip(money, totals, strict=True))
        assert min(money) >= 0
        if state.phase not in ("deal", "over"):
            view = view_of(state)
            assert set(view.board) & set(LATIN.letters) <= set(state.called)
            assert "_" not in view.board or state.text not in repr((replace(view, record=()), happened))
            assert len(view.record) == state.round - 1 + state.in_bonus  # earlier rounds may have had this text
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state


def test_a_move_by_the_wrong_seat_is_refused():
    with pytest.raises(Refusal, match="P0's turn"):
        Game().do(moves.Spin(1))


def test_a_letter_of_another_script_is_no_call_and_no_answer():
    game = Game()
    game.land(500)
    with pytest.raises(Refusal):
        game.do(my.Call("Т"))
    game.do(my.Call("T"))
    with pytest.raises(Refusal, match="Latin letters"):
        game.answer("САЛТ")


@pytest.mark.parametrize("dealt", [False, True])
def test_after_a_late_correction_the_highest_total_wins(dealt):
    game = Game(attempts=1)
    game.solve_rounds(5)
    if dealt:
        game.deal()
    game.do(moves.SetTotal(1, 9000))
    if not dealt:
        game.deal()
        assert game.state.turn == 1
    game.do(my.Call("BCDA"))
    game.do(my.Answer("NO"))
    assert (game.state.phase, game.state.winners) == ("over", (1,))


def test_in_the_daily_only_misses_cost_lives_and_each_hidden_letter_pays_more_than_any_call():
    game = Game("daily", seats=1)
    game.land("BANKRUPT")
    assert game.state.tries == 5
    game.win("Z")
    assert game.state.tries == 4
    at_once = step(step(game.state, my.Choose("answer"), game.rng)[0], my.Answer(TEXT), game.rng)[0].player.total
    game.win("P", max(space for space in game.state.wheel() if isinstance(space, int)))
    game.answer()
    assert (at_once, game.state.player.total) == (17_000, 14_000 + 3 * 950)
