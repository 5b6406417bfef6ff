"""Lesson 12: do our games match the model? Its charts, controls, predictions and checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import comb, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.classroom import (
    Chart,
    Guess,
    Number,
    OneOf,
    button,
    choice,
    control,
    exercise,
    prediction,
    prose,
    slider,
)
from cardgrid.engine.rules import DECK
from cardgrid.words import number, percent, say

ROUNDS, OPENED = 24, 8  # an hour's rounds, and the opening cards of a round at a table of four
CLASSES = 1000
_SIZES = (6, 12, 24, 48, 72, 96, 144)
_FEWEST_CARDS, _MOST_CARDS = 8, 10_000
_FAIR = tuple(DECK.values())


def tally(counts: Sequence[int]) -> dict[int, int]:
    """The counts of the values −2 to 12, typed in that order, as a mapping."""
    listed = list(counts) if isinstance(counts, list | tuple | np.ndarray) else []
    whole = len(listed) == len(DECK) and all(
        isinstance(n, int | np.integer) and n >= 0 for n in listed
    )
    if not (whole and _FEWEST_CARDS <= sum(listed) <= _MOST_CARDS):
        raise ValueError(say("lesson12.tally_form", low=_FEWEST_CARDS, high=number(_MOST_CARDS)))
    return dict(zip(DECK, listed, strict=True))


def tally_chart(seen: Mapping[int, int]) -> Chart:
    return _tally_chart(seen, say("lesson12.tally_text", cards=sum(seen.values())))


def _tally_chart(seen: Mapping[int, int], text: str, top: float | None = None) -> Chart:
    expected = dict(zip(DECK, _expected(sum(seen.values())), strict=True))
    odd = max(DECK, key=lambda value: abs(seen[value] - expected[value]))
    title = say(
        "lesson12.tally_title", value=number(odd), seen=seen[odd], expected=number(expected[odd], 1)
    )
    y_range = (0, max(top, *seen.values())) if top else None
    chart = Chart(
        title, x=say("lesson12.value"), y=say("lesson12.times"), text=text, y_range=y_range
    )
    chart.bars(seen, name=say("lesson12.seen"))
    return chart.points(expected, name=say("lesson12.expected"))


def fair_classes(cards: int) -> Any:
    """Tallies of as many cards as the class's, from a deck known to be fair."""

    def draw(presses: int) -> Chart:
        dice = np.random.default_rng([12, presses])
        rounds, rest = divmod(cards, OPENED)
        counts = dice.multivariate_hypergeometric(_FAIR, OPENED, size=rounds).sum(axis=0)
        counts += dice.multivariate_hypergeometric(_FAIR, rest)
        most = max(_expected(cards))
        text = say("lesson12.fair_text", cards=cards)
        return _tally_chart(tally(counts.tolist()), text, top=most + 3 * sqrt(most))

    return control(draw, presses=button(say("lesson12.again")))


def misfit_chart(fair: Sequence[float], ours: float) -> Chart:
    """A histogram whose bars are cut at the class's own misfit."""
    bars = Counter(ours + (misfit - ours) // 1 + 0.5 for misfit in fair)
    share = percent(sum(misfit >= ours for misfit in fair) / len(fair))
    chart = Chart(
        say("lesson12.misfit_title", share=share),
        x=say("lesson12.misfit"),
        y=say("lesson12.classes"),
        text=say("lesson12.misfit_text", classes=number(len(fair)), ours=number(ours, 1)),
    )
    chart.bars(dict(sorted(bars.items())), highlight=[x for x in bars if x > ours])
    return chart.mark(say("lesson12.ours"), x=ours)


def faulty_boxes() -> Any:
    """How often the test notices a deck that really is wrong."""
    boxes = {
        say("lesson12.box_five"): _box(-2, 0),
        say("lesson12.box_two"): _box(-2, 3),
        say("lesson12.box_twelves"): _box(12, 20),
        say("lesson12.box_fair"): _FAIR,
    }

    def draw(box: tuple[int, ...], rounds: int) -> Chart:
        shares = alarms(box)
        chart = Chart(
            say("lesson12.alarm_title", rounds=rounds, share=percent(shares[rounds])),
            x=say("lesson12.rounds"),
            y=say("lesson12.alarm"),
            text=say(
                "lesson12.alarm_text", classes=number(CLASSES), error=number(200 / sqrt(CLASSES))
            ),
            percent=True,
            y_range=(0, 1.05),
        )
        return chart.line(shares).points([rounds], [shares[rounds]])

    return control(
        draw,
        box=choice(say("lesson12.box"), boxes),
        rounds=slider(say("lesson12.rounds"), _SIZES, start=ROUNDS),
    )


def alarms(box: tuple[int, ...]) -> dict[int, float]:
    """By rounds played: the share of classes whose misfit only 5% of fair classes would pass."""
    fair, faulty = _misfits(_FAIR, seed=1), _misfits(box, seed=2)
    return {n: float(np.mean(faulty[n] > np.quantile(fair[n], 0.95))) for n in _SIZES}


def _box(value: int, count: int) -> tuple[int, ...]:
    return tuple({**DECK, value: count}.values())


def _expected(cards: int) -> NDArray[np.float64]:
    return np.array([cards * count / sum(_FAIR) for count in _FAIR])


@cache
def _tallies(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.int64]]:
    """By rounds played: a row of counts for each simulated class."""
    dice = np.random.default_rng(seed)
    dealt = dice.multivariate_hypergeometric(box, OPENED, (max(_SIZES), CLASSES), method="count")
    return {n: dealt[:n].sum(axis=0) for n in _SIZES}


