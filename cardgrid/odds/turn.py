"""Each move's value when you look one turn ahead, and no further.

A mean needs no distribution: the mean of a grid is the sum of its columns' means. Turning a card
up does not change that mean, so a flip is worth the grid as it stands.
"""

from collections import Counter
from fractions import Fraction
from math import perm

from cardgrid.engine.grid import COLUMNS, DOWN, GONE, Cell, Grid, is_triple
from cardgrid.engine.moves import CLEAR, DRAW, ByMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import triple_score
from cardgrid.odds.cards import checked, drawable, one_pool

Column = tuple[Cell, ...]


def one_turn(position: Position) -> ByMove[Fraction]:
    """For each legal move, the mean of the mover's `grid_total` at the end of this turn.

    `draw` counts the best use of each card that could be drawn. Lower is better.

    Args:
        position: what everybody sees, such as `game.position`.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, discard=[0])
    >>> means = cg.odds.one_turn(position)
    >>> min(means, key=means.get)
    'take A1'
    """
    grid, means = checked(position).grid, Means(position.unseen(), position.rules)
    now = means.grid(grid)

    def value(move: Move) -> Fraction:
        if move is DRAW:
            return _draw(position)
        if move is CLEAR and position.pending:
            return now - means.column(grid.columns[COLUMNS.index(position.pending)])
        if move.action in ("flip", "keep"):
            return now
        card = position.top if position.drawn is None else position.drawn
        return now + Fraction(means.change(grid, move.slot, card), means.scale)

    return ByMove({move: value(move) for move in position.moves()})


class Means:
    """Mean scores at the final reveal, when the face-down cards come from `pool`."""

    def __init__(self, pool: Counter[int], rules: Rules) -> None:
        self.pool, self.rules, self.size = pool, rules, pool.total()
        self.scale = perm(self.size, min(3, self.size))  # makes every column's mean whole
        self._points = sum(value * count for value, count in pool.items())
        self._known: dict[Column, int] = {}

    def grid(self, grid: Grid) -> Fraction:
        return Fraction(sum(map(self._scaled, grid.columns)), self.scale)

    def column(self, column: Column) -> Fraction:
        return Fraction(self._scaled(column), self.scale)

    def change(self, grid: Grid, slot: int, card: int) -> int:
        """What putting `card` in that cell adds to the mean, times `scale`."""
        old, row = grid[slot % 4 :: 4], slot // 4
        return self._scaled((*old[:row], card, *old[row + 1 :])) - self._scaled(old)

    def _scaled(self, column: Column) -> int:
        if column not in self._known:
            self._known[column] = 0 if GONE in column else self._count(column)
        return self._known[column]

    def _count(self, column: Column) -> int:
        faces, down = [card for card in column if isinstance(card, int)], column.count(DOWN)
        if not down:
            score = triple_score(faces[0], self.rules) if is_triple(column) else sum(faces)
            return score * self.scale
        total = sum(faces) * self.scale + down * self._points * (self.scale // self.size)
        if len(set(faces)) <= 1:
            for value in faces[:1] or self.pool:
                ways = perm(self.pool[value], down) * (self.scale // perm(self.size, down))
                total += ways * (triple_score(value, self.rules) - 3 * value)
        return total


def _draw(position: Position) -> Fraction:
    grid, cards, unseen = position.grid, drawable(position), position.unseen()
    slots = [slot for slot, card in enumerate(grid) if card != GONE]
    total = Fraction(0)
    for card, count in cards.items():
        means = Means(unseen - Counter([card]) if one_pool(position) else unseen, position.rules)
        best = min(0, *(means.change(grid, slot, card) for slot in slots))
        total += count * (means.grid(grid) + Fraction(best, means.scale))
    return total / cards.total()
