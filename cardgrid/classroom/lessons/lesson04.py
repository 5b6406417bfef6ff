"""Lesson 04, "Is my deal bad?": sums, linearity, the normal distribution."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from cardgrid.classroom import Guess, Judged, Number, exercise, prediction
from cardgrid.classroom.lessons import lesson04_retired  # noqa: F401
from cardgrid.classroom.lessons.card_sums import exact_sum, full_deck, independent_sum
from cardgrid.classroom.lessons.lesson04_controls import (
    Peek,
    a_bell_appears,
    deal_grids,
    each_place,
    growing_spread,
    place_my_deal,
    the_bell_fails,
)
from cardgrid.classroom.lessons.seeded_deals import CARD, GRID_SIZE, fresh_deal
from cardgrid.classroom.lessons.simulation_checks import simulated
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution

__all__ = [
    "Peek",
    "a_bell_appears",
    "class_code",
    "deal_grids",
    "each_place",
    "exact_sum",
    "fresh_deal",
    "full_deck",
    "growing_spread",
    "my_seed",
    "place_my_deal",
    "the_bell_fails",
]


@prediction("04.worse")
def _worse() -> Guess:
    return Guess(
        say("How often is a deal this bad: a sum of 80 or more?"),
        exact_sum().at_least(80),
        percent=True,
        why=say(
            "That comes from a count of every possible deal. You can get very close with just two "
            "numbers: an expected value and a standard deviation."
        ),
    )


@prediction("04.spread")
def _spread() -> Guess:
    question = say(
        "One card has a standard deviation of {sd}. "
        "What is the standard deviation of the sum of twelve cards?",
        sd=number(CARD.sd, 1),
    )
    why = say(
        "Twelve times one card’s would be {sd}. But high and low cards partly cancel.",
        sd=number(GRID_SIZE * CARD.sd),
    )
    return Guess(question, exact_sum().sd, digits=0, why=why)


# Hints that several exercises share.
def _hint_sds_added() -> str:
    return say("Standard deviations don’t add. Add the variances, then take the square root.")


def _hint_other_side() -> str:
    return say("That is the other side of the bell. Sketch it, and shade the area that you want.")


def _by_table(z: float) -> float:
    """P(Z ≤ z), as a printed table gives it."""
    return round(NormalDist().cdf(round(z, 2)), 4)


@exercise("04.mean")
def _mean() -> Number:
    showing = [12, 7, 0, -1, 3]
    down = GRID_SIZE - len(showing)
    miscounted = say(
        "How many of the twelve cards are still face down? Each adds its expected value."
    )
    return Number(
        sum(showing) + down * Fraction("5.07"),
        wrong={
            sum(showing): say("That is only what shows. The face-down cards count too."),
            down * CARD.mean: say("That is only the face-down cards. Add what shows."),
            GRID_SIZE * CARD.mean: say(
                "That is the expected value before you saw anything. "
                "A face-up card counts for just what it shows."
            ),
            sum(showing) + GRID_SIZE * CARD.mean: miscounted,
            sum(showing) + CARD.mean: miscounted,
            sum(map(abs, showing)) + down * CARD.mean: say("Look at the −1 again."),
        },
        also=[sum(showing) + down * CARD.mean],  # the question rounds the mean
        hint=say("Add up the face-up cards. Then add one expected value for each face-down card."),
        why=say("You can do that in your head at any moment of a game."),
    )


@exercise("04.apples")
def _apples() -> Number:
    apples, mean, sd = 16, 150, 20
    return Number(
        sqrt(apples * sd**2),
        wrong={
            apples * sd: _hint_sds_added(),
            apples * sd**2: say("That is the variance. One step is left."),
            sqrt(apples * sd): say(
                "Square the standard deviation first, to get one apple’s variance."
            ),
            sd / sqrt(apples): say("Sixteen apples together vary more than one does, not less."),
            apples * mean: say("That is the expected value. We want the standard deviation."),
        },
        hint=say("Find one apple’s variance, then the variance of sixteen, then the square root."),
        why=say("Sixteen times the apples, but only four times the standard deviation."),
    )


@exercise("04.low")
def _low() -> Number:
    sums = exact_sum()
    bell = NormalDist(float(sums.mean), sums.sd)
    rounded = NormalDist(bell.mean, round(bell.stdev, 1))  # as the question gives it
    z = rounded.zscore(50.5)
    return Number(
        bell.cdf(50.5),
        wrong={
            **{1 - bell.cdf(cut): _hint_other_side() for cut in (49.5, 50, 50.5)},
            bell.cdf(50): say("Nearly! That cuts the bar for 50 in half. Where does that bar end?"),
            bell.cdf(49.5): say("That leaves out the bar for 50, and “50 or less” includes it."),
            bell.pdf(50): say("That is the probability of exactly 50. Count the lower sums too."),
            z: say("That is z. It has still to be turned into a probability."),
        },
        also=[rounded.cdf(50.5), _by_table(z)],
        hint=say("You want the area to the left of a cut. Cut where the bar for 50 ends."),
        why=say("A count of every deal gives {exact}.", exact=percent(sums.at_most(50), 1)),
    )


@exercise("04.dice")
def _dice() -> Judged:
    faces = range(1, 7)
    sums = independent_sum(faces, 10)
    six_faces = say("A die shows 1 to 6, and randint(1, 6) includes both ends.")
    ten_rolls = say("Count your rolls: range(10) makes ten.")
    lazy = say("That is the lazy dealer: one die, counted ten times. Roll again inside the loop.")
    flat = say("You made every sum from 10 to 60 equally likely. Roll the dice one by one.")
    one_die = say("That is one die. Add each roll with +=, and return only after the loop.")
    return simulated(
        sums,
        wrong=[
            (Distribution(10 * face for face in faces), lazy),
            (Distribution(range(10, 61)), flat),
            (Distribution(faces), one_die),
            *(
                (independent_sum(die, 10), six_faces)
                for die in (range(7), range(1, 6), range(1, 8))
            ),
            *((independent_sum(faces, dice), ten_rolls) for dice in (9, 11, 12)),
        ],
        hint=say("Start from 0, add one roll ten times in a loop, then return the sum."),
        why=say(
            "Your sums gather around {mean}, with a standard deviation near {sd}: "
            "one die’s, times √10.",
            mean=number(sums.mean),
            sd=number(sums.sd, 1),
        ),
    )


@exercise("04.lift")
def _lift() -> Number:
    people, mean, sd, limit = 9, 75, 12, 720

    def over(sd: float) -> float:
        return 1 - NormalDist(people * mean, sd).cdf(limit)

    together = sqrt(people) * sd
    return Number(
        over(together),
        wrong={
            1 - over(together): _hint_other_side(),
            over(people * sd): _hint_sds_added(),
            over(sd): say("You used the standard deviation of one person. Find that of the sum."),
            over(together**2): say("Divide by the standard deviation, not the variance."),
            (limit - people * mean) / together: say(
                "That is z. It has still to be turned into a probability."
            ),
        },
        hint=say("Find the expected value and the standard deviation of the sum, then z."),
        why=say(
            "About one full lift in ten, although nine average people are well under the limit."
        ),
    )


@exercise("04.behind")
def _behind() -> Number:
    def tail(sd: float, cut: float) -> float:
        return 1 - NormalDist(0, sd).cdf(cut)

    sd = round(exact_sum().sd, 1)  # as the question gives it
    both, cuts = sqrt(2) * sd, (19.5, 20)  # the question does not ask for the half point
    one_grid = say("You used the standard deviation of one deal. Your rival’s sum varies too.")
    two_tails = say("That also counts the deals in which your rival is 20 above you.")
    return Number(
        tail(both, cuts[0]),
        wrong={
            **{tail(sd, cut): one_grid for cut in cuts},
            **{tail(2 * sd, cut): _hint_sds_added() for cut in cuts},
            **{2 * tail(both, cut): two_tails for cut in cuts},
            **{1 - tail(both, cut): _hint_other_side() for cut in cuts},
            0: say(
                "Did you subtract the variances? A second uncertain sum makes the gap more "
                "uncertain, not less."
            ),
        },
        also=[tail(sqrt(2) * one, cut) for one in (sd, exact_sum().sd) for cut in cuts]
        + [1 - _by_table(cut / both) for cut in cuts],
        hint=say(
            "The difference of the two sums is normal too. What are its expected value and its "
            "variance?"
        ),
        why=say("Variances add even when you subtract. A big gap at the deal is quite ordinary."),
    )


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: the sums of your 25 deals.
    """
    return code_box("04", sample)
