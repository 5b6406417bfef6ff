"""What a game begins with: its players, its seed, and a new round or a given position."""

import os
from collections.abc import Iterable
from numbers import Integral

from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.grid import DOWN, FRESH
from cardgrid.engine.position import Position, changed
from cardgrid.engine.rules import Rules, check_table, whole
from cardgrid.i18n import say

MAX_NAME = 60
_BLANK = Position([FRESH, FRESH], [0])


def checked_names(players: int | Iterable[str], rules: Rules) -> tuple[str, ...]:
    if isinstance(players, str | bool) or not isinstance(players, Iterable | Integral):
        raise ValueError(say('players is a number, or a list of names such as ["Ada", "Bo"].'))
    if not isinstance(players, Iterable):
        check_table(players, rules)
        return tuple(say("Player {n}", n=seat + 1) for seat in range(players))
    names = tuple(players)
    check_table(len(names), rules)
    for name in names:
        if not (isinstance(name, str) and name.strip() and len(name) <= MAX_NAME):
            raise ValueError(
                say(
                    "A player's name is text of 1 to {most} characters, not {name}.",
                    name=f"{name!r:.70}",
                    most=MAX_NAME,
                )
            )
    return tuple(map(str, names))


def checked_seed(seed: int | None) -> int:
    """Without one, a new one is picked."""
    if seed is None:
        return int.from_bytes(os.urandom(4)) % 10**9
    return whole(seed, "seed", 0, MAX_SEED)


def playable_from(position: Position) -> Position:
    """`position`, if a game can go on from it."""
    if not isinstance(position, Position) or position.over:
        raise ValueError(say("A game can only go on from a Position in which someone is to move."))
    down = [grid.count(DOWN) for grid in position.grids]
    if not position.opening and min(down) <= 1 and max(down) > 10:
        raise ValueError(
            say(
                "This round could end before every player has opened. "
                "Turn up at least two cards in each grid."
            )
        )
    return position


def new_round(top: int, totals: tuple[int, ...], starter: int | None, rules: Rules) -> Position:
    """A round just dealt, with `top` on the discard pile."""
    grids = (FRESH,) * len(totals)
    return changed(_BLANK, grids=grids, discard=(top,), totals=totals, starter=starter, rules=rules)
