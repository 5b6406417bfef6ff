"""What a move can show, and which moves are the same but for the row."""

from collections import Counter

from cardgrid.engine.moves import DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import reveals
from cardgrid.odds.cards import drawable


def shown_by(position: Position, move: Move) -> dict[int, float]:
    """The chance of each card that `move` can show; one dummy card if it shows none."""
    if not reveals(position, move):
        return {0: 1.0}
    return shares(drawable(position) if move is DRAW else position.unseen())


def shares(cards: Counter[int]) -> dict[int, float]:
    size = cards.total()
    return {card: count / size for card, count in sorted(cards.items())}


def kind_of(position: Position, move: Move) -> tuple[str, ...]:
    """The same for two moves that differ only in the order of rows or of columns."""
    if move.slot < 0:
        return (move.action,)
    column = position.grid.columns[move.slot % 4]
    return move.action, str(position.grid[move.slot]), *sorted(map(str, column))
