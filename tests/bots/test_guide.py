"""Each line of docs/strategy.md, and the knob that changes it."""

import pytest

import cardgrid as cg
from cardgrid.bots import guide

RIVAL = "1 2 ? ? / ? ? ? ? / ? ? ? ?"
CLOSED = {"rival": "1 2 3 4 / 4 3 2 1 / 0 0 0 0", "closer": 1}
LATE = "1 2 3 4 / 0 0 0 0 / 1 1 1 ?"  # 13 showing


def at(grid, top=12, rival=RIVAL, **more):
    return cg.Position([grid, rival], [top], **more)


@pytest.mark.parametrize(
    ("position", "move", "knobs", "other"),
    [
        (at("3 ? ? ? / ? ? ? ? / ? ? ? ?"), "flip B1", {"open_apart": False}, "flip A2"),
        (at("? ? ? ? / ? ? ? ? / 3 ? ? ?"), "flip B1", {"open_apart": False}, "flip A1"),
        (at("? ? ? ? / ? ? 3 ? / ? ? ? ?"), "flip A1", {"open_apart": False}, "flip C1"),
        (at("1 12 ? ? / ? ? ? ? / ? ? ? ?"), "take B2", {"chase_while": None}, "draw"),
        (at("1 12 0 0 / 2 ? 1 1 / 3 ? ? ?"), "draw", {"chase_while": 4}, "take B2"),
        (at("1 7 ? ? / ? 9 ? ? / ? ? ? ?", 7), "take B2", {"chase_while": 10}, "draw"),
        (at("1 9 ? ? / ? ? ? ? / ? ? ? ?", 3), "draw", {"low": 3}, "take B1"),
        (at("1 9 ? ? / ? ? ? ? / ? ? ? ?", drawn=8), "flip C1", {"saving": 1}, "swap B1"),
        (at("6 9 ? ? / ? 9 ? ? / ? ? ? ?", 0), "take A1", {"spare_pairs": False}, "take B1"),
        (
            at("6 9 ? ? / ? ? ? ? / ? ? ? ?", 0, "9 ? ? ? / 9 ? ? ? / ? ? ? ?"),
            *("take A1", {"starve": False}, "take B1"),
        ),
        (
            at("9 1 6 2 / 9 ? ? ? / ? ? ? ?", drawn=11),
            *("flip C2", {"choose_flips": False}, "flip B2"),
        ),
        (at(LATE, 12, "7 2 2 2 / 1 1 1 1 / 0 0 ? ?", drawn=9), "swap D1", {"lead": 9}, "flip D3"),
        (at(LATE, 12, "8 2 2 2 / 1 1 1 1 / 0 0 ? ?", drawn=9), "flip D3", {"hidden": 4}, "swap D1"),
        (at(LATE, 3, **CLOSED), "take D3", {"last_low": 2}, "draw"),
        (at(LATE, drawn=4, **CLOSED), "swap D3", {"last_low": None}, "flip D3"),
    ],
)
def test_each_rule_and_its_knob(position, move, knobs, other):
    assert (guide()(position), guide(**knobs)(position)) == (move, other)


def test_it_always_completes_a_column():
    assert guide(chase_while=None)(at("1 12 ? ? / ? 12 ? ? / ? -2 ? ?")) == "take B3"


def test_it_closes_with_no_lead_if_it_would_score_nothing():
    grid, rival = "0 0 0 -1 / -1 -1 -1 -2 / 1 0 0 ?", "-2 -2 -2 -2 / 0 0 0 0 / -1 -1 -1 ?"
    assert guide()(at(grid, rival=rival, drawn=9)) == "flip D3"
    assert guide(hidden=6)(at(grid, rival=rival, drawn=9)) == "swap A3"


def test_a_negative_column_counts_in_its_lead_unless_it_must_go():
    grid, rival = "2 2 2 -2 / 1 1 1 -2 / 0 0 0 ?", "1 1 1 1 / 0 0 0 0 / 2 2 1 ?"  # 3 or 9, and 14
    assert guide()(at(grid, rival=rival, drawn=-2)) == "swap D3"
    assert guide()(at(grid, rival=rival, drawn=-2, rules=cg.Rules.official())) == "swap A1"
