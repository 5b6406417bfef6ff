"""A value for every legal move: from the cards at a round's end, and the expert's before."""

from dataclasses import dataclass, replace
from math import hypot, sqrt
from typing import Literal

from cardgrid.analysis.endgame import Ending, solve
from cardgrid.analysis.last_turns import closer_of, still_to_play
from cardgrid.analysis.round_end import endings, luck_of
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.expert.error_bars import errors, spread
from cardgrid.expert.values import move_outlooks, trained_for
from cardgrid.i18n import say

GOALS = ("margin", "win")

# How far a sampled figure moves when the expert plays the rivals' last turns, with two players and
# with more. `benchmarks/endgames.py advice` checks that these are wide enough.
PLAY_ERROR = {
    "margin": {2: 0.05, 3: 0.5},
    "win": {2: 0.005, 3: 0.02},
    "doubled": {2: 0.008, 3: 0.025},
}


@dataclass(frozen=True)
class Value:
    """What a move is worth to the mover, and how that was found.

    "solved" counts every deal to the round's end, "sampled" counts some of them, and "learned" is
    the expert's estimate, perhaps corrected by rollouts.
    """

    value: float
    error: float  # half a 95% interval
    margin: float  # decides between moves with the same chance to win
    rollouts: int = 0
    method: Literal["solved", "sampled", "learned"] = "learned"
    doubled: float | None = None  # the chance that the closer is doubled; None if learned
    doubled_error: float | None = None
    goes_on: float = 0.0  # for the goal "win": the chance of later rounds, which are estimated
    assumes_play: bool = False  # does it rest on how rivals are taken to play their last turns?
    batches: tuple[float, ...] = ()  # if sampled: its mean in each batch of deals
    own_error: float = 0.0  # what it adds to the error of a gap, apart from the luck of the deals

    @property
    def exact(self) -> bool:
        return self.method == "solved" and not self.goes_on


def gap_error(position: Position, goal: str, a: Value, b: Value) -> float:
    """Half a 95% interval of `a.value - b.value`, for two moves of this position."""
    if a == b or (a.exact and b.exact):
        return 0.0
    if (a.method == "learned") != (b.method == "learned"):
        return hypot(a.error, b.error)  # they have no error in common
    best, behind = max(a.value, b.value), abs(a.value - b.value)
    if a.method == "learned":
        usual = errors(position, goal, best, behind=behind).gap / sqrt(2)
        return hypot(a.own_error or usual, b.own_error or usual)
    count = max(len(a.batches), len(b.batches))
    pairs = zip(*(value.batches or [value.value] * count for value in (a, b)), strict=True)
    luck = luck_of(x - y for x, y in pairs) if count else 0.0
    later = max(a.goes_on, b.goes_on) * errors(position, goal, best, "deal", behind).gap
    return hypot(luck, a.own_error, b.own_error, later)


def known_goal(goal: object) -> str:
    if not isinstance(goal, str) or goal not in GOALS:
        raise ValueError(
            say(
                'Unknown goal {goal}: use "margin" (points in this round) or "win" (the chance to '
                "win the game).",
                goal=f"{goal!r:.40}",
            )
        )
    return goal


def goal_meaning(goal: str) -> str:
    """What a value measures, in a sentence."""
    return say(
        "Your chance to win the game."
        if goal == "win"
        else "Margin: your rivals' mean score in this round, minus yours."
    )


def values(position: Position, goal: str) -> dict[Move, Value]:
    """Every legal move's value, best first."""
    solved = solve(position, goal)
    assumes_play = not solved and bool(still_to_play(position))
    found = {
        move: _calculated(position, goal, ending, assumes_play)
        for move, ending in (solved or endings(position, goal)).items()
    }
    if len(found) < len(position.moves()):
        found = _in_line(learned(position, goal), found, position, goal) | found
    return ranked({move: found[move] for move in position.moves()})


def _in_line(
    estimates: dict[Move, Value], closing: dict[Move, Value], position: Position, goal: str
) -> dict[Move, Value]:
    """The expert's margins, raised if the cards show that it underrates this whole table.

    It does so where some rivals hold far more points than it ever would. Closing is worked out
    from the cards and escapes that, so it would seem better than playing on when it is not.
    """
    if goal != "margin" or len(position.grids) == 2 or not closing:
        return estimates
    best = max(closing, key=lambda move: closing[move].value)
    missed = closing[best].value - estimates[best].value
    if missed <= min(estimate.error for estimate in estimates.values()):
        return estimates
    return {
        move: replace(old, value=old.value + missed, margin=old.margin + missed)
        for move, old in estimates.items()
    }


def learned(position: Position, goal: str) -> dict[Move, Value]:
    """The expert's values alone."""
    outlooks = move_outlooks(position, goal=goal)
    worths = {move: float(getattr(outlook, goal)) for move, outlook in outlooks.items()}
    best = max(worths.values(), default=0.0)
    return {
        move: Value(
            worth,
            errors(position, goal, best, behind=best - worth).value,
            float(outlooks[move].margin),
        )
        for move, worth in worths.items()
    }


def ranked(found: dict[Move, Value]) -> dict[Move, Value]:
    """Best first. Moves that differ only by rounding keep their order."""
    order = sorted(found, key=lambda m: (-round(found[m].value, 10), -round(found[m].margin, 10)))
    return {move: found[move] for move in order}


def untrained_note(position: Position, goal: str = "win") -> str:
    """A warning under rules or a deck that the expert was not trained for, or else nothing."""
    return (
        ""
        if trained_for(position.rules, goal)
        else say(
            "The expert was not trained for these rules or this deck: "
            "its estimates may be off by more than the error shown."
        )
    )


def _calculated(position: Position, goal: str, ending: Ending, assumes_play: bool) -> Value:
    """To the error of sampling are added those of the rivals' play and of later rounds."""
    later = errors(position, "win", ending.value, "deal")
    play = doubled_error = 0.0
    if assumes_play:
        seats, rivals = min(len(position.grids), 3), len(position.grids) - 1
        doubt = spread("win", ending.doubled) ** 0.25 * bool(ending.doubled_error)
        doubled_error = PLAY_ERROR["doubled"][seats] * doubt
        play = PLAY_ERROR[goal][seats] * spread(goal, ending.value) * bool(ending.error)
        if goal == "margin":  # the closer's score is at stake
            stake = position.grids[closer_of(position)].showing
            play = hypot(play, doubled_error * stake / (1 if position.closer is None else rivals))
    return Value(
        ending.value,
        hypot(ending.error, play, ending.goes_on * later.value),
        ending.margin,
        method="sampled" if ending.error else "solved",
        doubled=ending.doubled,
        doubled_error=hypot(ending.doubled_error, doubled_error),
        goes_on=ending.goes_on,
        assumes_play=assumes_play and bool(ending.error or ending.doubled_error),
        batches=ending.batches,
        own_error=play / 2,
    )
