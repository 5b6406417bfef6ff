"""Numbers as people write them: 0.033, "0,033", "3,3 %", "1/30"."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

_LONGEST = 200
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


@dataclass(frozen=True)
class Numeral:
    """A value, with the worth of its last written digit: 0 for a fraction, which is exact."""

    value: Fraction
    unit: Fraction = Fraction(0)

    @property
    def digits(self) -> float:
        """How many significant digits were written."""
        if not self.unit:
            return math.inf
        return len(str(abs(round(self.value / self.unit))).lstrip("0"))

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to the digits written."""
        return abs(self.value - exact) <= self.unit / 2 + max(abs(exact), Fraction(1, 1000)) / 10**9


def readings(given: object) -> list[Numeral]:
    """What `given` could mean: nothing if it is no number, and two things for "1,000"."""
    if getattr(given, "shape", None) == ():
        given = given.item()  # type: ignore[attr-defined]
    if isinstance(given, bool):
        return []
    if isinstance(given, Rational):
        value = Fraction(int(given.numerator), int(given.denominator))
        return [Numeral(value, Fraction(value.denominator == 1))]
    if isinstance(given, Real):
        return [_decimal(repr(float(given)))] if math.isfinite(given) else []
    return _from_text(str(given)) if isinstance(given, str | Decimal) else []


def _from_text(text: str) -> list[Numeral]:
    text = re.sub("[−–]", "-", "".join(text.split()).lower())
    if len(text) > _LONGEST:
        return []
    if text.endswith("%"):
        return [Numeral(each.value / 100, each.unit / 100) for each in _decimals(text[:-1])]
    top, slash, bottom = text.partition("/")
    if slash:
        pairs = [(a.value, b.value) for a in _decimals(top) for b in _decimals(bottom)]
        return [Numeral(a / b) for a, b in pairs if b]
    return _decimals(text)


def _decimals(text: str) -> list[Numeral]:
    forms = [text.replace(",", ".")]
    if _THOUSANDS.fullmatch(text):
        forms.append(text.replace(",", ""))
    return [_decimal(form) for form in forms if _DECIMAL.fullmatch(form)]


def _decimal(text: str) -> Numeral:
    written = Decimal(text)
    return Numeral(Fraction(written), Fraction(10) ** int(written.as_tuple().exponent))
