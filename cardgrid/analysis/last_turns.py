"""The rivals' last turns, played in many deals at once.

Each rival follows a plan: for every card that they could hold, where it goes, and for every top
discard, whether to take it. The plan is their best for the goal, counting their own score, the
chance to double the closer and the card that they leave. It takes the other grids as they are
likely to end, and does not change with what is turned up on the way. It sees no face-down card.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cardgrid.analysis.endgame import MARGIN, TIE_BREAK, VALUE
from cardgrid.analysis.final_scores import Floats
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import is_doubled
from cardgrid.expert import network, prospects
from cardgrid.expert.deals import NO_PAIR, Hand, Numbers, hands
from cardgrid.expert.encoding import view_of
from cardgrid.expert.final_turn import point_worth
from cardgrid.expert.judgement import margin_weight

_FEW, _MOST_WORK = 48, 40_000  # deals in which a rival weighs the other grids; times the cases
_MOST_PLANS = 32  # for each rival: one for each score of the closer, or the nearest


def closer_of(position: Position) -> int:
    """The seat that has closed, or else the mover, who is about to."""
    return position.turn if position.closer is None else position.closer


def still_to_play(position: Position) -> list[int]:
    """The seats that have a last turn after the mover's, in order."""
    seats = len(position.grids)
    count = (closer_of(position) - position.turn - 1) % seats
    return [(position.turn + 1 + later) % seats for later in range(count)]


def on_the_sheet(position: Position, scores: list[Numbers]) -> tuple[list[Numbers], Numbers]:
    """The scores after doubling, and whether the closer is doubled."""
    closer, final = closer_of(position), scores.copy()
    best_rival, *others = sorted(scores[:closer] + scores[closer + 1 :], key=np.size)
    for other in others:
        best_rival = np.minimum(best_rival, other)
    doubled = is_doubled(scores[closer], best_rival, position.rules)
    final[closer] = scores[closer] * (1 + doubled)
    return final, doubled


def results(position: Position, goal: str, seat: int, scores: list[Numbers]) -> list[Any]:
    """VALUE, MARGIN, DOUBLED and GOES_ON for a seat, when the grids score so."""
    (final, doubled), seats = on_the_sheet(position, scores), len(scores)
    margin = sum(final[:seat] + final[seat + 1 :]) / (seats - 1) - final[seat]
    if goal == "margin":
        return [margin, margin, doubled, 0 * doubled]
    shift = 100 - position.rules.target
    totals = [score + (total + shift) for score, total in zip(final, position.totals, strict=True)]
    rivals = prospects.field(totals, seats, seat)
    duel = network.load().duel[int(seat == closer_of(position))]
    chance = prospects.chance(totals[seat], rivals, seats, duel) / prospects.SURE
    return [chance, margin, doubled, prospects.goes_on(totals[seat], rivals[1])]


@dataclass(frozen=True)
class Plan:
    """By the closer's score and the card's place among the deck's values."""

    takes: Numbers  # is the top discard taken?
    uses: Numbers  # [drawn or taken, ...]: which of the rival's `Uses`


class Uses:
    """What a rival can do with a card: put it in each cell or, last, throw it away and flip."""

    def __init__(self, hand: Hand, must_clear: bool) -> None:
        self.hand, self.slots = hand, hand.slots
        self.old, self.rest, self.pair = map(
            np.array, zip(*map(hand.without, self.slots), strict=True)
        )
        beside = [(hand.cells[(s + 4) % 12], hand.cells[(s + 8) % 12]) for s in self.slots]
        self.clears = np.array(
            [
                a if a == b and isinstance(a, int) and (must_clear or a >= 0) else NO_PAIR
                for a, b in beside
            ]
        )

    def play(self, use: Numbers, card: Numbers, deal: Numbers) -> tuple[Numbers, Numbers]:
        """The score, and the card left on the discard pile."""
        flips, use = use == len(self.slots), np.minimum(use, len(self.slots) - 1)
        at = use * self.rest.shape[1] + deal
        score = self.hand.filled(self.rest.ravel()[at], self.pair.ravel()[at], card)
        left = np.where(flips | (self.clears[use] == card), card, self.old.ravel()[at])
        return np.where(flips, self.hand.score[deal], score), left


