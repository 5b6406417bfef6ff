"""A bot as the kernel knows it: a row of numbers, its kind and then its knobs. Needs no numba."""

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS

KNOBS = 5
THRESHOLD, RULE, RANDOM, COUNTER, EXPERT = range(5)


def row_of(bot: object) -> tuple[int, ...] | None:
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
    """The row at its full length."""
    return row + (0,) * (KNOBS - len(row))
