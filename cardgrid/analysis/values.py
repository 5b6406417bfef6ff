"""A value for every legal move: the solver's where there is one, and the expert's elsewhere."""

from dataclasses import dataclass

from cardgrid.analysis.endgame import Solved, solve
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.expert.error_bars import errors
from cardgrid.expert.values import move_outlooks, trained_for
from cardgrid.i18n import say

GOALS = ("margin", "win")


@dataclass(frozen=True)
class Value:
    value: float
    error: float  # half a 95% interval
    margin: float  # decides between moves with the same chance to win
    solved: Solved | None = None
    rollouts: int = 0

    @property
    def exact(self) -> bool:
        return self.solved is not None and not self.solved.goes_on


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
    error = solved.goes_on and solved.goes_on * errors(position, "win", solved.value, "early").value
    return Value(solved.value, error, solved.margin, solved)
