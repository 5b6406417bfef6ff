"""The twin of `bots.rule`, and so of `bots.threshold`."""

from typing import Any

from cardgrid.bots.compiled.habits import beside_one, beside_two, guesses, may_put_off_closing
from cardgrid.bots.rule_based import FLIPS
from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.moves import DRAW, FLIP, SWAP, TAKE
from cardgrid.kernel.table import DOWN, NO_CARD, Table, top
from cardgrid.kernel.vectors import either, highest, lowest_bit, where

FIRST, SPREAD = FLIPS.index("first"), FLIPS.index("spread")


@inlined
def rule_move(table: Table, row: Any, limit: Any, chase_pairs: Any, flip: Any, care: Any) -> Any:
    """Its move after the opening, when no column awaits clearing."""
    in_hand = table.drawn != NO_CARD
    card = either(in_hand, table.drawn, top(table))
    twins = either((chase_pairs != 0) & (card > 0), where(row, card), 0)
    completes, good = beside_two(twins), card <= limit
    if not (in_hand | good | (completes != 0)):
        return DRAW

    slots = downs = where(row, DOWN)
    if flip != FIRST:
        most, some = downs & beside_two(downs), downs & beside_one(downs)
        best, middle = most if flip == SPREAD else downs ^ some, some ^ most
        slots = either(best != 0, best, either(middle != 0, middle, downs))
    beside_twin, worst = beside_one(twins) & downs, highest(row)
    improves = worst > max(limit, card)
    slots = either(good & (beside_twin != 0), beside_twin, slots)
    slots = either(completes != 0, completes, either(improves, where(row, worst), slots))
    placed, slot = good | improves | (completes != 0), lowest_bit(slots)

    if (care != 0) & may_put_off_closing(table) & (downs == 1 << slot):
        average = table.deck_sum // table.deck_count
        mine, rival = guesses(table, average)
        clears = (card > 0) & (beside_two(where(row, card)) & downs != 0)
        mine += either(placed, either(clears, -2 * card, card) - average, 0)
        if mine + care > rival:
            return SWAP + lowest_bit(where(row, worst)) if in_hand else DRAW
    return slot + either(in_hand, either(placed, SWAP, FLIP), TAKE)
