"""Lesson 04b against values found apart from it, and against what students type."""

from math import sqrt
from random import Random

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson04b

DECK = lesson04b.full_deck()


def evenings(deals, far=lambda gap: abs(gap) >= 10, count=2000):
    sample = Random(1).sample
    sums = (sum(sum(sample(DECK, 12)) for _ in range(deals)) for _ in range(count))
    return [far((5 * points - 304 * deals) / (5 * deals)) for points in sums]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("04b.bus", "15 %"),
        ("04b.flour", "21/25"),
        ("04b.deals", 1000),
        ("04b.negative", 0.5),
        ("04b.poll", 12500),
    ],
)
def test_the_right_answer_passes(name, answer):
    assert cg.check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("04b.bus", 6.67, "Which number goes on top?"),
        ("04b.flour", 0.16, "We want inside."),
        ("04b.flour", 0.96, "not the whole width"),
        ("04b.flour", 0.9876, "normal distribution"),
        ("04b.deals", 2000, "δ is squared"),
        ("04b.negative", "5/12", "never negative"),
        ("04b.poll", 50000, "never as large as 1"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_more_than_ten_away_is_the_same_event_for_two_deals_and_so_is_right():
    assert all((2 * (lesson04b.exact_sum().mean + gap)).denominator > 1 for gap in (-10, 10))
    assert cg.check("04b.short", evenings(2, lambda gap: abs(gap) > 10))


def test_a_students_simulation_is_judged():
    assert cg.check("04b.short", evenings(2))
    assert "We want two." in repr(cg.check("04b.short", evenings(10)))
    assert "keep abs" in repr(cg.check("04b.short", evenings(2, lambda gap: gap >= 10)))
    assert "Turn the test" in repr(cg.check("04b.short", evenings(2, lambda gap: abs(gap) < 10)))


@pytest.mark.parametrize("deals", [1, 4, 10])
def test_the_exact_probability_fits_a_simulation_and_keeps_under_the_bound(deals):
    exact, count = lesson04b.far_mean(deals), 4000
    error = sqrt(exact * (1 - exact) / count)
    assert np.mean(evenings(deals, count=count)) == pytest.approx(exact, abs=3 * error)
    assert exact < 739496 / 3725 / (deals * 10**2)


def test_the_rigged_deck_reaches_the_bound():
    control = lesson04b.two_tails()
    control.children[0].children[0].index = 2
    assert "The bound is 25.0%, and the true probability is 25.0%" in repr(control)


@pytest.mark.parametrize("limits", [(2, 2), (2, 4), (3, 3, 4, 4)])
def test_the_rule_for_the_table_holds_in_real_rounds(limits):
    table = [cg.bots.threshold(limit) for limit in limits]
    for scores in cg.simulate(table, rounds=9000, seed=1, progress=False).scores.T:
        assert 11 < scores.std() < 19
        for n in (1, 9, 100):
            gaps = scores.reshape(-1, n).mean(axis=1) - scores.mean()
            assert np.mean(abs(gaps) < 30 / sqrt(n)) > 3 / 4
