"""Values that were worked out apart from the kit."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction as F

import icepool
import pytest

import cardgrid as cg
from cardgrid.engine.grid import FRESH
from cardgrid.odds import face_down, grid_total, next_card, one_turn
from cardgrid.odds.scores import score_ways
from engine.random_play import DOWN, OPENED

OFFICIAL = cg.Rules.official()
P1 = cg.Position(
    grids=["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 0 5 . / 1 -1 3 . / 4 0 ? ."],
    discard=[9, 9, 9, 11, 7, 4],
    rules=OFFICIAL,
)


def test_one_card():
    card = cg.Distribution(OFFICIAL.deck)
    assert (card.mean, card.variance, card.at_most(4)) == (F(76, 15), F(4019, 225), F(7, 15))
    assert (next_card(P1)[7], next_card(P1).mean) == (F(7, 127), F(662, 127))
    assert face_down(P1) == next_card(P1)


@pytest.mark.parametrize(("rules", "mean"), [(OFFICIAL, 60.599311), (cg.Rules(), 60.596263)])
def test_a_fresh_grid(rules, mean):
    total = cg.Distribution(score_ways(FRESH, Counter(dict(rules.deck)), rules))
    assert round(float(total.mean), 6) == mean
    # Averaging over the first discard gives the same, by way of one_turn's own arithmetic.
    flips = {v: one_turn(cg.Position([DOWN, DOWN], [v], rules=rules)) for v in rules.deck}
    assert cg.Distribution(rules.deck).expect(lambda v: flips[v]["flip A1"]) == total.mean


def test_grid_total():
    total = grid_total(P1, 0)
    assert (total.mean, total.at_most(40)) == (F(6284, 127), F(15413, 111125))


def test_one_turn():
    values = one_turn(P1)
    assert tuple(values) == P1.moves()
    assert [values[move] for move in ("take D1", "TAKE A3", "take b1", "draw")] == [
        F(5184, 127),
        F(6277, 127),
        F(6130, 127),
        F(95861, 2286),
    ]
    values = one_turn(replace(P1, drawn=7))
    assert [values[move] for move in ("swap A3", "swap D1", "flip A3")] == [
        F(1978, 63),
        F(1873, 42),
        F(2083, 42),
    ]


def chances(die, shift=0):
    return {value + shift: die.probability(value) for value in die.outcomes()}


def test_a_grid_with_no_possible_triple_is_a_plain_sum_as_in_icepool():
    position = cg.Position(["1 2 3 4 / 5 6 7 8 / ? ? ? ?", OPENED], [0])
    deal = icepool.Deck(position.unseen()).deal(4)
    assert grid_total(position, 0) == chances(deal.sum(), 36)


@pytest.mark.parametrize("must_clear", [False, True])
def test_a_face_down_column_as_in_icepool(must_clear):
    def score(cards):
        cleared = len(set(cards)) == 1 and (must_clear or cards[0] > 0)
        return 0 if cleared else sum(cards)

    position = cg.Position(["? . . . / ? . . . / ? . . .", OPENED], [0], rules=cg.Rules(must_clear))
    hands = icepool.Deck(position.unseen()).deal(3).expand()
    assert grid_total(position, 0) == chances(hands.map(score, star=False))


def test_a_deck_of_many_values():
    rules = cg.Rules(deck=dict.fromkeys(range(-20, 20), 4))
    position = cg.Position([DOWN, DOWN], [0], rules=rules)
    total = grid_total(position, 0)
    assert total.mean == one_turn(position)["flip A1"]
    assert min(total) == 4 * (-20 - 19 - 18)


def test_bad_arguments():
    for odds in (next_card, face_down, one_turn, lambda game: grid_total(game, 0)):
        with pytest.raises(ValueError, match=r"pass game\.position"):
            odds(cg.Game())
    for seat in (2, -1, "Ada"):
        with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
            grid_total(P1, seat)
    with pytest.raises(cg.IllegalMove, match="Choose from: take A1"):
        one_turn(P1)["flip B1"]
    assert "flip B1" not in one_turn(P1)
