"""Lesson 05: its answers found a second way, its hints, and its rule held to real play."""

from fractions import Fraction
from itertools import product
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson05, lesson05_charts, lesson06

ROLLS = list(product(range(1, 7), repeat=2))
RIGHT = {
    "05.saving": 3.07,
    "05.toy": 3,
    "05.ticket": mean([20] * 5 + [50] * 3 + [60] * 2),
    "05.die": max(
        mean(a if keeps[a - 1] else b for a, b in ROLLS) for keeps in product([0, 1], repeat=6)
    ),
    "05.prize": lambda games, limit: mean(game[game[0] < limit] for game in games),
    "05.pair": "Take a3",
    "05.should_take": lambda card, high: card <= (5 if high == 12 else 4 if high >= 7 else 3),
    "05.two_draws": 2.21,
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name):
    assert cg.check(name, RIGHT[name])
    for answer in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert "Not yet." in repr(cg.check(name, answer))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("05.toy", 4 / 3, "Refusing the 11 isn’t free"),
        ("05.ticket", 49, "always take the train"),
        ("05.ticket", 25, "you still have to travel"),
        ("05.ticket", 43.3, "not equally likely"),
        ("05.die", 3.5, "with one roll"),
        ("05.die", 4.17, "the 3 and the 4"),
        ("05.die", 4.47, "better of two"),
        ("05.prize", lambda games, k: mean(g[g[0] > k] for g in games), "keeps the low rolls"),
        ("05.prize", lambda games, k: mean(g[g[0] <= k] for g in games), "equals the limit"),
        ("05.pair", "take C2", "Another cell saves far more"),
        ("05.should_take", lambda card, high: card < 4, "must look at highest too"),
        ("05.two_draws", 3.23, "That is the cost with one draw."),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_the_decision_tree_chooses_as_the_exact_odds_do_at_the_lessons_tables():
    assert lesson05.draw_cost(Fraction(76, 15)) == pytest.approx(3.231111, abs=1e-6)
    for (card, old), discard in product([(1, Fraction(76, 15)), (12, 12)], (3, 4, 6)):
        grids = [f"0 {card} ? ? / ? ? ? ? / ? ? ? ?", "9 7 ? ? / ? ? ? ? / ? ? ? ?"]
        values = cg.odds.one_turn(cg.Position(grids, [discard]))
        lines = repr(lesson05_charts._tree(discard, old)).splitlines()
        take, draw = ("◀" in line for line in lines if line.startswith(("→ Take", "→ Draw")))
        assert draw == (min(values, key=values.get) == "draw") != take


def test_no_limit_beats_the_rules_and_a_higher_one_loses():
    assert all(lesson05.points_lost(limit).high > 0 for limit in range(-1, 6))
    assert lesson05.points_lost(1).could_be_chance
    fresh = cg.compare([cg.bots.threshold(3), cg.bots.threshold(2)], rounds=5000, seed=1).gap()
    assert 0 < fresh.low < lesson05.points_lost(3).value < fresh.high


def test_the_expert_leaves_a_3_or_more_when_no_column_is_at_stake():
    expert, draws = cg.bots.expert(), {True: [], False: []}
    for seed in range(12):
        for position in lesson06.positions(2, seed, expert):
            choosing = position.drawn is None and not (position.opening or position.pending)
            if choosing and position.closer is None and position.top not in position.grid:
                draws[position.top > 2].append(expert(position) == "draw")
    assert mean(draws[True]) > 0.9
    assert 0.2 < mean(draws[False]) < 0.8  # it is pickier still, and often leaves a low card too


@pytest.mark.parametrize(("top", "takes"), [(3, True), (4, False)])
def test_on_its_last_turn_the_expert_takes_a_3(top, takes):
    grids = ["0 1 ? -1 / 1 0 2 0 / 2 -1 0 1", "5 6 7 8 / 9 10 11 12 / 1 2 0 -2"]
    assert (cg.bots.expert()(cg.Position(grids, [top], closer=1)) != "draw") == takes


def test_the_expert_breaks_the_rule_for_the_third_9():
    assert cg.bots.expert()(lesson05.PAIR) == "take A3"
