"""What the expert notices in a position: a list of rows (see `rows`).

The kernel compiles these very functions, which is why they fill flat lists of whole numbers.
`situation` is what no move of mine can change. `move_rows` is the rest, and works on single
numbers or on NumPy arrays of many moves. Scores are in sixteenths of a point.
"""

from typing import Any

import numpy as np

from cardgrid.expert import columns as col
from cardgrid.expert import encoding as at
from cardgrid.expert import vocabulary as row

Numbers = Any  # a list or an array of whole numbers

# Where each finding stands in `notes`.
HIDDEN_MEAN, TO_BEAT, FIELD, BEST, MY_TOTAL, STAGE, CLOSED, I_CLOSED, COUNT = range(9)
SCORE, FACE_DOWN, HOLDS, PAIRS, HIGHEST = range(9, 49, 8)  # each by seat
COLUMNS = 49  # four column numbers for each seat
OUTS, PAIR_ROW, TOP_ROW, GIFT_ROW = range(81, 145, 16)  # each by code
ROWS = 145  # the situation's rows, COUNT of them
MOST_ROWS = 68
SIZE = ROWS + MOST_ROWS


def situation(view: Numbers, me: int, mover: int, notes: Numbers) -> None:
    """Fill `notes` for seat `me`, when it is (or is about to be) the turn of `mover`."""
    notes[COUNT] = 0
    _cards(view, notes)
    _grids(view, notes)
    _seating(view, me, mover, notes)
    low, threat = _rivals(view, me, mover, notes)
    _totals(view, me, low, threat, notes)
    _neighbours(view, me, notes)


def move_rows(notes: Any, column: Any, top: Any, score: Any, down: Any) -> tuple[Any, ...]:
    """The nine rows that a move decides.

    It leaves this `column` and `top` discard, and my grid with a likely `score` and `down` cards.
    """
    closes = ((down == 0) & (notes[CLOSED] == 0)) | (notes[I_CLOSED] == 1)
    phase = np.maximum(3 * closes, np.maximum(2 * notes[CLOSED], 1 * (down <= 2)))
    total = notes[MY_TOTAL] + score
    doubled = total + closes * np.maximum(score, 0)
    return (
        row.MY_COLUMN + column,
        notes[PAIR_ROW + col.PAIR[column]],
        notes[TOP_ROW + top],
        notes[GIFT_ROW + top],
        notes[STAGE] + down,
        row.GAP + 81 * phase + _steps(score - notes[TO_BEAT], 4, -40, 81),
        row.LEAD + _steps(total - notes[BEST], 4, -60, 121),
        closes * (row.LEAD_IF_DOUBLED + _steps(doubled - notes[BEST], 4, -60, 121)),
        row.MY_END + 61 * closes + _steps(doubled, 4, 65, 61),
    )


def column_score(notes: Any, column: Any) -> Any:
    """A column's likely score: each hidden card counts as the mean."""
    return 16 * col.POINTS[column] + notes[HIDDEN_MEAN] * col.HIDDEN[column]


def _steps(value: Any, shift: int, first: int, count: int) -> Any:
    """`value` in steps of 2**shift, counted from step `first` and kept within `count` steps."""
    return np.minimum(np.maximum(((value + (1 << shift >> 1)) >> shift) - first, 0), count - 1)


def _step(value: int, shift: int, first: int, count: int) -> int:
    """`_steps` for one number, which is ten times quicker without NumPy."""
    return min(max(((value + (1 << shift >> 1)) >> shift) - first, 0), count - 1)


def _note(notes: Numbers, found: int) -> None:
    notes[ROWS + notes[COUNT]] = found
    notes[COUNT] += 1


