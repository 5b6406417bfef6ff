"""How far the advice misses the truth, and how wide its errors must be.

The truth is itself a noisy mean. Its noise is known, so both the fit and the check treat a miss as
the advice's own error plus that noise.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from cardgrid.analysis.calibration import truth
from cardgrid.analysis.values import GOALS, Value, gap_error, values
from cardgrid.engine.dealer import branch
from cardgrid.engine.position import Position
from cardgrid.expert.error_bars import lateness, room_for, situation

COVER = 0.97  # of the fitted misses; more than 95%, since the fit has an error of its own
WIDE_SHARE, WIDER = 0.15, 2.5  # so many misses are so much larger than the others
SITUATIONS = ("early", "middle", "late", "closing")
# An error's square doubles at this gap, at the soonest. The noise hides the error of a tiny gap,
# which would otherwise be fitted as none.
LEAST_REACH = {"margin": 0.4, "win": 0.004}


@dataclass(frozen=True)
class Miss:
    position: Position
    goal: str
    part: str  # as in `truth.Trial`
    best: Value
    move: Value
    off: float  # the truth, less what is stated
    noise: float  # the standard error of the truth

    @property
    def behind(self) -> float:
        return max(0.0, self.best.value - self.move.value)

    @property
    def stated(self) -> float:
        """The advice's `error` or `cost_error`."""
        if self.part != "gap":
            return self.move.error
        return gap_error(self.position, self.goal, self.best, self.move)


def misses(players: int, positions: int, seed: int) -> Iterator[Miss]:
    """Of so many positions, for both goals. What is exact has no error to measure."""
    seed = branch(seed, players)
    for number, position in enumerate(islice(truth.positions(players, seed), positions)):
        for goal in GOALS:
            found = values(position, goal)
            best = next(iter(found.values()))
            if all(value.exact for value in found.values()):
                continue
            for trial in truth.trials(position, goal, list(found), branch(seed, number)):
                move = found[trial.move]
                off = trial.truth - (best.value - move.value if trial.part == "gap" else move.value)
                miss = Miss(position, goal, trial.part, best, move, off, trial.noise)
                if miss.stated:
                    yield miss


def covered(off: Any, noise: Any, stated: Any) -> float:
    """The share of errors that would lie within `stated` if the truth had no noise.

    In units of `stated`, the errors are taken to be a mix of bell curves of many widths. Their
    shares are found by expectation-maximisation.
    """
    from scipy.special import erf

    widths = np.geomspace(0.1, 10, 21)
    variance = widths**2 + (noise / stated)[:, None] ** 2
    fits = np.exp(-((off / stated)[:, None] ** 2) / variance / 2) / np.sqrt(variance) + 1e-300
    shares = np.full(len(widths), 1 / len(widths))
    for _ in range(5_000):  # it converges slowly
        shares *= 1 / (fits @ shares) @ fits / len(fits)
    return float(shares @ erf(1 / widths / np.sqrt(2)))


def fitted(found: Sequence[Miss]) -> dict[str, Any]:
    """What `expert.error_bars` reads: for each goal, and for the chance before a deal."""
    table: dict[str, Any] = {name: {} for name in (*GOALS, "deal")}
    for part in ("value", "gap"):
        for goal in GOALS:
            kind = goal, "round" if (goal, part) == ("win", "value") else part
            learned = [m for m in found if (m.goal, m.part) == kind and _methods(m) == {"learned"}]
            table[goal][part] = _fit(learned, SITUATIONS)
        of_part = [miss for miss in found if miss.part == part]
        later = [m for m in of_part if "learned" not in _methods(m) and m.move.goes_on > 0.2]
        # With two players, advice and truth value a gap's later rounds by the same table.
        apart = [m for m in later if part == "value" or len(m.position.grids) > 2]
        table["deal"][part] = _fit(apart, ("deal",))
    return table


def _methods(miss: Miss) -> set[str]:
    return {miss.move.method} | ({miss.best.method} if miss.part == "gap" else set())


def _facts(players: int, at: str, situations: Iterable[str]) -> list[float]:
    """What an error's logarithm is a weighted sum of."""
    crowd, which = 0.5 - 2 / players, [float(at == other) for other in situations]
    return [1.0, crowd, *which, *(crowd * one for one in which)]


def _fit(found: Sequence[Miss], situations: Sequence[str]) -> dict[str, Any]:
    """By maximum likelihood. A mild penalty keeps thin cases near the others."""
    from scipy.optimize import brentq, minimize
    from scipy.stats import norm

    rows = []
    for m in found:
        at, share = situation(m.position), m.move.goes_on or 1.0
        room, late = room_for(m.goal, m.best.value, m.behind), lateness(m.position, m.goal)
        facts = _facts(len(m.position.grids), at if at in situations else "deal", situations)
        rows.append([m.off / share, m.noise / share + 1e-5, room, m.behind, late, *facts])
    off, noise, room, behind, late, *rest = np.array(rows).T
    usual = np.log([np.mean(behind / room) + 1e-9, np.sqrt(np.mean((off / room) ** 2))])
    mix = ((1 - WIDE_SHARE, 1.0), (WIDE_SHARE, WIDER))

    def surprise(numbers: Any) -> float:
        reach, growth, *weights = numbers
        size = np.exp(growth * late + np.array(weights) @ rest)
        size *= np.sqrt(room * (room + behind / np.exp(reach)))
        likely = sum(share * norm.pdf(off, 0, np.hypot(k * size, noise)) for share, k in mix)
        penalty = ((reach - usual[0]) / 2) ** 2 + growth**2 + weights[1] ** 2
        return float(-np.log(likely + 1e-300).sum() + penalty / 2 + 4 * (numbers[4:] ** 2).sum())

    start = np.array([usual[0], 0, usual[1], *[0] * (len(rest) - 1)])
    bounds = [(np.log(LEAST_REACH[found[0].goal]), None), *[(None, None)] * (len(start) - 1)]
    reach, growth, *weights = minimize(surprise, start, bounds=bounds).x
    half = brentq(lambda x: sum(s * (2 * norm.cdf(x / k) - 1) for s, k in mix) - COVER, 0, 20)

    def base(players: int, at: str) -> float:
        return _short(half * np.exp(np.dot(weights, _facts(players, at, situations))))

    return {
        "figures": len(found),
        "reach": _short(np.exp(reach)),
        "late": _short(np.exp(growth)),
        "players": {str(n): {at: base(n, at) for at in situations} for n in range(2, 9)},
    }


def _short(number: float) -> float:
    return float(f"{number:.3g}")
