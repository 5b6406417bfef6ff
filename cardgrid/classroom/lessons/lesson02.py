"""Lesson 02, "What is under this card?": a distribution, its mean and its spread."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from statistics import mean, pstdev, pvariance, stdev

from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    Number,
    button,
    control,
    exercise,
    prediction,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
    flips,  # flips(count, seed): so many cards, each from a full deck
    shares,  # shares(results, values): the share of the results that each value has
)
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution

__all__ = [
    "around_the_mean",
    "bad_start",
    "cards_leave",
    "class_code",
    "flip_cards",
    "flips_against_chances",
    "my_seed",
    "running_average",
]

SEED = 2
_SIZES = [1, 10, 100, 1_000, 10_000]
_VALUES = range(min(CARD), max(CARD) + 1)


@prediction("02.likelier")
def _likelier() -> Guess:
    options = [
        say("A middling card: 4, 5 or 6"),
        say("A huge card: 10, 11 or 12"),
        say("They are equally likely"),
    ]
    middling, huge = sum(CARD[value] for value in (4, 5, 6)), CARD.at_least(10)
    answer = options[2 if middling == huge else huge > middling]
    return Guess(
        say("You turn over one card of a fresh deck. Which is more likely?"),
        answer,
        options=options,
        why=say(
            "Heights and test marks bunch in the middle, but these cards do not. "
            "Let’s watch them come."
        ),
    )


@prediction("02.average")
def _average() -> Guess:
    return Guess(
        say("You flip a million cards, each from a full deck. What is their average?"),
        CARD.mean,
        digits=2,
        why=say("Nobody had to flip a million cards to know that. Here is how."),
    )


@prediction("02.near")
def _near() -> Guess:
    why = say("Most cards are far from average.")
    return Guess(
        say("How often is a card close to the mean: a 3, 4, 5, 6 or 7?"),
        _within(2),
        percent=True,
        digits=0,
        why=why,
    )


@prediction("02.due")
def _due() -> Guess:
    options = [say("Lower than usual"), say("The same as usual"), say("Higher than usual")]
    return Guess(
        say(
            "You flip three 12s in a row, each from a full, shuffled deck. "
            "On average, the next card will be…"
        ),
        options[1],
        options=options,
        why=say("A shuffled deck has no memory. It holds the same cards as before."),
    )


# Hints that several exercises share.
def _hint_values_alike() -> str:
    return say(
        "You treated every value as equally likely. "
        "Some values have more cards than others: count cards."
    )


def _hint_full_deck() -> str:
    return say("That is the mean of the full deck, and this deck is different.")


def _hint_not_divided() -> str:
    return say("That is the total. Divide it by the number of cards.")


@exercise("02.negative")
def _negative() -> Number:
    one_value = say("That is the chance of one value. Two values are below zero.")
    return Number(
        CARD.at_most(-1),
        wrong={
            Fraction(2, len(DECK)): _hint_values_alike(),
            CARD.at_most(0): say(
                "Did you count the 0s? Zero is not below zero. Check the counts too."
            ),
            CARD[-1]: one_value,
            CARD[-2]: one_value,
            DECK[-2] + DECK[-1]: say(
                "That is the number of cards. A chance is a share: out of how many?"
            ),
        },
        hint=say("Count the cards below zero, then divide by the number of cards in the deck."),
        why=say("When outcomes cannot happen together, their chances add."),
    )


@exercise("02.lost")
def _lost() -> Number:
    left = [card for card in ALL_CARDS if card != -2]
    return Number(
        Fraction(sum(left), len(left)),
        wrong={
            Fraction(sum(left), len(ALL_CARDS)): say(
                "Your total is right, but the deck has fewer cards now."
            ),
            Fraction(sum(ALL_CARDS), len(left)): say(
                "You divide by the right number, but the total has changed too."
            ),
            Fraction(2 * sum(ALL_CARDS) - sum(left), len(left)): say(
                "Mind the sign: does taking away a −2 lower the total, or raise it?"
            ),
            mean(set(left)): _hint_values_alike(),
            CARD.mean: _hint_full_deck(),
        },
        digits=3,
        hint=say("Find the total of the cards that are left, and divide by how many they are."),
        why=say("The best cards are gone, so the mean goes up."),
    )


@exercise("02.spread")
def _spread() -> Number:
    pile = [0, 0, 2, 10]
    not_squared = say("Square each gap before you take the average.")
    sample_sd = say("Average the squares over all four cards. (On a calculator, that is σ, not s.)")
    return Number(
        pstdev(pile),
        wrong={
            pvariance(pile): say("That is the variance. One step is left."),
            mean(abs(card - mean(pile)) for card in pile): not_squared,
            0: not_squared,
            mean(pile): say("That is the mean, the first step. Now find each card’s gap from it."),
            stdev(pile): sample_sd,
            sqrt(len(pile) * pvariance(pile)): sample_sd,
        },
        hint=say(
            "Four steps: the mean, each card’s gap from it, the average of the squared gaps, the "
            "square root."
        ),
        why=say("The 10 makes most of that spread: squaring gives far cards a loud voice."),
    )


def _points(counts: Mapping[int, int]) -> int:
    return sum(value * copies for value, copies in counts.items())


@exercise("02.any_deck")
def _any_deck() -> Function:
    return Function(
        lambda counts: Distribution(counts).mean,
        [{0: 3, 12: 1}, {-2: 1, 5: 2, 9: 7}, {7: 4}, DECK],
        wrong={
            (lambda counts: mean(counts)): _hint_values_alike(),
            (lambda counts: _points(counts) / len(ALL_CARDS)): say(
                "Not every deck has 150 cards. Add up the counts."
            ),
            (lambda counts: _points(counts) / len(counts)): say(
                "len(counts) is the number of different values. You need the number of cards."
            ),
            (lambda counts: CARD.mean): _hint_full_deck(),
            _points: _hint_not_divided(),
        },
        hint=say("Add up value × copies for each value, then divide by the number of cards."),
        why=say("Give it the cards that nobody has seen yet, and you are counting cards."),
    )


@exercise("02.streak")
def _streak() -> Number:
    return Number(
        (10 * 12 + 90 * CARD.mean) / 100,
        wrong={
            CARD.mean: say(
                "That would need the other flips to come out low, to pay you back. "
                "They are ordinary flips."
            ),
            (12 + CARD.mean) / 2: say(
                "The two parts are not the same size: "
                "there are 10 flips in one and 90 in the other."
            ),
            (10 * 12 + 100 * CARD.mean) / 110: say(
                "There are 100 flips in all, and the ten 12s are among them."
            ),
            10 * 12 + 90 * CARD.mean: _hint_not_divided(),
        },
        digits=3,
        hint=say(
            "Add the points that you have to the points that you expect from the other flips. "
            "Then divide."
        ),
        why=say("Bad luck is never paid back. It is only watered down."),
    )


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: your 25 cards.
    """
    return code_box("02", sample)


