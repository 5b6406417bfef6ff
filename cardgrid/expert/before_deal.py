"""The network's chances before a deal, for many sets of totals at once.

On a table with no card seen, only a few of the rows that `features` notices depend on the totals.
The others are added up once.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from cardgrid.engine.grid import FRESH
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.expert import columns, encoding, features, network, vocabulary
from cardgrid.expert.features import _steps

_BATCH = 2_000  # sets of totals, which keeps the sums of rows to a few megabytes


def undealt(totals: Any, starter: int | None, rules: Rules) -> list[int]:
    """The view of a table on which no card has been seen yet."""
    card = min(rules.deck)
    fresh = Position([FRESH] * len(totals), [card], totals=totals, starter=starter, rules=rules)
    view = encoding.view_of(fresh)
    view[encoding.TOP] = columns.UNKNOWN
    for pool in (encoding.UNSEEN, encoding.DRAWABLE):
        view[pool + encoding.codes(rules)[card]] += 1
    return view


def raw_chances(totals: Any, starter: int | None, rules: Rules) -> Any:
    """Each seat's chance by the network alone, for each line of `totals`."""
    weights, chances = network.load(), np.empty(totals.shape)
    for me, notes in enumerate(_notes(totals.shape[1], starter, rules)):
        own = notes[features.COLUMNS + 4 * me]
        fixed = notes[features.ROWS :][: notes[features.COUNT]]
        fixed += [vocabulary.MY_COLUMN + own, notes[features.PAIR_ROW + columns.PAIR[own]]] * 3
        level = np.full((1, totals.shape[1]), 100 - rules.target)
        base = weights.first[fixed].sum(0, np.int16)
        base -= weights.first[np.ravel(_standing_rows(list(notes), me, level))].sum(0, np.int16)
        for done in range(0, len(totals), _BATCH):
            shifted, mine = totals[done : done + _BATCH] + level, list(notes)
            rows = _standing_rows(mine, me, shifted)
            rows += features.move_rows(mine, own, columns.UNKNOWN, notes[features.SCORE], 12)
            sums = np.tile(base, (len(shifted), 1))
            for row in rows:
                sums += weights.first[row]
            chance = network.margin_and_chance(0, *network.outputs(weights, sums))[1]
            chances[done : done + _BATCH, me] = chance / network.CERTAIN
    return chances


@lru_cache(maxsize=64)
def _notes(players: int, starter: int | None, rules: Rules) -> list[list[int]]:
    """What each seat notices when every total is 0."""
    view, every = undealt([0] * players, starter, rules), []
    for me in range(players):
        every.append([0] * features.SIZE)
        features.situation(view, me, 0, every[-1])
    return every


def _standing_rows(notes: list[Any], me: int, totals: Any) -> list[Any]:
    """`features._totals`, on arrays. All grids are alike, so the next seat is low and a threat."""
    score = notes[features.SCORE]
    rivals = 16 * np.roll(totals, -me, axis=1)[:, 1:] + score
    best, *behind = np.sort(rivals, axis=1).T
    notes[features.BEST], notes[features.MY_TOTAL] = best, 16 * totals[:, me]
    following, worst = rivals[:, 0], rivals.max(axis=1)
    return [
        *(vocabulary.RIVAL_TOTAL + _steps(total - best, 5, 0, 31) for total in behind),
        vocabulary.MY_TOTAL + _steps(16 * totals[:, me], 5, -20, 71),
        vocabulary.BEST_TOTAL + _steps(best, 5, -5, 71),
        vocabulary.BEST_RIVAL + 13 * 3 * (following == best) + 12,
        vocabulary.WORST_TOTAL + 101 * (following == worst) + _steps(worst, 4, 30, 101),
        vocabulary.THREAT_END + _steps(following + max(0, score), 4, 65, 61),
    ]
