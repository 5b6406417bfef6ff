"""The position of lesson 07, the waits for a card in it, and its controls."""

from fractions import Fraction
from itertools import count
from math import comb

from cardgrid.classroom import Chart, control, slider, toggle
from cardgrid.classroom.controls import Control
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say
from cardgrid.odds import face_down

TABLE = Position(
    grids=["7 ? ? ? / 7 ? ? ? / 3 ? ? ?", "0 ? 2 ? / ? ? ? ? / ? 8 ? ?"],
    discard=[11, 9, 12],
    drawn=1,
)
UNSEEN, SEVENS = TABLE.unseen().total(), TABLE.unseen()[7]  # unseen cards, and the 7s among them
HIDDEN = face_down(TABLE).mean  # what a face-down card costs on average
THIRD = 3  # the card under the pair


def table() -> Position:
    """You hold two 7s in a column, and have drawn a 1."""
    return TABLE


def within(draws: int, copies: int = SEVENS, unseen: int = UNSEEN) -> Fraction:
    """The chance that one of `copies` is among that many draws."""
    return 1 - Fraction(comb(unseen - copies, draws), comb(unseen, draws))


def draws_needed(wanted: float | Fraction, copies: int = SEVENS, unseen: int = UNSEEN) -> int:
    return next(draws for draws in count() if within(draws, copies, unseen) >= wanted)


def needed_for(value: int) -> Fraction:
    """The chance of a third card at which keeping a pair of `value` is as good as breaking it."""
    return (value - HIDDEN) / (2 * value + THIRD)


def more_draws() -> Control:
    """The chance of a 7 within so many draws, beside what adding the chances would say."""

    def draw(draws: int) -> Chart:
        steps, each = range(41), Fraction(SEVENS, UNSEEN)
        exact, added = percent(within(draws), 1), percent(draws * each, 1)
        chart = Chart(
            say(
                "By draw {n} the probability is {exact}; adding says {added}",
                n=draws,
                exact=exact,
                added=added,
            ),
            x=say("Draws"),
            y=say("Probability of at least one 7"),
            text=say(
                "The exact curve bends and stays below certainty. "
                "Adding gives a straight line that goes through it."
            ),
            percent=True,
            y_range=(0, 1.5),
        )
        chart.line({n: within(n) for n in steps}, name=say("Exact"))
        chart.line({n: n * each for n in steps}, name=say("Adding the probabilities"))
        return chart.mark(say("certain"), y=1).mark(number(draws), x=draws)

    return control(draw, draws=slider(say("Draws"), range(1, 41), start=2))


def overdue() -> Control:
    """The wait that is still to come, after a run of misses."""

    def draw(misses: int, put_back: bool) -> Chart:
        unseen = UNSEEN if put_back else UNSEEN - misses
        p, waits = Fraction(SEVENS, unseen), range(1, 41)
        if put_back:
            chances, mean = {n: (1 - p) ** (n - 1) * p for n in waits}, 1 / p
        else:
            chances = {n: within(n, SEVENS, unseen) - within(n - 1, SEVENS, unseen) for n in waits}
            mean = Fraction(unseen + 1, SEVENS + 1)
        chart = Chart(
            say(
                "Misses so far: {misses}. On average, {mean} draws still to wait",
                misses=misses,
                mean=number(mean, 1),
            ),
            x=say("Draws from now"),
            y=say("Probability of the first 7"),
            text=say(
                "With {unseen} cards unseen, the next one is a 7 with probability {chance}. "
                "The bars go on shrinking beyond the chart.",
                chance=percent(chances[1], 1),
                unseen=unseen,
            ),
            percent=True,
            y_range=(0, 0.08),
        )
        return chart.bars(chances).mark(say("expected value"), x=mean)

    return control(
        draw,
        misses=slider(say("Misses so far"), range(21)),
        put_back=toggle(say("Put each miss back")),
    )


def break_even() -> Control:
    """A pair's chance to be completed in time, against the chance that pays for waiting."""

    def draw(value: int, turns: int, gone: int, discards: bool) -> Chart:
        chances = {n: within(n * (1 + discards), SEVENS - gone) for n in range(11)}
        needed = max(needed_for(value), Fraction(0))
        gain = chances[turns] * (2 * value + THIRD) - (value - HIDDEN)
        facts = {"value": value, "points": number(abs(gain), 1)}
        if gain >= 0:
            title = say("Keep the {value}s: {points} points better on average", **facts)
        else:
            title = say("Break the {value}s: {points} points better on average", **facts)
        chart = Chart(
            title,
            x=say("Turns left"),
            y=say("Probability of a third in time"),
            text=say(
                "You need a probability of {need}, and you have {have}. "
                "Keeping pays wherever a bar passes the line. Exact, in this lesson's model.",
                have=percent(chances[turns]),
                need=percent(needed),
            ),
            percent=True,
            y_range=(0, 0.8),
        )
        chart.bars(chances, highlight=[turns])
        return chart.mark(say("break-even: {need}", need=percent(needed)), y=needed)

    return control(
        draw,
        value=slider(say("Pair of"), range(4, 13), start=7),
        turns=slider(say("Turns left"), range(11), start=5),
        gone=slider(say("Other copies seen"), range(SEVENS + 1)),
        discards=toggle(say("My rival's discard is a second look each turn")),
    )
