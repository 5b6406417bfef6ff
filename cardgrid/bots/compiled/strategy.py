"""The twin of `bots.guide`. Where that one names a slot, this one has a set, and uses its first."""

from typing import Any

from cardgrid.bots.compiled.habits import (
    beside_one,
    beside_two,
    fewest_down,
    guesses,
    may_put_off_closing,
    paired,
)
from cardgrid.bots.compiled.knobs import GUIDE_KNOBS, UNSET
from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.moves import DRAW, FLIP, SWAP, TAKE, opening
from cardgrid.kernel.table import DOWN, GONE, NO_CARD, NOBODY, Table, top, u64
from cardgrid.kernel.vectors import above, either, highest, highest_of, lowest_bit, where

LOW, LEAD, SAVING, HIDDEN, CHASE_WHILE, LAST_LOW, OPEN_APART, SPARE_PAIRS, STARVE, CHOOSE_FLIPS = (
    range(1, 1 + len(GUIDE_KNOBS))
)


@inlined
def guide_move(table: Table, row: Any, knobs: Any) -> Any:
    """The move of the guide with this row of knobs, when no column awaits clearing."""
    downs, in_hand = where(row, DOWN), table.drawn != NO_CARD
    if opening(table):
        fitting = downs & (beside_two(downs) if knobs[OPEN_APART] else ~beside_two(downs))
        return FLIP + lowest_bit(fitting or downs)
    card = either(in_hand, table.drawn, top(table))
    slots, worth_taking = _place(table, row, knobs, card)
    if not (in_hand or (slots != 0 and worth_taking)):
        return DRAW
    closes = may_put_off_closing(table) & (slots & -slots & ~downs == 0)
    if closes and knobs[LEAD] != UNSET:
        mine, rival = guesses(table, knobs[HIDDEN])
        if slots:
            completes = beside_two(where(row, card)) & downs != 0
            clears = completes & ((card > 0) | (table.must_clear != 0))
            mine += (-2 * card if clears else card) - knobs[HIDDEN]
        if mine > 0 and rival - mine < knobs[LEAD]:
            if not in_hand and card >= highest(row):
                return DRAW
            slots = where(row, highest(row))
    if slots == 0:
        return FLIP + lowest_bit(_next_down(row, knobs))
    return (SWAP if in_hand else TAKE) + lowest_bit(slots)


@inlined
def _place(table: Table, row: Any, knobs: Any, card: Any) -> Any:
    low = knobs[LOW]
    downs, twins = where(row, DOWN), either(card > 0, where(row, card), 0)
    if beside_two(twins):
        return beside_two(twins), True
    if table.closer != NOBODY and knobs[LAST_LOW] != UNSET:
        worst = max(highest(row), knobs[HIDDEN])
        return (where(row, worst) or downs) if card < worst else 0, card <= knobs[LAST_LOW]
    fewest = fewest_down(table)
    near = beside_one(twins) if fewest >= knobs[CHASE_WHILE] != UNSET else 0
    if found := near & above(row, card) or near & downs:
        return found, True
    loose = above(row, GONE) & ~(paired(row) if knobs[SPARE_PAIRS] and fewest > 1 else 0)
    following = table.cells[u64(either(table.turn + 1 == table.players, 0, table.turn + 1))]
    fed = paired(following) if knobs[STARVE] else 0
    while fed:
        loose &= ~where(row, following[u64(lowest_bit(fed))])
        fed &= fed - 1
    worst = highest_of(row, loose)
    if worst > low and worst - card >= knobs[SAVING]:
        return where(row, worst) & loose, card <= low
    return _next_down(row, knobs) if card <= low else 0, True


@inlined
def _next_down(row: Any, knobs: Any) -> Any:
    downs = where(row, DOWN)
    if not knobs[CHOOSE_FLIPS]:
        return downs
    faces = beside_one(downs) & above(row, GONE) & ~paired(row)
    best = faces & where(row, highest_of(row, faces))
    return downs & beside_two(downs) or downs & beside_one(best) or downs
