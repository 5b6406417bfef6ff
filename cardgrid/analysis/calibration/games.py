"""Stated chances against who wins, in whole games of the expert against itself."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.expert.chances import Correction
from cardgrid.expert.player import expert

MOST_MOMENTS = 5_000  # of one game


@dataclass(frozen=True)
class Moments:
    """Every seventh move and every deal but the first. The last three have a column a seat."""

    game: Any
    mover: Any  # -1 before a deal
    raw: Any  # the network's chances
    won: Any  # each seat's part of the win
    luck: Any  # of the cards still to come; it averages zero

    def stated(self, correction: Correction) -> Any:
        """The chances that `expert.values.standings` gives with this correction."""
        moves = np.arange(self.raw.shape[1]) == self.mover[:, None]
        mine = correction.of_mover((self.raw * moves).sum(axis=1))[:, None]
        rivals = (1 - mine) * correction.of_rivals(self.raw * ~moves)
        dealt = np.where(moves, mine, rivals)
        return np.where(self.mover[:, None] < 0, correction.before_deal(self.raw), dealt)

    def kinds(self) -> dict[str, Any]:
        """Which figures are the mover's, the rivals', and those before a deal."""
        moves = np.arange(self.raw.shape[1]) == self.mover[:, None]
        deal = np.broadcast_to(self.mover[:, None] < 0, moves.shape)
        return {"mover": moves, "rivals": ~moves & ~deal, "deal": deal}


class Tenth(NamedTuple):
    gap: float  # what happened, less what was stated
    error: float  # half its 95% interval


def moments(players: int, games: int, seed: int, rules: Rules = DEFAULT) -> Moments:
    """Clearing is compulsory in every other game."""
    from cardgrid.expert.compiled import whole_games as kernel
    from cardgrid.expert.compiled.player import weights
    from cardgrid.kernel.table import new_table

    (brain,), (pad,) = weights([expert()])
    tables = [new_table(players, replace(rules, must_clear=must)) for must in (False, True)]
    space, found = np.zeros((MOST_MOMENTS, kernel.WIDTH)), []
    for game in range(games):
        count = kernel.moments(tables[game % 2], brain, pad, np.uint64(seed), game, space)
        found.append(space[:count].copy())
    rows = np.concatenate(found)
    facts = (rows[:, fact].astype(int) for fact in (kernel.GAME, kernel.MOVER))
    blocks = (rows[:, at : at + players] for at in (kernel.RAW, kernel.WON, kernel.LUCK))
    return Moments(*facts, *blocks)


def tenths(game: Any, stated: Any, result: Any) -> list[Tenth]:
    """For each tenth of the stated chances that has any. One game counts as one sample."""
    which, found = np.minimum(stated * 10 // 1, 9), []
    for tenth in np.unique(which):
        off = (result - stated)[which == tenth]
        by_game = np.bincount(game[which == tenth], off - off.mean())
        found.append(Tenth(float(off.mean()), 1.96 * float(np.hypot.reduce(by_game)) / len(off)))
    return found


def fitted(seen: Moments) -> Correction:
    """The correction that brings the chances nearest to the results, by least squares."""
    from scipy.optimize import least_squares

    kept = (seen.mover < 0) | (np.arange(len(seen.game)) % 5 == 0)  # near moments say the same
    seen = Moments(*(numbers[kept] for numbers in vars(seen).values()))
    players, result = seen.raw.shape[1], seen.won - seen.luck
    start = Correction(pivot=-float(np.log(players - 1)))
    noise = np.sqrt(seen.raw * (1 - seen.raw) + 0.01)

    def off(numbers: Any) -> Any:
        misses = (seen.stated(Correction(*numbers)) - result) / noise
        return np.append(misses, numbers[1] - start.pivot)  # which holds a pivot that does nothing

    return Correction(*least_squares(off, start, ftol=1e-7).x.round(3).tolist())
