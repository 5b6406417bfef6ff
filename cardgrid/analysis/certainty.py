"""What is sure about the end of a round, whatever is face down and however the rivals play.

It goes by the lowest and the highest score that each grid could end with.
"""

from collections.abc import Iterable, Sequence

from cardgrid.analysis.last_turns import closer_of, still_to_play
from cardgrid.engine.grid import DOWN, GONE, Cell
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import is_doubled, triple_score

Span = tuple[int, int]


class Certainty:
    def __init__(self, position: Position) -> None:
        self.position, self.unseen = position, list(position.unseen())
        self.spans = [self._span(tuple(grid), self.unseen) for grid in position.grids]
        for seat in still_to_play(position):
            cells, deck = tuple(position.grids[seat]), list(position.rules.deck)
            changed = [put(cells, slot, DOWN) for slot in range(12) if cells[slot] != GONE]
            self.spans[seat] = _hull(self._span(grid, deck) for grid in changed)

    def after(self, grids: Iterable[Sequence[Cell]]) -> tuple[bool | None, bool | None]:
        """Is the closer doubled, and does the mover win the game now? None if it depends.

        The mover's turn leaves one of these `grids`.
        """
        position, spans = self.position, self.spans.copy()
        me, closer, rules = position.turn, closer_of(position), position.rules
        spans[me] = _hull(self._span(grid, self.unseen) for grid in grids)
        low, high = spans[closer]
        lowest, highest = map(min, zip(*spans[:closer], *spans[closer + 1 :], strict=True))
        doubled = None
        if is_doubled(low, highest, rules):
            doubled, spans[closer] = True, (2 * low, 2 * high)
        elif is_doubled(high, lowest, rules):
            spans[closer] = min(low, 2 * low), max(high, 2 * high)
        else:
            doubled = False
        totals = [(a + t, b + t) for (a, b), t in zip(spans, position.totals, strict=True)]
        if max(low for low, _ in totals) < rules.target:
            return doubled, None
        low, high = totals.pop(me)
        lowest, highest = map(min, zip(*totals, strict=True))
        return doubled, True if high < lowest else False if low > highest else None

    def _span(self, cells: Sequence[Cell], hidden: list[int]) -> Span:
        low = high = 0
        for column in (cells[start::4] for start in range(4)):
            faces, down = [card for card in column if isinstance(card, int)], column.count(DOWN)
            ends = [sum(faces) + down * end(hidden, default=0) for end in (min, max)]
            if GONE not in column and len(set(faces)) < 2:  # a triple, cleared or kept
                kept = [triple_score(value, self.position.rules) for value in faces or hidden]
                ends = [0, *kept, *(ends if down else ())]
            low, high = low + min(ends), high + max(ends)
        return low, high


def put(cells: Sequence[Cell], slot: int, card: Cell) -> tuple[Cell, ...]:
    return (*cells[:slot], card, *cells[slot + 1 :])


def _hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)
