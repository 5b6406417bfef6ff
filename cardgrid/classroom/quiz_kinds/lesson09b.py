"""Questions on backward induction, each with three equally likely values."""

from fractions import Fraction
from itertools import product

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


def _toy_deck(pick: Pick) -> list[int]:
    """Steps that are multiples of three keep the costs with one turn left whole."""
    low = pick(range(1, 6))
    middle = low + pick([3, 6, 9, 12])
    return [low, middle, middle + pick([3, 6, 9])]


def _lower(row: list[Fraction], refused: Fraction) -> Fraction:
    """The expected cost of a draw, when each card may be refused."""
    return Fraction(sum(min(cost, refused) for cost in row), len(row))


def _one_turn(deck: list[int]) -> list[Fraction]:
    return [_lower([Fraction(card) for card in deck], Fraction(shown)) for shown in deck]


def _rules() -> str:
    return say(
        "In a toy game, the three cards of the table are equally likely at every draw. Each turn "
        "you draw one, and may put it in your only cell. The cell’s cost is the expected value of "
        "its final card, if you play to make that low."
    )


def _table(deck: list[int]) -> list[list[object]]:
    return [[say("The cell shows"), *deck], [say("Cost with one turn left"), *_one_turn(deck)]]


@quiz_kind("09b.step", phrase("One step back"))
def _step(pick: Pick) -> Question:
    deck = _toy_deck(pick)
    row = _one_turn(deck)
    return Question(
        _rules()
        + " "
        + say("The cell shows {card}. What does it cost with two turns left?", card=deck[1]),
        _lower(row, row[1]),
        table=_table(deck),
        wrong=[
            (row[1], say("That is the cost with one turn left. Step back once more.")),
            (sum(row) / 3, say("You need not keep a drawn card that is worse than yours.")),
            (
                3 * _lower(row, row[1]),
                say("You have added the three cases. Each has a probability of one third."),
            ),
        ],
        hint=say("For each draw, look up both cards in the table, and take the lower cost."),
        working=say("Keep only a lower card, and look up what you then hold:")
        + f" ({figure(row[0])} + {figure(row[1])} + {figure(row[1])}) / 3",
    )


@quiz_kind("09b.down", phrase("A face-down cell"))
def _down(pick: Pick) -> Question | None:
    deck = _toy_deck(pick)
    row = _one_turn(deck)
    flip = Fraction(sum(row), 3)
    if flip >= row[1]:  # so that everyone keeps the lowest card alone
        return None
    written = "(" + " + ".join(map(figure, row)) + ") / 3"
    return Question(
        _rules()
        + " "
        + say(
            "The cell is face down, and is turned up if you refuse a card. What does it cost with "
            "two turns left?"
        ),
        _lower(row, flip),
        table=_table(deck),
        wrong=[
            (
                flip,
                say(
                    "That is the cost of refusing. But you see the drawn card first, and keep it "
                    "if it costs less."
                ),
            ),
            (row[2], say("That is the cost with no turn left. Here there are two draws to come.")),
            (
                3 * _lower(row, flip),
                say("You have added the three cases. Each has a probability of one third."),
            ),
        ],
        hint=say("Find the cost of a flip from the table. Which drawn cards cost less?"),
        working=say("A flip costs {flip}, so keep only the lowest card:", flip=written)
        + f" ({figure(row[0])} + 2 × {written}) / 3",
    )


@quiz_kind("09b.spins", phrase("When to stop"))
def _spins(pick: Pick) -> Question | None:
    prizes = low, middle, high = pick(range(5)), pick(range(6, 20)), pick(range(15, 31))
    one = Fraction(sum(prizes), 3)
    two = (one + middle + high) / 3
    if not one < middle < two:  # the middle prize is refused first, and taken second
        return None
    second = f"(({low} + {middle} + {high}) / 3 + {middle} + {high}) / 3"
    return Question(
        say(
            "A wheel stops on €{low}, €{middle} or €{high}, with equal probabilities. You may spin "
            "it up to three times, and win the last amount that it shows. What are your expected "
            "winnings in euros, if you play well?",
            low=low,
            middle=middle,
            high=high,
        ),
        (2 * two + high) / 3,
        wrong=[
            (one, say("That is for one spin. With more, you can refuse a low amount.")),
            (two, say("That is for two spins. Step back once more.")),
            (
                Fraction(sum(map(max, product(prizes, repeat=3))), 27),
                say(
                    "That is the best of three spins. But you cannot go back to one that you "
                    "refused."
                ),
            ),
        ],
        hint=say(
            "Start with the last spin. Before it, stop if you have more than going on is worth."
        ),
        working=say(
            "The last spin is worth {one}, and the last two are worth {two}. So stop the first "
            "only on the highest amount:",
            one=figure(one),
            two=figure(two),
        )
        + f" (2 × {second} + {high}) / 3",
    )