def _tally(title: str, text: str, cards: list[int]) -> Chart:
    seen = shares(cards, _VALUES)
    chart = Chart(
        title,
        x=say("Value of the card"),
        y=say("Share of the flips"),
        text=text,
        percent=True,
        y_range=(0, max(0.2, 1.05 * max(seen.values()))),
    )
    return chart.bars(seen, name=say("Experiment"))


def flip_cards() -> Control:
    """The share of each value among more and more flips."""

    def draw(count: int, again: int) -> Chart:
        cards = flips(count, SEED + again)
        title = (
            say("With many flips the bars settle: flat, except for −2 and 0")
            if count > 1_000
            else say("With this few flips, luck still shapes the bars")
        )
        first = ", ".join(map(number, cards[:10])) + ", …" * (count > 10)
        return _tally(title, say("You flipped: {cards}", cards=first), cards)

    count = slider(say("Flips"), _SIZES, start=10)
    return control(draw, count=count, again=button(say("Flip new cards")))


def flips_against_chances() -> Control:
    """The same shares, beside the exact chances."""

    def draw(count: int) -> Chart:
        cards = flips(count, SEED)
        gap = max(abs(share - CARD[value]) for value, share in shares(cards, _VALUES).items())
        title = say(
            "After {count} flips, the worst bar misses its chance by {gap} percentage points",
            count=number(count),
            gap=number(100 * gap, 1),
        )
        return _tally(
            title,
            say("The bars are what happened. The diamonds are the chances that we counted."),
            cards,
        ).points(CARD, name=say("Exact"))

    return control(draw, count=slider(say("Flips"), _SIZES[1:], start=1_000))


