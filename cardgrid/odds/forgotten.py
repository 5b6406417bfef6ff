"""Whether a typed position lacks cards that everybody saw. The odds count those as unseen."""

from collections import Counter

from cardgrid.engine.grid import DOWN, GONE
from cardgrid.engine.position import Position


def cleared_columns(position: Position) -> list[tuple[int, int]]:
    """The seat and the column of each, both from 0."""
    grids = enumerate(position.grids)
    return [(seat, column) for seat, grid in grids for column in range(4) if grid[column] == GONE]


def forgets_discards(position: Position) -> bool:
    """Do the piles lack cards that must have been thrown there? Never so in a game from its deal.

    A cleared column adds three equal cards to the discards. The next player may take the top one
    and leave another in its place, but the two under it stay until a reshuffle.
    """
    if position.pile is not None:
        return position.unseen().total() > sum(grid.count(DOWN) for grid in position.grids)
    pairs = sum(count // 2 for count in Counter(position.discard[:-1]).values())
    room = (len(position.discard) - 1) // 3
    return len(cleared_columns(position)) > max(triples_discarded(position), min(pairs, room))


def triples_discarded(position: Position) -> int:
    return sum(count // 3 for count in Counter(position.discard).values())
