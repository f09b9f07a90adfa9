"""Games in progress: who sits where, dealing, clocks, saving and what becomes of the result."""
