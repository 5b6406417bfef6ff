"""Figures in a French sentence."""

import pytest

from cardgrid.classroom import Chart
from cardgrid.classroom.answers import echo
from cardgrid.i18n import number, say, speaking


@pytest.mark.parametrize(
    ("value", "said"),
    [(0, "0,0 point"), (-1.6, "−1,6 point"), (1.99, "2,0 points"), (10.5, "10,5 points")],
)
def test_the_singular_holds_under_two(value, said):
    with speaking("fr"):
        assert say("{lead} points", lead=number(value, 1)) == said
    assert say("{lead} points", lead=number(value, 1)).endswith(" points")


def test_a_list_has_a_space_before_each_semicolon():
    with speaking("fr"):
        assert echo([4, 8.5, 12]) == "4\u00a0; 8,5\u00a0; 12"
    assert echo([4, 8.5, 12]) == "4; 8.5; 12"


def test_a_charts_text_has_french_spacing():
    with speaking("fr"):
        said = repr(Chart("T", x="X", y="Y", text="t").bars({1: 2, 3: 4}))
    assert "Y\u00a0: 1 → 2\u00a0; 3 → 4" in said
