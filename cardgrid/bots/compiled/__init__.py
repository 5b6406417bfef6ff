"""The simple bots in the kernel. They make the same moves as their twins in `cardgrid.bots`.

Each is in a file of the same name as its twin's. `knobs` turns a bot into numbers, `move_by_move`
plays any of them, and `threshold_round` is a faster way through a round in which every seat is a
threshold bot.
"""
