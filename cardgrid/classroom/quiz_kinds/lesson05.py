"""Questions on decision trees, in a toy game with three kinds of card."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say

Law = list[tuple[int, Fraction]]


def _toy_deck(pick: Pick) -> Law:
    values = pick(range(1, 3)), pick(range(3, 8)), pick(range(9, 13))
    tenths = pick(pick([(2, 3, 5), (1, 4, 5), (3, 3, 4), (2, 4, 4)]), 3)
    return [(value, Fraction(n, 10)) for value, n in zip(values, tenths, strict=True)]


def _table(law: Law) -> list[list[object]]:
    return [[say("Value"), *(v for v, _ in law)], [say("Probability"), *(p for _, p in law)]]


def _cost(law: Law, limit: Fraction | int, otherwise: Fraction | int) -> Fraction:
    """The expected cost if a card up to `limit` is kept, and a refusal costs `otherwise`."""
    return sum((p * (v if v <= limit else otherwise) for v, p in law), Fraction(0))


def _written(law: Law, otherwise: Fraction | int) -> str:
    return " + ".join(f"{figure(p)} × {figure(min(v, otherwise))}" for v, p in law)


@quiz_kind("05.draw", phrase("Keep it, or flip?"))
def _draw(pick: Pick) -> Question | None:
    law = _toy_deck(pick)
    mean = _cost(law, 12, 0)
    if law[1][0] >= mean:  # so that everyone keeps two values and refuses one
        return None
    return Question(
        say(
            "In a toy game, every hidden card follows the table, independently. You draw a card. "
            "Then you either keep it, or flip your face-down card and keep that, whichever is "
            "lower on average. What is the expected value of the card that you end with?"
        ),
        _cost(law, mean, mean),
        table=_table(law),
        wrong=[
            (mean, say("You see the drawn card before you choose. Choose first, then average.")),
            (_cost(law, mean, 0), say("Refusing a card is not free: you are left with another.")),
            (_lower_of_two(law), say("You must choose before you see the other card.")),
        ],
        hint=say("Find the expected value of a hidden card. Which drawn cards beat it?"),
        working=say(
            "A hidden card has an expected value of {mean}, so keep a drawn card that is lower:",
            mean=figure(mean),
        )
        + f" {_written(law, mean)}",
    )


@quiz_kind("05.take", phrase("Take, or draw?"))
def _take(pick: Pick) -> Question | None:
    law = _toy_deck(pick)
    high = pick(range(law[1][0] + 1, law[2][0]))
    cost = _cost(law, high, high)
    discard = int(cost) + pick([2, 3])
    if discard >= high:
        return None
    return Question(
        say(
            "In a toy game you hold one card, worth {high}, and want it as low as possible. You "
            "may take the {discard} on the discard pile in its place. Or you may draw a card, "
            "which follows the table, and keep the lower of the two. On average, by how many "
            "points does drawing beat taking?",
            high=high,
            discard=discard,
        ),
        discard - cost,
        table=_table(law),
        wrong=[
            (high - cost, say("Compare the draw with your other move, not with doing nothing.")),
            (cost, say("That is the cost of drawing. Compare it with the cost of taking.")),
            (
                discard - _cost(law, 12, 0),
                say("You need not keep a drawn card that is worse than yours."),
            ),
            (
                discard - _cost(law, high, 0),
                say("Refusing a card is not free: you are left with another."),
            ),
        ],
        hint=say("Draw the tree. Which card do you end with after each possible draw?"),
        working=say(
            "Taking costs {discard}. Take away the expected cost of drawing:", discard=discard
        )
        + f" {discard} − ({_written(law, high)})",
    )


@quiz_kind("05.twice", phrase("A second chance"))
def _twice(pick: Pick) -> Question | None:
    law = _toy_deck(pick)
    mean = _cost(law, 12, 0)
    once = _cost(law, mean, mean)
    if not once < law[1][0] < mean:  # the middle card is refused first, and kept second
        return None
    return Question(
        say(
            "In a toy game, every hidden card follows the table, independently. You draw a card, "
            "and keep it or give it up for good. If you give it up you draw a second, and keep "
            "that or take a third unseen. You play to end with the lowest card on average. "
            "What is its expected value?"
        ),
        _cost(law, once, once),
        table=_table(law),
        wrong=[
            (once, say("That is the cost with one choice. You have two.")),
            (
                _cost(law, mean, once),
                say("With another chance to come, you can be pickier about the first card."),
            ),
            (mean, say("You see the drawn card before you choose. Choose first, then average.")),
        ],
        hint=say("Solve the tree backwards: the third card, then the second, then the first."),
        working=say(
            "The third card costs {mean} on average. So going on to the second costs {sum} = "
            "{once}. Keep the first only if it is lower than that:",
            mean=figure(mean),
            sum=_written(law, mean),
            once=figure(once),
        )
        + f" {_written(law, once)}",
    )


def _lower_of_two(law: Law) -> Fraction:
    return sum((p * q * min(v, w) for v, p in law for w, q in law), Fraction(0))
