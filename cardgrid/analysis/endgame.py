"""Two-player endgames, solved: the round's last turn, and the move that ends the round.

Each line of play is valued by a row of four means, seen by the player who has the last turn.
That player makes VALUE as large as possible, and the closer as small as possible.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from cardgrid.analysis.chance import shown_by
from cardgrid.analysis.final_scores import Cards, Floats, Reveal, Shape, outline, without
from cardgrid.engine.grid import COLUMNS, DOWN, Cell
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, Move
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import grid_score, is_doubled
from cardgrid.engine.turns import advance
from cardgrid.expert.deals import distinct_slots
from cardgrid.expert.values import two_player_chances
from cardgrid.odds.cards import one_pool

VALUE, MARGIN, DOUBLED, GOES_ON = range(4)
MOST_WORK = 20**3  # see `_affordable`
MOST_DOWN_LAST, MOST_DOWN_CLOSING = 8, 5
TIE_BREAK = 1e-12  # the worth of a point of margin: it decides only between equal chances
_ROUNDING = 1e-13

Cells = tuple[Cell, ...]


@dataclass(frozen=True)
class Ending:
    """A move's result for the mover, at the end of the round."""

    value: float  # the margin or the chance to win, as the goal has it
    margin: float
    doubled: float  # the chance that the closer is doubled
    goes_on: float  # for the goal "win": the chance of another round; 0 only if no line needs one
    error: float = 0.0  # this and the next come from sampling, and are 0 if nothing is in doubt
    doubled_error: float = 0.0
    batches: tuple[float, ...] = ()  # the value in each batch of sampled deals


def closes(position: Position, move: Move) -> bool:
    """Is this move sure to make the mover the closer?"""
    down = position.grid.count(DOWN)
    if position.closer is not None or move is DRAW:
        return False
    return down == 0 if position.pending else down == 1 and position.grid[move.slot] == DOWN


def solvable(position: Position) -> tuple[Move, ...]:
    """The moves that `solve` values. It depends on counts of cards alone."""
    if len(position.grids) > 2:
        return ()
    if position.closer is not None:
        return position.moves() if _affordable(position, position.turn, 1) else ()
    if position.grid.count(DOWN) > 1 or not _affordable(position, 1 - position.turn, 2):
        return ()
    return tuple(move for move in position.moves() if closes(position, move))


def solve(position: Position, goal: str = "margin") -> dict[Move, Ending]:
    """The result of each `solvable` move."""
    return dict(_solve(position, goal)) if solvable(position) else {}


