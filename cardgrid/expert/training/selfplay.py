"""Rounds of the expert against itself, written down as examples: what it noticed, what came of it.

What came of a move is the TD(λ) return: a blend of the seat's values at its later turns and, at
the round's end, of the real margin and the chance to win at the new totals. The luck of the cards
that came in between is taken out.
"""

from typing import Any

import numpy as np

from cardgrid.expert import columns, encoding, features
from cardgrid.expert.compiled import evaluate, luck, policy
from cardgrid.expert.compiled.memory import Brain, Pad, i64
from cardgrid.expert.network import CERTAIN, POINT
from cardgrid.kernel.compiling import compiled, entry, inlined
from cardgrid.kernel.moves import DRAW, FLIP, SWAP, TAKE, apply, opening, over
from cardgrid.kernel.table import DOWN, GAMMA, GONE, NOBODY, Table, deal, mix, scaled, top

LAMBDA = 0.7
LONGEST = 2000  # examples in a round; only an untrained network plays on that long

EXAMPLE = np.dtype(
    [
        ("rows", "i2", features.MOST_ROWS + 16),
        ("count", "i2"),  # of rows
        ("seat", "i1"),
        ("moved", "i1"),  # is it a seat's own move, or the table seen while another is to move?
        ("gap", "f4"),  # between likely scores, in points: the network learns what to add to it
        ("value", "f4", 2),  # this and the next two are a margin and a chance
        ("luck", "f4", 2),  # the seat's, so far in the round
        ("target", "f4", 2),
    ]
)

# A game in progress, between two of its rounds.
GAME = np.dtype([("players", "i8"), ("must_clear", "i8"), ("starter", "i8"), ("totals", "i8", 8)])


@inlined
def _roll(dice: Any, sides: Any) -> Any:
    dice[0] += GAMMA
    return i64(scaled(mix(dice[0]), sides))


@compiled
def _write(example: Any, pad: Pad, ledger: Any, which: int, after: int, on_top: int) -> None:
    rows, gap = evaluate.change(pad, which, after, on_top)
    count = pad.notes[features.COUNT]
    for number in range(count):
        example.rows[number] = pad.notes[features.ROWS + number]
    for other in range(1, 4):
        example.rows[count], example.rows[count + 1] = evaluate.column_rows(pad, which + other)
        count += 2
    for number in range(len(rows)):
        example.rows[count + number] = rows[number]
    example.count, example.seat, example.gap = count + len(rows), pad.me, gap / 16
    example.luck[0], example.luck[1] = ledger[0, pad.me], ledger[1, pad.me]


@compiled
def _watch(example: Any, pad: Pad, ledger: Any, seat: int) -> None:
    """Write down the pad's view as seen by a seat that is not moving."""
    pad.me, example.moved = seat, 0
    features.situation(pad.seen, seat, pad.seen[encoding.TURN], pad.notes)
    _write(example, pad, ledger, i64(0), evaluate.column(pad, 0), pad.seen[encoding.TOP])


@inlined
def _any_cell(table: Table, dice: Any, face_down: Any) -> Any:
    while True:
        slot = _roll(dice, 12)
        card = table.cells[table.turn, slot]
        if card == DOWN or (card != GONE and not face_down):
            return slot


@inlined
def _careless(table: Table, dice: Any, limit: Any) -> Any:
    """A whole turn of a player who keeps what is at most `limit`, and loses no time."""
    taking = not opening(table) and top(table) <= limit
    if not taking and not opening(table):
        apply(table, DRAW)
    card, row = top(table) if taking else table.drawn, table.cells[table.turn]
    slot, place, highest = _any_cell(table, dice, True), TAKE if taking else SWAP, 0
    for other in range(12):
        highest = other if row[other] > row[highest] else highest
    if opening(table):
        return FLIP + slot
    if row[highest] > max(card, limit):
        return place + highest
    return place + slot if card <= limit else FLIP + slot


@compiled
def _turn(
    table: Table, brain: Brain, pad: Pad, example: Any, ledger: Any, dice: Any, stray: bool
) -> None:
    """Play a turn and write it down. A `stray` one ends with any move, so that those are learnt."""
    move = policy.decide(table, brain, pad, policy.FULL_STRENGTH)
    if stray and not opening(table):
        move = DRAW
    if move == DRAW:
        luck.play(table, brain, pad, move, ledger)
        move = policy.decide(table, brain, pad, policy.FULL_STRENGTH)
        if stray:
            flip = _roll(dice, 4) == 0
            move = (FLIP if flip else SWAP) + _any_cell(table, dice, flip)
    elif stray:
        move = FLIP + _any_cell(table, dice, True)
    example.value[0], example.value[1] = pad.margin / POINT, pad.chance / CERTAIN
    slot, flip, card = move % 12, move < TAKE, policy.in_hand(pad)
    after = policy.placed(pad, policy.others(pad, slot), columns.TURNING if flip else card)
    on_top = card if flip or after == columns.CLEARED else policy.cell(pad, slot)
    _write(example, pad, ledger, slot & 3, after, on_top)
    example.moved = 1
    luck.play(table, brain, pad, move, ledger)


