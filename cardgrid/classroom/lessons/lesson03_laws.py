"""The good cards of lesson 03, and the two laws that count them, in fractions."""

from fractions import Fraction
from math import comb

from cardgrid.classroom.lessons.seeded_deals import ALL_CARDS

SIZE, GOOD = len(ALL_CARDS), sum(card <= 0 for card in ALL_CARDS)
P = Fraction(GOOD, SIZE)  # the chance of a good card: 0 or less


def binomial(k: int, n: int, p: Fraction) -> Fraction:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def hypergeometric(k: int, n: int, good: int, size: int = SIZE) -> Fraction:
    return Fraction(comb(good, k) * comb(size - good, n - k), comb(size, n))