class LastTurns:
    """The turns after the mover's. `draws` has a line for each card drawn, the mover's first."""

    def __init__(self, position: Position, goal: str, hidden: Numbers, draws: Numbers) -> None:
        self.position, self.goal, self.draws = position, goal, draws
        self.hands, self.deals = hands(position, hidden), np.arange(hidden.shape[1])
        self.closer, self.seats = closer_of(position), still_to_play(position)
        self.values = np.array(list(position.rules.deck), np.int64)
        self.place = np.zeros(2 * NO_PAIR, np.intp)
        self.place[self.values] = np.arange(len(self.values))
        self.uses = {seat: Uses(self.hands[seat], position.rules.must_clear) for seat in self.seats}
        self.plans: dict[int, Plan] = {}
        if self.seats:
            self._make_plans()

    def scores(self, mine: Numbers, top: Numbers, drew: bool) -> list[Numbers]:
        """Every grid's score, when the mover's turn leaves this score and top discard."""
        return self._played(mine, top, drew, self.deals)

    def _played(self, mine: Numbers, top: Numbers, drew: bool, deals: Numbers) -> list[Numbers]:
        scores = [hand.score[deals] for hand in self.hands]
        scores[self.position.turn] = mine
        if self.seats:
            level, drawn = np.searchsorted(self._between, scores[self.closer]), int(drew)
            for seat in self.seats:
                scores[seat], top, takes = self._turn(seat, level, top, drawn, deals)
                drawn = drawn + 1 - takes
        return scores

    def _turn(
        self, seat: int, level: Numbers, top: Numbers, drawn: Numbers, deals: Numbers
    ) -> tuple[Numbers, Numbers, Numbers]:
        plan, line = self.plans[seat], level * len(self.values)
        takes = plan.takes.ravel()[line + self.place[top]]
        card = np.where(takes, top, self.draws.ravel()[drawn * len(self.deals) + deals])
        use = plan.uses.ravel()[takes * plan.takes.size + line + self.place[card]]
        return *self.uses[seat].play(use, card, deals), takes

    def _make_plans(self) -> None:
        """First each rival plans for their own score alone, and then for the goal."""
        self._levels = self._closing_scores()
        self._between = (self._levels[1:] + self._levels[:-1]) / 2
        chances = {seat: self._chances(seat) for seat in self.seats}
        for seat, (scores, odds, _) in chances.items():
            self._plan(seat, np.tile(odds @ -scores, (len(self._levels), 1, 1)))
        cases = len(self._levels) * max(len(scores) for scores, _, _ in chances.values())
        few = self.deals[: 1 if len(self.hands) == 2 else min(_FEW, 1 + _MOST_WORK // cases)]
        mover = self.hands[self.position.turn]
        likely = self._played(mover.score[few], self.draws[0, few], True, few)
        likely[self.closer] = self._levels[:, None, None]
        for seat in reversed(self.seats):
            scores, odds, left = chances[seat]
            worths = odds @ self._worth(seat, likely, seat, scores[:, None]).T
            if seat != self.seats[-1]:
                following, level = (seat + 1) % len(likely), np.arange(len(self._levels))
                replies, _, _ = self._turn(
                    following, level[:, None, None], self.values[:, None], 1, few
                )
                worths += left @ self._worth(seat, likely, following, replies).T
            self._plan(seat, worths.transpose(2, 0, 1))

    def _closing_scores(self) -> Numbers:
        hand = self.hands[self.closer]
        scores = hand.score[:1]
        if hand.down:
            _, rest, pair = hand.without(hand.down[0])
            scores = np.unique(hand.filled(rest[0], pair[0], self.values))
        return scores[:: 1 + len(scores) // _MOST_PLANS]

    def _chances(self, seat: int) -> tuple[Numbers, Floats, Floats]:
        """The scores within reach; by card and use, the chance of each, and of each card left."""
        uses, count = self.uses[seat], len(self.deals) // (4 if len(self.hands) == 2 else 16)
        options = np.arange(len(uses.slots) + bool(uses.hand.down))
        scores, left = uses.play(options[:, None], self.values[:, None, None], self.deals[:count])
        reach = np.arange(scores.min(), scores.max() + 1)
        left = _shares(self.place[left], len(self.values))
        return reach, _shares(scores - reach[0], len(reach)), left

    def _worth(self, seat: int, likely: list[Numbers], changed: int, scores: Numbers) -> Floats:
        """What each of these scores of the `changed` seat is worth, by the closer's score."""
        rows = results(
            self.position, self.goal, seat, [*likely[:changed], scores, *likely[changed + 1 :]]
        )
        worth: Floats = (rows[VALUE] + self._point(seat) * rows[MARGIN]).mean(axis=-1)
        return worth

    def _point(self, seat: int) -> float:
        """What a point of margin adds to a rival's chance to win: as much as for the expert."""
        position = self.position
        if len(position.grids) == 2:
            return TIE_BREAK  # as in the solver
        if seat == self.seats[-1]:
            return point_worth(max(position.totals) + 100 - position.rules.target) / prospects.SURE
        return margin_weight(view_of(position)) / 1024

    def _plan(self, seat: int, worths: Floats) -> None:
        """`worths` are by the closer's score, the card and its use."""
        placed = worths[..., : len(self.uses[seat].slots)]
        odds = _shares(self.place[self.draws[self.seats.index(seat)]], len(self.values))
        takes = placed.max(axis=-1) >= (worths.max(axis=-1) @ odds)[:, None]
        uses = np.array([worths.argmax(axis=-1), placed.argmax(axis=-1)])
        self.plans[seat] = Plan(takes.astype(np.intp), uses)


def _shares(numbers: Numbers, size: int) -> Floats:
    """How often each number below `size` comes, along the last axis."""
    *shape, deals = numbers.shape
    lines = numbers.reshape(-1, deals)
    keys = (lines + size * np.arange(len(lines))[:, None]).astype(np.intp)
    counts = np.bincount(keys.ravel(), minlength=size * len(lines))
    shares: Floats = counts.reshape(*shape, size) / deals
    return shares