def _misfits(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.float64]]:
    return {
        n: ((seen - _expected(OPENED * n)) ** 2 / _expected(OPENED * n)).sum(axis=1).round(9)
        for n, seen in _tallies(box, seed).items()
    }


def scores_chart(ours: Sequence[int], bots: Any) -> Chart:
    theirs, edges = np.ravel(bots), [10, 20, 30, 40, 50]
    spans = [say("lesson12.span", low=low, high=low + 9) for low in edges[:-1]]
    labels = [say("lesson12.below", high=edges[0]), *spans, say("lesson12.above", low=edges[-1])]
    chart = Chart(
        say(
            "lesson12.scores_title", ours=number(np.mean(ours), 1), theirs=number(theirs.mean(), 1)
        ),
        x=say("lesson12.score"),
        y=say("lesson12.share_of_scores"),
        text=say("lesson12.scores_text", ours=len(ours), theirs=number(len(theirs))),
        percent=True,
    )
    for name, scores in ((say("lesson12.bots"), theirs), (say("lesson12.class"), ours)):
        counts = np.bincount(np.digitize(scores, edges), minlength=len(labels))
        chart.bars(labels, counts / len(scores), name=name)
    return chart


def many_classes(chance: float = 0.5, classes: int = 40) -> Any:
    """The share of doubled rounds that classes find, when nothing but luck sets them apart."""

    def draw(rounds: int, presses: int) -> Chart:
        shares = np.random.default_rng([rounds, presses]).binomial(rounds, chance, classes) / rounds
        low, high = percent(shares.min()), percent(shares.max())
        chart = Chart(
            say("lesson12.stray_title", rounds=number(rounds), low=low, high=high),
            x=say("lesson12.class_number"),
            y=say("lesson12.doubled"),
            text=say("lesson12.stray_text", classes=classes, chance=percent(chance)),
            percent=True,
            y_range=(-0.03, 1.03),
        )
        margin = _margin(chance, rounds)
        chart.points(range(1, classes + 1), shares)
        return chart.band([0, classes + 1], [chance - margin] * 2, [chance + margin] * 2)

    return control(
        draw,
        rounds=slider(say("lesson12.rounds_each"), [6, 24, 96, 384, 1536], start=ROUNDS),
        presses=button(say("lesson12.others")),
    )


def doubling_chart(ours: Sequence[bool], bots: Mapping[str, Sequence[bool]]) -> Any:
    if not ours:
        return prose(say("lesson12.no_closers"))
    groups = {say("lesson12.class"): ours, **bots}
    labels = [say("lesson12.group", name=name, rounds=number(len(g))) for name, g in groups.items()]
    shares = [float(np.mean(group)) for group in groups.values()]
    margins = [_margin(share, len(g)) for share, g in zip(shares, groups.values(), strict=True)]
    title = say("lesson12.shares_title", share=percent(shares[0]), points=number(100 * margins[0]))
    text = say("lesson12.shares_text")
    if min(sum(ours), len(ours) - sum(ours)) < 5:
        title = say("lesson12.few_title", doubled=sum(ours), rounds=len(ours))
        text, margins[0] = say("lesson12.few_text"), 0
    x, y = say("lesson12.who"), say("lesson12.doubled")
    chart = Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, 1))
    return chart.bars(labels, shares, errors=margins, highlight=labels[:1])


