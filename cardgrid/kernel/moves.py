"""The rules, one move at a time, and the score. Moves are trusted to be legal."""

from typing import Any

from cardgrid.kernel.compiling import inlined, lean
from cardgrid.kernel.table import (
    DOWN,
    GONE,
    NO_CARD,
    NOBODY,
    ZERO,
    Table,
    i64,
    pick,
    see,
    showing,
    top,
    u64,
)
from cardgrid.kernel.vectors import copy_into, either, where

FLIP, TAKE, SWAP = 0, 12, 24  # a move's code is one of these plus its cell,
DRAW, CLEAR, KEEP = 36, 37, 38  # or one of these
COLUMN = 0x111  # the cells of column A, one bit for each


@inlined
def over(table: Table) -> Any:
    """Has the turn come back to the closer?"""
    return table.turn == table.closer


@inlined
def opening(table: Table) -> Any:
    """Is the mover still turning up their first two cards?"""
    return table.downs[u64(table.turn)] > 10


@inlined
def completes(row: Any, cell: Any, card: Any) -> Any:
    """Would `card` in this cell make its column's three cards equal?"""
    return (where(row, card) | 1 << cell) >> (cell & 3) & COLUMN == COLUMN


@lean
def apply(table: Table, move: int) -> None:
    """Play the move with this code."""
    seat = u64(table.turn)
    if move == DRAW:
        _draw(table)
        return
    row, column, clearing = table.cells[seat], table.pending, move == CLEAR
    if move < DRAW:
        cell, was_opening = i64(u64(move) % u64(12)), opening(table)
        turned = row[u64(cell)] == DOWN
        shown = either(turned, table.hidden[seat, u64(cell)], row[u64(cell)])
        table.downs[seat] -= turned
        see(table, shown, turned)
        if was_opening:
            row[u64(cell)] = shown
            _open(table)
            return
        in_hand, flips = table.drawn != NO_CARD, move < TAKE
        card = either(in_hand, table.drawn, top(table))
        kept = either(flips, shown, card)
        clearing = completes(row, cell, kept)
        row[u64(cell)] = kept
        table.discards += in_hand
        table.discard[u64(table.discards - 1)] = either(flips, card, shown)
        table.drawn, column = NO_CARD, cell & 3
        if clearing and not table.must_clear:
            table.pending = column
            return
    if clearing:
        for cell in range(column, 12, 4):
            table.discard[u64(table.discards)] = row[u64(cell)]
            table.discards += 1
            row[u64(cell)] = GONE
    table.closer = either((table.closer == NOBODY) & (table.downs[seat] == 0), seat, table.closer)
    table.turn = either(table.turn + 1 == table.players, 0, table.turn + 1)
    table.turns, table.pending = table.turns + 1, NOBODY


@inlined
def _draw(table: Table) -> None:
    if table.left == 0:
        table.left, table.reshuffled = table.discards - 1, 1
        copy_into(table.pile, table.discard, table.left)
        for at in range(u64(table.left)):
            table.piled[u64(table.pile[at] + ZERO)] += 1
        table.discard[0], table.discards = top(table), 1
    table.drawn = pick(table)
    if table.reshuffled:
        table.piled[u64(table.drawn + ZERO)] -= 1
    else:
        see(table, table.drawn, True)


@inlined
def _open(table: Table) -> None:
    """After an opening flip: the next seat that has cards to open, or else the one that starts."""
    if opening(table):
        return
    for seat in range(table.players):
        if table.downs[u64(seat)] > 10:
            table.turn = seat
            return
    first, best = table.starter, -10_000
    if first == NOBODY:
        for seat in range(table.players):
            points = showing(table, seat)
            if points > best:
                first, best = seat, points
    table.turn, table.starter = first, NOBODY


@lean
def score(table: Table) -> bool:
    """Fill in `scores` for a round that is over. Did doubling change the closer's score?"""
    closer, best_rival = u64(table.closer), 10_000
    for seat in range(u64(table.players)):
        total = 0
        for column in range(4):
            a, b = _card(table, seat, column), _card(table, seat, column + 4)
            c = _card(table, seat, column + 8)
            vanishes = (a == b) & (a == c) & ((a > 0) | (a == GONE) | (table.must_clear != 0))
            total += 0 if vanishes else a + b + c
        table.scores[seat] = total
        best_rival = min(best_rival, 10_000 if seat == closer else total)
    mine = table.scores[closer]
    beaten = best_rival < mine + table.tie_doubles
    doubled: bool = beaten & ((mine > 0) | ((mine < 0) & (table.double_nonpositive != 0)))
    table.scores[closer] = mine + mine * doubled
    return doubled


@inlined
def _card(table: Table, seat: Any, cell: int) -> Any:
    shown, dealt = table.cells[seat, cell], table.hidden[seat, cell]
    return i64(dealt if shown == DOWN else shown)