def _cards(view: Numbers, notes: Numbers) -> None:
    unseen = unseen_sum = drawable = drawable_sum = 0
    for code in range(col.VALUES):
        unseen += view[at.UNSEEN + code]
        unseen_sum += view[at.UNSEEN + code] * code
        drawable += view[at.DRAWABLE + code]
        drawable_sum += view[at.DRAWABLE + code] * code
    unseen, drawable = max(unseen, 1), max(drawable, 1)
    one_card = (80 << 16) // drawable
    for code in range(col.VALUES):
        notes[OUTS + code] = min(11, (view[at.DRAWABLE + code] * one_card + 50_000) >> 16)
        _note(notes, row.CHANCE + 12 * code + notes[OUTS + code])
    notes[HIDDEN_MEAN] = (16 * unseen_sum + unseen // 2) // unseen - 32
    _note(notes, row.MEAN_HIDDEN + 8 * unseen_sum // unseen)
    _note(notes, row.MEAN_DRAWN + 8 * drawable_sum // drawable)
    _note(notes, row.PILE + 33 * view[at.RESHUFFLED] + _step(view[at.PILE], 1, 0, 33))


def _grids(view: Numbers, notes: Numbers) -> None:
    for seat in range(view[at.PLAYERS]):
        points = down = holds = pairs = highest = 0
        for c in range(4):
            cell = at.CELLS + 12 * seat + c
            cards = (view[cell] * col.CODES + view[cell + 4]) * col.CODES + view[cell + 8]
            notes[COLUMNS + 4 * seat + c] = column = int(col.NUMBER[cards])
            points += int(col.POINTS[column])
            down += int(col.HIDDEN[column])
            holds |= int(col.HOLDS[column])
            pairs |= 1 << int(col.PAIR[column])
            highest = max(highest, int(col.HIGHEST[column]))
        notes[SCORE + seat] = 16 * points + down * notes[HIDDEN_MEAN]
        notes[FACE_DOWN + seat], notes[HIGHEST + seat] = down, highest
        notes[HOLDS + seat], notes[PAIRS + seat] = holds, pairs


def _seating(view: Numbers, me: int, mover: int, notes: Numbers) -> None:
    players, closer, starter = view[at.PLAYERS], view[at.CLOSER], view[at.STARTER]
    wait = 0 if view[at.OPENING] else _after(me, mover, players)
    _note(notes, row.SEATING + 8 * (7 * view[at.MUST_CLEAR] + players - 2) + wait)
    if view[at.OPENING]:
        wait = 8 if starter == at.NOBODY else _after(me, starter, players)
        _note(notes, row.OPENING + 9 * (players - 2) + wait)
    elif closer != at.NOBODY:
        _note(notes, row.CLOSED + 8 * (players - 2) + _after(me, closer, players))
    notes[CLOSED], notes[I_CLOSED] = int(closer != at.NOBODY), int(closer == me)


def _after(seat: int, other: int, players: int) -> int:
    """How many seats after `seat` does `other` play?"""
    return other - seat if other >= seat else other - seat + players


def _seat(me: int, later: int, players: int) -> int:
    return me + later if me + later < players else me + later - players


def _will_play(view: Numbers, seat: int, mover: int) -> int:
    players, closer = view[at.PLAYERS], view[at.CLOSER]
    return int(closer == at.NOBODY or _after(mover, seat, players) < _after(mover, closer, players))


def _rivals(view: Numbers, me: int, mover: int, notes: Numbers) -> tuple[int, int]:
    """Note the rivals' grids. Return the one with the lowest score, and the nearest to closing."""
    players, closer = view[at.PLAYERS], view[at.CLOSER]
    low = threat = following = _seat(me, 1, players)
    for later in range(2, players):
        seat = _seat(me, later, players)
        if notes[SCORE + seat] < notes[SCORE + low]:
            low = seat
        if _urgency(notes, seat, closer) < _urgency(notes, threat, closer):
            threat = seat
    lowest, field, others = notes[SCORE + low], 0, 1 << 14
    for later in range(1, players):
        seat = _seat(me, later, players)
        plays, above = _will_play(view, seat, mover), notes[SCORE + seat] - lowest
        field += notes[SCORE + seat]
        others = others if seat == threat else min(others, notes[SCORE + seat])
        _note(
            notes, row.RIVAL + 16 * (13 * plays + notes[FACE_DOWN + seat]) + _step(above, 5, 0, 16)
        )
        _note(notes, row.RIVAL_HIGH + 15 * (2 * plays + (above < 96)) + notes[HIGHEST + seat])
    for c in range(4):
        _note(notes, row.NEXT_COLUMN + notes[COLUMNS + 4 * following + c])
        _note(notes, row.LOW_COLUMN + notes[COLUMNS + 4 * low + c])
        pair = int(col.PAIR[notes[COLUMNS + 4 * low + c]])
        if pair != col.NO_PAIR:
            _note(notes, row.LOW_PAIR + 12 * pair + notes[OUTS + pair])
    closed = int(threat == closer)
    notes[FIELD] = field // (players - 1)
    notes[TO_BEAT] = notes[SCORE + threat] if closed else lowest
    notes[STAGE] = row.STAGE + 13 * (13 if closer == me else notes[FACE_DOWN + threat])
    _note(notes, row.LOW_SCORE + 71 * _will_play(view, low, mover) + _step(lowest, 4, -10, 71))
    _note(notes, row.FIELD + _step(notes[FIELD] - lowest, 4, 0, 41))
    _note(notes, row.THREAT + 13 * _after(me, threat, players) + notes[FACE_DOWN + threat])
    _note(notes, row.THREAT_GAP + 41 * closed + _step(notes[SCORE + threat] - others, 4, -20, 41))
    return low, threat


def _urgency(notes: Numbers, seat: int, closer: int) -> int:
    down = -1 if seat == closer else notes[FACE_DOWN + seat]
    return int(4096 * down + notes[SCORE + seat])


def _total(view: Numbers, notes: Numbers, seat: int) -> int:
    return int(16 * view[at.TOTALS + seat] + notes[SCORE + seat])


def _totals(view: Numbers, me: int, low: int, threat: int, notes: Numbers) -> None:
    players = view[at.PLAYERS]
    best = worst = _seat(me, 1, players)
    for later in range(2, players):
        seat = _seat(me, later, players)
        if _total(view, notes, seat) < _total(view, notes, best):
            best = seat
        if _total(view, notes, seat) > _total(view, notes, worst):
            worst = seat
    notes[BEST], notes[MY_TOTAL] = _total(view, notes, best), 16 * view[at.TOTALS + me]
    for seat in range(players):
        if seat != me and seat != best:
            _note(notes, row.RIVAL_TOTAL + _step(_total(view, notes, seat) - notes[BEST], 5, 0, 31))
    role, closed = 2 * (best == threat) + (best == low), int(threat == view[at.CLOSER])
    doubled = _total(view, notes, threat) + max(0, notes[SCORE + threat])
    highest = _step(_total(view, notes, worst), 4, 30, 101)
    _note(notes, row.MY_TOTAL + _step(notes[MY_TOTAL], 5, -20, 71))
    _note(notes, row.BEST_TOTAL + _step(notes[BEST], 5, -5, 71))
    _note(notes, row.BEST_RIVAL + 13 * role + notes[FACE_DOWN + best])
    _note(notes, row.WORST_TOTAL + 101 * (worst == threat) + highest)
    _note(notes, row.THREAT_END + 61 * closed + _step(doubled, 4, 65, 61))


def _neighbours(view: Numbers, me: int, notes: Numbers) -> None:
    """For each value: the row for a pair of it in my grid, and those for leaving it on top."""
    players = view[at.PLAYERS]
    following, second = _seat(me, 1, players), _seat(me, 2, players)
    fed = notes[HOLDS + _seat(me, players - 1, players)]
    holds, pairs = notes[HOLDS + following], notes[PAIRS + following]
    wanted = notes[PAIRS + second] if players > 2 else 0
    usual = (notes[HIDDEN_MEAN] + 40) >> 4
    highest = max(notes[HIGHEST + following], usual)
    for code in range(col.VALUES):
        kind = 15 + code if view[at.MUST_CLEAR] and code < 2 else code
        notes[PAIR_ROW + code] = (
            row.MY_PAIR + 12 * (17 * (fed >> code & 1) + kind) + notes[OUTS + code]
        )
        use = 3 * (wanted >> code & 1) + (holds >> code & 1) + (pairs >> code & 1)
        notes[TOP_ROW + code] = row.TOP + 16 * use + code
        notes[GIFT_ROW + code] = row.GIFT + max(0, highest - code)
    notes[PAIR_ROW + col.NO_PAIR] = notes[GIFT_ROW + col.UNKNOWN] = row.NONE
    notes[TOP_ROW + col.UNKNOWN] = row.TOP + col.UNKNOWN
    if following == view[at.CLOSER]:  # nobody will take my discard
        for code in range(col.VALUES + 1):
            notes[TOP_ROW + code] = notes[GIFT_ROW + code] = row.NONE
