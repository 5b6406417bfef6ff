"""The bot that counts cards.

It works in whole thousandths of a point, so that the compiled simulator makes the same moves.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from cardgrid.bots.habits import check_turn, clear_or_keep
from cardgrid.bots.rule_based import NEIGHBOURS
from cardgrid.engine.grid import DOWN, GONE
from cardgrid.engine.moves import DRAW, FLIP, SWAP, TAKE, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import on_or_off
from cardgrid.odds.cards import drawable, one_pool

POINT = 1000
LOOKS = 4  # cards that it expects to be offered for each face-down card left, but the last
THIRD = 3  # points that it expects to lose from the cell that a pair's third card fills
RETRIES = 2  # times that it expects to be able to replace a card that turns out high


@dataclass(frozen=True, repr=False)
class counter:
    """The bot that weighs each choice by the odds of the cards not yet seen.

    The odds tell it what a face-down card costs, how likely a pair is to find its third card, and
    whether the top discard gains more than a draw would on average. With `counting=False` it
    reasons in the very same way from the odds of a fresh deck, less the pair that it hopes to
    complete. Those odds are right on average, so the twins differ in information alone.

    Args:
        counting: False makes the twin that remembers no card.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> print(cg.bots.counter()(position))
    take A3
    """

    counting: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "counting", on_or_off(self.counting, "counting"))

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        if position.pending:
            return clear_or_keep(position)
        if position.opening:
            return FLIP[position.grid.index(DOWN)]
        hidden, pile = self._odds(position)
        plan = _Plan(position, hidden, pile, uncounted=0 if self.counting else 2)
        if position.drawn is not None:
            gain, slot = plan.best_use(position.drawn)
            return SWAP[slot] if gain > 0 else FLIP[position.grid.index(DOWN)]
        gain, slot = plan.best_use(position.top)
        by_drawing = sum([count * max(0, plan.best_use(card)[0]) for card, count in pile.items()])
        return TAKE[slot] if gain * sum(pile.values()) > by_drawing else DRAW

    def _odds(self, position: Position) -> tuple[Mapping[int, int], Mapping[int, int]]:
        """The cards that it believes a face-down card, and the next draw, could be."""
        if not self.counting:
            deck = dict(position.rules.deck)
            return deck, deck
        unseen = position.unseen()
        return unseen, unseen if one_pool(position) else drawable(position)

    def __repr__(self) -> str:
        return "counter()" if self.counting else "counter(counting=False)"


def _down_cost(hidden: Mapping[int, int], retries: int) -> int:
    """What a face-down card will cost, if a high one can be replaced that many times."""
    size = sum(hidden.values())
    cost = POINT * sum([card * count for card, count in hidden.items()]) // size
    for _ in range(retries):
        cost = sum([min(POINT * card, cost) * count for card, count in hidden.items()]) // size
    return cost


@cache
def _at_least_once(chance: int, looks: int) -> int:
    """In thousandths, the chance that some look succeeds, when each has this `chance`."""
    miss = POINT
    for _ in range(looks):
        miss = miss * (POINT - chance) // POINT
    return POINT - miss


class _Plan:
    """What each card would gain in the mover's grid, and where.

    `uncounted` is how many of a pair's own cards `pile` still lists.
    """

    def __init__(
        self, position: Position, hidden: Mapping[int, int], pile: Mapping[int, int], uncounted: int
    ):
        self.cells, self.pile, self.size = tuple(position.grid), pile, sum(pile.values())
        self.uncounted = uncounted
        turns_left = min([grid.count(DOWN) for grid in position.grids])
        self.looks = LOOKS * max(0, turns_left - 1)
        self.down_cost = _down_cost(hidden, min(RETRIES, turns_left))
        costs = {slot: self.cost(slot) for slot, cell in enumerate(self.cells) if cell != GONE}
        self.worst = max(costs, key=costs.__getitem__)
        self.worst_cost = costs[self.worst]
        self.matches: dict[int, tuple[int, int]] = {}
        for slot, cost in costs.items():
            self.find_matches(slot, cost)

    def hope(self, card: int) -> int:
        """What a pair of this card is expected to save, by finding its third in time."""
        copies = max(0, self.pile.get(card, 0) - self.uncounted)
        chance = POINT * copies // (self.size - self.uncounted)
        return (2 * card + THIRD) * _at_least_once(chance, self.looks)

    def cost(self, slot: int) -> int:
        """What the grid would save if this cell's card counted nothing."""
        card, (a, b) = self.cells[slot], NEIGHBOURS[slot]
        if not isinstance(card, int):
            return self.down_cost
        paired = card > 0 and card in (self.cells[a], self.cells[b])
        return POINT * card - (self.hope(card) if paired else 0)

    def find_matches(self, slot: int, cost: int) -> None:
        """Note the cards that would make a pair here, or complete the column."""
        a, b = (self.cells[other] for other in NEIGHBOURS[slot])
        for card in (a, b):
            if isinstance(card, int) and card > 0 and card != self.cells[slot]:
                gain = cost + (2 * POINT * card if a == b else self.hope(card) - POINT * card)
                if gain > self.best_use(card)[0]:
                    self.matches[card] = gain, slot

    def best_use(self, card: int) -> tuple[int, int]:
        """The most that `card` can gain, and in which cell."""
        return self.matches.get(card) or (self.worst_cost - POINT * card, self.worst)
