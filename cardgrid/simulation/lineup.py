"""Who plays: the bots' names and their seats."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cardgrid import bots
from cardgrid.bots.compiled.knobs import row_of
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.game import MAX_NAME
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.expert.player import Expert
from cardgrid.i18n import say

Bot = Callable[[Position], str]
Bots = Iterable[Bot] | Mapping[str, Bot]

SEATING = 2**32  # the branch of a game's seed that seats it; the low ones deal its rounds


def named(lineup: Bots) -> dict[str, Bot]:
    """The bots by name, checked. Namesakes are numbered."""
    if isinstance(lineup, str) or not isinstance(lineup, Iterable):
        raise ValueError(
            say(
                "Give a list with one bot for each seat, such as [cg.bots.threshold(4), "
                "cg.bots.threshold(2)]."
            )
        )
    listed = lineup.values() if isinstance(lineup, Mapping) else lineup
    players = [bot for bot, _ in zip(listed, range(MAX_PLAYERS + 1), strict=False)]
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise ValueError(
            say(
                "A table seats {low} to {high} bots. "
                "To try more, play each in turn against the same rival.",
                low=MIN_PLAYERS,
                high=MAX_PLAYERS,
            )
        )
    for bot in players:
        _check(bot)
    labels = map(str, lineup) if isinstance(lineup, Mapping) else map(_name, players)
    names = [" ".join(label.split())[:MAX_NAME] or "bot" for label in labels]
    while len(set(names)) < len(names):
        names = [
            f"{name[: MAX_NAME - 3]} #{at + 1}" if names.count(name) > 1 else name
            for at, name in enumerate(names)
        ]
    return dict(zip(names, players, strict=True))


def _check(bot: object) -> None:
    if any(bot is getattr(bots, maker) for maker in bots.__all__):
        maker = getattr(bot, "__name__", "")
        raise ValueError(
            say(
                "cg.bots.{maker} makes a bot when you call it: write cg.bots.{maker}({k}).",
                maker=maker,
                k=4 if bot is bots.threshold else "",
            )
        )
    if not callable(bot):
        raise ValueError(
            say(
                "{value} is not a bot. A bot is a function from a position to a move: "
                "give the function itself, such as my_bot.",
                value=f"{bot!r:.40}",
            )
        )


def _name(bot: object) -> str:
    if isinstance(bot, partial):
        knobs = [*map(repr, bot.args), *(f"{key}={value!r}" for key, value in bot.keywords.items())]
        name = f"{_name(bot.func)}({', '.join(knobs)})"
    else:
        name = str(getattr(bot, "__name__", None) or repr(bot)).replace("<lambda>", "lambda")
    return type(bot).__name__ if " at 0x" in name else name


def seating(game_seed: int, players: int) -> list[int]:
    """Which bot takes each seat in this game: every order is as likely."""
    return pick(list(range(players)), players, branch(game_seed, SEATING))[0]


def is_expert(bot: Bot) -> bool:
    return isinstance(bot, Expert)


def is_ours(bot: Bot) -> bool:
    """Is this one of the kit's bots, which always answer a position with the same move?"""
    return is_expert(bot) or row_of(bot) is not None
