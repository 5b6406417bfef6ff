"""The game itself, immutable and in the standard library only.

Read it in this order: rules, grid, moves, position, turns, scoring, dealer, game.
`validation` refuses positions that cannot be, and `save_format` and `saves` keep games in files.
"""
