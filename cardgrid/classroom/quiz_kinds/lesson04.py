"""Questions on sums of cards: expected value, standard deviation, the normal distribution."""

from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import number, phrase, say


@quiz_kind("04.total", phrase("The expected value of a sum"))
def _total(pick: Pick) -> Question:
    up = [*pick(range(2, 13), 3), pick([-2, -1]), pick(range(2, 13))]
    mean, shown = Fraction(pick([*range(41, 50), *range(51, 60)]), 10), sum(up)
    return Question(
        say(
            "Of your 12 cards, those in the table are face up and the others are face down. "
            "A face-down card has an expected value of {mean}. S is the sum of all 12 cards. Find "
            "E(S).",
            mean=figure(mean),
        ),
        shown + 7 * mean,
        table=[[say("Face-up cards"), *up]],
        wrong=[
            (shown, say("That is only what shows. The face-down cards count too.")),
            (7 * mean, say("That is only the face-down cards. Add what shows.")),
            (shown + mean, say("Each face-down card adds its own expected value.")),
            (
                shown + 12 * mean,
                say("Only the face-down cards are counted by their expected value."),
            ),
        ],
        hint=say("Add up the face-up cards. Then add one expected value for each face-down card."),
        working=say("By linearity, the expected value of a sum is the sum of the expected values.")
        + f" E(S) = {' + '.join(map(str, up)).replace('+ -', '− ')} + 7 × {figure(mean)}",
    )


@quiz_kind("04.spread", phrase("The standard deviation of a sum"))
def _spread(pick: Pick) -> Question:
    n, sd = pick([5, 6, 7, 8, 10, 11, 12]), Fraction(pick([*range(31, 40), *range(41, 50)]), 10)
    return Question(
        say(
            "S is the sum of {n} independent cards. Each has a standard deviation of {sd}. "
            "Find the standard deviation σ(S).",
            n=n,
            sd=figure(sd),
        ),
        sqrt(n) * sd,
        wrong=[
            (n * sd, say("Variances add. Standard deviations do not.")),
            (n * sd**2, say("That is the variance. One step is left.")),
            (
                sd / sqrt(n),
                say(
                    "That is the standard deviation of their mean. The question asks about the sum."
                ),
            ),
            (sqrt(n * sd), say("Square each standard deviation to get a variance.")),
        ],
        hint=say("Go through the variances."),
        working=say("The variances of independent variables add.")
        + f" σ(S) = √({n} × {figure(sd)}²)",
    )


@quiz_kind("04.normal", phrase("On the normal curve"))
def _normal(pick: Pick) -> Question:
    mean, sd, tenths = pick(range(28, 46)), pick(range(4, 9)), pick(range(3, 21))
    z, first = Fraction(tenths, 10), max(1, tenths - pick(range(6)))
    listed = [Fraction(each, 10) for each in range(first, first + 6)]
    below = NormalDist().cdf
    return Question(
        say(
            "The length X of a game, in minutes, follows a normal distribution with expected value "
            "{mean} and "
            "standard deviation {sd}. Find P(X > {limit}). In the table, Z follows the standard "
            "normal distribution.",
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
        hint=say("How many standard deviations above the expected value is that length?"),
        working=f"z = ({figure(mean + z * sd)} − {mean}) / {sd} = {figure(z)}. "
        f"P(Z > {figure(z)}) = 1 − {number(below(float(z)), 4)}",
    )


@quiz_kind("04.gap", phrase("The standard deviation of a difference"))
def _gap(pick: Pick) -> Question:
    mine, theirs = pick(range(11, 20)), pick(range(5, 11))
    return Question(
        say(
            "Your score X has a standard deviation of {mine}, and your rival’s score Y has one of "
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
