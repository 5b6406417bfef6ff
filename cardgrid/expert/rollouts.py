"""Rollouts: deal the hidden cards afresh, and let the expert play every seat to the round's end.

The luck of each card is taken out of a result. That leaves the mean as it is, since luck averages
zero, and removes most of the noise. A rollout starts from a position, so it cannot know the real
face-down cards.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np

from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.grid import DOWN, trusted
from cardgrid.engine.moves import DRAW, MOVES, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.scoring import grid_score, with_doubling
from cardgrid.engine.turns import advance, reveals
from cardgrid.expert import values
from cardgrid.expert.chances import correction
from cardgrid.expert.encoding import spread
from cardgrid.expert.player import expert
from cardgrid.kernel import can_compile
from cardgrid.odds.cards import drawable

# Turns a second that a modest laptop can be counted on for.
_COMPILED, _PLAIN = 30_000, 400
_BATCH = 50  # rollouts: Python hears an interrupt only between two calls of the kernel


def affordable(position: Position, seconds: float) -> int:
    """How many rollouts fit in that time. It depends on the cards, never on the clock."""
    seats, fewest = len(position.grids), min(grid.count(DOWN) for grid in position.grids)
    turns = seats * (1.5 * fewest + (2 if position.closer is not None else 5))
    size = 1 + sum(position.rules.deck.values()) / 1000
    return int(seconds * (_COMPILED if _compiles(position) else _PLAIN) / turns / size)


def roll_out(
    position: Position, moves: Iterable[Move], count: int, seed: int, goal: str = "margin"
) -> dict[Move, Any]:
    """For each move, an array of `count` results for the mover: margins, or chances to win."""
    if goal == "margin":  # the round is played as if the game had just begun
        position = changed(position, totals=(position.rules.target - 100,) * len(position.grids))
    roll = _compiled if _compiles(position) else _plain
    return {move: roll(position, move, count, seed)[:, int(goal == "win")] for move in moves}


def _compiles(position: Position) -> bool:
    return can_compile() and spread(position.rules) == 14


def _compiled(position: Position, move: Move, count: int, seed: int) -> Any:
    from cardgrid.expert.compiled import rollouts
    from cardgrid.expert.compiled.player import weights
    from cardgrid.kernel.table import table_of

    (brain,), (pad,) = weights([expert()])
    tables, results = (table_of(position), table_of(position)), np.empty((count, 2))
    first, power = MOVES.index(move), correction(len(position.grids)).deal
    for done in range(0, count, _BATCH):
        part = results[done : done + _BATCH]
        rollouts.roll(*tables, brain, pad, first, power, np.uint64(seed), done, part)
    return results


def _plain(position: Position, move: Move, count: int, seed: int) -> Any:
    results = [_result(position, move, Random(branch(seed, number))) for number in range(count)]
    return np.array(results).reshape(count, 2)


def _result(position: Position, move: Move, random: Random) -> Any:
    me, rivals, bot, luck = position.turn, len(position.grids) - 1, expert(), np.zeros(2)
    while True:
        card = 0
        if reveals(position, move):
            pool = drawable(position) if move is DRAW else position.unseen()
            (card,) = _dealt(pool, 1, random)
            outlooks = values.card_outlooks(position, move)
            mean = np.average([outlooks[value] for value in pool], 0, list(pool.values()))
            luck += (outlooks[card] - mean) * (1 if position.turn == me else -1 / rivals)
        position = advance(position, move, card)
        if position.over:
            return np.mean([_revealed(position, me, random) for _ in range(8)], 0) - luck
        move = bot(position)


def _revealed(position: Position, me: int, random: Random) -> tuple[float, float]:
    cards = _dealt(position.unseen(), sum(grid.count(DOWN) for grid in position.grids), random)
    grids = [trusted([cards.pop() if c == DOWN else c for c in grid]) for grid in position.grids]
    rules, closer = position.rules, position.closer
    scores = with_doubling([grid_score(grid, rules) for grid in grids], closer, rules)
    totals = [total + score for total, score in zip(position.totals, scores, strict=True)]
    margin = (sum(scores) - scores[me]) / (len(scores) - 1) - scores[me]
    return margin, values.next_round(totals, closer, rules)[me]


def _dealt(pool: Counter[int], count: int, random: Random) -> list[int]:
    return pick(list(pool.elements()), count, random.getrandbits(64))[0]
