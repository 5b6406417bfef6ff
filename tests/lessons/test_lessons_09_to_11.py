"""Lessons 10 and 11, against answers found apart from their modules."""

from fractions import Fraction
from itertools import product

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson10, lesson11
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.engine.grid import Grid
from cardgrid.i18n import speaking
from cardgrid.teaching.rehearsal import drive

MEAN = Fraction(76, 15)

RIGHT = {
    "10.tie": "−12",
    "10.bear": "15 %",
    "10.seat": [15, 10.5],
    "10.rule": max(score for score in range(50) if score < sum([14 - 8, -2, 5, 5])),
    "10.last": "4/5",
    "11.nine": -4,
    "11.three": "4, 1, -5",
    "11.fussy": -0.21,
    "11.proud": 32,
    "11.games": next(n for n in range(1, 999) if 2 * 40 / n**0.5 <= 10),
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes(name):
    assert cg.check(name, RIGHT[name])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("10.asleep", Fraction(19, 3) - Fraction(5 + 8, 117) * 18),
        ("10.reply", "On the face-down card"),
        ("10.win", 1),
        ("11.who", "Ada"),
        ("11.careless", "Zero"),
    ],
)
def test_predictions(name, answer):
    assert PREDICTIONS.make(name).answer == answer


def test_the_rule_of_thumb_allows_closing_where_it_is_said_to_fail():
    risks = []
    for rival in lesson10.SAME_LEAD:
        grid = Grid(rival)
        assert grid.showing + 5 * len(grid.face_down) - max(grid.face_up.values()) - 2 == 18 + 1
        risks.append(lesson10._against(rival)[0].doubled)
    assert min(risks[1:]) > 1.3 * risks[0]


def test_closing_is_exact_and_playing_on_never_is():
    pairs = [lesson10._against(rival) for rival in lesson10.RIVALS]
    pairs += [lesson10._both("win", totals=(total, 95)) for total in (59, 80, 98)]
    assert all(close.exact and not play_on.exact for close, play_on in pairs)
    assert "play on" in repr(lesson10.close_or_play_on())


def test_a_turn_adds_up_and_its_skill_ignores_the_hidden_card():
    for drawn, keeps, hidden in product((-2, 5, 6, 12), (True, False), (0, 12)):
        gains = lesson11._gains(True, drawn, keeps, hidden)
        assert sum(gains) == lesson11.START - (drawn if keeps else hidden)
        assert gains[2] == (0 if keeps == (drawn <= 5) else -abs(drawn - MEAN))


def test_the_simulated_game_is_an_upset():
    picky, easy = lesson11._upset().players
    assert easy.result > 0
    assert easy.luck > easy.result
    assert easy.skill < picky.skill


def test_the_controls_work_in_french():
    with speaking("fr"):
        controls = [
            lesson10.cliff(),
            lesson10.same_lead(),
            lesson11.one_turn(),
            lesson11.how_long(),
        ]
    assert drive(*controls) == []
