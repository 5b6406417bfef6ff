"""Solitaire, against values computed apart and against a plain recursion."""

from fractions import Fraction
from functools import cache

import pytest

import cardgrid as cg

ODDS = {card: Fraction(n, 150) for card, n in cg.Rules().deck.items()}


@pytest.fixture(scope="module")
def two():
    return cg.solitaire(2, 20)


def test_values(two):
    turns, one = (0, 1, 2, 3, 5, 10, 20), cg.solitaire(1, 20)
    expected = [68093 / 4500, 449563 / 33750, 10.833176, 8.229191, 5.850939, 3.117108, 0.738258]
    assert [one.values[t] for t in turns] == pytest.approx(expected, abs=1e-6)
    expected = [30.263556, 28.452163, 25.962623, 23.346294, 17.831597, 7.850306, 1.524394]
    assert [two.values[t] for t in turns] == pytest.approx(expected, abs=1e-6)
    assert (one.states, two.states) == (802, 322_003)
    assert repr(two) == "<Solitaire: columns=2, turns=20, value=1.524394>"


@cache
def recursion(column, turns):
    def put(row, card):
        return recursion((*column[:row], card, *column[row + 1 :]), max(turns - 1, 0))

    if "?" not in column:
        return 0 if len(set(column)) == 1 else sum(column)
    flip = sum(p * put(column.index("?"), card) for card, p in ODDS.items())
    if not turns:
        return flip
    return sum(p * min(flip, *(put(row, card) for row in range(3))) for card, p in ODDS.items())


@pytest.mark.parametrize("column", [(7, "?", 7), ("?", -2, -2), (12, "?", "?"), (1, 2, 3)])
def test_a_column_equals_the_recursion(column, two):
    text, expected = " ".join(map(str, column)), float(recursion(column, 3))
    assert cg.solitaire(1, 3).value_of(text) == pytest.approx(expected)
    assert two.value_of([". . .", text], 3) == pytest.approx(expected)


def test_the_policy_earns_the_value(two):
    board = ["7 ? 7", "? 0 11"]
    earned = sum(p * two.options(board, c, 4)[two.policy(board, c, 4)] for c, p in ODDS.items())
    assert earned == pytest.approx(two.value_of(board, 4))
    assert two.policy(board, 7, 4) == "swap A2"
    assert two.policy(board, -2, 1) == "swap B3"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cg.solitaire(3, 5), "86,296,804"),
        (lambda: cg.solitaire(0, 5), "columns"),
        (lambda: cg.solitaire("2", 5), "columns"),
        (lambda: cg.solitaire(1, 31), "30"),
        (lambda: cg.solitaire(1, 2).value_of("7 ?"), "three cards"),
        (lambda: cg.solitaire(1, 2).value_of("13 ? ?"), "three cards"),
        (lambda: cg.solitaire(1, 2).policy("1 2 3", 0), "stopped"),
        (lambda: cg.solitaire(1, 0).policy("? ? ?", 0), "stopped"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
