"""A user's numbers, of whatever type, as whole numbers and fractions."""

from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any

from cardgrid.i18n import say

Value = Any  # of a distribution: an int or, once scaled or mapped, perhaps a Fraction


def need_number(x: object) -> None:
    if not isinstance(x, Real) or x != x:  # only NaN differs from itself
        raise ValueError(say("This needs a number, such as 4, not {value}.", value=f"{x!r:.40}"))


def as_whole(value: Any) -> int | None:
    """The whole number that `value` equals, be it 2.0, True or one of NumPy's, or else None."""
    try:
        return int(value) if int(value) == value else None
    except (TypeError, ValueError, OverflowError):
        return None


def as_written(x: Any) -> Fraction:
    """A number as it was written: 0.1 is one tenth, not the float nearest to it."""
    if isinstance(x, Rational):
        return Fraction(int(x.numerator), int(x.denominator))
    return Fraction(str(x))


def exactly(value: Any) -> Value | None:
    """A finite number as an int or a fraction, or else None. The float 1 / 3 is a third."""
    if (whole := as_whole(value)) is not None or not (isinstance(value, Real) and isfinite(value)):
        return whole
    written = as_written(value)
    simple = written.limit_denominator(10**6)
    return simple if isinstance(value, float) and float(simple) == value else written


def as_limit(x: Any) -> Any:
    """A number to compare exact values with. It may be infinite."""
    need_number(x)
    return x if (exact := exactly(x)) is None else exact
