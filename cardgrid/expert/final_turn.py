"""The round's final turn, which the expert works out from the cards and not with its network.

It tries every move on the same deals of the face-down cards, in four batches, and deals more
while the batches disagree about the best. All is in whole numbers, so the kernel finds the same.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from cardgrid.engine.grid import COLUMNS, DOWN
from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE, Move
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import is_doubled
from cardgrid.expert import prospects
from cardgrid.expert.deals import Numbers, dealt, fractions, hands
from cardgrid.expert.network import Network
from cardgrid.odds.cards import drawable, one_pool

BATCHES = 4
SIZES = (0, 64, 256, 1024)  # deals in a batch, after each step
EARLY = 40  # while every total is below this, points come before the chance to win


def point_worth(highest_total: int) -> int:
    """What a point of margin adds to a chance: 4% early on, and later only enough to break ties."""
    return prospects.SURE // (25 if highest_total < EARLY else 10_000)


def tolerance(point: int) -> int:
    """A loss that is too small to deal more cards for."""
    return prospects.SURE // 400 + point // 20


def choose(position: Position, network: Network) -> Move:
    turn = _Turn(position, network)
    sums: Any = 0
    for done, size in pairwise(SIZES):
        sums = sums + turn.sums(range(done, size))
        worths = sums[0, : len(turn.moves)]  # by move and batch
        if turn.may_draw:
            best_uses = sums[1:].sum(axis=2).argmax(axis=1)
            worths = np.vstack((worths, sums[1:][np.arange(len(best_uses)), best_uses].sum(axis=0)))
        best = int(worths.sum(axis=1).argmax())
        if (worths - worths[best]).max() <= turn.tolerance * size:
            break
    return [*turn.moves, DRAW][best]


class _Turn:
    def __init__(self, position: Position, network: Network) -> None:
        self.position, self.duel = position, network.duel[0]
        self.totals = [total + 100 - position.rules.target for total in position.totals]
        self.point = point_worth(max(self.totals))
        self.may_draw = position.drawn is None and not position.pending
        self.pile = sorted(drawable(position).items()) if self.may_draw else []
        self.hidden = sum(grid.count(DOWN) for grid in position.grids)
        self.shared = self.may_draw and one_pool(position)  # are they dealt from the same cards?
        self.piled = sum(count for _, count in self.pile) - self.shared * self.hidden or 1
        self.tolerance = tolerance(self.point) * self.piled * (len(self.totals) - 1)
        self.moves: list[Move] = []

    def sums(self, numbers: range) -> Numbers:
        """The sum of the worths, by card (in hand, then each in the pile), use and batch."""
        position = self.position
        cards = dealt(position.unseen(), fractions(0, range(BATCHES), numbers, self.hidden))
        everyone = hands(position, cards)
        scores, hand = [hand.score for hand in everyone], everyone[position.turn]
        if position.pending:
            column, self.moves = COLUMNS.index(position.pending), [CLEAR, KEEP]
            cleared = hand.without(column)[1] - 2 * int(hand.cells[column])
            mine = np.array([[cleared, hand.score]])
        else:
            self.moves = [(TAKE if self.may_draw else SWAP)[slot] for slot in hand.slots]
            self.moves += [] if self.may_draw else [FLIP[slot] for slot in hand.down[:1]]
            _, rest, pair = map(np.array, zip(*map(hand.without, hand.slots), strict=True))
            in_hand = position.top if position.drawn is None else position.drawn
            held = np.array([in_hand, *(card for card, _ in self.pile)])[:, None, None]
            flips = np.tile(hand.score, (len(held), len(hand.down[:1]), 1))
            mine = np.concatenate((hand.filled(rest, pair, held), flips), axis=1)
        weights = np.full((len(mine), cards.shape[1]), self.piled, np.int64)
        for line, (card, count) in enumerate(self.pile, 1):
            weights[line] = count - self.shared * (cards == card).sum(axis=0)
        lowest = mine.min()
        worths = self._worths(np.arange(lowest, mine.max() + 1)[:, None], scores)
        weighted = worths[mine - lowest, np.arange(cards.shape[1])] * weights[:, None]
        return weighted.reshape(*mine.shape[:2], BATCHES, -1).sum(axis=3)

    def _worths(self, mine: Numbers, scores: list[Numbers]) -> Numbers:
        """Of each score of mine in each deal, times the number of rivals."""
        position, players = self.position, len(scores)
        me, closer = position.turn, (position.turn + 1) % players
        best_rival = mine
        for seat in set(range(players)) - {me, closer}:
            best_rival = np.minimum(best_rival, scores[seat])
        worths = []
        for factor in (1, 2):
            final = [score * (factor if seat == closer else 1) for seat, score in enumerate(scores)]
            totals = [score + total for score, total in zip(final, self.totals, strict=True)]
            rivals = prospects.field(totals, players, me)
            chance = prospects.chance(mine + self.totals[me], rivals, players, self.duel)
            margin = sum(final) - final[me] - (players - 1) * mine
            worths.append((players - 1) * chance + self.point * margin)
        doubled = is_doubled(scores[closer], best_rival, position.rules)
        return np.where(doubled, worths[1], worths[0])
