"""The exact distributions of sums of cards, for lessons 04 and 04b. No column is cleared."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import comb

from cardgrid.classroom.lessons.seeded_deals import ALL_CARDS, DECK, GRID_SIZE
from cardgrid.i18n import say
from cardgrid.odds import Distribution


def full_deck() -> list[int]:
    """The 150 cards, lowest first."""
    return list(ALL_CARDS)


def exact_sum() -> Distribution:
    """The distribution of the sum of twelve dealt cards, from a count of every possible deal."""
    return Distribution(_hands(), say("Sum of the cards"))


@cache
def _hands() -> Counter[int]:
    """How many hands of twelve cards make each sum. The values join the deck one by one."""
    by_size: list[Counter[int]] = [Counter([0]), *(Counter() for _ in range(GRID_SIZE))]
    for value, copies in DECK.items():
        for size in range(GRID_SIZE, 0, -1):
            for taken in range(1, min(size, copies) + 1):
                choices = comb(copies, taken)
                for points, hands in by_size[size - taken].items():
                    by_size[size][points + taken * value] += hands * choices
    return by_size[GRID_SIZE]


def independent_sum(values: Iterable[int], draws: int) -> Distribution:
    """The sum of so many draws among `values`, each put back."""
    one = Distribution(values)
    return sum([one] * (draws - 1), one)
