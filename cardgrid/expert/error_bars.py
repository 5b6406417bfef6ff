"""How far off the expert's values are, as `analysis.calibrate` measured it."""

from dataclasses import dataclass
from math import hypot, sqrt

from cardgrid.engine.grid import DOWN
from cardgrid.engine.position import Position
from cardgrid.expert.measured import damaged, measured

FILE, VERSION = "advice_errors.json", 2
Z = 1.96  # half a 95% interval, in standard errors


@dataclass(frozen=True)
class Errors:
    """Half a 95% interval for a move's value, and for its gap to a better move."""

    value: float
    gap: float


def errors(
    position: Position, goal: str, best: float, at: str | None = None, behind: float = 0.0
) -> Errors:
    """The errors of a learned move that is so far `behind` the `best` value.

    A chance has the error of this round and that of the later ones. With at="deal", they are
    those of a chance to win before the next deal.
    """
    room, late = room_for(goal, best, behind), lateness(position, goal)

    def error(part: str, when: str) -> float:
        fit = measured(FILE, VERSION)["deal" if when == "deal" else goal][part]
        base = fit["players"][str(len(position.grids))][when]
        return float(base * fit["late"] ** late * sqrt(room * (room + behind / fit["reach"])))

    try:
        now = at or situation(position)
        later = error("value", "deal") if goal == "win" and now != "deal" else 0.0
        return Errors(hypot(error("value", now), later), error("gap", now))
    except (LookupError, TypeError, ZeroDivisionError) as trouble:
        raise damaged(FILE) from trouble


def stage(position: Position) -> str:
    """How far the round has gone, by the grid that is nearest to ending it."""
    if position.closer is not None:
        return "last"
    down = min(grid.count(DOWN) for grid in position.grids)
    return "early" if position.opening or down >= 7 else "middle" if down >= 3 else "late"


def situation(position: Position) -> str:
    """The stage, or "closing" once the mover could end the round or someone has."""
    could_end = position.closer is not None or position.grid.count(DOWN) <= 1
    return "closing" if could_end else stage(position)


def spread(goal: str, value: float) -> float:
    """A chance near 0 or 1 has less room to be wrong than one near a half."""
    return 1.0 if goal == "margin" else max(0.25, 2 * sqrt(max(0.0, value * (1 - value))))


def room_for(goal: str, best: float, behind: float) -> float:
    """The greatest `spread` between two values."""
    return spread(goal, min(best, max(0.5, best - behind)))


def lateness(position: Position, goal: str) -> float:
    """From 0 when a game begins to 1 at the target, where a point is worth more of a win."""
    highest = max(position.totals) + 100 - position.rules.target
    return min(1.0, max(0.0, highest / 100)) if goal == "win" else 0.0
