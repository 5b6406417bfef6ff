"""The end of a round: the last clearing, the sums, and the closer's risk."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardgrid.engine import validation
from cardgrid.engine.grid import DOWN, Cell, Grid, is_triple
from cardgrid.engine.rules import DEFAULT, Rules, check_table
from cardgrid.i18n import say


def triple_score(value: int, rules: Rules) -> int:
    """What three equal cards count at the end: nothing, unless you may and want to keep them."""
    return 0 if rules.must_clear else min(0, 3 * value)


def grid_score(grid: Grid, rules: Rules) -> int:
    """A face-up grid's score, before doubling."""
    triples = [int(column[0]) for column in grid.columns if is_triple(column)]
    return grid.showing + sum([triple_score(value, rules) - 3 * value for value in triples])


def is_doubled(score: Any, best_rival: Any, rules: Rules) -> Any:
    """Is a closer with this score doubled, when the lowest of the others is `best_rival`?

    The solver asks it of whole arrays of scores at once.
    """
    beaten = best_rival <= score if rules.tie_doubles else best_rival < score
    return beaten & ((score > 0) | rules.double_nonpositive)


def with_doubling(scores: Sequence[int], closer: int | None, rules: Rules) -> tuple[int, ...]:
    """The scores as they go on the sheet."""
    final = list(scores)
    if closer is not None:
        best_rival = min(final[:closer] + final[closer + 1 :])
        final[closer] *= 2 if is_doubled(final[closer], best_rival, rules) else 1
    return tuple(final)


def score_round(
    grids: Iterable[str | Iterable[Cell]], closer: int | None, rules: Rules = DEFAULT
) -> tuple[int, ...]:
    """Each seat's score for these grids, the closer's doubling included.

    Args:
        grids: each seat's cards, all face up.
        closer: the seat that ended the round, from 0, or None to double nobody.
        rules: a `Rules`.

    >>> import cardgrid as cg
    >>> cg.score_round(["1 2 3 . / 0 0 4 . / 0 0 0 .", "9 5 5 . / 9 0 0 . / 9 0 0 ."], closer=0)
    (20, 10)
    """
    table = validation.grids(grids)
    check_table(len(table), rules)
    for seat, grid in enumerate(table):
        if DOWN in grid:
            raise ValueError(
                say(
                    "Seat {seat} (counting from 0) still has a face-down card. "
                    "Turn every card up before scoring.",
                    seat=seat,
                )
            )
    closer = None if closer is None else validation.seat(closer, "closer", len(table))
    return with_doubling([grid_score(grid, rules) for grid in table], closer, rules)
