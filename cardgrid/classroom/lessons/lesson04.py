"""Lesson 04, "Is my deal bad?": sums, linearity and the normal approximation."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import NormalDist

from cardgrid.classroom import (
    Chart,
    Guess,
    Number,
    button,
    choice,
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
    GRID_SIZE,  # twelve cards
    deals,  # deals(count, seed): so many grids, each from a full deck
    shares,  # shares(results, values): the share of the results that each value has
)
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.display import card_scene, still
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution, grid_total

__all__ = [
    "Peek",
    "a_bell_appears",
    "class_code",
    "deal_grids",
    "each_place",
    "fresh_deal",
    "growing_spread",
    "my_seed",
    "place_my_deal",
    "the_bell_fails",
]

SEED = 4
_TOTALS = range(10, 116)
_BLANK = "? ? ? ? / ? ? ? ? / ? ? ? ?"


def _table(mine: str) -> Position:
    """A table at which only `mine` is seen: a spare card starts the discard pile."""
    return Position([mine, _BLANK], discard=[13], rules=Rules(deck={**DECK, 13: 1}))


def fresh_deal() -> Position:
    """Two face-down grids, with all 150 cards unseen."""
    return _table(_BLANK)


class Peek:
    """Two deals with every card turned up, which no position allows before a round's end.

    Args:
        mine: your twelve cards, row by row, with " / " between rows.
        theirs: your rival's.
    """

    def __init__(self, mine: str, theirs: str) -> None:
        self._position = Position([mine, theirs], discard=[6], closer=0)

    def __repr__(self) -> str:
        return "\n".join(map(str, self._position.grids))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        scene = card_scene.cards(self._position, [say("You"), say("Your rival")])
        scene["seats"] = [seat | {"tag": "", "total": ""} for seat in scene["seats"]]
        picture = still.picture(scene | {"headline": say("The deal, before any move.")})
        return {"text/plain": repr(self), **picture}


@cache
def _score(grid: str = _BLANK) -> Distribution:
    return grid_total(_table(grid), 0)


@cache
def _ways(cards: int) -> Counter[int]:
    """In how many ways so many cards, each put back, make each total."""
    if not cards:
        return Counter([0])
    ways: Counter[int] = Counter()
    for total, count in _ways(cards - 1).items():
        ways.update({total + value: count * copies for value, copies in DECK.items()})
    return ways


@prediction("04.worse")
def _worse() -> Guess:
    why = say("By the end of the lesson you will have found that number in three different ways.")
    return Guess(
        say("How often is a deal this bad: a total of 80 or more?"),
        _score().at_least(80),
        percent=True,
        digits=0,
        why=why,
    )


@prediction("04.spread")
def _spread() -> Guess:
    question = say(
        "One card has a standard deviation of {sd}. "
        "What is the standard deviation of a grid’s total?",
        sd=number(CARD.sd, 1),
    )
    why = say(
        "Twelve times one card’s would be {sd}. The real spread is far smaller.",
        sd=number(GRID_SIZE * CARD.sd),
    )
    return Guess(question, _score().sd, digits=0, why=why)


# Hints that several exercises share.
def _hint_sds_added() -> str:
    return say("Standard deviations don’t add. Add the variances, then take the square root.")


def _hint_other_side() -> str:
    return say("That is the other side of the bell. cdf(x) is the area to the left of x.")


@exercise("04.mean")
def _mean() -> Number:
    showing = [12, 7, 0, -1, 3]
    down = GRID_SIZE - len(showing)
    miscounted = say(
        "How many of the twelve cards are still face down? Each of those counts as the mean."
    )
    return Number(
        sum(showing) + down * Fraction("5.07"),
        wrong={
            sum(showing): say("That is only what shows. The face-down cards count too."),
            down * CARD.mean: say("That is only the face-down cards. Add what shows."),
            GRID_SIZE * CARD.mean: say(
                "That is the mean before you saw anything. "
                "A face-up card counts for just what it shows."
            ),
            sum(showing) + GRID_SIZE * CARD.mean: miscounted,
            sum(showing) + CARD.mean: miscounted,
            sum(map(abs, showing)) + down * CARD.mean: say("Look at the −1 again."),
        },
        also=[sum(showing) + down * CARD.mean],  # the question rounds the mean
        hint=say("Add up the face-up cards. Then add one mean for each face-down card."),
        why=say("You can do that sum in your head at any moment of a game."),
    )


@exercise("04.nine")
def _nine() -> Number:
    sd = round(CARD.sd, 2)  # as the question gives it
    variance = say("That is the variance. One step is left.")
    return Number(
        3 * sd,
        wrong={
            9 * sd: _hint_sds_added(),
            9 * sd**2: variance,
            9 * CARD.variance: variance,
            sqrt(9 * sd): say("Square the standard deviation first, to get one card’s variance."),
            sd / 3: say(
                "That is the spread of their average. A total varies more than one card does."
            ),
            9 * CARD.mean: say("That is the mean of the total. We want its spread."),
        },
        also=[3 * CARD.sd],
        hint=say("Find one card’s variance, then the variance of nine, then the square root."),
        why=say("Nine times the cards, but only three times the spread."),
    )


@exercise("04.z")
def _z() -> Number:
    gap, sd = 40 - GRID_SIZE * CARD.mean, round(_score().sd, 1)  # as the question gives it
    gap_in_points = say("That is the gap in points. How many standard deviations is it?")
    return Number(
        gap / sd,
        wrong={
            -gap / sd: say("The size is right. Is 40 above the mean or below it?"),
            gap: gap_in_points,
            -gap: gap_in_points,
            gap / sd**2: say("Divide by the standard deviation, not the variance."),
            gap / CARD.sd: say("You divided by one card’s standard deviation. Use the grid’s."),
            40 / sd: say("Take away the mean before you divide."),
        },
        also=[gap / _score().sd],
        hint=say("Take the mean away from the total, then divide by the standard deviation."),
        why=say("Low is good, so that is a lucky deal: a little more unusual than your 80 was."),
    )


@exercise("04.low")
def _low() -> Number:
    bell = NormalDist(float(GRID_SIZE * CARD.mean), _score().sd)
    rounded = NormalDist(bell.mean, round(bell.stdev, 1))  # as the question gives it
    return Number(
        bell.cdf(50.5),
        wrong={
            1 - bell.cdf(50.5): _hint_other_side(),
            1 - bell.cdf(49.5): _hint_other_side(),
            1 - bell.cdf(50): _hint_other_side(),
            bell.cdf(50): say("Nearly! That cuts the bar for 50 in half. Where does that bar end?"),
            bell.cdf(49.5): say("That leaves out the bar for 50, and “50 or less” includes it."),
            bell.pdf(50): say(
                "That is the chance of exactly 50. Use cdf to get all the lower totals too."
            ),
        },
        also=[rounded.cdf(50.5), NormalDist().cdf(round(rounded.zscore(50.5), 2))],  # or a table
        hint=say("Use bell.cdf, and cut at the right-hand edge of the bar for 50."),
        why=say("The exact chance is {exact}.", exact=percent(_score().at_most(50), 1)),
    )


@exercise("04.behind")
def _behind() -> Number:
    def tail(sd: float, cut: float) -> float:
        return 1 - NormalDist(0, sd).cdf(cut)

    sd = round(_score().sd, 1)  # as the question gives it
    both, cuts = sqrt(2) * sd, (19.5, 20)  # the question does not ask for the half point
    one_grid = say("You used the spread of one grid. Your rival’s total varies too.")
    two_tails = say("That also counts the deals in which your rival is 20 above you.")
    return Number(
        tail(both, cuts[0]),
        wrong={
            **{tail(sd, cut): one_grid for cut in cuts},
            **{tail(2 * sd, cut): _hint_sds_added() for cut in cuts},
            **{2 * tail(both, cut): two_tails for cut in cuts},
            **{1 - tail(both, cut): _hint_other_side() for cut in cuts},
            0: say(
                "Did you subtract the variances? A second uncertain total makes the gap more "
                "uncertain, not less."
            ),
        },
        also=[tail(sqrt(2) * one, cut) for one in (sd, _score().sd) for cut in cuts],
        hint=say(
            "The gap between the two totals follows a bell too. What are its mean and its variance?"
        ),
        why=say("Variances add even when you subtract. A big gap at the deal is quite ordinary."),
    )


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: the totals of your 25 deals.
    """
    return code_box("04", sample)