@compiled
def _round(table: Table, brain: Brain, pad: Pad, examples: Any, ledger: Any, dice: Any) -> int:
    """Play a dealt round, and return how many examples it made.

    One round in four begins unrecorded, with careless players at some seats and then one stray
    move. So the expert meets tables that its own play never reaches, and still learns only what
    they are worth when everybody plays well from there on.
    """
    players, count, odd = table.players, 0, _roll(dice, 4) == 0
    unrecorded = _roll(dice, 14 * players) if odd else 0
    careless = _roll(dice, 256) | _roll(dice, 256) if odd else 0
    limit = _roll(dice, 8)
    if not odd:
        evaluate.look(table, pad)
        evaluate.undealt(table, pad, table.starter)
        for seat in range(players):
            _watch(examples[seat], pad, ledger, seat)
        count = players
    while not over(table) and count < LONGEST - 2:
        if table.pending != NOBODY:
            apply(table, policy.decide(table, brain, pad, policy.FULL_STRENGTH))
        elif unrecorded and careless >> table.turn & 1:
            apply(table, _careless(table, dice, limit))
            unrecorded -= 1
        elif unrecorded:
            _turn(table, brain, pad, examples[0], ledger, dice, not odd)
            unrecorded -= 1
        else:
            if count and _roll(dice, 4) == 0:
                evaluate.look(table, pad)
                seat = (table.turn + 1 + _roll(dice, players - 1)) % players
                _watch(examples[count], pad, ledger, seat)
                count += 1
            _turn(table, brain, pad, examples[count], ledger, dice, count == 0)
            count += 1
    return count


@inlined
def _look_back(examples: Any, count: Any, ahead: Any, ledger: Any) -> None:
    """Give each example its target, from the last to the first. `ahead` is each seat's result."""
    for goal in range(2):
        for seat in range(8):
            ahead[goal, seat] -= ledger[goal, seat]
        for number in range(count - 1, -1, -1):
            example = examples[number]
            later = ahead[goal, example.seat]
            example.target[goal] = later + example.luck[goal]
            if example.moved:
                now = example.value[goal] - example.luck[goal]
                ahead[goal, example.seat] = now + LAMBDA * (later - now)


@inlined
def _carry_on(game: Any, table: Table, dice: Any) -> None:
    """Enter a round's scores. A game that ends begins again, one time in four far from level."""
    ended, game.starter = False, table.closer
    for seat in range(game.players):
        game.totals[seat] += table.scores[seat]
        ended |= game.totals[seat] >= table.target
    if ended:
        uneven = _roll(dice, 4) == 0
        game.starter = game.starter if uneven else NOBODY
        for seat in range(game.players):
            game.totals[seat] = _roll(dice, 120) - 20 if uneven else 0


@entry
def play(
    table: Table, brain: Brain, pad: Pad, games: Any, dice: Any, examples: Any, wanted: int
) -> tuple[int, int]:
    """Play rounds of random `games` until there are `wanted` examples. Count both."""
    made = rounds = 0
    outcome = np.zeros((2, 8))
    while made < wanted:
        game, ledger = games[_roll(dice, len(games))], luck.new_ledger()
        table.players, table.must_clear = game.players, game.must_clear
        for seat in range(8):
            table.totals[seat] = game.totals[seat]
        dice[0] += GAMMA
        deal(table, mix(dice[0]), game.starter)
        count = _round(table, brain, pad, examples[made:], ledger, dice)
        if over(table):
            luck.settle(table, brain, pad, outcome, 1.0)
            _look_back(examples[made:], count, outcome, ledger)
            _carry_on(game, table, dice)
            made, rounds = made + count, rounds + 1
    return made, rounds


@entry
def duel(table: Table, brain: Brain, pad: Pad, lowest: int, chances: Any) -> None:
    """Fill in `Network.duel`."""
    table.players, both = 2, np.zeros(2)
    evaluate.look(table, pad)
    for i_start, mine, theirs in np.ndindex(chances.shape):
        table.totals[0], table.totals[1], table.closer = lowest + mine, lowest + theirs, 1 - i_start
        evaluate.next_round(table, brain, pad, both)
        chances[i_start, mine, theirs] = round(65535 * both[0])
