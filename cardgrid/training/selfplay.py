"""Rounds of the expert against itself, written down as examples: what it noticed, what came of it.

What came of a move is the TD(λ) return: the value of the seat's next decision before luck, plus
a share λ of the surprises after it. At the round's end, it is the real margin, and the chance to
win at the new totals.
"""

from typing import Any

import numpy as np

from cardgrid.bots.learned import columns as col
from cardgrid.bots.learned import features
from cardgrid.bots.learned import view as at
from cardgrid.bots.learned.network import CERTAIN, POINT
from cardgrid.simulation.expert import deciding, seeing
from cardgrid.simulation.expert.memory import Brain, Pad
from cardgrid.simulation.kernel.compiling import compiled, entry, inlined
from cardgrid.simulation.kernel.moves import DRAW, FLIP, SWAP, TAKE, apply, opening, over, score
from cardgrid.simulation.kernel.table import (
    DOWN,
    GAMMA,
    GONE,
    NOBODY,
    Table,
    deal,
    mix,
    scaled,
    top,
)

LAMBDA = 0.6
LONGEST = 2000  # examples in a round; only an untrained network plays on that long

EXAMPLE = np.dtype(
    [
        ("rows", "i2", features.MOST_ROWS + 16),
        ("count", "i2"),  # of rows
        ("seat", "i1"),
        ("moved", "i1"),  # is it a seat's own move, or the table seen while another is to move?
        ("gap", "f4"),  # between likely scores, in points: the network learns what to add to it
        ("target", "f4", 2),  # this and the next two are a margin and a chance
        ("expected", "f4", 2),  # at the start of the turn
        ("chosen", "f4", 2),  # after the move
    ]
)

# A game in progress, between two of its rounds.
GAME = np.dtype([("players", "i8"), ("must_clear", "i8"), ("starter", "i8"), ("totals", "i8", 8)])


@inlined
def _roll(dice: Any, sides: Any) -> Any:
    dice[0] += GAMMA
    return np.int64(scaled(mix(dice[0]), sides))


@compiled
def _write(example: Any, pad: Pad, which: int, after: int, on_top: int) -> None:
    rows, gap = seeing.change(pad, which, after, on_top)
    count = pad.notes[features.COUNT]
    for number in range(count):
        example.rows[number] = pad.notes[features.ROWS + number]
    for other in range(1, 4):
        example.rows[count], example.rows[count + 1] = seeing.column_rows(pad, which + other)
        count += 2
    for number in range(len(rows)):
        example.rows[count + number] = rows[number]
    example.count, example.seat, example.gap = count + len(rows), pad.me, gap / 16


@compiled
def _watch(example: Any, pad: Pad, seat: int) -> None:
    """Write down the pad's view as seen by a seat that is not moving."""
    pad.me, example.moved = seat, 0
    features.situation(pad.seen, seat, pad.seen[at.TURN], pad.notes)
    _write(example, pad, np.int64(0), seeing.column(pad, 0), pad.seen[at.TOP])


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
def _turn(table: Table, brain: Brain, pad: Pad, example: Any, dice: Any, stray: bool) -> None:
    """Play a turn and write it down. A `stray` one ends with any move, so that those are learnt."""
    move = deciding.decide(table, brain, pad, deciding.FULL_STRENGTH)
    example.expected[0], example.expected[1] = pad.margin / POINT, pad.chance / CERTAIN
    if stray and not opening(table):
        move = DRAW
    if move == DRAW:
        apply(table, move)
        move = deciding.decide(table, brain, pad, deciding.FULL_STRENGTH)
        if stray:
            flip = _roll(dice, 4) == 0
            move = (FLIP if flip else SWAP) + _any_cell(table, dice, flip)
    elif stray:
        move = FLIP + _any_cell(table, dice, True)
    example.chosen[0], example.chosen[1] = pad.margin / POINT, pad.chance / CERTAIN
    slot, flip, view = move % 12, move < TAKE, pad.seen
    card = view[at.TOP] if view[at.DRAWN] == at.NOTHING else view[at.DRAWN]
    after = deciding.placed(pad, deciding.others(pad, slot), col.TURNING if flip else card)
    on_top = card if flip or after == col.CLEARED else deciding.cell(pad, slot)
    _write(example, pad, slot & 3, after, on_top)
    example.moved = 1
    apply(table, move)


