"""The end of a round at any table: closing moves and last turns, valued over deals of the cards.

On the round's final turn, every deal is counted if there are few enough. Otherwise all moves are
tried on the same sample of deals, and the spread between its batches gives the error.
"""

import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np

from cardgrid.analysis.certainty import Certainty, put
from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.endgame import (
    DOUBLED,
    GOES_ON,
    MARGIN,
    TIE_BREAK,
    VALUE,
    Ending,
    as_chance,
    closes,
)
from cardgrid.analysis.final_scores import Floats
from cardgrid.analysis.last_turns import LastTurns, closer_of, on_the_sheet, results, still_to_play
from cardgrid.engine.grid import COLUMNS, DOWN, Cell
from cardgrid.engine.moves import CLEAR, DRAW, Move
from cardgrid.engine.position import Position, pile_size
from cardgrid.expert.deals import Numbers, dealt, fractions
from cardgrid.expert.values import next_rounds
from cardgrid.odds.cards import drawable, one_pool

BATCHES, T = 16, 2.13  # half a 95% interval of a mean of 16, in standard errors
SIZE, LARGE = 256, 2048  # deals in a batch; on a final turn whose errors would pass WANTED
WANTED = {"margin": 0.15, "win": 0.005}
MOST_DEALS = 15**4  # that are all counted


def settling(position: Position) -> tuple[Move, ...]:
    """The moves after which the round is sure to end: closing moves, and all after a close."""
    closed = position.closer is not None
    return tuple(move for move in position.moves() if closed or closes(position, move))


def luck_of(batches: Iterable[float]) -> float:
    """Half a 95% interval of the mean of the batches."""
    return T * float(np.std(list(batches), ddof=1)) / sqrt(BATCHES)


@lru_cache(maxsize=256)
def endings(position: Position, goal: str) -> dict[Move, Ending]:
    """The result of each `settling` move."""
    moves, final = settling(position), not still_to_play(position)
    found: dict[Move, Ending] = {}
    for drawing in (True, False) if final and moves else ():
        if (
            not found
            and (not drawing or DRAW in moves)
            and (deals := _all_deals(position, drawing))
        ):
            found = _Trial(position, goal, *deals).of(
                [m for m in moves if drawing or m is not DRAW]
            )
    if moves := tuple(move for move in moves if move not in found):
        sampled = _Trial(position, goal, *_sample(position, SIZE)).of(moves)
        if final and max(ending.error for ending in sampled.values()) > WANTED[goal]:
            sampled = _Trial(position, goal, *_sample(position, LARGE)).of(moves)
        found |= sampled
    return found


def _hidden(position: Position) -> int:
    return sum(grid.count(DOWN) for grid in position.grids)


def _sample(position: Position, size: int) -> tuple[Numbers, Numbers, None]:
    """The face-down cards, and enough cards to draw for all who still can."""
    down, draws = _hidden(position), 1 + len(still_to_play(position))
    seed = zlib.crc32(repr((position.grids, position.discard)).encode())
    points, piled = fractions(seed, range(BATCHES), range(size), down + draws), pile_size(position)
    if one_pool(position):
        hidden, drawn = np.split(dealt(position.unseen(), points[: down + piled]), [down])
    else:
        hidden, pile = dealt(position.unseen(), points[:down]), drawable(position)
        drawn = dealt(pile, points[down : down + pile.total()])
    # When the pile runs out, the rest come from the discards, taken as they are now.
    discards = Counter(position.discard)
    late = [dealt(discards, line[None]) for line in points[down + len(drawn) :]]
    return hidden, np.concatenate((drawn, *late)), None


