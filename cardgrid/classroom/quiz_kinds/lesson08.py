"""Questions on the error of a simulation."""

from fractions import Fraction
from math import sqrt

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say

_NOT_SQUARE = [n for n in range(30, 400, 10) if n != 100]


@quiz_kind("08.error", phrase("A standard error"))
def _error(pick: Pick) -> Question:
    n, sd = pick(_NOT_SQUARE), pick(range(14, 29))
    return Question(
        say(
            "Two bots play {n} independent rounds. The gaps between their scores have a standard "
            "deviation of {sd} points. What is the standard error of the mean gap?",
            n=n,
            sd=sd,
        ),
        sd / sqrt(n),
        wrong=[
            (
                Fraction(sd, n),
                say("The error shrinks with the square root of the number of rounds."),
            ),
            (2 * sd / sqrt(n), say("That is two standard errors.")),
            (sd * sqrt(n), say("That is for the sum of the gaps. For their mean, divide instead.")),
            (sd, say("You have used the standard deviation of one round. A mean varies less.")),
        ],
        hint=say("How does the standard error depend on the number of rounds?"),
        working=f"s / √n = {sd} / √{n}",
    )


@quiz_kind("08.interval", phrase("A confidence interval"))
def _interval(pick: Pick) -> Question:
    n, sd, mean = pick(_NOT_SQUARE), pick(range(11, 19)), Fraction(pick(range(141, 260, 2)), 10)
    error = sd / sqrt(n)
    return Question(
        say(
            "Over {n} independent rounds, a bot’s scores have a mean of {mean} and a standard "
            "deviation of {sd}. A 95% confidence interval for its expected score reaches two "
            "standard "
            "errors each way. What is the upper end of that interval?",
            n=n,
            mean=figure(mean),
            sd=sd,
        ),
        mean + 2 * error,
        wrong=[
            (
                mean + error,
                say("A 95% confidence interval reaches two standard errors each way, not one."),
            ),
            (
                mean + 2 * sd,
                say("You have used the standard deviation of one round. A mean varies less."),
            ),
            (mean - 2 * error, say("That is the lower end.")),
            (2 * error, say("That is how far the interval reaches. Start from the mean.")),
        ],
        hint=say("Find the standard error first."),
        working=say("The standard error is s / √n. The upper end is")
        + f" {figure(mean)} + 2 × {sd} / √{n}",
    )


@quiz_kind("08.rounds", phrase("How many rounds?"))
def _rounds(pick: Pick) -> Question:
    sd, reach = pick(range(11, 30)), Fraction(pick([20, 25, 40, 50]), 100)
    return Question(
        say(
            "The gaps between two bots’ scores have a standard deviation of {sd} points. You want "
            "two standard errors of the mean gap to come to {reach} points. How many independent "
            "rounds must they play?",
            sd=sd,
            reach=figure(reach),
        ),
        (2 * sd / reach) ** 2,
        wrong=[
            (2 * sd / reach, say("That is √n. One step is left.")),
            ((sd / reach) ** 2, say("That makes one standard error so small, not two.")),
            (2 * (sd / reach) ** 2, say("The 2 must be squared too.")),
        ],
        hint=say("Write two standard errors in terms of n, then solve for n."),
        working=f"2 × {sd} / √n = {figure(reach)}. n = (2 × {sd} / {figure(reach)})²",
    )
