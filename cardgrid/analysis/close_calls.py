"""Close calls, played out: the expert's values corrected by rollouts.

A learned value is off by an amount common to all moves, plus an amount of its own. Rollouts
measure both, with noise. Each correction is trusted as far as its noise allows, so that a few
rollouts never undo what training knew.
"""

from dataclasses import replace
from math import sqrt

import numpy as np

from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.values import Value, ranked
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.expert.error_bars import Z, errors

SECONDS = 2.0  # what `rollouts=True` may take, turned into a count without looking at a clock
MOST_MOVES, FEWEST_ROLLOUTS = 4, 10


def refined(
    position: Position, goal: str, found: dict[Move, Value], count: int | None, seed: int
) -> dict[Move, Value]:
    """`found`, after `count` rollouts of each close call."""
    from cardgrid.expert.rollouts import affordable, roll_out

    moves = close_calls(position, goal, found)
    if count is None and moves:
        budget = affordable(position, SECONDS)
        moves = moves[: budget // FEWEST_ROLLOUTS]
        count = budget // max(1, len(moves))
    if not moves or not count:
        return found
    results = roll_out(position, moves, count, seed, goal)
    surprises = np.array([results[move] - found[move].value for move in moves], dtype=float)
    prior = errors(position, goal, found[moves[0]].value)
    shift, shift_error = _correction(surprises.mean(axis=0), prior.value)
    own = {
        kind_of(position, move): _correction(row - surprises.mean(axis=0), prior.gap / sqrt(2))
        for move, row in zip(moves, surprises, strict=True)
    }

    def corrected(move: Move, old: Value) -> Value:
        played = own.get(kind_of(position, move))
        extra, extra_error = played or (0.0, 0.0)
        value = old.value + shift + extra
        value = min(1.0, max(0.0, value)) if goal == "win" else value
        if not played:
            return replace(old, value=value)
        error = min(old.error, sqrt(shift_error**2 + extra_error**2))
        own_error = max(extra_error, prior.gap / 4)
        error = max(error, _floor(old))
        return replace(old, value=value, error=error, rollouts=count, own_error=own_error)

    return ranked({m: corrected(m, v) if v.method == "learned" else v for m, v in found.items()})


def close_calls(position: Position, goal: str, found: dict[Move, Value]) -> list[Move]:
    """The unsolved moves that might be the best, and at least two; one of each kind."""
    kinds: dict[tuple[str, ...], Move] = {}
    for move, value in found.items():
        if value.method == "learned":
            kinds.setdefault(kind_of(position, move), move)
    best = next(iter(found.values())).value
    moves = list(kinds.values())[:MOST_MOVES]
    reach = 2 * errors(position, goal, best).gap if moves else 0
    return moves[:2] + [move for move in moves[2:] if best - found[move].value <= reach]


def _correction(samples: np.ndarray, prior_error: float) -> tuple[float, float]:
    """The samples' mean, shrunk toward zero by its noise, and the error that is left."""
    noise = Z**2 * float(samples.var(ddof=1)) / len(samples)
    trust = prior_error**2 / (prior_error**2 + noise)
    return trust * float(samples.mean()), sqrt(trust * noise)


def _floor(old: Value) -> float:
    """Rollouts are the expert's play, not perfect play, however many there are."""
    return old.error / 4
