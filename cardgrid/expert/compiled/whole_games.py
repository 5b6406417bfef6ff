"""Whole games of the expert against itself, to hold its chances against who really wins."""

from typing import Any

import numpy as np

from cardgrid.expert.compiled import evaluate, luck, policy
from cardgrid.expert.compiled.memory import Brain, Pad, i64
from cardgrid.expert.network import CERTAIN
from cardgrid.kernel.compiling import compiled, entry
from cardgrid.kernel.moves import over, score
from cardgrid.kernel.table import NOBODY, Table, branch, deal

EVERY = 7  # moves between two moments that are noted
# A moment is one row: two facts, then three blocks with a number for each seat.
GAME, MOVER, RAW, WON, LUCK, WIDTH = 0, 1, 2, 10, 18, 26


@compiled
def end_round(table: Table, brain: Brain, pad: Pad, ledger: Any, chances: Any) -> bool:
    """Score a round as it was dealt, and enter the luck of its reveal. Is the game over?"""
    score(table)
    scores, outcome = table.scores.copy(), luck.new_ledger()
    luck.settle(table, brain, pad, outcome, 1.0)
    for seat in range(table.players):
        table.totals[seat] += scores[seat]
    ended = evaluate.next_round(table, brain, pad, chances)
    for seat in range(table.players):
        ledger[luck.CHANCE, seat] += chances[seat] - outcome[luck.CHANCE, seat]
        ledger[luck.HOPE, seat] = chances[seat] + 1e-6
    return ended


@compiled
def _note(table: Table, game: int, mover: int, chances: Any, ledger: Any, row: Any) -> int:
    row[GAME], row[MOVER] = game, mover
    for seat in range(table.players):
        row[RAW + seat], row[LUCK + seat] = chances[seat], ledger[luck.CHANCE, seat]
    return 1


@entry
def moments(table: Table, brain: Brain, pad: Pad, seed: Any, game: int, out: Any) -> int:
    """Play `Game(seed=branch(seed, game))`, note its moments in `out`, and count them.

    A moment has the network's RAW chances, each seat's part of the win, and the LUCK still to
    come. Those before a deal have no MOVER.
    """
    ledger, chances, players = luck.new_ledger(), np.zeros(8), table.players
    table.totals[:], table.closer = 0, NOBODY
    count, moves, rounds, ended = 0, game, 0, False
    while not ended:
        deal(table, branch(branch(seed, game), rounds), table.closer)
        while not over(table):
            moves, mover = moves + 1, table.turn
            noted = moves % EVERY == 0 and count < len(out)
            if noted:
                evaluate.look(table, pad)
                for seat in range(players):
                    chances[seat] = evaluate.standing(brain, pad, seat, mover)[1] / CERTAIN
            move = policy.decide(table, brain, pad, policy.FULL_STRENGTH)
            if noted:
                chances[mover] = pad.chance / CERTAIN
                count += _note(table, game, mover, chances, ledger, out[count])
            luck.play(table, brain, pad, move, ledger)
        rounds, ended = rounds + 1, end_round(table, brain, pad, ledger, chances)
        if not ended and count < len(out):
            count += _note(table, game, i64(NOBODY), chances, ledger, out[count])
    for row in out[:count]:
        for seat in range(players):
            row[WON + seat] = chances[seat]
            row[LUCK + seat] = ledger[luck.CHANCE, seat] - row[LUCK + seat]
    return count
