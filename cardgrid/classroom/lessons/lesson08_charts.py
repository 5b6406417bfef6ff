"""The charts and controls of lesson 08."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from random import Random
from statistics import fmean, median, stdev
from typing import Any

import numpy as np

from cardgrid import bots
from cardgrid.classroom import Chart, bigger, choice, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.display.plotly_json import COLOURS
from cardgrid.i18n import number, percent, say
from cardgrid.kernel import can_compile
from cardgrid.simulation import compare
from cardgrid.simulation.estimates import Estimate, digits

MILLION, WITHOUT_NUMBA, PREVIEW = 1_000_000, 3_000, 100  # rounds in a match
SEED = 8
PLAYERS = {"Ana": 2, "Ben": 3}  # each one's threshold
MATCHES, LONGEST = 2000, 100  # between equal players, and the rounds in each


def true_gap() -> Estimate:
    """Ana's score minus Ben's, over a million rounds."""
    return Estimate(*measured.load("duel")["gap"])


def _samples(gaps: Sequence[int], size: int, count: int = 40) -> dict[int, Sequence[int]]:
    """The first `count` stretches of `size` rounds, numbered from 1."""
    return {i + 1: gaps[i * size : (i + 1) * size] for i in range(min(count, len(gaps) // size))}


def evenings(gaps: Sequence[int]) -> Control:
    """The mean gap of each evening, for longer and longer evenings.

    Args:
        gaps: Ana's score minus Ben's, round by round.
    """

    def draw(size: int) -> Chart:
        means = {evening: fmean(sample) for evening, sample in _samples(gaps, size).items()}
        bens = [evening for evening, mean in means.items() if mean > 0]
        low, high = number(min(means.values()), 1), number(max(means.values()), 1)
        return Chart(
            say("Ben comes out ahead on {bens} of {n} evenings", bens=len(bens), n=len(means)),
            x=say("Evening"),
            y=say("Ana minus Ben, points a round"),
            text=say(
                "A bar above zero is an evening for Ben. The mean gaps run from {low} to {high}.",
                low=low,
                high=high,
            ),
            y_range=(-35, 35),
        ).bars(means, highlight=bens)

    return control(draw, size=slider(say("Rounds in an evening"), [2, 5, 10, 25, 50], start=10))


def five_numbers(values: Sequence[float]) -> list[float]:
    """The least value, Q1, the median, Q3 and the greatest."""
    ranked = sorted(values)
    first, third = (ranked[ceil(len(ranked) * share) - 1] for share in (0.25, 0.75))
    return [ranked[0], first, median(ranked), third, ranked[-1]]


def box_plots(gaps: Sequence[int]) -> Chart:
    """Box plots of single rounds' gaps, and of the mean gaps of longer and longer evenings.

    Args:
        gaps: Ana's score minus Ben's, round by round.
    """
    boxes = {
        size: five_numbers([fmean(each) for each in _samples(gaps, size, len(gaps)).values()])
        for size in (1, 10, 40)
    }
    top, middle, bottom = (number(q3 - q1) for _, q1, _, q3, _ in boxes.values())
    parts = zip(*boxes.values(), strict=True)
    trace = dict(zip(("lowerfence", "q1", "median", "q3", "upperfence"), parts, strict=True))
    look = {"type": "box", "orientation": "h", "line": {"color": COLOURS[0]}, "hoverinfo": "skip"}
    layout = {"yaxis": {"type": "category", "autorange": "reversed"}, "showlegend": False}
    return Chart(
        say("The longer the evening, the less its mean gap varies"),
        x=say("Ana minus Ben, points a round"),
        y=say("Rounds in an evening"),
        text=say(
            "From top to bottom, the boxes are {top}, {middle} and {bottom} points wide.",
            top=top,
            middle=middle,
            bottom=bottom,
        ),
        figure={"data": [trace | look | {"y": list(map(str, boxes))}], "layout": layout},
        outline=[
            say("Rounds in an evening → least value; Q1; median; Q3; greatest value"),
            *(f"{n} → " + say("; ").join(number(x, 1) for x in box) for n, box in boxes.items()),
        ],
    )


def intervals(gaps: Sequence[int]) -> Control:
    """Each evening's interval, and whether it catches the long-run gap.

    Args:
        gaps: Ana's score minus Ben's, round by round.
    """
    truth = true_gap().value

    def draw(size: int, errors: int) -> Chart:
        samples = _samples(gaps, size)
        means = {i: fmean(sample) for i, sample in samples.items()}
        reach = {i: errors * stdev(sample) / size**0.5 for i, sample in samples.items()}
        caught = [i for i in samples if abs(means[i] - truth) <= reach[i]]
        missed = [i for i in samples if i not in caught]
        chart = Chart(
            say(
                "{caught} of {n} intervals catch the long-run gap",
                caught=len(caught),
                n=len(samples),
            ),
            x=say("Evening"),
            y=say("Ana minus Ben, points a round"),
            text=say(
                "Each dot is an evening's mean, with its interval. "
                "The line is at {truth}, the gap over a million simulated rounds.",
                truth=number(truth, 1),
            ),
            y_range=(-40, 35),
        )
        for name, group in (say("Catches it"), caught), (say("Misses it"), missed):
            if group:
                bars = [reach[i] for i in group]
                chart.points(group, [means[i] for i in group], errors=bars, name=name)
        return chart.mark(say("long run"), y=truth)

    return control(
        draw,
        size=slider(say("Rounds in an evening"), [5, 10, 25, 50], start=25),
        errors=choice(say("Standard errors each way"), [1, 2, 3], start=2),
    )


def peeking(gaps: Sequence[int]) -> Chart:
    """How often one of two equal players gets a lead of two standard errors.

    Args:
        gaps: one player's score minus another's. Each is given either sign, which makes them equal.
    """
    drawn = Random(SEED).choices([*gaps, *(-gap for gap in gaps)], k=MATCHES * LONGEST)
    matches, first = np.reshape(drawn, (MATCHES, LONGEST)), measured.EVENING
    n = np.arange(first, LONGEST + 1)
    totals, squares = ((matches**power).cumsum(axis=1)[:, first - 1 :] for power in (1, 2))
    leads = totals**2 * (n - 1) > 4 * (n * squares - totals**2)  # |mean| > 2s/√n, in whole numbers
    once, often = leads.mean(axis=0), np.logical_or.accumulate(leads, axis=1).mean(axis=0)
    chart = Chart(
        say(
            "Look after every round, and {share} of matches between equals find a “winner”",
            share=percent(often[-1]),
        ),
        x=say("Rounds played"),
        y=say("Matches with a false winner"),
        text=say(
            "{n} simulated matches between equal players. With a single look, after {rounds} "
            "rounds, {share} show a lead of two standard errors.",
            n=number(MATCHES),
            rounds=LONGEST,
            share=percent(once[-1]),
        ),
        percent=True,
        y_range=(0, 0.4),
    )
    chart.line(n, often, name=say("A look after every round, from the tenth"))
    return chart.line(n, once, name=say("A single look, at the end"))


@cache
def _played(first: int, second: int, rounds: int) -> Estimate:
    pair = [bots.threshold(first), bots.threshold(second)]
    gap: Estimate = compare(pair, rounds=rounds, seed=SEED, progress=False).gap()
    return gap


def _duel(first: int, second: int, rounds: int) -> tuple[Estimate, str]:
    """The gap, and a note if the rounds asked for are too many for this machine."""
    if rounds <= WITHOUT_NUMBA or can_compile():
        return _played(first, second, rounds), ""
    if (first, second) == tuple(PLAYERS.values()):
        return true_gap(), say(
            "A million rounds would take minutes here, without the numba accelerator. "
            "So this is the stored result of that very run, with the same seed."
        )
    return _played(first, second, WITHOUT_NUMBA), say(
        "A million rounds would take minutes here, without the numba accelerator. "
        "So {n} were played.",
        n=number(WITHOUT_NUMBA),
    )


def million() -> Control:
    """Any two thresholds: a short match at once, and a million rounds at a button's press."""

    def draw(first: int, second: int, rounds: int) -> list[Any]:
        gap, note = _duel(first, second, rounds)
        shown = {number(e.n): e for e in (_played(first, second, PREVIEW), gap)}
        places = digits(gap.error)
        size = f"{number(abs(gap.value), places)} ± {number(gap.error, places)}"
        if gap.could_be_chance:
            title = say("Too close to call: a gap of {size} could be luck", size=size)
        else:
            better = first if gap.value < 0 else second
            title = say("Threshold {k} is better, by {size} points a round", k=better, size=size)
        chart = Chart(
            title,
            x=say("Rounds played"),
            y=say("First minus second"),
            text=say("The first bot's score minus the second's is {gap}.", gap=repr(gap)),
        )
        found = shown.values()
        chart.points(list(shown), [e.value for e in found], errors=[e.error for e in found])
        return [chart.mark(say("level"), y=0), note or None]

    return control(
        draw,
        first=slider(say("First bot's threshold"), range(7), start=PLAYERS["Ana"]),
        second=slider(say("Second bot's threshold"), range(7), start=PLAYERS["Ben"]),
        rounds=bigger(say("Play a million rounds"), PREVIEW, MILLION),
    )
