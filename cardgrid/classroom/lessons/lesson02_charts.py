"""The controls of lesson 02."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate

from cardgrid.classroom import Chart, button, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
    flips,  # flips(count, seed): so many cards, each from a full deck
    shares,  # shares(results, values): the share of the results that each value has
)
from cardgrid.i18n import number, percent, say

SEED = 2
_SIZES = [1, 10, 100, 1_000, 10_000]
_VALUES = range(min(CARD), max(CARD) + 1)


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
    """The same shares, beside the exact probabilities."""

    def draw(count: int) -> Chart:
        cards = flips(count, SEED)
        gap = max(abs(share - CARD[value]) for value, share in shares(cards, _VALUES).items())
        title = say(
            "After {count} flips, the worst bar misses its probability by {gap} percentage points",
            count=number(count),
            gap=number(100 * gap, 1),
        )
        return _tally(
            title,
            say("The bars are what happened. The diamonds are the probabilities that we counted."),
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
        y=say("Mean so far"),
        text=say(
            "After 10 flips the mean is {early}. After {count} it is {late}.",
            early=early,
            late=late,
            count=number(len(cards)),
        ),
        log_x=True,
        y_range=(min(CARD) - 0.5, max(CARD) + 0.5),
    )
    chart.line({count: averages[count - 1] for count in shown})
    return chart.mark(f"E(X) ≈ {number(CARD.mean, 2)}", y=CARD.mean)


def running_average() -> Control:
    """The mean so far, flip after flip."""

    def draw(again: int) -> Chart:
        return _running(
            say("The mean wanders at first, then settles on the expected value"),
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


def within(reach: int) -> Fraction:
    """The probability that a card is at most `reach` away from 5."""
    return CARD.expect(lambda value: abs(value - 5) <= reach)


def around_the_mean() -> Control:
    """How many cards lie near the mean."""

    def draw(reach: int) -> Chart:
        near = [value for value in CARD if abs(value - 5) <= reach]
        return Chart(
            say(
                "{share} of the cards are at most {reach} away from 5",
                share=percent(within(reach)),
                reach=reach,
            ),
            x=say("Value of the card"),
            y=say("Probability"),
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


def up_to() -> Control:
    """P(X ≤ x), from which the median and the quartiles are read."""

    def draw(top: int) -> Chart:
        below = [value for value in CARD if value <= top]
        return Chart(
            say(
                "{share} of the cards are {top} or less",
                share=percent(CARD.at_most(top), 1),
                top=number(top),
            ),
            x=say("Value of the card"),
            y=say("Probability"),
            text=say(
                "The orange bars add up to P(X ≤ {top}) = {cards}/{all}.",
                top=number(top),
                cards=int(CARD.at_most(top) * len(ALL_CARDS)),
                all=len(ALL_CARDS),
            ),
            percent=True,
        ).bars(CARD, highlight=below)

    return control(draw, top=slider(say("Up to"), _VALUES, start=0))