def _chart(title: str, text: str, y: str = "", top: float | None = None) -> Chart:
    x, y = say("Total of the cards"), y or say("Chance")
    return Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, top) if top else None)


def _with_bell(chart: Chart, exact: Distribution, totals: range) -> Chart:
    bell = NormalDist(float(exact.mean), exact.sd)
    chart.bars({total: exact[total] for total in totals}, name=say("Exact"))
    return chart.line({total: bell.pdf(total) for total in totals}, name=say("Normal curve"))


def deal_grids() -> Control:
    """The totals of more and more deals."""

    def draw(count: int, again: int) -> Chart:
        totals = [sum(grid) for grid in deals(count, SEED + again)]
        low, high, bad = min(totals), max(totals), sum(total >= 80 for total in totals)
        title = say(
            "Of {count} deals, {bad} came to 80 or more", count=number(count), bad=number(bad)
        )
        text = say(
            "The best total was {low} and the worst was {high}. The orange bars are 80 and above.",
            low=number(low),
            high=number(high),
        )
        shown = range(min(low, _TOTALS[0]), max(high, _TOTALS[-1]) + 1)
        chart = _chart(title, text, say("Share of the deals"))
        return chart.bars(shares(totals, shown), highlight=range(80, shown.stop))

    count = slider(say("Deals"), [10, 100, 1_000, 5_000], start=1_000)
    return control(draw, count=count, again=button(say("Deal again")))


