"""Lesson 04b, "How unlucky can I be?": Markov, Chebyshev and the law of large numbers."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import floor, sqrt
from statistics import NormalDist

import numpy as np

from cardgrid.classroom import (
    Chart,
    Guess,
    Judged,
    Number,
    button,
    choice,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.card_sums import exact_sum, full_deck
from cardgrid.classroom.lessons.seeded_deals import CARD, deals
from cardgrid.classroom.lessons.simulation_checks import simulated
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution

__all__ = [
    "bad_rounds",
    "exact_sum",
    "far_mean",
    "full_deck",
    "long_run",
    "mean_of_deals",
    "two_tails",
]

SEED = 40
ROUNDS, MEAN_SCORE, DISASTER = 30, 20, 60  # Bo's score sheet
FAR = 10  # points between a mean of deals and its expected value


@cache
def _gaps(n: int) -> dict[Fraction, float]:
    """The distribution of the mean of `n` deals, less its expected value, in floating point."""
    deal = exact_sum()
    one = [float(deal[points]) for points in range(min(deal), max(deal) + 1)]
    chances = np.ones(1)
    for _ in range(n):
        chances = np.convolve(chances, one)
    lowest = min(deal) - deal.mean
    return {lowest + Fraction(step, n): chance for step, chance in enumerate(chances.tolist())}


def far_mean(n: int) -> float:
    """The probability that the mean of some deals is 10 or more from its expected value.

    Args:
        n: how many deals, each from a full deck.
    """
    return sum(chance for gap, chance in _gaps(n).items() if abs(gap) >= FAR)


@prediction("04b.most")
def _most() -> Guess:
    return Guess(
        say("At the very most, what share of Bo’s rounds can have been 60 or more?"),
        Fraction(MEAN_SCORE, DISASTER),
        percent=True,
        digits=0,
        why=say("Ten rounds of 60 already use up all his 600 points. Bo is exaggerating."),
    )


@prediction("04b.evening")
def _evening() -> Guess:
    question = say(
        "One deal is 10 points or more from its expected value {share} of the time. "
        "How often is the mean of ten deals that far from it?",
        share=percent(far_mean(1)),
    )
    why = say("Good and bad deals partly cancel, so a mean varies much less than one deal.")
    return Guess(question, far_mean(10), percent=True, why=why)


# A hint that two exercises share.
def _hint_square_distance() -> str:
    return say("The distance δ is squared in the inequality.")


@exercise("04b.bus")
def _bus() -> Number:
    bound = Fraction(6, 40)
    return Number(
        bound,
        wrong={
            1 / bound: say("A probability is at most 1. Which number goes on top?"),
            1 - bound: say("That is a bound for the shorter waits. We want the long ones."),
            Fraction(6, 40**2): say("Nothing is squared in Markov’s inequality."),
        },
        hint=say("Imagine the worst case: every wait is either 0 or 40 minutes."),
        why=say("And you knew nothing about the timetable."),
    )


@exercise("04b.flour")
def _flour() -> Number:
    sd, reach = 10, 25
    outside = Fraction(sd**2, reach**2)
    variance = say("The inequality uses the variance, not the standard deviation.")
    return Number(
        1 - outside,
        wrong={
            outside: say("That bounds the probability of being outside. We want inside."),
            1 - Fraction(sd, reach**2): variance,
            1 - Fraction(sd, reach): say("Square both the standard deviation and the distance."),
            1 - outside / 4: say("δ is the distance from μ to one end, not the whole width."),
            1 - outside / 2: say("The inequality already counts both sides. Don’t halve it."),
            2 * NormalDist().cdf(reach / sd) - 1: say(
                "That is for a normal distribution. Nothing says that this one is normal."
            ),
        },
        hint=say("Find δ, bound the probability of being that far away, then take the complement."),
        why=say("That holds whatever the shape of the distribution."),
    )


@exercise("04b.deals")
def _deals() -> Number:
    variance, reach, risk = 200, 2, Fraction(5, 100)
    return Number(
        variance / (risk * reach**2),
        digits=3,
        wrong={
            variance / (risk * reach): _hint_square_distance(),
            variance**2 / (risk * reach**2): say("200 is already the variance: don’t square it."),
            variance / reach**2: say("With that many deals the bound is 1, which says nothing."),
        },
        hint=say("Write the bound with n as the unknown, and ask for it to be 0.05 or less."),
        why=say("That many are sure to be enough. Fewer may do, since the bound is cautious."),
    )


@exercise("04b.short")
def _short() -> Judged:
    def true_with(chance: float) -> Distribution:
        return Distribution({1: Fraction(chance), 0: 1 - Fraction(chance)})

    chance = far_mean(2)
    two_deals = say("How many deals are in each of your evenings? We want two.")
    return simulated(
        true_with(chance),
        wrong=[
            (true_with(far_mean(10)), two_deals),
            (true_with(far_mean(1)), two_deals),
            (true_with(chance / 2), say("Lucky evenings are far from μ too. Did you keep abs?")),
            (
                true_with(1 - chance),
                say("Those are the evenings that end near μ. Turn the test round."),
            ),
        ],
        hint=say(
            "For each evening, append the test itself: True if it is far from μ, or else False."
        ),
        why=say(
            "About {share} of them are that far. The bound is {bound}: true, but of little use "
            "for so small a sample.",
            share=percent(chance),
            bound=percent(exact_sum().variance / (2 * FAR**2)),
        ),
    )


@exercise("04b.negative")
def _negative() -> Number:
    mean, lowest, high = 5, -2, 12
    both = say("Adding 2 to every card moves both the expected value and the 12.")
    return Number(
        Fraction(mean - lowest, high - lowest),
        wrong={
            Fraction(mean, high): say(
                "Markov’s inequality needs a variable that is never negative. Make one from X."
            ),
            Fraction(mean - lowest, high): both,
            Fraction(mean, high - lowest): both,
            Fraction(mean + lowest, high + lowest): say(
                "X − 2 can be negative too. Go the other way."
            ),
        },
        hint=say("What can you add to every card so that none is negative?"),
        why=say("A deck of half −2s and half 12s reaches that bound."),
    )


@exercise("04b.poll")
def _poll() -> Number:
    variance, reach, risk = Fraction(1, 4), Fraction(2, 100), Fraction(5, 100)
    by_bell = NormalDist().inv_cdf(1 - float(risk) / 2) ** 2 * variance / reach**2
    return Number(
        variance / (risk * reach**2),
        digits=3,
        wrong={
            variance / (risk * reach): _hint_square_distance(),
            variance / ((1 - risk) * reach**2): say(
                "The inequality bounds the probability of being far away. How small must that be?"
            ),
            2 * variance / (risk * reach**2): say("The worst p is 1/2. What is p(1 − p) then?"),
            1 / (risk * reach**2): say(
                "The variance is never as large as 1. Try a few values of p."
            ),
            variance / (risk * (2 * reach) ** 2): say(
                "δ is the distance from μ to one end, not the whole width."
            ),
        },
        hint=say("You don’t know p, so take the one that makes p(1 − p) largest."),
        why=say(
            "Pollsters use the normal approximation, which asks for only about {n}.",
            n=number(by_bell),
        ),
    )


def bad_rounds() -> Control:
    """Bo's points, shared between some disasters and the other rounds."""

    def draw(bad: int) -> Chart:
        left = ROUNDS * MEAN_SCORE - bad * DISASTER
        rest = left / (ROUNDS - bad)
        title = (
            say("Possible: the other rounds have a mean of {mean}", mean=number(rest, 1))
            if left >= 0
            else say("Impossible: the other rounds would have to be negative")
        )
        text = say(
            "The orange rounds use {used} of Bo’s {points} points.",
            used=number(bad * DISASTER),
            points=number(ROUNDS * MEAN_SCORE),
        )
        chart = Chart(title, x=say("Round"), y=say("Score"), text=text, y_range=(-25, 65))
        scores = {at: DISASTER if at <= bad else rest for at in range(1, ROUNDS + 1)}
        chart.bars(scores, highlight=range(1, bad + 1))
        return chart.mark(say("mean {mean}", mean=MEAN_SCORE), y=MEAN_SCORE)

    return control(draw, bad=slider(say("Rounds of 60"), range(ROUNDS // 2 + 1), start=3))


def two_tails() -> Control:
    """Chebyshev's bound beside the true probability, for three shapes."""
    shapes = {
        say("A deal"): exact_sum(),
        say("One card"): CARD,
        say("A rigged deck"): Distribution({-1: 1, 5: 6, 11: 1}),
    }

    def draw(shape: int, k: Fraction) -> Chart:
        law = [*shapes.values()][shape]
        mean, variance = law.mean, law.variance
        far = [x for x in law if (x - mean) ** 2 >= k**2 * variance]
        title = say(
            "The bound is {bound}, and the true probability is {true}",
            bound=percent(1 / k**2, 1),
            true=percent(sum(law[x] for x in far), 1),
        )
        text = say(
            "Here μ = {mean} and σ = {sd}. The orange bars are {reach} or more from μ.",
            mean=number(mean, 1),
            sd=number(law.sd, 1),
            reach=number(k * law.sd, 1),
        )
        chart = Chart(title, x=say("Points"), y=say("Probability"), text=text, percent=True)
        shown = {x: law[x] for x in range(min(law), max(law) + 1)}
        return chart.bars(shown, highlight=far).mark("μ", x=float(mean))

    distances = {f"{number(half / 2, half % 2)} σ": Fraction(half, 2) for half in range(2, 7)}
    return control(
        draw,
        shape=choice(say("Distribution"), {name: at for at, name in enumerate(shapes)}),
        k=slider(say("Distance δ"), distances, start=Fraction(2)),
    )


def mean_of_deals() -> Control:
    """The distribution of the mean of more and more deals."""
    deal = exact_sum()

    def draw(n: int) -> Chart:
        bars: Counter[float] = Counter()
        for gap, chance in _gaps(n).items():
            bars[floor(gap) + 0.5] += chance  # type: ignore[assignment]
        shown = {step + 0.5: round(bars[step + 0.5], 6) for step in range(-40, 40)}
        title = say(
            "With n = {n}, the mean is 10 or more from μ with probability {true}",
            n=n,
            true=percent(far_mean(n), 1 if n <= 10 else 2),
        )
        text = say(
            "Its standard deviation is {sd}. The bound for the orange bars is {bound}.",
            sd=number(deal.sd / sqrt(n), 1),
            bound=percent(deal.variance / (n * FAR**2), 1),
        )
        x, y = say("Mean of the deals, minus μ"), say("Probability")
        chart = Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, 0.15))
        return chart.bars(shown, highlight=[gap for gap in shown if abs(gap) > FAR])

    return control(draw, n=slider(say("Deals"), [1, 2, 4, 10, 16, 25], start=4))


def long_run() -> Control:
    """Three players' luck over many deals, for each deal or in all."""
    deal, count = exact_sum(), 400
    mean, sd, marks = float(deal.mean), deal.sd, range(4, count + 1, 4)

    def draw(in_all: bool, again: int) -> Chart:
        def scaled(points: float, n: int) -> float:
            return round(points if in_all else points / n, 2)

        chart = Chart(
            say("The total luck drifts further from zero")
            if in_all
            else say("The mean luck shrinks towards zero"),
            x=say("Deals"),
            y=say("Sum of the deals, minus nμ") if in_all else say("Mean of the deals, minus μ"),
            text=say(
                "The grey band reaches two standard deviations on each side. At any one n, "
                "a player is inside it with probability at least 3/4."
            ),
            y_range=(-800, 800) if in_all else (-15, 15),
        )
        for at, name in enumerate(["Ada", say("Bo"), "Sam"]):
            luck = [*accumulate(sum(grid) - mean for grid in deals(count, SEED + 3 * again + at))]
            chart.line({n: scaled(luck[n - 1], n) for n in marks}, name=name)
        reach = [scaled(2 * sd * sqrt(n), n) for n in marks]
        return chart.band(marks, [-each for each in reach], reach)

    return control(draw, in_all=toggle(say("Show the total luck")), again=button(say("Deal again")))
