"""A move played out to the end of the round or of the game, as the truth about its value."""

from typing import Any

import numpy as np

from cardgrid.expert.compiled import final_turn, luck, policy
from cardgrid.expert.compiled.memory import Brain, Pad
from cardgrid.expert.compiled.whole_games import end_round
from cardgrid.kernel.compiling import entry
from cardgrid.kernel.moves import over
from cardgrid.kernel.table import Table, branch, copy, deal, hide


@entry
def play_out(
    start: Table, table: Table, brain: Brain, pad: Pad, first: int, how: Any, seed: Any
) -> Any:
    """Deal afresh and play `first`. The mover's margin and chance at the end, less luck.

    `how` says: whether to play on to the game's end, where the chance is a part of the win and
    there is no margin; whether this round's final turn is calculated; and `luck.settle`'s power.
    """
    (whole, calculates, power), me = how, start.turn
    ledger, outcome, rounds, forced = luck.new_ledger(), np.zeros((3, 8)), 0, True
    copy(start, table)
    hide(table, seed)
    while True:
        while not over(table):
            move = policy.decide(table, brain, pad, policy.FULL_STRENGTH)
            final = (table.turn + 1) % table.players == table.closer
            if calculates and final and rounds == 0 and not forced:
                move = final_turn.choose(table, brain.duel)
            luck.play(table, brain, pad, first if forced else move, ledger)
            forced = False
        if not whole:
            luck.settle(table, brain, pad, outcome, power)
        if not whole or end_round(table, brain, pad, ledger, outcome[luck.CHANCE]):
            return outcome[:2, me] - ledger[:2, me]
        rounds += 1
        deal(table, branch(seed, rounds), table.closer)
