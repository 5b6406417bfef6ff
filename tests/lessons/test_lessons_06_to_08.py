"""Lessons 06 to 08: each right answer found a second way, mostly by listing every case."""

import json
from fractions import Fraction
from itertools import combinations, count, pairwise
from statistics import mean

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.classroom.lessons import lesson06, lesson07, lesson08, measured
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import say

DECK = [-2] * 5 + [0] * 5 + [*range(-1, 13)] * 10


def without(seen):
    left = list(DECK)
    for card in seen:
        left.remove(card)
    return left


def share(value, seen):
    left = without(seen)
    return Fraction(left.count(value), len(left))


def three_draws():
    hands = list(combinations([9] * 6 + [1] * 34, 3))
    return Fraction(sum(9 in hand for hand in hands), len(hands))


def bayes():
    moments = [("new", card) for card in "HHll"] + [("first", card) for card in "Hlll"] * 3
    piles = [pile for pile, card in moments if card == "H"]
    return Fraction(piles.count("new"), len(piles))


def tens():
    breaking, missing, clearing = (2 + 10 + 6) + 5, (10 + 10 + 6) + 2, 2
    return Fraction(missing - breaking, missing - clearing)


RIGHT = {
    "06.twelve": lambda: share(12, [12] * 3 + DECK[:9] + [*range(1, 8)] * 4),
    "06.chance": lambda: share,
    "06.crowd": lambda: share(-2, [-2] + [*range(1, 11)] * 5 + [0] * 3),
    "06.mean": lambda: mean(without([1, 2, 3, 4, 6] * 10)),
    "06.bayes": bayes,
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
            "06.twelve",
            0.047,
            "The top of your fraction is right. But are there still 150 cards to choose from?",
        ),
        (
            "06.twelve",
            "6,7 %",
            "That is the figure for a fresh deck. Take out the cards that you have seen.",
        ),
        (
            "06.chance",
            lambda v, seen: (10 - seen.count(v)) / (150 - len(seen)),
            "Not every value has ten copies: look at the deck again.",
        ),
        (
            "06.crowd",
            "1/9",
            "That would be so if every missing −2 were in the pile. Where else could they be?",
        ),
        (
            "06.mean",
            3.2,
            "That describes the cards that you have seen. The question is about the others.",
        ),
        (
            "06.bayes",
            0.67,
            "That would be right if both kinds of pile were equally likely to begin with. "
            "Are they?",
        ),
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
    seen = [0, -1, 2, 0, 9, 1, -2, 0, 3, 0, -1, 1, 0, 12, 8, 11, 10, 7, 12, 6]
    assert PREDICTIONS.make("06.zero").answer == share(0, seen)
    assert PREDICTIONS.make("07.ten").answer == pytest.approx(stats.hypergeom.sf(0, 140, 8, 10))


@pytest.mark.parametrize("value", range(6, 13))
def test_the_half_the_value_rule_asks_for_at_most_one_turn_too_many(value):
    def keeping_pays(turns):
        miss = stats.hypergeom.pmf(0, 140, 8, turns)
        return 1 + miss * (2 * value + 3) < 1 + value + 3 + 5

    needed = next(filter(keeping_pays, count(1)))
    assert lesson07._draws_needed(lesson07._break_even(value)) == needed
    assert 0 <= value / 2 - needed <= 1


@pytest.mark.parametrize("name", measured.EXPERIMENTS)
def test_a_stored_experiment_is_what_the_bots_still_play(name):
    stored = json.loads(measured.path(name).read_text(encoding="utf-8"))
    run, _, short = measured.EXPERIMENTS[name]
    assert run(short) == stored["short_run"], f"Run: {stored['command']}"


def test_the_stored_runs_agree_with_figures_found_apart_from_the_kit():
    for order, ben in ("346", 0.673), ("364", 0.469):  # under compulsory clearing
        assert lesson08.wins(order, "Ben").value == pytest.approx(ben, abs=0.01)


def test_the_stored_gain_is_the_lead_that_counting_adds_in_the_engine():
    counter, forgetter = cg.bots.counter(), cg.bots.counter(counting=False)

    def lead(bot):
        scores = cg.compare([lambda position: bot(position), forgetter], rounds=100, seed=6).scores
        return scores[:, 1].mean() - scores[:, 0].mean()

    assert measured.load("counting")["2"][0][0] == pytest.approx(lead(counter) - lead(forgetter))


def test_what_lesson_06_says_of_its_long_run_is_so():
    gains = [lesson06.worth(players) for players in (2, 4, 6, 8)]
    assert gains[0].could_be_chance
    assert all(smaller.high < bigger.low for smaller, bigger in pairwise(gains))
    twins = [cg.bots.counter(), cg.bots.counter(counting=False)]
    assert round(cg.simulate(twins, rounds=50_000, seed=6).scores.mean()) == 16


def test_a_faulty_challenger_is_told_what_it_answered_and_where():
    verdict = repr(cg.check("08.bot", lambda position: "draw"))
    assert "answered 'draw'" in verdict
    assert "cg.Position(" in verdict
    assert "Error" not in verdict
