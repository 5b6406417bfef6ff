"""How far off the expert's values are, as `analysis.calibrate` measured it."""

import json
from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import Any

from cardgrid._files import shipped
from cardgrid.engine.grid import DOWN
from cardgrid.engine.position import Position
from cardgrid.i18n import say

FILE = "advice_errors.json"
Z = 1.96  # half a 95% interval, in standard errors


@dataclass(frozen=True)
class Errors:
    """Half a 95% interval for a move's value, and for the gap between two good moves."""

    value: float
    gap: float


def table_size(players: int) -> str:
    return "2" if players == 2 else "3-4" if players <= 4 else "5-8"


def stage(position: Position) -> str:
    """How far the round has gone, by the grid that is nearest to ending it."""
    if position.closer is not None:
        return "last"
    down = min(grid.count(DOWN) for grid in position.grids)
    return "early" if position.opening or down >= 7 else "middle" if down >= 3 else "late"


def spread(goal: str, value: float) -> float:
    """A chance near 0 or 1 has less room to be wrong than one near a half."""
    return 1.0 if goal == "margin" else max(0.25, 2 * sqrt(max(0.0, value * (1 - value))))


def errors(
    position: Position, goal: str, value: float, at: str | None = None, behind: float = 0.0
) -> Errors:
    """The errors of a learned `value` at the position's stage, or `at` another."""
    at = "early" if at == "deal" else at
    try:
        row = _measured()[goal][table_size(len(position.grids))][at or stage(position)]
        return Errors(row["value"] * spread(goal, value), row["gap"] * spread(goal, value))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ValueError(
            say(
                "data/{file} is missing or damaged. Install cardgrid again, or remake it with: "
                "python -m cardgrid.analysis.calibrate",
                file=FILE,
            )
        ) from error


@cache
def _measured() -> Any:
    return json.loads((shipped("data") / FILE).read_text(encoding="utf-8"))
