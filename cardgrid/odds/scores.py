"""In how many ways the unseen cards make each score of a grid, or of one grid less another.

Without clearing, a score is a sum of cards drawn without replacement. A column that turns out
to hold three equal cards changes that, so we count by inclusion and exclusion. With x marking
the score, each column contributes

    x^(its sum)  +  for each value v: [all three are v] * (x^(triple's score) - x^(3v))

and we multiply the columns out. A term forces some face-down cards to given values and leaves
the others free. Going through the values one at a time, we choose which columns that value
completes, then send each of its other cards to a free cell of one grid, of the other, or nowhere.

A polynomial in x is held as one large whole number, a fixed number of bits to a coefficient, so
that multiplying by x^k is a shift and adding two polynomials is one addition.
"""

from collections import Counter, defaultdict
from math import comb, factorial, perm

from cardgrid.engine.grid import DOWN, GONE, Grid, is_triple, trusted
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import triple_score

# How far a grid is filled: its blank (all face-down) columns that no value has completed, its
# cells still to fill, and the free cards placed.
Filled = tuple[int, int, int]
Ways = dict[tuple[Filled, Filled], int]  # a polynomial for each state of the two grids
Forced = dict[tuple[int, Filled, Filled], int]  # the same, by the cards of one value forced so far

_NO_GRID = trusted([GONE] * 12)


def score_ways(
    grid: Grid, pool: Counter[int], rules: Rules, less: Grid = _NO_GRID
) -> dict[int, int]:
    """For each score of `grid` minus that of `less`, the ways to deal it to both from `pool`."""
    bits = perm(pool.total(), grid.count(DOWN) + less.count(DOWN)).bit_length() + 1
    # Cards are counted up from the lowest or down from the highest, so that no power is negative.
    plus = _Side(grid, rules, bits, sign=1, base=min([0, *pool]))
    minus = _Side(less, rules, bits, sign=-1, base=max([0, *pool]))
    ways: Ways = {(plus.start, minus.start): 1}
    # A value that a column waits for multiplies the states, so those come last.
    for value in sorted(pool, key=lambda value: value in plus.waiting or value in minus.waiting):
        count, shifts = pool[value], (plus.shift(value), minus.shift(value))
        forced = {(0, *state): poly for state, poly in ways.items()}
        forced = minus.complete(plus.complete(forced, value, count), value, count)
        ways = _with_the_others(forced, count, shifts)

    total = sum(
        factorial(free) * factorial(other_free) * poly
        for ((_, left, free), (_, other_left, other_free)), poly in ways.items()
        if left == other_left == 0
    )
    lowest, powers = plus.lowest + minus.lowest, range(total.bit_length() // bits + 1)
    return {lowest + k: n for k in powers if (n := total >> bits * k & (1 << bits) - 1)}


class _Side:
    """One grid's part in the count. `lowest` is what x^0 stands for, as far as it is concerned."""

    def __init__(self, grid: Grid, rules: Rules, bits: int, sign: int, base: int) -> None:
        self.rules, self.bits, self.sign, self.base = rules, bits, sign, base
        self.waiting: dict[int, list[int]] = {}  # for a value, the cards that each column lacks
        known, down = grid.showing, grid.count(DOWN)
        for column in grid.columns:
            faces = {card for card in column if isinstance(card, int)}
            if is_triple(column):
                known += triple_score(min(faces), rules) - 3 * min(faces)
            elif len(faces) == 1:
                self.waiting.setdefault(min(faces), []).append(column.count(DOWN))
        self.start = (grid.columns.count((DOWN,) * 3), down, 0)
        self.lowest = sign * (known + down * base)

    def shift(self, value: int) -> int:
        """What one card of this value does to a polynomial."""
        return self.bits * self.sign * (value - self.base)

    def complete(self, forced: Forced, value: int, count: int) -> Forced:
        """Let `count` cards of `value` complete any columns of the first grid, then swap grids."""
        gain = self.sign * (triple_score(value, self.rules) - 3 * value)
        for cells in (3, *self.waiting.get(value, ())) if gain else ():
            kept = cells * self.shift(value)
            cleared = kept + self.bits * gain
            lift = max(0, -cleared)  # clearing takes off the face-up cards too
            self.lowest -= lift // self.bits
            after: Forced = defaultdict(int)
            for (used, (blank, left, free), other), poly in forced.items():
                after[used, (blank, left, free), other] += poly << lift
                term, columns = poly, blank if cells == 3 else 1
                for n in range(1, min(columns, left // cells, (count - used) // cells) + 1):
                    term = (term << cleared + lift) - (term << kept + lift)
                    filled = (blank - n if cells == 3 else blank, left - n * cells, free)
                    after[used + n * cells, filled, other] += comb(columns, n) * term
            forced = after
        return {(used, other, own): poly for (used, own, other), poly in forced.items()}


def _with_the_others(forced: Forced, count: int, shifts: tuple[int, int]) -> Ways:
    """Choose the forced cards among `count`, and leave the others free, by Horner's rule."""
    by_used: dict[int, Ways] = defaultdict(dict)
    for (used, first, second), poly in forced.items():
        by_used[used][first, second] = poly
    ways, most = by_used[0], max(by_used)
    for used in range(1, most + 1):
        ways, orders = _place(ways, shifts, onto=ways), perm(count, used)
        for state, poly in by_used[used].items():
            ways[state] += orders * poly
    # No term forces the remaining cards, which may be thousands: place them in one go.
    placed, ways = ways, defaultdict(int, ways)
    for n in range(1, count - most + 1):
        if not (placed := _place(placed, shifts, onto={})):
            break
        choices = comb(count - most, n)
        for state, poly in placed.items():
            ways[state] += choices * poly
    return ways


def _place(ways: Ways, shifts: tuple[int, int], onto: Ways) -> Ways:
    """`onto`, plus the ways with one more card in a free cell of either grid."""
    after = defaultdict(int, onto)
    for (first, second), poly in ways.items():
        if first[1]:
            after[(first[0], first[1] - 1, first[2] + 1), second] += poly << shifts[0]
        if second[1]:
            after[first, (second[0], second[1] - 1, second[2] + 1)] += poly << shifts[1]
    return after
