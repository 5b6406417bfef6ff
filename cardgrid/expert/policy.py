"""The expert's move, with NumPy: value the table after each option, and pick the best.

A table is valued just after a move and before chance answers. `draw` is the mean, over the cards
that could come, of the best use of each.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE, Move
from cardgrid.expert import columns, encoding, features, judgement, vocabulary
from cardgrid.expert.network import Network, margin_and_chance, outputs


class Option(NamedTuple):
    move: Move
    margin: int
    chance: int
    considered: bool  # would the expert ever play it?
    by_card: tuple[Any, Any] | None = None  # for `draw`: the margins and the chances, by code


class Seat:
    """The table as one seat sees it, ready to value changes to that seat's grid."""

    def __init__(self, network: Network, view: list[int], me: int, mover: int) -> None:
        notes = [0] * features.SIZE
        features.situation(view, me, mover, notes)
        self.network, self.notes = network, np.array(notes)
        self.columns = self.notes[features.COLUMNS + 4 * me :][:4]
        self.score, self.down = notes[features.SCORE + me], notes[features.FACE_DOWN + me]
        pairs = self.notes[features.PAIR_ROW + columns.PAIR[self.columns]]
        mine = network.first[vocabulary.MY_COLUMN + self.columns] + network.first[pairs]
        fixed = network.first[self.notes[features.ROWS :][: notes[features.COUNT]]]
        self._without = fixed.sum(0, np.int16) + mine.sum(0, np.int16) - mine

    def value(self, which: Any, after: Any, top: Any) -> tuple[Any, Any]:
        """Margins and chances when column `which` becomes `after`: three arrays of one shape."""
        notes, before = self.notes, self.columns[which]
        score = (
            self.score + features.column_score(notes, after) - features.column_score(notes, before)
        )
        down = np.int64(self.down) + columns.STAYS_DOWN[after] - columns.STAYS_DOWN[before]
        rows = np.array(features.move_rows(notes, after, top, score, down), np.intp)
        sums = self.network.first.take(rows, axis=0).sum(0, np.int16) + self._without[which]
        return margin_and_chance(notes[features.FIELD] - score, *outputs(self.network, sums))


def as_they_stand(
    network: Network, view: list[int], seats: Iterable[int], mover: int, top: int
) -> tuple[Any, Any]:
    """These seats' margins and chances with no card changed, in one pass through the network."""
    common, gaps, sums = [0] * features.SIZE, [], []
    features.common(view, common)
    for me in seats:
        notes = common.copy()
        features.personal(view, me, mover, notes)
        score, down = notes[features.SCORE + me], notes[features.FACE_DOWN + me]
        first, *others = notes[features.COLUMNS + 4 * me :][:4]
        rows = notes[features.ROWS :][: notes[features.COUNT]]
        rows += features.move_rows(notes, first, top, score, down)
        for column in others:
            rows += vocabulary.MY_COLUMN + column, notes[features.PAIR_ROW + columns.PAIR[column]]
        gaps.append(notes[features.FIELD] - score)
        sums.append(network.first.take(rows, axis=0).sum(0, np.int16))
    return margin_and_chance(np.array(gaps), *outputs(network, np.array(sums)))


def choose(network: Network, view: list[int], level: int) -> Move:
    weight = judgement.margin_weight(view)
    candidates = [option for option in options(network, view, weight) if option.considered]
    mood = judgement.mood(view) if judgement.BLUR[level] else 0
    worths = [
        judgement.worth(option.margin, option.chance, weight)
        + judgement.misjudged(mood, number, level, weight)
        for number, option in enumerate(candidates)
    ]
    return candidates[worths.index(max(worths))].move


