"""The expert: a small network, trained by playing against itself, that values every move.

Read it in this order: view, columns, rows, features, network, judgement, policy, outlook.
"""

from dataclasses import dataclass
from pathlib import Path

from cardgrid._files import StrPath
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole
from cardgrid.odds.cards import checked
from cardgrid.words import say


@dataclass(frozen=True, repr=False)
class Expert:
    _level: int
    _weights: Path | None

    def __call__(self, position: Position) -> Move:
        from cardgrid.bots.learned import network, policy, view

        if checked(position).over:
            raise ValueError(say("expert.over"))
        return policy.choose(network.load(self._weights), view.view_of(position), self._level)

    def __repr__(self) -> str:
        level = [f"level={self._level}"] * (self._level != 5)
        weights = [f"weights={str(self._weights)!r}"] * (self._weights is not None)
        return f"expert({', '.join(level + weights)})"


def expert(level: int = 5, *, weights: StrPath | None = None) -> Expert:
    """The kit's strongest player, for 2 to 8 seats. It knows the totals and plays to win the game.

    level: from 1, gentle enough for a child, to 5, full strength.
    weights: a file from your own training run, in place of the kit's.
    """
    from cardgrid.bots.learned import network

    bot = Expert(whole(level, "level", 1, 5), None if weights is None else Path(weights))
    network.load(bot._weights)
    return bot
