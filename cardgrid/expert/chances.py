"""From the network's chances to those that the kit states.

With three players or more the network is too timid: those it favours win more often than it says.
These corrections, fitted by `analysis.calibrate`, push its chances apart and keep their order.
Moves are chosen without them.
"""

from typing import Any, NamedTuple

import numpy as np

from cardgrid.expert.measured import damaged, measured

FILE, VERSION = "win_chances.json", 1


class Correction(NamedTuple):
    """For one size of table. As it stands here, it changes nothing."""

    mover: float = 1.0  # multiplies the mover's log-odds
    pivot: float = 0.0  # the log-odds that stay as they are
    rivals: float = 1.0  # the others share what is left, by their chances to this power
    deal: float = 1.0  # the power for all seats before a deal

    def of_mover(self, chance: Any) -> Any:
        chance = np.clip(chance, 1e-9, 1 - 1e-9)
        log_odds = self.pivot + self.mover * (np.log(chance / (1 - chance)) - self.pivot)
        return 1 / (1 + np.exp(-log_odds))

    def of_rivals(self, chances: Any) -> Any:
        """The other seats' parts of what the mover leaves them. Seats are the last axis."""
        return _parts(chances**self.rivals)

    def before_deal(self, chances: Any) -> Any:
        return _parts(chances**self.deal)


def correction(players: int) -> Correction:
    """Two players need none."""
    if players == 2:
        return Correction()
    try:
        return Correction(*map(float, _row(players)))
    except (ValueError, LookupError, TypeError) as error:
        raise damaged(FILE) from error


def _row(players: int) -> list[Any]:
    row = measured(FILE, VERSION)["players"][str(players)]
    return [row[name] for name in Correction._fields]


def _parts(shares: Any) -> Any:
    return shares / shares.sum(axis=-1, keepdims=True)
