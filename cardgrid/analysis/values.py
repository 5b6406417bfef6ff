"""A value for every legal move: the solver's where there is one, and the expert's elsewhere."""

from dataclasses import dataclass
from math import hypot, sqrt
from statistics import stdev
from typing import Literal

from cardgrid.analysis.endgame import Solved, solve
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.expert.error_bars import errors
from cardgrid.expert.values import move_outlooks, trained_for
from cardgrid.i18n import say

GOALS = ("margin", "win")


@dataclass(frozen=True)
class Value:
    """What a move is worth to the mover, and how that was found.

    "solved" counts every deal to the round's end, "sampled" counts some of them, and "learned" is
    the expert's estimate, perhaps corrected by rollouts.
    """

    value: float
    error: float  # half a 95% interval
    margin: float  # decides between moves with the same chance to win
    solved: Solved | None = None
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
    if a.method == "learned":
        usual = errors(position, goal, max(a.value, b.value)).gap / sqrt(2)
        return hypot(a.own_error or usual, b.own_error or usual)
    count = max(len(a.batches), len(b.batches))
    pairs = zip(*(value.batches or [value.value] * count for value in (a, b)), strict=True)
    luck = 2.13 * stdev(x - y for x, y in pairs) / sqrt(count) if count else 0.0
    return hypot(luck, a.own_error, b.own_error)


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
    found = {move: _solved(position, s) for move, s in solve(position, goal).items()}
    if len(found) < len(position.moves()):
        found = learned(position, goal) | found
    return ranked({move: found[move] for move in position.moves()})


def learned(position: Position, goal: str) -> dict[Move, Value]:
    """The expert's values alone."""
    found = {}
    for move, outlook in move_outlooks(position, goal=goal).items():
        value = float(outlook.win if goal == "win" else outlook.margin)
        found[move] = Value(value, errors(position, goal, value).value, float(outlook.margin))
    return found


def ranked(found: dict[Move, Value]) -> dict[Move, Value]:
    """Best first. Moves that differ only by rounding keep their order."""
    order = sorted(found, key=lambda m: (-round(found[m].value, 10), -round(found[m].margin, 10)))
    return {move: found[move] for move in order}


def untrained_note(position: Position) -> str:
    """A warning under rules or a deck that the expert was not trained for, or else nothing."""
    return (
        ""
        if trained_for(position.rules)
        else say(
            "The expert was not trained for these rules or this deck: "
            "its estimates may be off by more than the error shown."
        )
    )


def _solved(position: Position, solved: Solved) -> Value:
    """Only the rounds after this one are estimated, from their start."""
    later = errors(position, "win", solved.value, "early")
    return Value(
        solved.value,
        solved.goes_on * later.value,
        solved.margin,
        solved,
        method="solved",
        doubled=solved.doubled,
        doubled_error=0.0,
        goes_on=solved.goes_on,
        own_error=solved.goes_on * later.gap / sqrt(2),
    )
