"""A seat's chance to win once a round is scored, quick enough to ask of every deal.

If the game is over, it is exact. If not, two players look it up in the network's table. At larger
tables each seat's share falls exponentially with its total, the faster the nearer the end is:
`benchmarks/endgames.py prospects` fits that to the network's chances.

The kernel compiles these functions too. They take whole numbers or arrays of them, and totals are
counted as if the game were played to 100.
"""

from typing import Any

import numpy as np

from cardgrid.expert.network import LOWEST_TOTAL

SURE = 840 << 10  # a win, which up to eight players can share evenly

# A share falls by the factor e over √(a + b * (100 - the rivals' highest total)) points.
SCALES = {3: (80, 5.3), 4: (70, 3.9), 5: (70, 2.9), 6: (70, 2.2), 7: (70, 1.7), 8: (70, 1.3)}

_ONE, _REACH = 1 << 12, 8 * 64  # exponents run from -8 to 8, in 64ths
_EXP = np.rint(_ONE * np.exp(np.arange(-_REACH, _REACH + 1) / 64)).astype(np.int64)
_A, _B = np.array([SCALES[max(3, players)] for players in range(9)]).T[:, :, None]
_RATES = np.rint(4096 / np.sqrt(_A + _B * (100 - np.arange(100)))).astype(np.int64)


def field(totals: Any, players: int, me: int) -> tuple[Any, Any, Any, Any, Any]:
    """All that `chance` needs to know of the other seats' totals."""
    lowest = highest = totals[int(me == 0)]
    for seat in range(players):
        if seat != me:
            lowest, highest = np.minimum(lowest, totals[seat]), np.maximum(highest, totals[seat])
    rate, level, crowd = _RATES[players][_within(highest, 0, 99)], 0, 0
    for seat in range(players):
        if seat != me:
            level = level + (totals[seat] == lowest)
            crowd = crowd + _exp(lowest - totals[seat], rate)
    return lowest, highest, SURE // (1 + level), rate, crowd


def chance(mine: Any, rivals: Any, players: int, duel: Any) -> Any:
    """My chance as a share of SURE. `duel` is the half of `Network.duel` for who will start."""
    lowest, highest, shared, rate, crowd = rivals
    if players == 2:
        lift = np.maximum(0, LOWEST_TOTAL - np.minimum(mine, lowest)) - LOWEST_TOTAL
        last = 99 - LOWEST_TOTAL
        later = (
            np.int64(SURE) * duel[_within(mine + lift, 0, last), _within(lowest + lift, 0, last)]
        )
        later = later // 65535
    else:
        later = np.int64(SURE * _ONE) // (_ONE + (crowd * _exp(mine - lowest, rate) >> 12))
    now = (mine < lowest) * SURE + (mine == lowest) * shared
    return now + goes_on(mine, highest) * (later - now)


def goes_on(mine: Any, highest: Any) -> Any:
    return np.maximum(mine, highest) < 100


def _exp(points: Any, rate: Any) -> Any:
    return _EXP[_within(points * rate + 32 >> 6, -_REACH, _REACH) + _REACH]


def _within(number: Any, low: int, high: int) -> Any:
    return np.minimum(np.maximum(number, low), high)
