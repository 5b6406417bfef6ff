"""The twin of `bots.counter`.

A choice is one number, with a worth above its last four bits and a cell in those. So the highest
choice has the highest worth, and of equals the first cell.
"""

from typing import Any

import numpy as np

from cardgrid.bots.compiled.habits import beside_one, beside_two, fewest_down, paired
from cardgrid.bots.counting import LOOKS, POINT, RETRIES, THIRD
from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.moves import DRAW, FLIP, SWAP, TAKE
from cardgrid.kernel.table import DOWN, GONE, NO_CARD, VALUES, ZERO, Table, i64, top, u64
from cardgrid.kernel.vectors import above, capped_sum, either, highest_of, lowest_bit, where


def _tabulate() -> Any:
    """The chance of a success, by the number of looks and the chance of each."""
    misses = [np.full(POINT + 1, POINT)]
    for _ in range(LOOKS * 12):
        misses.append(misses[-1] * (POINT - np.arange(POINT + 1)) // POINT)
    return (POINT - np.array(misses)).astype(np.int16)


AT_LEAST_ONCE = _tabulate()


@inlined
def counter_move(table: Table, row: Any, counting: Any) -> Any:
    """Its move after the opening, when no column awaits clearing."""
    turns_left = fewest_down(table)
    hidden, count, points = table.fresh, table.deck_count, table.deck_sum
    pile, size = hidden, count
    if counting:
        hidden, count, points = table.unseen, table.unseen_count, table.unseen_sum
        pile, size = _drawable(table)
    down_cost = POINT * points // count
    for _ in range(min(RETRIES, turns_left)):
        down_cost = _capped_sum(table, hidden, down_cost) // count
    odds = pile, size, 0 if counting else 2, LOOKS * max(0, turns_left - 1)

    for cell in range(12):
        table.costs[cell] = _choice(POINT * row[cell], cell)
    pairs = paired(row)
    while pairs:
        cell, pairs = lowest_bit(pairs), pairs & pairs - 1
        table.costs[u64(cell)] -= 16 * _hope(i64(row[u64(cell)]), odds)
    downs = where(row, DOWN)
    prices = table.costs, downs, down_cost
    worst, in_hand = _costliest(downs | above(row, GONE), prices), table.drawn != NO_CARD

    best = _best_use(row, either(in_hand, table.drawn, top(table)), worst, prices, odds)
    gain, slot = best >> 4, ~best & 15
    if in_hand:
        return either(gain > 0, SWAP + slot, FLIP + lowest_bit(downs))

    # First what a draw gains in place of the worst card. Cards that match can only add to that.
    worst_cost, faces = worst >> 4, above(row, 0)
    by_drawing = worst_cost * size - _capped_sum(table, pile, worst_cost)
    while gain * size > by_drawing:
        if not faces:
            return TAKE + slot
        card = i64(row[u64(lowest_bit(faces))])
        faces &= ~where(row, card)
        matched = _best_use(row, card, worst, prices, odds) >> 4
        by_drawing += pile[u64(card + ZERO)] * (max(0, matched) - max(0, worst_cost - POINT * card))
    return DRAW


@inlined
def _choice(worth: Any, cell: Any) -> Any:
    return 16 * worth + 15 - cell


@inlined
def _costliest(cells: Any, prices: Any) -> Any:
    """The choice of the cell that costs most among these; a very low one if there is none."""
    costs, downs, down_cost = prices
    face_up = highest_of(costs, cells & ~downs)
    face_down = _choice(down_cost, lowest_bit(cells & downs))
    return either(cells & downs != 0, max(face_up, face_down), face_up)


@inlined
def _best_use(row: Any, card: Any, worst: Any, prices: Any, odds: Any) -> Any:
    """The choice of where `card` gains most: as a column's third, as its second, or on `worst`."""
    twins = either(card > 0, where(row, card), 0)
    thirds, plain = beside_two(twins) & ~twins, worst - 16 * POINT * card
    seconds = beside_one(twins) & ~twins & ~thirds
    pairing = _costliest(seconds, prices) + 16 * (_hope(card, odds) - POINT * card)
    matched = max(pairing, _costliest(thirds, prices) + 16 * 2 * POINT * card)
    return either(matched >> 4 > plain >> 4, matched, plain)


@inlined
def _capped_sum(table: Table, counts: Any, cap: Any) -> Any:
    """The sum of these cards, with none counted above `cap`."""
    total = 0
    for card in range(table.lowest, table.highest + 1, 16):
        total += capped_sum(counts[u64(card + ZERO) :], POINT * card, POINT, cap)
    return total


@inlined
def _hope(card: Any, odds: Any) -> Any:
    pile, size, uncounted, looks = odds
    copies = max(0, pile[u64(card + ZERO)] - uncounted)
    chance = u64(POINT * copies) // u64(size - uncounted)
    return (2 * card + THIRD) * i64(AT_LEAST_ONCE[u64(looks), chance])


@inlined
def _drawable(table: Table) -> Any:
    """By value, the cards that the next draw could be, and their number. As `odds.next_card`."""
    if table.left:
        return (table.piled, table.left) if table.reshuffled else (table.unseen, table.unseen_count)
    size = table.discards - (table.drawn == NO_CARD)
    for at in range(VALUES):
        table.counted[at] = 0
    for at in range(size):
        table.counted[u64(table.discard[u64(at)] + ZERO)] += 1
    return table.counted, size
