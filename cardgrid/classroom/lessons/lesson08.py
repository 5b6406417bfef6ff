"""Lesson 08: is my strategy better?"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean, stdev
from typing import Any

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS
from cardgrid.classroom import (
    Chart,
    Guess,
    Judged,
    ListOf,
    Number,
    bigger,
    choice,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured
from cardgrid.simulation import compare
from cardgrid.simulation.batches import can_compile
from cardgrid.simulation.estimates import Estimate, digits
from cardgrid.simulation.lineup import is_ours
from cardgrid.words import number, percent, say

MILLION, WITHOUT_NUMBA, PREVIEW = 1_000_000, 3_000, 100
SEED = 8
TRIAL_ROUNDS = 300
PLAYERS = {"Ana": 2, "Ben": 3}  # each one's threshold
NEIGHBOURS = {"Ben": 3, "Cleo": 4, "Dan": 6}


def true_gap() -> Estimate:
    """Ana's score minus Ben's, over a million rounds."""
    return Estimate(*measured.load("duel")["gap"])


def upsets() -> Estimate:
    """The share of ten-round evenings in which Ben scores less than Ana."""
    return Estimate(*measured.load("duel")["upsets"])


def wins(order: str, name: str) -> Estimate:
    """A player's share of the wins when the thresholds play in that order, such as "346"."""
    return Estimate(*measured.load("neighbours")[order][str(NEIGHBOURS[name])])


@prediction("08.evening")
def _evening() -> Guess:
    why = say("lesson08.evening_why", n=number(upsets().n))
    return Guess(say("lesson08.evening"), upsets().value, percent=True, digits=0, why=why)


@prediction("08.halve")
def _halve() -> Guess:
    gap, rounds = true_gap(), measured.EVENING
    wobble = gap.error / 1.96 * (gap.n / rounds) ** 0.5
    question = say("lesson08.halve", n=rounds, wobble=number(wobble))
    return Guess(question, rounds * 2**2, digits=0, why=say("lesson08.halve_why"))


@prediction("08.seats")
def _seats() -> Guess:
    before, after = wins("346", "Ben"), wins("364", "Ben")
    question = say("lesson08.seats", share=percent(before))
    why = say("lesson08.seats_why", n=number(after.n))
    return Guess(question, after.value, percent=True, digits=0, why=why)


@exercise("08.error")
def _error() -> Number:
    sd, rounds = 18, 36
    return Number(
        sd / rounds**0.5,
        wrong={
            sd / rounds: say("lesson08.root"),
            sd: say("lesson08.one_round"),
            2 * sd / rounds**0.5: say("lesson08.just_one"),
            sd * rounds**0.5: say("lesson08.of_total"),
        },
        hint=say("lesson08.error_hint"),
        why=say("lesson08.error_why"),
    )


@exercise("08.interval")
def _interval() -> ListOf:
    def around(reach: float) -> tuple[float, float]:
        return -3 - reach, -3 + reach

    sd, rounds = 20, 100
    error = sd / rounds**0.5
    return ListOf(
        around(2 * error),
        wrong={
            around(error): say("lesson08.two_errors"),
            around(1.96 * error): say("lesson08.use_two"),
            around(2 * sd): say("lesson08.one_round"),
            around(2 * sd / rounds): say("lesson08.root"),
            tuple(-end for end in around(-2 * error)): say("lesson08.sign"),
        },
        hint=say("lesson08.interval_hint"),
        why=say("lesson08.interval_why"),
    )


@exercise("08.rounds")
def _rounds() -> Number:
    sd, reach = 20, 0.5
    return Number(
        (2 * sd / reach) ** 2,
        wrong={
            2 * sd / reach: say("lesson08.square"),
            sd / reach: say("lesson08.square"),
            (sd / reach) ** 2: say("lesson08.two_errors"),
            (1.96 * sd / reach) ** 2: say("lesson08.use_two"),
        },
        hint=say("lesson08.rounds_hint"),
        why=say("lesson08.rounds_why"),
    )


