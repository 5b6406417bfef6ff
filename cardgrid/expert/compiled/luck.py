"""Playing a round while keeping count of each seat's luck.

A card's luck is the outlook with that card, less the mean outlook over the cards that could have
come. It averages zero however wrong the outlooks are. So a result less its luck has the same mean
as the result, and far less noise: training and rollouts both need fewer rounds that way.
"""

from typing import Any

import numpy as np

from cardgrid.expert import columns, encoding
from cardgrid.expert.compiled import evaluate, policy
from cardgrid.expert.compiled.memory import Brain, Pad, i64
from cardgrid.expert.network import CERTAIN, POINT
from cardgrid.kernel.compiling import compiled, inlined
from cardgrid.kernel.moves import DRAW, TAKE, apply, score
from cardgrid.kernel.table import DOWN, Table, branch, hide

MARGIN, CHANCE, HOPE = range(3)  # the lines of a ledger, each with one number for each seat
REVEALS = 32  # the final reveal is dealt this many times, and the results averaged


@compiled
def new_ledger() -> Any:
    """Each seat's luck so far, in margin and in chance; and its latest chance to win."""
    ledger = np.zeros((3, 8))
    ledger[HOPE] = 0.5
    return ledger


@compiled
def play(table: Table, brain: Brain, pad: Pad, move: int, ledger: Any) -> None:
    """Apply a move and enter its luck. The pad must be as `decide` left it for this table."""
    ledger[HOPE, pad.me] = pad.chance / CERTAIN
    reveals = move < DRAW and table.cells[pad.me, move % 12] == DOWN
    card = i64(table.hidden[pad.me, move % 12])
    apply(table, move)
    if move == DRAW:
        _enter(pad, encoding.DRAWABLE, evaluate.code(table, table.drawn), ledger)
    elif reveals:
        _value_reveals(brain, pad, move)
        _enter(pad, encoding.UNSEEN, evaluate.code(table, card), ledger)


@compiled
def settle(table: Table, brain: Brain, pad: Pad, outcome: Any, power: float) -> None:
    """Each seat's mean margin and chance at the end of a round. It deals hidden cards afresh.

    `power` is `Correction.deal`, or 1 for the network's own chances.
    """
    players, chances, seed = table.players, np.zeros(8), table.state
    evaluate.look(table, pad)
    outcome[:] = 0
    for reveal in range(REVEALS):
        hide(table, branch(seed, reveal))
        score(table)
        everyone = 0
        for seat in range(players):
            everyone += table.scores[seat]
            table.totals[seat] += table.scores[seat]
        evaluate.next_round(table, brain, pad, chances)
        if power != 1:
            chances **= power
            chances /= chances.sum()
        for seat in range(players):
            table.totals[seat] -= table.scores[seat]
            rivals = (everyone - table.scores[seat]) / (players - 1)
            outcome[MARGIN, seat] += (rivals - table.scores[seat]) / REVEALS
            outcome[CHANCE, seat] += chances[seat] / REVEALS


@inlined
def _value_reveals(brain: Brain, pad: Pad, move: Any) -> None:
    """As `expert.policy.by_card`."""
    slot, in_hand = move % 12, policy.in_hand(pad)
    beside = policy.others(pad, slot)
    for card in range(columns.VALUES):
        stays, goes = (card, in_hand) if move < TAKE else (in_hand, card)
        after = policy.placed(pad, beside, stays)
        evaluate.queue(
            brain, pad, card, slot & 3, after, stays if after == columns.CLEARED else goes
        )
    evaluate.finish(brain, pad, i64(columns.VALUES))
    for card in range(columns.VALUES):
        pad.by_card[card, MARGIN], pad.by_card[card, CHANCE] = evaluate.result(pad, card)


@inlined
def _enter(pad: Pad, pool: Any, card: Any, ledger: Any) -> None:
    """What the mover gains, the rivals lose: margin equally, and chance by what they had."""
    players, cards, margin, chance, hopes = pad.seen[encoding.PLAYERS], 0, 0.0, 0.0, 0.0
    for other in range(columns.VALUES):
        count = pad.seen[pool + other]
        margin += count * (pad.by_card[card, MARGIN] - pad.by_card[other, MARGIN]) / POINT
        chance += count * (pad.by_card[card, CHANCE] - pad.by_card[other, CHANCE]) / CERTAIN
        cards += count
    for seat in range(players):
        hopes += ledger[HOPE, seat] * (seat != pad.me)
    for seat in range(players):
        mine = seat == pad.me
        ledger[MARGIN, seat] += margin / cards * (1 if mine else -1 / (players - 1))
        ledger[CHANCE, seat] += chance / cards * (1 if mine else -ledger[HOPE, seat] / hopes)
