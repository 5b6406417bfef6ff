"""Which card to turn over, against the same sum made from `one_turn`."""

import pytest

import cardgrid as cg
from cardgrid.analysis import flips as module
from cardgrid.analysis.flips import which_card
from cardgrid.engine.moves import FLIP
from cardgrid.words import speaking

GRID, RIVAL = "7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 0 ? 9"


def by_one_turn(position, cell):
    """The mean total after one more draw, less the same after turning up `cell`."""
    slot = [move.cell for move in FLIP].index(cell)
    worth = cg.odds.one_turn(position)["draw"]
    for card, chance in cg.odds.face_down(position).items():
        cells, discard = list(position.grid), position.discard
        cells[slot] = card
        if position.rules.must_clear and set(cells[slot % 4 :: 4]) == {card}:
            cells[slot % 4 :: 4], discard = "...", (*discard, card, card, card)
        after = cg.Position([cells, RIVAL], discard, pile=position.pile, rules=position.rules)
        worth -= chance * cg.odds.one_turn(after)["draw"]
    return worth


@pytest.mark.parametrize("more", [{}, {"rules": cg.Rules.official()}, {"pile": [0, 7, 7, 9, 12]}])
def test_worth_is_what_one_turn_says(more):
    position = cg.Position([GRID, RIVAL], [11], **more)
    flips = which_card(position)
    assert set(flips) == set(position.grid.face_down)
    for choice in flips.choices:
        assert choice.worth == by_one_turn(position, choice.cells[-1])
        assert sum(outcome.chance for outcome in choice.outcomes) == 1
    worths = [choice.worth for choice in flips.choices]
    assert worths == sorted(set(worths), reverse=True)
    assert len(worths) == 4


def test_knowing_saves_points_only_where_it_changes_the_plan():
    flips = which_card(cg.Position([GRID, RIVAL], [11], drawn=12))
    assert flips.plan == "put −2 to 6, 8 on B1; put 7 on A3; throw away 9 to 12"
    by_card = {outcome.card: outcome for outcome in flips["d3"].outcomes}
    assert (by_card[3].gain, by_card[3].plan) == (0, "keep to the plan")
    assert by_card[12].gain > 0
    assert by_card[12].plan == "put −2 to 6, 8 to 11 on D3"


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


def test_the_two_opening_cards():
    game = cg.Game(seed=1, rules=cg.Rules(deck={0: 10, 5: 10, 12: 10}))
    flips, position = which_card(game.position), game.position
    assert (flips.first, len(flips), flips["A3"].where) == ("A1", 11, "in one column")
    for cell in ("A2", "D3"):
        expected = 0
        for card, chance in cg.odds.face_down(position).items():
            grids = [[card, *"?" * 11], position.grids[1]]
            after = cg.Position(grids, position.discard, rules=position.rules)
            expected += chance * which_card(after)[cell].worth
        assert flips[cell].worth == expected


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