def options(network: Network, view: list[int], weight: int) -> list[Option]:
    """The mover's moves, valued. Of equal cards in one column, only the first is listed."""
    me = view[encoding.TURN]
    seat = Seat(network, view, me, (me + 1) % view[encoding.PLAYERS])
    if view[encoding.PENDING] != encoding.NOTHING:
        return _clear_or_keep(seat, view)

    cells = view[encoding.CELLS + 12 * me :][:12]
    slots = [
        s for s in range(12) if cells[s] != columns.GONE and cells[s] not in cells[s % 4 : s : 4]
    ]
    flips = [slot for slot in slots if cells[slot] == columns.DOWN]
    places = [] if view[encoding.OPENING] else slots
    in_hand = _in_hand(view)
    may_draw = view[encoding.DRAWN] == encoding.NOTHING and not view[encoding.OPENING]

    # One line for each card that the mover could hold, one column for each thing to do with it.
    card = np.arange(columns.VALUES)[:, None] if may_draw else np.array([[in_hand]])
    which = np.array(places + flips) % 4
    flip = np.arange(len(which)) >= len(places)
    old = np.array([cells[slot] for slot in places + flips])
    others = np.array([_others(cells, slot) for slot in places + flips])
    before = seat.columns[which]
    after = columns.PLACED[
        view[encoding.MUST_CLEAR], others + np.where(flip, columns.TURNING, card)
    ]
    margin, chance = seat.value(
        which, after, np.where(flip | (after == columns.CLEARED), card, old)
    )
    swaps = judgement.may_swap(view, old, before, after, card, seat.down)
    usable = np.where(flip, judgement.may_flip(card) | (not places), swaps)

    if not may_draw:
        moves = [SWAP[slot] for slot in places] + [FLIP[slot] for slot in flips]
        return _listed(moves, margin[0], chance[0], usable[0])
    takes = judgement.may_take(view, old, before, after[in_hand])
    worths = np.where(usable, judgement.worth(margin, chance, weight), -(1 << 60))
    best = np.arange(columns.VALUES), worths.argmax(1)
    counts = np.array(view[encoding.DRAWABLE :][: columns.VALUES], np.int64)
    by_card = margin[best], chance[best]
    draw = (int(counts @ values // counts.sum()) for values in by_card)
    listed = _listed([TAKE[slot] for slot in places], margin[in_hand], chance[in_hand], takes)
    return [*listed, Option(DRAW, next(draw), next(draw), True, by_card)]


def by_card(network: Network, view: list[int], move: Move) -> tuple[Any, Any]:
    """The mover's margins and chances, by the code of the card that `move` turns up."""
    me, card = view[encoding.TURN], np.arange(columns.VALUES)
    seat, cells = (
        Seat(network, view, me, (me + 1) % view[encoding.PLAYERS]),
        view[encoding.CELLS + 12 * me :],
    )
    in_hand = np.full(columns.VALUES, _in_hand(view))
    stays, goes = (card, in_hand) if move.action == "flip" else (in_hand, card)
    after = columns.PLACED[view[encoding.MUST_CLEAR], _others(cells, move.slot) + stays]
    which = np.full(columns.VALUES, move.slot % 4)
    return seat.value(which, after, np.where(after == columns.CLEARED, stays, goes))


def _in_hand(view: list[int]) -> int:
    return view[encoding.TOP] if view[encoding.DRAWN] == encoding.NOTHING else view[encoding.DRAWN]


def _others(cells: list[int], slot: int) -> int:
    """The other two cards of a cell's column: add a third to look it up in `columns.PLACED`."""
    return (cells[(slot + 4) % 12] * columns.CODES + cells[(slot + 8) % 12]) * columns.CODES


def _clear_or_keep(seat: Seat, view: list[int]) -> list[Option]:
    which = view[encoding.PENDING]
    triple = view[encoding.CELLS + 12 * view[encoding.TURN] + which]
    after, top = (
        np.array([columns.CLEARED, seat.columns[which]]),
        np.array([triple, view[encoding.TOP]]),
    )
    margin, chance = seat.value(np.array([which, which]), after, top)
    return _listed([CLEAR, KEEP], margin, chance, np.array([True, True]))


def _listed(moves: list[Move], *arrays: Any) -> list[Option]:
    return list(map(Option, moves, *(array.tolist() for array in arrays)))
