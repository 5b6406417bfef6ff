"""A whole round between threshold bots, with the state in registers and almost no branch."""

from cardgrid.bots.habits import MAX_TURNS
from cardgrid.kernel.compiling import compiled
from cardgrid.kernel.table import DOWN, GAMMA, GONE, NOBODY, Table, i64, mix, scaled, u64
from cardgrid.kernel.vectors import highest, lowest_bit, place, where

COLUMN = 0x111  # the bits of column A


@compiled
def sprint(table: Table) -> None:
    """Play a dealt round, each seat with its threshold in `limits`. Card counts are not kept."""
    players, turn, best = u64(table.players), u64(0), -10_000
    for seat in range(players):
        a, b = table.hidden[seat, 0], table.hidden[seat, 1]
        table.cells[seat, 0], table.cells[seat, 1] = a, b
        turn, best = seat if a + b > best else turn, max(best, a + b)
    turn = turn if table.starter == NOBODY else u64(table.starter)

    state, left, under, top = table.state, table.left, 0, i64(table.discard[0])
    closer, turns = players, 0
    while turn != closer and turns < MAX_TURNS:
        row, limit = table.cells[turn], table.limits[turn]
        draws = i64(top > limit)
        if left < draws:
            for at in range(u64(under)):
                table.pile[at] = table.discard[at]
            left, under = under, 0

        # A card is picked in any case, and leaves the pile only for a draw.
        at = scaled(mix(state + GAMMA), left)
        picked = i64(table.pile[at])
        state, left = state + (GAMMA & u64(-draws)), left - draws
        table.pile[at] = picked ^ (picked ^ table.pile[u64(left)]) & -draws
        table.discard[u64(under)], under = top, under + draws
        card = top ^ (top ^ picked) & -draws

        worst, downs = highest(row), where(row, DOWN)
        improves = -i64(worst > max(limit, card))
        first_down = lowest_bit(downs)
        dealt = i64(table.hidden[turn, u64(first_down)])
        cell = first_down ^ (first_down ^ lowest_bit(where(row, worst))) & improves
        old = dealt ^ (dealt ^ worst) & improves
        exchange = (old ^ card) & (improves | -i64(card <= limit))
        new, top = old ^ exchange, card ^ exchange
        place(row, cell, new)

        column = cell & 3
        if where(row, new) >> column & COLUMN == COLUMN and (new >= 0 or table.must_clear):
            for cell in range(column, 12, 4):
                table.discard[u64(under)], under, top = top, under + 1, new
                place(row, cell, GONE)
        if (closer == players) & (where(row, DOWN) == 0):
            closer = turn
        turn, turns = turn + u64(1), turns + 1
        turn = u64(0) if turn == players else turn

    table.state, table.left, table.discards = state, left, under + 1
    table.discard[u64(under)], table.turn, table.turns = top, turn, turns
    table.closer = NOBODY if closer == players else i64(closer)
