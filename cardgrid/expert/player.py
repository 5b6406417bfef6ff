"""The expert as a bot."""

from dataclasses import dataclass
from pathlib import Path

from cardgrid._files import StrPath, named
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole
from cardgrid.i18n import say
from cardgrid.odds.cards import checked


@dataclass(frozen=True, repr=False)
class Expert:
    _level: int
    _weights: Path | None

    def __call__(self, position: Position) -> Move:
        from cardgrid.expert import encoding, final_turn, network, policy

        if checked(position).over:
            raise ValueError(
                say(
                    "The game is over, so there is no move to choose. Start a new game."
                    if max(position.totals) >= position.rules.target
                    else "The round is over: there is no move to choose."
                )
            )
        weights = network.load(self._weights)
        if self._level == 5 and (position.turn + 1) % len(position.grids) == position.closer:
            return final_turn.choose(position, weights)
        return policy.choose(weights, encoding.view_of(position), self._level)

    def __repr__(self) -> str:
        level = [f"level={self._level}"] * (self._level != 5)
        weights = [f"weights={str(self._weights)!r}"] * (self._weights is not None)
        return f"expert({', '.join(level + weights)})"


def expert(level: int = 5, *, weights: StrPath | None = None) -> Expert:
    """The kit's strongest player, for 2 to 8 seats. It knows the totals and plays to win the game.

    Args:
        level: from 1, gentle enough for a child, to 5, full strength.
        weights: a file from your own training run, in place of the kit's.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> print(cg.bots.expert()(position))
    take A3
    """
    from cardgrid.expert import network

    bot = Expert(whole(level, "level", 1, 5), None if weights is None else named(weights))
    network.load(bot._weights)
    return bot