def _margin(chance: float, rounds: int) -> float:
    return 2 * sqrt(chance * (1 - chance) / rounds)


@prediction("12.top")
def _top() -> Guess:
    cards = ROUNDS * OPENED
    return Guess(
        say("lesson12.top_question", cards=cards, expected=number(_expected(cards)[-1], 1)),
        float(_tallies(_FAIR, seed=1)[ROUNDS][:, -12:].max(axis=1).mean()),
        why=say("lesson12.top_why", classes=number(CLASSES)),
        digits=0,
    )


@prediction("12.stray")
def _stray() -> Guess:
    options = {
        gap: say("lesson12.stray_option", low=percent(0.5 - gap), high=percent(0.5 + gap))
        for gap in (0.02, 0.05, 0.1, 0.2, 0.4)
    }
    return Guess(
        say("lesson12.stray_question", rounds=ROUNDS),
        options[min(options, key=lambda gap: abs(gap - _margin(0.5, ROUNDS)))],
        options=list(options.values()),
        why=say("lesson12.stray_why"),
    )


@exercise("12.zeros")
def _zeros() -> Number:
    rounds, players, chance = 30, 3, Fraction(DECK[0], sum(_FAIR))
    cards = rounds * players * 2
    wrong = {
        Fraction(cards, len(DECK)): say("lesson12.zeros_uniform"),
        cards * chance / 2: say("lesson12.zeros_one_card"),
        cards * chance / players: say("lesson12.zeros_one_player"),
        chance: say("lesson12.zeros_chance"),
        cards: say("lesson12.zeros_cards"),
    }
    return Number(
        cards * chance, wrong=wrong, hint=say("lesson12.zeros_hint"), why=say("lesson12.zeros_why")
    )


@exercise("12.misfit")
def _misfit() -> Number:
    counts = [(12, 6), (3, 6), (45, 48)]
    wrong = {
        0: say("lesson12.misfit_cancel"),
        sum((seen - due) ** 2 for seen, due in counts): say("lesson12.misfit_undivided"),
        sum(Fraction((seen - due) ** 2, seen) for seen, due in counts): say("lesson12.misfit_seen"),
        sum(Fraction(abs(seen - due), due) for seen, due in counts): say(
            "lesson12.misfit_unsquared"
        ),
        sum(Fraction(seen - due, due) for seen, due in counts): say("lesson12.misfit_unsquared"),
    }
    right = sum(Fraction((seen - due) ** 2, due) for seen, due in counts)
    return Number(
        right, wrong=wrong, hint=say("lesson12.misfit_hint"), why=say("lesson12.misfit_why")
    )


@exercise("12.meaning")
def _meaning() -> OneOf:
    wrong = {
        "a": say("lesson12.meaning_a"),
        "b": say("lesson12.meaning_b"),
        "d": say("lesson12.meaning_d"),
    }
    return OneOf("c", options=list("abcd"), wrong=wrong, why=say("lesson12.meaning_why"))


@exercise("12.rounds")
def _rounds() -> Number:
    right = round((_margin(0.5, 1) / 0.05) ** 2)
    wrong = {
        4 * ROUNDS: say("lesson12.rounds_linear"),
        right // 4: say("lesson12.rounds_one_error"),
        round(sqrt(right)): say("lesson12.rounds_root"),
    }
    why = say("lesson12.rounds_why", hours=number(right / ROUNDS))
    # 1.96 standard errors, or 16 times 24 rounds, give a little less.
    return Number(
        right, within=right - 16 * ROUNDS, wrong=wrong, hint=say("lesson12.rounds_hint"), why=why
    )


@exercise("12.none")
def _none() -> Number:
    cards, others = sum(_FAIR), sum(_FAIR) - DECK[-2]
    one_round = Fraction(comb(others, OPENED), comb(cards, OPENED))
    right = one_round**ROUNDS
    wrong = {
        Fraction(others, cards) ** (OPENED * ROUNDS): say("lesson12.none_replaced"),
        Fraction(others, cards) ** ROUNDS: say("lesson12.none_one_card"),
        one_round: say("lesson12.none_one_round"),
        1 - right: say("lesson12.none_opposite"),
    }
    why = say("lesson12.none_why", odds=number(round(1 / right, -1)))
    return Number(right, wrong=wrong, hint=say("lesson12.none_hint"), why=why)
