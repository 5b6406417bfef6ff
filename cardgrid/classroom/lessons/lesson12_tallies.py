"""Lesson 12's tallies of opening cards: the class's, and those of simulated classes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.classroom import Chart, button, choice, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.engine.dealer import GAMMA, branch, mix
from cardgrid.engine.rules import DECK
from cardgrid.i18n import number, percent, say

ROUNDS, OPENED = 24, 8  # an hour's rounds, and the opening cards of a round at a table of four
CLASSES = 1000
FEWEST_CARDS, MOST_CARDS = 8, 10_000
FAIR = tuple(DECK.values())  # a box is how many cards it has of each value
_SIZES = (6, 12, 24, 48, 72, 96, 144)  # rounds played


def _whose(who: str, finding: str) -> str:
    return say("{who}. {finding}", who=who, finding=finding) if who else finding


def tally(counts: Sequence[int]) -> dict[int, int]:
    """The counts of the values −2 to 12, typed in that order, as a mapping.

    Args:
        counts: fifteen whole numbers.
    """
    listed = list(counts) if isinstance(counts, list | tuple | np.ndarray) else []
    whole = len(listed) == len(DECK) and all(
        isinstance(n, int | np.integer) and n >= 0 for n in listed
    )
    if not (whole and FEWEST_CARDS <= sum(listed) <= MOST_CARDS):
        raise ValueError(
            say(
                "Give 15 counts, one for each value from −2 to 12, as whole numbers that add up "
                "to between {low} and {high}. Write 0 for a value that never came up.",
                low=FEWEST_CARDS,
                high=number(MOST_CARDS),
            )
        )
    return dict(zip(DECK, listed, strict=True))


def tally_chart(seen: Mapping[int, int], who: str = "") -> Chart:
    """The class's counts, beside those that the deck leads one to expect.

    Args:
        seen: how many times each value was turned up.
        who: whose cards these are.
    """
    return _tally_chart(
        seen,
        say(
            "The bars count {cards} opening cards. "
            "The diamonds are what a complete deck gives on average.",
            cards=sum(seen.values()),
        ),
        who,
    )


def _tally_chart(seen: Mapping[int, int], text: str, who: str, top: float | None = None) -> Chart:
    expected = dict(zip(DECK, expected_counts(sum(seen.values())), strict=True))
    odd = max(DECK, key=lambda value: abs(seen[value] - expected[value]))
    title = say(
        "The {value} is furthest from the model: {seen} observed, {expected} expected",
        value=number(odd),
        seen=seen[odd],
        expected=number(expected[odd], 1),
    )
    y_range = (0, max(top, *seen.values())) if top else None
    title = _whose(who, title)
    chart = Chart(title, x=say("Card value"), y=say("Times turned up"), text=text, y_range=y_range)
    chart.bars(seen, name=say("Observed"))
    return chart.points(expected, name=say("Expected"))


def fair_classes(cards: int) -> Control:
    """Tallies of as many cards as the class's, from a deck known to be fair.

    Args:
        cards: how many cards the class turned up.
    """

    def draw(presses: int) -> Chart:
        rounds = -(-cards // OPENED)
        seen = Counter(_deal(FAIR, branch(12, presses), rounds).ravel()[:cards].tolist())
        counts = tally([seen[i] for i in range(len(DECK))])
        most = max(expected_counts(cards))
        text = say(
            "These {cards} cards were dealt by the computer from a perfect deck, so every gap is "
            "luck.",
            cards=cards,
        )
        return _tally_chart(counts, text, say("Simulated class"), top=most + 3 * sqrt(most))

    return control(draw, presses=button(say("Deal another class")))


def misfit_chart(fair: Sequence[float], ours: float, who: str = "") -> Chart:
    """A histogram whose bars are cut at the class's own χ².

    Args:
        fair: the χ² of each simulated fair class.
        ours: the class's own χ².
        who: whose χ² that is.
    """
    bars = Counter(ours + (misfit - ours) // 1 + 0.5 for misfit in fair)
    share = percent(sum(misfit >= ours for misfit in fair) / len(fair))
    chart = Chart(
        _whose(who, say("{share} of fair classes fit the deck as badly, or worse", share=share)),
        x="χ²",
        y=say("Fair classes"),
        text=say(
            "The χ² of each of {classes} simulated classes. Ours is {ours}: "
            "the bars from there rightwards have their own colour.",
            classes=number(len(fair)),
            ours=number(ours, 1),
        ),
    )
    chart.bars(dict(sorted(bars.items())), highlight=[x for x in bars if x > ours])
    return chart.mark(who or say("our class"), x=ours)


def faulty_boxes() -> Control:
    """How often the test notices a deck that really is wrong."""
    boxes = {
        say("lost all five −2s"): _box(-2, 0),
        say("lost two −2s"): _box(-2, 3),
        say("ten extra 12s"): _box(12, 20),
        say("every card"): FAIR,
    }

    def draw(box: tuple[int, ...], rounds: int) -> Chart:
        shares = alarms(box)
        chart = Chart(
            say(
                "After {rounds} rounds, about {share} of classes reject H₀",
                rounds=rounds,
                share=percent(shares[rounds]),
            ),
            x=say("Rounds played"),
            y=say("Classes that reject H₀"),
            text=say(
                "The share of {classes} simulated classes, at tables of four, whose χ² is in "
                "the top 5% for a complete deck. Each share is good to about ±{error} percentage "
                "points.",
                classes=number(CLASSES),
                error=number(200 / sqrt(CLASSES)),
            ),
            percent=True,
            y_range=(0, 1.05),
        )
        return chart.line(shares).points([rounds], [shares[rounds]])

    return control(
        draw,
        box=choice(say("The box has"), boxes),
        rounds=slider(say("Rounds played"), _SIZES, start=ROUNDS),
    )


def alarms(box: tuple[int, ...]) -> dict[int, float]:
    """By rounds played: the share of classes whose χ² only 5% of fair classes would pass."""
    fair, faulty = _misfits(FAIR, seed=1), _misfits(box, seed=2)
    return {n: float(np.mean(faulty[n] > np.quantile(fair[n], 0.95))) for n in _SIZES}


def top_counts() -> NDArray[np.int64]:
    """For each simulated fair class: how often its most frequent value, of 1 to 12, came up."""
    counts: NDArray[np.int64] = tallies(FAIR, seed=1)[ROUNDS][:, -12:].max(axis=1)
    return counts


def _box(value: int, count: int) -> tuple[int, ...]:
    return tuple({**DECK, value: count}.values())


def expected_counts(cards: int) -> NDArray[np.float64]:
    return np.array([cards * count / sum(FAIR) for count in FAIR])


@cache
def tallies(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.int64]]:
    """By rounds played: a row of counts for each simulated class."""
    dealt = _deal(box, seed, max(_SIZES) * CLASSES).reshape(-1, CLASSES, OPENED)
    counts = np.stack([(dealt == i).sum(axis=2) for i in range(len(box))], axis=2)
    return {n: counts[:n].sum(axis=0) for n in _SIZES}


def _deal(box: tuple[int, ...], seed: int, rounds: int) -> NDArray[np.int8]:
    """The opening cards of many rounds, as places in `box`: `dealer.pick`, for all at once."""
    cards = np.repeat(np.arange(len(box), dtype=np.int8), box)
    piles, each, states = np.tile(cards, (rounds, 1)), np.arange(rounds), branches(seed, rounds)
    picked = []
    for left in range(len(cards), len(cards) - OPENED, -1):
        states = states + GAMMA
        at = (mix(states) >> 32) * left >> 32
        picked.append(piles[each, at])
        piles[each, at] = piles[:, left - 1]
    return np.stack(picked, axis=1)


def branches(seed: int, count: int) -> Any:
    """An array of random 64-bit numbers. NumPy's own generators may change between its versions."""
    numbers: Any = np.arange(count, dtype=np.uint64)
    return branch(seed, numbers)


def _misfits(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.float64]]:
    return {
        n: ((seen - expected_counts(OPENED * n)) ** 2 / expected_counts(OPENED * n))
        .sum(axis=1)
        .round(9)
        for n, seen in tallies(box, seed).items()
    }
