"""From a kernel table to the network's verdict, as `encoding` and `expert.policy.Seat` do it."""

from inspect import getmembers, isfunction
from typing import Any

from numba.extending import register_jitable

from cardgrid.expert import columns, encoding, features, judgement, network, vocabulary
from cardgrid.expert.compiled import vectors
from cardgrid.expert.compiled.memory import Brain, Pad, i64
from cardgrid.kernel.compiling import compiled, inlined
from cardgrid.kernel.table import DOWN, GONE, NO_CARD, ZERO, Table, top, u64

for _module in (features, judgement):
    for _, _function in getmembers(_module, isfunction):
        register_jitable(error_model="numpy", forceinline=True, _nrt=False)(_function)
register_jitable(forceinline=True)(network.margin_and_chance)


@inlined
def code(table: Table, card: Any) -> Any:
    if card <= GONE:
        return columns.DOWN if card == DOWN else columns.GONE
    low = min(-2, table.lowest)
    span = max(12, table.highest) - low
    return card - low if span == 14 else ((card - low) * 14 + span // 2) // span


@compiled
def look(table: Table, pad: Pad) -> None:
    """Fill in the pad's view, from the table's public fields."""
    view, drawn = pad.seen, table.drawn
    view[encoding.PLAYERS], view[encoding.TURN], view[encoding.CLOSER] = (
        table.players,
        table.turn,
        table.closer,
    )
    view[encoding.STARTER], view[encoding.OPENING] = table.starter, table.downs[table.turn] > 10
    view[encoding.MUST_CLEAR], view[encoding.TOP] = table.must_clear, code(table, top(table))
    view[encoding.DRAWN] = encoding.NOTHING if drawn == NO_CARD else code(table, drawn)
    view[encoding.PENDING], view[encoding.PILE] = table.pending, table.left
    view[encoding.DISCARDS], view[encoding.RESHUFFLED] = table.discards, table.reshuffled
    for value in range(encoding.UNSEEN, encoding.TOTALS):
        view[value] = 0
    for card in range(table.lowest, table.highest + 1):
        unseen, value = table.unseen[u64(card + ZERO)], code(table, card)
        view[u64(encoding.UNSEEN + value)] += unseen
        if table.left:
            piled = table.piled[u64(card + ZERO)]
            view[u64(encoding.DRAWABLE + value)] += piled if table.reshuffled else unseen
    if table.left == 0:
        for place in range(table.discards - (drawn == NO_CARD)):
            view[encoding.DRAWABLE + code(table, i64(table.discard[place]))] += 1
    for seat in range(table.players):
        view[encoding.TOTALS + seat] = table.totals[seat] + 100 - table.target
        for cell in range(12):
            view[encoding.CELLS + 12 * seat + cell] = code(table, i64(table.cells[seat, cell]))


@compiled
def sit(brain: Brain, pad: Pad, me: int, mover: int) -> None:
    """Get ready to value changes to the grid of seat `me`."""
    notes, pad.me = pad.notes, me
    features.situation(pad.seen, me, mover, notes)
    vectors.add_rows(pad.base, brain.first[vocabulary.NONE], brain.first, (notes[features.ROWS],))
    for number in range(1, notes[features.COUNT]):
        vectors.add_rows(pad.base, pad.base, brain.first, (notes[features.ROWS + number],))
    for c in range(4):
        others = column_rows(pad, c + 1) + column_rows(pad, c + 2) + column_rows(pad, c + 3)
        vectors.add_rows(pad.without[c], pad.base, brain.first, others)


@inlined
def column(pad: Pad, which: Any) -> Any:
    return pad.notes[u64(features.COLUMNS + 4 * pad.me + (which & 3))]


@inlined
def column_rows(pad: Pad, which: Any) -> Any:
    number = column(pad, which)
    return vocabulary.MY_COLUMN + number, pad.notes[
        u64(features.PAIR_ROW + columns.PAIR[u64(number)])
    ]


@inlined
def change(pad: Pad, which: Any, after: Any, on_top: Any) -> Any:
    """The rows that differ when column `which` becomes `after`, and the gap in likely scores."""
    notes, before = pad.notes, column(pad, which)
    score = notes[u64(features.SCORE + pad.me)] - features.column_score(notes, u64(before))
    score += features.column_score(notes, u64(after))
    down = notes[u64(features.FACE_DOWN + pad.me)] - columns.STAYS_DOWN[u64(before)]
    down += columns.STAYS_DOWN[u64(after)]
    return features.move_rows(notes, after, on_top, score, down), notes[features.FIELD] - score


@inlined
def queue(brain: Brain, pad: Pad, line: Any, which: Any, after: Any, on_top: Any) -> None:
    """Begin to value the table in which column `which` becomes `after`."""
    rows, pad.gaps[u64(line)] = change(pad, which, after, on_top)
    vectors.first_layer(pad.wide[u64(line)], pad.without[u64(which)], brain.first, rows)


@compiled
def finish(brain: Brain, pad: Pad, lines: int) -> None:
    """Run the queue through the other layers. Layer by layer, the processor need never wait."""
    for line in range(u64(lines)):
        vectors.second_layer(pad.second[line], pad.wide[line], brain.second, brain.second_bias)
    for line in range(u64(lines)):
        vectors.third_layer(pad.third[line], pad.second[line], brain.third, brain.third_bias)
    for line in range(u64(lines)):
        vectors.last_layer(pad.raw[line], pad.third[line], brain.last, brain.last_bias)


@inlined
def result(pad: Pad, line: Any) -> Any:
    """The margin and the chance on one line of the finished queue."""
    raw, gap = pad.raw[u64(line)], pad.gaps[u64(line)]
    margin, chance = network.margin_and_chance(gap, i64(raw[0]), i64(raw[1]))
    return margin, i64(chance)


@compiled
def value(brain: Brain, pad: Pad, which: int, after: int, on_top: int) -> Any:
    """A queue of one."""
    queue(brain, pad, i64(0), which, after, on_top)
    finish(brain, pad, i64(1))
    return result(pad, i64(0))


@compiled
def standing(brain: Brain, pad: Pad, me: int, mover: int) -> Any:
    """The margin and the chance of seat `me` in the pad's view, as it is."""
    sit(brain, pad, me, mover)
    return value(brain, pad, i64(0), column(pad, 0), pad.seen[encoding.TOP])


@compiled
def undealt(table: Table, pad: Pad, starter: int) -> None:
    """Make the pad's view, which must be of this table, that of its next deal."""
    view = pad.seen
    view[encoding.TURN], view[encoding.CLOSER], view[encoding.STARTER], view[encoding.OPENING] = (
        0,
        encoding.NOBODY,
        starter,
        1,
    )
    view[encoding.TOP], view[encoding.RESHUFFLED] = columns.UNKNOWN, 0
    view[encoding.PILE] = table.deck_count - 12 * table.players - 1
    for place in range(encoding.UNSEEN, encoding.TOTALS):
        view[place] = 0
    for card in range(table.lowest, table.highest + 1):
        view[encoding.UNSEEN + code(table, card)] += table.fresh[card + ZERO]
        view[encoding.DRAWABLE + code(table, card)] += table.fresh[card + ZERO]
    for seat in range(table.players):
        view[encoding.TOTALS + seat] = table.totals[seat] + 100 - table.target
    for cell in range(12 * table.players):
        view[encoding.CELLS + cell] = columns.DOWN


@compiled
def next_round(table: Table, brain: Brain, pad: Pad, chances: Any) -> bool:
    """Each seat's chance to win, with the round's scores in `totals`. Is the game over?"""
    lowest = highest = table.totals[0]
    for seat in range(table.players):
        lowest, highest = min(lowest, table.totals[seat]), max(highest, table.totals[seat])
    over: bool = highest >= table.target
    undealt(table, pad, table.closer)
    total = 0.0
    for seat in range(table.players):
        if over:
            chances[seat] = table.totals[seat] == lowest
        else:
            chances[seat] = standing(brain, pad, seat, i64(0))[1]
        total += chances[seat]
    for seat in range(table.players):
        chances[seat] /= total
    return over
