"""Bots that follow rules of thumb: keep the low cards, and a few refinements."""

from dataclasses import dataclass, fields

from cardgrid.bots.habits import check_turn, clear_or_keep, may_wait
from cardgrid.engine.grid import DOWN, Grid
from cardgrid.engine.moves import DRAW, FLIP, SWAP, TAKE, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_VALUE, all_cards, on_or_off, whole
from cardgrid.i18n import say

FLIPS = ("first", "column", "spread")
MAX_CARE = 1000
NEIGHBOURS = tuple(((slot + 4) % 12, (slot + 8) % 12) for slot in range(12))  # in the same column


@dataclass(frozen=True, repr=False)
class threshold:
    """The bot that keeps any card of at most `k`.

    It opens A1 and B1, takes the top discard if that is at most `k`, and otherwise draws. The card
    replaces its highest face-up card if that one is higher and above `k`; failing that, a card of
    at most `k` replaces the first face-down card, and any other is discarded for a flip.

    Args:
        k: the highest card that it keeps.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[4])
    >>> print(cg.bots.threshold(4)(position))
    take B1
    >>> print(cg.bots.threshold(2)(position))
    draw
    """

    k: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", whole(self.k, "k", -MAX_VALUE, MAX_VALUE))

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        grid, card, place, k = position.grids[position.turn], position.drawn, SWAP, self.k
        if position.pending:
            return clear_or_keep(position)
        if card is None:
            if grid.count(DOWN) > 10:
                return FLIP[grid.index(DOWN)]
            card, place = position.discard[-1], TAKE
            if card > k:
                return DRAW
        highest = k
        for cell in grid:
            if type(cell) is int and cell > highest:
                highest = cell
        if highest > k and card < highest:
            return place[grid.index(highest)]
        return (place if card <= k else FLIP)[grid.index(DOWN)]

    def __repr__(self) -> str:
        return f"threshold({self.k})"


@dataclass(frozen=True, repr=False)
class rule:
    """A threshold bot with more knobs. `rule(k)` plays exactly like `threshold(k)`.

    Args:
        threshold: the highest card that it keeps.
        chase_pairs: use any positive card that completes a column, and put a kept card with its
            twin.
        flip: which face-down card goes next. "first" in reading order; "column" finishes the column
            nearest to done; "spread" goes where most are face down.
        care: the lead, in points, that it wants over every rival before it ends the round, with
            each face-down card counted as an average one. With 0 it never waits.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> print(cg.bots.rule(4)(position))
    draw
    >>> print(cg.bots.rule(4, chase_pairs=True)(position))
    take A3
    """

    threshold: int = 4
    chase_pairs: bool = False
    flip: str = "first"
    care: int = 0

    def __post_init__(self) -> None:
        if self.flip not in FLIPS:
            raise ValueError(
                say(
                    'flip is "first", "column" or "spread", not {value}.',
                    value=f"{self.flip!r:.40}",
                )
            )
        vars(self).update(
            threshold=whole(self.threshold, "threshold", -MAX_VALUE, MAX_VALUE),
            chase_pairs=on_or_off(self.chase_pairs, "chase_pairs"),
            care=whole(self.care, "care", 0, MAX_CARE),
        )

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        grid, drawn = position.grid, position.drawn
        if position.pending:
            return clear_or_keep(position)
        if position.opening:
            return FLIP[grid.index(DOWN)]
        card = position.top if drawn is None else drawn
        slot = self._place(grid, card, in_hand=drawn is not None)
        if drawn is None:
            wanted = slot is not None and not self._too_risky(position, slot, card)
            return TAKE[slot] if wanted and slot is not None else DRAW
        move = FLIP[self._next_down(grid)] if slot is None else SWAP[slot]
        if self._too_risky(position, move.slot, None if slot is None else card):
            return SWAP[grid.index(max(grid.face_up.values()))]
        return move

    def _place(self, grid: Grid, card: int, in_hand: bool) -> int | None:
        """Where `card` should go, if it is wanted at all."""
        chasing = self.chase_pairs and card > 0 and card in grid
        twins = [(grid[a] == card) + (grid[b] == card) for a, b in NEIGHBOURS] if chasing else []
        if 2 in twins:
            return twins.index(2)
        good = card <= self.threshold
        highest = max([self.threshold, *[cell for cell in grid if isinstance(cell, int)]])
        if highest > self.threshold and card < highest and (good or in_hand):
            return grid.index(highest)
        if not good:
            return None
        beside_twin = (slot for slot, count in enumerate(twins) if count and grid[slot] == DOWN)
        return next(beside_twin, self._next_down(grid))

    def _next_down(self, grid: Grid) -> int:
        if self.flip == "first":
            return grid.index(DOWN)
        downs = [column.count(DOWN) for column in grid.columns]
        choose = min if self.flip == "column" else max
        slots = [slot for slot, cell in enumerate(grid) if cell == DOWN]
        return choose(slots, key=lambda slot: downs[slot % 4])

    def _too_risky(self, position: Position, slot: int, card: int | None) -> bool:
        """Would putting `card` there (or a flip, for None) end the round without enough lead?"""
        grid = position.grid
        if not (self.care and grid.count(DOWN) == 1 and grid[slot] == DOWN):
            return False
        if position.closer is not None or not may_wait(position):
            return False
        deck = all_cards(position.rules)
        average = sum(deck) // len(deck)
        guesses = [other.showing + average * other.count(DOWN) for other in position.grids]
        mine = guesses.pop(position.turn)
        if card is not None:
            completes = card > 0 and all(grid[other] == card for other in NEIGHBOURS[slot])
            mine += (-2 * card if completes else card) - average
        return mine + self.care > min(guesses)

    def __repr__(self) -> str:
        turned = [f.name for f in fields(self)[1:] if getattr(self, f.name) != f.default]
        knobs = [f"{name}={getattr(self, name)!r}" for name in turned]
        return f"rule({', '.join([str(self.threshold), *knobs])})"