def _running(title: str, cards: list[int]) -> Chart:
    averages = [total / count for count, total in enumerate(accumulate(cards), 1)]
    shown = sorted({round(len(cards) ** (step / 100)) for step in range(101)})
    early, late = number(averages[9], 2), number(averages[-1], 2)
    chart = Chart(
        title,
        x=say("Flips (each step is ten times more)"),
        y=say("Average so far"),
        text=say(
            "After 10 flips the average is {early}. After {count} it is {late}.",
            early=early,
            late=late,
            count=number(len(cards)),
        ),
        log_x=True,
        y_range=(min(CARD) - 0.5, max(CARD) + 0.5),
    )
    chart.line({count: averages[count - 1] for count in shown})
    return chart.mark(say("mean {mean}", mean=number(CARD.mean, 2)), y=CARD.mean)


def running_average() -> Control:
    """The average so far, flip after flip."""

    def draw(again: int) -> Chart:
        return _running(
            say("The average wanders at first, then settles on the mean"),
            flips(_SIZES[-1], SEED + again),
        )

    return control(draw, again=button(say("Flip new cards")))


def bad_start() -> Control:
    """The same, when the first flips are all 12s."""

    def draw(twelves: int) -> Chart:
        cards = [12] * twelves + flips(_SIZES[-1], SEED)[twelves:]
        return _running(say("A bad start is drowned by the ordinary flips that follow"), cards)

    return control(
        draw, twelves=slider(say("12s in a row at the start"), [0, 3, 30, 300], start=30)
    )


def _within(reach: int) -> Fraction:
    return CARD.expect(lambda value: abs(value - 5) <= reach)


def around_the_mean() -> Control:
    """How many cards lie near the mean."""

    def draw(reach: int) -> Chart:
        near = [value for value in CARD if abs(value - 5) <= reach]
        return Chart(
            say(
                "{share} of the cards are at most {reach} away from 5",
                share=percent(_within(reach)),
                reach=reach,
            ),
            x=say("Value of the card"),
            y=say("Chance"),
            text=say(
                "The orange bars go from {low} to {high}.",
                low=number(near[0]),
                high=number(near[-1]),
            ),
            percent=True,
        ).bars(CARD, highlight=near)

    return control(draw, reach=slider(say("Distance from 5"), range(8), start=1))


def cards_leave() -> Control:
    """The deck without its lowest or its highest cards."""

    def draw(low: int, high: int) -> Chart:
        left = ALL_CARDS[low : len(ALL_CARDS) - high]
        average, copies = Fraction(sum(left), len(left)), Counter(left)
        chart = Chart(
            say(
                "The {count} cards that are left have a mean of {mean}",
                count=len(left),
                mean=number(average, 2),
            ),
            x=say("Value of the card"),
            y=say("Cards not yet seen"),
            text=say("The full deck’s mean is {mean}.", mean=number(CARD.mean, 2)),
            y_range=(0, max(DECK.values()) + 1),
        )
        chart.bars({value: copies[value] for value in _VALUES})
        return chart.mark(say("mean {mean}", mean=number(average, 2)), x=average)

    steps = range(0, 51, 10)
    low, high = say("Lowest cards seen"), say("Highest cards seen")
    return control(draw, low=slider(low, steps, start=20), high=slider(high, steps))
