"""A table as a pure machine: apply(table, sender, command, now, rng) gives the next table and some effects.

There is no I/O, clock, thread or global randomness here; `play` carries the effects out. Screens may import only
`commands`, `messages`, `view` and `names`, none of which holds an unsolved answer for a player.
"""
