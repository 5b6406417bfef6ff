"""Lessons 06 to 08: each right answer found a second way, mostly by listing every case."""

from fractions import Fraction
from itertools import combinations, count
from statistics import mean

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.classroom.lessons import lesson07, lesson08
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import say


def three_draws():
    hands = list(combinations([9] * 6 + [1] * 34, 3))
    return Fraction(sum(9 in hand for hand in hands), len(hands))


def tens():
    breaking, missing, clearing = (2 + 10 + 6) + 5, (10 + 10 + 6) + 2, 2
    return Fraction(missing - breaking, missing - clearing)


RIGHT = {
    "07.miss": lambda: stats.hypergeom.pmf(0, 120, 6, 1),
    "07.three": three_draws,
    "07.wait": lambda: stats.nhypergeom.mean(99, 95, 1) + 1,
    "07.tens": tens,
    "07.needed": lambda: (
        lambda chance, n, size: stats.nhypergeom.ppf(chance, size, size - n, 1) + 1
    ),
    "07.gamble": lambda: [mean([0, 20, 20, 20]), "1/4", 0],
    "08.error": lambda: stats.sem([-18, 18] * 18, ddof=0),
    "08.interval": lambda: stats.norm.interval(2 * stats.norm.cdf(2) - 1, -3, 20 / 10),
    "08.rounds": lambda: next(n for n in count(1) if 2 * 20 / n**0.5 <= 0.5),
    "08.alarms": lambda: stats.binom.sf(0, 20, 0.05),
}


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_found_another_way_passes(name):
    assert cg.check(name, RIGHT[name]())


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        (
            "07.three",
            "45%",
            "Adding the draws' chances counts twice the deals with two hits. "
            "Start from the chance that they all miss.",
        ),
        (
            "07.three",
            0.386,
            "Close! But a card that misses does not go back: each draw is from one card fewer.",
        ),
        (
            "07.wait",
            24.75,
            "Sketch the four 5s in a row. How many gaps do they make, with both ends?",
        ),
        (
            "07.tens",
            8 / 26,
            "The 2 goes in your grid either way. "
            "The price is the difference between the two cards that it could replace.",
        ),
        ("07.gamble", [10, 0.25, 0], "Check the mean: multiply each score by its own chance."),
        (
            "08.error",
            0.5,
            "Divide by the square root of the number of rounds, not by the number itself.",
        ),
        (
            "08.interval",
            [-43, 37],
            "You have used the spread of a single round. A mean of many rounds wobbles less.",
        ),
        ("08.rounds", 1600, "A 95% interval reaches two standard errors each way, not one."),
        (
            "08.alarms",
            "100%",
            "Adding the chances would make it certain. Remember the complement, from lesson 07.",
        ),
        (
            "08.bot",
            cg.bots.threshold(2),
            "That is one of the kit's bots. Write your own function, starting from a copy of "
            "my_bot.",
        ),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert say(hint) in repr(cg.check(name, answer))


@pytest.mark.parametrize(
    ("k", "words"), [(2, "Right"), (4, "could be luck"), (6, "Cleo is better")]
)
def test_a_challenger_must_beat_cleo_by_more_than_luck(k, words):
    bot = cg.bots.threshold(k)
    assert words in repr(cg.check("08.bot", lambda position: bot(position)))


def test_the_predictions_answers():
    assert PREDICTIONS.make("07.ten").answer == pytest.approx(stats.hypergeom.sf(0, 140, 8, 10))


@pytest.mark.parametrize("value", range(6, 13))
def test_the_half_the_value_rule_asks_for_at_most_one_turn_too_many(value):
    def keeping_pays(turns):
        miss = stats.hypergeom.pmf(0, 140, 8, turns)
        return 1 + miss * (2 * value + 3) < 1 + value + 3 + 5

    needed = next(filter(keeping_pays, count(1)))
    assert lesson07._draws_needed(lesson07._break_even(value)) == needed
    assert 0 <= value / 2 - needed <= 1


def test_the_stored_runs_agree_with_figures_found_apart_from_the_kit():
    for order, ben in ("346", 0.673), ("364", 0.469):  # under compulsory clearing
        assert lesson08.wins(order, "Ben").value == pytest.approx(ben, abs=0.01)


def test_a_faulty_challenger_is_told_what_it_answered_and_where():
    verdict = repr(cg.check("08.bot", lambda position: "draw"))
    assert "answered 'draw'" in verdict
    assert "cg.Position(" in verdict
    assert "Error" not in verdict
