"""Lessons 02 to 05 against values found apart from them, and against what students type."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import dealing, lesson03, lesson04, lesson05
from cardgrid.words import say

RIGHT = {
    "02.negative": "10 %",
    "02.lost": 5.31,
    "02.spread": 4.12,
    "02.any_deck": lambda counts: sum(v * n for v, n in counts.items()) / sum(counts.values()),
    "02.streak": "5,76",
    "03.zeros": "1/100",
    "03.one_zero": 0.243,
    "03.opening": Fraction(2, 2235),
    "03.best_card": 0.344809,
    "03.even_chance": 20,
    "04.mean": 21 + 7 * 76 / 15,
    "04.nine": 12.7,
    "04.z": "−1.48",
    "04.low": "23%",
    "04.behind": 0.158,
    "05.saving": 3.07,
    "05.toy": 3,
    "05.pair": "Take a3",
    "05.should_take": lambda card, high: card <= (5 if high == 12 else 4 if high >= 7 else 3),
    "05.two_draws": 2.21,
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name):
    assert cg.check(name, RIGHT[name])
    for answer in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert say("checks.not_yet") in repr(cg.check(name, answer))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("02.negative", 0.13, "lesson02.values_not_cards"),
        ("02.lost", 5.13, "lesson02.fewer_cards"),
        ("02.spread", 4.76, "lesson02.divide_by_four"),
        ("02.any_deck", lambda counts: sum(counts) / len(counts), "lesson02.values_not_cards"),
        ("02.streak", 5.07, "lesson02.no_payback"),
        ("03.one_zero", "8.1%", "lesson03.one_path"),
        ("03.opening", 5 / 150 * 4 / 150, "lesson03.deck_shrinks"),
        ("03.opening", 0.0011, "lesson03.stays_out"),
        ("03.best_card", 0.33, "lesson03.stays_out"),
        ("03.best_card", 0.4, "lesson03.that_is_mean"),
        ("03.even_chance", 15, "lesson03.no_adding"),
        ("04.nine", 9 * 4.23, "lesson04.variances_add"),
        ("04.nine", 9 * 4.23**2, "lesson04.take_root"),
        ("04.z", 1.48, "lesson04.sign"),
        ("04.low", 0.222, "lesson04.half_bar"),
        ("04.behind", 0.078, "lesson04.both_vary"),
        ("05.toy", 4 / 3, "lesson05.flip_costs"),
        ("05.pair", "take C2", "lesson05.pair_twelve"),
        ("05.should_take", lambda card, high: card < 4, "lesson05.use_highest"),
        ("05.two_draws", 3.23, "lesson05.one_draw"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert say(hint) in repr(cg.check(name, answer))


def test_the_laws_give_the_known_values():
    assert lesson03.hypergeometric(0, 12, 5) == pytest.approx(1 - 0.344809, abs=1e-6)
    assert cg.odds.grid_total(lesson04.fresh_deal(), 0).mean == pytest.approx(60.596263, abs=1e-6)
    assert lesson05.draw_cost(Fraction(76, 15)) == pytest.approx(3.231111, abs=1e-6)


@pytest.mark.parametrize(("cards", "good"), [(n, k) for n in (2, 3) for k in range(n + 1)])
def test_the_paths_of_a_tree_add_up_to_the_law(cards, good):
    assert sum(lesson03._grow(cards, good, True)[1]) == lesson03.binomial(good, cards, lesson03.P)
    assert sum(lesson03._grow(cards, good, False)[1]) == lesson03.hypergeometric(good, cards, 30)


def test_the_decision_tree_chooses_as_the_exact_odds_do_at_the_lessons_tables():
    for (card, old), discard in product([(1, Fraction(76, 15)), (12, 12)], (3, 4, 6)):
        grids = [f"0 {card} ? ? / ? ? ? ? / ? ? ? ?", "9 7 ? ? / ? ? ? ? / ? ? ? ?"]
        values = cg.odds.one_turn(cg.Position(grids, [discard]))
        take, draw = lesson05._tree(discard, old)._root.children
        assert draw.lit == (min(values, key=values.get) == "draw") != take.lit


def test_a_deal_puts_no_card_back():
    class Lowest(Random):
        def random(self):
            return 0.0

    assert dealing.deal(Lowest()) == [-2] * 5 + [-1] * 7
