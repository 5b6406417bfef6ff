"""Telling scores from other numbers, by how seldom a player would score them.

A column that counts, never changes or follows from its neighbours could still be a player with odd
luck. So each pattern comes with `luck`: roughly the chance that a real player would fit it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, permutations, product
from math import exp, pi, prod, sqrt
from statistics import fmean, median
from typing import NamedTuple

from cardgrid.engine.rules import MAX_PLAYERS, Rules
from cardgrid.i18n import say

Values = Sequence[float | None]

# The lowest grid has five −2s and seven −1s; the highest has 12, 12, 11 in each column.
LOWEST, HIGHEST = -17, 140

# With less luck than this, a column is: left out; left out with a warning; kept with a warning.
SURE, LIKELY, POSSIBLE = 1e-4, 2e-3, 5e-2
_SLIP = 20  # how much a cell that does not fit weakens a pattern, for each place it could be in
_UNUSUAL = 10  # and an unusual formula or place, since trying many finds one by luck


class Pattern(NamedTuple):
    luck: float
    why: str
    slips: int = 0


def can_be_scored(score: float) -> bool:
    return any(LOWEST <= grid <= HIGHEST and grid % 1 == 0 for grid in (score, score / 2))


def chance(score: float) -> float:
    """Roughly how often people score this in a round: mostly near 21, near 50 when doubled."""
    if not can_be_scored(score):
        return 1e-9
    return 0.9 * _bell(score, 21, 12) + 0.1 * _bell(score, 50, 22) + 1e-5


def _bell(x: float, centre: float, spread: float) -> float:
    return exp(-(((x - centre) / spread) ** 2) / 2) / (spread * sqrt(2 * pi))


def by_itself(values: Values, *, first: bool = True) -> Pattern | None:
    """Does it never change, or count? `first`: it stands before the players, as labels do."""
    numbers = [value for value in values if value is not None]
    if not numbers:
        return None
    start, steps = numbers[0], {b - a for a, b in pairwise(numbers)}
    as_a_label = 0.5 if start in (0, 1) else 0.1 if 0 <= start <= 9 else max(chance(start), 1e-3)
    luck = prod(map(chance, numbers)) / as_a_label
    if steps == {0} or (first and not steps):
        clear = first or start in (0, 1) or len(numbers) > 3  # a player may well score 9, 9, 9
        return Pattern(luck if clear else max(luck, SURE), say("it never changes"))
    restarts = start == 1 and all(b - a in (0, 1) or b == 1 for a, b in pairwise(numbers))
    if steps in ({1}, {-1}) or (steps and first and (restarts or steps == {0, 1})):
        usual = first and (len(numbers) > 2 or start in (0, 1) or start > 100)
        return Pattern(
            luck * (1 if usual or start == 1 else _UNUSUAL),
            say("it goes up or down in steps of one"),
        )
    return None


def goes_round(numbers: Sequence[float], seats: int) -> bool:
    """Does it go round the table, and start again, as the dealer does?"""
    return len(numbers) > seats and all(b == a % seats + 1 for a, b in pairwise(numbers))


def running_total(values: Values, scores: Values) -> Pattern | None:
    """Is it the running total of `scores`? A slip may be carried on, or be in one cell alone."""
    carried, latest = [], 0.0
    for value, score in zip(values, scores, strict=True):
        carried.append(latest + (score or 0))
        latest = carried[-1] if value is None else value
    why = say("it is a running total")
    return strongest(_fit(values, due, why) for due in (_summed(scores), carried))


def worked_out(values: Values, others: Sequence[Values], place: int) -> Pattern | None:
    """Does it follow from `others`, of which `place` stand before it?"""
    return strongest(_derivations(values, others, place))


def is_rank(values: Values, totals: Values) -> Pattern | None:
    why = say("it is a ranking")
    return strongest(_fit(values, [_rank(t, totals, s) for t in totals], why) for s in (1, -1))


def strongest(patterns: Iterable[Pattern | None]) -> Pattern | None:
    return min((each for each in patterns if each and each.luck < POSSIBLE), default=None)


def _derivations(values: Values, others: Sequence[Values], place: int) -> Iterator[Pattern | None]:
    for i, other in enumerate(others):
        yield _weakened(running_total(values, other), 1 if i == place - 1 else _UNUSUAL)
        yield _weakened(_fit(values, other, say("it repeats other numbers")), _UNUSUAL)
        yield from (_weakened(each, _UNUSUAL**2) for each in _from_the_total(values, other))
    yield from _rankings(values, others)
    inside = 1 if place in (0, len(others)) else _UNUSUAL
    groups = [(others, inside)]
    for n in (1, 2, 3):  # its neighbours may be worked out too
        groups += [(others[:-n], _UNUSUAL)] if len(others) - n <= place else []
        groups += [(others[n:], _UNUSUAL)] if n >= place else []
    for group, weight in groups:
        if len(group) >= 2:
            yield from (_weakened(each, weight) for each in _across(values, group))


def _from_the_total(values: Values, scores: Values) -> Iterator[Pattern | None]:
    """A player's mean so far, the points that they have left, and their total before the round."""
    why, totals = say("it is worked out from the scores"), list(accumulate(s or 0 for s in scores))
    yield _fit(values, [total / n for n, total in enumerate(totals, start=1)], why, within=0.99)
    yield _fit(values, [Rules.target - total for total in totals], why)
    yield _fit(values, [0, *totals][:-1], say("it is a running total"))


