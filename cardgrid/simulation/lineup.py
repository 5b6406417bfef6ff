"""The kit's own bots as rows of numbers, which is how the kernel knows them."""

from collections.abc import Callable

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS
from cardgrid.engine.position import Position

Bot = Callable[[Position], str]

KNOBS = 5
THRESHOLD, RULE, RANDOM, COUNTER, EXPERT = range(5)


def row_of(bot: Bot) -> tuple[int, ...] | None:
    """A rule-based bot's kind and knobs, or None for any other bot, a subclass included."""
    row: tuple[int, ...]
    if type(bot) is bots.threshold:
        row = THRESHOLD, bot.k
    elif type(bot) is bots.rule:
        refinements = bot.chase_pairs, FLIPS.index(bot.flip), bot.care
        row = RULE if any(refinements) else THRESHOLD, bot.threshold, *refinements
    elif type(bot) is bots.random:
        row = RANDOM, bot.seed - (bot.seed >> 63 << 64)
    elif type(bot) is bots.counter:
        row = COUNTER, bot.counting
    else:
        return None
    return padded(row)


def padded(row: tuple[int, ...]) -> tuple[int, ...]:
    return row + (0,) * (KNOBS - len(row))
