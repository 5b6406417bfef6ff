"""The luck of a card: how things stand after it, less the mean over the cards it could have been.

Whatever the errors of the values, luck so defined averages zero.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from cardgrid.analysis.chance import shown_by
from cardgrid.analysis.final_scores import Floats
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.game import Game
from cardgrid.engine.grid import DOWN, trusted
from cardgrid.engine.moves import DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import grid_score, with_doubling
from cardgrid.engine.turns import advance, reveals
from cardgrid.expert.values import Outlook, card_outlooks, move_outlooks, next_round, standings

DEALS = {"margin": 1000, "win": 200}  # trial deals for the mean of a round's final reveal


class Scale:
    """How each seat stands, in the goal's unit: the margin of this round, or the chance to win."""

    def __init__(self, goal: str) -> None:
        self.goal = goal
        self._standings, self._next_round = cache(standings), cache(next_round)

    def standing(self, position: Position) -> Floats:
        return np.array([getattr(seat, self.goal) for seat in self._standings(position)], float)

    def chances(self, position: Position) -> tuple[float, ...]:
        """Each seat's chance to win, whatever the goal."""
        return tuple(float(seat.win) for seat in self._standings(position))

    def scored(self, position: Position, closer: int, scores: Sequence[int]) -> Floats:
        """The standing when the round of `position` has ended with these scores."""
        if self.goal == "margin":
            rivals = len(scores) - 1
            return np.array([(sum(scores) - score) / rivals - score for score in scores])
        totals = tuple(total + score for total, score in zip(position.totals, scores, strict=True))
        return np.array(self._next_round(totals, closer, position.rules), float)

    def shares(self, position: Position, *but: int) -> Floats:
        """How the other seats share a gain: points equally, chances by those that they have."""
        chances = np.array(self.chances(position)) + 1e-9
        shares = chances if self.goal == "win" else np.ones(len(chances))
        shares[list(but)] = 0
        return shares / float(shares.sum())

    def luck(self, before: Game, move: Move, after: Game, seed: int) -> Floats:
        """What the cards that `move` showed were worth to each seat."""
        position = before.position
        following = (position.turn + 1) % len(position.grids)
        if move is not DRAW and following == position.closer:
            return self._last_move(before, move, after, seed)
        luck = np.zeros(len(position.grids))
        if not reveals(position, move):
            return luck
        odds = shown_by(position, move)
        card = next(card for card in odds if advance(position, move, card) == after.position)
        mine = card_outlooks(position, move, self.goal)
        luck[position.turn], told = self._surprise(mine, card, odds), [position.turn]
        if len(luck) > 2 and move.action in ("take", "swap") and after.position.turn == following:
            # The card is on the discard pile, where it matters most to the next player.
            theirs = {card: self._best(advance(position, move, card)) for card in odds}
            luck[following], told = self._surprise(theirs, card, odds), [*told, following]
        return luck - float(luck.sum()) * self.shares(position, *told)

    def _surprise(
        self, outlooks: Mapping[int, Outlook], card: int, odds: Mapping[int, float]
    ) -> float:
        value: dict[int, float] = {card: getattr(outlooks[card], self.goal) for card in odds}
        return value[card] - sum(chance * value[other] for other, chance in odds.items())

    def _best(self, position: Position) -> Outlook:
        outlooks = move_outlooks(position, self.goal).values()
        return max(outlooks, key=lambda found: getattr(found, self.goal))

    def _last_move(self, before: Game, move: Move, after: Game, seed: int) -> Floats:
        """A round's last move shows every card left, unless a column awaits clear or keep."""
        position = before.position
        if len(after.rounds) > len(before.rounds):
            luck = self.scored(position, after.rounds[-1].closer, after.rounds[-1].scores)
        else:
            luck = self.standing(after.position)
        for card, chance in shown_by(position, move).items():
            other = advance(position, move, card)
            deals = max(1, round(chance * DEALS[self.goal]))
            state = branch(seed, card)
            luck -= chance * (
                self._mean(other, deals, state) if other.over else self.standing(other)
            )
        return luck

    def _mean(self, position: Position, deals: int, state: int) -> Floats:
        """The mean standing over trial deals of the cards still face down after the last turn."""
        unseen, rules = list(position.unseen().elements()), position.rules
        down, results = sum(grid.count(DOWN) for grid in position.grids), []
        for _ in range(deals if down else 1):
            cards, state = pick(unseen.copy(), down, state)
            grids = [trusted([cards.pop() if c == DOWN else c for c in g]) for g in position.grids]
            scores = with_doubling([grid_score(g, rules) for g in grids], position.turn, rules)
            results.append(self.scored(position, position.turn, scores))
        mean: Floats = np.mean(results, axis=0)
        return mean
