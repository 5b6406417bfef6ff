"""The game itself, immutable and in the standard library only.

Read it in this order: rules, grid, moves, position, turns, scoring, dealer, game.
`possible` refuses positions that cannot happen, and `saves` is the file format.
"""
