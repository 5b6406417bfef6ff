"""The odds of several draws from the pile."""

from collections.abc import Iterable
from itertools import islice
from math import comb
from numbers import Integral
from typing import Any

from cardgrid.engine import validation
from cardgrid.engine.position import Position, pile_size
from cardgrid.engine.rules import Rules, whole
from cardgrid.i18n import number, say
from cardgrid.odds.cards import checked, drawable
from cardgrid.odds.distribution import Distribution
from cardgrid.odds.exact_numbers import as_whole

MOST_VALUES = 100_000


def count(position: Position, values: int | Iterable[int], draws: int) -> Distribution:
    """The distribution of how many of the next `draws` cards of the pile are among `values`.

    With an empty pile, they come from the discards that would be shuffled, as for `next_card`.

    Args:
        position: what everybody sees, such as `game.position`.
        values: one card value, or several, such as `[11, 12]` or `range(-2, 1)`.
        draws: how many cards are drawn, by anyone. At most what the pile holds.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, discard=[0])
    >>> cg.odds.count(position, 7, draws=2)
    Distribution({0: 3197/3480, 1: 139/1740, 2: 1/696})
    >>> round(float(cg.odds.count(position, 7, draws=10).at_least(2)), 3)
    0.056
    """
    pool = drawable(checked(position))
    wanted, size = _in_the_deck(values, position.rules), pool.total()
    held = pile_size(position)
    if isinstance(draws, Integral) and int(draws) > (held or size):
        raise ValueError(_too_many(int(draws), held, size))
    draws = whole(draws, "draws", 0, held or size)
    # Before a reshuffle the pool has the face-down cards too, but any of its cards is as likely
    # as any other to lie at a given place in the pile.
    hits = sum(pool[value] for value in wanted)
    possible = range(max(0, draws - (size - hits)), min(draws, hits) + 1)
    ways = {k: comb(hits, k) * comb(size - hits, draws - k) for k in possible}
    return Distribution(ways, _name(wanted, draws))


def _in_the_deck(values: Any, rules: Rules) -> list[int]:
    """Those of `values` that the deck has, once each."""
    if isinstance(values, range):
        return [value for value in rules.deck if value in values]
    if isinstance(values, str):
        given = list(validation.numbers(values, "values"))
    elif isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0:
        given = list(islice(values, MOST_VALUES + 1))
    else:
        given = [values]
    if len(given) > MOST_VALUES:
        raise ValueError(
            say("values lists more than {most} cards. Give each once.", most=number(MOST_VALUES))
        )
    for value in given:
        if isinstance(value, bool) or as_whole(value) is None:
            raise ValueError(
                say(
                    "values must be a card's value or several, such as 7, [11, 12] or "
                    "range(-2, 1). {value} is not one.",
                    value=f"{value!r:.40}",
                )
            )
    chosen = set(map(as_whole, given))
    return [value for value in rules.deck if value in chosen]


def _too_many(draws: int, held: int, size: int) -> str:
    if held:
        return say(
            "The draw pile holds only {held} of the {draws} cards asked for. What is shuffled in "
            "next depends on the play, so ask for at most {held}.",
            held=held,
            draws=draws,
        )
    return say(
        "The draw pile is empty, and once the discards are shuffled it holds only {held} of the "
        "{draws} cards asked for. Ask for at most {held}.",
        held=size,
        draws=draws,
    )


def _name(wanted: list[int], draws: int) -> str:
    if len(wanted) > 2 and wanted[-1] - wanted[0] == len(wanted) - 1:
        listed = say("{low} to {high}", low=number(wanted[0]), high=number(wanted[-1]))
    elif 1 <= len(wanted) <= 4:
        listed = say(" or ").join(map(number, wanted))
    else:
        return say("Chosen cards in a draw of {draws}", draws=draws)
    return say("Cards of value {values} in a draw of {draws}", values=listed, draws=draws)
