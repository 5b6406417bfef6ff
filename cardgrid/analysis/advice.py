"""Every legal move, ranked: exactly where the game is solved, and by the expert elsewhere."""

from dataclasses import dataclass
from typing import Any

from cardgrid._display import drawn_by
from cardgrid.analysis.close_calls import FEWEST_ROLLOUTS, refined
from cardgrid.analysis.reasons import reasons, shown
from cardgrid.analysis.values import Value, goal_meaning, known_goal, untrained_note, values
from cardgrid.analysis.wording import in_words
from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.moves import ByMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole
from cardgrid.i18n import number, say
from cardgrid.odds.cards import checked

MAX_ROLLOUTS = 100_000


@dataclass(frozen=True)
class Verdict:
    """What one move is worth to the mover. Higher is better.

    >>> import cardgrid as cg
    >>> grids = ["2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"]
    >>> position = cg.Position(grids, discard=[12, 10, 8], drawn=6)
    >>> verdict = cg.advise(position)["flip C3"]
    >>> round(verdict.value, 1), verdict.exact, round(verdict.doubled, 2)
    (-20.0, True, 0.71)
    """

    value: float  # the margin in points, or the chance to win
    exact: bool
    error: float  # half a 95% interval; 0 when exact
    cost: float  # how far it is behind the best move
    reason: str
    doubled: float | None  # where the round is solved: the chance that the closer is doubled
    rollouts: int  # how many times the move was played out


class Advice(ByMove[Verdict]):
    """A verdict for each legal move, best first. `notes` say what the numbers rest on.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> advice = cg.advise(position)
    >>> advice[advice.best].cost
    0.0
    """

    def __init__(self, position: Position, goal: str, found: dict[Move, Value]) -> None:
        self.position, self.goal, self.best = position, goal, next(iter(found))
        self.notes = _notes(position, found)
        why, top = reasons(position, goal, found), found[self.best].value
        super().__init__({move: _verdict(value, top, why[move]) for move, value in found.items()})

    def __repr__(self) -> str:
        rows = (
            f"{move:8} {shown(self.goal, verdict.value):>8}  {precision(self.goal, verdict)}"
            for move, verdict in self.items()
        )
        best = f"{self.best}: {self[self.best].reason}"
        return "\n".join((best, goal_meaning(self.goal), *rows, *self.notes))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.analysis_html", "of_advice", self)


def advise(
    position: Position, goal: str = "margin", rollouts: bool | int = False, seed: int = 0
) -> Advice:
    """Rank every legal move.

    Args:
        position: where someone is to move, such as `game.position`.
        goal: "margin", the rivals' mean round score minus the mover's, or "win", the chance to win.
        rollouts: True plays the close calls out for about two seconds; a number, that often each.
        seed: for the cards that rollouts deal.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> print(cg.advise(position).best)
    take A3
    """
    playable(position)
    goal, seed = known_goal(goal), whole(seed, "seed", 0, MAX_SEED)
    count = None
    if rollouts is not True and rollouts:
        count = whole(rollouts, "rollouts", FEWEST_ROLLOUTS, MAX_ROLLOUTS)
    found = values(position, goal)
    return Advice(
        position, goal, refined(position, goal, found, count, seed) if rollouts else found
    )


def playable(position: Position) -> Position:
    if checked(position).over:
        raise ValueError(
            say(
                "Play is over, so there is no move to advise. "
                "Look back with cg.review(game), or start a new game."
            )
        )
    return position


def precision(goal: str, verdict: Verdict) -> str:
    """The word "exact", or the error, such as "± 1.3", never rounded to nothing."""
    if verdict.exact:
        return say("exact")
    if goal == "win":
        return say("± {error}%", error=number(max(0.1, 100 * verdict.error), 1))
    return say("± {error}", error=number(max(0.1, verdict.error), 1))


def _verdict(value: Value, top: float, reason: str) -> Verdict:
    cost = round(top - value.value, 10) + 0.0
    doubled = value.solved.doubled if value.solved else None
    return Verdict(value.value, value.exact, value.error, cost, reason, doubled, value.rollouts)


def _notes(position: Position, found: dict[Move, Value]) -> tuple[str, ...]:
    if all(value.exact for value in found.values()):
        return ()
    notes = [untrained_note(position)]
    if any(value.solved and not value.exact for value in found.values()):
        notes.append(
            say(
                "Moves that settle this round are solved to its end, but the rest of the game is "
                "the expert's estimate."
            )
        )
    if not all(value.solved for value in found.values()):
        notes.append(say("± marks the expert's estimate, with half a 95% interval."))
    if count := max(value.rollouts for value in found.values()):
        moves = ", ".join(in_words(position, move) for move in found if found[move].rollouts)
        notes.append(
            say("Played out {count} times each: {moves}.", count=number(count), moves=moves)
        )
    return tuple(filter(None, notes))
