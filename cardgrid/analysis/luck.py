"""The luck of a card: how things stand after it, less the mean over the cards it could have been.

Whatever the errors of the values, luck so defined averages zero.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from cardgrid.analysis.chance import shown_by
from cardgrid.analysis.final_scores import Floats
from cardgrid.analysis.last_turns import on_the_sheet
from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.grid import DOWN
from cardgrid.engine.moves import DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import advance, reveals
from cardgrid.expert.deals import Numbers, dealt, fractions, hands
from cardgrid.expert.values import Outlook, card_outlooks, move_outlooks, next_rounds, standings

DEALS = {"margin": 1000, "win": 200}  # trial deals for the mean of a round's final reveal


class Scale:
    """How each seat stands, in the goal's unit: the margin of this round, or the chance to win."""

    def __init__(self, goal: str) -> None:
        self.goal = goal
        self._standings = cache(_standings)

    def standing(self, position: Position) -> Floats:
        return np.array([getattr(seat, self.goal) for seat in self._standings(position)], float)

    def chances(self, position: Position) -> tuple[float, ...]:
        """Each seat's chance to win, whatever the goal."""
        return tuple(float(seat.win) for seat in self._standings(position))

    def scored(self, position: Position, closer: int, scores: Sequence[int]) -> Floats:
        """The standing when the round of `position` has ended with these scores."""
        standing: Floats = _scored(position, self.goal, closer, np.array([scores]))[0]
        return standing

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
            deals, state = max(1, round(chance * DEALS[self.goal])), branch(seed, card)
            luck -= chance * (
                _revealed(other, self.goal, deals, state) if other.over else self.standing(other)
            )
        return luck


def _standings(position: Position) -> tuple[Outlook, ...]:
    """As `standings`, and also for a real game that awaits its reveal."""
    if position.over and DOWN not in position.grid and any(DOWN in g for g in position.grids):
        margins, chances = (_revealed(position, goal, DEALS[goal], 0) for goal in DEALS)
        return tuple(map(Outlook, margins.tolist(), chances.tolist()))
    return standings(position)


def _revealed(position: Position, goal: str, deals: int, seed: int) -> Floats:
    """The mean standing over trial deals of the cards still face down after the last turn."""
    down = sum(grid.count(DOWN) for grid in position.grids)
    cards = dealt(position.unseen(), fractions(seed, [0], range(deals if down else 1), down))
    scores, _ = on_the_sheet(position, [hand.score for hand in hands(position, cards)])
    mean: Floats = _scored(position, goal, position.turn, np.array(scores).T).mean(axis=0)
    return mean


def _scored(position: Position, goal: str, closer: int, scores: Numbers) -> Floats:
    """Each seat's standing, for each line of scores."""
    if goal == "win":
        return np.array(next_rounds(scores + position.totals, closer, position.rules), float)
    rivals = (scores.sum(axis=1, keepdims=True) - scores) / (scores.shape[1] - 1)
    return np.array(rivals - scores, float)
