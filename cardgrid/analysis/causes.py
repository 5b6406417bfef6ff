"""What decides between two moves: their gap is split into parts, and the largest may stand out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import copysign

from cardgrid import odds
from cardgrid.analysis.endgame import closes
from cardgrid.analysis.values import Value, values
from cardgrid.analysis.what_if import Parts, WhatIf
from cardgrid.engine.grid import COLUMNS, DOWN, Cell
from cardgrid.engine.moves import CLEAR, DRAW, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.scoring import grid_score
from cardgrid.odds.turn import Means

# The share of a gap for which its largest part is named: as the cause, or as one among others.
MAIN, PARTIAL = 1 / 2, 1 / 3
CLEAR_LEAD = 10  # points


@dataclass(frozen=True)
class Cause:
    """What one of two moves does, which accounts for the gap between them."""

    kind: str  # a key of `reasons.DEEDS`
    move: Move  # the one that does it
    card: int = 0
    points: float = 0.0
    partly: bool = False


class Causes:
    """The causes of the gaps between the values `found` in one position."""

    def __init__(self, position: Position, goal: str, found: Mapping[Move, Value]) -> None:
        self.position, self.goal, self.found = position, goal, found
        self._following = position.grids[(position.turn + 1) % len(position.grids)]
        self._what_if: dict[str, WhatIf] = {}

    def between(self, better: Move, worse: Move) -> Cause | None:
        """The cause, if one stands out and the cards on the table bear it out."""
        a, b = self.found[better], self.found[worse]
        if self.goal == "win" and a.margin <= b.margin and self._totals_decide(better, worse):
            return Cause("totals", better)
        if a.doubled is None and b.doubled is None:
            gap, parts = a.value - b.value, self._in_mid_round(better, worse)
        else:
            gap, parts = a.margin - b.margin, self._at_the_end(better, worse)
        largest = max(parts, key=parts.__getitem__)
        if gap <= 0 or parts[largest] < PARTIAL * gap:
            return None
        describe = {
            "points": self._points,
            "card": self._card,
            "pair": self._pair,
            "pace": self._pace,
            "look": self._look,
            "doubling": self._doubling,
        }
        cause = describe[largest](better, worse)
        return cause and replace(cause, partly=cause.partly or parts[largest] < MAIN * gap)

    # The parts of a gap

    def _apart(self, better: Move, worse: Move, goal: str) -> Parts:
        if goal not in self._what_if:
            self._what_if[goal] = WhatIf(self.position, goal)
        both = map(self._what_if[goal].parts, (better, worse))
        return Parts(*(a - b for a, b in zip(*both, strict=True)))

    def _in_mid_round(self, better: Move, worse: Move) -> dict[str, float]:
        """Uncovering a card also uses up a later look at it, which is no matter of pace."""
        points, card, pair, pace, look, uncovers = self._apart(better, worse, self.goal)
        if better.action == worse.action == "flip" or (uncovers > 0 and pace < 0):
            pace, look = 0.0, look + pace
        elif uncovers < 0:
            pace += min(0.0, look)
        pace *= abs(uncovers) >= 0.25
        return {"points": points, "card": card, "pair": pair, "pace": pace, "look": look}

    def _at_the_end(self, better: Move, worse: Move) -> dict[str, float]:
        """In points. The grids' means and the doubling are counted, and leave a rest."""
        a, b, position = self.found[better], self.found[worse], self.position
        ours, theirs = self._after[better], self._after[worse]
        points, gap = theirs - ours, a.margin - b.margin
        seen = self._apart(better, worse, "margin")
        if a.doubled is None or b.doubled is None:  # one ends the round, and the other does not
            doubling = (b.doubled or 0.0) * theirs
            parts = {"points": points, "doubling": doubling, "card": seen.card}
            return parts | {"pace": gap - sum(max(0.0, part) for part in parts.values())}
        if position.closer is None:
            points *= 1 + (a.doubled + b.doubled) / 2
            doubling = (b.doubled - a.doubled) * max(0.0, ours + theirs) / 2
        else:
            score = grid_score(position.grids[position.closer], position.rules)
            doubling = (a.doubled - b.doubled) * max(0, score) / (len(position.grids) - 1)
        card = min(gap - points - doubling, 2 * seen.card)  # the rest, if the expert sees it too
        return {"points": points, "doubling": doubling, "card": card}

    def _totals_decide(self, better: Move, worse: Move) -> bool:
        """Would the other move be as good, if the game had only just begun?"""
        if not any(self.position.totals):
            return False
        afresh = values(changed(self.position, totals=(0,) * len(self.position.grids)), "win")
        return afresh[better].value <= afresh[worse].value

    # The largest part, as something that one of the two moves does

    def _points(self, better: Move, worse: Move) -> Cause | None:
        saved = self._after[worse] - self._after[better]
        gap = self.found[better].margin - self.found[worse].margin
        gap /= 2 if closes(self.position, worse) else 1  # a closer's points may count twice
        if saved < max(0.005, PARTIAL * gap):
            return None
        if self._matches(better) == 2 > self._matches(worse):
            return Cause("column", better, self._hand)
        return Cause("points", better, points=saved, partly=saved < MAIN * gap)

    def _card(self, better: Move, worse: Move) -> Cause | None:
        kept, left = self._left(better), self._left(worse)
        if left is None:
            return None if kept is None or self._held(kept) else Cause("useless card", better, kept)
        if kept is not None and self._held(kept) > self._held(left) and kept <= left:
            return None
        if left != kept and self._held(left) == 2:
            return Cause("third card", worse, left)
        if left < (odds.next_card(self.position).mean if kept is None else kept):
            return Cause("low card", worse, left)
        return Cause("second card", worse, left) if left != kept and self._held(left) else None

    def _pair(self, better: Move, worse: Move) -> Cause | None:
        lost = _pair_in(self._column(worse))
        if lost is not None and self.position.grid[worse.slot] == lost != self._hand:
            return Cause("broken pair", worse, lost)
        made = self._matches(better) == 1 and not self._matches(worse)
        return Cause("pair", better, self._hand) if made else None

    def _pace(self, better: Move, worse: Move) -> Cause | None:
        if closes(self.position, worse):
            return None if closes(self.position, better) else Cause("early close", worse)
        if closes(self.position, better):
            return Cause("close ahead" if self._lead(better) > 0 else "close", better)
        hurries = self._apart(better, worse, self.goal).uncovers > 0
        lead = self._lead(better if hurries else worse)
        if hurries != (lead > 0):
            return None
        # It is a matter of pace only if it fades when the lead is turned round.
        turned = WhatIf(self.position, self.goal, lead + copysign(max(abs(lead), CLEAR_LEAD), lead))
        here = self._apart(better, worse, self.goal).pace
        if turned.parts(better).pace - turned.parts(worse).pace > here / 2:
            return None
        return Cause("hurry", better) if hurries else Cause("haste", worse)

    def _look(self, better: Move, worse: Move) -> Cause | None:
        if better is DRAW:
            return Cause("look after a draw", better)
        if better.action != "flip":
            return None
        return Cause("better look" if worse.action == "flip" else "look", better)

    def _doubling(self, better: Move, worse: Move) -> Cause | None:
        if self.position.closer is not None:
            return Cause("closer doubled", better)
        return Cause("more doubled" if closes(self.position, better) else "doubled", worse)

    # What anyone can see

    @cached_property
    def _after(self) -> dict[Move, float]:
        """The mean score of the mover's grid after each move."""
        return {move: float(mean) for move, mean in odds.one_turn(self.position).items()}

    def _lead(self, move: Move) -> float:
        """By how much the mover's grid would beat the lowest of the others, if turned up then."""
        position = self.position
        means = Means(position.unseen(), position.rules)
        rivals = (grid for seat, grid in enumerate(position.grids) if seat != position.turn)
        return float(min(map(means.grid, rivals))) - self._after[move]

    @property
    def _hand(self) -> int:
        return self.position.top if self.position.drawn is None else self.position.drawn

    def _column(self, move: Move) -> tuple[Cell, ...]:
        return self.position.grid.columns[move.slot % 4] if move.cell else ()

    def _matches(self, move: Move) -> int:
        """How many equal cards a move brings the card in hand to."""
        if move.action not in ("take", "swap") or self.position.grid[move.slot] == self._hand:
            return 0
        return self._column(move).count(self._hand)

    def _left(self, move: Move) -> int | None:
        """The card that a move leaves on the discard pile, if it is known."""
        position = self.position
        if move is DRAW:
            return None
        if position.pending and move is CLEAR:
            return int(position.grid[COLUMNS.index(position.pending)])
        cleared = self._matches(move) == 2 and (position.rules.must_clear or self._hand > 0)
        if move.action in ("flip", "keep") or cleared:
            return self._hand
        return None if position.grid[move.slot] == DOWN else int(position.grid[move.slot])

    def _held(self, card: int) -> int:
        """The most cards of this value that the next player has in one column."""
        return max(column.count(card) % 3 for column in self._following.columns)


def _pair_in(column: tuple[Cell, ...]) -> int | None:
    return next((c for c in column if isinstance(c, int) and column.count(c) == 2), None)
