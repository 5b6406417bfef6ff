"""The exact distribution of a grid's score, and of the gap between two grids."""

from cardgrid.engine.grid import DOWN
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules, whole
from cardgrid.i18n import say
from cardgrid.odds.cards import checked
from cardgrid.odds.distribution import Distribution
from cardgrid.odds.scores import score_ways


def grid_total(position: Position, seat: int) -> Distribution:
    """The distribution of a grid's score if it were turned up now, before doubling.

    Args:
        position: what everybody sees, such as `game.position`.
        seat: whose grid, from 0.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 0 0 0 / 7 1 1 1 / ? 2 2 2"] * 2, discard=[0])
    >>> cg.odds.grid_total(position, 0)[9]  # a third 7 would clear the column
    Fraction(6, 127)
    """
    seat = whole(seat, "seat", 0, len(checked(position).grids) - 1)
    ways = score_ways(position.grids[seat], position.unseen(), position.rules)
    return Distribution(ways, say("Grid's score if turned up now"))


def difference(position: Position, seat: int, other: int) -> Distribution:
    """The distribution of one grid's score minus another's, if both were turned up now.

    It is before doubling, and below zero `seat` is ahead. The two grids share one deck, so this is
    not `grid_total(position, seat) - grid_total(position, other)`.

    With the usual deck, all 24 cards may be face down. The limit is 16 for a deck whose values,
    with 0, lie more than 20 apart, and 12 if more than 50.

    Args:
        position: what everybody sees, such as `game.position`.
        seat: whose score, from 0.
        other: whose score is taken from it.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 0 0 0 / 7 1 1 1 / ? 2 2 2"] * 2, discard=[0])
    >>> cg.odds.difference(position, 0, 1).at_most(-1)  # seat 0 is strictly ahead
    Fraction(3743, 8001)
    """
    last = len(checked(position).grids) - 1
    seat, other = whole(seat, "seat", 0, last), whole(other, "other", 0, last)
    if seat == other:
        raise ValueError(
            say("seat and other are both {seat}. Give two different seats.", seat=seat)
        )
    grid, less = position.grids[seat], position.grids[other]
    if (down := grid.count(DOWN) + less.count(DOWN)) > (most := _most_down(position.rules)):
        raise ValueError(
            say(
                "These two grids have {down} cards face down. With a deck whose values lie so far "
                "apart, the exact difference takes at most {most}. For an estimate, play on from "
                "here with cg.simulate(..., start=position).",
                down=down,
                most=most,
            )
        )
    name = say("Seat {seat}'s score minus seat {other}'s if turned up now", seat=seat, other=other)
    return Distribution(score_ways(grid, position.unseen(), position.rules, less), name)


def _most_down(rules: Rules) -> int:
    """How many face-down cards of this deck can be counted in some seconds."""
    spread = max(0, *rules.deck) - min(0, *rules.deck)
    return 24 if spread <= 20 else 16 if spread <= 50 else 12
