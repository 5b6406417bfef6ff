"""Questions on Markov's and Chebyshev's inequalities, and on the sample mean."""

from fractions import Fraction
from math import sqrt

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("04b.markov", phrase("Markov’s inequality"))
def _markov(pick: Pick) -> Question:
    mean, limit = pick(range(11, 24)), pick([50, 60, 70, 75, 80, 90])
    bound = Fraction(mean, limit)
    return Question(
        say(
            "A player’s score X is never negative, and E(X) = {mean}. What bound does Markov’s "
            "inequality give for P(X ≥ {limit})?",
            mean=mean,
            limit=limit,
        ),
        bound,
        wrong=[
            (1 / bound, say("A probability is at most 1. Which number goes on top?")),
            (1 - bound, say("That is a bound for the lower scores. We want the high ones.")),
            (bound / limit, say("Nothing is squared in Markov’s inequality.")),
        ],
        hint=say("Imagine the worst case: every score is either zero or just at the limit."),
        working=f"P(X ≥ a) ≤ E(X) / a = {mean} / {limit}",
    )


@quiz_kind("04b.chebyshev", phrase("Chebyshev’s inequality"))
def _chebyshev(pick: Pick) -> Question:
    mean, sd = pick(range(40, 61, 5)), pick(range(4, 10))
    reach = sd + pick(range(2, 9))
    outside = Fraction(sd**2, reach**2)
    return Question(
        say(
            "The length X of a game, in minutes, has expected value {mean} and standard deviation "
            "{sd}. By Chebyshev’s inequality, what is the least that P({low} < X < {high}) can be?",
            mean=mean,
            sd=sd,
            low=mean - reach,
            high=mean + reach,
        ),
        1 - outside,
        wrong=[
            (outside, say("That bounds the probability of being outside. We want inside.")),
            (
                1 - outside / sd,
                say("The inequality uses the variance, not the standard deviation."),
            ),
            (1 - Fraction(sd, reach), say("Square both the standard deviation and the distance.")),
            (1 - outside / 4, say("δ is the distance from μ to one end, not the whole width.")),
        ],
        hint=say("Find δ, bound the probability of being that far away, then take the complement."),
        working=f"δ = {reach}. P(|X − μ| < δ) ≥ 1 − V(X) / δ² = 1 − {sd}² / {reach}²",
    )


@quiz_kind("04b.mean", phrase("The standard deviation of a sample mean"))
def _mean(pick: Pick) -> Question:
    n, sd = pick([8, 10, 20, 30, 40, 50, 60]), pick(range(11, 19))
    return Question(
        say(
            "M is the mean of {n} independent scores. Each has a standard deviation of {sd}. "
            "Find the standard deviation σ(M).",
            n=n,
            sd=sd,
        ),
        sd / sqrt(n),
        wrong=[
            (Fraction(sd, n), say("It is the variance that is divided by n.")),
            (Fraction(sd**2, n), say("That is the variance. One step is left.")),
            (sd * sqrt(n), say("That is for the sum. The question asks about the mean.")),
            (sd, say("That is for one score. A mean varies less.")),
        ],
        hint=say("Go through the variances."),
        working=f"V(M) = V(X) / n. σ(M) = {sd} / √({n})",
    )


@quiz_kind("04b.size", phrase("How large a sample?"))
def _size(pick: Pick) -> Question:
    reach, risk = pick([2, 3, 4, 5]), Fraction(pick([2, 4, 5, 10]), 100)
    variance = reach**2 * pick(range(6, 20))  # so that the answer is whole
    return Question(
        say(
            "M is the mean of n independent scores, each with expected value μ and variance "
            "{variance}. From which n does the concentration inequality guarantee that "
            "P(|M − μ| ≥ {reach}) ≤ {risk}?",
            variance=variance,
            reach=reach,
            risk=figure(risk),
        ),
        variance / (risk * reach**2),
        wrong=[
            (variance / (risk * reach), say("The distance δ is squared in the inequality.")),
            (variance**2 / (risk * reach**2), say("You were given the variance: don’t square it.")),
            (Fraction(variance, reach**2), say("With that n the bound is 1, which says nothing.")),
        ],
        hint=say("Write the bound with n as the unknown, then solve."),
        working=f"V(X) / (nδ²) ≤ {figure(risk)}. n = {variance} / ({figure(risk)} × {reach}²)",
    )
