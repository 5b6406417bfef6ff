"""Questions on sums of cards: their mean, their spread and the normal law."""

from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import number, phrase, say


@quiz_kind("04.total", phrase("The mean of a total"))
def _total(pick: Pick) -> Question:
    up = [*pick(range(2, 13), 3), pick([-2, -1]), pick(range(2, 13))]
    mean, shown = Fraction(pick([*range(41, 50), *range(51, 60)]), 10), sum(up)
    return Question(
        say(
            "Of your 12 cards, those in the table are face up and the others are face down. "
            "A face-down card has a mean of {mean}. T is the sum of all 12 cards. Find E(T).",
            mean=figure(mean),
        ),
        shown + 7 * mean,
        table=[[say("Face-up cards"), *up]],
        wrong=[
            (shown, say("That is only what shows. The face-down cards count too.")),
            (7 * mean, say("That is only the face-down cards. Add what shows.")),
            (shown + mean, say("Each face-down card adds its own mean.")),
            (shown + 12 * mean, say("Only the face-down cards are counted by their mean.")),
        ],
        hint=say("Add up the face-up cards. Then add one mean for each face-down card."),
        working=say("By linearity, the mean of a sum is the sum of the means.")
        + f" E(T) = {' + '.join(map(str, up)).replace('+ -', '− ')} + 7 × {figure(mean)}",
    )


@quiz_kind("04.spread", phrase("The spread of a total"))
def _spread(pick: Pick) -> Question:
    n, sd = pick([5, 6, 7, 8, 10, 11, 12]), Fraction(pick([*range(31, 40), *range(41, 50)]), 10)
    return Question(
        say(
            "T is the sum of {n} independent cards. Each has a standard deviation of {sd}. "
            "Find the standard deviation σ(T).",
            n=n,
            sd=figure(sd),
        ),
        sqrt(n) * sd,
        wrong=[
            (n * sd, say("Variances add. Standard deviations do not.")),
            (n * sd**2, say("That is the variance. One step is left.")),
            (
                sd / sqrt(n),
                say("That is the spread of the average. The question asks about the sum."),
            ),
            (sqrt(n * sd), say("Square each standard deviation to get a variance.")),
        ],
        hint=say("Go through the variances."),
        working=say("The variances of independent variables add.")
        + f" σ(T) = √({n} × {figure(sd)}²)",
    )


@quiz_kind("04.normal", phrase("On the normal curve"))
def _normal(pick: Pick) -> Question:
    mean, sd, tenths = pick(range(28, 46)), pick(range(4, 9)), pick(range(3, 21))
    z, first = Fraction(tenths, 10), max(1, tenths - pick(range(6)))
    listed = [Fraction(each, 10) for each in range(first, first + 6)]
    below = NormalDist().cdf
    return Question(
        say(
            "The length X of a game, in minutes, follows a normal law with mean {mean} and "
            "standard deviation {sd}. Find P(X > {limit}). In the table, Z follows the standard "
            "normal law.",
            mean=mean,
            sd=sd,
            limit=figure(mean + z * sd),
        ),
        1 - below(float(z)),
        table=[
            ["z", *(number(each, 1) for each in listed)],
            ["P(Z ≤ z)", *(number(below(float(each)), 4) for each in listed)],
        ],
        wrong=[
            (
                below(float(z)),
                say("That is the area on the left. The question asks for the other side."),
            ),
            (2 - 2 * below(float(z)), say("That counts both tails. Only one is wanted.")),
            (z, say("That is z. It has still to be turned into a probability.")),
        ],
        hint=say("How many standard deviations above the mean is that length?"),
        working=f"z = ({figure(mean + z * sd)} − {mean}) / {sd} = {figure(z)}. "
        f"P(Z > {figure(z)}) = 1 − {number(below(float(z)), 4)}",
    )


@quiz_kind("04.gap", phrase("The spread of a difference"))
def _gap(pick: Pick) -> Question:
    mine, theirs = pick(range(11, 20)), pick(range(5, 11))
    return Question(
        say(
            "Your total X has a standard deviation of {mine}, and your rival’s total Y has one of "
            "{theirs}. They are independent. Find the standard deviation σ(X − Y).",
            mine=mine,
            theirs=theirs,
        ),
        sqrt(mine**2 + theirs**2),
        wrong=[
            (mine + theirs, say("Variances add. Standard deviations do not.")),
            (mine - theirs, say("Your rival’s luck does not cancel yours: it adds to the spread.")),
            (
                sqrt(mine**2 - theirs**2),
                say("Variances add even in a difference, since V(−Y) = V(Y)."),
            ),
            (mine**2 + theirs**2, say("That is the variance. One step is left.")),
        ],
        hint=say("Go through the variances."),
        working=f"V(X − Y) = V(X) + V(Y). σ(X − Y) = √({mine}² + {theirs}²)",
    )
