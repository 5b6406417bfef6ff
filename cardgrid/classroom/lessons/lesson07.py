"""Lesson 07: wait for a third 7?"""

from fractions import Fraction
from itertools import count
from math import comb

from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    ListOf,
    Number,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.position import Position
from cardgrid.odds import Distribution, face_down
from cardgrid.words import number, percent, say

TABLE = Position(
    grids=["7 ? ? ? / 7 ? ? ? / 3 ? ? ?", "0 ? 2 ? / ? ? ? ? / ? 8 ? ?"],
    discard=[11, 9, 12],
    drawn=1,
)
UNSEEN, SEVENS, HIDDEN = TABLE.unseen().total(), TABLE.unseen()[7], face_down(TABLE).mean
THIRD = 3  # the card under the pair


def within(draws: int, copies: int = SEVENS, unseen: int = UNSEEN) -> Fraction:
    """The chance that one of `copies` is among that many draws."""
    return 1 - Fraction(comb(unseen - copies, draws), comb(unseen, draws))


def _draws_needed(wanted: float | Fraction, copies: int = SEVENS, unseen: int = UNSEEN) -> int:
    return next(draws for draws in count() if within(draws, copies, unseen) >= wanted)


def _break_even(value: int) -> Fraction:
    return (value - HIDDEN) / (2 * value + THIRD)


@prediction("07.ten")
def _ten() -> Guess:
    return Guess(say("lesson07.ten"), within(10), percent=True, why=say("lesson07.ten_why"))


@prediction("07.when")
def _when() -> Guess:
    options = [say("lesson07.when_first"), say("lesson07.when_nth", n=8)]
    options += [say("lesson07.when_nth", n=16), say("lesson07.when_same")]
    return Guess(say("lesson07.when"), options[0], options=options, why=say("lesson07.when_why"))


@prediction("07.turns")
def _turns() -> Guess:
    turns = _draws_needed(_break_even(7))
    return Guess(say("lesson07.turns"), turns, digits=0, why=say("lesson07.turns_why"))


@exercise("07.miss")
def _miss() -> Number:
    hit = Fraction(6, 120)
    return Number(
        1 - hit,
        wrong={
            hit: say("lesson07.opposite"),
            Fraction(144, 150): say("lesson07.not_150"),
            Fraction(14, 15): say("lesson07.not_150"),
        },
        hint=say("lesson07.miss_hint"),
        why=say("lesson07.miss_why"),
    )


@exercise("07.three")
def _three() -> Number:
    hit = Fraction(6, 40)
    return Number(
        within(3, 6, 40),
        digits=3,
        wrong={
            3 * hit: say("lesson07.added"),
            1 - (1 - hit) ** 3: say("lesson07.put_back"),
            1 - within(3, 6, 40): say("lesson07.opposite"),
            (1 - hit) ** 3: say("lesson07.opposite"),
            hit: say("lesson07.one_draw"),
        },
        hint=say("lesson07.three_hint"),
        why=say("lesson07.three_why"),
    )


@exercise("07.wait")
def _wait() -> Number:
    copies, unseen = 4, 99
    return Number(
        Fraction(unseen + 1, copies + 1),
        wrong={
            Fraction(unseen, copies): say("lesson07.gaps"),
            Fraction(unseen - copies, copies): say("lesson07.gaps"),
            Fraction(unseen - copies, copies + 1): say("lesson07.plus_one"),
            Fraction(unseen, copies + 1): say("lesson07.only_others"),
        },
        hint=say("lesson07.wait_hint"),
        why=say("lesson07.wait_why"),
    )


@exercise("07.tens")
def _tens() -> Number:
    price, prize = 10 - 5, 10 + 10 + 6
    return Number(
        Fraction(price, prize),
        wrong={
            Fraction(price, 20): say("lesson07.whole_column"),
            Fraction(price, 30): say("lesson07.no_third_yet"),
            Fraction(10, prize): say("lesson07.still_used"),
            Fraction(10 - 2, prize): say("lesson07.still_used"),
            1 - Fraction(price, prize): say("lesson07.opposite"),
        },
        hint=say("lesson07.tens_hint"),
        why=say("lesson07.tens_why"),
    )


