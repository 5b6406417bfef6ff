"""What it is worth to know a face-down card, if you then had just one more card to draw.

That card goes wherever it lowers your total most, or is thrown away; then the grid is turned up.
Not knowing, you follow one plan whatever is hidden. Knowing, you can change the plan. The worth
of knowing is what those changes save on average. Everything here is exact, in fractions.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby

from cardgrid.engine.grid import CELLS, GONE, Grid, is_triple, trusted
from cardgrid.engine.position import Position
from cardgrid.odds.cards import drawable, one_pool
from cardgrid.odds.turn import Means
from cardgrid.words import number, say

Plan = dict[int, int | None]  # for each card drawn, the cell that gets it; None throws it away


@dataclass(frozen=True)
class Outcome:
    """One card that the flip could show, and your mean final total if it is that card."""

    card: int
    chance: Fraction
    blind: Fraction  # when you follow the plan made without knowing it
    knowing: Fraction  # when you know it
    plan: str  # what you then do differently

    @property
    def gain(self) -> Fraction:
        return self.blind - self.knowing


class OneMoreCard:
    """The calculation for the mover's grid."""

    def __init__(self, position: Position) -> None:
        self.grid, self.unseen, self.rules = position.grid, position.unseen(), position.rules
        self.pile = None if one_pool(position) else drawable(position)
        self._means = cache(self._means_without)
        self.plan: Plan = {card: self._best(self.grid, (), card)[1] for card in self._draws(())}

    def outcomes(self, slot: int) -> tuple[Outcome, ...]:
        return tuple(self._outcome(slot, card) for card in sorted(self.unseen))

    def _outcome(self, slot: int, card: int) -> Outcome:
        grid = known = trusted([*self.grid[:slot], card, *self.grid[slot + 1 :]])
        completes = is_triple(grid.columns[slot % 4])
        if completes and self.rules.must_clear:
            known = trusted([GONE if i % 4 == slot % 4 else cell for i, cell in enumerate(grid)])
        draws, blind, knowing = self._draws((card,)), Fraction(0), Fraction(0)
        changes: Plan = {}
        for drawn, count in draws.items():
            before = self._total(grid, (card,), drawn, self.plan[drawn])
            after, best = self._best(known, (card,), drawn)
            blind, knowing = blind + count * before, knowing + count * after
            if after < before:
                changes[drawn] = best
        plan = describe(changes) or say("flips.no_change")
        plan = say("flips.completes", plan=plan) if completes else plan
        chance = Fraction(self.unseen[card], self.unseen.total())
        return Outcome(card, chance, blind / draws.total(), knowing / draws.total(), plan)

    def _draws(self, shown: tuple[int, ...]) -> Counter[int]:
        return self.unseen - Counter(shown) if self.pile is None else self.pile

    def _after(self, shown: tuple[int, ...], drawn: int) -> Means:
        return self._means(tuple(sorted((*shown, drawn) if self.pile is None else shown)))

    def _means_without(self, cards: tuple[int, ...]) -> Means:
        return Means(self.unseen - Counter(cards), self.rules)

    def _total(self, grid: Grid, shown: tuple[int, ...], drawn: int, slot: int | None) -> Fraction:
        means = self._after(shown, drawn)
        change = 0 if slot is None else means.change(grid, slot, drawn)
        return means.grid(grid) + Fraction(change, means.scale)

    def _best(self, grid: Grid, shown: tuple[int, ...], drawn: int) -> tuple[Fraction, int | None]:
        """The lowest mean total with `drawn` in hand, and the last cell that gives it."""
        means = self._after(shown, drawn)
        slots = (slot for slot, cell in enumerate(grid) if cell != GONE)
        change, last = min(((means.change(grid, s, drawn), -s) for s in slots), default=(0, 0))
        slot = -last if change < 0 else None
        return self._total(grid, shown, drawn, slot), slot


def describe(plan: Plan) -> str:
    """A plan in words: "put −2 to 4 on C3; throw away 5 to 12"."""
    cards: dict[int | None, list[int]] = {}
    for card in sorted(plan):
        cards.setdefault(plan[card], []).append(card)
    return say("flips.and").join(
        say("flips.throw", cards=_runs(group))
        if slot is None
        else say("flips.put", cards=_runs(group), cell=CELLS[slot])
        for slot, group in cards.items()
    )


def _runs(cards: list[int]) -> str:
    parts = []
    for _, pairs in groupby(enumerate(cards), key=lambda pair: pair[1] - pair[0]):
        run = [number(card) for _, card in pairs]
        parts += run if len(run) < 3 else [say("flips.run", low=run[0], high=run[-1])]
    return ", ".join(parts)
