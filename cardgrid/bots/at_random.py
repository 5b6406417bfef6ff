"""The bot that plays at random."""

from dataclasses import dataclass

from cardgrid.bots.habits import check_turn, may_wait
from cardgrid.engine.dealer import MASK, MAX_SEED, branch
from cardgrid.engine.grid import DOWN
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole

NOT_A_CARD = 100  # stands for a face-down card, a cleared one or an empty hand
STIR = 1_000_003


@dataclass(frozen=True, repr=False)
class random:
    """The bot that plays a legal move at random.

    Its dice are `seed` and the position, so a game with it can be replayed. It leaves out only
    the moves that could go round in circles for ever.

    Args:
        seed: a whole number. Another seed makes other choices.

    >>> import cardgrid as cg
    >>> position = cg.Game(2, seed=1).position
    >>> cg.bots.random(seed=3)(position) in position.moves()
    True
    """

    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole(self.seed, "seed", 0, MAX_SEED))

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        moves = [move for move in position.moves() if not _circles(position, move)]
        return moves[(branch(self.seed, _digest(position)) >> 32) * len(moves) >> 32]

    def __repr__(self) -> str:
        return f"random({self.seed or ''})"


def _circles(position: Position, move: Move) -> bool:
    """Does this move replace a face-up card by one that is no lower, with no end in sight?"""
    if move.action not in ("take", "swap") or (old := position.grid[move.slot]) == DOWN:
        return False
    if position.drawn is None:
        return bool(position.top >= old)
    return position.drawn >= old and not may_wait(position)


def _digest(position: Position) -> int:
    digest = position.turn + 8 * len(position.discard)
    for card in (*position.grid, position.top, position.drawn):
        digest = digest * STIR + (card if isinstance(card, int) else NOT_A_CARD)
    return digest & MASK
