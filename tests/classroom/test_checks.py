import sys
from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgrid as cg
from cardgrid.classroom import Function, Judged, ListOf, Number, OneOf, exercise
from cardgrid.classroom.judging import judge
from cardgrid.i18n import speaking

CHANCE = Number(
    Fraction(1, 30), wrong={Fraction(1, 15): "Not all alike."}, hint="Count.", why="So."
)
MEAN = Number(Fraction(76, 15), wrong={5: "Not the middle."})
SQUARE = Function(lambda x: x * x, [2, 3, Fraction(1, 3)], wrong={lambda x: 2 * x: "Not twice."})


def verdict(wanted, answer):
    exercise("test.it")(lambda: wanted)
    return cg.check("test.it", answer)


@pytest.mark.parametrize(
    "answer",
    [
        *(1 / 30, Fraction(5, 150), 0.033, 0.0333, Decimal("0.033")),
        *(np.float64(1 / 30), np.float32(1 / 30), np.array(1 / 30)),
        *("0,033", "3,3 %", "3.33%", "3,3\u202f%", " 1 / 30 ", "5/150", ".033", "3.3e-2"),
    ],
)
def test_a_number_is_right_however_it_is_written(answer):
    assert verdict(CHANCE, answer)


@pytest.mark.parametrize(
    ("wanted", "answer", "said"),
    [
        (CHANCE, 0.03, "rounded too far"),
        (CHANCE, "3 %", "rounded too far"),
        (CHANCE, 1 / 15, "Not all alike."),
        (CHANCE, "6,7 %", "Not all alike."),
        (CHANCE, 3.3, "percentage"),
        (CHANCE, (0, 33), "comma"),
        (CHANCE, 0.034, "last digit"),
        (CHANCE, 0.036, "Count."),
        (CHANCE, 0.03333333334, "last digit"),
        (CHANCE, (0, 2.5), "comma"),
        (Number(5.76), 5.75, "last digit"),
        (Number(5.759999999999999), 5.75, "last digit"),
        (Number(5.76), 5.763, "round only at the end"),
        (Number(5.31), "5.30", "last digit"),
        (Number(5.31, digits=3), 5.3, "rounded too far"),
        (Number(-0.2133), -0.22, "last digit"),
        (Number(-0.2133), 0.21, "Read the question"),
        (Number(0.1), "11%", "last digit"),
        (Number(20), 19.9, "last digit"),
        (Number(20), 19, "last digit"),
        (Number(3), 4, "Not yet. Read the question"),
        (Number(56.49, also=[56.4667]), 56.48, "last digit"),
        (Number(12.69), 161**0.5, "round only at the end"),
        (ListOf([15, 10.5]), [15, 10.6], "last digit"),
        (CHANCE, 0, "Count."),
        (CHANCE, Fraction(33, 1000), "Count."),
        (CHANCE, "1/0", "one number"),
        (CHANCE, True, "one number"),
        (CHANCE, np.arange(3), "one number"),
        (CHANCE, ..., "Your turn"),
        (MEAN, 5, "Not the middle."),
        (MEAN, 5.0, "Not the middle."),
        (Number(0.5, wrong={0.504: "Other."}), 0.504, "Other."),
        (Number(0.501, wrong={0.504: "Other."}), "0.50", "rounded too far"),
        (Number(2000), 2001, "Read the question"),
        (Number(2000), 2000.5, "last digit"),
        (Number(23.07, within=0.5), 24, "Read the question"),
        (Number(60.8, digits=3), 61, "rounded too far"),
        (OneOf("draw", wrong={"take A1": "Too high."}), "TAKE a1", "Too high."),
        (OneOf("draw", options=["draw", "take"]), "flip", "'draw', 'take'"),
        (OneOf("draw"), [1], "in quotes"),
        (ListOf([1, 2]), [2, 1], "wrong order"),
        (ListOf([1, 2], wrong={(1, 4): "Doubled?"}), (1, 4), "Doubled?"),
        (ListOf([1, 2]), 3, "square brackets"),
        (ListOf([1, 2]), count(), "Read the question"),
        (ListOf([1, 2]), [1, ...], "Your turn"),
        (SQUARE, lambda x: x + x, "f(3) gave 6. Not twice."),
        (SQUARE, lambda x: None, "return missing"),
        (SQUARE, lambda x: ..., "Your turn"),
        (SQUARE, lambda: 1, "1 argument"),
        (SQUARE, lambda x: x / 0, "ZeroDivisionError"),
        (SQUARE, 4, "needs a function"),
        (Judged(lambda n: None if n > 3 else "More."), 2, "More."),
        (Judged(lambda n: None if n > 3 else "More."), "x", "could not be tried"),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(wanted, answer, said):
    result = verdict(wanted, answer)
    assert not result
    assert said in repr(result)


@pytest.mark.parametrize(
    ("wanted", "answer"),
    [
        (MEAN, 5.1),
        (Number(0.302), 0.30),
        (MEAN, 5.066),
        (Number(0.3004, digits=3), 0.300),
        (Number(Fraction(7, 110)), 0.063),
        (Number(Fraction(7, 110)), 6.36 / 100),
        (Number(-1.4749), -1.4),
        (Number(7.6875), 7.687),
        (Number(7.6875), 7.688),
        (Number(0.9996), "1.00"),
        (Number(1e-15), 1e-15),
        (Number(0.95**20), 0.95**20 * (1 + 1e-11)),
        (Number(56.49, also=[56.4667]), 56.47),
        (Number(12.69, also=[12.698]), 161**0.5),
        (Number(-3), "−3"),
        (Number(0), 0.1 + 0.2 - 0.3),
        (Number(1000), "1,000"),
        (Number(1000), "1 000"),
        (Number(23.07, within=0.5), 23),
        (OneOf("take A1"), " Take a1"),
        (OneOf({"A1", "B2"}), "b2"),
        (OneOf(True), "Oui"),
        (OneOf("no"), np.False_),
        (OneOf("défausse"), "Defausse"),
        (ListOf([20, 24, 10]), "20, 24, 10"),
        (ListOf([20, 24, 10]), np.array([20, 24, 10])),
        (ListOf(["A1", "B2"], ordered=False), {"b2", "a1"}),
        (ListOf([Fraction(1, 3), 0.5]), "0,333; 0,5"),
        (SQUARE, lambda x: float(x) ** 2),
        (Function(lambda a, b: {a, b}, [("A1", "B1")]), lambda a, b: "b1"),
        (Function(lambda n: {n: Fraction(1, 3)}, [1]), lambda n: {n: 1 / 3, 9: 0}),
        (Function(cg.bots.threshold(4), [cg.Game(seed=1).position]), lambda _: "FLIP a1"),
    ],
)
def test_right_answers_of_each_kind(wanted, answer):
    assert verdict(wanted, answer)


@pytest.mark.parametrize(
    ("wanted", "answer", "tick"),
    [
        (MEAN, 5.1, "5.067."),
        (MEAN, "76/15", "76/15."),
        (CHANCE, "3,3 %", "3.333%. So."),
        (Number(23.07, within=0.5), 23.5, "23.07. Your 23.5 is close enough."),
        (Number(400, also=[384]), 384, "400. Your 384 is close enough."),
        (ListOf([Fraction(1, 3), {"A1", "B2"}]), [0.333, "B2"], "0.3333; B2."),
        (ListOf([Fraction(1, 3), 2], ordered=False), "2, 0.333", "2; 0.3333."),
    ],
)
def test_a_tick_shows_the_true_value(wanted, answer, tick):
    assert repr(verdict(wanted, answer)) == f"✓ Right: {tick}"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (lambda x: x * x, "right"),
        (lambda x: x, "wrong"),
        (..., "blank"),
        (lambda x: x / 0, "failed"),
        (lambda x: sys.exit(), "failed"),
    ],
)
def test_an_answer_can_be_judged_without_being_shown(answer, outcome):
    assert judge(SQUARE, answer).outcome == outcome


ANYTHING = st.recursive(
    st.none() | st.floats() | st.integers() | st.fractions() | st.text("0123456789,.%/e- x"),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(ANYTHING | st.sampled_from([10**400, 1e308, "9" * 5000]))
def test_no_answer_gives_a_traceback(answer):
    for wanted in (CHANCE, OneOf("draw"), ListOf([1, 2], ordered=False), SQUARE):
        assert repr(verdict(wanted, answer))[0] in "✓✗…"


def test_a_number_too_long_to_print_gets_a_hint_too():
    assert "Count." in repr(verdict(CHANCE, 10**5000))


def test_a_verdict_speaks_french_and_shows_markup_as_typed():
    with speaking("fr"):
        assert repr(verdict(CHANCE, 1 / 30)) == "✓ C’est juste\u00a0: 0,03333. So."
    assert "<i>" not in verdict(CHANCE, "<i>")._repr_html_()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("test.typo", "test.it"),
        ("dice.six", "dice_lesson.py"),
        ("99.x", "spelling"),
        (4, "04.mean"),
    ],
)
def test_an_unknown_name_is_explained(name, said):
    verdict(MEAN, 1)
    with pytest.raises(ValueError, match=said):
        cg.check(name, 1)
