"""Lesson 02, "What is under this card?": a distribution, its mean and its spread."""

from collections import Counter
from collections.abc import Mapping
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
from cardgrid.classroom.lessons.dealing import CARD, CARDS, COUNTS, flips, shares
from cardgrid.odds import Distribution
from cardgrid.words import number, percent, say

SEED = 2
_SIZES = [1, 10, 100, 1_000, 10_000]
_VALUES = range(min(CARD), max(CARD) + 1)


@prediction("02.likelier")
def _likelier() -> Guess:
    options = [say("lesson02.middling"), say("lesson02.huge"), say("lesson02.same")]
    middling, huge = sum(CARD[value] for value in (4, 5, 6)), CARD.at_least(10)
    answer = options[2 if middling == huge else huge > middling]
    return Guess(
        say("lesson02.likelier"), answer, options=options, why=say("lesson02.likelier_why")
    )


@prediction("02.average")
def _average() -> Guess:
    return Guess(say("lesson02.average"), CARD.mean, digits=2, why=say("lesson02.average_why"))


@prediction("02.near")
def _near() -> Guess:
    why = say("lesson02.near_why")
    return Guess(say("lesson02.near"), _within(2), percent=True, digits=0, why=why)


@prediction("02.due")
def _due() -> Guess:
    options = [say("lesson02.lower"), say("lesson02.usual"), say("lesson02.higher")]
    return Guess(say("lesson02.due"), options[1], options=options, why=say("lesson02.due_why"))


@exercise("02.negative")
def _negative() -> Number:
    return Number(
        CARD.at_most(-1),
        wrong={
            Fraction(2, len(COUNTS)): say("lesson02.values_not_cards"),
            CARD.at_most(0): say("lesson02.zero_not_negative"),
            CARD[-1]: say("lesson02.both_negatives"),
            CARD[-2]: say("lesson02.both_negatives"),
            COUNTS[-2] + COUNTS[-1]: say("lesson02.count_not_chance"),
        },
        hint=say("lesson02.negative_hint"),
        why=say("lesson02.negative_why"),
    )


@exercise("02.lost")
def _lost() -> Number:
    left = [card for card in CARDS if card != -2]
    return Number(
        Fraction(sum(left), len(left)),
        wrong={
            Fraction(sum(left), len(CARDS)): say("lesson02.fewer_cards"),
            Fraction(sum(CARDS), len(left)): say("lesson02.other_total"),
            Fraction(2 * sum(CARDS) - sum(left), len(left)): say("lesson02.minus_minus"),
            mean(set(left)): say("lesson02.values_not_cards"),
            CARD.mean: say("lesson02.full_deck"),
        },
        hint=say("lesson02.lost_hint"),
        why=say("lesson02.lost_why"),
    )


@exercise("02.spread")
def _spread() -> Number:
    pile = [0, 0, 2, 10]
    return Number(
        pstdev(pile),
        wrong={
            pvariance(pile): say("lesson02.take_root"),
            mean(abs(card - mean(pile)) for card in pile): say("lesson02.square_first"),
            0: say("lesson02.square_first"),
            mean(pile): say("lesson02.that_is_mean"),
            stdev(pile): say("lesson02.divide_by_four"),
            sqrt(len(pile) * pvariance(pile)): say("lesson02.divide_by_four"),
        },
        hint=say("lesson02.spread_hint"),
        why=say("lesson02.spread_why"),
    )


def _points(counts: Mapping[int, int]) -> int:
    return sum(value * copies for value, copies in counts.items())


@exercise("02.any_deck")
def _any_deck() -> Function:
    return Function(
        lambda counts: Distribution(counts).mean,
        [{0: 3, 12: 1}, {-2: 1, 5: 2, 9: 7}, {7: 4}, COUNTS],
        wrong={
            (lambda counts: mean(counts)): say("lesson02.values_not_cards"),
            (lambda counts: _points(counts) / len(CARDS)): say("lesson02.not_150"),
            (lambda counts: _points(counts) / len(counts)): say("lesson02.len_of_dict"),
            (lambda counts: CARD.mean): say("lesson02.full_deck"),
            _points: say("lesson02.that_is_total"),
        },
        hint=say("lesson02.any_deck_hint"),
        why=say("lesson02.any_deck_why"),
    )


@exercise("02.streak")
def _streak() -> Number:
    return Number(
        (10 * 12 + 90 * CARD.mean) / 100,
        wrong={
            CARD.mean: say("lesson02.no_payback"),
            (12 + CARD.mean) / 2: say("lesson02.unequal_parts"),
            (10 * 12 + 100 * CARD.mean) / 110: say("lesson02.ninety_more"),
            10 * 12 + 90 * CARD.mean: say("lesson02.that_is_total"),
        },
        digits=3,
        hint=say("lesson02.streak_hint"),
        why=say("lesson02.streak_why"),
    )