@exercise("08.bot")
def _bot() -> Judged:
    def judge(bot: Any) -> str | None:
        if not callable(bot):
            return say("lesson08.not_a_bot")
        if is_ours(bot):
            return say("lesson08.your_own")
        pair = [bot, bots.threshold(NEIGHBOURS["Cleo"])]
        try:
            gap = compare(pair, rounds=TRIAL_ROUNDS, seed=SEED, progress=False).gap()
        except ValueError as error:  # it names the bot's fault, and gives the position
            return str(error)
        if gap.could_be_chance:
            return say("lesson08.too_close", gap=repr(gap))
        return say("lesson08.beaten", gap=repr(gap)) if gap.value > 0 else None

    return Judged(judge, why=say("lesson08.bot_why", n=TRIAL_ROUNDS))


@exercise("08.alarms")
def _alarms() -> Number:
    ideas, alarm = 20, 0.05
    return Number(
        1 - (1 - alarm) ** ideas,
        wrong={
            alarm: say("lesson08.one_test"),
            ideas * alarm: say("lesson08.added"),
            (1 - alarm) ** ideas: say("lesson08.none"),
            ideas * alarm * (1 - alarm) ** (ideas - 1): say("lesson08.exactly_one"),
        },
        hint=say("lesson08.alarms_hint"),
        why=say("lesson08.alarms_why"),
    )


