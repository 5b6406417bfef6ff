"""Lesson 04, "Is my deal bad?": sums, linearity and the normal approximation."""

from collections import Counter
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
from cardgrid.classroom.lessons.dealing import CARD, CARDS, COUNTS, GRID, deals, shares
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.odds import Distribution, grid_total
from cardgrid.widgets import still, view
from cardgrid.words import number, percent, say

SEED = 4
_TOTALS = range(10, 116)
_BLANK = "? ? ? ? / ? ? ? ? / ? ? ? ?"


def _table(mine: str) -> Position:
    """A table at which only `mine` is seen: a spare card starts the discard pile."""
    return Position([mine, _BLANK], discard=[13], rules=Rules(deck={**COUNTS, 13: 1}))


def fresh_deal() -> Position:
    """Two face-down grids, with all 150 cards unseen."""
    return _table(_BLANK)


class Peek:
    """Two deals with every card turned up, which no position allows before a round's end."""

    def __init__(self, mine: str, theirs: str) -> None:
        self._position = Position([mine, theirs], discard=[6], closer=0)

    def __repr__(self) -> str:
        return "\n".join(map(str, self._position.grids))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        scene = view.cards(self._position, [say("lesson04.you"), say("lesson04.rival")])
        scene["seats"] = [seat | {"tag": "", "total": ""} for seat in scene["seats"]]
        picture = still.picture(scene | {"headline": say("lesson04.peek")})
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
        ways.update({total + value: count * copies for value, copies in COUNTS.items()})
    return ways


@prediction("04.worse")
def _worse() -> Guess:
    why = say("lesson04.worse_why")
    return Guess(say("lesson04.worse"), _score().at_least(80), percent=True, digits=0, why=why)


@prediction("04.spread")
def _spread() -> Guess:
    question = say("lesson04.spread", sd=number(CARD.sd, 1))
    why = say("lesson04.spread_why", sd=number(GRID * CARD.sd))
    return Guess(question, _score().sd, digits=0, why=why)


@exercise("04.mean")
def _mean() -> Number:
    showing = [12, 7, 0, -1, 3]
    down = GRID - len(showing)
    return Number(
        sum(showing) + down * Fraction("5.07"),
        wrong={
            sum(showing): say("lesson04.add_hidden"),
            down * CARD.mean: say("lesson04.add_showing"),
            GRID * CARD.mean: say("lesson04.known_cards"),
            sum(showing) + GRID * CARD.mean: say("lesson04.how_many_down"),
            sum(showing) + CARD.mean: say("lesson04.how_many_down"),
            sum(map(abs, showing)) + down * CARD.mean: say("lesson04.minus_one"),
        },
        within=0.03,
        hint=say("lesson04.mean_hint"),
        why=say("lesson04.mean_why"),
    )


@exercise("04.nine")
def _nine() -> Number:
    sd = round(CARD.sd, 2)  # as the question gives it
    return Number(
        3 * sd,
        wrong={
            9 * sd: say("lesson04.variances_add"),
            9 * sd**2: say("lesson04.take_root"),
            9 * CARD.variance: say("lesson04.take_root"),
            sqrt(9 * sd): say("lesson04.square_first"),
            sd / 3: say("lesson04.total_not_average"),
            9 * CARD.mean: say("lesson04.that_is_mean"),
        },
        within=0.1,
        hint=say("lesson04.nine_hint"),
        why=say("lesson04.nine_why"),
    )


@exercise("04.z")
def _z() -> Number:
    gap, sd = 40 - GRID * CARD.mean, _score().sd
    return Number(
        gap / sd,
        wrong={
            -gap / sd: say("lesson04.sign"),
            gap: say("lesson04.in_points"),
            -gap: say("lesson04.in_points"),
            gap / sd**2: say("lesson04.not_variance"),
            gap / CARD.sd: say("lesson04.grid_sd"),
            40 / sd: say("lesson04.from_mean"),
        },
        within=0.01,
        hint=say("lesson04.z_hint"),
        why=say("lesson04.z_why"),
    )


@exercise("04.low")
def _low() -> Number:
    bell = NormalDist(float(GRID * CARD.mean), _score().sd)
    return Number(
        bell.cdf(50.5),
        wrong={
            1 - bell.cdf(50.5): say("lesson04.other_side"),
            1 - bell.cdf(49.5): say("lesson04.other_side"),
            1 - bell.cdf(50): say("lesson04.other_side"),
            bell.cdf(50): say("lesson04.half_bar"),
            bell.cdf(49.5): say("lesson04.whole_bar"),
            bell.pdf(50): say("lesson04.one_bar"),
        },
        within=0.001,
        hint=say("lesson04.low_hint"),
        why=say("lesson04.low_why", exact=percent(_score().at_most(50), 1)),
    )


@exercise("04.behind")
def _behind() -> Number:
    def tail(sd: float) -> float:
        return 1 - NormalDist(0, sd).cdf(19.5)

    sd = _score().sd
    return Number(
        tail(sqrt(2) * sd),
        wrong={
            tail(sd): say("lesson04.both_vary"),
            tail(2 * sd): say("lesson04.variances_add"),
            2 * tail(sqrt(2) * sd): say("lesson04.one_side"),
            1 - tail(sqrt(2) * sd): say("lesson04.other_side"),
            0: say("lesson04.never_subtract"),
        },
        within=0.008,  # with or without the half point
        hint=say("lesson04.behind_hint"),
        why=say("lesson04.behind_why"),
    )


