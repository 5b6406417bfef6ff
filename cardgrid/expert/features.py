"""What the expert notices in a position: a list of rows (see `vocabulary`).

The kernel compiles these very functions, which is why they fill flat lists of whole numbers.
`situation` is what no move of mine can change. `move_rows` is the rest, and works on single
numbers or on NumPy arrays of many moves. Scores are in sixteenths of a point.
"""

from typing import Any

import numpy as np

from cardgrid.expert import columns, encoding, vocabulary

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
    common(view, notes)
    personal(view, me, mover, notes)


def common(view: Numbers, notes: Numbers) -> None:
    """The part of `situation` that is the same for every seat."""
    notes[COUNT] = 0
    _cards(view, notes)
    _grids(view, notes)


def personal(view: Numbers, me: int, mover: int, notes: Numbers) -> None:
    """The rest of it."""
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
        vocabulary.MY_COLUMN + column,
        notes[PAIR_ROW + columns.PAIR[column]],
        notes[TOP_ROW + top],
        notes[GIFT_ROW + top],
        notes[STAGE] + down,
        vocabulary.GAP + 81 * phase + _steps(score - notes[TO_BEAT], 4, -40, 81),
        vocabulary.LEAD + _steps(total - notes[BEST], 4, -60, 121),
        closes * (vocabulary.LEAD_IF_DOUBLED + _steps(doubled - notes[BEST], 4, -60, 121)),
        vocabulary.MY_END + 61 * closes + _steps(doubled, 4, 65, 61),
    )


