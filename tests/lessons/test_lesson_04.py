"""Lesson 04 against values found apart from it, and against what students type."""

from fractions import Fraction
from math import comb, sqrt
from random import Random
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson04
from cardgrid.classroom.lessons.card_sums import independent_sum


def dice(count=10, low=1, high=6, times=1):
    roll = Random(1).randint
    return [times * sum(roll(low, high) for _ in range(count)) for _ in range(2000)]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("04.mean", 21 + 7 * 76 / 15),
        ("04.apples", 80),
        ("04.low", "23%"),
        ("04.low", 1 - 0.767),  # from the worksheet's table, as are the next two
        ("04.lift", "0.106"),
        ("04.behind", "0.164"),
        ("04.behind", "0.1635"),  # from a table with four decimals
        ("04.behind", 0.158),
        ("04.dice", dice()),
        ("04.nine", 12.7),
        ("04.z", "−1.48"),
    ],
)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name, answer):
    assert cg.check(name, answer)
    for nonsense in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert "Not yet." in repr(cg.check(name, nonsense))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("04.apples", 320, "Standard deviations don’t add."),
        ("04.apples", 6400, "That is the variance."),
        ("04.low", 0.222, "cuts the bar for 50 in half"),
        ("04.low", 0.767, "the other side of the bell"),
        ("04.low", -0.73, "That is z."),
        ("04.lift", 0.338, "Standard deviations don’t add."),
        ("04.behind", 0.078, "Your rival’s sum varies too."),
        ("04.dice", dice(1, times=10), "the lazy dealer"),
        ("04.dice", dice(1, 10, 60), "equally likely"),
        ("04.dice", dice(1), "That is one die."),
        ("04.dice", dice(9), "Count your rolls"),
        ("04.dice", dice(low=0), "includes both ends"),
        ("04.nine", 9 * 4.23, "Standard deviations don’t add."),
        ("04.nine", 9 * 4.23**2, "That is the variance."),
        ("04.z", 1.48, "Is 40 above the mean or below it?"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_the_exact_sum_clears_no_column():
    sums = lesson04.exact_sum()
    assert (sums.mean, sums.variance) == (Fraction(304, 5), Fraction(739496, 3725))
    assert (min(sums), sums[-17]) == (-17, Fraction(comb(10, 7), comb(150, 12)))
    assert (round(float(sums.at_most(50)), 3), round(float(sums.at_least(80)), 3)) == (0.235, 0.094)
    assert repr(lesson04.place_my_deal()).count("9.4% of deals") == 1
    assert "23.5%" in repr(cg.check("04.low", 0.2324))
    assert cg.odds.grid_total(lesson04.fresh_deal(), 0).mean == pytest.approx(60.596263, abs=1e-6)


def test_two_dice_make_the_known_triangle():
    assert dict(independent_sum(range(1, 7), 2)) == {
        points: Fraction(6 - abs(points - 7), 36) for points in range(2, 13)
    }


def test_the_rule_for_the_table_holds_in_real_rounds():
    """The exact odds know the cards that were seen, and the columns that may clear."""
    inside, errors = [], []
    for seed in range(12):
        game, bot = cg.Game(2 + seed % 3, seed), cg.bots.threshold(3)
        positions = []
        while not game.rounds:
            positions.append(game.position)
            game = game.play(bot(game.position))
        for position in positions[4::16]:
            grid = position.grids[0]
            if down := str(grid).count("?"):
                score, guess = cg.odds.grid_total(position, 0), grid.showing + 5 * down
                reach = 8 * sqrt(down)
                inside.append(score.at_most(guess + reach) + score.at_least(guess - reach) - 1)
                errors.append(abs(score.mean - guess) / down)
    assert len(inside) > 30
    assert 0.93 < mean(inside) < 0.97
    assert mean(errors) < 0.25
