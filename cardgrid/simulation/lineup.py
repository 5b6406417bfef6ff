"""Who plays: the bots' names and their seats."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice

from cardgrid import bots
from cardgrid.bots.compiled.knobs import row_of
from cardgrid.engine.beginning import MAX_NAME
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS, whole
from cardgrid.expert.player import Expert
from cardgrid.i18n import say

Bot = Callable[[Position], str]
Bots = Iterable[Bot] | Mapping[str, Bot]

SEATING = 2**32  # the branch of a game's seed that seats it; the low ones deal its rounds


def named(lineup: Bots) -> dict[str, Bot]:
    """The bots of one table by name, checked."""
    bots = entered(lineup, MAX_PLAYERS)
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise ValueError(
            say(
                "A table seats {low} to {high} bots. To rank more, use cg.league.",
                low=MIN_PLAYERS,
                high=MAX_PLAYERS,
            )
        )
    return bots


def entered(lineup: Bots, most: int) -> dict[str, Bot]:
    """The bots by name, checked, as far as one more than `most`."""
    if isinstance(lineup, str) or not isinstance(lineup, Iterable):
        raise ValueError(
            say(
                "Give a list with one bot for each seat, such as [cg.bots.threshold(4), "
                "cg.bots.threshold(2)]."
            )
        )
    players = list(islice(lineup.values() if isinstance(lineup, Mapping) else lineup, most + 1))
    for bot in players:
        _check(bot)
    labels = map(str, lineup) if isinstance(lineup, Mapping) else map(_name, players)
    return dict(zip(distinct(islice(labels, most + 1)), players, strict=True))


def distinct(labels: Iterable[str]) -> list[str]:
    """Names fit for a game. Namesakes are numbered."""
    names = [" ".join(label.split())[:MAX_NAME] or "bot" for label in labels]
    while len(counts := Counter(names)) < len(names):
        names = [
            f"{name[: MAX_NAME - 2 - len(str(at))]} #{at}" if counts[name] > 1 else name
            for at, name in enumerate(names, 1)
        ]
    return names


def place_of(bot: int | str, names: tuple[str, ...]) -> int:
    """A bot's place in the list, from that place or from its name."""
    if not isinstance(bot, str):
        return whole(bot, "bot", 0, len(names) - 1)
    if bot not in names:
        raise ValueError(
            say("No bot is named {name}. The names are {names}.", name=f"{bot!r:.70}", names=names)
        )
    return names.index(bot)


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