def column_score(notes: Any, column: Any) -> Any:
    """A column's likely score: each hidden card counts as the mean."""
    return 16 * columns.POINTS[column] + notes[HIDDEN_MEAN] * columns.HIDDEN[column]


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
    for code in range(columns.VALUES):
        unseen += view[encoding.UNSEEN + code]
        unseen_sum += view[encoding.UNSEEN + code] * code
        drawable += view[encoding.DRAWABLE + code]
        drawable_sum += view[encoding.DRAWABLE + code] * code
    unseen, drawable = max(unseen, 1), max(drawable, 1)
    one_card = (80 << 16) // drawable
    for code in range(columns.VALUES):
        notes[OUTS + code] = min(11, (view[encoding.DRAWABLE + code] * one_card + 50_000) >> 16)
        _note(notes, vocabulary.CHANCE + 12 * code + notes[OUTS + code])
    notes[HIDDEN_MEAN] = (16 * unseen_sum + unseen // 2) // unseen - 32
    _note(notes, vocabulary.MEAN_HIDDEN + 8 * unseen_sum // unseen)
    _note(notes, vocabulary.MEAN_DRAWN + 8 * drawable_sum // drawable)
    _note(
        notes,
        vocabulary.PILE + 33 * view[encoding.RESHUFFLED] + _step(view[encoding.PILE], 1, 0, 33),
    )


def _grids(view: Numbers, notes: Numbers) -> None:
    for seat in range(view[encoding.PLAYERS]):
        points = down = holds = pairs = highest = 0
        for c in range(4):
            cell = encoding.CELLS + 12 * seat + c
            cards = (view[cell] * columns.CODES + view[cell + 4]) * columns.CODES + view[cell + 8]
            notes[COLUMNS + 4 * seat + c] = column = int(columns.NUMBER[cards])
            points += int(columns.POINTS[column])
            down += int(columns.HIDDEN[column])
            holds |= int(columns.HOLDS[column])
            pairs |= 1 << int(columns.PAIR[column])
            highest = max(highest, int(columns.HIGHEST[column]))
        notes[SCORE + seat] = 16 * points + down * notes[HIDDEN_MEAN]
        notes[FACE_DOWN + seat], notes[HIGHEST + seat] = down, highest
        notes[HOLDS + seat], notes[PAIRS + seat] = holds, pairs


def _seating(view: Numbers, me: int, mover: int, notes: Numbers) -> None:
    players, closer, starter = view[encoding.PLAYERS], view[encoding.CLOSER], view[encoding.STARTER]
    wait = 0 if view[encoding.OPENING] else _after(me, mover, players)
    _note(notes, vocabulary.SEATING + 8 * (7 * view[encoding.MUST_CLEAR] + players - 2) + wait)
    if view[encoding.OPENING]:
        wait = 8 if starter == encoding.NOBODY else _after(me, starter, players)
        _note(notes, vocabulary.OPENING + 9 * (players - 2) + wait)
    elif closer != encoding.NOBODY:
        _note(notes, vocabulary.CLOSED + 8 * (players - 2) + _after(me, closer, players))
    notes[CLOSED], notes[I_CLOSED] = int(closer != encoding.NOBODY), int(closer == me)


def _after(seat: int, other: int, players: int) -> int:
    """How many seats after `seat` does `other` play?"""
    return other - seat if other >= seat else other - seat + players


def _seat(me: int, later: int, players: int) -> int:
    return me + later if me + later < players else me + later - players


def _will_play(view: Numbers, seat: int, mover: int) -> int:
    players, closer = view[encoding.PLAYERS], view[encoding.CLOSER]
    return int(
        closer == encoding.NOBODY or _after(mover, seat, players) < _after(mover, closer, players)
    )


def _rivals(view: Numbers, me: int, mover: int, notes: Numbers) -> tuple[int, int]:
    """Note the rivals' grids. Return the one with the lowest score, and the nearest to closing."""
    players, closer = view[encoding.PLAYERS], view[encoding.CLOSER]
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
            notes,
            vocabulary.RIVAL + 16 * (13 * plays + notes[FACE_DOWN + seat]) + _step(above, 5, 0, 16),
        )
        _note(
            notes, vocabulary.RIVAL_HIGH + 15 * (2 * plays + (above < 96)) + notes[HIGHEST + seat]
        )
    for c in range(4):
        _note(notes, vocabulary.NEXT_COLUMN + notes[COLUMNS + 4 * following + c])
        _note(notes, vocabulary.LOW_COLUMN + notes[COLUMNS + 4 * low + c])
        pair = int(columns.PAIR[notes[COLUMNS + 4 * low + c]])
        if pair != columns.NO_PAIR:
            _note(notes, vocabulary.LOW_PAIR + 12 * pair + notes[OUTS + pair])
    closed = int(threat == closer)
    notes[FIELD] = field // (players - 1)
    notes[TO_BEAT] = notes[SCORE + threat] if closed else lowest
    notes[STAGE] = vocabulary.STAGE + 13 * (13 if closer == me else notes[FACE_DOWN + threat])
    _note(
        notes, vocabulary.LOW_SCORE + 71 * _will_play(view, low, mover) + _step(lowest, 4, -10, 71)
    )
    _note(notes, vocabulary.FIELD + _step(notes[FIELD] - lowest, 4, 0, 41))
    _note(notes, vocabulary.THREAT + 13 * _after(me, threat, players) + notes[FACE_DOWN + threat])
    _note(
        notes,
        vocabulary.THREAT_GAP + 41 * closed + _step(notes[SCORE + threat] - others, 4, -20, 41),
    )
    return low, threat


def _urgency(notes: Numbers, seat: int, closer: int) -> int:
    down = -1 if seat == closer else notes[FACE_DOWN + seat]
    return int(4096 * down + notes[SCORE + seat])


def _total(view: Numbers, notes: Numbers, seat: int) -> int:
    return int(16 * view[encoding.TOTALS + seat] + notes[SCORE + seat])


def _totals(view: Numbers, me: int, low: int, threat: int, notes: Numbers) -> None:
    players = view[encoding.PLAYERS]
    best = worst = _seat(me, 1, players)
    for later in range(2, players):
        seat = _seat(me, later, players)
        if _total(view, notes, seat) < _total(view, notes, best):
            best = seat
        if _total(view, notes, seat) > _total(view, notes, worst):
            worst = seat
    notes[BEST], notes[MY_TOTAL] = _total(view, notes, best), 16 * view[encoding.TOTALS + me]
    for seat in range(players):
        if seat != me and seat != best:
            _note(
                notes,
                vocabulary.RIVAL_TOTAL + _step(_total(view, notes, seat) - notes[BEST], 5, 0, 31),
            )
    role, closed = 2 * (best == threat) + (best == low), int(threat == view[encoding.CLOSER])
    doubled = _total(view, notes, threat) + max(0, notes[SCORE + threat])
    highest = _step(_total(view, notes, worst), 4, 30, 101)
    _note(notes, vocabulary.MY_TOTAL + _step(notes[MY_TOTAL], 5, -20, 71))
    _note(notes, vocabulary.BEST_TOTAL + _step(notes[BEST], 5, -5, 71))
    _note(notes, vocabulary.BEST_RIVAL + 13 * role + notes[FACE_DOWN + best])
    _note(notes, vocabulary.WORST_TOTAL + 101 * (worst == threat) + highest)
    _note(notes, vocabulary.THREAT_END + 61 * closed + _step(doubled, 4, 65, 61))


def _neighbours(view: Numbers, me: int, notes: Numbers) -> None:
    """For each value: the row for a pair of it in my grid, and those for leaving it on top."""
    players = view[encoding.PLAYERS]
    following, second = _seat(me, 1, players), _seat(me, 2, players)
    fed = notes[HOLDS + _seat(me, players - 1, players)]
    holds, pairs = notes[HOLDS + following], notes[PAIRS + following]
    wanted = notes[PAIRS + second] if players > 2 else 0
    usual = (notes[HIDDEN_MEAN] + 40) >> 4
    highest = max(notes[HIGHEST + following], usual)
    for code in range(columns.VALUES):
        kind = 15 + code if view[encoding.MUST_CLEAR] and code < 2 else code
        notes[PAIR_ROW + code] = (
            vocabulary.MY_PAIR + 12 * (17 * (fed >> code & 1) + kind) + notes[OUTS + code]
        )
        use = 3 * (wanted >> code & 1) + (holds >> code & 1) + (pairs >> code & 1)
        notes[TOP_ROW + code] = vocabulary.TOP + 16 * use + code
        notes[GIFT_ROW + code] = vocabulary.GIFT + max(0, highest - code)
    notes[PAIR_ROW + columns.NO_PAIR] = notes[GIFT_ROW + columns.UNKNOWN] = vocabulary.NONE
    notes[TOP_ROW + columns.UNKNOWN] = vocabulary.TOP + columns.UNKNOWN
    if following == view[encoding.CLOSER]:  # nobody will take my discard
        for code in range(columns.VALUES + 1):
            notes[TOP_ROW + code] = notes[GIFT_ROW + code] = vocabulary.NONE
