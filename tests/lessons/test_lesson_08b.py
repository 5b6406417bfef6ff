"""Lesson 08b: each answer found a second way, and its rule held to a simulation."""

import json
from fractions import Fraction

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom.lessons import lesson08b
from cardgrid.classroom.predictions import PREDICTIONS

BEN, DAN = cg.bots.threshold(3), cg.bots.threshold(6)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("08b.drug", (45 + 30) / 100),  # of fifty mild cases and fifty severe ones
        ("08b.dice", sum(Fraction(abs(a - b), 2 * 36) for a in range(6) for b in range(6))),
        ("08b.alarms", stats.binom.sf(0, 20, 0.05)),
        ("08.alarms", stats.binom.sf(0, 20, 0.05)),
    ],
)
def test_an_answer_found_another_way_passes(name, answer):
    assert cg.check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("08b.drug", "66%", "what the doctors saw"),
        ("08b.dice", 4.47, "expected winning roll"),
        ("08b.read", "swap a2", "stop at the first"),
        ("08b.alarms", "100%", "complement"),
        ("08b.bot", cg.bots.threshold(2), "one of the kit's bots"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(name, answer))


def test_the_starter_bot_plays_the_move_that_is_asked_for_and_does_not_beat_cleo():
    notebook = json.loads((shipped("notebooks") / "08b-your-bot.ipynb").read_bytes())
    code, names = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}, {"cg": cg}
    exec(code["my-bot"], names)
    assert cg.check("08b.read", names["my_bot"](eval(code["read-position"], names)))
    assert "Cleo is better" in repr(cg.check("08b.bot", names["my_bot"]))


@pytest.mark.parametrize(("k", "words"), [(2, "Right"), (4, "could be luck")])
def test_a_challenger_must_beat_cleo_by_more_than_luck(k, words):
    bot = cg.bots.threshold(k)
    assert words in repr(cg.check("08b.bot", lambda position: bot(position)))


def test_a_faulty_challenger_is_told_what_it_answered_and_where():
    verdict = repr(cg.check("08b.bot", lambda position: "draw"))
    assert "answered 'draw'" in verdict
    assert "cg.Position(" in verdict
    assert "Error" not in verdict


def test_the_stored_runs_agree_with_figures_found_apart_from_the_kit():
    for order, ben in ("346", 0.673), ("364", 0.469):  # under compulsory clearing
        assert lesson08b.wins(order, "Ben").value == pytest.approx(ben, abs=0.01)


def test_lots_make_equal_players_win_equally_and_fixed_chairs_do_not():
    fixed, drawn = (run([BEN, BEN, DAN], games=20_000, seed=1) for run in (cg.simulate, cg.compare))
    assert fixed.wins[0] > fixed.wins[1] + 0.05
    assert drawn.wins[0] == pytest.approx(drawn.wins[1], abs=0.02)


def test_a_rematch_is_a_fair_measure_of_a_champion():
    scores = cg.compare([BEN, BEN], rounds=100_000, seed=1).scores.astype(int)
    contest, rematch = (scores[:, 0] - scores[:, 1]).reshape(2, 100, 20, 25).mean(axis=3)
    champions = range(100), contest.argmin(axis=1)
    assert contest[champions].mean() < -6
    assert rematch[champions].mean() == pytest.approx(0, abs=1.2)


def test_the_contest_is_won_by_as_much_as_the_prediction_says():
    best = min(cg.compare([BEN, BEN], rounds=25, seed=n).gap().value for n in range(20))
    assert f"by about {-best:.0f} points" in PREDICTIONS.make("08b.rematch").question
