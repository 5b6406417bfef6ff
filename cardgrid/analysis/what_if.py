"""What a move is made of: the expert values the table that it leaves, with one thing changed.

| Part | The table is valued again with |
|---|---|
| card | a card that the next player has no use for, in place of the one that the move discards |
| pair | the column's two equal cards made unequal, for the same sum |
| pace | the card that the move uncovers face up, but an average one, so that nothing is learned |
| look | that card as it may really turn out, in place of the average one |
| points | none of these: it is what remains |
"""

from typing import NamedTuple

import numpy as np

from cardgrid.analysis.chance import shown_by
from cardgrid.engine.grid import COLUMNS
from cardgrid.engine.moves import CLEAR, DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import advance
from cardgrid.expert import columns, encoding, network
from cardgrid.expert.policy import Seat
from cardgrid.expert.values import move_outlooks

Codes = tuple[int, ...]  # a column's three cards, as the expert knows them


class Parts(NamedTuple):
    """What a move gains, in the goal's unit, over passing and leaving a useless card."""

    points: float = 0.0
    card: float = 0.0
    pair: float = 0.0
    pace: float = 0.0
    look: float = 0.0
    uncovers: float = 0.0  # the chance that it leaves one face-down card fewer


class WhatIf:
    """Splits the moves of one position into their parts, with `handicap` points on the mover."""

    def __init__(self, position: Position, goal: str, handicap: float = 0.0) -> None:
        self._position, self._goal, self._code = position, goal, encoding.codes(position.rules)
        view, following = encoding.view_of(position), (position.turn + 1) % len(position.grids)
        if goal == "margin":
            view[encoding.TOTALS : encoding.TOTALS + 8] = [0] * 8
        self._seat = Seat(network.load(), view, position.turn, following)
        self._seat.score += round(16 * handicap)
        held = {self._code[card] for card in position.grids[following]}
        self._useless = max(set(range(columns.VALUES)) - held)
        unseen = view[encoding.UNSEEN :][: columns.VALUES]
        self._average = float(np.dot(unseen, range(columns.VALUES))) / max(1, sum(unseen))
        self._worths: dict[tuple[int, int, int], float] = {}
        self._parts: dict[Move, Parts] = {}

    def parts(self, move: Move) -> Parts:
        if move not in self._parts:
            self._parts[move] = self._draw() if move is DRAW else self._split(self._position, move)
        return self._parts[move]

    def _draw(self) -> Parts:
        """The mean over the cards that could come, each put to its best use."""
        rows = []
        for card, chance in shown_by(self._position, DRAW).items():
            holding = advance(self._position, DRAW, card)
            uses = move_outlooks(holding, self._goal)
            best = max(uses, key=lambda use: getattr(uses[use], self._goal))
            rows.append(chance * np.array(self._split(holding, best)))
        return Parts(*np.sum(rows, axis=0).tolist())

    def _split(self, position: Position, move: Move) -> Parts:
        at = COLUMNS.index(position.pending) if position.pending else move.slot % 4
        before = tuple(self._code[card] for card in position.grid.columns[at])
        hand = self._code[position.top if position.drawn is None else position.drawn]
        now = self._worth(at, _number(before))
        if position.pending:
            after, left = (columns.CLEARED, before[0]) if move is CLEAR else (_number(before), hand)
            return Parts(self._worth(at, after) - now, self._card(at, after, left))

        row, flips = move.slot // 4, move.action == "flip"
        uncovers = before[row] == columns.DOWN
        cards = _with(before, row, columns.TURNING if flips else hand)
        after = int(columns.PLACED[int(position.rules.must_clear), _index(cards)])
        left = hand if flips or after == columns.CLEARED else before[row]
        card = 0.0 if position.opening else self._card(at, after, left)
        gain = self._worth(at, after) - now
        pace = self._plain(at, before, row, self._average) - now if uncovers else 0.0
        if flips:
            return Parts(card=card, pace=pace, look=gain - pace, uncovers=1.0)
        pair = 0.0 if len(set(cards)) == 1 else self._pair(at, cards) - self._pair(at, before)
        return Parts(gain - pair - pace, card, pair, pace, uncovers=float(uncovers))

    def _card(self, at: int, column: int, left: int) -> float:
        return self._worth(at, column, left) - self._worth(at, column)

    def _pair(self, at: int, cards: Codes) -> float:
        pair = int(columns.PAIR[_number(cards)])
        if pair == columns.NO_PAIR:
            return 0.0
        return self._worth(at, _number(cards)) - self._plain(at, cards, cards.index(pair), pair)

    def _plain(self, at: int, cards: Codes, row: int, size: float) -> float:
        """With a card of this size in that row, which matches no other.

        There is no such card, so this reads it off the line through the two nearest.
        """
        others = cards[:row] + cards[row + 1 :]
        unmatched = (code for code in range(columns.VALUES) if code not in others)
        a, b = sorted(unmatched, key=lambda code: abs(code - size))[:2]
        with_a, with_b = (self._worth(at, _number(_with(cards, row, code))) for code in (a, b))
        return with_a + (with_b - with_a) * (size - a) / (b - a)

    def _worth(self, at: int, column: int, top: int | None = None) -> float:
        """The table's value with that column, and `top` or else a useless card on the pile."""
        key = at, column, self._useless if top is None else top
        if key not in self._worths:
            margin, chance = self._seat.value(*np.array(key)[:, None])
            points = margin[0] / network.POINT * encoding.spread(self._position.rules) / 14
            self._worths[key] = chance[0] / network.CERTAIN if self._goal == "win" else points
        return float(self._worths[key])


def _with(cards: Codes, row: int, code: int) -> Codes:
    return (*cards[:row], code, *cards[row + 1 :])


def _index(cards: Codes) -> int:
    return (cards[0] * columns.CODES + cards[1]) * columns.CODES + cards[2]


def _number(cards: Codes) -> int:
    return int(columns.NUMBER[_index(cards)])
