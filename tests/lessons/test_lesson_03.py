"""Lesson 03 against values found apart from it, what students type, and real play."""

from fractions import Fraction
from random import Random
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons.lesson03_charts import _grow
from cardgrid.classroom.lessons.lesson03_laws import P, binomial, hypergeometric
from cardgrid.classroom.lessons.seeded_deals import deal
from lessons.first_rounds import flips_in_play


def marks(questions, p):
    dealer = Random(1)
    return [sum(dealer.random() < p for _ in range(questions)) for _ in range(5000)]


RIGHT = {
    "zeros": "1/100",
    "one_zero": 0.243,
    "guessing": Fraction(210 * 3**6, 4**10),
    "seeds": [360, 6],
    "opening": Fraction(2, 2235),
    "tests": marks(10, 0.25),
    "best_card": 0.344809,
    "even_chance": 20,
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name):
    assert cg.check(f"03.{name}", RIGHT[name])
    for answer in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert "Not yet." in repr(cg.check(f"03.{name}", answer))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("one_zero", "8.1%", "That is one path. The 0 could come first, second or third."),
        ("guessing", 0.25**4 * 0.75**6, "How many such paths"),
        ("guessing", 0.205, "a question has four choices"),
        ("seeds", [360, 36], "the variance"),
        ("opening", 5 / 150 * 4 / 150, "The whole deck has one card fewer too."),
        ("opening", 0.0011, "In a real deal they stay out."),
        ("tests", marks(10, 0.75), "You counted the wrong answers."),
        ("tests", marks(1, 0.25), "inside the loop"),
        ("tests", marks(9, 0.25), "How many turns"),
        ("tests", marks(12, 0.25), "How many turns"),
        ("tests", [None] * 5000, "Is a return missing?"),
        ("best_card", 0.33, "In a real deal they stay out."),
        ("best_card", 0.4, "It counts a grid with two of them twice."),
        ("even_chance", 15, "enough cards would take you above 100%"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(f"03.{name}", answer))


@pytest.mark.parametrize(("cards", "good"), [(n, k) for n in (2, 3) for k in range(n + 1)])
def test_the_paths_of_a_tree_add_up_to_the_law(cards, good):
    assert sum(_grow(cards, good, True)[1]) == binomial(good, cards, P)
    assert sum(_grow(cards, good, False)[1]) == hypergeometric(good, cards, 30)


def test_in_real_play_one_hidden_card_in_five_is_good():
    played = flips_in_play()
    assert mean(card <= 0 for _, card in played) == pytest.approx(1 / 5, abs=0.035)
    odds = [cg.odds.face_down(position).at_most(0) for position, _ in played[::10]]
    assert mean(1 / 7 < good < 1 / 4 for good in odds) > 0.9


def test_a_deal_puts_no_card_back():
    class Lowest(Random):
        def random(self):
            return 0.0

    assert deal(Lowest()) == [-2] * 5 + [-1] * 7