def _affordable(position: Position, seat: int, cards_shown: int) -> bool:
    """Each card shown on the way, and each untouched column, multiplies the work."""
    down = position.grids[seat].count(DOWN)
    most = MOST_DOWN_LAST if cards_shown == 1 else MOST_DOWN_CLOSING
    work: int = len(position.rules.deck) ** (cards_shown + down // 3)
    return down <= most and work <= MOST_WORK


@lru_cache(maxsize=256)
def _solve(position: Position, goal: str) -> dict[Move, Ending]:
    endgame, solved = _Endgame(position, goal), {}
    for move in solvable(position):
        if position.closer is None:
            value, margin, doubled, goes_on = endgame.closing(position, move).tolist()
            value, margin = (1 - value if goal == "win" else -value), -margin
        else:
            value, margin, doubled, goes_on = _LastTurn(endgame, position).after(move).tolist()
        value = as_chance(value) if goal == "win" else value
        solved[move] = Ending(value, margin, as_chance(doubled), as_chance(goes_on))
    return solved


def as_chance(number: float) -> float:
    """With no trace of rounding at 0 or 1."""
    return 0.0 if number < _ROUNDING else 1.0 if number > 1 - _ROUNDING else number


class _Endgame:
    """What all lines of play from one position share."""

    def __init__(self, position: Position, goal: str) -> None:
        self.closer = position.turn if position.closer is None else position.closer
        self.rules, self.totals, self.goal = position.rules, position.totals, goal
        self.cells: Cells = tuple(position.grids[1 - self.closer])
        self.slots = distinct_slots(self.cells)
        self.reveal = Reveal(position.unseen(), self.cells.count(DOWN), self.rules)
        self.payoffs = lru_cache(maxsize=None)(self._payoffs)
        self.placed = lru_cache(maxsize=None)(self._placed)

    def closing(self, position: Position, move: Move) -> Floats:
        """The mean, over the cards that a closing move can show, of the rival's best reply."""
        rows = [
            chance * self._best(advance(position, move, card))
            for card, chance in shown_by(position, move).items()
        ]
        return _total(rows)

    def _best(self, position: Position) -> Floats:
        if position.closer is None:
            return _pick([self.closing(position, move) for move in (CLEAR, KEEP)], np.argmin)
        turn = _LastTurn(self, position)
        return _pick([turn.after(move) for move in position.moves()])

    def _placed(self, slot: int, card: int) -> tuple[int, Shape]:
        return outline((*self.cells[:slot], card, *self.cells[slot + 1 :]), self.rules)

    def _payoffs(self, closer_score: int) -> Floats:
        """A row for each score of the last mover; twice over, so that a slice can rotate it."""
        mine, rules = self.reveal.scores.astype(float), self.rules
        doubled = is_doubled(closer_score, mine, rules)
        theirs = closer_score * (1 + doubled)
        margin = theirs - mine
        value, goes_on = self._wins(mine, theirs) if self.goal == "win" else (margin, 0 * margin)
        rows = np.column_stack((value, margin, doubled, goes_on))
        return np.concatenate((rows, rows), dtype=float)

    def _wins(self, mine: Floats, theirs: Floats) -> tuple[Floats, Floats]:
        mine, theirs = mine + self.totals[1 - self.closer], theirs + self.totals[self.closer]
        goes_on = np.maximum(mine, theirs) < self.rules.target
        wins = (1 + np.sign(theirs - mine)) / 2
        if goes_on.any():
            totals = mine[goes_on].astype(int), theirs[goes_on].astype(int)
            wins[goes_on] = two_player_chances(*totals, False, self.rules)
        return wins, goes_on.astype(float)


class _LastTurn:
    """The turn after the closer's.

    A card that this turn shows comes too late to help, so it need not be looked at: it might as
    well stay face down until the reveal. The one exception is a choice to clear or to keep three
    negative cards, which the mover makes knowing that card.
    """

    def __init__(self, endgame: _Endgame, position: Position) -> None:
        self.endgame, self.position, self.reveal = endgame, position, endgame.reveal
        self.gone = without((), *(self.reveal.pool - position.unseen()).elements())
        self.payoffs = endgame.payoffs(grid_score(position.grids[endgame.closer], position.rules))
        self.standing = outline(endgame.cells, position.rules)
        self.dilemmas = {} if position.rules.must_clear else _negative_pairs(endgame.cells)

    def after(self, move: Move) -> Floats:
        position = self.position
        if move is DRAW:
            odds = shown_by(position, DRAW)
            return _total([chance * self._best_use(card) for card, chance in odds.items()])
        if position.pending:
            points, shape = self.standing
            kept = min(0, 3 * int(self.endgame.cells[COLUMNS.index(position.pending)]))
            return self._mean(points - kept if move is CLEAR else points, shape, self.gone)
        if move.action == "flip":
            return self._flip(move.slot, self.gone)
        card = position.top if position.drawn is None else position.drawn
        return self._place(move.slot, card, self.gone)

    def _best_use(self, card: int) -> Floats:
        gone, cells = without(self.gone, card) if self._one_pool else self.gone, self.endgame.cells
        swaps = [self._place(slot, card, gone) for slot in self.endgame.slots]
        down = [slot for slot in range(12) if cells[slot] == DOWN]
        plain = [slot for slot in down if slot not in self.dilemmas]  # one flip is as another
        return _pick(swaps + [self._flip(slot, gone) for slot in down if slot not in plain[1:]])

    @cached_property
    def _one_pool(self) -> bool:
        return one_pool(self.position)

    def _place(self, slot: int, card: int, gone: Cards) -> Floats:
        if self.dilemmas.get(slot) != card:
            return self._mean(*self.endgame.placed(slot, card), gone)
        if self.endgame.cells[slot] != DOWN:
            return _pick(self._keep_or_clear(slot, gone))
        rows = [
            chance * _pick(self._keep_or_clear(slot, without(gone, shown)))
            for shown, chance in self.reveal.odds(gone).items()
        ]
        return _total(rows)

    def _flip(self, slot: int, gone: Cards) -> Floats:
        row, card = self._mean(*self.standing, gone), self.dilemmas.get(slot)
        if card is not None and (chance := self.reveal.all_are(card, 1, gone)):
            keep, clear = self._keep_or_clear(slot, without(gone, card))
            return row + chance * (_pick([keep, clear]) - keep)
        return row

    def _keep_or_clear(self, slot: int, gone: Cards) -> list[Floats]:
        card = self.dilemmas[slot]
        points, shape = self.endgame.placed(slot, card)
        return [self._mean(points, shape, gone), self._mean(points - 3 * card, shape, gone)]

    def _mean(self, points: int, shape: Shape, gone: Cards) -> Floats:
        chances = self.reveal.chances(shape, gone)
        start = points % len(chances)
        row: Floats = chances.dot(self.payoffs[start : start + len(chances)])
        return row


def _negative_pairs(cells: Cells) -> dict[int, int]:
    """The cells whose two neighbours are one negative value, and that value."""
    beside = {slot: (cells[(slot + 4) % 12], cells[(slot + 8) % 12]) for slot in range(12)}
    return {slot: a for slot, (a, b) in beside.items() if a == b and isinstance(a, int) and a < 0}


def _pick(rows: list[Floats], best: Callable[[Floats], np.intp] = np.argmax) -> Floats:
    """The chosen row. Its GOES_ON is the worst of all: the choice rests on every row's value."""
    table = np.array(rows)
    row: Floats = table[best(table[:, VALUE] + TIE_BREAK * table[:, MARGIN])]
    row[GOES_ON] = table[:, GOES_ON].max()
    return row


def _total(rows: list[Floats]) -> Floats:
    total: Floats = np.sum(rows, axis=0)
    return total
