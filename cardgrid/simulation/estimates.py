"""Figures measured on a sample, each with its 95% interval.

Every function takes one number for each round or game. Those are independent, and the seats within
one are not: so a figure about several seats is first reduced to one number a round.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import floor, inf, log10, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.i18n import number, say

Sample = Iterable[NDArray[Any]]  # in pieces, so that a long run needs no long copy

Z = 1.959963984540054
_STUDENT = (inf, 12.706205, 4.302653, 3.182446, 2.776445)  # by degrees of freedom


@dataclass(frozen=True, repr=False)
class Estimate:
    """A `value` measured on `n` rounds or games, and its 95% interval from `low` to `high`.

    >>> import cardgrid as cg
    >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
    >>> cg.simulate(bots, rounds=100, seed=1).mean_turns
    22.11 (95% interval: 21.78 to 22.44; n = 100)
    """

    value: float
    low: float
    high: float
    n: int

    @property
    def error(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    @property
    def could_be_chance(self) -> bool:
        """For a gap: does the interval include zero?"""
        return self.low <= 0 <= self.high

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        value, low, high = (
            number(x, digits(self.error)) for x in (self.value, self.low, self.high)
        )
        return say(
            "{value} (95% interval: {low} to {high}; n = {n})",
            value=value,
            low=low,
            high=high,
            n=number(self.n),
        )


def digits(error: float) -> int:
    """How many decimals show an error to two figures."""
    return max(0, 1 - floor(log10(error))) if 1e-9 < error < inf else 1


def mean(sample: Sample) -> Estimate:
    """A mean, with Student's interval."""
    n, value, variance = _moments(sample)
    error = student(n - 1) * sqrt(variance / (n - 1)) if n > 1 else inf
    return Estimate(value, value - error, value + error, n)


def share(sample: Sample, least: float = 0.0) -> Estimate:
    """The mean of numbers from `least` to 1, with Wilson's interval, sound near both ends too.

    It uses the variance observed, which for zeros and ones is the usual p(1 - p).
    """
    return wilson(*_moments(sample), least)


def wilson(n: float, value: float, variance: float, least: float) -> Estimate:
    """As `share`, from the mean and the variance of `n` such numbers."""
    middle, reach = (1 + least) / 2, (1 - least) / 2
    centre = (n * value + Z**2 * middle) / (n + Z**2)
    error = Z * sqrt(n * variance + (Z * reach) ** 2) / (n + Z**2)
    low, high = max(least, centre - error), min(1.0, centre + error)
    return Estimate(value, min(low, value), max(high, value), round(n))


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series: scipy may be absent."""
    if freedom < len(_STUDENT):
        return _STUDENT[freedom]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term * float(freedom) ** -power for power, term in enumerate(terms, 1))


def _moments(sample: Sample) -> tuple[int, float, float]:
    n, total, squares = 0, 0.0, 0.0
    for piece in sample:
        values = piece.astype(np.float64)
        n, total, squares = n + len(values), total + values.sum(), squares + (values**2).sum()
    return n, float(total / n), max(0.0, float(squares / n - (total / n) ** 2))
