"""Questions on counting good cards: trees, the binomial and hypergeometric distributions."""

from fractions import Fraction
from math import comb, sqrt

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("03.tree", phrase("Two cards and a tree"))
def _tree(pick: Pick) -> Question:
    cards, good = pick(range(12, 27)), pick(range(3, 9))
    other, pairs = cards - good, cards * (cards - 1)
    return Question(
        say(
            "A pile has {cards} cards, and {good} of them are good. You draw two, without "
            "replacement. What is the probability that exactly one of them is good?",
            cards=cards,
            good=good,
        ),
        Fraction(2 * good * other, pairs),
        wrong=[
            (
                Fraction(good * other, pairs),
                say("That is one path of the tree. The good card may come first or second."),
            ),
            (
                Fraction(2 * good * other, cards**2),
                say("Nothing is put back, so the pile changes after each draw."),
            ),
            (
                1 - Fraction(other * (other - 1), pairs),
                say("That is at least one good card, not exactly one."),
            ),
        ],
        hint=say("Draw the tree. Multiply along each path, then add the paths that you want."),
        working=say("Two paths will do: good then not, and not then good:")
        + f" {good}/{cards} × {other}/{cards - 1} + {other}/{cards} × {good}/{cards - 1}",
    )


@quiz_kind("03.binomial", phrase("With replacement"))
def _binomial(pick: Pick) -> Question:
    n, k, good = pick(range(5, 10)), pick([2, 3]), pick(range(6, 19))
    p = Fraction(good, 50)
    path = p**k * (1 - p) ** (n - k)
    return Question(
        say(
            "A pile has 50 cards, and {good} of them are good. You draw {n} times, putting the "
            "card back and shuffling each time. X is the number of good cards that you draw. "
            "Find P(X = {k}).",
            good=good,
            n=n,
            k=k,
        ),
        comb(n, k) * path,
        wrong=[
            (path, say("That is the probability of one path. How many such paths are there?")),
            (
                comb(n, k) * p**k,
                say("The other cards must not be good, and that has a probability too."),
            ),
            (
                comb(n, k) * p ** (n - k) * (1 - p) ** k,
                say("The powers of p and of 1 − p are the wrong way round."),
            ),
        ],
        hint=say(
            "The draws are independent Bernoulli trials. Which distribution counts their successes?"
        ),
        working=say(
            "X follows the binomial distribution with n = {n} and p = {p}.", n=n, p=figure(p)
        )
        + f" P(X = {k}) = C({n}, {k}) × {figure(p)}^{k} × {figure(1 - p)}^{n - k}",
    )


@quiz_kind("03.hypergeometric", phrase("Without replacement"))
def _hypergeometric(pick: Pick) -> Question:
    cards, good, n = pick(range(15, 27)), pick(range(5, 10)), pick([4, 5])
    p, hands = Fraction(good, cards), comb(cards, n)
    right = Fraction(comb(good, 2) * comb(cards - good, n - 2), hands)
    return Question(
        say(
            "A pile has {cards} cards, and {good} of them are good. You are dealt {n}, without "
            "replacement. X is the number of good cards that you get. Find P(X = 2).",
            cards=cards,
            good=good,
            n=n,
        ),
        right,
        wrong=[
            (
                comb(n, 2) * p**2 * (1 - p) ** (n - 2),
                say("Nothing is put back, so the pile changes after each draw."),
            ),
            (
                right / comb(n, 2),
                say("That is the probability of one path. How many such paths are there?"),
            ),
            (
                Fraction(comb(good, 2), hands),
                say("The rest of the hand must be chosen too, among the other cards."),
            ),
        ],
        hint=say("Every hand is equally likely. Count those that will do, then all of them."),
        working=say(
            "X follows the hypergeometric distribution: choose the good cards, then the others."
        )
        + f" P(X = 2) = C({good}, 2) × C({cards - good}, {n - 2}) / C({cards}, {n})",
    )


@quiz_kind("03.spread", phrase("The standard deviation of a count"))
def _spread(pick: Pick) -> Question:
    n, p = pick(range(20, 96, 5)), Fraction(pick(range(3, 9)), 20)
    return Question(
        say(
            "You flip {n} cards. Each is good with probability {p}, independently of the others. "
            "X is the number of good ones. Find its standard deviation σ(X).",
            n=n,
            p=figure(p),
        ),
        sqrt(n * p * (1 - p)),
        wrong=[
            (n * p * (1 - p), say("That is the variance. One step is left.")),
            (n * p, say("That is E(X), not the standard deviation.")),
            (sqrt(n * p), say("The variance of a binomial distribution has a third factor.")),
            (n * sqrt(p * (1 - p)), say("Variances add. Standard deviations do not.")),
        ],
        hint=say("X follows a binomial distribution. Find its variance first."),
        working=f"V(X) = np(1 − p). σ(X) = √({n} × {figure(p)} × {figure(1 - p)})",
    )