def _samples(gaps: Sequence[int], size: int, count: int = 40) -> dict[int, Sequence[int]]:
    """The first `count` stretches of `size` rounds, numbered from 1."""
    return {i + 1: gaps[i * size : (i + 1) * size] for i in range(min(count, len(gaps) // size))}


def evenings(gaps: Sequence[int]) -> Control:
    """The mean gap of each evening, for longer and longer evenings."""

    def draw(size: int) -> Chart:
        means = {evening: fmean(sample) for evening, sample in _samples(gaps, size).items()}
        bens = [evening for evening, mean in means.items() if mean > 0]
        low, high = number(min(means.values()), 1), number(max(means.values()), 1)
        return Chart(
            say("lesson08.evenings_title", bens=len(bens), n=len(means)),
            x=say("lesson08.evening_x"),
            y=say("lesson08.gap_y"),
            text=say("lesson08.evenings_text", low=low, high=high),
            y_range=(-35, 35),
        ).bars(means, highlight=bens)

    return control(draw, size=slider(say("lesson08.length"), [2, 5, 10, 25, 50], start=10))


def intervals(gaps: Sequence[int]) -> Control:
    """Each evening's interval, and whether it catches the long-run gap."""
    truth = true_gap().value

    def draw(size: int, errors: int) -> Chart:
        samples = _samples(gaps, size)
        means = {i: fmean(sample) for i, sample in samples.items()}
        reach = {i: errors * stdev(sample) / size**0.5 for i, sample in samples.items()}
        caught = [i for i in samples if abs(means[i] - truth) <= reach[i]]
        missed = [i for i in samples if i not in caught]
        chart = Chart(
            say("lesson08.intervals_title", caught=len(caught), n=len(samples)),
            x=say("lesson08.evening_x"),
            y=say("lesson08.gap_y"),
            text=say("lesson08.intervals_text", truth=number(truth, 1)),
            y_range=(-40, 35),
        )
        for name, group in (say("lesson08.caught"), caught), (say("lesson08.missed"), missed):
            if group:
                bars = [reach[i] for i in group]
                chart.points(group, [means[i] for i in group], errors=bars, name=name)
        return chart.mark(say("lesson08.long_run"), y=truth)

    return control(
        draw,
        size=slider(say("lesson08.length"), [5, 10, 25, 50], start=25),
        errors=choice(say("lesson08.errors"), [1, 2, 3], start=2),
    )


@cache
def _played(first: int, second: int, rounds: int) -> Estimate:
    pair = [bots.threshold(first), bots.threshold(second)]
    gap: Estimate = compare(pair, rounds=rounds, seed=SEED, progress=False).gap()
    return gap


def _duel(first: int, second: int, rounds: int) -> tuple[Estimate, str]:
    """The gap, and a note if the rounds asked for are too many for this machine."""
    if rounds <= WITHOUT_NUMBA or can_compile():
        return _played(first, second, rounds), ""
    if (first, second) == tuple(PLAYERS.values()):
        return true_gap(), say("lesson08.stored")
    return _played(first, second, WITHOUT_NUMBA), say("lesson08.fewer", n=number(WITHOUT_NUMBA))


def million() -> Control:
    """Any two thresholds: a short match at once, and a million rounds at a button's press."""

    def draw(first: int, second: int, rounds: int) -> list[Any]:
        gap, note = _duel(first, second, rounds)
        shown = {number(e.n): e for e in (_played(first, second, PREVIEW), gap)}
        key = "lesson08.duel_unclear" if gap.could_be_chance else "lesson08.duel_clear"
        places = digits(gap.error)
        size = f"{number(abs(gap.value), places)} ± {number(gap.error, places)}"
        chart = Chart(
            say(key, k=first if gap.value < 0 else second, size=size),
            x=say("lesson08.rounds"),
            y=say("lesson08.duel_y"),
            text=say("lesson08.duel_text", gap=repr(gap)),
        )
        found = shown.values()
        chart.points(list(shown), [e.value for e in found], errors=[e.error for e in found])
        return [chart.mark(say("lesson08.level"), y=0), note or None]

    return control(
        draw,
        first=slider(say("lesson08.first"), range(7), start=PLAYERS["Ana"]),
        second=slider(say("lesson08.second"), range(7), start=PLAYERS["Ben"]),
        rounds=bigger(say("lesson08.million"), PREVIEW, MILLION),
    )


def sweep() -> Control:
    """Every threshold against Cleo, for each setting of the other knobs."""

    def line(*knobs: Any) -> dict[int, Estimate]:
        results = measured.load("sweep")
        return {k: Estimate(*results[repr(bots.rule(k, *knobs))]) for k in measured.THRESHOLDS}

    def draw(chase_pairs: bool, flip: str, care: int) -> Chart:
        gaps = line(chase_pairs, flip, care)
        best = min(gaps, key=lambda k: gaps[k].value)
        errors = [gap.error for gap in gaps.values()]
        chart = Chart(
            say("lesson08.sweep_title", k=number(best), lead=number(-gaps[best].value, 1)),
            x=say("lesson08.sweep_x"),
            y=say("lesson08.sweep_y"),
            text=say("lesson08.sweep_text", n=number(gaps[best].n), error=number(max(errors), 1)),
            y_range=(-20, 35),
        )
        chart.points({k: e.value for k, e in gaps.items()}, errors=errors, name=say("lesson08.set"))
        chart.line({k: e.value for k, e in line().items()}, name=say("lesson08.plain"))
        return chart.mark(say("lesson08.level"), y=0)

    return control(
        draw,
        chase_pairs=toggle("chase_pairs", start=True),
        flip=choice("flip", FLIPS),
        care=choice("care", measured.CARES),
    )


def seating() -> Control:
    """Who wins among Ben, Cleo and Dan, for each order of play."""

    def draw(order: str) -> Chart:
        shares = {name: wins(order, name) for name in NEIGHBOURS}
        best = max(shares, key=lambda name: shares[name].value)
        error = percent(max(share.error for share in shares.values()), 1)
        return Chart(
            say("lesson08.seating_title", name=best, share=percent(shares[best])),
            x=say("lesson08.player"),
            y=say("lesson08.share"),
            text=say("lesson08.seating_text", n=number(shares[best].n), error=error),
            percent=True,
            y_range=(0, 0.8),
        ).bars({name: share.value for name, share in shares.items()}, highlight=[best])

    orders = {"Ben → Cleo → Dan": "346", "Ben → Dan → Cleo": "364", say("lesson08.any"): "any"}
    return control(draw, order=choice(say("lesson08.order"), orders))


def curse(trial: Sequence[float], rematch: Sequence[float]) -> Control:
    """The best of so many equal bots, in the trial that chose it and in a fresh one."""

    def draw(entrants: int) -> Chart:
        best = min(range(entrants), key=trial.__getitem__)
        then, now = (number(gaps[best], 1, signed=True) for gaps in (trial, rematch))
        chart = Chart(
            say("lesson08.curse_title", n=entrants, then=then, now=now),
            x=say("lesson08.clone"),
            y=say("lesson08.curse_y"),
            text=say("lesson08.curse_text", best=best + 1),
            y_range=(-14, 14),
        )
        chart.bars(range(1, entrants + 1), trial[:entrants], name=say("lesson08.trial"))
        return chart.points([best + 1], [rematch[best]], name=say("lesson08.rematch"))

    sizes = range(1, len(trial) + 1)
    return control(draw, entrants=slider(say("lesson08.entrants"), sizes, start=sizes[-1]))