@exercise("07.needed")
def _needed() -> Function:
    return Function(
        _draws_needed,
        [(0.5, 8, 140), (0.9, 8, 140), (0.25, 3, 100), (0.01, 8, 140), (0.75, 2, 30)],
        wrong={
            lambda *case: _draws_needed(*case) - 1: say("lesson07.one_short"),
            lambda *case: _draws_needed(*case) + 1: say("lesson07.one_over"),
            lambda wanted, *pool: _draws_needed(1 - wanted, *pool): say("lesson07.opposite"),
            lambda wanted, copies, unseen: -(-wanted * unseen // copies): say("lesson07.added"),
        },
        hint=say("lesson07.needed_hint"),
        why=say("lesson07.needed_why"),
    )


@exercise("07.gamble")
def _gamble() -> ListOf:
    safe, gamble = Distribution({12: 1}), Distribution({0: 1, 20: 3})
    mean, wins = gamble.mean, gamble.at_most(10)
    return ListOf(
        [mean, wins, safe.at_most(10)],
        wrong={
            (10, wins, 0): say("lesson07.weigh"),
            (20 - mean, wins, 0): say("lesson07.weigh"),
            (mean, 1 - wins, 0): say("lesson07.low_wins"),
            (mean, 1 - wins, 1): say("lesson07.low_wins"),
            (mean, wins, 1): say("lesson07.sure_loss"),
            (mean, wins, 1 - wins): say("lesson07.sure_loss"),
        },
        hint=say("lesson07.gamble_hint"),
        why=say("lesson07.gamble_why"),
    )


def more_draws() -> Control:
    """The chance of a 7 within so many draws, beside what adding the chances would say."""

    def draw(draws: int) -> Chart:
        steps, each = range(41), Fraction(SEVENS, UNSEEN)
        exact, added = percent(within(draws), 1), percent(draws * each, 1)
        chart = Chart(
            say("lesson07.draws_title", n=draws, exact=exact, added=added),
            x=say("lesson07.draws"),
            y=say("lesson07.at_least_one"),
            text=say("lesson07.draws_text"),
            percent=True,
            y_range=(0, 1.5),
        )
        chart.line({n: within(n) for n in steps}, name=say("lesson07.exact"))
        chart.line({n: n * each for n in steps}, name=say("lesson07.adding"))
        return chart.mark(say("lesson07.certain"), y=1).mark(number(draws), x=draws)

    return control(draw, draws=slider(say("lesson07.draws"), range(1, 41), start=2))


def overdue() -> Control:
    """The wait that is still to come, after a run of misses."""

    def draw(misses: int) -> Chart:
        unseen = UNSEEN - misses
        chances = {
            n: within(n, SEVENS, unseen) - within(n - 1, SEVENS, unseen) for n in range(1, 41)
        }
        mean = Fraction(unseen + 1, SEVENS + 1)
        chart = Chart(
            say("lesson07.due_title", misses=misses, mean=number(mean, 1)),
            x=say("lesson07.more_draws"),
            y=say("lesson07.first_seven"),
            text=say("lesson07.due_text", chance=percent(chances[1], 1), unseen=unseen),
            percent=True,
            y_range=(0, 0.08),
        )
        return chart.bars(chances).mark(say("lesson07.mean"), x=mean)

    return control(draw, misses=slider(say("lesson07.misses"), range(21)))


def break_even() -> Control:
    """A pair's chance to be completed in time, against the chance that pays for waiting."""

    def draw(value: int, turns: int, gone: int, discards: bool) -> Chart:
        chances = {n: within(n * (1 + discards), SEVENS - gone) for n in range(11)}
        needed = max(_break_even(value), Fraction(0))
        gain = chances[turns] * (2 * value + THIRD) - (value - HIDDEN)
        key = "lesson07.keep_title" if gain >= 0 else "lesson07.break_title"
        chart = Chart(
            say(key, value=value, points=number(abs(gain), 1)),
            x=say("lesson07.turns_left"),
            y=say("lesson07.third_in_time"),
            text=say("lesson07.even_text", have=percent(chances[turns]), need=percent(needed)),
            percent=True,
            y_range=(0, 0.8),
        )
        chart.bars(chances, highlight=[turns])
        return chart.mark(say("lesson07.even", need=percent(needed)), y=needed)

    return control(
        draw,
        value=slider(say("lesson07.pair_of"), range(4, 13), start=7),
        turns=slider(say("lesson07.turns_left"), range(11), start=5),
        gone=slider(say("lesson07.gone"), range(SEVENS + 1)),
        discards=toggle(say("lesson07.discards")),
    )


def need_a_miracle(keep: Distribution, broken: Distribution) -> Control:
    """Each plan's chance to score no more than a target."""

    def draw(target: int) -> Chart:
        chances = keep.at_most(target), broken.at_most(target)
        key = "lesson07.risk_keep" if chances[0] > chances[1] else "lesson07.risk_break"
        chart = Chart(
            say(key, target=target),
            x=say("lesson07.plan"),
            y=say("lesson07.good_enough"),
            text=say("lesson07.risk_text", keep=percent(chances[0]), broken=percent(chances[1])),
            percent=True,
            y_range=(0, 1),
        )
        return chart.bars([say("lesson07.keep"), say("lesson07.break")], chances)

    return control(draw, target=slider(say("lesson07.target"), range(1, 23), start=5))
