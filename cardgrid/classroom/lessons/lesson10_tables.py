"""The positions of lesson 10, and what closing is worth in them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from cardgrid.analysis.advice import Verdict, advise
from cardgrid.engine.grid import DOWN, Grid
from cardgrid.engine.position import Position, arguments
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import with_doubling
from cardgrid.i18n import say
from cardgrid.odds import face_down

TABLE = Position(
    grids=["2 0 4 1 / 1 -1 2 1 / 3 0 ? 2", "4 0 2 -1 / 1 7 0 2 / 0 ? 1 3"],
    discard=[12, 9, 11, 8, 10, 12, 7, 9, 11, 10],
    drawn=3,
    rules=Rules.official(),
)
# Your score if you close with the 3, your rival's face-up sum, and their highest card.
MINE, THEIRS, HIGHEST = TABLE.grid.showing + 3, TABLE.grids[1].showing, TABLE.grids[1]["B2"]
HIDDEN = face_down(TABLE)

CLOSED = str(TABLE.grid).replace(DOWN, "3")

# Rivals over whom a closer with 18 has a lead of 10.
SAME_LEAD = (
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 3",
    "? 0 ? -1 / 1 7 0 ? / -2 ? ? -2",
    "1 7 0 -1 / 3 7 2 0 / 0 ? 1 3",
)
FAMILY = {
    2: "5 -1 0 3 / 0 2 7 1 / ? 4 -2 1",
    3: "1 6 -1 8 / 3 0 4 ? / -1 2 0 -1",
    4: "3 5 -2 4 / ? 1 6 0 / -1 3 2 1",
}


def table_with(**changes: Any) -> Position:
    return Position(**arguments(TABLE) | changes)


def margin(mine: int, theirs: int) -> int:
    """The closer's margin."""
    closer, rival = with_doubling([mine, theirs], 0, TABLE.rules)
    return rival - closer


@cache
def both(goal: str, **changes: Any) -> tuple[Verdict, Verdict]:
    """Closing, and the best move that does not, at the lesson's table with some changes."""
    advice = advise(table_with(**changes), goal)
    return advice["swap C3"], next(advice[move] for move in advice if move.cell != "C3")


def against(rival: str) -> tuple[Verdict, Verdict]:
    return both("margin", grids=(TABLE.grid, rival))


def table() -> Position:
    """You have drawn a 3, and can close with it."""
    return TABLE


def other_seat() -> Position:
    """The same table after Player 1 has closed, and Player 2 has drawn a −1."""
    grids = [CLOSED, TABLE.grids[1]]
    return table_with(grids=grids, discard=[*TABLE.discard, 8], turn=1, closer=0, drawn=-1)


def family() -> Position:
    """You have closed with 18 at a table of four."""
    return _facing(list(FAMILY))


def risk(players: Iterable[int]) -> float:
    """The probability that you are doubled at that table, if only some of the rivals count.

    Args:
        players: which of Players 2, 3 and 4 count.
    """
    chosen = list(players) if isinstance(players, Iterable) else []
    if not chosen or any(p not in tuple(FAMILY) or chosen.count(p) > 1 for p in chosen):
        raise ValueError(say("Give a list of some of the players 2, 3 and 4, such as [2, 4]."))
    advice = advise(_facing(chosen))
    return advice[advice.best].doubled or 0.0


def _facing(players: list[int]) -> Position:
    """The cards of those who are left out stay seen, among the discards."""
    away = [card for p in FAMILY if p not in players for card in Grid(FAMILY[p]).face_up.values()]
    grids = [CLOSED, *(FAMILY[player] for player in players)]
    return table_with(grids=grids, discard=[*away, *TABLE.discard], turn=1, closer=0, drawn=None)
