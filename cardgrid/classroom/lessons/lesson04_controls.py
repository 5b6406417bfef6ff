"""The pictures and controls of lesson 04."""

from statistics import NormalDist

from cardgrid.classroom import Chart, button, choice, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.card_sums import exact_sum, independent_sum
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,
    CARD,
    GRID_SIZE,
    deals,
    only_seen,
    shares,
)
from cardgrid.display import card_scene, still
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution, grid_total

SEED = 4
_SUMS = range(10, 116)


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


def _chart(title: str, text: str, *, x: str = "", y: str = "") -> Chart:
    x, y = x or say("Sum of the cards"), y or say("Probability")
    return Chart(title, x=x, y=y, text=text, percent=True)


def _with_bell(chart: Chart, exact: Distribution, totals: range) -> Chart:
    bell = NormalDist(float(exact.mean), exact.sd)
    chart.bars({total: exact[total] for total in totals}, name=say("Exact"))
    return chart.line({total: bell.pdf(total) for total in totals}, name=say("Normal curve"))


def deal_grids() -> Control:
    """The sums of more and more deals."""

    def draw(count: int, again: int) -> Chart:
        totals = [sum(grid) for grid in deals(count, SEED + again)]
        low, high, bad = min(totals), max(totals), sum(total >= 80 for total in totals)
        title = say(
            "Of {count} deals, {bad} came to 80 or more", count=number(count), bad=number(bad)
        )
        text = say(
            "The best sum was {low} and the worst was {high}. The orange bars are 80 and above.",
            low=number(low),
            high=number(high),
        )
        shown = range(min(low, _SUMS[0]), max(high, _SUMS[-1]) + 1)
        chart = _chart(title, text, y=say("Share of the deals"))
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
            say(
                "First or last, each place has a mean between {low} and {high}", low=low, high=high
            ),
            x=say("Place in the deal"),
            y=say("Mean of the cards"),
            text=say(
                "The twelve bars add up to {points}, which is the mean sum of these deals.",
                points=number(sum(averages.values()), 1),
            ),
            y_range=(0, 9),
        )
        return chart.bars(averages).mark(f"E(X) = {number(CARD.mean, 2)}", y=CARD.mean)

    return control(draw, count=slider(say("Deals"), [10, 100, 1_000, 5_000], start=100))


def growing_spread() -> Control:
    """Twelve different cards, against one card counted twelve times, and all between."""

    def draw(cards: int) -> Chart:
        times = GRID_SIZE // cards
        total = independent_sum([times * card for card in ALL_CARDS], cards)
        title = say(
            "The more separate cards, the narrower the sum: σ = {sd}", sd=number(total.sd, 1)
        )
        text = say(
            "Separate cards: {cards}. Copies of each: {times}. The expected value stays at {mean}. "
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
    """The sum of a few cards, beside the normal curve."""

    def draw(cards: int) -> Chart:
        total = independent_sum(ALL_CARDS, cards)
        shape = (
            say("One card is nothing like a bell")
            if cards == 1
            else say("Two cards already make a peak")
            if cards == 2
            else say("From three cards on, the sum is close to a bell")
        )
        text = say(
            "Bars and curve have the same expected value, {mean}, and the same σ, {sd}. "
            "Each card comes from a full deck.",
            mean=number(total.mean, 1),
            sd=number(total.sd, 1),
        )
        return _with_bell(_chart(shape, text), total, range(min(total) - 3, max(total) + 4))

    return control(draw, cards=slider(say("Cards added up"), [1, 2, 3, 4, 6, 12]))


def place_my_deal() -> Control:
    """A sum, placed on the exact distribution."""

    def draw(total: int) -> Chart:
        sums = exact_sum()
        title = say(
            "{share} of deals are as bad as {total}, or worse",
            total=total,
            share=percent(sums.at_least(total), 1),
        )
        chart = _chart(
            title,
            say(
                "The blue bars, to the left, are the better deals: {share} in all.",
                share=percent(sums.at_most(total - 1), 1),
            ),
        )
        chart.bars({x: sums[x] for x in _SUMS}, highlight=range(total, _SUMS.stop))
        return chart.mark(say("your deal"), x=total)

    return control(draw, total=slider(say("Your sum"), range(20, 106), start=80))


def the_bell_fails() -> Control:
    """Grids with few cards face down, where the bell fits less and less."""
    grids = {
        say("Six face down"): "12 ? 0 ? / 3 ? ? 1 / ? -1 ? 2",
        say("One face down"): "12 1 0 3 / 3 0 2 1 / ? -1 1 2",
        say("One, under two 12s"): "12 1 0 3 / 12 0 2 1 / ? -1 1 2",
    }

    def draw(grid: str) -> Chart:
        score = grid_total(only_seen(grid), 0)
        bell, totals = (
            NormalDist(float(score.mean), score.sd),
            range(min(score) - 3, max(score) + 4),
        )
        gap = max(abs(bell.cdf(total + 0.5) - score.at_most(total)) for total in totals)
        title = say(
            "For “this score or less”, the normal curve is out by up to {gap} percentage points",
            gap=number(100 * gap, 1),
        )
        return _with_bell(
            _chart(
                title,
                say("Your grid, row by row: {grid}. No other card has been seen.", grid=grid),
                x=say("Grid's score if turned up now"),
            ),
            score,
            totals,
        )

    return control(draw, grid=choice(say("Your grid"), grids, start=[*grids.values()][2]))
