"""Many deals of the hidden cards at once, and what a grid scores in each.

The last axis of every array is the deal. Deals come in batches. Within a batch they are spread
evenly: deal n uses the fractional parts of n√2, n√3, n√5 and so on, one for each card. Each batch
starts from its own random point, so every deal is a fair one and the batches are independent.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np

from cardgrid.engine.dealer import branch
from cardgrid.engine.grid import DOWN, GONE, Cell, Grid
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_VALUE, Rules
from cardgrid.engine.scoring import triple_score

Numbers = Any  # an array of whole numbers
WHOLE = (1 << 32) - 1  # a fraction is kept as its first 32 bits
NO_PAIR = MAX_VALUE + 1

_PRIMES = [n for n in range(2, 600) if all(n % d for d in range(2, isqrt(n) + 1))]
STEPS = np.array([isqrt(prime << 64) & WHOLE for prime in _PRIMES], np.int64)


def fractions(seed: int, batches: Iterable[int], numbers: range, cards: int) -> Numbers:
    """A line for each card, with these deals of each batch, batch after batch."""
    starts = [[branch(branch(seed, b), card) >> 32 for card in range(cards)] for b in batches]
    steps = STEPS[:cards, None, None] * np.array(numbers, np.int64)
    points = np.array(starts, np.int64).T[:, :, None] + steps & WHOLE
    return points.reshape(cards, len(starts) * len(numbers))


def dealt(pool: Counter[int], points: Numbers) -> Numbers:
    """A card for each fraction, as `dealer.pick` deals: the last card fills the place of each."""
    cards = np.array(sorted(pool.elements()), np.int64)
    left = len(cards) - np.arange(len(points))
    places = (points * left[:, None] >> 32).astype(np.int16)
    for line in reversed(range(len(points) - 1)):
        later = places[line + 1 :]
        later[later == places[line]] = left[line] - 1
    return cards[places]


def hands(position: Position, cards: Numbers) -> list["Hand"]:
    """Each seat's hand. The mover gets the first lines of `cards`, and then each in turn."""
    seats, found, used = len(position.grids), {}, 0
    for later in range(seats):
        grid = position.grids[seat := (position.turn + later) % seats]
        found[seat] = Hand(grid, cards[used : used + grid.count(DOWN)], position.rules)
        used += grid.count(DOWN)
    return [found[seat] for seat in range(seats)]


def distinct_slots(cells: tuple[Cell, ...]) -> list[int]:
    """Where a card can go. Of equal cards in one column, only the first is listed."""
    return [s for s in range(12) if cells[s] != GONE and cells[s] not in cells[s % 4 : s : 4]]


class Hand:
    """A grid with its face-down cards dealt.

    Whichever of those a move shows, it is given the first one dealt. That is as fair, and it
    keeps luck out of the comparison between two such moves.
    """

    def __init__(self, grid: Grid, hidden: Numbers, rules: Rules) -> None:
        self.cells, self.bonus = tuple(grid), _bonuses(rules)
        self.slots = distinct_slots(self.cells)
        self.down = [slot for slot in range(12) if grid[slot] == DOWN]
        self._zero = np.zeros(hidden.shape[1], np.int64)
        self._cards: list[Any] = [0 if cell == GONE else cell for cell in grid]
        for slot, cards in zip(self.down, hidden, strict=True):
            self._cards[slot] = cards
        self._columns = [self._column(self._cards, column) for column in range(4)]
        self.score = sum(self._columns, self._zero)  # if no card is changed

    def without(self, slot: int) -> tuple[Numbers, Numbers, Numbers]:
        """A cell's card, the score of the other eleven, and the value of a pair beside it."""
        cards, columns = self._cards.copy(), self._columns.copy()
        if slot in self.down[1:]:
            first = self.down[0]
            cards[slot], cards[first] = cards[first], cards[slot]
            columns[first % 4] = self._column(cards, first % 4)
        a, b = cards[(slot + 4) % 12], cards[(slot + 8) % 12]
        columns[slot % 4] = a + b
        pair = np.where(a == b, a, NO_PAIR)
        return cards[slot] + self._zero, sum(columns, self._zero), pair + self._zero

    def filled(self, rest: Numbers, pair: Numbers, card: Numbers) -> Numbers:
        """The score when `card` joins what `without` has left."""
        return rest + card + (pair == card) * self.bonus[card]

    def _column(self, cards: list[Any], column: int) -> Any:
        a, b, c = cards[column::4]
        return a + b + c + ((a == b) & (a == c)) * self.bonus[a]


@lru_cache(maxsize=16)
def _bonuses(rules: Rules) -> Numbers:
    """What being a triple adds to three cards, by value. Negative ones count from the end."""
    values = [*range(MAX_VALUE + 1), *range(-MAX_VALUE, 0)]
    return np.array([triple_score(value, rules) - 3 * value for value in values], np.int64)
