"""A position as a vector, from one seat. It is made from a `Position`, so it can leak nothing."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.grid import COLUMNS, DOWN, GONE
from cardgrid.engine.position import Position, pile_size
from cardgrid.engine.rules import MAX_PLAYERS, Rules, all_cards, whole
from cardgrid.environment.actions import mask
from cardgrid.i18n import say
from cardgrid.simulation.limits import max_rounds

Vector = NDArray[np.float32]
Observation = dict[str, NDArray[Any]]

# Trained policies depend on this order: nothing here may move.
_BY_CELL = ("cards", "down", "cleared")
_BY_SEAT = ("seated", "totals", "turn", "closer", "starter")
_SINGLE = ("top", "drawn", "holding", "opening", "pile_size", "reshuffled")
_RULES = ("must_clear", "tie_doubles", "double_nonpositive", "target")
_BY_VALUE = ("values", "unseen", "discard", "pile")

_SEATS_AT = len(_BY_CELL) * MAX_PLAYERS * 12
_PENDING_AT = _SEATS_AT + len(_BY_SEAT) * MAX_PLAYERS
_SINGLE_AT = _PENDING_AT + len(COLUMNS)
_VALUES_AT = _SINGLE_AT + len(_SINGLE + _RULES)


def observe(position: Position, seat: int | None = None) -> Observation:
    """What an agent is shown: the vector `"observation"`, and its `"action_mask"`.

    Args:
        position: any `Position`.
        seat: the observer's, from 0; the mover's, unless you say.

    >>> import cardgrid as cg
    >>> seen = observe(cg.Game(seed=1).position)
    >>> seen["observation"].shape, int(seen["action_mask"].sum())
    ((402,), 12)
    """
    if not isinstance(position, Position):
        raise ValueError(
            say(
                "This needs a Position, not a {kind}. For a game, pass game.position.",
                kind=type(position).__name__,
            )
        )
    seat = position.turn if seat is None else whole(seat, "seat", 0, len(position.grids) - 1)
    return {"observation": _vector(position, seat), "action_mask": mask(position, seat)}


def parts(observation: Mapping[str, NDArray[Any]] | Vector) -> dict[str, Vector]:
    """An observation's parts by name, as docs/environment.md lists them. Row 0 is the observer.

    Args:
        observation: one observation, or its vector. The parts are views of that vector.

    >>> import cardgrid as cg
    >>> seen = parts(observe(cg.Game(seed=1).play("flip A1").position))
    >>> int(seen["cards"][0, 0]), int(seen["down"][0].sum())
    (8, 11)
    """
    vector = observation.get("observation") if isinstance(observation, Mapping) else observation
    if not (
        isinstance(vector, np.ndarray)
        and vector.ndim == 1
        and len(vector) > _VALUES_AT
        and (len(vector) - _VALUES_AT) % len(_BY_VALUE) == 0
    ):
        raise ValueError(
            say(
                "parts needs one observation, such as env.last()[0], not {value}.",
                value=f"{observation!r:.40}",
            )
        )
    return {
        **dict(zip(_BY_CELL, vector[:_SEATS_AT].reshape(-1, MAX_PLAYERS, 12), strict=True)),
        **dict(zip(_BY_SEAT, vector[_SEATS_AT:_PENDING_AT].reshape(-1, MAX_PLAYERS), strict=True)),
        "pending": vector[_PENDING_AT:_SINGLE_AT],
        **{name: vector[at, ...] for at, name in enumerate(_SINGLE + _RULES, _SINGLE_AT)},
        **dict(zip(_BY_VALUE, vector[_VALUES_AT:].reshape(len(_BY_VALUE), -1), strict=True)),
    }


def bounds(rules: Rules) -> tuple[Vector, Vector]:
    """Vectors that no observation goes below, and above. They differ in every place."""
    low, high = _blank(rules), _blank(rules) + 1
    lows, highs = parts(low), parts(high)
    least, most = min(0, *rules.deck), max(1, *rules.deck)
    for name in ("cards", "top", "drawn", "values"):
        lows[name][...], highs[name][...] = least, most
    for name in ("unseen", "discard", "pile"):
        highs[name][...] = list(rules.deck.values())
    highs["pile_size"][...], highs["target"][...] = len(all_cards(rules)), rules.target
    lows["totals"][...] = 24 * least * max_rounds(rules)  # twelve cards, doubled
    highs["totals"][...] = 24 * most + rules.target
    return low, high


def _blank(rules: Rules) -> Vector:
    return np.zeros(_VALUES_AT + len(_BY_VALUE) * len(rules.deck), np.float32)


def _vector(position: Position, seat: int) -> Vector:
    rules, players = position.rules, len(position.grids)
    vector = _blank(rules)
    cells = [cell for grid in position.grids[seat:] + position.grids[:seat] for cell in grid]
    cards, down, cleared = vector[:_SEATS_AT].reshape(len(_BY_CELL), -1)[:, : len(cells)]
    cards[:] = [cell if isinstance(cell, int) else 0 for cell in cells]
    down[:] = [cell == DOWN for cell in cells]
    cleared[:] = [cell == GONE for cell in cells]

    by_seat = vector[_SEATS_AT:_PENDING_AT].reshape(len(_BY_SEAT), -1)[:, :players]
    by_seat[0], by_seat[1] = 1, position.totals[seat:] + position.totals[:seat]
    for row, who in enumerate((position.turn, position.closer, position.starter), 2):
        if who is not None:
            by_seat[row, (who - seat) % players] = 1

    piles = position.unseen(), Counter(position.discard), Counter(position.pile or ())
    values = list(rules.deck)
    vector[_PENDING_AT:] = [
        *[position.pending == column for column in COLUMNS],
        position.top,
        position.drawn or 0,
        position.drawn is not None,
        position.opening,
        pile_size(position),
        position.pile is not None,
        *[getattr(rules, name) for name in _RULES],
        *values,
        *[counts.get(value, 0) for counts in piles for value in values],
    ]
    return vector
