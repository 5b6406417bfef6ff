"""Lesson 11, against answers found apart from its module."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.classroom.checks import EXERCISES
from cardgrid.classroom.lessons import lesson11
from cardgrid.classroom.lessons.lesson11_charts import START, gains_of
from cardgrid.classroom.predictions import PREDICTIONS

RIGHT = {
    "11.nine": -4,
    "11.three": "4, 1, -5",
    "11.bus": "6, -2",
    "11.exam": (9 - 20 / 4) * (3 + 2),
    "11.fussy": -0.21,
    "11.proud": 32,
    "11.games": next(n for n in range(1, 999) if 2 * 40 / n**0.5 <= 10),
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name])


def test_ten_careless_turns_by_simulation():
    deck = [card for card, copies in cg.Rules().deck.items() for _ in range(copies)]
    drawn, hidden = np.random.default_rng(11).choice(deck, (2, 100_000, 10))
    ahead = np.where(drawn <= 9, drawn, hidden).sum(axis=1) < 32.3111
    assert EXERCISES.make("11.ahead").right == pytest.approx(ahead.mean(), abs=0.005)


@pytest.mark.parametrize(("name", "answer"), [("11.who", "Ada"), ("11.careless", "Zero")])
def test_predictions(name, answer):
    assert PREDICTIONS.make(name).answer == answer


def test_a_turn_adds_up_and_its_skill_ignores_the_hidden_card():
    for drawn, keeps, hidden in product((-2, 5, 6, 12), (True, False), (0, 12)):
        gains = gains_of(True, drawn, keeps, hidden)
        assert sum(gains) == START - (drawn if keeps else hidden)
        assert gains[2] == (0 if keeps == (drawn <= 5) else -abs(drawn - Fraction(76, 15)))


def test_the_simulated_game_is_an_upset():
    picky, easy = lesson11.upset().players
    assert easy.luck > easy.result > 0
    assert easy.skill < picky.skill


def test_throwing_away_a_four_pays_in_a_real_round():
    bots = [cg.bots.threshold(5), cg.bots.threshold(2)]
    assert cg.compare(bots, rounds=200, seed=11, progress=False).gap().low > 0


@pytest.mark.slow
def test_mistakes_name_the_better_player_more_often_than_scores_do():
    bots, by_mistakes, by_scores = [cg.bots.rule(2, True, "spread", 10), cg.bots.threshold(4)], 0, 0
    for seed in range(14):
        game = cg.Game(2, seed=seed)
        while not game.rounds:
            game = game.play(bots[game.position.turn](game.position))
        better, worse = cg.review(game).players
        by_mistakes += better.skill > worse.skill
        by_scores += game.totals[0] < game.totals[1]
    assert by_mistakes >= by_scores + 2
