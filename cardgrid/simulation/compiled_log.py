"""The kernel's side of a `Log`. It counts every round and move, and writes those that fit."""

from typing import Any

import numpy as np

from cardgrid.kernel.compiling import inlined
from cardgrid.kernel.moves import DRAW, opening
from cardgrid.kernel.table import DOWN, GONE, NOBODY, Table, i64, top, u64
from cardgrid.simulation.log import MOVE, NONE, ROUND

Pages = Any  # rounds, moves, and how many of each there have been
ROUNDS, MOVES = 0, 1


def new_pages(rounds: int, moves: int) -> Pages:
    """Room for that many. With no room for a round, nothing is logged."""
    return np.empty(rounds, ROUND), np.empty(moves, MOVE), np.zeros(2, np.int64)


@inlined
def _current(pages: Pages) -> Any:
    rounds, _, counts = pages
    return rounds[u64(min(counts[ROUNDS], len(rounds) - 1))]


@inlined
def begin_round(pages: Pages, game: int, number: int) -> None:
    line = _current(pages)
    line.game, line.round, line.moves, line.starter = game, number, 0, NONE
    for seat in range(len(line.cleared)):
        line.cleared[seat] = line.scores[seat] = 0


@inlined
def before_move(table: Table, move: int) -> Any:
    """What `after_move` will need to know: the seat, if it is opening, the card and the column."""
    seat, cell, card = u64(table.turn), u64(move % 12), NONE
    if move < DRAW and table.cells[seat, cell] == DOWN:
        card = table.hidden[seat, cell]
    return table.turn, opening(table), i64(card), move % 4 if move < DRAW else table.pending


@inlined
def after_move(table: Table, move: int, before: Any, pages: Pages) -> None:
    (_, moves, counts), line, (seat, opens, card, column) = pages, _current(pages), before
    clears = column != NOBODY and table.cells[seat, u64(column)] == GONE
    line.moves, line.starter = line.moves + 1, table.turn if opens else line.starter
    line.cleared[seat] += clears
    if counts[MOVES] < len(moves):
        row = moves[u64(counts[MOVES])]
        row.seat, row.code, row.card = seat, move, table.drawn if move == DRAW else card
        row.column, row.value = (column, top(table)) if clears else (NONE, NONE)
    counts[MOVES] += 1


@inlined
def end_round(table: Table, doubled: bool, pages: Pages) -> None:
    line = _current(pages)
    line.closer, line.doubled = table.closer, doubled
    for seat in range(u64(table.players)):
        line.scores[seat] = table.scores[seat]
    pages[2][ROUNDS] += 1