def each_place() -> Control:
    """The average card at each place of the deal."""

    def draw(count: int) -> Chart:
        places = zip(*deals(5_000, SEED)[:count], strict=True)
        averages = {place: sum(cards) / count for place, cards in enumerate(places, 1)}
        low, high = number(min(averages.values()), 2), number(max(averages.values()), 2)
        chart = Chart(
            say("First or last, each card averages between {low} and {high}", low=low, high=high),
            x=say("Place in the deal"),
            y=say("Average card"),
            text=say(
                "The twelve bars add up to {total}, which is the average total of these deals.",
                total=number(sum(averages.values()), 1),
            ),
            y_range=(0, 9),
        )
        return chart.bars(averages).mark(say("mean {mean}", mean=number(CARD.mean, 2)), y=CARD.mean)

    return control(draw, count=slider(say("Deals"), [10, 100, 1_000, 5_000], start=100))


def growing_spread() -> Control:
    """Twelve different cards, against one card counted twelve times, and all between."""

    def draw(cards: int) -> Chart:
        times = GRID_SIZE // cards
        total = Distribution({times * value: ways for value, ways in _ways(cards).items()})
        title = say(
            "The more separate cards, the less spread: the sd is {sd}", sd=number(total.sd, 1)
        )
        text = say(
            "Separate cards: {cards}. Copies of each: {times}. The mean stays at {mean}. "
            "Each card comes from a full deck.",
            cards=cards,
            times=times,
            mean=number(total.mean, 1),
        )
        chart = _chart(title, text)
        return chart.bars(
            {x: total[x] for x in range(GRID_SIZE * min(ALL_CARDS), GRID_SIZE * max(ALL_CARDS) + 1)}
        )

    return control(draw, cards=slider(say("Separate cards"), [1, 2, 3, 4, 6, 12]))


def a_bell_appears() -> Control:
    """The total of a few cards, beside the normal curve."""

    def draw(cards: int) -> Chart:
        total = Distribution(_ways(cards))
        shape = (
            say("One card is nothing like a bell")
            if cards == 1
            else say("Two cards already make a peak")
            if cards == 2
            else say("From three cards on, the total is close to a bell")
        )
        text = say(
            "Bars and curve have the same mean, {mean}, and the same sd, {sd}. "
            "Each card comes from a full deck.",
            mean=number(total.mean, 1),
            sd=number(total.sd, 1),
        )
        return _with_bell(_chart(shape, text), total, range(min(total) - 3, max(total) + 4))

    return control(draw, cards=slider(say("Cards added up"), [1, 2, 3, 4, 6, 12]))


def place_my_deal() -> Control:
    """A total, placed on the exact distribution."""

    def draw(total: int) -> Chart:
        score = _score()
        title = say(
            "{share} of deals are as bad as {total}, or worse",
            total=total,
            share=percent(score.at_least(total), 1),
        )
        chart = _chart(
            title,
            say(
                "The blue bars, to the left, are the better deals: {share} in all.",
                share=percent(score.at_most(total - 1), 1),
            ),
        )
        chart.bars({x: score[x] for x in _TOTALS}, highlight=range(total, _TOTALS.stop))
        return chart.mark(say("your deal"), x=total)

    return control(draw, total=slider(say("Your total"), range(20, 106), start=80))


def the_bell_fails() -> Control:
    """Grids with few cards face down, where the bell fits less and less."""
    grids = {
        say("Six face down"): "12 ? 0 ? / 3 ? ? 1 / ? -1 ? 2",
        say("One face down"): "12 1 0 3 / 3 0 2 1 / ? -1 1 2",
        say("One, under two 12s"): "12 1 0 3 / 12 0 2 1 / ? -1 1 2",
    }

    def draw(grid: str) -> Chart:
        score = _score(grid)
        bell, totals = (
            NormalDist(float(score.mean), score.sd),
            range(min(score) - 3, max(score) + 4),
        )
        gap = max(abs(bell.cdf(total + 0.5) - score.at_most(total)) for total in totals)
        title = say(
            "For “this total or less”, the bell is out by up to {gap} percentage points",
            gap=number(100 * gap, 1),
        )
        return _with_bell(
            _chart(
                title, say("Your grid, row by row: {grid}. No other card has been seen.", grid=grid)
            ),
            score,
            totals,
        )

    return control(draw, grid=choice(say("Your grid"), grids, start=[*grids.values()][2]))
