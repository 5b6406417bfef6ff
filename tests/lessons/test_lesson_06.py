"""Lesson 06: its answers found by listing every case, its hints, and what counting is worth."""

from fractions import Fraction
from itertools import pairwise, permutations
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson06, measured
from cardgrid.classroom.predictions import PREDICTIONS

DECK = [-2] * 5 + [0] * 5 + [*range(-1, 13)] * 10


def without(seen):
    left = list(DECK)
    for card in seen:
        left.remove(card)
    return left


def share(value, seen):
    left = without(seen)
    return Fraction(left.count(value), len(left))


RIGHT = {
    "06.twelve": share(12, [12] * 3 + DECK[:9] + [*range(1, 8)] * 4),
    "06.bus": mean([1] * 18 + [0] * 62),
    "06.given": lambda deals: mean(second == 0 for first, second in deals if first),
    "06.rain": mean(day < (4 if week < 3 else 1) for week in range(10) for day in range(10)),
    "06.chance": share,
    "06.crowd": share(-2, [-2] + [*range(1, 11)] * 5 + [0] * 3),
    "06.mean": mean(without([1, 2, 3, 4, 6] * 10)),
    "06.bayes": "2/5",
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name])


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("06.twelve", 0.047, "are there still 150 cards"),
        ("06.twelve", "6,7 %", "for a fresh deck"),
        ("06.bus", 0.6, "the other way round"),
        ("06.bus", "9%", "bus and late"),
        ("06.given", lambda deals: mean(b == 0 for a, b in deals if a == 0), "Keep the others"),
        ("06.given", lambda deals: mean(b != 0 for a, b in deals if a != 0), "Only the condition"),
        ("06.rain", 0.25, "not equally likely"),
        ("06.rain", 0.12, "That is one path."),
        ("06.chance", lambda v, seen: (10 - seen.count(v)) / (150 - len(seen)), "ten copies"),
        ("06.crowd", "1/9", "Where else could they be?"),
        ("06.mean", 3.2, "The question is about the others."),
        ("06.bayes", 0.67, "equally likely to begin with"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_the_first_prediction():
    seen = [0, -1, 2, 0, 9, 1, -2, 0, 3, 0, -1, 1, 0, 12, 8, 11, 10, 7, 12, 6]
    assert PREDICTIONS.make("06.zero").answer == share(0, seen)


@pytest.mark.parametrize("zeros", range(1, 5))
def test_the_tree_counts_the_twenty_deals(zeros):
    hits = [first < zeros for first, second in permutations(range(5), 2) if second < zeros]
    paths = f"{hits.count(True)}/20 + {hits.count(False)}/20 = {len(hits)}/20"
    assert paths in repr(lesson06.two_cards()._draw(zeros))


def test_the_stored_gain_is_the_margin_that_counting_adds_in_the_engine():
    counter, forgetter = cg.bots.counter(), cg.bots.counter(counting=False)

    def lead(bot):
        scores = cg.compare([lambda position: bot(position), forgetter], rounds=100, seed=6).scores
        return scores[:, 1].mean() - scores[:, 0].mean()

    assert measured.load("counting")["2"][0][0] == pytest.approx(lead(counter) - lead(forgetter))


def test_counting_gains_more_at_a_bigger_table():
    gains = [lesson06.worth(players) for players in (2, 4, 6, 8)]
    assert gains[0].could_be_chance
    assert all(smaller.high < bigger.low for smaller, bigger in pairwise(gains))


@pytest.mark.parametrize(("players", "found_apart"), [(2, 0.14), (4, 0.35)])
def test_the_expert_gains_more_than_the_simple_bot_and_under_half_a_point(players, found_apart):
    gain = lesson06.expert_worth(players)
    assert lesson06.worth(players).high < gain.low < found_apart < gain.high < 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "position", [lesson06.TABLE, lesson06.after_a_reshuffle()], ids=["first", "reshuffled"]
)
def test_the_forgetful_expert_knows_only_the_cards_in_sight(position):
    from cardgrid.expert.compiled.forgetting import forget
    from cardgrid.kernel.table import ZERO, table_of

    table = table_of(position)
    forget(table)
    left = without([position.top, *(c for grid in position.grids for c in grid.face_up.values())])
    counts = [left.count(value) for value in range(-2, 13)]
    assert table["unseen"][ZERO - 2 : ZERO + 13].tolist() == counts
    assert table["unseen_count"] == len(left)
    assert table["piled"].tolist() == (table["unseen"] * bool(position.pile)).tolist()
