"""Lesson 07, against answers found apart from its module."""

from fractions import Fraction
from itertools import combinations, count, permutations, product
from statistics import mean

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.classroom.lessons import lesson07, lesson07_waits
from cardgrid.classroom.predictions import PREDICTIONS


def share(trials):
    return mean(map(Fraction, trials))


def tens():
    breaking, missing, clearing = (2 + 10 + 6) + 5, (10 + 10 + 6) + 2, 2
    return Fraction(missing - breaking, missing - clearing)


RIGHT = {
    "07.miss": lambda: stats.hypergeom.pmf(0, 120, 6, 1),
    "07.dice": lambda: share(6 in rolls for rolls in product(range(1, 7), repeat=4)),
    "07.three": lambda: share(9 in hand for hand in combinations([9] * 6 + [1] * 34, 3)),
    "07.put_back": lambda: stats.geom.rvs(8 / 140, size=10_000, random_state=7).mean(),
    "07.basket": lambda: stats.geom.pmf(4, 0.3),
    "07.wait": lambda: stats.nhypergeom.mean(99, 95, 1) + 1,
    "07.tens": tens,
    "07.needed": lambda: lambda goal, n, size: stats.nhypergeom.ppf(goal, size, size - n, 1) + 1,
    "07.gamble": lambda: [mean([0, 20, 20, 20]), "1/4", 0],
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name]())


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("07.dice", 0.67, "six rolls would make it certain"),
        ("07.three", "45%", "counts twice the deals with two hits"),
        ("07.three", 0.386, "a card that misses does not go back"),
        ("07.put_back", 15.76, "Which line makes the pile shrink?"),
        ("07.basket", 0.072, "Count the misses again"),
        ("07.wait", 24.75, "How many gaps do they make"),
        ("07.tens", 8 / 26, "The 2 goes in your grid either way"),
        ("07.gamble", [10, 0.25, 0], "Check the mean"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    verdict = cg.check(name, answer)
    assert not verdict
    assert hint in repr(verdict)


def test_the_first_prediction():
    assert PREDICTIONS.make("07.ten").answer == pytest.approx(stats.hypergeom.sf(0, 140, 8, 10))


@pytest.mark.parametrize("value", range(6, 13))
def test_break_even_is_where_the_two_plans_cross(value):
    def keeping_pays(turns):
        miss = stats.hypergeom.pmf(0, 140, 8, turns)
        return 1 + miss * (2 * value + 3) < 1 + value + 3 + 5

    needed = next(filter(keeping_pays, count(1)))
    assert lesson07_waits.draws_needed(lesson07_waits.needed_for(value)) == needed


def test_only_a_pile_that_shrinks_shortens_the_wait():
    control = lesson07.overdue()
    misses, put_back = control.children[0].children
    misses.index = 10
    assert "14.6 draws" in repr(control)
    put_back.value = True
    assert "17.5 draws" in repr(control)


@pytest.mark.slow
def test_the_expert_keeps_high_pairs_while_everyone_has_two_cards_down():
    expert, kept = cg.bots.expert(), []
    for seed in range(30):
        game = cg.Game(2 + 2 * (seed % 2), seed=seed)
        while not game.rounds:
            table, move = game.position, expert(game.position)
            up = table.grid.face_up
            twins = [a for a, b in permutations(up, 2) if a[0] == b[0] and up[a] == up[b] > 5]
            low = table.drawn is not None and table.drawn <= 2
            if low and twins and min(len(grid.face_down) for grid in table.grids) > 1:
                kept.append(move.cell not in twins)
            game = game.play(move)
    assert len(kept) >= 40
    assert mean(kept) > 0.85
