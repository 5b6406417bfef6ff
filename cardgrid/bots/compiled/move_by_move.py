"""The bots of `cardgrid.bots`, move for move. A bot is a row of numbers: see `knobs`."""

from typing import Any

from cardgrid.bots.compiled.at_random import random_move
from cardgrid.bots.compiled.counting import counter_move
from cardgrid.bots.compiled.knobs import COUNTER, GUIDE, RANDOM
from cardgrid.bots.compiled.rule_based import rule_move
from cardgrid.bots.compiled.strategy import guide_move
from cardgrid.kernel.compiling import lean
from cardgrid.kernel.moves import CLEAR, FLIP, KEEP, opening
from cardgrid.kernel.table import DOWN, NOBODY, Table, u64
from cardgrid.kernel.vectors import lowest_bit, where


@lean
def choose(table: Table, bots: Any, bot: int) -> Any:
    """The code of the move that the bot in row `bot` of `bots` makes for the mover."""
    knobs, row = bots[u64(bot)], table.cells[u64(table.turn)]
    if knobs[0] == RANDOM:
        return random_move(table, row, u64(knobs[1]))
    if table.pending != NOBODY:
        return KEEP if row[u64(table.pending)] < 0 else CLEAR
    if knobs[0] == GUIDE:
        return guide_move(table, row, knobs)
    if opening(table):
        return FLIP + lowest_bit(where(row, DOWN))
    if knobs[0] == COUNTER:
        return counter_move(table, row, knobs[1])
    return rule_move(table, row, knobs[1], knobs[2], knobs[3], knobs[4])
