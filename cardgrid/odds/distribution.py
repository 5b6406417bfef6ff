"""A probability distribution over numbers, in exact fractions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm, sqrt
from operator import add, index, mul, sub
from typing import TYPE_CHECKING, Any
from warnings import warn

from cardgrid._display import drawn_by
from cardgrid._errors import WrongType, need_function
from cardgrid.i18n import number, say
from cardgrid.odds.exact_numbers import Value, as_limit, as_written, exactly, need_number

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from scipy.stats import rv_discrete

MOST_PAIRS, MOST_DIGITS = 1_000_000, 1_000  # of two distributions that are combined


class Distribution(Mapping[Value, Fraction]):
    """A mapping from each possible value to its chance. Any other value has chance 0.

    `+`, `-`, `*` and `/` combine it with a number, or with another distribution as if the two were
    independent. So `d + d` is the sum of two separate draws, and `2 * d` is one draw doubled.

    Args:
        weights: a weight for each value, as in a dict or pandas' `value_counts()`, or the values
            themselves, with repeats. A value is a whole number or a `Fraction`.
        name: what the values are, for its chart.

    >>> import cardgrid as cg
    >>> cg.Distribution([0, 0, 1])
    Distribution({0: 2/3, 1: 1/3})
    >>> cg.Distribution({0: 15, 1: 10}).mean
    Fraction(2, 5)
    >>> coin = cg.Distribution([0, 1])
    >>> coin + coin, 2 * coin - 1
    (Distribution({0: 1/4, 1: 1/2, 2: 1/4}), Distribution({-1: 1/2, 1: 1/2}))
    """

    __array_priority__ = 1  # a NumPy number on the left of an operator then leaves it to us

    def __init__(
        self, weights: Mapping[int, int | Fraction] | Iterable[int], name: str | None = None
    ) -> None:
        try:
            counts = _counts(weights)
            exact = {_key(value): as_written(weight) for value, weight in counts.items()}
        except (TypeError, ValueError):
            exact = {}
        total = sum(exact.values())
        if total <= 0 or min(exact.values()) < 0:
            raise ValueError(
                say(
                    "A distribution needs whole-number values, or Fractions, with weights of zero "
                    "or more, not all zero, such as {{0: 15, 1: 10}}."
                )
            )
        self._chances = {value: exact[value] / total for value in sorted(exact) if exact[value]}
        self.name = name

    @property
    def mean(self) -> Fraction:
        """The expected value, as a fraction."""
        return self.expect(lambda value: value)

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean, as a fraction."""
        return self.expect(lambda value: value * value) - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation: the one figure here that is not a fraction."""
        return sqrt(self.variance)

    def expect(self, function: Callable[[int], int | Fraction]) -> Fraction:
        """The mean of `function(value)`.

        Args:
            function: from a value to a number.

        >>> Distribution(range(1, 7)).expect(lambda value: min(value, 4))
        Fraction(3, 1)
        """
        need_function(function, "function")
        return sum((chance * function(value) for value, chance in self.items()), Fraction(0))

    def at_most(self, x: float | Fraction) -> Fraction:
        """The chance of a value of `x` or less.

        Args:
            x: any number.

        >>> Distribution(range(1, 7)).at_most(2)
        Fraction(1, 3)
        """
        limit = as_limit(x)
        return self.expect(lambda value: 1 if value <= limit else 0)

    def at_least(self, x: float | Fraction) -> Fraction:
        """The chance of a value of `x` or more.

        Args:
            x: any number.

        >>> Distribution(range(1, 7)).at_least(2)
        Fraction(5, 6)
        """
        limit = as_limit(x)
        return self.expect(lambda value: 1 if value >= limit else 0)

    def quantile(self, share: float | Fraction) -> Value:
        """The lowest value `v` with `at_most(v) >= share`.

        Args:
            share: from 0 to 1. The median is `quantile(0.5)`.

        >>> Distribution(range(1, 7)).quantile(0.5)
        3
        """
        need_number(share)
        if not 0 <= share <= 1:
            raise ValueError(
                say("A quantile takes a share from 0 to 1, such as 0.9, not {share}.", share=share)
            )
        left = as_written(share)
        return next(value for value, chance in self.items() if (left := left - chance) <= 0)

    def map(self, function: Callable[[int], float | Fraction | Distribution]) -> Distribution:
        """The distribution of `function(value)`.

        Args:
            function: from a value to a number, to True or False, which count as 1 and 0, or to
                a distribution, which is then drawn from.

        >>> die = Distribution(range(1, 7))
        >>> die.map(lambda value: value > 4)
        Distribution({0: 2/3, 1: 1/3})
        >>> die.map(lambda value: value if value > 3 else die).mean  # roll a low one again
        Fraction(17, 4)
        """
        need_function(function, "function")
        chances: dict[Value, Fraction] = defaultdict(Fraction)
        for value, chance in self.items():
            if isinstance(result := function(value), Distribution):
                for drawn, share in result.items():
                    chances[drawn] += chance * share
            elif (exact := exactly(result)) is not None:
                chances[exact] += chance
            else:
                raise ValueError(
                    say(
                        "A distribution's values are numbers, but {value} would become {result}. "
                        "Give each outcome a number, such as 1 for yes and 0 for no.",
                        value=value,
                        result=f"{result!r:.40}",
                    )
                )
        return Distribution(chances)

    def given(self, test: Callable[[int], object]) -> Distribution:
        """The distribution once you know that `test(value)` is true.

        Args:
            test: from a value to True or False.

        >>> Distribution(range(1, 7)).given(lambda value: value > 4)
        Distribution({5: 1/2, 6: 1/2})
        """
        need_function(test, "test")
        if not (kept := {value: chance for value, chance in self.items() if test(value)}):
            raise ValueError(
                say(
                    "No possible value passes this test, so nothing can be said given it. "
                    "The values run from {low} to {high}.",
                    low=min(self),
                    high=max(self),
                )
            )
        return Distribution(kept)

    def to_numpy(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Two arrays: the values, and their chances as floats.

        >>> Distribution([0, 1]).to_numpy()
        (array([0, 1]), array([0.5, 0.5]))
        """
        import numpy as np

        values = [value if isinstance(value, int) else float(value) for value in self]
        return np.array(values), np.array(list(self.values()), dtype=float)

    def to_scipy(self) -> rv_discrete:
        """The same distribution as a `scipy.stats.rv_discrete`.

        >>> float(Distribution([0, 1]).to_scipy().mean())
        0.5
        """
        from scipy.stats import rv_discrete

        return rv_discrete(values=self.to_numpy())

    def __add__(self, other: Distribution | float | Fraction) -> Distribution:
        return _combined(self, other, add)

    def __sub__(self, other: Distribution | float | Fraction) -> Distribution:
        return _combined(self, other, sub)

    def __rsub__(self, other: float | Fraction) -> Distribution:
        return -self + other

    def __mul__(self, other: Distribution | float | Fraction) -> Distribution:
        return _combined(self, other, mul)

    def __truediv__(self, other: Distribution | float | Fraction) -> Distribution:
        return _combined(self, other, _divided)

    def __rtruediv__(self, other: float | Fraction) -> Distribution:
        return self.map(lambda value: _divided(1, value)) * other

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Distribution:
        return self * -1

    def __getitem__(self, value: Value) -> Fraction:
        return self._chances.get(exactly(value) if isinstance(value, float) else value, Fraction(0))

    def __contains__(self, value: object) -> bool:
        return self[value] > 0

    def __iter__(self) -> Iterator[Value]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"Distribution({{{', '.join(f'{v}: {chance}' for v, chance in self.items())}}})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.charts", "of_distribution", self)


