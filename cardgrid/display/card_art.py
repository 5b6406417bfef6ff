"""The card design: a card fills up like a glass, higher and warmer as it costs more."""

from collections.abc import Mapping
from itertools import pairwise

Colour = tuple[int, int, int]

# From the deck's lowest value to its highest. All are light enough for dark figures.
_RAMP: tuple[tuple[float, Colour], ...] = (
    (0.0, (160, 156, 255)),
    (0.14, (104, 204, 245)),
    (0.3, (104, 220, 172)),
    (0.52, (236, 220, 92)),
    (0.74, (255, 168, 82)),
    (1.0, (255, 104, 120)),
)


def level(value: int, deck: Mapping[int, int]) -> float:
    """Where a value lies between the deck's lowest (0) and its highest (1)."""
    low, high = min(deck), max(deck)
    return (value - low) / (high - low) if high > low else 0.5


def colour(share: float) -> Colour:
    """The colour of a card at that `level`."""
    (start, cold), (end, warm) = next(pair for pair in pairwise(_RAMP) if share <= pair[1][0])
    return blend(cold, warm, (share - start) / (end - start))


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def css_colour(value: int, deck: Mapping[int, int]) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour(level(value, deck)))
