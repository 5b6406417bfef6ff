"""Distributions combine as icepool's dice do, and as a list of all the pairs says."""

import operator
import random
from fractions import Fraction as F
from itertools import product

import icepool
import numpy as np
import pytest

from cardgrid import Distribution
from cardgrid.i18n import speaking
from odds.test_known_values import chances

COIN, DIE = Distribution([0, 1], "A coin"), Distribution(range(1, 7))
SUMS = [
    lambda d, e: d + e,
    lambda d, e: d - e,
    lambda d, e: d * e,
    lambda d, e: d + d,
    lambda d, e: d - d,
    lambda d, e: 2 * d - 1,
    lambda d, e: 1 - d,
    lambda d, e: -d + e * 0,
    lambda d, e: sum([d, e, d]),
    lambda d, e: d.map(lambda value: value % 3),
    lambda d, e: d.map(lambda value: e if value > 0 else value),
]


def cards(seed):
    rng = random.Random(seed)
    return [[rng.randint(-5, 9) for _ in range(rng.randint(1, 12))] for _ in range(2)]


@pytest.mark.parametrize("seed", range(10))
def test_as_in_icepool(seed):
    ours, theirs = ([kind(each) for each in cards(seed)] for kind in (Distribution, icepool.Die))
    for formula in SUMS:
        result = formula(*ours)
        assert list(result.items()) == list(chances(formula(*theirs)).items())
        assert {(type(value), type(p)) for value, p in result.items()} == {(int, F)}
    middle = ours[0].quantile(0.5)
    kept = theirs[0].reroll(lambda value: value < middle, depth="inf")
    assert ours[0].given(lambda value: value >= middle) == chances(kept)


@pytest.mark.parametrize("operate", [operator.add, operator.sub, operator.mul])
def test_against_every_pair(operate):
    for first, second in map(cards, range(10)):
        pairs = Distribution(operate(a, b) for a, b in product(first, second))
        assert operate(Distribution(first), Distribution(second)) == pairs


def test_twice_one_draw_is_not_two_draws():
    assert {0: F(1, 2), 2: F(1, 2)} == 2 * COIN
    assert {0: F(1, 4), 1: F(1, 2), 2: F(1, 4)} == COIN + COIN


@pytest.mark.parametrize("number", [np.int8(100), np.float32(100), np.array(100), 100.0, F(100)])
def test_any_kind_of_number_on_either_side(number):
    assert number * DIE == DIE * number == Distribution(range(100, 601, 100))
    assert number - DIE == -(DIE - number) == Distribution(range(94, 100))
    assert repr(number + COIN) == "Distribution({100: 1/2, 101: 1/2})"


def test_numpy_still_reads_it_as_its_values():
    assert np.max(DIE) == 6


def test_values_are_numbers_and_whole_when_they_can_be():
    assert 0.1 * (30 * DIE) == F(3, 2) * (2 * DIE) == DIE.map(lambda value: value * 3.0)
    for high in (lambda value: value > 3, lambda value: np.int64(value) > 3):
        assert repr(DIE.map(high)) == "Distribution({0: 1/2, 1: 1/2})"
    for result in (np.nan, np.inf, "1", None, (1, 2)):
        with pytest.raises(ValueError, match="are numbers, but 1 would become"):
            DIE.map(lambda _, result=result: result)


def test_a_mean_of_draws_has_exact_fractions_for_values():
    mean = sum([DIE] * 3) / 3
    assert mean == Distribution(F(sum(roll), 3) for roll in product(range(1, 7), repeat=3))
    assert mean == sum([DIE] * 3).map(lambda total: total / 3) == F(1, 3) * sum([DIE] * 3)
    assert (mean.mean, mean.variance) == (DIE.mean, DIE.variance / 3)
    assert [type(value) for value in mean][:4] == [int, F, F, int]
    tenths = 0.1 * DIE
    assert tenths[0.1] == tenths.at_most(0.1) == tenths.at_least(0.6) == F(1, 6)
    assert (tenths.at_least(0.1), tenths.at_most(np.inf), 0.3 in tenths) == (1, 1, True)
    assert tenths.to_scipy().mean() == pytest.approx(0.35)
    assert "from 0.10 to 0.60" in tenths._repr_mimebundle_()["text/plain"]
    assert (6 / DIE)[F(3, 2)] == F(1, 6)
    assert (COIN / DIE)[F(1, 2)] == F(1, 12)
    for zero in (0, COIN):
        with pytest.raises(ValueError, match="divide by zero"):
            DIE / zero


def test_a_result_is_shown_without_the_old_name():
    assert (COIN + 1).name is COIN.given(bool).name is None
    with speaking("fr"):
        shown = (COIN - DIE)._repr_mimebundle_()["text/plain"]
    assert "−3,00" in shown.splitlines()[0]


def test_what_cannot_be_done_is_explained():
    with pytest.raises(ValueError, match=r"No possible value passes.*from 1 to 6"):
        DIE.given(lambda value: value > 6)
    for method in (DIE.map, DIE.given):
        with pytest.raises(ValueError, match="must be a function"):
            method(3)
    for wrong in ("1", None, [1], {1: 1}, np.nan, np.array([1, 2])):
        for pair in ((DIE, wrong), (wrong, DIE)):
            with pytest.raises(ValueError, match="a number or another distribution"):
                operator.sub(*pair)


def test_what_is_too_large_is_refused():
    for huge in (Distribution(range(1001)), Distribution({0: 1, 1: 10**500})):
        with pytest.raises(ValueError, match="too large to combine"):
            huge * huge
        assert (huge + COIN).mean == huge.mean + F(1, 2)
