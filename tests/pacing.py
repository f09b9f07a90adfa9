"""How long a person waits in the game that Play starts, added up from its animations with no clock."""

from random import Random

from harness import ROOT

from box_of_fortune.game import moves
from box_of_fortune.game.alphabets import LATIN
from box_of_fortune.game.computer import decide
from box_of_fortune.game.engine import step
from box_of_fortune.game.pieces import Seat
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.game.view import view_of
from box_of_fortune.puzzles.dictionaries import vocabulary
from box_of_fortune.puzzles.file import PuzzleFile
from box_of_fortune.puzzles.prizes import read_prizes
from box_of_fortune.screens.banter import Banter
from box_of_fortune.screens.full.animations import Animation
from box_of_fortune.screens.full.pace import Pace
from box_of_fortune.screens.full.picture import GamePicture
from box_of_fortune.terminal.canvas import Canvas


def persons_move(state, rng, solves_at):
    """Calls common letters, buys vowels last, and sees the answer once so much of it shows."""
    view = view_of(state)
    shown = 1 - view.board.count("_") / sum(map(str.isalpha, state.text))
    if state.phase == "move":
        if shown >= solves_at or view.choices == ("solve",):
            return moves.Choose(0, "answer")
        return moves.Spin(0) if "spin" in view.choices else moves.Choose(0, "vowel")
    if state.phase == "vowel":
        return moves.Call(0, next(letter for letter in "EAOIU" if letter not in state.called))
    if state.phase == "consonant":
        common = [
            letter for letter in LATIN.commonest_first if letter in LATIN.consonants and letter not in state.called
        ]
        return moves.Call(0, rng.choice(common[:4]))
    if state.phase == "answer":
        return moves.Answer(0, state.text if shown >= solves_at else "NO IDEA")
    return moves.Decide(0, True)


def waits(games, solves_at):
    """Seconds from each move that ends the person's turn to their next prompt."""
    bank = PuzzleFile((ROOT / "var/puzzles/VANNA.DAT").read_bytes(), "VANNA.DAT")
    prizes, rng, found = read_prizes((ROOT / "var/puzzles/VANNA.PRZ").read_bytes(), "")[0], Random(1), []
    for _ in range(games):
        state = new_game("box", Options(), [Seat("ANN"), Seat("DOT", "easy"), Seat("CHIP", "medium")])
        picture, pace, waited, away = GamePicture(Canvas(), view_of(state), False), Pace(), 0, False
        while not state.winners:
            before = view_of(state)
            if state.to_move == (0,):
                found += [waited] * away
                waited, away, move = 0, False, persons_move(state, rng, solves_at)
            elif state.to_move:
                away, move = True, decide(before, state.player.level, vocabulary("en"), rng)
            else:
                away, move = state.round > 0, moves.Deal(bank[rng.randrange(len(bank))], rng.choice(prizes))
            state, happened = step(state, move, rng)
            animation = Animation(picture, before, view_of(state), Banter(""), lambda: None, False)
            waited += sum(pace.apply(animation.play(tuple(happened)), before)) if happened else 0
    return sorted(found)
