"""Reading a typed position, and refusing one that no game can reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cardgrid.engine.grid import COLUMNS, DOWN, Grid, card_value, is_triple, tokens
from cardgrid.engine.rules import whole
from cardgrid.words import say

if TYPE_CHECKING:
    from cardgrid.engine.position import Position


def grids(typed: Any) -> tuple[Grid, ...]:
    _need(isinstance(typed, Iterable) and not isinstance(typed, str | Grid), "position.grids")
    return tuple(map(Grid, typed))


def numbers(typed: Any, name: str) -> tuple[int, ...]:
    if isinstance(typed, str):
        return tuple(map(card_value, tokens(typed.strip().strip("[]()"))))
    listed = isinstance(typed, Iterable) and not isinstance(typed, Mapping)
    _need(listed, "position.list", name=name)
    return tuple(whole(number, name, -(10**6), 10**6) for number in typed)


def seat(typed: Any, name: str, seats: int) -> int:
    return whole(typed, name, 0, seats - 1)


def column(typed: Any) -> str:
    name = str(typed).strip().upper()
    _need(name in tuple(COLUMNS), "position.column", column=f"{typed!r:.20}")
    return name


def check(position: Position) -> None:
    """Raise a ValueError that names the first thing that cannot be."""
    _check_cards(position)
    _check_closer(position)
    _check_turn(position)
    _need(len(position.totals) == len(position.grids), "position.totals", n=len(position.grids))
    highest, target = max(position.totals), position.rules.target
    _need(position.over or highest < target, "position.game_over", total=highest, target=target)


def _check_cards(position: Position) -> None:
    _need(bool(position.discard), "position.no_discard")
    in_hand = () if position.drawn is None else (position.drawn,)
    loose = position.discard + (position.pile or ()) + in_hand
    seen = Counter(loose) + Counter(c for grid in position.grids for c in grid.face_up.values())
    for value, count in seen.items():
        most = position.rules.deck.get(value, 0)
        _need(most > 0, "position.no_such_card", value=value)
        _need(count <= most, "position.too_many", value=value, count=count, most=most)
    down, left = sum(grid.count(DOWN) for grid in position.grids), position.unseen().total()
    _need(down <= left, "position.too_few", down=down, left=left)
    _need(position.pile is None or len(loose) >= 2, "position.nothing_to_draw")


def _check_closer(position: Position) -> None:
    closer, turn, seats = position.closer, position.turn, len(position.grids)
    down = [grid.count(DOWN) for grid in position.grids]
    if closer is not None:
        _need(not down[closer], "position.closer_down", seat=closer)
        _need(max(down) <= 10, "position.closer_early")
        _need(not (position.over and any(down)), "position.closer_moves", seat=closer)
    still_to_move = seats if closer is None else (closer - turn) % seats
    for later in range(1 if position.pending else 0, still_to_move):
        other = (turn + later) % seats
        _need(down[other] > 0, "position.unmarked_closer", seat=other)


def _check_turn(position: Position) -> None:
    pending, must_clear = position.pending, position.rules.must_clear
    if position.drawn is not None:
        _need(not (position.opening or position.over or pending), "position.drawn")
    if pending:
        complete = is_triple(position.grid.columns[COLUMNS.index(pending)])
        _need(complete and not must_clear and not position.over, "position.pending", column=pending)
    _need(position.starter is None or position.opening, "position.starter")
    if must_clear and not position.over:
        for owner, grid in enumerate(position.grids):
            _need(not any(map(is_triple, grid.columns)), "position.uncleared", seat=owner)


def _need(holds: bool, key: str, **values: object) -> None:
    if not holds:
        raise ValueError(say(key, **values))
