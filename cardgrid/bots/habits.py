"""What the kit's simple bots have in common."""

from cardgrid.engine.grid import COLUMNS
from cardgrid.engine.moves import CLEAR, KEEP, Move
from cardgrid.engine.position import Position
from cardgrid.i18n import say

PATIENCE = 80  # discards
MAX_TURNS = 5000  # in one round, all players': after that, bots are taken never to end it


def check_turn(position: Position) -> None:
    """Refuse anything but a position in which someone is to move."""
    if not isinstance(position, Position):
        raise ValueError(
            say(
                "A bot needs a Position, not a {kind}. For a game, give it game.position.",
                kind=type(position).__name__,
            )
        )
    if position.turn == position.closer:
        raise ValueError(say("The round is over: there is no move to choose."))


def clear_or_keep(position: Position) -> Move:
    """Clear the column on offer, unless its cards are negative."""
    return KEEP if position.grid[COLUMNS.index(position.pending or "")] < 0 else CLEAR


def may_wait(position: Position) -> bool:
    """Is the round still young enough to spend a draw on making no progress?

    A bot sees only the position, so it cannot count its turns. But every draw grows the discard
    pile, so bots that wait only while this holds always end their round.
    """
    return position.pile is None and len(position.discard) < PATIENCE
