"""The twin of `bots.random`."""

from typing import Any

from cardgrid.bots.at_random import NOT_A_CARD, STIR
from cardgrid.bots.compiled.habits import may_wait
from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.moves import CLEAR, DRAW, FLIP, SWAP, TAKE, opening
from cardgrid.kernel.table import DOWN, GONE, NO_CARD, NOBODY, Table, branch, i64, scaled, top, u64
from cardgrid.kernel.vectors import above, bit_count, lowest_bit, where


@inlined
def random_move(table: Table, row: Any, seed: Any) -> Any:
    """Its move, at any point of a turn."""
    drawn = table.drawn
    digest = table.turn + 8 * table.discards
    for at in range(14):
        card = row[at] if at < 12 else top(table) if at == 12 else drawn
        digest = i64(u64(digest) * u64(STIR) + u64(card if card > GONE else NOT_A_CARD))
    dice = branch(seed, digest)
    if table.pending != NOBODY:
        return CLEAR + i64(scaled(dice, 2))
    downs = where(row, DOWN)
    if opening(table):
        options, first, second = downs << 12, SWAP, FLIP
    elif drawn == NO_CARD:
        options, first, second = downs | above(row, top(table)) | 1 << 12, TAKE, DRAW
    else:
        places = downs | above(row, GONE if may_wait(table) else drawn)
        options, first, second = places | downs << 12, SWAP, FLIP
    for _ in range(scaled(dice, bit_count(options))):
        options &= options - 1
    at = lowest_bit(options)
    return first + at if at < 12 else second + at - 12
