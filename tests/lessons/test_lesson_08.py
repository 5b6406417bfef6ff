"""Lesson 08: each answer found a second way, and its rule held to a simulation."""

from itertools import count
from random import Random

import numpy as np
import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.classroom.lessons import lesson08
from cardgrid.classroom.lessons.lesson08_charts import five_numbers

TRIPS = [14, 21, 12, 17, 35, 15, 13, 24, 16, 19, 11]


def dice(keep, many=3, faces=6):
    roll = Random(1).randint
    return lambda n: [keep([roll(1, faces) for _ in range(many)]) for _ in range(n)]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("08.box", np.percentile(TRIPS, [25, 50, 75], method="weibull").tolist()),
        ("08.error", stats.sem([-18, 18] * 18, ddof=0)),
        ("08.interval", stats.norm.interval(2 * stats.norm.cdf(2) - 1, -3, 20 / 10)),
        ("08.rounds", next(n for n in count(1) if 2 * 20 / n**0.5 <= 0.5)),
        ("08.dice", dice(max)),
    ],
)
def test_an_answer_found_another_way_passes(name, answer):
    assert cg.check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("08.box", [12, 15, 16], "in order first"),
        ("08.box", [13, 17.9, 21], "not the mean"),
        ("08.error", 0.5, "square root"),
        ("08.interval", [-43, 37], "of one round"),
        ("08.rounds", 1600, "two standard errors each way, not one"),
        ("08.dice", lambda n: ..., "Your turn"),
        ("08.dice", lambda n: [5], "after the loop"),
        ("08.dice", lambda n: [5] * n, "inside the loop"),
        ("08.dice", dice(sum), "from 1 to 6"),
        ("08.dice", dice(max, many=2), "three separate dice"),
        ("08.dice", dice(max, many=4), "three separate dice"),
        ("08.dice", dice(max, faces=5), "three separate dice"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    verdict = cg.check(name, answer)
    assert not verdict
    assert hint in repr(verdict)


@pytest.mark.parametrize("size", [10, 11, 12, 50])
def test_the_box_has_the_quartiles_that_numpy_finds(size):
    values = Random(size).sample(range(1000), size)
    wanted = np.percentile(values, [0, 25, 50, 75, 100], method="inverted_cdf").tolist()
    assert five_numbers(values) == [*wanted[:2], np.median(values), *wanted[3:]]


@pytest.fixture(scope="module")
def between_equals():
    scores = cg.compare([cg.bots.threshold(3)] * 2, rounds=100_000, seed=1).scores
    return scores[:, 0].astype(int) - scores[:, 1]


def test_the_rule_for_the_table_seldom_crowns_one_of_two_equal_players(between_equals):
    leads = abs(between_equals.reshape(-1, 10).mean(axis=1))
    assert 0.02 < (leads > 14).mean() < 0.06
    assert (leads > 7).mean() > 0.2  # one standard error would not do


def test_the_rule_fails_for_one_who_keeps_looking(between_equals):
    matches = between_equals.reshape(-1, 100)
    looks = [abs(stats.ttest_1samp(matches[:, :n], 0, axis=1)[0]) > 2 for n in range(10, 101)]
    often, once = (each["y"][-1] for each in lesson08.peeking(between_equals.tolist())._traces)
    assert often == pytest.approx(np.any(looks, axis=0).mean(), abs=0.05)
    assert once == pytest.approx(0.05, abs=0.015)
    assert often > 5 * once
