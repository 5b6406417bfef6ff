"""What a student types is read as they mean it, and is never run."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgrid as cg
from cardgrid.classroom import Question
from cardgrid.classroom.calculations import calculated
from cardgrid.classroom.quiz_questions import judged

MEANINGS = {
    "3,5": 3.5,
    "35 %": 0.35,
    "35 pour cent": 0.35,
    '"7/15"': 7 / 15,
    "1 - (14/15)**3": 1 - (14 / 15) ** 3,
    "1 − (14/15)³": 1 - (14 / 15) ** 3,
    "C(5, 2) × 0,2^2 x 0,8^3": 10 * 0.2**2 * 0.8**3,
    "math.comb(5,2)/2": 5,
    "2√(0.3 * 0.7 / 50)": 2 * (0.21 / 50) ** 0.5,
    "racine(12)": 12**0.5,
    "√9 × 4": 12,
    "2(3 + 4)": 14,
    "-2^2": -4,
    "2^3^2": 512,
    "2^-1": 0.5,
    "5!/(2! * 3!)": 10,
    "6 : 4": 1.5,
    "8 / 4 / 2": 1,
    "1 - 35%": 0.65,
    "19 600 rounds": 19600,
    "about 3.5 points.": 3.5,
    "P(X = 2) = 3/8 ≈ 0.375": 0.375,
    ".5  # I think": 0.5,
    "1e-3": 0.001,
}
UNREADABLE = [
    *("1 1/2", "0.3 or 0.4", "3, 4", "1/0", "(1", "1 +", "2p", "√(-1)", "1.2.3", "nan", "five"),
    *(
        "9**9**9**9",
        "99999!",
        "1000!!",
        "C(99999999, 9999)",
        "1e999999",
        "(" * 140 + "1" + ")" * 140,
    ),
    *("9" * 100_000, "__import__('os').getpid()", "<script>1</script>", "[1] * 10**9 + a"),
]


@pytest.mark.parametrize("typed", MEANINGS)
def test_it_is_read(typed):
    assert float(calculated(typed)[0].value) == pytest.approx(MEANINGS[typed])


@pytest.mark.parametrize("typed", UNREADABLE, ids=lambda typed: typed[:20])
def test_it_is_not_guessed_at(typed):
    assert judged(Question("?", 1), typed).outcome == "unreadable"


SUMS = st.recursive(
    st.integers(1, 99).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map(" ".join)
        | inner.map("-({})".format)
        | st.tuples(inner, st.integers(1, 9)).map(lambda x: "({})**2/{}".format(*x))
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(SUMS)
def test_python_agrees(typed):
    assert float(calculated(typed)[0].value) == pytest.approx(eval(typed), abs=1e-6)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("0199+-*/^()!%√,. e²C", max_size=30))
def test_no_text_raises(typed):
    assert judged(Question("?", 0.5), typed).outcome in ("right", "wrong", "blank", "unreadable")


@pytest.mark.parametrize(
    ("answer", "typed", "outcome", "words"),
    [
        (Fraction(25, 72), "0.347", "right", ""),
        (Fraction(25, 72), "34,7 %", "right", ""),
        (Fraction(25, 72), "0.348", "right", ""),
        (Fraction(25, 72), "0.35", "wrong", "rounded too far"),
        (Fraction(25, 72), "34.7", "wrong", "% sign"),
        (Fraction(25, 72), "0.351", "wrong", "Close"),
        (Fraction(25, 72), "-0.347", "wrong", "Begin"),
        (0.10099, "0.100", "right", ""),
        (1600, "1,600", "right", ""),
        (1600, "1601", "wrong", "Close"),
        (13456, "13500", "right", ""),
        (1600, "...", "blank", ""),
        (0, "0,0", "right", ""),
    ],
)
def test_how_near_is_right(answer, typed, outcome, words):
    reply = judged(Question("?", answer, hint="Begin."), typed)
    assert reply.outcome == outcome
    assert words in reply.message


def press(box, action, typed=""):
    box._hear(None, {"do": action, "typed": typed, "number": box._scene["number"]}, [])
    return box._scene


def test_practice_hints_counts_and_goes_on():
    box = cg.practice("03")
    question = box._question
    assert press(box, "check")["score"] == ""
    assert press(box, "check", str(question.wrong[0][0]))["why"] == question.wrong[0][1]
    assert press(box, "hint")["why"] == question.hint
    assert question.working not in str(box.get_state())
    assert press(box, "check", str(question.answer))["score"].endswith("0 of 1")
    assert press(box, "next")["title"] == "With replacement"
    assert press(box, "solve")["why"] == box._question.working
    assert not press(box, "check", str(box._question.answer))["said"].startswith("✓")
    assert press(box, "next")["title"] == "With replacement"
    assert press(box, "check", str(box._question.answer))["score"].endswith("1 of 3")


def test_practice_has_fresh_numbers_each_time_and_the_same_saved_output():
    boxes = [cg.practice("06.table") for _ in range(4)]
    assert len({box._scene["question"] for box in boxes}) > 1
    assert len(set(map(repr, boxes))) == 1


@pytest.mark.parametrize("lesson", ["3", 3, "03-good-cards.ipynb", ["03"]])
def test_a_lesson_may_be_named_in_any_usual_way(lesson):
    assert repr(cg.practice(lesson)) == repr(cg.practice("03"))


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("01", "have some: 02, 02b, 03"),
        ("03.tre", "has: 03.tree"),
        (None, "in quotes"),
        ("", "no questions"),
    ],
)
def test_an_unknown_lesson_is_explained(lesson, words):
    with pytest.raises(ValueError, match=words):
        cg.practice(lesson)
