"""Who plays whom, from which seat, on which deal.

For each deal the bots stand in a circle, and one pattern of seats, such as "you, then the bot three
places on", is turned once round it. So every bot plays every deal, once from each seat. When there
are deals enough, every pattern gets as many: each possible table is then played equally often, in
each possible order. Otherwise each deal has a circle of its own, drawn at random.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from math import perm
from typing import NamedTuple

from cardgrid.engine.dealer import branch, pick

Table = tuple[int, ...]  # which bot has each seat
CIRCLES = 2**40  # the branch of a league's seed that draws them; the low ones deal its games


class Match(NamedTuple):
    """One table's games on some deals in a row."""

    table: Table
    first: int  # the number of the first deal
    games: int
    group: int  # deals of one group have the same tables; 0 is for those that have their own


def is_complete(bots: int, players: int, games: int) -> bool:
    """Are so many games for each bot enough to play every possible table?"""
    return players * perm(bots - 1, players - 1) <= games


def leg(
    bots: Sequence[int],
    players: int,
    games: int,
    *,
    complete: bool,
    seed: int,
    first: int,
    longest: Callable[[Table], int],
) -> list[Match]:
    """At least `games` for each bot, from deal `first` on. `longest` limits a table's matches."""
    deals = -(-games // players)
    if not complete:
        return [
            Match(table, deal, 1, 0)
            for deal in range(first, first + deals)
            for table in _turned(_circle(bots, seed, deal), range(players))
        ]
    patterns = [(0, *steps) for steps in permutations(range(1, len(bots)), players - 1)]
    each, matches = -(-deals // len(patterns)), []
    for number, pattern in enumerate(patterns):
        start = first + number * each
        end, group = start + each, start + 1 if each > 1 else 0
        for table in _turned(bots, pattern):
            size = longest(table)
            matches += [Match(table, d, min(size, end - d), group) for d in range(start, end, size)]
    return matches


def _circle(bots: Sequence[int], seed: int, deal: int) -> list[int]:
    return pick(list(bots), len(bots), branch(branch(seed, CIRCLES), deal))[0]


def _turned(circle: Sequence[int], pattern: Sequence[int]) -> Iterator[Table]:
    for at in range(len(circle)):
        yield tuple(circle[(at + step) % len(circle)] for step in pattern)


def own_seed(seed: int, table: Table) -> int:
    """For a league in which no deal may come twice, since a bot could remember it."""
    for bot in table:
        seed = branch(seed, bot)
    return seed
