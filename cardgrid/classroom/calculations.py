"""A typed calculation, such as "1 − (14/15)^3", worked out without running it as code.

Its length and every number on the way are bounded, so any text at all is quick to read.
"""

import math
import re
from fractions import Fraction

from cardgrid.classroom.numerals import Numeral, readings

LONGEST = 300
_MOST_BITS = 20_000
_LARGEST_COUNT = 1000  # in n! and C(n, k)
_DEEPEST = 40

_SIGNS = str.maketrans("−–—×·⋅✕÷:⁄[]{}", "---****///()()")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = (
    r"(?:[0-9]{1,3}(?: [0-9]{3})+(?![0-9])|[0-9]+|(?=[.,][0-9]))(?:[.,][0-9]+)*(?:e[+-]?[0-9]+)?"
)
_CHOOSE = r"(?:c|comb|ncr|binom) ?\( ?([0-9]+) ?[,;] ?([0-9]+) ?\)"
_TOKEN = re.compile(rf"{_CHOOSE}|{_NUMBER}|\S")
# Words before or after, as in "about 3.5 points". A single letter may be algebra, so it stays.
_WORDS = re.compile(r"^(?:[^\W\d]{2,} )+(?=[-0-9])|(?<=[0-9)%])(?: ?[^\W\d]{2,})+$")


def calculated(text: str) -> list[Numeral]:
    """What an answer could mean: nothing if it cannot be read, and two things for "1,000".

    In "P(X = 2) = 3/8 = 0.375", the answer is what follows the last equals sign.
    """
    last = re.split("[=≈≃~]", text)[-1]
    if len(last) > LONGEST:
        return []
    tidy = _tidy(last)
    if re.fullmatch(rf"[+-]? ?{_NUMBER} ?%?", tidy):
        return readings(tidy)
    try:
        return [Numeral(_Reader(tidy).whole())]
    except (ValueError, ArithmeticError):
        return []


def _tidy(text: str) -> str:
    text = " ".join(text.partition("#")[0].lower().translate(_SIGNS).split())
    text = text.rstrip(". ").strip("\"'`$«»“” ").replace("**", "^")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda found: f"^({found[0].translate(_RAISED)})", text)
    text = re.sub(r"per ?cent\b|pour ?cent\b", "%", text.replace("math.", ""))
    text = re.sub("sqrt|racine", "√", text)
    return _WORDS.sub("", re.sub(r"(?<=[0-9) ])x(?=[0-9( √])", "*", text)).strip()


class _Reader:
    """One method for each level of priority, from sums down to single numbers."""

    def __init__(self, text: str) -> None:
        self._left = [found[0] for found in _TOKEN.finditer(text)][::-1]
        self._depth = 0

    def whole(self) -> Fraction:
        value = self._sum()
        if self._left or abs(value) > 10**100:
            raise ValueError(self._left)
        return value

    def _next_is(self, *signs: str) -> str:
        return self._left.pop() if self._left and self._left[-1] in signs else ""

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._next_is("+", "-"):
            value = _bounded(value + self._product() * (1 if sign == "+" else -1))
        return value

    def _product(self) -> Fraction:
        value = self._power()
        while (sign := self._next_is("*", "/")) or self._left[-1:] in (["("], ["√"]):
            value = _bounded(value / self._power() if sign == "/" else value * self._power())
        return value

    def _power(self) -> Fraction:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise OverflowError
        if sign := self._next_is("+", "-"):
            value = self._power() * (1 if sign == "+" else -1)
        elif self._next_is("√"):
            value = _raised(self._power(), Fraction(1, 2))
        else:
            value = self._single()
            if self._next_is("!"):
                value = Fraction(math.factorial(_count(value)))
            if self._next_is("%"):
                value /= 100
            if self._next_is("^"):
                value = _raised(value, self._power())
        self._depth -= 1
        return value

    def _single(self) -> Fraction:
        if self._next_is("("):
            value = self._sum()
            if self._next_is(")"):
                return value
        elif self._left:
            token = self._left.pop()
            if found := re.fullmatch(_CHOOSE, token):
                return Fraction(math.comb(_count(Fraction(found[1])), _count(Fraction(found[2]))))
            if numerals := readings(token):
                return numerals[0].value
        raise ValueError(self._left)


def _raised(base: Fraction, power: Fraction) -> Fraction:
    if power.denominator == 1 and abs(power) * _bits(base) <= _MOST_BITS:
        return Fraction(base**power.numerator)
    return Fraction(math.pow(base, power))


def _count(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= _LARGEST_COUNT:
        raise ValueError(value)
    return value.numerator


def _bounded(value: Fraction) -> Fraction:
    return value if _bits(value) <= _MOST_BITS else Fraction(float(value))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
