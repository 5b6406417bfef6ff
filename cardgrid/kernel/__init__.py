"""The game once more, compiled by numba. Here alone speed beats looks.

`table` is the state, `moves` the rules, `bots` the kit's bots move by move, `sprint` a whole round
of threshold bots at once, and `games` the entry point. Tests hold all of it equal to the engine.
"""
