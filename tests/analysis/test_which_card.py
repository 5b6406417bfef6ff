"""Which card to turn over, against a plain recursion in fractions."""

from functools import cache

import pytest

import cardgrid as cg
from cardgrid.analysis import which_card as module
from cardgrid.analysis.which_card import which_card
from cardgrid.engine.moves import FLIP
from cardgrid.i18n import speaking

GRID, RIVAL = "7 9 ? -1 / 7 ? ? -1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 0 ? 9"
FEW = {-1: 9, 0: 5, 1: 3, 2: 2, 4: 2, 5: 2, 7: 6, 9: 4, 11: 3}


def recursion(position):
    """The best mean score of a column on its own, and its mean after a look at one card."""
    hidden, drawn = cg.odds.face_down(position), cg.odds.next_card(position)

    def put(column, row, card):
        return tuple(sorted((*column[:row], card, *column[row + 1 :]), key=str))

    def looked(column, turns):
        return hidden.expect(lambda card: best(put(column, column.index("?"), card), turns))

    @cache
    def best(column, turns):
        if turns:
            stay = [best(column, turns - 1)] + [
                looked(column, turns - 1) for c in column if c == "?"
            ]
            score = drawn.expect(
                lambda card: min(*stay, *(best(put(column, r, card), turns - 1) for r in range(3)))
            )
        else:
            score = looked(column, 0) if "?" in column else sum(column)
        if "?" not in column and len(set(column)) == 1:
            return 0 if position.rules.must_clear else min(0, score)
        return score

    return best, looked


@pytest.mark.parametrize("must_clear", [False, True])
@pytest.mark.parametrize("pile", [None, [0, 7, 7, 9, -1]])
def test_worth_equals_the_recursion(must_clear, pile):
    position = cg.Position([GRID, RIVAL], [11], pile=pile, rules=cg.Rules(must_clear, deck=FEW))
    flips, (best, looked) = which_card(position), recursion(position)
    assert set(flips) == set(position.grid.face_down)
    for choice in flips.choices:
        column = position.grid.columns["ABCD".index(choice.cells[0][0])]
        assert choice.blind == pytest.approx(float(best(column, 3)))
        assert choice.worth == pytest.approx(float(best(column, 3) - looked(column, 3)), abs=1e-9)


def test_cards_are_told_apart():
    flips = which_card(cg.Position([GRID, RIVAL], [11]))
    assert [choice.where for choice in flips.choices] == [
        "in an untouched column",
        "beside your 9",
        "beside your pair of 7s",
        "beside your pair of −1s",
    ]
    assert len({round(choice.worth, 1) for choice in flips.choices}) == 4


def test_plans():
    choice = which_card(cg.Position(["0 . . . / 1 . . . / ? . . .", RIVAL], [11]), turns=1)["a3"]
    assert choice.plan == "put −2 to 5 on A3; throw away 6 to 12"
    plans = {outcome.card: outcome.plan for outcome in choice.outcomes}
    assert plans[12] == "put −2 to 11 on A3; throw away 12"
    assert plans[-2] == "put −2 to 0 on A2; throw away 1 to 12"


@pytest.mark.parametrize(
    ("gap", "agree", "words"),
    [(1, True, "agree"), (1, False, "disagree"), (0.01, False, "hardly matters")],
)
def test_the_verdict(monkeypatch, gap, agree, words):
    position = cg.Position(["12 0 2 0 / 3 1 2 1 / 4 2 ? ?", RIVAL], [11])
    favourite = which_card(position).choices[0 if agree else 1].cells[0]
    monkeypatch.setattr(module, "_expert", lambda _: {m: gap * (m.cell == favourite) for m in FLIP})
    flips = which_card(position)
    assert flips.expert_best == favourite
    assert (flips.disagree, flips.hardly_matters) == (words == "disagree", gap < 0.1)
    assert f" {words}" in flips.verdict


@pytest.mark.parametrize(
    ("disliked", "note"),
    [("A3", "misses about A3: if a third 7"), ("C1", "misses: in a real round"), ("D3", "exact")],
)
def test_a_note_says_what_the_calculation_misses(monkeypatch, disliked, note):
    monkeypatch.setattr(module, "_expert", lambda _: {m: -(m.cell == disliked) for m in FLIP})
    assert note in which_card(cg.Position([GRID, RIVAL], [11])).notes[0]


@pytest.mark.parametrize(
    ("grid", "disliked", "words"),
    [
        ("7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "A3", "bears it out: it prefers D3 to A3"),
        (
            "7 9 ? 0 / 7 ? ? 1 / ? ? ? ?",
            "D3",
            "but here the expert finds A3 about as good as D3, or better",
        ),
        ("7 9 ? 0 / 7 ? ? 1 / ? ? ? 3", "A3", None),  # the pair is last
    ],
)
def test_a_pair_that_is_not_ranked_last_is_set_beside_the_rule(monkeypatch, grid, disliked, words):
    monkeypatch.setattr(module, "_expert", lambda _: {m: -(m.cell == disliked) for m in FLIP})
    note = which_card(cg.Position([grid, RIVAL], [11])).notes[0]
    assert words in note if words else "beside a pair last" not in note


def test_the_two_opening_cards():
    position = cg.Game(seed=1, rules=cg.Rules(deck={0: 10, 5: 10, 12: 10})).position
    flips, (best, looked) = which_card(position), recursion(position)
    assert (flips.first, len(flips), flips["A3"].where) == ("A1", 11, "in one column")
    fresh = ("?", "?", "?")
    both_in_one = cg.odds.face_down(position).expect(lambda card: looked((card, "?", "?"), 3))
    assert flips["A2"].worth == pytest.approx(float(best(fresh, 3) - both_in_one))
    assert flips["D3"].worth == pytest.approx(2 * float(best(fresh, 3) - looked(fresh, 3)))


def test_odd_positions():
    last = cg.Position([GRID, RIVAL.replace("?", "3")], [11], closer=1, drawn=12)
    assert "last turn" in repr(which_card(last))
    assert all(choice.expert == pytest.approx(0) for choice in which_card(last).choices)
    one = cg.Position(["0 . . . / 0 . . . / ? . . .", RIVAL], [11], rules=cg.Rules.official())
    assert "only face-down card" in which_card(one).verdict
    pending = cg.Position([GRID.replace("/ ? ? ? ?", "/ 7 ? ? ?"), RIVAL], [11], pending="A")
    assert len(which_card(pending).choices) == 3
    with pytest.raises(ValueError, match="no face-down card"):
        which_card(cg.Position(["7 . . . / 7 . . . / 7 . . .", RIVAL], [11], pending="A"))
    with speaking("fr"):
        assert "à côté de ta paire de 7" in which_card(last)._repr_mimebundle_()["text/html"]
