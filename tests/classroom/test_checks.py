from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgrid as cg
from cardgrid.classroom import Function, Judged, ListOf, Number, OneOf, exercise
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
        (CHANCE, 0.034, "Count."),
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
        (Number(2000), 2000.5, "Read the question"),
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
        assert repr(verdict(CHANCE, 1 / 30)) == "✓ C’est juste : 0,03333. So."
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
