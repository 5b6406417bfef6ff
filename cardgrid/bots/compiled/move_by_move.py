"""The bots of `cardgrid.bots`, move for move. A bot is a row of numbers: see `knobs`."""

from typing import Any

import numpy as np

from cardgrid.bots.at_random import NOT_A_CARD, STIR
from cardgrid.bots.compiled.knobs import COUNTER, GUIDE, RANDOM
from cardgrid.bots.compiled.strategy import guide_move
from cardgrid.bots.counting import LOOKS, POINT, RETRIES, THIRD
from cardgrid.bots.habits import PATIENCE
from cardgrid.kernel.compiling import compiled, inlined
from cardgrid.kernel.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE, opening
from cardgrid.kernel.table import (
    DOWN,
    GONE,
    NO_CARD,
    NOBODY,
    VALUES,
    ZERO,
    Table,
    branch,
    i64,
    scaled,
    showing,
    top,
    u64,
)
from cardgrid.kernel.vectors import highest, lowest_bit, where

NOWHERE = -1


def _tabulate() -> Any:
    """The counting bot's chance of a success, by the chance of each look and their number."""
    misses = [np.full(POINT + 1, POINT)]
    for _ in range(LOOKS * 12):
        misses.append(misses[-1] * (POINT - np.arange(POINT + 1)) // POINT)
    return np.ascontiguousarray(POINT - np.array(misses).T, np.int16)


AT_LEAST_ONCE = _tabulate()


@compiled
def choose(table: Table, bots: Any, bot: int) -> Any:
    """The code of the move that the bot in row `bot` of `bots` makes for the mover."""
    kind, first = bots[bot, 0], bots[bot, 1]
    if kind == RANDOM:
        return _random(table, u64(first))
    row = table.cells[u64(table.turn)]
    if table.pending != NOBODY:
        return KEEP if row[u64(table.pending)] < 0 else CLEAR
    if kind == GUIDE:
        return guide_move(table, bots[bot])
    if opening(table):
        return FLIP + _first(row, DOWN)
    if kind == COUNTER:
        return _counter(table, first)
    return _rule(table, first, bots[bot, 2], bots[bot, 3], bots[bot, 4])


@inlined
def _first(row: Any, wanted: Any) -> Any:
    return lowest_bit(where(row, wanted))


@inlined
def _neighbours(row: Any, cell: Any) -> Any:
    return i64(row[u64(cell + 4) % u64(12)]), i64(row[u64(cell + 8) % u64(12)])


@inlined
def _twins(row: Any, cell: Any, card: Any) -> Any:
    a, b = _neighbours(row, cell)
    return i64(a == card) + i64(b == card)


@inlined
def _may_wait(table: Table) -> Any:
    return (table.reshuffled == 0) & (table.discards < PATIENCE)


@inlined
def _rule(table: Table, limit: Any, chase_pairs: Any, flip: Any, care: Any) -> Any:
    row, in_hand = table.cells[u64(table.turn)], table.drawn != NO_CARD
    card = table.drawn if in_hand else top(table)
    completes = beside_twin = NOWHERE
    if chase_pairs and card > 0:
        for cell in range(11, -1, -1):
            twins = _twins(row, cell, card)
            completes = cell if twins == 2 else completes
            beside_twin = cell if (twins > 0) & (row[cell] == DOWN) else beside_twin
    if not in_hand and card > limit and completes == NOWHERE:
        return DRAW
    worst, placed, slot = highest(row), True, completes
    if slot == NOWHERE:
        if worst > limit and card < worst:
            slot = _first(row, worst)
        else:
            placed = card <= limit
            slot = beside_twin if placed and beside_twin != NOWHERE else _next_down(row, flip)
    if care and _too_risky(table, slot, card if placed else NO_CARD, care):
        return SWAP + _first(row, worst) if in_hand else DRAW
    return slot + ((SWAP if placed else FLIP) if in_hand else TAKE)


@inlined
def _next_down(row: Any, flip: Any) -> Any:
    if flip == 0:
        return _first(row, DOWN)
    slot, best = 0, -10
    for cell in range(12):
        merit = _twins(row, cell, DOWN) * (-1 if flip == 1 else 1)
        if (row[cell] == DOWN) & (merit > best):
            slot, best = cell, merit
    return slot


@inlined
def _too_risky(table: Table, slot: Any, card: Any, care: Any) -> Any:
    row = table.cells[u64(table.turn)]
    if table.downs[u64(table.turn)] != 1 or row[u64(slot)] != DOWN:
        return False
    if table.closer != NOBODY or not _may_wait(table):
        return False
    average, mine, rival = table.deck_sum // table.deck_count, 0, 10_000
    for seat in range(table.players):
        guess = showing(table, seat) + average * table.downs[u64(seat)]
        if seat == table.turn:
            mine = guess
        else:
            rival = min(rival, guess)
    if card != NO_CARD:
        mine += (-2 * card if card > 0 and _twins(row, slot, card) == 2 else card) - average
    return mine + care > rival


@inlined
def _random(table: Table, seed: Any) -> Any:
    row, drawn = table.cells[u64(table.turn)], table.drawn
    digest = table.turn + 8 * table.discards
    for cell in range(12):
        digest = i64(u64(digest) * u64(STIR) + u64(_named(row[cell])))
    for card in (top(table), drawn):
        digest = i64(u64(digest) * u64(STIR) + u64(_named(card)))
    dice = branch(seed, digest)
    if table.pending != NOBODY:
        return CLEAR + i64(scaled(dice, 2))
    card = top(table) if drawn == NO_CARD else drawn
    anywhere = drawn != NO_CARD and _may_wait(table)
    downs = places = 0  # one bit for each cell
    for cell in range(12):
        downs |= (row[cell] == DOWN) << cell
        places |= (
            (row[cell] == DOWN) | (row[cell] > card) | (anywhere & (row[cell] > GONE))
        ) << cell
    options, first, second = places | downs << 12, SWAP, FLIP
    if opening(table):
        options = downs << 12
    elif drawn == NO_CARD:
        options, first, second = places | 1 << 12, TAKE, DRAW
    count = 0
    for at in range(24):
        count += options >> at & 1
    for _ in range(scaled(dice, count)):
        options &= options - 1
    at = lowest_bit(options)
    return first + at if at < 12 else second + at - 12


@inlined
def _named(card: Any) -> Any:
    return i64(card) if card > GONE else NOT_A_CARD


@inlined
def _counter(table: Table, counting: Any) -> Any:
    row, pile, size = table.cells[u64(table.turn)], table.fresh, table.deck_count
    turns_left = 12
    for seat in range(u64(table.players)):
        turns_left = min(turns_left, table.downs[seat])
    looks, retries = LOOKS * max(0, turns_left - 1), min(RETRIES, turns_left)
    uncounted = 0 if counting else 2
    if counting:
        down_cost = _down_cost(table, table.unseen, table.unseen_count, table.unseen_sum, retries)
        pile, size = _drawable(table)
    else:
        down_cost = _down_cost(table, table.fresh, table.deck_count, table.deck_sum, retries)
    costs, worst = table.costs, NOWHERE
    for cell in range(12):
        card = i64(row[cell])
        costs[cell] = down_cost if card == DOWN else POINT * card
        if card > 0 and _twins(row, cell, card):
            costs[cell] -= _hope(card, pile, size, uncounted, looks)
        if card != GONE and (worst == NOWHERE or costs[cell] > costs[u64(worst)]):
            worst = cell
    for card in range(table.lowest, table.highest + 1):
        table.gains[u64(card + ZERO)] = costs[u64(worst)] - POINT * card
        table.slots[u64(card + ZERO)] = worst
    for cell in range(12):
        a, b = _neighbours(row, cell)
        for card in (a, b):
            if card > 0 and card != row[cell]:
                gain = costs[cell] + 2 * POINT * card
                if a != b:
                    gain = costs[cell] + _hope(card, pile, size, uncounted, looks) - POINT * card
                if gain > table.gains[u64(card + ZERO)]:
                    table.gains[u64(card + ZERO)], table.slots[u64(card + ZERO)] = gain, cell
    if table.drawn != NO_CARD:
        at = u64(table.drawn + ZERO)
        return SWAP + table.slots[at] if table.gains[at] > 0 else FLIP + _first(row, DOWN)
    by_drawing = 0
    for at in range(u64(table.lowest + ZERO), u64(table.highest + ZERO + 1)):
        by_drawing += pile[at] * max(0, table.gains[at])
    at = u64(top(table) + ZERO)
    return TAKE + table.slots[at] if table.gains[at] * size > by_drawing else DRAW


@inlined
def _down_cost(table: Table, hidden: Any, size: Any, points: Any, retries: Any) -> Any:
    cost = POINT * points // size
    for _ in range(retries):
        total = 0
        for card in range(table.lowest, table.highest + 1):
            total += min(POINT * card, cost) * hidden[u64(card + ZERO)]
        cost = total // size
    return cost


@inlined
def _hope(card: Any, pile: Any, size: Any, uncounted: Any, looks: Any) -> Any:
    copies = max(0, pile[u64(card + ZERO)] - uncounted)
    chance = u64(POINT * copies) // u64(size - uncounted)
    return (2 * card + THIRD) * i64(AT_LEAST_ONCE[chance, looks])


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
