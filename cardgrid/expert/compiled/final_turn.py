"""`expert.final_turn` in the kernel, a deal at a time. It reads no hidden field of the table."""

from inspect import getmembers, isfunction
from typing import Any

import numpy as np
from numba.extending import register_jitable

from cardgrid.engine.scoring import is_doubled, triple_score
from cardgrid.expert import final_turn, prospects
from cardgrid.expert.deals import STEPS, WHOLE
from cardgrid.expert.final_turn import BATCHES, SIZES
from cardgrid.kernel.compiling import compiled, inlined
from cardgrid.kernel.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE
from cardgrid.kernel.table import DOWN, GONE, NO_CARD, NOBODY, ZERO, Table, branch, i64, top, u64

for _function in (
    *(function for _, function in getmembers(prospects, isfunction)),
    *(is_doubled, triple_score, final_turn.point_worth, final_turn.tolerance),
):
    register_jitable(error_model="numpy", forceinline=True, _nrt=False)(_function)

_STAYS, _CLEARS = 12, 13  # the uses that put no card in a cell

# Working space. A line of `sums` is the card in hand, or else a drawn card, from the lowest value.
_WORK = np.dtype(
    [
        ("cards", "i8", 96),  # twelve for each seat
        ("hidden", "i8", 96),  # the places in `cards` to deal to, the mover's first
        ("starts", "i8", (BATCHES, 96)),
        ("picks", "i8", 96),
        ("scores", "i8", 8),
        ("totals", "i8", (2, 8)),  # with the closer's score as it is, and doubled
        ("uses", "i8", 13),
        ("pile", "i8", 2 * ZERO + 1),  # by value, the cards to draw
        ("weights", "i8", 2 * ZERO + 1),  # those of them that this deal leaves
        ("known", "i8", 4096),  # by my score: the last deal for which `worths` was filled in
        ("worths", "i8", 4096),
        ("moves", "i8", (14, BATCHES)),
        *((name, "i8") for name in ("down", "count", "piled", "shared", "point", "deal")),
    ]
)


@compiled
def choose(table: Table, duel: Any) -> Any:
    """The code of the move."""
    # numba frees an array after its last use, though a record of it may live on: pass it whole.
    return _choose(table, duel, np.zeros(1, _WORK))


@compiled
def _choose(table: Table, duel: Any, space: Any) -> Any:
    work, pool = space[0], np.empty(table.unseen_count, np.int64)
    may_draw = table.drawn == NO_CARD and table.pending == NOBODY
    _lay_out(table, work, pool, may_draw)
    lines = 1 + may_draw * (table.highest - table.lowest + 1)
    sums, best = np.zeros((BATCHES, work.count, lines), np.int64), 0
    moves = work.count - (may_draw and work.uses[work.count - 1] == _STAYS)
    for step in range(1, len(SIZES)):
        for batch in range(BATCHES):
            for number in range(SIZES[step - 1], SIZES[step]):
                _deal(table, work, pool, batch, number)
                _try_uses(table, work, duel, sums[batch])
        best, regret = _best(work, sums, moves, may_draw)
        allowed = final_turn.tolerance(work.point) * work.piled * (table.players - 1)
        if regret <= allowed * SIZES[step]:
            break
    if best == moves:
        return DRAW
    if table.pending != NOBODY:
        return CLEAR if best == 0 else KEEP
    if work.uses[best] == _STAYS:
        return FLIP + work.hidden[0] % 12
    return work.uses[best] + (TAKE if may_draw else SWAP)


@inlined
def _lay_out(table: Table, work: Any, pool: Any, may_draw: Any) -> None:
    highest, filled = table.totals[0], 0
    for later in range(table.players):
        seat = (table.turn + later) % table.players
        highest = max(highest, table.totals[seat])
        for slot in range(12):
            card = table.cells[seat, slot]
            work.cards[12 * seat + slot] = 0 if card == GONE else card
            if card == DOWN:
                for batch in range(BATCHES):
                    work.starts[batch, work.down] = branch(branch(0, batch), work.down) >> u64(32)
                work.hidden[work.down] = 12 * seat + slot
                work.down += 1
    work.point = final_turn.point_worth(highest + 100 - table.target)
    work.shared = may_draw and table.left > 0 and not table.reshuffled
    work.piled = 1 if not may_draw else table.left if table.left else table.discards - 1
    for value in range(table.lowest + ZERO, table.highest + ZERO + 1):
        work.pile[value] = table.unseen[value] if work.shared else table.piled[value]
        for _ in range(table.unseen[value]):
            pool[filled] = value - ZERO
            filled += 1
    for place in range(0 if table.left else table.discards - 1):
        work.pile[table.discard[place] + ZERO] += 1
    cells = table.cells[table.turn]
    for slot in range(12 if table.pending == NOBODY else 0):
        repeated = slot >= 4 and cells[slot - 4] == cells[slot]
        if not (cells[slot] == GONE or repeated or (slot >= 8 and cells[slot - 8] == cells[slot])):
            _add_use(work, slot)
    if table.pending != NOBODY:
        _add_use(work, _CLEARS)
    if table.pending != NOBODY or table.downs[table.turn]:
        _add_use(work, _STAYS)


