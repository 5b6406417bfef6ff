"""Numbers as people write them: 0.033, "0,033", "3,3 %", "1/30"."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

_LONGEST = 200
_TYPED = 12  # a float with more digits than this was computed
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


@dataclass(frozen=True)
class Numeral:
    """A value, with the worth of its last written digit: 0 for a fraction, which is exact.

    `noise` is the share of the value by which floating point may have moved it.
    """

    value: Fraction
    unit: Fraction = Fraction(0)
    noise: Fraction = Fraction(1, 10**13)

    @property
    def digits(self) -> float:
        """How many significant digits were written."""
        if not self.unit:
            return math.inf
        steps = abs(round(self.value / self.unit))
        return Decimal(steps).adjusted() + 1 if steps else 0

    @property
    def computed(self) -> bool:
        """Whether this is a decimal with more digits than anyone types."""
        return 0 < self.unit < 1 and self.digits > _TYPED

    def equals(self, exact: Fraction) -> bool:
        return abs(self.value - exact) <= self._blur(exact)

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to the digits written. A half may go either way."""
        return abs(self.value - exact) <= self.unit / 2 + self._blur(exact)

    def shortens(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded or cut at its last digit."""
        dropped = abs(exact) + self._blur(exact) - abs(self.value)
        return self.rounds(exact) or (self.value * exact > 0 and 0 <= dropped < self.unit)

    def drifts(self, exact: Fraction) -> bool:
        """Whether this is as near `exact` as work that was rounded along the way: 0.5%."""
        return self.unit < 1 and abs(self.value - exact) <= abs(exact) / 200 + self.unit / 2

    def nears(self, exact: Fraction) -> bool:
        """Whether only the end of this numeral keeps it from being `exact`."""
        last_digit = self.digits > 1 and abs(self.value - exact) < 2 * self.unit
        return last_digit or (self.unit > 0 and self.drifts(exact))

    def padded(self, digits: int) -> "Numeral":
        """With zeros added up to so many digits, since Python reads 0.300 as 0.3."""
        missing = int(max(0, digits - self.digits)) if self.value else 0
        return replace(self, unit=self.unit / 10**missing)

    def _blur(self, exact: Fraction) -> Fraction:
        return abs(exact) * self.noise if exact else Fraction(1, 10**12)


def readings(given: object) -> list[Numeral]:
    """What `given` could mean: nothing if it is no number, and two things for "1,000"."""
    if getattr(given, "shape", None) == ():
        single = str(getattr(given, "dtype", "")) == "float32"
        given = given.item()  # type: ignore[attr-defined]
        if single and isinstance(given, float):
            return [replace(one, noise=Fraction(1, 10**6)) for one in readings(given)]
    if isinstance(given, bool):
        return []
    if isinstance(given, Rational):
        value = Fraction(int(given.numerator), int(given.denominator))
        return [Numeral(value, Fraction(value.denominator == 1))]
    if isinstance(given, Real):
        return [_from_float(float(given))] if math.isfinite(given) else []
    return _from_text(str(given)) if isinstance(given, str | Decimal) else []


def _from_float(value: float) -> Numeral:
    """6.36 / 100 is 0.06360000000000001 in Python, and means 0.0636."""
    if abs(value) < 10**_TYPED:
        tidy = _decimal(repr(float(f"{value:.15g}")))
        if not tidy.computed:
            return tidy
    return replace(_decimal(repr(value)), noise=Fraction(1, 10**9))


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
