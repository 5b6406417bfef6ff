"""Each bot's share of the wins in a league, with an interval that allows for the schedule.

Games on one deal depend on each other, so a deal counts as one observation. Deals of one group
have the same tables, and only the spread within a group is luck: the rest is the schedule's.
"""

import numpy as np
from numpy.typing import NDArray

from cardgrid.simulation.estimates import Estimate, wilson

Whole = NDArray[np.int32]
Floats = NDArray[np.float64]
CAUTION = 20  # a few deals tell little of the spread, so we add this many of independent games


def of_games(totals: Whole) -> Floats:
    """Each seat's part of each game's win: 1, 0, or a fraction in a tie."""
    won = totals == totals.min(axis=1, keepdims=True)
    parts: Floats = won / won.sum(axis=1, keepdims=True)
    return parts


class Shares:
    """`seating` and `totals` have a row for each game; `deals` and `groups` a number."""

    def __init__(self, bots: int, seating: Whole, totals: Whole, deals: Whole, groups: Whole):
        _, firsts, deal = np.unique(deals, return_index=True, return_inverse=True)
        self._group = np.unique(groups[firsts], return_inverse=True)[1]
        cells, size = (seating * len(firsts) + deal[:, None]).ravel(), bots * len(firsts)
        self._games = np.bincount(cells, minlength=size).reshape(bots, -1)
        self._wins = np.bincount(cells, of_games(totals).ravel(), size).reshape(bots, -1)

    def games(self, bot: int) -> int:
        return int(self._games[bot].sum())

    def share(self, bot: int) -> Estimate:
        value, luck = self._split(bot)
        return self._estimate(value, luck, self._games[bot] > 0, self.games(bot), 0.0)

    def gap(self, a: int, b: int) -> Estimate:
        (value, luck), (other, other_luck) = self._split(a), self._split(b)
        met, games = self._games[a] + self._games[b] > 0, min(self.games(a), self.games(b))
        return self._estimate(value - other, luck - other_luck, met, games, -1.0)

    def _split(self, bot: int) -> tuple[float, Floats]:
        """The bot's share, and by how much each deal has moved it."""
        value = float(self._wins[bot].sum()) / self.games(bot)
        return value, (self._wins[bot] - value * self._games[bot]) / self.games(bot)

    def _estimate(
        self, value: float, luck: Floats, met: NDArray[np.bool_], games: int, least: float
    ) -> Estimate:
        """Wilson's interval, for as many independent games as would give the variance observed."""
        counts = np.bincount(self._group)
        sizes, freedom = counts[self._group], max(0, int(met.sum()) - len(counts))
        luck = luck - np.bincount(self._group, luck)[self._group] / sizes
        observed = float((luck**2 * sizes / np.maximum(sizes - 1, 1)).sum())
        of_one_game = (value - least) * (1 - value)
        ratio = games * observed / of_one_game if of_one_game > 1e-12 else 1.0
        ratio = (freedom * ratio + CAUTION) / (freedom + CAUTION)
        found = wilson(games / ratio, value, of_one_game, least)
        return Estimate(value, found.low, found.high, games)
