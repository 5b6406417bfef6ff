"""Rounds in which one expert forgets the buried discards, to measure what counting is worth."""

from typing import Any

import numpy as np

from cardgrid.expert.compiled import final_turn, luck, policy
from cardgrid.expert.compiled.memory import Brain, Pad
from cardgrid.kernel.compiling import compiled, entry
from cardgrid.kernel.moves import over
from cardgrid.kernel.table import NOBODY, ZERO, Table, branch, copy, deal, i64


@compiled
def forget(table: Table) -> None:
    """Count every card that is out of sight as unseen, and as one that could be drawn."""
    for place in range(table.discards - 1):
        table.unseen[table.discard[place] + ZERO] += 1
    for value in range(table.lowest + ZERO, table.highest + ZERO + 1):
        table.unseen[value] += table.piled[value]
        table.piled[value] = table.unseen[value] * table.reshuffled
    table.unseen_count = table.unseen.sum()
    table.left = max(1, table.left)  # an empty pile would be read off the discards


@entry
def margin(table: Table, vague: Table, brain: Brain, pad: Pad, seed: Any, number: int) -> Any:
    """The forgetful expert's margin in a first round, less its luck. Seats forget in turn."""
    ledger, outcome, me = luck.new_ledger(), np.zeros((3, 8)), number % table.players
    deal(table, branch(seed, number), i64(NOBODY))
    while not over(table):
        copy(table, vague)
        if table.turn == me:
            forget(vague)
        move = policy.decide(vague, brain, pad, policy.FULL_STRENGTH)
        if table.turn == me:
            policy.decide(table, brain, pad, policy.FULL_STRENGTH)  # luck needs the true odds
        if (table.turn + 1) % table.players == table.closer:
            if table.turn == me:  # the calculation wants a pile that fits the unseen cards
                vague.left, vague.reshuffled = vague.unseen_count - vague.downs.sum(), 0
            move = final_turn.choose(vague, brain.duel)
        luck.play(table, brain, pad, move, ledger)
    luck.settle(table, brain, pad, outcome, 1.0)
    return outcome[luck.MARGIN, me] - ledger[luck.MARGIN, me]
