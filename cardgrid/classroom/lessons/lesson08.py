"""Lesson 08: is my strategy better?"""

from collections.abc import Sequence
from itertools import product
from statistics import fmean, pstdev
from typing import Any

from cardgrid.classroom import Guess, Judged, ListOf, Number, exercise, prediction
from cardgrid.classroom.answers import Unanswered
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.classroom.lessons.lesson08_charts import (
    WITHOUT_NUMBA,
    box_plots,
    evenings,
    five_numbers,
    intervals,
    million,
    peeking,
    true_gap,
)

# The first release had lesson 08b as the second half of this one.
from cardgrid.classroom.lessons.lesson08b import TRIAL_ROUNDS, curse, seating, sweep, wins
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, say
from cardgrid.simulation.estimates import Estimate

__all__ = [
    "TRIAL_ROUNDS",
    "WITHOUT_NUMBA",
    "box_plots",
    "class_code",
    "curse",
    "evenings",
    "intervals",
    "million",
    "my_seed",
    "peeking",
    "seating",
    "sweep",
    "true_gap",
    "upsets",
    "wins",
]

TRIALS = 4000  # of a student's own simulation


def upsets() -> Estimate:
    """The share of ten-round evenings in which Ben scores less than Ana."""
    return Estimate(*measured.load("duel")["upsets"])


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: Ana's score minus Ben's, in your 25 rounds.
    """
    return code_box("08", sample, interval=True)


@prediction("08.evening")
def _evening() -> Guess:
    why = say(
        "That is an estimate from {n} simulated evenings. One evening is a poor judge.",
        n=number(upsets().n),
    )
    return Guess(
        say(
            "One of them really is better, by a few points a round. "
            "On what share of ten-round evenings does the worse player come out ahead?"
        ),
        upsets().value,
        percent=True,
        digits=0,
        why=why,
    )


@prediction("08.halve")
def _halve() -> Guess:
    gap, rounds = true_gap(), measured.EVENING
    error = gap.error / 1.96 * (gap.n / rounds) ** 0.5
    question = say(
        "From one evening to the next, the mean gap of {n} rounds has a standard deviation of "
        "about {sd} points. How many rounds would halve that?",
        n=rounds,
        sd=number(error),
    )
    return Guess(
        question,
        rounds * 2**2,
        digits=0,
        why=say("Twice as many is not enough: to halve it, you need four times as many."),
    )


# Hints that several exercises share.
def _hint_no_square_root() -> str:
    return say("Divide by the square root of the number of rounds, not by the number itself.")


def _hint_one_round() -> str:
    return say("You have used the standard deviation of one round. A mean varies less.")


def _hint_one_error() -> str:
    return say("A 95% confidence interval reaches two standard errors each way, not one.")


def _hint_too_precise() -> str:
    return say("Well done for knowing 1.96. Here we round it to 2.")


@exercise("08.box")
def _box() -> ListOf:
    trips = [14, 21, 12, 17, 35, 15, 13, 24, 16, 19, 11]
    least, q1, middle, q3, greatest = five_numbers(trips)
    return ListOf(
        [q1, middle, q3],
        wrong={
            tuple(trips[2::3]): say("Put the times in order first."),
            (least, middle, greatest): say(
                "The shortest and longest trips are the ends of the whiskers, not of the box."
            ),
            (q1, fmean(trips), q3): say("The line inside the box is the median, not the mean."),
            (least, q1, middle, q3, greatest): say(
                "All five are right. Give only the box’s three."
            ),
        },
        hint=say(
            "Put the times in order. The median is the middle one, and each quartile is the middle "
            "of the five on its side."
        ),
        why=say("The one very long trip stretches a whisker, and leaves the box alone."),
    )


@exercise("08.error")
def _error() -> Number:
    sd, rounds = 18, 36
    return Number(
        sd / rounds**0.5,
        wrong={
            sd / rounds: _hint_no_square_root(),
            sd: _hint_one_round(),
            2 * sd / rounds**0.5: say(
                "That is the square root alone, or two standard errors. "
                "The question asks for one standard error."
            ),
            sd * rounds**0.5: say(
                "That is for the sum of the gaps. For their mean, divide instead."
            ),
        },
        hint=say("You need the standard deviation of one round, and the square root of n."),
        why=say("So a lead of a point or two over those rounds would tell you nothing."),
    )


@exercise("08.interval")
def _interval() -> ListOf:
    def around(reach: float) -> tuple[float, float]:
        return -3 - reach, -3 + reach

    sd, rounds = 20, 100
    error = sd / rounds**0.5
    return ListOf(
        around(2 * error),
        wrong={
            around(error): _hint_one_error(),
            around(1.96 * error): _hint_too_precise(),
            around(2 * sd): _hint_one_round(),
            around(2 * sd / rounds): _hint_no_square_root(),
            tuple(-end for end in around(-2 * error)): say(
                "The width is right. But the mean gap is negative: centre the interval on it."
            ),
        },
        hint=say(
            "Find the standard error first. Then give two numbers in square brackets, the lower "
            "one first."
        ),
        why=say(
            "Zero is inside, so the lead could be luck. "
            "That does not show that the players are equal: you need more rounds."
        ),
    )


@exercise("08.dice")
def _dice() -> Judged:
    highest = [max(dice) for dice in product(range(1, 7), repeat=3)]
    exact, allowed = fmean(highest), 6 * pstdev(highest) / TRIALS**0.5

    def judge(simulate: Any) -> str | None:
        if not callable(simulate):
            return say("Give the function itself: its name, with no quotes and no brackets.")
        results = simulate(TRIALS)
        if results is ...:
            raise Unanswered
        if not (isinstance(results, list) and len(results) == TRIALS):
            return say(
                "Your function must return a list of n results, one for each trial. "
                "Put return after the loop, not inside it."
            )
        if any(result not in range(1, 7) for result in results):
            return say("Each result must be a whole number from 1 to 6: the highest of three dice.")
        if len(set(results)) == 1:
            return say("All your trials are the same. Roll the dice again inside the loop.")
        if abs(fmean(results) - exact) > allowed:
            return say(
                "Your results have a mean of {mean}, too far from the truth to be luck. Does each "
                "trial roll three separate dice, from 1 to 6, and keep the highest?",
                mean=number(fmean(results), 1),
            )
        return None

    return Judged(
        judge,
        why=say(
            "The exact expected value is {exact}. Run interval(highest_of_three(100)) a few times: "
            "does it always catch that?",
            exact=number(exact, 2),
        ),
    )


@exercise("08.rounds")
def _rounds() -> Number:
    sd, reach = 20, 0.5
    not_squared = say(
        "You are on the way to the square root of the number of rounds. "
        "Finish that, then square it."
    )
    return Number(
        (2 * sd / reach) ** 2,
        wrong={
            2 * sd / reach: not_squared,
            sd / reach: not_squared,
            (sd / reach) ** 2: _hint_one_error(),
            (1.96 * sd / reach) ** 2: _hint_too_precise(),
        },
        hint=say("Solve 2 × s / √n = 0.5: find √n first."),
        why=say(
            "At ten rounds an evening, that is nearly two years of evenings. "
            "This is why we simulate."
        ),
    )
