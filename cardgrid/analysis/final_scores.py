"""The chances of each final score of a grid, for many nearly equal pools of unseen cards.

`odds.grid_total` answers this once, in fractions. An endgame asks it thousands of times, for one
pool less a few cards, so here each answer is made from earlier ones in a step or two.

An answer is an array with the chance of score s at index s. It is long enough for every score,
and negative scores count from its end, so adding points to a score is rotating the array.
"""

from collections import Counter
from functools import cache
from math import comb, perm

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.grid import DOWN, GONE, Cell
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import triple_score

Floats = NDArray[np.float64]
Cards = tuple[int, ...]  # the cards that have left the pool, sorted
Hope = tuple[tuple[int, ...], int]  # a column that may be a triple: of which values, cards needed
Shape = tuple[tuple[Hope, ...], int]  # such columns, and how many other cards are face down


def without(gone: Cards, *cards: int) -> Cards:
    return tuple(sorted(gone + cards))


class Reveal:
    """The final reveal of a grid with at most `down` face-down cards, dealt from `pool`."""

    def __init__(self, pool: Counter[int], down: int, rules: Rules) -> None:
        self.pool, self.size, self.rules = pool, pool.total(), rules
        lowest, highest = 12 * min(0, *rules.deck), 12 * max(0, *rules.deck)
        self.scores = np.concatenate((np.arange(highest + 1), np.arange(lowest, 0)))
        self._hands: dict[tuple[int, Cards], Floats] = {}
        self._chances: dict[tuple[Shape, Cards], Floats] = {}
        self._bonus = {value: triple_score(value, rules) - 3 * value for value in rules.deck}
        self._moved = cache(self._moves)
        self._count_hands(down)

    def odds(self, gone: Cards) -> dict[int, float]:
        """The chance of each value for one more card from the pool."""
        return {value: chance for value in self.pool if (chance := self.all_are(value, 1, gone))}

    def all_are(self, value: int, cards: int, gone: Cards) -> float:
        """The chance that so many cards from the pool all have this value."""
        return perm(self.pool[value] - gone.count(value), cards) / perm(
            self.size - len(gone), cards
        )

    def chances(self, shape: Shape, gone: Cards) -> Floats:
        """The chances of what the face-down cards add to the score."""
        if (found := self._chances.get((shape, gone))) is None:
            found = self._chances[shape, gone] = self._work_out(shape, gone)
        return found

    def _work_out(self, shape: Shape, gone: Cards) -> Floats:
        """Count a hopeful column as a plain sum, then correct the cases where it is a triple."""
        hopes, free = shape
        if not hopes:
            return self._hands_by_sum(free, gone) / float(comb(self.size - len(gone), free))
        (values, needed), rest = hopes[0], hopes[1:]
        result = self.chances((rest, free + needed), gone)
        triples = [
            (value, chance)
            for value in values or self.pool
            if self._bonus[value] and (chance := self.all_are(value, needed, gone))
        ]
        if not triples:
            return result
        values, odds = zip(*triples, strict=True)
        others = [self.chances((rest, free), without(gone, *[value] * needed)) for value in values]
        moved = np.concatenate(others).take(self._moved(values, needed))
        change: Floats = np.dot(odds + tuple([-chance for chance in odds]), moved)
        return result + change

    def _moves(self, values: Cards, needed: int) -> NDArray[np.intp]:
        """Rotates one array for each value, laid end to end: as triples, then as plain sums."""
        size = len(self.scores)
        plain = needed * np.array(values)
        points = np.array([plain + [self._bonus[value] for value in values], plain])[..., None]
        places = (np.arange(size) - points) % size + size * np.arange(len(values))[:, None]
        return np.array(places.reshape(-1, size), np.intp)

    def _hands_by_sum(self, cards: int, gone: Cards) -> Floats:
        """How many hands of so many cards have each sum: all, less those with a card now gone."""
        if not cards:
            return self._hands[0, ()]
        if (found := self._hands.get((cards, gone))) is None:
            holding_it = _plus(self._hands_by_sum(cards - 1, gone), gone[-1])
            found = self._hands[cards, gone] = self._hands_by_sum(cards, gone[:-1]) - holding_it
        return found

    def _count_hands(self, most: int) -> None:
        hands = np.zeros((most + 1, len(self.scores)))
        hands[0, 0] = 1
        for value, count in self.pool.items():
            before = hands.copy()
            for n in range(1, min(count, most) + 1):
                hands[n:] += float(comb(count, n)) * np.roll(before[:-n], n * value, axis=1)
        self._hands.update({(cards, ()): row for cards, row in enumerate(hands)})


def outline(cells: tuple[Cell, ...], rules: Rules) -> tuple[int, Shape]:
    """All that matters of a grid at the reveal: the points that are sure, and its shape."""
    parts = [_column(cells[column::4], rules.must_clear) for column in range(4)]
    hopes = tuple(sorted([hope for _, hope, _ in parts if hope]))
    return sum([points for points, _, _ in parts]), (hopes, sum([free for _, _, free in parts]))


@cache
def _column(column: tuple[Cell, ...], must_clear: bool) -> tuple[int, Hope | None, int]:
    faces, down = [card for card in column if isinstance(card, int)], column.count(DOWN)
    if GONE in column or len(set(faces)) > 1:
        return sum(faces), None, down
    if down:
        return sum(faces), (tuple(faces[:1]), down), 0
    return triple_score(faces[0], Rules(must_clear=must_clear)), None, 0


def _plus(chances: Floats, points: int) -> Floats:
    """The same chances for a score that is so many points higher."""
    cut = -points % len(chances)
    return np.concatenate((chances[cut:], chances[:cut]))
