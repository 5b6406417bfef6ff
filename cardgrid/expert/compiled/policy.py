"""The expert's move in the kernel: `expert.policy.choose`, with loops in place of arrays."""

from typing import Any

from cardgrid.expert import columns, encoding, features, judgement
from cardgrid.expert.compiled.evaluate import column, finish, look, queue, result, sit, value
from cardgrid.expert.compiled.memory import Brain, Pad, i64
from cardgrid.kernel.compiling import compiled, inlined
from cardgrid.kernel.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE
from cardgrid.kernel.table import Table, u64

FULL_STRENGTH = i64(5)


@compiled
def decide(table: Table, brain: Brain, pad: Pad, level: int) -> Any:
    """The code of the mover's move. Its margin and chance are left on the pad."""
    look(table, pad)
    view, me, pad.weight = pad.seen, table.turn, judgement.margin_weight(pad.seen)
    sit(brain, pad, me, 0 if me + 1 == table.players else me + 1)
    mood = judgement.mood(view) if level != FULL_STRENGTH else 0
    if view[encoding.PENDING] != encoding.NOTHING:
        return _clear_or_keep(brain, pad, mood, level)
    _list_options(pad)
    taking = view[encoding.DRAWN] == encoding.NOTHING and not view[encoding.OPENING]
    move, worth, margin, chance, tried = _best(brain, pad, in_hand(pad), taking, mood, level)
    pad.margin, pad.chance = margin, chance
    if taking:
        margin = chance = cards = 0
        for card in range(columns.VALUES):
            count = view[encoding.DRAWABLE + card]
            if count:
                found = _best(brain, pad, card, not taking, mood, FULL_STRENGTH)
                pad.by_card[card, 0], pad.by_card[card, 1] = found[2], found[3]
                margin, chance = margin + count * found[2], chance + count * found[3]
                cards += count
        margin, chance = margin // cards, chance // cards
        if _judged(pad, margin, chance, mood, tried, level) > worth:
            move, pad.margin, pad.chance = DRAW, margin, chance
    return move


@inlined
def in_hand(pad: Pad) -> Any:
    """The drawn card, or else the one that could be taken."""
    return (
        pad.seen[encoding.TOP]
        if pad.seen[encoding.DRAWN] == encoding.NOTHING
        else pad.seen[encoding.DRAWN]
    )


@inlined
def cell(pad: Pad, slot: Any) -> Any:
    return pad.seen[u64(encoding.CELLS + 12 * pad.me + slot)]


@inlined
def others(pad: Pad, slot: Any) -> Any:
    """The other two cards of a cell's column: add a third to look it up in `columns.PLACED`."""
    return (cell(pad, (slot + 4) % 12) * columns.CODES + cell(pad, (slot + 8) % 12)) * columns.CODES


@inlined
def placed(pad: Pad, beside: Any, card: Any) -> Any:
    return i64(columns.PLACED[u64(pad.seen[encoding.MUST_CLEAR]), u64(beside + card)])


@inlined
def _judged(pad: Pad, margin: Any, chance: Any, mood: Any, option: Any, level: Any) -> Any:
    worth = judgement.worth(margin, chance, pad.weight)
    if level != FULL_STRENGTH:
        worth += judgement.misjudged(mood, option, level, pad.weight)
    return worth


@inlined
def _list_options(pad: Pad) -> None:
    count = 0
    for flips in range(pad.seen[encoding.OPENING], 2):
        pad.places = count
        for slot in range(12):
            card = cell(pad, slot)
            repeated = slot >= 4 and cell(pad, slot - 4) == card
            repeated = repeated or (slot >= 8 and cell(pad, slot - 8) == card)
            if not repeated and (card == columns.DOWN if flips else card != columns.GONE):
                pad.slots[count], pad.others[count] = slot, others(pad, slot)
                count += 1
    pad.options = count


@compiled
def _best(brain: Brain, pad: Pad, card: int, taking: bool, mood: int, level: int) -> Any:
    """The best use of `card`: move, worth, margin, chance; and how many uses were tried."""
    view, down = pad.seen, pad.notes[features.FACE_DOWN + pad.me]
    tried = 0
    flips = not taking and (judgement.may_flip(card) or pad.places == 0)
    for option in range(pad.options if flips else pad.places):
        slot, flip = pad.slots[option], option >= pad.places
        after = placed(pad, pad.others[option], columns.TURNING if flip else card)
        old, before = cell(pad, slot), column(pad, slot)
        if taking:
            if not judgement.may_take(view, old, u64(before), u64(after)):
                continue
        elif not flip and not judgement.may_swap(view, old, u64(before), u64(after), card, down):
            continue
        queue(brain, pad, tried, slot & 3, after, card if flip or after == columns.CLEARED else old)
        pad.moves[u64(tried)] = slot + (FLIP if flip else TAKE if taking else SWAP)
        tried += 1
    finish(brain, pad, tried)
    best = -1 << 60
    for line in range(tried):
        margin, chance = result(pad, line)
        worth = _judged(pad, margin, chance, mood, line, level)
        best = max(best, worth * 32 + 31 - line)  # the first of equals wins
    line = 31 - (best & 31)
    margin, chance = result(pad, line)
    return pad.moves[line], best >> 5, margin, chance, tried


@inlined
def _clear_or_keep(brain: Brain, pad: Pad, mood: Any, level: Any) -> Any:
    which = pad.seen[encoding.PENDING]
    cleared = value(brain, pad, which, i64(columns.CLEARED), cell(pad, which))
    kept = value(brain, pad, which, column(pad, which), pad.seen[encoding.TOP])
    for_keeping = _judged(pad, kept[0], kept[1], mood, 1, level)
    clears = _judged(pad, cleared[0], cleared[1], mood, 0, level) >= for_keeping
    pad.margin, pad.chance = cleared if clears else kept
    return CLEAR if clears else KEEP
