"""A bot as the kernel knows it: a row of numbers, its kind and then its knobs. Needs no numba."""

from dataclasses import fields

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS

GUIDE_KNOBS = tuple(knob.name for knob in fields(bots.guide))
KNOBS = 1 + len(GUIDE_KNOBS)  # the longest row
THRESHOLD, RULE, RANDOM, COUNTER, GUIDE, EXPERT = range(6)
UNSET = -10_000  # a knob that is None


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
    elif type(bot) is bots.guide:
        knobs = (getattr(bot, name) for name in GUIDE_KNOBS)
        row = GUIDE, *(UNSET if knob is None else knob for knob in knobs)
    else:
        return None
    return padded(row)


def padded(row: tuple[int, ...]) -> tuple[int, ...]:
    """The row at its full length."""
    return row + (0,) * (KNOBS - len(row))
