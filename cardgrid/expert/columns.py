"""Columns as the expert knows them: a number for each, whatever the order of its three cards.

A card is a code. Values -2 to 12 are codes 0 to 14.
"""

from itertools import combinations_with_replacement, product

import numpy as np

VALUES = 15
DOWN, TURNING, GONE = 15, 16, 17  # TURNING: a card that the move under study is about to flip
CODES = 18
UNKNOWN = NO_PAIR = DOWN  # as a top discard, and as a column's pair

CONTENTS: list[tuple[int, ...]] = list(combinations_with_replacement(range(CODES), 3))
_NUMBER = {cards: number for number, cards in enumerate(CONTENTS)}
CLEARED = _NUMBER[GONE, GONE, GONE]


def _points(cards: tuple[int, ...]) -> int:
    points = sum(card - 2 for card in cards if card < VALUES)
    return min(0, points) if cards[0] == cards[2] else points


def _pair(cards: tuple[int, ...]) -> int:
    return cards[1] if cards.count(cards[1]) == 2 and cards[1] < VALUES else NO_PAIR


def _after_clearing(cards: tuple[int, ...], must_clear: bool) -> int:
    clears = cards[0] == cards[2] < VALUES and (must_clear or cards[0] > 2)
    return CLEARED if clears else _NUMBER[cards]


# By column number.
POINTS = np.array([_points(cards) for cards in CONTENTS], np.int16)
PAIR = np.array([_pair(cards) for cards in CONTENTS], np.int16)
STAYS_DOWN = np.array([cards.count(DOWN) for cards in CONTENTS], np.int16)
HIDDEN = np.array([cards.count(DOWN) + cards.count(TURNING) for cards in CONTENTS], np.int16)
HOLDS = np.array([sum({1 << c for c in cards if c < VALUES}) for cards in CONTENTS], np.int16)
HIGHEST = np.array([max([0, *(c for c in cards if c < VALUES)]) for cards in CONTENTS], np.int16)

# By three codes, as (a * CODES + b) * CODES + c. PLACED[must_clear] also clears a triple that has
# to go or is worth points; the expert weighs that choice again when it is really offered.
_SORTED = [tuple(sorted(cards)) for cards in product(range(CODES), repeat=3)]
NUMBER = np.array([_NUMBER[cards] for cards in _SORTED], np.int16)
PLACED = np.array([[_after_clearing(c, must) for c in _SORTED] for must in (False, True)], np.int16)