def _rankings(values: Values, others: Sequence[Values]) -> Iterator[Pattern | None]:
    """A player's place in each round, or so far. The other players may have such a column too."""
    if not _are_places(values):
        return
    players = [other for other in others if not _are_places(other)]
    for columns in (players, [_summed(player) for player in players]):
        rows = list(zip(*columns, strict=True))
        for seat, sign in product(range(len(players)), (1, -1)):
            due = [_rank(row[seat], row, sign) for row in rows]
            yield _weakened(_fit(values, due, say("it is a ranking")), _UNUSUAL * len(players))


def _are_places(values: Values) -> bool:
    return all(value is None or 1 <= value <= MAX_PLAYERS for value in values)


def _across(values: Values, columns: Sequence[Values]) -> Iterator[Pattern | None]:
    """What people work out from a round's scores, or from the totals so far."""

    def each(formula: Callable[[list[float]], float], of: Sequence[Values] = columns) -> Values:
        rows = ([value for value in row if value is not None] for row in zip(*of, strict=True))
        return [formula(row) if any(row) else None for row in rows]

    played = [row is not None for row in each(len)]
    values = [value if counts else None for value, counts in zip(values, played, strict=True)]
    yield _fit(values, each(min), say("it is the lowest score"))
    yield _fit(values, each(max), say("it is the highest score"))
    yield _fit(values, each(sum), say("it is the sum of the scores"))
    why, totals = say("it is worked out from the scores"), [_summed(c) for c in columns]
    yield _weakened(_fit(values, each(fmean), why, within=0.99), 3)
    unusual = [each(lambda row: max(row) - min(row)), _summed(each(sum))]
    for of in (columns, totals):
        unusual += [each(lambda row: row.index(min(row)) + 1, of)]
    unusual += [each(min, totals), each(max, totals), each(lambda t: max(t) - min(t), totals)]
    if len(columns) > 2:
        unusual += [each(median)]
    else:
        pairs = [*permutations(columns), *permutations(totals)]
        unusual += [each(lambda row: row[0] - row[-1], pair) for pair in pairs]
    for due in unusual:
        yield _weakened(_fit(values, due, why), _UNUSUAL)


def _fit(values: Values, due: Values, why: str, within: float = 0) -> Pattern | None:
    pairs = [(value, d) for value, d in zip(values, due, strict=True) if value is not None]
    right = [value for value, d in pairs if d is not None and abs(value - d) <= within]
    slips = len(pairs) - len(right)
    if not right or 2 * slips > len(right) or slips > 3:
        return None
    return Pattern(prod(map(chance, right)) * (_SLIP * len(pairs)) ** slips, why, slips)


def _weakened(pattern: Pattern | None, times: float) -> Pattern | None:
    return pattern and pattern._replace(luck=pattern.luck * times)


def _summed(scores: Values) -> Values:
    return list(accumulate(score or 0 for score in scores))


def _rank(total: float | None, totals: Values, sign: int) -> int:
    return 1 + sum(sign * (other or 0) < sign * (total or 0) for other in totals)
