"""What it is worth to know a face-down card, if its column were played on its own.

The column gets a few turns. In each you draw a card, and put it in the column, or throw it away
and, if you wish, turn up a card of the column. Then the rest is turned up and the column scored.
Cards come independently, in the proportions of the position. Backward induction gives the best
mean score of every column; knowing is worth that score now, less its mean after a free look.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from cardgrid.analysis.final_scores import Floats
from cardgrid.engine.grid import CELLS, DOWN, Cell, is_triple
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import triple_score
from cardgrid.i18n import number, say

MOST_VALUES = 40

Column = tuple[Cell, ...]
Counts = Mapping[int, int]
Plan = dict[int, int | None]  # for each card drawn, the cell that gets it; None throws it away


@dataclass(frozen=True)
class Outcome:
    """One card that the flip could show."""

    card: int
    chance: float
    score: float  # the column's best mean score from then on
    plan: str  # what you then do with the next card


class ColumnAlone:
    """Best mean scores, in arrays with an axis for each row. The last index is "face down"."""

    def __init__(self, rules: Rules, unseen: Counts, pile: Counts, turns: int) -> None:
        """Face-down cards come in the proportions of `unseen`, and draws in those of `pile`."""
        self.cards, self.rules = list(rules.deck), rules
        if len(self.cards) > MOST_VALUES:
            raise ValueError(
                say(
                    "This deck has {values} different values, and the calculation takes at most "
                    "{most}. cg.advise(position) still ranks the flips.",
                    values=len(self.cards),
                    most=MOST_VALUES,
                )
            )
        self.hidden = np.array([unseen[card] for card in self.cards]) / sum(unseen.values())
        self.drawn = np.array([pile[card] for card in self.cards]) / sum(pile.values())
        self.now = self.next = self._final()
        for _ in range(turns):
            self.next, self.now = self.now, self._one_more_turn(self.now)

    def score(self, column: Column) -> float:
        return float(self.now[self._index(column)])

    def outcomes(self, column: Column, slot: int) -> tuple[Outcome, ...]:
        """Each card that the face-down `slot` of this column could be."""
        shown = {card: _put(column, slot // 4, card) for card in self.cards}
        return tuple(
            Outcome(card, chance, self.score(shown[card]), self.plan(shown[card], slot % 4))
            for card, chance in zip(self.cards, self.hidden.tolist(), strict=True)
            if chance
        )

    def plan(self, column: Column, at: int) -> str:
        """The best use of the next card in this column, which is the grid's column `at`."""
        if is_triple(column) and self.score(column) == 0:
            return say("three of a kind: the column goes")
        thrown = self._thrown(self.next)[self._index(column)]
        plan: Plan = {}
        for card in np.compress(self.drawn > 0, self.cards).tolist():
            after = [round(self.next[self._index(_put(column, r, card))], 9) for r in range(3)]
            better = min(after) < round(thrown, 9)
            plan[card] = 4 * after.index(min(after)) + at if better else None
        return _describe(plan)

    def _index(self, column: Column) -> tuple[int, ...]:
        return tuple(-1 if cell == DOWN else self.cards.index(int(cell)) for cell in column)

    def _final(self) -> Floats:
        """With no turn left."""
        points = np.array([*self.cards, 0], float)
        scores: Floats = points[:, None, None] + points[:, None] + points
        for at, card in enumerate(self.cards):
            scores[at, at, at] = triple_score(card, self.rules)
        for row in range(3):
            by_row = np.moveaxis(scores, row, -1)
            by_row[..., -1] = by_row[..., :-1] @ self.hidden
        return scores

    def _thrown(self, later: Floats) -> Floats:
        """With the drawn card thrown away: the best of doing nothing and of each flip."""
        best = later.copy()
        for row in range(3):
            down = np.moveaxis(best, row, -1)[..., -1]
            np.minimum(down, np.moveaxis(later, row, -1)[..., :-1] @ self.hidden, out=down)
        return best

    def _one_more_turn(self, later: Floats) -> Floats:
        thrown, scores = self._thrown(later), np.zeros_like(later)
        for card, chance in enumerate(self.drawn):
            placed = np.minimum(later[[card], :, :], later[:, [card], :])
            scores += chance * np.minimum(np.minimum(placed, later[:, :, [card]]), thrown)
        for at in range(len(self.cards)):
            scores[at, at, at] = 0 if self.rules.must_clear else min(0, scores[at, at, at])
        return scores


def _put(column: Column, row: int, card: int) -> Column:
    return (*column[:row], card, *column[row + 1 :])


def _describe(plan: Plan) -> str:
    """A plan in words: "put −2 to 4 on C3; throw away 5 to 12"."""
    cards: dict[int | None, list[int]] = {}
    for card in sorted(plan):
        cards.setdefault(plan[card], []).append(card)
    return say("; ").join(
        say("throw away {cards}", cards=_runs(group))
        if slot is None
        else say("put {cards} on {cell}", cards=_runs(group), cell=CELLS[slot])
        for slot, group in sorted(cards.items(), key=lambda item: item[0] is None)
    )


def _runs(cards: list[int]) -> str:
    parts = []
    for _, pairs in groupby(enumerate(cards), key=lambda pair: pair[1] - pair[0]):
        run = [number(card) for _, card in pairs]
        parts += run if len(run) < 3 else [say("{low} to {high}", low=run[0], high=run[-1])]
    return ", ".join(parts)
