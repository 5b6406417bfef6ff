"""The game itself, immutable and in the standard library only.

Read it in this order: rules, grid, moves, position, turns, scoring, dealer, game.
`validation` refuses positions that cannot be, and `beginning` checks what a game starts from.
`save_format` and `saves` keep games in files, and `real/` follows games played with real cards.
"""