@compiled
def _round(table: Table, brain: Brain, pad: Pad, examples: Any, dice: Any) -> int:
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
        seeing.look(table, pad)
        seeing.undealt(table, pad, table.starter)
        for seat in range(players):
            _watch(examples[seat], pad, seat)
        count = players
    while not over(table) and count < LONGEST - 2:
        if table.pending != NOBODY:
            apply(table, deciding.decide(table, brain, pad, deciding.FULL_STRENGTH))
        elif unrecorded and careless >> table.turn & 1:
            apply(table, _careless(table, dice, limit))
            unrecorded -= 1
        elif unrecorded:
            _turn(table, brain, pad, examples[0], dice, not odd)
            unrecorded -= 1
        else:
            if count and _roll(dice, 4) == 0:
                seeing.look(table, pad)
                _watch(examples[count], pad, (table.turn + 1 + _roll(dice, players - 1)) % players)
                count += 1
            _turn(table, brain, pad, examples[count], dice, count == 0)
            count += 1
    return count


@inlined
def _look_back(examples: Any, count: Any, ahead: Any) -> None:
    """Give each example its target, from the last to the first. `ahead` holds each seat's."""
    for number in range(count - 1, -1, -1):
        example = examples[number]
        for goal in range(2):
            example.target[goal] = later = ahead[goal, example.seat]
            if example.moved:
                surprise = later - example.chosen[goal]
                ahead[goal, example.seat] = example.expected[goal] + LAMBDA * surprise


@entry
def play(
    table: Table, brain: Brain, pad: Pad, games: Any, dice: Any, examples: Any, wanted: int
) -> tuple[int, int]:
    """Play rounds of random `games` until there are `wanted` examples. Count both."""
    made = rounds = 0
    ahead = np.zeros((2, 8))
    while made < wanted:
        game = games[_roll(dice, len(games))]
        table.players, table.must_clear = game.players, game.must_clear
        for seat in range(8):
            table.totals[seat] = game.totals[seat]
        dice[0] += GAMMA
        deal(table, mix(dice[0]), game.starter)
        count = _round(table, brain, pad, examples[made:], dice)
        if not over(table):
            continue
        score(table)
        everyone = 0
        for seat in range(game.players):
            everyone += table.scores[seat]
            table.totals[seat] += table.scores[seat]
        for seat in range(game.players):
            ahead[0, seat] = (everyone - table.scores[seat]) / (game.players - 1) - table.scores[
                seat
            ]
        seeing.look(table, pad)
        ended = seeing.next_round(table, brain, pad, ahead[1])
        _look_back(examples[made:], count, ahead)
        made, rounds = made + count, rounds + 1
        game.starter, uneven = table.closer, ended and _roll(dice, 4) == 0
        for seat in range(game.players):
            fresh = _roll(dice, 120) - 20 if uneven else 0  # some games begin far from level
            game.totals[seat] = fresh if ended else table.totals[seat]
        if ended and not (uneven and _roll(dice, 4)):
            game.starter = NOBODY
    return made, rounds


@entry
def duel(table: Table, brain: Brain, pad: Pad, lowest: int, chances: Any) -> None:
    """Fill in `Network.duel`."""
    table.players, both = 2, np.zeros(2)
    seeing.look(table, pad)
    for i_start, mine, theirs in np.ndindex(chances.shape):
        table.totals[0], table.totals[1], table.closer = lowest + mine, lowest + theirs, 1 - i_start
        seeing.next_round(table, brain, pad, both)
        chances[i_start, mine, theirs] = round(65535 * both[0])
