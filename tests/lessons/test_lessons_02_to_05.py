"""Lessons 02 to 05 against values found apart from them, and against what students type."""

from fractions import Fraction
from random import Random

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson03, seeded_deals
from cardgrid.i18n import say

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
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name):
    assert cg.check(name, RIGHT[name])
    for answer in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert say("Not yet.") in repr(cg.check(name, answer))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        (
            "02.negative",
            0.13,
            "You treated every value as equally likely. Some values have more cards than others: "
            "count cards.",
        ),
        ("02.lost", 5.13, "Your total is right, but the deck has fewer cards now."),
        (
            "02.spread",
            4.76,
            "Average the squares over all four cards. (On a calculator, that is σ, not s.)",
        ),
        (
            "02.any_deck",
            lambda counts: sum(counts) / len(counts),
            "You treated every value as equally likely. Some values have more cards than others: "
            "count cards.",
        ),
        (
            "02.streak",
            5.07,
            "That would need the other flips to come out low, to pay you back. "
            "They are ordinary flips.",
        ),
        ("03.one_zero", "8.1%", "That is one path. The 0 could come first, second or third."),
        (
            "03.opening",
            5 / 150 * 4 / 150,
            "Yes, there is one −2 fewer. The whole deck has one card fewer too.",
        ),
        (
            "03.opening",
            0.0011,
            "That is the answer if cards go back in the deck. In a real deal they stay out.",
        ),
        (
            "03.best_card",
            0.33,
            "That is the answer if cards go back in the deck. In a real deal they stay out.",
        ),
        (
            "03.best_card",
            0.4,
            "That is the mean number of −2s. It counts a grid with two of them twice.",
        ),
        (
            "03.even_chance",
            15,
            "Did you add the same chance for each card? "
            "Then enough cards would take you above 100%.",
        ),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert say(hint) in repr(cg.check(name, answer))


def test_the_laws_give_the_known_values():
    assert lesson03.hypergeometric(0, 12, 5) == pytest.approx(1 - 0.344809, abs=1e-6)


@pytest.mark.parametrize(("cards", "good"), [(n, k) for n in (2, 3) for k in range(n + 1)])
def test_the_paths_of_a_tree_add_up_to_the_law(cards, good):
    assert sum(lesson03._grow(cards, good, True)[1]) == lesson03.binomial(good, cards, lesson03.P)
    assert sum(lesson03._grow(cards, good, False)[1]) == lesson03.hypergeometric(good, cards, 30)


def test_a_deal_puts_no_card_back():
    class Lowest(Random):
        def random(self):
            return 0.0

    assert seeded_deals.deal(Lowest()) == [-2] * 5 + [-1] * 7
