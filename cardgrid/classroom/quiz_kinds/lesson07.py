"""Questions on waiting for a card: at least one, the geometric distribution, and breaking even."""

from fractions import Fraction
from math import comb

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("07.at_least_one", phrase("At least one"))
def _at_least_one(pick: Pick) -> Question:
    cards, copies, value = pick(range(13, 29)), pick(range(2, 8)), pick(range(7, 13))
    none = Fraction(comb(cards - copies, 3), comb(cards, 3))
    misses = " × ".join(f"{cards - copies - i}/{cards - i}" for i in range(3))
    return Question(
        say(
            "A pile has {cards} cards, and {copies} of them are {value}s. You draw three, without "
            "replacement. What is the probability of at least one {value}?",
            cards=cards,
            copies=copies,
            value=value,
        ),
        1 - none,
        wrong=[
            (none, say("That is the probability of none. One step is left.")),
            (
                Fraction(3 * copies, cards),
                say("Adding the probabilities of the draws counts some deals twice."),
            ),
            (
                1 - (1 - Fraction(copies, cards)) ** 3,
                say("Nothing is put back, so the pile changes after each draw."),
            ),
        ],
        hint=say("Start from the complement: every draw misses."),
        working=say("Take the probability of three misses from 1:") + f" 1 − {misses}",
    )


@quiz_kind("07.first", phrase("The first success"))
def _first(pick: Pick) -> Question:
    p, k = Fraction(pick([*range(6, 10), *range(11, 20)]), 100), pick(range(4, 9))
    return Question(
        say(
            "Each draw brings the card that you need with probability {p}, independently of the "
            "others. X is the number of draws up to and including the first success. "
            "Find P(X = {k}).",
            p=figure(p),
            k=k,
        ),
        (1 - p) ** (k - 1) * p,
        wrong=[
            ((1 - p) ** k * p, say("Count the misses again: the last draw is not one of them.")),
            ((1 - p) ** (k - 1), say("After the misses, the last draw must succeed.")),
            (1 - (1 - p) ** k, say("That is a success on that draw or before it.")),
            (
                k * (1 - p) ** (k - 1) * p,
                say("The success must come last, so there is only one path."),
            ),
        ],
        hint=say("What must happen on each draw, from the first to the last?"),
        working=say(
            "X has the geometric distribution: {misses} misses, then a success.", misses=k - 1
        )
        + f" P(X = {k}) = {figure(1 - p)}^{k - 1} × {figure(p)}",
    )


@quiz_kind("07.wait", phrase("The expected wait"))
def _wait(pick: Pick) -> Question:
    cards, copies, value = pick(range(50, 130)), pick(range(3, 9)), pick(range(7, 13))
    return Question(
        say(
            "A shuffled pile has {cards} cards, and {copies} of them are {value}s. You draw "
            "without replacement until one of those comes. On average, how many draws does it "
            "take, counting the one that brings it?",
            cards=cards,
            copies=copies,
            value=value,
        ),
        Fraction(cards + 1, copies + 1),
        wrong=[
            (
                Fraction(cards, copies),
                say("Nothing is put back, so the pile changes after each draw."),
            ),
            (
                Fraction(cards - copies, copies + 1),
                say("That counts the misses. Add the draw that succeeds."),
            ),
            (
                Fraction(copies, cards),
                say("That is the probability for one draw, not a number of draws."),
            ),
        ],
        hint=say("Picture the pile in a row. Into how many gaps do your cards cut the others?"),
        working=say(
            "The {others} other cards fall into {gaps} gaps, all alike. You draw through the "
            "first, and once more:",
            others=cards - copies,
            gaps=copies + 1,
        )
        + f" {cards - copies}/{copies + 1} + 1",
    )


@quiz_kind("07.break_even", phrase("Breaking even"))
def _break_even(pick: Pick) -> Question:
    pair, third, low = pick(range(7, 13)), pick(range(2, 7)), pick(range(1, 5))
    miss, safe = 2 * pair + third + low, pair + third + low + 5
    return Question(
        say(
            "If you break your pair, you score {safe} on average. If you keep it, you score {low} "
            "when the third card comes, and {miss} when it does not. The third card comes with "
            "probability p. For which p do the two plans have the same expected score?",
            safe=safe,
            low=low,
            miss=miss,
        ),
        Fraction(miss - safe, miss - low),
        wrong=[
            (
                Fraction(safe - low, miss - low),
                say("That is the probability that the card does not come."),
            ),
            (
                Fraction(miss - safe, safe - low),
                say("The prize is the gap between the two results of keeping."),
            ),
            (Fraction(miss - safe, miss), say("You still score something when the card comes.")),
        ],
        hint=say("Write the expected score of keeping in terms of p."),
        working=f"{low}p + {miss}(1 − p) = {safe}. p = ({miss} − {safe}) / ({miss} − {low})",
    )
