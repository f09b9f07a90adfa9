"""How long a person waits for their next prompt in the game that Play starts, at SPEED=1, by the clock.

waits.py [SECONDS]. Many play at once over SSH, as someone would who sees the answer once 70% of it shows.
"""

import asyncio
import re
import sys
import time
from random import Random

import load
from harness import saved_game

PLAYERS = 40
PROMPT = r"ANN, (your move|call a consonant|which vowel|your answer|use your free spin|pick)|FINAL SCORES"


def reply(prompt, game, state, rng):
    left = [letter for letter in "ETAONRISHLDCGUMPBFYWKVZJXQ" if letter not in state.called]
    if prompt == "your move":
        can_spin, can_buy = "[S]" in game.text, "[V]" in game.text
        shown = sum(map(str.isalpha, state.board)) / sum(map(str.isalpha, state.text))
        return "a" if shown >= 0.7 or not (can_spin or can_buy) else "s\r" if can_spin else "v"
    if prompt == "your answer":
        return state.text + "\r"
    if prompt == "which vowel":
        return next(letter for letter in left if letter in "AEIOU") + "\r"
    return rng.choice([letter for letter in left if letter not in "AEIOU"][:4]) + "\r" if "consonant" in prompt else "y"


async def play(subject, number, waits):
    rng = Random(number)
    while True:
        game = await subject.server.screen(f"p{number}", "play --players ANN --bots easy,medium")
        prompt = (await game.see(PROMPT))[1]
        while prompt not in (None, "pick"):
            sent, seen = time.perf_counter(), len(game.raw)
            game.send(reply(prompt, game, saved_game(subject.site, f"p{number}").state, rng))
            await game.until(lambda game=game, seen=seen: len(game.raw) > seen)
            await asyncio.sleep(0.1)
            found = await game.until(lambda game=game: re.search(PROMPT + "|Bonus round", game.text), patience=120)
            prompt = None if "Bonus round" in game.text else found[1]
            # The turn had ended if a computer has played since, or a new round has begun.
            if prompt and re.search(rb"playing|starts|solves", game.raw[seen:]):
                waits.append(time.perf_counter() - sent)
        game.drop()


async def main(seconds):
    waits = []
    async with load.ours() as subject:
        players = [asyncio.create_task(play(subject, number, waits)) for number in range(PLAYERS)]
        done, playing = await asyncio.wait(players, timeout=seconds)
        for task in playing:
            task.cancel()
        assert not done, done.pop().exception()
    figures = [load.percentile(waits, share) for share in (0.5, 0.95, 1)]
    load.table(("waits", "median s", "p95 s", "longest s"), [(len(waits), *figures)])


if __name__ == "__main__":
    load.run(main(int(sys.argv[1]) if sys.argv[1:] else 180))