@inlined
def _add_use(work: Any, use: Any) -> None:
    work.uses[work.count] = use
    work.count += 1


@inlined
def _deal(table: Table, work: Any, pool: Any, batch: Any, number: Any) -> None:
    """Deal the face-down cards and score every grid. The pool is left as it was."""
    for value in range(u64(table.lowest + ZERO), u64(table.highest + ZERO + 1)):
        work.weights[value] = work.pile[value]
    for n in range(work.down):
        left = len(pool) - n
        at = u64((work.starts[batch, n] + number * STEPS[n] & WHOLE) * left >> 32)
        work.picks[n], work.cards[u64(work.hidden[n])] = at, pool[at]
        work.weights[u64(pool[at] + ZERO)] -= work.shared
        pool[at] = pool[u64(left - 1)]
    for n in range(work.down - 1, -1, -1):
        pool[u64(work.picks[n])] = work.cards[u64(work.hidden[n])]
    for seat in range(table.players):
        work.scores[seat] = score = _score(table, work, seat)
        total = score + table.totals[seat] + 100 - table.target
        work.totals[0, seat], work.totals[1, seat] = total, total + score * (seat == table.closer)
    work.deal += 1


@inlined
def _score(table: Table, work: Any, seat: Any) -> Any:
    score = 0
    for column in range(4):
        score += _column(table, work, 12 * seat + column)
    return score


@inlined
def _column(table: Table, work: Any, start: Any) -> Any:
    a, b, c = work.cards[u64(start)], work.cards[u64(start + 4)], work.cards[u64(start + 8)]
    return triple_score(a, table) if a == b and a == c else a + b + c


@inlined
def _without(table: Table, work: Any, slot: Any) -> Any:
    """As `deals.Hand.without`: the score of the other eleven cards, and the two beside."""
    cards, start, score = work.cards, 12 * table.turn, work.scores[table.turn]
    first = work.hidden[0] if table.cells[table.turn, slot] == DOWN else start + slot
    if first != start + slot:
        cards[start + slot], cards[first] = cards[first], cards[start + slot]
        score = _score(table, work, table.turn)
    a, b = cards[u64(start + (slot + 4) % 12)], cards[u64(start + (slot + 8) % 12)]
    score += a + b - _column(table, work, start + (slot & 3))
    cards[start + slot], cards[first] = cards[first], cards[start + slot]
    return score, a, b


@inlined
def _try_uses(table: Table, work: Any, duel: Any, sums: Any) -> None:
    me, players, closing = table.turn, table.players, work.scores[table.closer]
    plain = prospects.field(work.totals[0], players, me)
    twice = prospects.field(work.totals[1], players, me)
    rivals, best_rival = 0, 10_000
    for seat in range(players):
        rivals += work.scores[seat] * (seat != me)
        if seat != me and seat != table.closer:
            best_rival = min(best_rival, work.scores[seat])
    in_hand, total = top(table) if table.drawn == NO_CARD else table.drawn, table.totals[me]
    for option in range(work.count):
        use, rest, a, b = work.uses[option], work.scores[me], 0, 0
        if use == _CLEARS:
            rest -= _column(table, work, 12 * me + table.pending)
        elif use != _STAYS:
            rest, a, b = _without(table, work, use)
        for line in range(sums.shape[1]):
            card, mine = table.lowest + line - 1 if line else in_hand, rest
            if use < _STAYS:
                mine += triple_score(card, table) - 2 * card if a == b == card else card
            at = u64(mine + 2048)
            if work.known[at] != work.deal:
                doubled = is_doubled(closing, min(mine, best_rival), table)
                chance = prospects.chance(
                    mine + total + 100 - table.target, twice if doubled else plain, players, duel
                )
                margin = rivals + doubled * closing - (players - 1) * mine
                work.known[at] = work.deal
                work.worths[at] = (players - 1) * i64(chance) + work.point * margin
            weight = work.weights[u64(card + ZERO)] if line else work.piled
            sums[option, line] += weight * work.worths[at]


@inlined
def _best(work: Any, sums: Any, moves: Any, may_draw: Any) -> Any:
    """The best move over all batches, and the most that any batch would gain by another."""
    for batch in range(BATCHES):
        work.moves[moves, batch] = 0
        for move in range(moves):
            work.moves[move, batch] = sums[batch, move, 0]
    for line in range(1, sums.shape[2]):
        use = _highest(sums[:, :, line].T, work.count)
        for batch in range(BATCHES):
            work.moves[moves, batch] += sums[batch, use, line]
    best, regret = _highest(work.moves, moves + may_draw), 0
    for batch in range(BATCHES):
        for move in range(moves + may_draw):
            regret = max(regret, work.moves[move, batch] - work.moves[best, batch])
    return best, regret


@inlined
def _highest(lines: Any, count: Any) -> Any:
    """The first of the lines with the highest sum."""
    best = most = 0
    for line in range(count):
        total = 0
        for batch in range(BATCHES):
            total += lines[line, batch]
        if line == 0 or total > most:
            best, most = line, total
    return best
