"""Lessons 06 to 08: each right answer found a second way, mostly by listing every case."""

from itertools import count

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.classroom.lessons import lesson08
from cardgrid.i18n import say

RIGHT = {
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


def test_the_stored_runs_agree_with_figures_found_apart_from_the_kit():
    for order, ben in ("346", 0.673), ("364", 0.469):  # under compulsory clearing
        assert lesson08.wins(order, "Ben").value == pytest.approx(ben, abs=0.01)


def test_a_faulty_challenger_is_told_what_it_answered_and_where():
    verdict = repr(cg.check("08.bot", lambda position: "draw"))
    assert "answered 'draw'" in verdict
    assert "cg.Position(" in verdict
    assert "Error" not in verdict