def _all_deals(position: Position, drawing: bool) -> tuple[Numbers, Numbers, Floats] | None:
    """Every way to deal the face-down cards and perhaps one to draw, with its chance."""
    values, down = np.array(list(position.rules.deck), np.int64), _hidden(position)
    pools = [position.unseen()] * down + [drawable(position)] * drawing
    places, chances = np.zeros((0, 1), np.intp), np.ones(1)
    for line, pool in enumerate(pools):
        if len(chances) * max(1, len(pool) - line) > MOST_DEALS:
            return None
        left = np.tile([pool[value] for value in position.rules.deck], (len(chances), 1))
        for earlier in places if line < down or one_pool(position) else ():
            left[np.arange(len(chances)), earlier] -= 1
        deal, place = np.nonzero(left)
        chances = chances[deal] * left[deal, place] / left[0].sum()
        places = np.vstack((places[:, deal], place))
    if len(chances) > MOST_DEALS:
        return None
    return values[places[:down]], values[places[down:]], chances


class _Trial:
    """The mover's moves, tried on these deals. `chances` is None for a sample."""

    def __init__(
        self, position: Position, goal: str, hidden: Numbers, draws: Numbers, chances: Floats | None
    ) -> None:
        self.position, self.goal, self.sampled = position, goal, chances is None
        self.turns, count = LastTurns(position, goal, hidden, draws), hidden.shape[1]
        self.chances = np.full(count, 1 / count) if chances is None else chances
        self.hand, self.zero = self.turns.hands[position.turn], np.zeros(count, np.int64)

    def of(self, moves: Iterable[Move]) -> dict[Move, Ending]:
        kinds: dict[tuple[str, ...], Ending] = {}
        for move in moves:
            if kind_of(self.position, move) not in kinds:
                kinds[kind_of(self.position, move)] = self._ending(move)
        return {move: kinds[kind_of(self.position, move)] for move in moves}

    def _tried(self, move: Move) -> tuple[Floats, list[tuple[Cell, ...]]]:
        """A move's results in each deal, and the grids that it may leave."""
        position, hand, cells = self.position, self.hand, self.hand.cells
        if move is DRAW:
            card = self.turns.draws[0]
            uses = [(slot, False) for slot in hand.slots]
            uses += [(slot, True) for slot in hand.slots if slot in hand.down]
            rows, best = self._best([self._turn(*use, card, True) for use in uses], card)
            chosen = {card: uses[best[self.turns.place[card]]] for card in drawable(position)}
            return rows, [cells if f else put(cells, s, card) for card, (s, f) in chosen.items()]
        if position.pending:
            score, top = hand.score, position.top
            if move is CLEAR:
                slot = COLUMNS.index(position.pending)
                score, top = hand.without(slot)[1] - 2 * int(cells[slot]), int(cells[slot])
            return self._rows(score, top + self.zero, False), [cells]
        card, flip = (
            position.top if position.drawn is None else position.drawn,
            move.action == "flip",
        )
        rows = self._turn(move.slot, flip, card + self.zero, False)
        return rows, [cells if flip else put(cells, move.slot, card)]

    def _turn(self, slot: int, flip: bool, card: Numbers, drew: bool) -> Floats:
        old, rest, pair = self.hand.without(slot)
        stays, goes = (old, card) if flip else (card, old)
        score = self.hand.filled(rest, pair, stays)
        beside = self.hand.cells[(slot + 4) % 12], self.hand.cells[(slot + 8) % 12]
        triple = (pair == stays) & (DOWN not in beside)
        cleared = np.where(triple, rest - 2 * stays, score), np.where(triple, stays, goes)
        rows = self._rows(*cleared, drew)
        if self.position.rules.must_clear or not triple.any():
            return rows
        return self._best([self._rows(score, goes, drew), rows], goes)[0]

    def _rows(self, score: Numbers, top: Numbers, drew: bool) -> Floats:
        scores = self.turns.scores(score, top, drew)
        return np.array(results(self.position, self.goal, self.position.turn, scores), float)

    def _best(self, options: list[Floats], known: Numbers) -> tuple[Floats, Numbers]:
        """The best option for each `known` card. The choice rests on the later rounds of all."""
        place, size = self.turns.place[known], len(self.turns.values)
        worths = [(rows[VALUE] + TIE_BREAK * rows[MARGIN]) * self.chances for rows in options]
        best = np.argmax([np.bincount(place, worth, size) for worth in worths], axis=0)
        rows, chosen = options[0].copy(), best[place]
        for number in np.unique(best[best > 0]):
            np.copyto(rows, options[number], where=chosen == number)
        if any(option[GOES_ON].any() for option in options):
            rows[GOES_ON] = np.maximum(rows[GOES_ON], 1e-6)
        return rows, best

    def _ending(self, move: Move) -> Ending:
        rows, grids = self._tried(move)
        value, margin, doubled, goes_on = (rows @ self.chances).tolist()
        doubled, goes_on = as_chance(doubled), as_chance(goes_on)
        if self.goal == "win":
            value = as_chance(value + self._correction(move, rows))
        if not self.sampled:
            return Ending(value, margin, doubled, goes_on)
        sure_doubled, sure_win = self._certainty.after(grids)
        means, missed = rows.reshape(4, BATCHES, -1).mean(axis=2), 3 / len(self.zero)
        doubled_error = max(missed, luck_of(means[DOUBLED])) if sure_doubled is None else 0.0
        if (
            self.goal == "win"
            and sure_win is not None
            and (sure_win or move is not DRAW or self._lost)
        ):
            return Ending(float(sure_win), margin, doubled, 0.0, 0.0, doubled_error)
        error = max(missed * (1 if self.goal == "win" else 10), luck_of(means[VALUE]))
        batches = means[VALUE] + (value - means[VALUE].mean())
        return Ending(
            value, margin, doubled, goes_on, error, doubled_error, tuple(batches.tolist())
        )

    @cached_property
    def _certainty(self) -> Certainty:
        return Certainty(self.position)

    @cached_property
    def _lost(self) -> bool:
        """Is the game lost whatever is drawn and wherever it goes?"""
        cells, cards = self.hand.cells, drawable(self.position)
        grids = [put(cells, slot, card) for slot in self.hand.slots for card in cards]
        return self._certainty.after([cells, *grids])[1] is False

    def _correction(self, move: Move, rows: Floats) -> float:
        """`prospects` is quick but rough, so its odds are brought to those of `next_rounds`."""
        goes_on = float((rows[GOES_ON] == 1) @ self.chances)
        if len(self.position.grids) == 2 or not goes_on:
            return 0.0
        later = float((rows[GOES_ON] == 1) * rows[VALUE] @ self.chances) / goes_on
        odds = self._usual_odds
        if self.position.closer is None and move.action in ("take", "swap"):
            card = self.position.top if self.position.drawn is None else self.position.drawn
            odds = self._odds(self.hand.filled(*self.hand.without(move.slot)[1:], card))
        return goes_on * (later * odds / (later * odds + 1 - later) - later)

    @cached_property
    def _usual_odds(self) -> float:
        """One ratio for all the moves of a last turn, so that its noise does not reorder them."""
        return self._odds(self.hand.score)

    def _odds(self, score: Numbers) -> float:
        """The ratio between those two, in a few deals where the mover has this score."""
        position, zero = self.position, self.zero
        scores = self.turns.scores(score, position.top + zero, False)
        rows = results(position, "win", position.turn, scores)
        some = np.flatnonzero(rows[GOES_ON])
        if not len(some):
            return 1.0
        some = some[:: 1 + len(some) // 200]
        totals = np.array(on_the_sheet(position, scores)[0]).T[some] + position.totals
        fine = next_rounds(totals, closer_of(position), position.rules)[:, position.turn]
        a, b = (np.average(c, weights=self.chances[some]) for c in (fine, rows[VALUE][some]))
        return float((a + 0.01) / (1.01 - a) * (1.01 - b) / (b + 0.01))
