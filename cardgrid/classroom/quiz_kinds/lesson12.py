"""Questions on testing a tally against a model."""

from fractions import Fraction
from itertools import pairwise
from math import sqrt

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import number, phrase, say


@quiz_kind("12.expected", phrase("An expected count"))
def _expected(pick: Pick) -> Question:
    players, rounds = pick(range(3, 9)), pick(range(17, 48))
    value, copies = pick([(-2, 5), (0, 15)])
    cards, p = 2 * players * rounds, Fraction(copies, 150)
    return Question(
        say(
            "{players} friends play {rounds} rounds, and each turns up two opening cards in every "
            "round. The null hypothesis is that the deck is fair: of its 150 cards, {copies} are "
            "worth {value}. What is the expected count of that value among the opening cards?",
            players=players,
            rounds=rounds,
            copies=copies,
            value=figure(value),
        ),
        cards * p,
        wrong=[
            (
                Fraction(cards, 15),
                say("The values are not equally likely. Count cards, not values."),
            ),
            (cards * p / 2, say("Each player turns up two cards a round.")),
            (cards * p / players, say("That is for one player alone.")),
        ],
        hint=say("How many opening cards are there in all? An expected count need not be whole."),
        working=say("Multiply the number of opening cards by the probability of that value:")
        + f" {players} × {rounds} × 2 × {copies}/150",
    )


@quiz_kind("12.chi_squared", phrase("The χ² statistic"))
def _chi_squared(pick: Pick) -> Question:
    tenth, over, under = pick(range(7, 17)), pick(range(2, 8)), pick(range(2, 6))
    if over == under:  # or the third term would be 0
        over += 1
    expected, gaps = [tenth, tenth, 8 * tenth], [over, -under, under - over]
    if pick([True, False]):
        gaps[:2] = gaps[1::-1]
    pairs = [(e + gap, e) for e, gap in zip(expected, gaps, strict=True)]
    return Question(
        say(
            "A class sorts its opening cards into three kinds. The table gives the counts that it "
            "observed, and those expected from a fair deck. Work out the χ² statistic."
        ),
        sum(Fraction((o - e) ** 2, e) for o, e in pairs),
        table=[
            [say("Cards"), say("Negative"), say("Zeros"), say("Positive")],
            [say("Observed count"), *(o for o, _ in pairs)],
            [say("Expected count"), *expected],
        ],
        wrong=[
            (
                sum(Fraction((o - e) ** 2, o) for o, e in pairs),
                say("Divide by the expected count, not the observed one."),
            ),
            (
                sum(Fraction(abs(o - e), e) for o, e in pairs),
                say("Square each gap before you divide."),
            ),
            (sum(gap**2 for gap in gaps), say("Divide each squared gap by its expected count.")),
        ],
        hint=say("For each kind, take the gap, square it, and divide. Then add."),
        working="χ² = " + " + ".join(f"({o} − {e})²/{e}" for o, e in pairs),
    )


@quiz_kind("12.p_value", phrase("A p-value by simulation"))
def _p_value(pick: Pick) -> Question:
    """The counts lie near those of the χ² law with 14 degrees of freedom."""
    counts = [pick(range(usual - 15, usual + 16)) for usual in (238, 384, 248)]
    counts += [pick(range(80, 112)), pick(range(20, 36)), pick(range(4, 12))]
    edges, at = [0, 10, 15, 20, 25, 30], pick([2, 3, 4])
    total, tail = sum(counts), sum(counts[at:])
    return Question(
        say(
            "A class tests its opening cards against a fair deck, and gets χ² = {found}. A "
            "computer "
            "deals {total} classes from a fair deck, and the table sorts their values of χ². "
            "Estimate the class’s p-value.",
            found=edges[at],
            total=number(total),
        ),
        Fraction(tail, total),
        table=[
            [
                "χ²",
                *(say("{low} to {high}", low=a, high=b) for a, b in pairwise(edges)),
                "≥ 30",
            ],
            [say("Simulated classes"), *counts],
        ],
        wrong=[
            (
                1 - Fraction(tail, total),
                say("Those classes fit better. A p-value counts those that fit as badly or worse."),
            ),
            (
                Fraction(counts[at], total),
                say("Count all the classes that fit worse, not only the nearest."),
            ),
            (tail, say("A p-value is a share, not a count.")),
        ],
        hint=say(
            "If the null hypothesis is true, how often is χ² at least as large as the class’s?"
        ),
        working=say("The p-value is the share of fair classes with χ² ≥ {found}:", found=edges[at])
        + f" ({' + '.join(map(str, counts[at:]))}) / {total}",
    )


@quiz_kind("12.proportion", phrase("The interval of a proportion"))
def _proportion(pick: Pick) -> Question:
    n, p = pick([40, 60, 80, 120, 140, 160, 180]), Fraction(pick(range(3, 8)), 20)
    variance = p * (1 - p) / n
    return Question(
        say(
            "The closer was doubled in {doubled} of a class’s {n} rounds. The 95% confidence "
            "interval for that proportion is p ± h, where h is two standard errors. Find h.",
            doubled=n * p,
            n=n,
        ),
        2 * sqrt(variance),
        wrong=[
            (sqrt(variance), say("That is one standard error.")),
            (2 * variance, say("A square root is missing.")),
            (
                1 / sqrt(n),
                say("That is the shortcut for a proportion near one half. Use the formula with p."),
            ),
            (p, say("That is p, the centre of the interval.")),
        ],
        hint=say("A proportion p measured on n rounds has a variance of p(1 − p)/n."),
        working=f"p = {n * p}/{n} = {figure(p)}. "
        f"2√(p(1 − p)/n) = 2√({figure(p)} × {figure(1 - p)} / {n})",
    )
