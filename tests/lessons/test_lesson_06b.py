"""Lesson 06b: its answers found by counting cases, its hints, and its bots in real games."""

from fractions import Fraction
from functools import reduce
from itertools import count, islice, product
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson06b
from cardgrid.classroom.lessons.lesson06b_charts import MIDDLING, MOVES, PRIOR, after, watch
from cardgrid.classroom.predictions import PREDICTIONS


def hasty_given(*seen):
    """Among all the equally likely ways to pick a bot and its choices, each out of five."""
    fits = [
        bot == 0
        for bot, *dice in product(range(5), repeat=1 + len(seen))
        if tuple(die < (3 if bot == 0 else 1) for die in dice) == seen
    ]
    return Fraction(sum(fits), len(fits))


RIGHT = {
    "06b.leaves": hasty_given(False),
    "06b.test": Fraction(90, 90 + 495),
    "06b.twice": lambda games: mean(game[0] for game in games if game[1:] == (True, True)),
    "06b.sure": next(n for n in count(1) if hasty_given(*[True] * n) > 0.95),
    "06b.spam": Fraction(96, 96 + 28),
    "06b.bayes": "40 %",
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name])


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("06b.leaves", 0.4, "the other way round"),
        ("06b.leaves", 0.08, "one path of the tree"),
        ("06b.leaves", "4/7", "after a take"),
        ("06b.test", "90%", "the other way round"),
        ("06b.test", 0.947, "equally likely to begin with"),
        ("06b.test", 0.95, "How rare is the illness?"),
        ("06b.twice", lambda games: mean(g[0] for g in games if g[1]), "only at the first"),
        ("06b.twice", lambda games: mean(g[0] for g in games if g[1] or g[2]), "at least one"),
        ("06b.sure", 2, "given that run"),
        ("06b.sure", 3, "the right prior"),
        ("06b.spam", 0.63, "after the word"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_the_predictions():
    assert PREDICTIONS.make("06b.take").answer == hasty_given(True)
    assert hasty_given(True, False) == hasty_given(False, True)
    assert PREDICTIONS.make("06b.order").answer == "It makes no difference"


def test_in_real_games_one_move_often_misleads_and_ten_seldom_do():
    rivals = [seed % 5 == 0 for seed in range(200)]
    clues = []
    for seed, hasty in enumerate(rivals):
        moves = watch(hasty, seed)
        clues.append(list(islice((move for move in moves if move.card in MIDDLING), 10)))
    for seen in (1, 10):
        guesses = [reduce(after, moves[:seen], PRIOR) > 0.5 for moves in clues]
        wrong = mean(guess != hasty for guess, hasty in zip(guesses, rivals, strict=True))
        assert wrong == pytest.approx(lesson06b.fooled(seen), abs=0.04)


@pytest.mark.parametrize("hasty", [True, False])
def test_the_other_cards_are_no_clue(hasty):
    others = [move for move in islice(watch(hasty, 1), 200) if move.card not in MIDDLING]
    assert {(move.card <= 2, move.took) for move in others} == {(True, True), (False, False)}


def test_the_hidden_bot_stops_and_another_starts_afresh():
    draw = lesson06b.hidden_bot()._draw
    words, chart = draw(one=3, ten=9, which=0, unmasked=False)
    assert f"After move {MOVES}," in repr(chart)
    assert "last move" in words
    assert "This bot is" not in words
    words, chart = draw(one=3, ten=9, which=1, unmasked=True)
    assert "After move 1," in repr(chart)
    assert "This bot is" in words
