"""The yardstick strategy: keep what is at most k."""

from dataclasses import dataclass

from cardgrid.engine.grid import COLUMNS, DOWN
from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE, Move
from cardgrid.engine.position import Position


@dataclass(frozen=True)
class threshold:
    k: int

    def __call__(self, position: Position) -> Move:
        grid, card, place = position.grid, position.drawn, SWAP
        if position.pending:
            return KEEP if grid[COLUMNS.index(position.pending)] < 0 else CLEAR
        if card is None:
            if position.opening:
                return FLIP[grid.index(DOWN)]
            if position.top > self.k:
                return DRAW
            card, place = position.top, TAKE
        highest = max([self.k, *[cell for cell in grid if isinstance(cell, int)]])
        if highest > self.k and card < highest:
            return place[grid.index(highest)]
        return (place if card <= self.k else FLIP)[grid.index(DOWN)]