def _tally(title: str, text: str, cards: list[int]) -> Chart:
    seen = shares(cards, _VALUES)
    chart = Chart(
        title,
        x=say("dealing.value"),
        y=say("lesson02.share"),
        text=text,
        percent=True,
        y_range=(0, max(0.2, 1.05 * max(seen.values()))),
    )
    return chart.bars(seen, name=say("dealing.experiment"))


def flip_cards() -> Control:
    """The share of each value among more and more flips."""

    def draw(count: int, again: int) -> Chart:
        cards = flips(count, SEED + again)
        title = say("lesson02.settled" if count > 1_000 else "lesson02.jumpy")
        first = ", ".join(map(number, cards[:10])) + ", …" * (count > 10)
        return _tally(title, say("lesson02.you_flipped", cards=first), cards)

    count = slider(say("lesson02.flips"), _SIZES, start=10)
    return control(draw, count=count, again=button(say("lesson02.again")))


def flips_against_chances() -> Control:
    """The same shares, beside the exact chances."""

    def draw(count: int) -> Chart:
        cards = flips(count, SEED)
        gap = max(abs(share - CARD[value]) for value, share in shares(cards, _VALUES).items())
        title = say("lesson02.gap", count=number(count), gap=number(100 * gap, 1))
        return _tally(title, say("lesson02.gap_text"), cards).points(
            CARD, name=say("dealing.exact")
        )

    return control(draw, count=slider(say("lesson02.flips"), _SIZES[1:], start=1_000))


def _running(title: str, cards: list[int]) -> Chart:
    averages = [total / count for count, total in enumerate(accumulate(cards), 1)]
    shown = sorted({round(len(cards) ** (step / 100)) for step in range(101)})
    early, late = number(averages[9], 2), number(averages[-1], 2)
    chart = Chart(
        title,
        x=say("lesson02.flips_log"),
        y=say("lesson02.so_far"),
        text=say("lesson02.running_text", early=early, late=late, count=number(len(cards))),
        log_x=True,
        y_range=(min(CARD) - 0.5, max(CARD) + 0.5),
    )
    chart.line({count: averages[count - 1] for count in shown})
    return chart.mark(say("dealing.mean", mean=number(CARD.mean, 2)), y=CARD.mean)


def running_average() -> Control:
    """The average so far, flip after flip."""

    def draw(again: int) -> Chart:
        return _running(say("lesson02.running"), flips(_SIZES[-1], SEED + again))

    return control(draw, again=button(say("lesson02.again")))


def bad_start() -> Control:
    """The same, when the first flips are all 12s."""

    def draw(twelves: int) -> Chart:
        cards = [12] * twelves + flips(_SIZES[-1], SEED)[twelves:]
        return _running(say("lesson02.swamped"), cards)

    return control(draw, twelves=slider(say("lesson02.twelves"), [0, 3, 30, 300], start=30))


def _within(reach: int) -> Fraction:
    return CARD.expect(lambda value: abs(value - 5) <= reach)


def around_the_mean() -> Control:
    """How many cards lie near the mean."""

    def draw(reach: int) -> Chart:
        near = [value for value in CARD if abs(value - 5) <= reach]
        return Chart(
            say("lesson02.reach_title", share=percent(_within(reach)), reach=reach),
            x=say("dealing.value"),
            y=say("dealing.chance"),
            text=say("lesson02.reach_text", low=number(near[0]), high=number(near[-1])),
            percent=True,
        ).bars(CARD, highlight=near)

    return control(draw, reach=slider(say("lesson02.reach"), range(8), start=1))


def cards_leave() -> Control:
    """The deck without its lowest or its highest cards."""

    def draw(low: int, high: int) -> Chart:
        left = CARDS[low : len(CARDS) - high]
        average, copies = Fraction(sum(left), len(left)), Counter(left)
        chart = Chart(
            say("lesson02.left_title", count=len(left), mean=number(average, 2)),
            x=say("dealing.value"),
            y=say("lesson02.copies"),
            text=say("lesson02.left_text", mean=number(CARD.mean, 2)),
            y_range=(0, max(COUNTS.values()) + 1),
        )
        chart.bars({value: copies[value] for value in _VALUES})
        return chart.mark(say("dealing.mean", mean=number(average, 2)), x=average)

    steps = range(0, 51, 10)
    low, high = say("lesson02.low_gone"), say("lesson02.high_gone")
    return control(draw, low=slider(low, steps, start=20), high=slider(high, steps))
