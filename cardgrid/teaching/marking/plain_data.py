"""Values as JSON, which is all that the teacher's process takes from a student's."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational, Real
from typing import Any

from cardgrid.odds import Distribution

MOST_VALUES, LONGEST_TEXT, DEEPEST = 20_000, 20_000, 20
MOST_BITS = 14_000  # Python will not write out a longer number

_GROUPS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_TABLES: dict[str, Any] = {"distribution": Distribution, "counter": Counter, "dict": dict}


class TooLarge(ValueError):
    """No exercise has such an answer."""


def encoded(value: Any, other: Callable[[Any], Any]) -> Any:
    """`value` for `json.dumps`. `other` describes anything that is not plain data."""
    room = iter(range(MOST_VALUES))

    def encode(value: Any, depth: int) -> Any:
        if depth > DEEPEST or next(room, None) is None:
            raise TooLarge
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str(value)[:LONGEST_TEXT]
        if value is ...:
            return ["blank"]
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            if value.shape == () and str(value.dtype) == "float32":
                return ["float32", value.item()]
            if value.size > MOST_VALUES:
                raise TooLarge
            return encode(value.tolist(), depth + 1)
        if isinstance(value, Real | Decimal):
            return _number(value)
        if isinstance(value, Mapping):
            kind = next((k for k, made in _TABLES.items() if isinstance(value, made)), "dict")
            return [kind, *([encode(k, depth + 1), encode(value[k], depth + 1)] for k in value)]
        if isinstance(value, Collection | Iterator) and getattr(value, "ndim", 1) == 1:
            kind = next((k for k, made in _GROUPS.items() if isinstance(value, made)), "list")
            return [kind, *(encode(item, depth + 1) for item in islice(value, MOST_VALUES))]
        return ["other", other(value)]

    return encode(value, 0)


def _number(value: Any) -> Any:
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(top.bit_length(), bottom.bit_length()) <= MOST_BITS:
            return top if isinstance(value, Integral) else ["fraction", top, bottom]
    try:
        return float(value)
    except OverflowError:
        raise TooLarge from None


def decoded(data: Any, other: Callable[[Any], Any], depth: int = 0) -> Any:
    """The value again. Whatever `encoded` cannot have made raises some ordinary error."""
    if depth > DEEPEST:
        raise TooLarge
    match data:
        case None | bool() | int() | float() | str():
            return data
        case ["blank"]:
            return ...
        case ["fraction", int(top), int(bottom)]:
            return Fraction(top, bottom)
        case ["decimal", str(text)]:
            return Decimal(text)
        case ["float32", float(value)]:
            import numpy as np

            return np.float32(value)
        case ["other", description]:
            return other(description)
        case [str(kind), *items] if len(items) <= MOST_VALUES:
            if kind in _GROUPS:
                return _GROUPS[kind](decoded(item, other, depth + 1) for item in items)
            pairs = [[decoded(half, other, depth + 1) for half in pair] for pair in items]
            return _TABLES[kind](dict(pairs))
    raise ValueError(f"{data!r:.40}")
