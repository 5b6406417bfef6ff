"""What the compiled bots have in common. A set of cells has one bit for each."""

from typing import Any

from cardgrid.bots.habits import PATIENCE
from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.table import NOBODY, Table, showing, u64
from cardgrid.kernel.vectors import above, like_next

GRID = 0xFFF  # the set of all twelve cells


@inlined
def beside_one(cells: Any) -> Any:
    """The cells that share their column with another one, which is of this set."""
    twice = cells | cells << 12
    return (twice >> 4 | twice >> 8) & GRID


@inlined
def beside_two(cells: Any) -> Any:
    """The cells whose column's two others are both of this set."""
    twice = cells | cells << 12
    return twice >> 4 & twice >> 8 & GRID


@inlined
def paired(row: Any) -> Any:
    """The cells with a card above 0 that has its like in the same column."""
    upper = like_next(row)
    return (upper | upper << 4 | upper >> 8) & above(row, 0)


@inlined
def fewest_down(table: Table) -> Any:
    """How many cards the seat nearest to closing has face down."""
    fewest = 12
    for seat in range(u64(table.players)):
        fewest = min(fewest, table.downs[seat])
    return fewest


@inlined
def may_wait(table: Table) -> Any:
    """As `habits.may_wait`."""
    return (table.reshuffled == 0) & (table.discards < PATIENCE)


@inlined
def may_put_off_closing(table: Table) -> Any:
    """Would the mover's next face-down card end the round, and may they wait?"""
    return (table.downs[u64(table.turn)] == 1) & (table.closer == NOBODY) & may_wait(table)


@inlined
def guesses(table: Table, hidden: Any) -> Any:
    """The mover's score and the lowest rival's, with `hidden` for each face-down card."""
    mine, rival = 0, 10_000
    for seat in range(table.players):
        guess = showing(table, seat) + hidden * table.downs[u64(seat)]
        if seat == table.turn:
            mine = guess
        else:
            rival = min(rival, guess)
    return mine, rival
