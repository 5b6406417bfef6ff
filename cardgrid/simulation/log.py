"""What happened inside some games, as small whole numbers. Its twin is `compiled_log`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.game import Game, shown_by, steps
from cardgrid.engine.grid import COLUMNS, GONE, cell_at
from cardgrid.engine.moves import CODES, DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS
from cardgrid.engine.turns import advance

NONE = -128  # no card, no column, no seat

ROUND = np.dtype(
    [
        ("game", "i4"),
        ("round", "i4"),
        ("moves", "i4"),  # how many
        ("starter", "i1"),
        ("closer", "i1"),
        ("doubled", "?"),
        ("scores", "i2", MAX_PLAYERS),  # by seat
        ("cleared", "i1", MAX_PLAYERS),  # how many columns, by seat
    ],
    align=True,
)
# `card` is what the move showed; `column` is the one that it cleared, and `value` its cards'.
MOVE = np.dtype([(name, "i1") for name in ("seat", "code", "card", "column", "value")])


class Log(NamedTuple):
    rounds: NDArray[Any]  # of ROUND
    moves: NDArray[Any]  # of MOVE, in order; empty unless they were asked for


def log_of(game: Game, number: int, *, with_moves: bool) -> Log:
    """The log of the game with this number, which stands at the end of a round."""
    rounds: list[tuple[Any, ...]] = []
    moves: list[tuple[int, ...]] = []
    count, starter, cleared = 0, NONE, [0] * MAX_PLAYERS
    for before, move, after in steps(game):
        position, card = before.position, shown_by(before, move, after)
        ended = len(after.rounds) > len(before.rounds)
        left = advance(position, move, card or 0) if ended else after.position
        gone = _cleared(position, move, left)
        count, starter = count + 1, left.turn if position.opening else starter
        cleared[position.turn] += gone[0] != NONE
        if with_moves:
            moves.append((position.turn, CODES[move], NONE if card is None else card, *gone))
        if ended:
            last = after.rounds[-1]
            facts = number, len(rounds), count, starter, last.closer, last.doubled
            scores = last.scores + (0,) * (MAX_PLAYERS - len(last.scores))
            rounds.append((*facts, scores, cleared))
            count, starter, cleared = 0, NONE, [0] * MAX_PLAYERS
    return Log(np.array(rounds, ROUND), np.array(moves, MOVE))


def _cleared(before: Position, move: Move, after: Position) -> tuple[int, int]:
    """The column that a move cleared, and the value of its cards."""
    if move is DRAW:
        return NONE, NONE
    column = COLUMNS.index(before.pending) if before.pending else move.slot % 4
    gone = cell_at(after.grids[before.turn], column) == GONE
    return (column, after.top) if gone else (NONE, NONE)
