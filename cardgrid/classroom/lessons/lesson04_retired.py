"""Exercises that only released copies of lesson 04 ask for."""

from math import sqrt

from cardgrid.classroom import Number, exercise
from cardgrid.classroom.lessons.card_sums import exact_sum
from cardgrid.classroom.lessons.seeded_deals import CARD, GRID_SIZE
from cardgrid.i18n import say


@exercise("04.nine")
def _nine() -> Number:
    sd = round(CARD.sd, 2)  # as the question gives it
    variance = say("That is the variance. One step is left.")
    return Number(
        3 * sd,
        wrong={
            9 * sd: say(
                "Standard deviations don’t add. Add the variances, then take the square root."
            ),
            9 * sd**2: variance,
            9 * CARD.variance: variance,
            sqrt(9 * sd): say("Square the standard deviation first, to get one card’s variance."),
            sd / 3: say(
                "That is the spread of their average. A total varies more than one card does."
            ),
            9 * CARD.mean: say("That is the mean of the total. We want its spread."),
        },
        also=[3 * CARD.sd],
        hint=say("Find one card’s variance, then the variance of nine, then the square root."),
        why=say("Nine times the cards, but only three times the spread."),
    )


@exercise("04.z")
def _z() -> Number:
    gap, sd = 40 - GRID_SIZE * CARD.mean, round(exact_sum().sd, 1)  # as the question gives it
    gap_in_points = say("That is the gap in points. How many standard deviations is it?")
    return Number(
        gap / sd,
        wrong={
            -gap / sd: say("The size is right. Is 40 above the mean or below it?"),
            gap: gap_in_points,
            -gap: gap_in_points,
            gap / sd**2: say("Divide by the standard deviation, not the variance."),
            gap / CARD.sd: say("You divided by one card’s standard deviation. Use the grid’s."),
            40 / sd: say("Take away the mean before you divide."),
        },
        also=[gap / exact_sum().sd],
        hint=say("Take the mean away from the total, then divide by the standard deviation."),
        why=say("Low is good, so that is a lucky deal: a little more unusual than your 80 was."),
    )
