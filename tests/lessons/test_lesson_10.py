"""Lesson 10, against answers found apart from its module."""

import re
from fractions import Fraction
from itertools import product
from math import prod
from statistics import mean

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom.lessons import lesson10, lesson10_retired, lesson10_tables, measured
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.engine.grid import Grid

RIGHT = {
    "10.tie": "−12",
    "10.bear": "15 %",
    "10.seat": [15, 10.5],
    "10.bid": mean(a > 0 and b > 1 and c > 4 for a, b, c in product(range(10), repeat=3)),
    "10.dice": mean(mine < min(rest) for mine, *rest in product(range(6), repeat=4)),
    "10.rule": max(score for score in range(50) if score < sum([14 - 8, -2, 5, 5])),
    "10.last": "4/5",
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name])


def test_a_simulation_that_counts_ties_is_told_so():
    assert "counted ties" in repr(cg.check("10.dice", 0.3441))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("10.asleep", Fraction(19, 3) - Fraction(5 + 8, 117) * 18),
        ("10.reply", "On the face-down card"),
        ("10.crowd", pytest.approx(stats.binom.sf(0, 7, 0.1))),
        ("10.win", 1),
    ],
)
def test_predictions(name, answer):
    assert PREDICTIONS.make(name).answer == answer


def test_the_product_is_near_the_risk_at_the_family_table():
    lowest = prod(1 - lesson10.risk([player]) for player in (2, 3, 4))
    assert lesson10.risk([2, 3, 4]) == pytest.approx(1 - lowest, abs=0.03)


@pytest.mark.parametrize("players", [2, [], [1], [2, 2], "23", [[2]]])
def test_the_family_table_names_its_players(players):
    with pytest.raises(ValueError, match="players 2, 3 and 4"):
        lesson10.risk(players)


def test_waiting_for_ten_beats_closing_at_once_and_no_other_lead_gains_much():
    for margins in measured.load("patience").values():
        highs = {int(lead): high for lead, (_, _, high, _) in margins.items()}
        assert highs[0] < -3
        assert highs[1] < 0
        assert max(highs.values()) < 0.5


def test_the_rule_is_that_of_the_strategy_guide():
    notebooks = shipped("notebooks")
    guide = (notebooks.parent / "docs" / "strategy.md").read_text("utf-8")
    lesson = (notebooks / "10-closing.ipynb").read_text("utf-8")
    rule = re.search(r"only if you would lead every rival by \d+, or score 0 or less", guide)
    leads = dict(re.findall(r"(?m)^\| (\d) \| 2 or 3 \| \*\*(\d+)", guide))
    two, three, four = leads["2"], leads["3"], leads["4"]
    assert rule[0] in lesson
    haste = re.search(r"\*\*([\d.]+)\*\* closes at once", guide)[1]
    assert f"costs this bot {haste} points" in repr(lesson10.patience())
    assert f"{two} with two players, {three} with three, and {four} with four" in lesson


def test_the_rule_allows_closing_where_it_is_said_to_fail():
    risks = []
    for rival in lesson10_tables.SAME_LEAD:
        grid = Grid(rival)
        assert grid.showing + 5 * len(grid.face_down) == 18 + 10
        risks.append(lesson10_tables.against(rival)[0].doubled)
    assert min(risks[1:]) > 1.3 * risks[0]


def test_closing_is_exact_and_playing_on_never_is():
    pairs = [lesson10_tables.against(rival) for rival in lesson10_retired.RIVALS]
    pairs += [lesson10_tables.both("win", totals=(total, 95)) for total in (59, 80, 98)]
    assert all(close.exact and not play_on.exact for close, play_on in pairs)
    assert "play on" in repr(lesson10.close_or_play_on())
