"""Solitaire on one or two columns, solved by backward induction.

One player has some columns of three, all face down, and a number of turns. Every card is drawn
independently, in the deck's proportions. A turn: draw, then swap with any card, or discard and
flip. Play stops when the turns are used or nothing is face down. Clearing is compulsory.

The order of a column's cards does not matter, which leaves 802 columns. The values with t turns
left are an array with an axis for each column, made from the array for t - 1.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from cardgrid._display import drawn_by
from cardgrid.analysis.final_scores import Floats
from cardgrid.engine.grid import DOWN, GONE, Cell, card_value, is_triple, tokens
from cardgrid.engine.moves import FLIP, SWAP, ByMove, Move
from cardgrid.engine.rules import DECK, whole
from cardgrid.i18n import number, say

MAX_COLUMNS, MAX_TURNS = 2, 30

Column = tuple[Cell, ...]
Board = str | Sequence[str]  # one column, "7 ? ?", or a list of them

_ODDS = {card: count / sum(DECK.values()) for card, count in DECK.items()}
_CLEARED: Column = (GONE,) * 3
_SYMBOLS: list[Cell] = [*DECK, DOWN]
_COLUMNS = [c for c in combinations_with_replacement(_SYMBOLS, 3) if not is_triple(c)] + [_CLEARED]
_INDEX = {column: index for index, column in enumerate(_COLUMNS)}


class Solitaire:
    """The solved game.

    value: the best expected score from a fresh board.
    values: the same for each number of turns, from 0 to `turns`.
    states: how many different boards there are.

    >>> import cardgrid as cg
    >>> solved = cg.solitaire(columns=1, turns=3)
    >>> solved.states, [round(value, 2) for value in solved.values]
    (802, [15.13, 13.32, 10.83, 8.23])
    """

    def __init__(self, columns: int, turns: int) -> None:
        self.columns, self.turns, self.states = columns, turns, _states(columns)
        self._layers = _solve(columns, turns)
        fresh = ["? ? ?"] * columns
        self.values = tuple(self.value_of(fresh, left) for left in range(turns + 1))
        self.value = self.values[-1]

    def value_of(self, board: Board, turns: int | None = None) -> float:
        """The best expected score of a board, before the draw.

        Args:
            board: one column, such as "7 7 ?", or a list with one for each column.
            turns: how many are left; all of them, unless you say.

        >>> import cardgrid as cg
        >>> solved = cg.solitaire(columns=1, turns=3)
        >>> round(solved.value_of("7 7 ?"), 2)
        9.87
        """
        return self._look_up([_index(column) for column in self._read(board)], self._left(turns, 0))

    def options(self, board: Board, drawn: int, turns: int | None = None) -> ByMove[float]:
        """Each move's expected score, best first.

        Args:
            board: one column, such as "7 7 ?", or a list with one for each column.
            drawn: the card in hand.
            turns: how many are left, counting the one being played; all of them, unless you say.

        >>> import cardgrid as cg
        >>> solved = cg.solitaire(columns=1, turns=3)
        >>> round(solved.options("7 7 ?", drawn=0)["swap A1"], 2)
        7.07
        """
        columns, left = self._read(board), self._left(turns, 1) - 1
        drawn = whole(drawn, "drawn", min(DECK), max(DECK))
        if not any(DOWN in column for column in columns):
            raise ValueError(
                say("Play has stopped: a move needs a face-down card and at least one turn.")
            )

        def put(card: int, at: int, row: int) -> float:
            after = [_index(column) for column in columns]
            after[at] = _put(columns[at], row, card)
            return self._look_up(after, left)

        scores = {}
        for at, column in enumerate(columns):
            for row, old in enumerate(column):
                if old == DOWN:
                    scores[FLIP[4 * row + at]] = sum(p * put(c, at, row) for c, p in _ODDS.items())
                if old != GONE:
                    scores[SWAP[4 * row + at]] = put(drawn, at, row)
        return ByMove(dict(sorted(scores.items(), key=lambda item: round(item[1], 10))))

    def policy(self, board: Board, drawn: int, turns: int | None = None) -> Move:
        """An optimal move with `drawn` in hand.

        Args:
            board: one column, such as "7 7 ?", or a list with one for each column.
            drawn: the card in hand.
            turns: how many are left, counting the one being played; all of them, unless you say.

        >>> import cardgrid as cg
        >>> solved = cg.solitaire(columns=1, turns=3)
        >>> print(solved.policy("7 7 ?", drawn=7))
        swap A3
        """
        return next(iter(self.options(board, drawn, turns)))

    def _look_up(self, board: list[int], turns: int) -> float:
        low, high = min(board), max(board)
        return float(self._layers[turns][low if self.columns == 1 else comb(high + 1, 2) + low])

    def _left(self, turns: int | None, fewest: int) -> int:
        if self.turns < fewest:
            raise ValueError(
                say("Play has stopped: a move needs a face-down card and at least one turn.")
            )
        return whole(self.turns if turns is None else turns, "turns", fewest, self.turns)

    def _read(self, board: Board) -> list[Column]:
        texts = list(board) if isinstance(board, list | tuple) else [board]
        columns = [
            tuple(t if t in (DOWN, GONE) else card_value(t) for t in tokens(text))
            for text in texts
            if isinstance(text, str)
        ]
        if not len(texts) == len(columns) == self.columns or not all(map(_is_column, columns)):
            example = ["7 7 ?", "? ? ?"][: self.columns]
            raise ValueError(
                say(
                    "{board} is not a board of this solitaire. Give each column as three cards "
                    "from −2 to 12, with ? for a face-down one: {example}.",
                    board=f"{board!r:.60}",
                    example=example,
                )
            )
        return [_CLEARED if is_triple(column) else column for column in columns]

    def __repr__(self) -> str:
        return f"<Solitaire: columns={self.columns}, turns={self.turns}, value={self.value:.6f}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.analysis_html", "of_solitaire", self)


def solitaire(columns: int, turns: int) -> Solitaire:
    """Solve a small one-player game: its best expected score, and the optimal policy.

    Args:
        columns: how many columns of three face-down cards, 1 or 2.
        turns: how many turns there are to play, from 0 to 30.

    >>> import cardgrid as cg
    >>> round(cg.solitaire(columns=1, turns=3).value, 2)
    8.23
    """
    if hasattr(columns, "__index__") and MAX_COLUMNS < columns <= 100:
        raise ValueError(
            say(
                "Solitaire on {columns} columns has {states} different boards, too many to solve "
                "here. Use 1 column (802 boards) or 2 (322,003).",
                columns=columns,
                states=number(_states(columns)),
            )
        )
    return Solitaire(whole(columns, "columns", 1, MAX_COLUMNS), whole(turns, "turns", 0, MAX_TURNS))


def _states(columns: int) -> int:
    return comb(len(_COLUMNS) + columns - 1, columns)


def _is_column(column: Column) -> bool:
    return column == _CLEARED or (len(column) == 3 and all(cell in _SYMBOLS for cell in column))


def _index(column: Column) -> int:
    if column == _CLEARED or is_triple(column):
        return _INDEX[_CLEARED]
    return _INDEX[tuple(sorted(column, key=_SYMBOLS.index))]


def _put(column: Column, row: int, card: int) -> int:
    return _index((*column[:row], card, *column[row + 1 :]))


@cache
def _final_score(index: int) -> float:
    """A column's expected score if it is turned up now."""
    column = _COLUMNS[index]
    if DOWN in column:
        return sum(p * _final_score(_put(column, 2, card)) for card, p in _ODDS.items())
    return sum(card for card in column if isinstance(card, int))


