"""A probability distribution over whole numbers, in exact fractions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import sqrt
from numbers import Rational, Real
from operator import index
from typing import TYPE_CHECKING, Any
from warnings import warn

from cardgrid._display import drawn_by
from cardgrid._errors import need_function
from cardgrid.i18n import say

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from scipy.stats import rv_discrete


class Distribution(Mapping[int, Fraction]):
    """A mapping from each possible value to its chance. Any other value has chance 0.

    Args:
        weights: a weight for each whole-number value, as in a dict or pandas' `value_counts()`, or
            the values themselves, with repeats.
        name: what the values are, for its chart.

    >>> import cardgrid as cg
    >>> cg.Distribution([0, 0, 1])
    Distribution({0: 2/3, 1: 1/3})
    >>> cg.Distribution({0: 15, 1: 10}).mean
    Fraction(2, 5)
    """

    def __init__(
        self, weights: Mapping[int, int | Fraction] | Iterable[int], name: str | None = None
    ) -> None:
        try:
            counts = _counts(weights)
            exact = {index(value): _fraction(weight) for value, weight in counts.items()}
        except (TypeError, ValueError):
            exact = {}
        total = sum(exact.values())
        if total <= 0 or min(exact.values()) < 0:
            raise ValueError(
                say(
                    "A distribution needs whole-number values with weights of zero or more, not "
                    "all zero, such as {{0: 15, 1: 10}}."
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
        _need_number(x)
        return self.expect(lambda value: 1 if value <= x else 0)

    def at_least(self, x: float | Fraction) -> Fraction:
        """The chance of a value of `x` or more.

        Args:
            x: any number.

        >>> Distribution(range(1, 7)).at_least(2)
        Fraction(5, 6)
        """
        _need_number(x)
        return self.expect(lambda value: 1 if value >= x else 0)

    def quantile(self, share: float | Fraction) -> int:
        """The lowest value `v` with `at_most(v) >= share`.

        Args:
            share: from 0 to 1. The median is `quantile(0.5)`.

        >>> Distribution(range(1, 7)).quantile(0.5)
        3
        """
        _need_number(share)
        if not 0 <= share <= 1:
            raise ValueError(
                say("A quantile takes a share from 0 to 1, such as 0.9, not {share}.", share=share)
            )
        left = _fraction(share)
        return next(value for value, chance in self.items() if (left := left - chance) <= 0)

    def to_numpy(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Two arrays: the values, and their chances as floats.

        >>> Distribution([0, 1]).to_numpy()
        (array([0, 1]), array([0.5, 0.5]))
        """
        import numpy as np

        return np.array(list(self)), np.array(list(self.values()), dtype=float)

    def to_scipy(self) -> rv_discrete:
        """The same distribution as a `scipy.stats.rv_discrete`.

        >>> float(Distribution([0, 1]).to_scipy().mean())
        0.5
        """
        from scipy.stats import rv_discrete

        return rv_discrete(values=self.to_numpy())

    def __getitem__(self, value: int) -> Fraction:
        return self._chances.get(value, Fraction(0))

    def __contains__(self, value: object) -> bool:
        return value in self._chances

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"Distribution({{{', '.join(f'{v}: {chance}' for v, chance in self.items())}}})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.charts", "of_distribution", self)


def _counts(given: Any) -> Mapping[Any, Any]:
    """The weight of each value. A pandas Series may hold values, or weights labelled by value."""
    if isinstance(given, Mapping):
        return given
    if hasattr(given, "columns"):  # a data frame would give its headings
        raise TypeError
    if not hasattr(given, "value_counts") or not hasattr(given, "index"):
        return Counter(given)
    labels = given.index
    if getattr(labels, "start", None) == 0 and labels.step == 1:  # plain row numbers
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


def _need_number(x: object) -> None:
    if not isinstance(x, Real) or x != x:  # only NaN differs from itself
        raise ValueError(say("This needs a number, such as 4, not {value}.", value=f"{x!r:.40}"))


def _fraction(number: float | Fraction) -> Fraction:
    """A number as it was written: 0.1 is one tenth, not the float nearest to it."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(str(number))
