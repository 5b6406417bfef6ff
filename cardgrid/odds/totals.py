"""The exact distribution of a grid's score, with up to twelve cards face down.

Without clearing, the score is a sum of cards drawn without replacement. A column that turns out
to hold three equal cards changes that, so we count by inclusion and exclusion. With x marking
the score, each column contributes

    x^(its sum)  +  for each value v: [all three are v] * (x^(triple's score) - x^(3v))

and we multiply the columns out. A term forces some face-down cards to given values and leaves
the others free. Going through the values one at a time, we choose which columns that value
completes and how many free cards take it, and count the ways.

A polynomial in x is held as one large whole number, a fixed number of bits to a coefficient, so
that multiplying by x^k is a shift and adding two polynomials is one addition.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import comb, factorial, perm

from cardgrid.engine.grid import DOWN, GONE, Grid
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules, whole
from cardgrid.engine.scoring import triple_score
from cardgrid.i18n import say
from cardgrid.odds.cards import checked
from cardgrid.odds.distribution import Distribution

Open = tuple[int | None, int]  # a column that may become a triple: of which value, cards needed


def grid_total(position: Position, seat: int) -> Distribution:
    """The distribution of a grid's score if it were turned up now, before doubling.

    Args:
        position: what everybody sees, such as `game.position`.
        seat: whose grid, from 0.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 0 0 0 / 7 1 1 1 / ? 2 2 2"] * 2, discard=[0])
    >>> cg.odds.grid_total(position, 0)[9]  # a third 7 would clear the column
    Fraction(6, 127)
    """
    seat = whole(seat, "seat", 0, len(checked(position).grids) - 1)
    ways = score_ways(position.grids[seat], position.unseen(), position.rules)
    return Distribution(ways, say("Grid's score if turned up now"))


def score_ways(grid: Grid, pool: Counter[int], rules: Rules) -> dict[int, int]:
    """For each score, in how many ways cards from `pool` can fill the grid and make it."""
    known, down, columns = grid.showing, grid.count(DOWN), []
    for column in grid.columns:
        faces = {card for card in column if isinstance(card, int)}
        if len(faces) > 1 or GONE in column:
            continue
        if DOWN in column:
            columns.append((min(faces, default=None), column.count(DOWN)))
        else:
            known += triple_score(min(faces), rules) - 3 * min(faces)

    bits = perm(pool.total(), down).bit_length() + 1
    low = min([0, *pool])  # each card is counted from the lowest, so that no power is negative
    slack = 3 * max([0, *pool])  # and each open column from the most that clearing can take off
    # (columns that no value has completed yet, free cards placed, cards placed) -> polynomial
    ways = {(tuple(sorted(columns, key=repr)), 0, 0): 1 << bits * slack * len(columns)}
    for value, count in pool.items():
        step, gain = bits * (value - low), bits * (triple_score(value, rules) - 3 * value)
        after: dict[tuple[tuple[Open, ...], int, int], int] = defaultdict(int)
        for (left, free, placed), poly in ways.items():
            for rest, forced, triples in _completions(left, value) if gain else [(left, 0, 0)]:
                term = poly
                for _ in range(triples):
                    term = (term << gain if gain > 0 else term >> -gain) - term
                for more in range(min(count - forced, down - placed - forced) + 1):
                    orders = comb(count, more) * perm(count - more, forced)
                    key = (rest, free + more, placed + forced + more)
                    after[key] += orders * term << step * (forced + more)
        ways = after

    total = sum(
        factorial(free) * poly for (_, free, placed), poly in ways.items() if placed == down
    )
    lowest = known + low * down - slack * len(columns)
    powers = range(total.bit_length() // bits + 1)
    return {lowest + k: n for k in powers if (n := total >> bits * k & (1 << bits) - 1)}


def _completions(
    columns: tuple[Open, ...], value: int
) -> Iterator[tuple[tuple[Open, ...], int, int]]:
    """Each set of columns that `value` could complete: the others, the cards and columns used."""
    able = [i for i, (face, _) in enumerate(columns) if face in (None, value)]
    for size in range(len(able) + 1):
        for chosen in combinations(able, size):
            rest = tuple(column for i, column in enumerate(columns) if i not in chosen)
            yield rest, sum(columns[i][1] for i in chosen), size
