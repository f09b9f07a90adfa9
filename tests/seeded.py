"""`vanna` with its luck fixed by the first argument, so that a test meets the same spins and puzzles on every run."""

import random
import sys

from box_of_fortune.cli.main import main
from box_of_fortune.play import matches, referee

seed = sys.argv.pop(1)
for source in (random, matches._rng, referee._rng):
    source.seed(seed)
main()