def _chart(title: str, text: str, y: str = "", top: float | None = None) -> Chart:
    x, y = say("lesson04.total"), y or say("dealing.chance")
    return Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, top) if top else None)


def _with_bell(chart: Chart, exact: Distribution, totals: range) -> Chart:
    bell = NormalDist(float(exact.mean), exact.sd)
    chart.bars({total: exact[total] for total in totals}, name=say("dealing.exact"))
    return chart.line({total: bell.pdf(total) for total in totals}, name=say("lesson04.bell"))


def deal_grids() -> Control:
    """The totals of more and more deals."""

    def draw(count: int, again: int) -> Chart:
        totals = [sum(grid) for grid in deals(count, SEED + again)]
        low, high, bad = min(totals), max(totals), sum(total >= 80 for total in totals)
        title = say("lesson04.dealt", count=number(count), bad=number(bad))
        text = say("lesson04.dealt_text", low=number(low), high=number(high))
        shown = range(min(low, _TOTALS[0]), max(high, _TOTALS[-1]) + 1)
        chart = _chart(title, text, say("dealing.share_of_deals"))
        return chart.bars(shares(totals, shown), highlight=range(80, shown.stop))

    count = slider(say("dealing.deals"), [10, 100, 1_000, 5_000], start=1_000)
    return control(draw, count=count, again=button(say("dealing.deal_again")))


def each_place() -> Control:
    """The average card at each place of the deal."""

    def draw(count: int) -> Chart:
        places = zip(*deals(5_000, SEED)[:count], strict=True)
        averages = {place: sum(cards) / count for place, cards in enumerate(places, 1)}
        low, high = number(min(averages.values()), 2), number(max(averages.values()), 2)
        chart = Chart(
            say("lesson04.places", low=low, high=high),
            x=say("lesson04.place"),
            y=say("lesson04.average"),
            text=say("lesson04.places_text", total=number(sum(averages.values()), 1)),
            y_range=(0, 9),
        )
        return chart.bars(averages).mark(
            say("dealing.mean", mean=number(CARD.mean, 2)), y=CARD.mean
        )

    return control(draw, count=slider(say("dealing.deals"), [10, 100, 1_000, 5_000], start=100))


def growing_spread() -> Control:
    """Twelve different cards, against one card counted twelve times, and all between."""

    def draw(cards: int) -> Chart:
        times = GRID // cards
        total = Distribution({times * value: ways for value, ways in _ways(cards).items()})
        title = say("lesson04.spread_title", sd=number(total.sd, 1))
        text = say("lesson04.spread_text", cards=cards, times=times, mean=number(total.mean, 1))
        chart = _chart(title, text)
        return chart.bars({x: total[x] for x in range(GRID * min(CARDS), GRID * max(CARDS) + 1)})

    return control(draw, cards=slider(say("lesson04.different"), [1, 2, 3, 4, 6, 12]))


def a_bell_appears() -> Control:
    """The total of a few cards, beside the normal curve."""

    def draw(cards: int) -> Chart:
        total = Distribution(_ways(cards))
        shape = say(
            "lesson04.flat" if cards == 1 else "lesson04.tent" if cards == 2 else "lesson04.round"
        )
        text = say("lesson04.bell_text", mean=number(total.mean, 1), sd=number(total.sd, 1))
        return _with_bell(_chart(shape, text), total, range(min(total) - 3, max(total) + 4))

    return control(draw, cards=slider(say("lesson04.cards"), [1, 2, 3, 4, 6, 12]))


def place_my_deal() -> Control:
    """A total, placed on the exact distribution."""

    def draw(total: int) -> Chart:
        score = _score()
        title = say("lesson04.placed", total=total, share=percent(score.at_least(total), 1))
        chart = _chart(
            title, say("lesson04.placed_text", share=percent(score.at_most(total - 1), 1))
        )
        chart.bars({x: score[x] for x in _TOTALS}, highlight=range(total, _TOTALS.stop))
        return chart.mark(say("lesson04.your_deal"), x=total)

    return control(draw, total=slider(say("lesson04.your_total"), range(20, 106), start=80))


def the_bell_fails() -> Control:
    """Grids with few cards face down, where the bell fits less and less."""
    grids = {
        say("lesson04.six_down"): "12 ? 0 ? / 3 ? ? 1 / ? -1 ? 2",
        say("lesson04.one_down"): "12 1 0 3 / 3 0 2 1 / ? -1 1 2",
        say("lesson04.pair"): "12 1 0 3 / 12 0 2 1 / ? -1 1 2",
    }

    def draw(grid: str) -> Chart:
        score = _score(grid)
        bell, totals = (
            NormalDist(float(score.mean), score.sd),
            range(min(score) - 3, max(score) + 4),
        )
        gap = max(abs(bell.cdf(total + 0.5) - score.at_most(total)) for total in totals)
        title = say("lesson04.fit", gap=number(100 * gap, 1))
        return _with_bell(_chart(title, say("lesson04.fit_text", grid=grid)), score, totals)

    return control(draw, grid=choice(say("lesson04.your_grid"), grids, start=[*grids.values()][2]))
