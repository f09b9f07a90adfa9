"""The rules of play: no I/O, no clock, and randomness is passed in."""