def _key(value: Any) -> Value:
    return exactly(value) if isinstance(value, Fraction) else index(value)


def _divided(a: Value, b: Value) -> Fraction:
    if b == 0:
        raise ValueError(say("This would divide by zero. Rule zero out first, with .given."))
    return Fraction(a, b)


def _combined(first: Distribution, other: Any, operate: Callable[[Any, Any], Any]) -> Distribution:
    """`operate` on a draw from `first`, and on a number or an independent draw."""
    if not isinstance(other, Distribution):
        if (constant := exactly(other)) is None:
            raise WrongType(
                say(
                    "A distribution combines with a number or another distribution, not {value}.",
                    value=f"{other!r:.40}",
                )
            )
        return first.map(lambda value: operate(value, constant))
    left, right = _weights(first), _weights(other)
    deals = sum(left.values()) * sum(right.values())
    if len(left) * len(right) > MOST_PAIRS or deals >= 10**MOST_DIGITS:
        raise ValueError(
            say(
                "These distributions are too large to combine exactly: the limits are {pairs} "
                "pairs of values and fractions of {digits} digits. Group the values with .map, or "
                "work in floats with .to_numpy().",
                pairs=number(MOST_PAIRS),
                digits=number(MOST_DIGITS),
            )
        )
    ways: dict[Value, int] = defaultdict(int)
    for a, m in left.items():
        for b, n in right.items():
            ways[operate(a, b)] += m * n
    return Distribution(ways)


def _weights(distribution: Distribution) -> dict[Value, int]:
    """Its chances over one denominator: whole numbers multiply much faster than fractions."""
    total = lcm(*(chance.denominator for chance in distribution.values()))
    return {value: p.numerator * (total // p.denominator) for value, p in distribution.items()}


def _counts(given: Any) -> Mapping[Any, Any]:
    """The weight of each value. A pandas Series may hold values, or weights labelled by value."""
    if isinstance(given, Mapping):
        return given
    if hasattr(given, "columns"):  # a data frame would give its headings
        raise TypeError
    if not hasattr(given, "value_counts") or not hasattr(given, "index"):
        return Counter(given)
    labels = given.index
    row_numbers = getattr(labels, "start", None) == 0 and labels.step == 1
    if row_numbers or "game" in labels.names:  # or a figure for each of a simulation's games
        return Counter(given)
    if given.name in ("count", "proportion") or (given.name is None and labels.name is not None):
        if labels.nlevels > 1:  # counts of pairs
            raise TypeError
        return dict(given.groupby(level=0, dropna=False).sum().items())
    if given.name is None:
        warn(
            say(
                "This Series was read as a list of values. If its labels are the values and its "
                "numbers their weights, pass series.to_dict(); if not, series.to_list()."
            ),
            stacklevel=3,
        )
    return Counter(given)
