"""Every number that any lesson asks for, typed right and with its last digit off by one."""

from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from importlib import import_module
from numbers import Real
from pkgutil import iter_modules
from statistics import NormalDist

import pytest

import cardgrid as cg
from cardgrid.classroom import ListOf, Number, lessons
from cardgrid.classroom.checks import EXERCISES
from cardgrid.classroom.judging import judge

for module in iter_modules(lessons.__path__, f"{lessons.__name__}."):
    import_module(module.name)
ALL = {name: EXERCISES.make(name) for name in sorted(EXERCISES.makers) if name[0].isdigit()}
SIMULATED = {
    "07.put_back",
    "10.dice",
    "11.ahead",
    "09.drawn",
    "09b.cut",
}  # estimates, which have no last digit to get right
NUMBERS = [n for n, wanted in ALL.items() if isinstance(wanted, Number) and n not in SIMULATED]
LISTS = [
    name
    for name, wanted in ALL.items()
    if isinstance(wanted, ListOf) and all(isinstance(item, Real) for item in wanted.right)
]


def shortened(value, digits):
    """`value` rounded and cut to so many significant digits, by the decimal module."""
    exact = Fraction(f"{value:.14g}") if isinstance(value, float) else Fraction(value)
    true = Decimal(exact.numerator) / exact.denominator
    step = Decimal(1).scaleb(min(0, true.adjusted() + 1 - digits))
    return {true.quantize(step, way) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_DOWN)}


def neighbours(typed):
    step = Decimal(1).scaleb(typed.as_tuple().exponent)
    return {typed - step, typed + step}


def forms(typed):
    """As text, as a percentage, and as Python reads it unless that would lose a last zero."""
    yield f"{typed:f}"
    if abs(typed) < 1 and typed.as_tuple().exponent <= -2:
        yield f"{typed.scaleb(2):f} %".replace(".", ",")
    if typed.as_tuple().exponent == 0:
        yield int(typed)
    elif typed.as_tuple().digits[-1]:
        yield float(typed)


def test_the_walk_finds_the_exercises():
    assert {"01.pile", "02.lost", "12.none"} <= set(NUMBERS)
    assert "10.seat" in LISTS


@pytest.mark.parametrize("name", NUMBERS)
def test_a_last_digit_must_be_right(name):
    wanted = ALL[name]
    assert not wanted.within
    for digits in (2, 3, 4, 5, 7, 10):
        right = set().union(*(shortened(one, digits) for one in (wanted.right, *wanted.also)))
        for typed in right:
            for answer in forms(typed):
                said = judge(wanted, answer)
                assert said.outcome == "right" or digits == 2, (answer, said)
            for off in neighbours(typed) - right:
                for answer in forms(off):
                    outcome, said, _ = judge(wanted, answer)
                    assert outcome == "wrong", (answer, said)
                    if digits > 2:
                        assert "last digit" in said or said in wanted.wrong.values(), answer


@pytest.mark.parametrize("name", LISTS)
def test_so_must_the_last_digit_of_each_item_of_a_list(name):
    items = list(ALL[name].right)
    for digits in (3, 4, 6):
        for at, item in enumerate(items):
            right = shortened(item, digits)
            for typed in right.union(*map(neighbours, right)):
                answer = [*items[:at], f"{typed:f}", *items[at + 1 :]]
                assert bool(cg.check(name, answer)) == (typed in right), answer


HONEST = {  # from the figures that each question hands out, and from the unrounded ones
    "04.mean": [21 + 7 * 5.07, 56.49, 56.5, 21 + 7 * 76 / 15, 56.47],
    "04.nine": [3 * 4.23, 12.69, 12.7, (9 * 17.89) ** 0.5],
    "04.z": [(40 - 60.8) / 14.1, -1.475, -1.48, -1.47, -1.5],
    "04.low": [NormalDist(60.8, 14.1).cdf(50.5), 0.2325, 0.2327, 0.233, "23%"],
    "04.behind": [1 - NormalDist(0, 19.9).cdf(19.5), 1 - NormalDist(0, 19.94).cdf(20), 0.164, 0.16],
    "05.saving": [5.07 - 2, 3.07, "46/15"],
    "12.rounds": [400, 24 * (20 / 5) ** 2],
}


def test_only_a_question_with_rounded_figures_has_leeway():
    assert [name for name in NUMBERS if ALL[name].also] == sorted(HONEST)
    assert [(n, x) for n, answers in HONEST.items() for x in answers if not cg.check(n, x)] == []


@pytest.mark.parametrize(
    ("name", "answer"),
    [("02.lost", 5.32), ("02.spread", 4.13), ("04.nine", 12.71), ("11.nine", -4.1)],
)
def test_a_near_miss_is_told_so(name, answer):
    assert "check your last digit" in repr(cg.check(name, answer))


@pytest.mark.parametrize(
    ("name", "answer", "shown"), [("12.taster", 1 / 64, "0.01563"), ("05.saving", 3.07, "3.07")]
)
def test_the_tick_shows_what_the_student_would_write(name, answer, shown):
    assert repr(cg.check(name, answer)).startswith(f"✓ Right: {shown}. ")
