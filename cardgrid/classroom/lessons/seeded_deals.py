"""The deck and the seeded deals that lessons 02 to 05 share.

Only `Random.random` is used: Python promises that it alone never changes for a seed.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.odds import Distribution

DECK = dict(Rules().deck)
ALL_CARDS = sorted(Counter(DECK).elements())
CARD = Distribution(DECK)
GRID_SIZE = 12
_BLANK = "? ? ? ? / ? ? ? ? / ? ? ? ?"


def only_seen(mine: str) -> Position:
    """A table at which only `mine` is seen: a spare card starts the discard pile."""
    return Position([mine, _BLANK], discard=[13], rules=Rules(deck={**DECK, 13: 1}))


def fresh_deal() -> Position:
    """Two face-down grids, with all 150 cards unseen."""
    return only_seen(_BLANK)


def flip(dealer: Random) -> int:
    """One card of a full deck."""
    return ALL_CARDS[int(dealer.random() * len(ALL_CARDS))]


def deal(dealer: Random) -> list[int]:
    """A grid's cards, none of them put back."""
    pile = list(ALL_CARDS)
    return [pile.pop(int(dealer.random() * len(pile))) for _ in range(GRID_SIZE)]


@lru_cache(maxsize=16)
def flips(count: int, seed: int) -> list[int]:
    """So many cards, each from a full deck."""
    dealer = Random(seed)
    return [flip(dealer) for _ in range(count)]


@lru_cache(maxsize=16)
def deals(count: int, seed: int) -> list[list[int]]:
    """So many grids, each from a full deck."""
    dealer = Random(seed)
    return [deal(dealer) for _ in range(count)]


def shares(results: Sequence[int], values: range) -> dict[int, float]:
    """How often each of `values` is among `results`."""
    seen = Counter(results)
    return {value: seen[value] / len(results) for value in values}
