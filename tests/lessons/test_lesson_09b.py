"""Lesson 09b, against answers found by listing every deal, and its rule against the expert."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson09b
from cardgrid.classroom.lessons.lesson09b_tables import shows
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import speaking
from cardgrid.teaching.rehearsal import drive

RULES = cg.Rules.official()
CARDS = [card for card, copies in RULES.deck.items() for _ in range(copies // 5)]
OPENED, CLOSED = "9 7 ? ? / ? ? ? ? / ? ? ? ?", "2 0 5 3 / 1 -1 3 0 / 4 0 6 2"


def face_down(deck, limit):
    """Two turns for a face-down cell, if the first card is kept up to `limit`."""
    deals = product(deck, repeat=3)
    return mean(Fraction(min(a if a <= limit else hidden, b)) for a, b, hidden in deals)


def three_rolls(first, second):
    rolls = product(range(1, 7), repeat=3)
    return mean(Fraction(a if a >= first else b if b >= second else c) for a, b, c in rolls)


@cache
def wins(pile):
    return any(take == pile or not wins(pile - take) for take in (1, 3, 4) if take <= pile)


RIGHT = {
    "09b.step": mean(Fraction(min(9, a, b)) for a, b in product((0, 9, 12), repeat=2)),
    "09b.down": min(face_down((0, 9, 12), limit) for limit in range(-1, 13)),
    "09b.die": max(three_rolls(*limits) for limits in product(range(1, 7), repeat=2)),
    "09b.matches": [pile for pile in range(15, 0, -1) if not wins(pile)],
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes(name):
    assert cg.check(name, RIGHT[name])


@pytest.mark.parametrize("seed", range(3))
def test_any_honest_simulation_passes_and_one_that_tests_too_late_does_not(seed):
    dice = random.Random(seed)

    def game(sure):
        draws = sure
        while draws < 3 and dice.random() < 1 / 2:
            draws += 1
        return min([12, *dice.choices(CARDS, k=draws)])

    assert cg.check("09b.cut", mean(game(0) for _ in range(10_000)))
    assert "Test first" in repr(cg.check("09b.cut", mean(game(1) for _ in range(10_000))))


def test_the_tables_by_listing_every_deal():
    for shown, turns in product((0, 6, 15), range(4)):
        deals = product((0, 6, 15), repeat=turns)
        assert lesson09b.toy(shown, turns) == mean(Fraction(min([shown, *d])) for d in deals)
    assert lesson09b.toy("?", 2) == min(face_down((0, 6, 15), limit) for limit in range(-1, 16))
    for shown in (-2, 4, 12):
        assert shows(shown, 2) == mean(Fraction(min(shown, *d)) for d in product(CARDS, repeat=2))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("09b.four", "Throw it away, and flip a card"),
        ("09b.toy", "Throw it away, and turn the cell up"),
    ],
)
def test_predictions(name, answer):
    assert PREDICTIONS.make(name).answer == answer


def test_playing_on_is_another_game_only_once_a_column_can_be_all_face_up():
    gaps = [cg.solitaire(1, turns).value - lesson09b.playing_on(turns) for turns in range(5)]
    assert gaps[:4] == pytest.approx([0] * 4)
    assert gaps[4] > 0.5


def advice_on(grid, card, rival=OPENED, closer=None):
    position = cg.Position([grid, rival], [10], drawn=card, closer=closer, rules=RULES)
    return cg.advise(position, goal="margin")


def keeps(*situation):
    advice = advice_on(*situation)
    return advice["swap C1"].value > advice["flip C1"].value


@pytest.mark.parametrize("opened", ["0 1", "-1 0", "2 -2", "1 1"])
def test_the_expert_follows_the_rule(opened):
    grid = f"{opened} ? ? / ? ? ? ? / ? ? ? ?"
    assert [card for card in range(-2, 9) if keeps(grid, card)] == list(range(-2, 3))
    assert [card for card in range(-2, 9) if keeps(grid, card, CLOSED, 1)] == list(range(-2, 6))


def test_the_rule_fails_where_the_lesson_says():
    assert (
        advice_on("0 12 2 1 / 1 0 ? 3 / 2 ? -1 ?", 4, "2 0 5 3 / 1 ? 3 0 / 4 0 ? 2").best
        == "swap B1"
    )
    assert advice_on("4 0 ? ? / 4 ? ? ? / ? ? ? ?", 4).best == "swap A3"


def test_the_controls_work_in_french():
    table = [{card: float(shows(card, turns)) for card in RULES.deck} for turns in range(4)]
    with speaking("fr"):
        controls = [lesson09b.step_back(), lesson09b.keep_or_flip(table), lesson09b.two_columns()]
    assert drive(*controls) == []
    assert "Tours restants" in repr(controls[0])
