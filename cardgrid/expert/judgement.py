"""How the expert chooses among the moves that it has valued. The kernel compiles these too.

It cannot stall. Before the last turn, it takes a discard only to reveal a card or lower its score.
It may waste a drawn card to put off closing, but not once the round is `hurried`.
"""

from typing import Any

from cardgrid.expert import columns, encoding

BLUR = (0, 28, 14, 7, 3, 0)  # by level: how far it may misjudge a move, in half points
LEAST_WEIGHT = 5
USUAL_SLOPE = 10  # in an even game, a point is worth about this many 1024ths of a win


def margin_weight(view: Any) -> int:
    """What a point of margin adds to the chance to win, in 1024ths, when it compares moves.

    Far from the end of the game, the way to win is to gain points, and the network knows points
    more precisely than chances. Near the end, the chance decides.
    """
    highest = 0
    for seat in range(view[encoding.PLAYERS]):
        highest = max(highest, view[encoding.TOTALS + seat])
    return max(LEAST_WEIGHT, (80 - highest) >> 1)


def worth(margin: Any, chance: Any, weight: int) -> Any:
    return chance + weight * margin


def hurried(view: Any) -> bool:
    """Has the round gone on far longer than real ones do?"""
    discards = view[encoding.DISCARDS]
    return bool(
        discards >= 100 or (view[encoding.RESHUFFLED] == 1 and discards >= view[encoding.PILE])
    )


def may_take(view: Any, old: Any, before: Any, after: Any) -> Any:
    """Would it put the discard in place of `old`, which turns column `before` into `after`?"""
    last_turn = view[encoding.CLOSER] != encoding.NOBODY
    return (old == columns.DOWN) | (columns.POINTS[after] < columns.POINTS[before]) | last_turn


def may_swap(view: Any, old: Any, before: Any, after: Any, card: Any, down: Any) -> Any:
    """The same for a drawn `card`, with `down` cards face down. Senseless swaps are skipped."""
    sensible = (
        (down == 1) | (card <= old + 2) | (columns.PAIR[after] == card) | (after == columns.CLEARED)
    )
    gains = (old == columns.DOWN) | (columns.POINTS[after] < columns.POINTS[before])
    return gains | (sensible & (not hurried(view)))


def may_flip(card: Any) -> Any:
    """It never throws away a card of 0 or less."""
    return card > 2


def mood(view: Any) -> int:
    """A number that depends on the position alone, from which weaker levels get their errors."""
    number = view[encoding.TOP] + 16 * view[encoding.DRAWN] + 256 * view[encoding.DISCARDS] + 16
    for cell in range(encoding.CELLS, encoding.CELLS + 12 * view[encoding.PLAYERS]):
        number = (number * 31 + view[cell]) & 0xFFFFFFF
    return int(number)


def misjudged(number: int, option: int, level: int, weight: int) -> int:
    """The error that this level makes on one option, in this `mood`."""
    number = (number + 7919 * option) * 48271 % 2147483647
    number = (number ^ number >> 13) * 48271 % 2147483647
    return (number & 1023) * BLUR[level] * (USUAL_SLOPE + weight) >> 1
