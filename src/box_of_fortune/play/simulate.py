"""Computers against each other, with no table, no clock and nothing stored."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct

from ..game import moves
from ..game.computer import decide, race
from ..game.engine import step
from ..game.pieces import Seat
from ..game.state import Options, new_game
from ..game.view import view_of
from ..puzzles.dictionaries import vocabulary
from ..puzzles.file import PuzzleFile


class Tally(Struct):
    level: str
    wins: int = 0
    solved: int = 0
    wrong_answers: int = 0


def simulate(file: PuzzleFile, rules: str, levels: list[str], games: Iterable[int], rng: Random) -> list[Tally]:
    """A game stops once it has a winner: the bonus round decides nothing."""
    tallies = [Tally(level) for level in levels]
    for game in games:
        order = tallies[game % len(tallies) :] + tallies[: game % len(tallies)]  # each starts as often
        state = new_game(rules, Options(), [Seat(tally.level, tally.level) for tally in order])
        while not state.winners:
            if state.phase == "deal":
                state, _ = step(state, moves.Deal(file[rng.randrange(len(file))]), rng)
                continue
            view, words = view_of(state), vocabulary(file.language or state.alphabet.language)
            levels_in = {seat: state.seats[seat].level for seat in state.to_move}
            move = race(view, levels_in, words, rng) if state.is_race else decide(view, state.player.level, words, rng)
            state, _ = step(state, move, rng)
        for number, (tally, seat) in enumerate(zip(order, state.seats, strict=True)):
            tally.wins += number in state.winners
            tally.solved += seat.solved
            tally.wrong_answers += seat.wrong_answers
    return tallies
