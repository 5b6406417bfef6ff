"""A whole round between threshold bots, with the state in registers and almost no branch."""

from cardgrid.bots.habits import MAX_TURNS
from cardgrid.kernel.compiling import compiled
from cardgrid.kernel.moves import completes
from cardgrid.kernel.table import DOWN, GAMMA, GONE, NOBODY, Table, i64, mix, scaled, u64
from cardgrid.kernel.vectors import copy_into, either, highest, lowest_bit, place, where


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
        draws = top > limit
        if left < draws:
            copy_into(table.pile, table.discard, under)
            left, under = under, 0

        # A card is picked in any case, and leaves the pile only for a draw.
        at = scaled(mix(state + GAMMA), left)
        picked = i64(table.pile[at])
        state, left = state + u64(either(draws, GAMMA, 0)), left - draws
        table.pile[at] = either(draws, table.pile[u64(left)], picked)
        table.discard[u64(under)], under = top, under + draws
        card = either(draws, picked, top)

        worst, downs = highest(row), where(row, DOWN)
        improves = worst > either(card > limit, card, limit)
        cell = lowest_bit(either(improves, where(row, worst), downs))
        old = either(improves, worst, table.hidden[turn, u64(lowest_bit(downs))])
        keeps = improves | (card <= limit)
        new, top = either(keeps, card, old), either(keeps, old, card)
        closer = u64(either((closer == players) & (downs == 1 << cell), turn, closer))
        clearing = completes(row, cell, new)
        place(row, cell, new)
        if clearing and (new >= 0 or table.must_clear):
            for at in range(u64(cell & 3), u64(12), u64(4)):
                table.discard[u64(under)], under, top = top, under + 1, new
                place(row, at, GONE)
        turn, turns = turn + u64(1), turns + 1
        turn = u64(0) if turn == players else turn

    table.state, table.left, table.discards = state, left, under + 1
    table.discard[u64(under)], table.turn, table.turns = top, turn, turns
    table.closer = NOBODY if closer == players else i64(closer)