@cache
def _swaps() -> Any:
    """The column that each card makes of each column, by card, row and column."""
    return np.array(
        [[[_put(c, row, card) for c in _COLUMNS[:-1]] for row in range(3)] for card in _ODDS]
    )


def _solve(columns: int, turns: int) -> list[Floats]:
    """The value of every board for each number of turns; of two mirror boards only one is kept."""
    final = np.array([_final_score(index) for index in range(len(_COLUMNS))])
    done = np.array([DOWN not in column for column in _COLUMNS])
    stopped = done
    kept: Any = np.ones(len(done), dtype=bool)
    if columns == 2:
        final, stopped = np.add.outer(final, final), np.outer(done, done)
        kept = np.tri(len(done), dtype=bool)
    values, layers = final, [final[kept]]
    for _ in range(turns):
        values = np.where(stopped, final, _one_more_turn(values, np.flatnonzero(~done)))
        layers.append(values[kept])
    return layers


def _one_more_turn(values: Floats, can_flip: Any) -> Floats:
    """The mean, over the card drawn, of the best move's value."""
    flip = np.full_like(values, np.inf)  # a face-down card sorts last: it is in row 2
    odds = list(zip(_swaps(), _ODDS.values(), strict=True))
    flip[can_flip] = sum(chance * values[rows[2, can_flip]] for rows, chance in odds)
    mean, best = np.zeros_like(values), np.empty_like(values)
    for rows, chance in odds:
        best[:] = flip
        for after in rows:  # the last column is the cleared one, where no card goes
            np.minimum(best[:-1], values[after], out=best[:-1])
        mean += chance * np.minimum(best, best.T)  # a move in the first column, or in the second
    return mean
