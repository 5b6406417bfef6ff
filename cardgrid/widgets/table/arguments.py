"""What the arguments of `Table` ask for."""

import os
from collections.abc import Iterable, Mapping, Sequence

from cardgrid.engine import saves
from cardgrid.engine.game import Game, renamed
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.i18n import say
from cardgrid.widgets import seats
from cardgrid.widgets.play import Bot

Bots = Bot | Sequence[Bot | None] | Mapping[int, Bot] | None


def set_up(
    start: object,
    players: int | Iterable[str] | None,
    seed: int | None,
    rules: Rules | None,
    bots: Bots,
) -> tuple[Game, list[Bot | None], str]:
    """The game, its bots, and any warning."""
    dealt = isinstance(start, Game | str | os.PathLike) and (players, seed, rules) != (None,) * 3
    if dealt or (isinstance(start, Position) and rules is not None):
        raise ValueError(
            say(
                "A game has its own players, seed and rules, and a position its own rules: "
                "leave those arguments out."
            )
        )
    if isinstance(start, Game | str | os.PathLike):
        game, names = (
            (start, [None] * len(start.players)) if isinstance(start, Game) else saves.read(start)
        )
        if bots is None:
            return game, *seats.found(names, ())
        return game, seats.seating(bots, len(game.players)), ""
    if isinstance(start, Position):
        game = Game.from_position(start, seed, players)  # type: ignore[arg-type]
    elif start is None:
        count = len(bots) if isinstance(bots, list | tuple) else 2
        game = Game(
            count if players is None else players, seed, DEFAULT if rules is None else rules
        )
    else:
        raise ValueError(
            say(
                "A table goes on from a Game, a Position or a save file, not from {value}. "
                "For a new game write cg.Table(players=3).",
                value=f"{start!r:.40}",
            )
        )
    named = isinstance(players, Iterable)
    rivals = bots if bots is not None else {} if named else seats.DEFAULT_BOT
    seated = seats.seating(rivals, len(game.players), game.position.turn)
    return game if named else renamed(game, seats.default_names(seated)), seated, ""
