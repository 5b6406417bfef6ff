"""`difference` against plain enumeration, icepool, and the engine's final reveal."""

from collections import Counter, defaultdict
from fractions import Fraction as F
from itertools import product
from math import perm, prod

import icepool
import pytest

import cardgrid as cg
from cardgrid.odds import difference, grid_total, one_turn
from engine.random_play import DOWN, OPENED, SWITCHES
from odds.test_brute_force import DECKS, assert_fits, stage, story
from odds.test_known_values import P1, chances


def points(column, rules):
    cleared = len(set(column)) == 1 and (rules.must_clear or column[0] > 0)
    return 0 if cleared else sum(column)


def every_difference(position, seat, other):
    """Column by column, give the face-down cards all the values that are left."""
    pool = position.unseen()
    deals = {(tuple(pool.values()), 0): 1}
    for sign, grid in ((1, position.grids[seat]), (-1, position.grids[other])):
        for column in (column for column in grid.columns if "." not in column):
            after = defaultdict(int)
            for cards in product(pool, repeat=column.count("?")):
                score = points([*cards, *(card for card in column if card != "?")], position.rules)
                used = [cards.count(value) for value in pool]
                for (left, gap), ways in deals.items():
                    if orders := prod(map(perm, left, used)):
                        rest = tuple(map(int.__sub__, left, used))
                        after[rest, gap + sign * score] += ways * orders
            deals = after
    gaps = Counter()
    for (_, gap), ways in deals.items():
        gaps[gap] += ways
    return cg.Distribution(gaps)


@pytest.mark.parametrize("values", [(-1, 0, 5), (-7, -2), (4,), (0,), (-10, 10)], ids=str)
@pytest.mark.parametrize("must_clear", [False, True])
def test_from_all_cards_face_down_to_none(values, must_clear):
    games = story(values, {"must_clear": must_clear}, seed=1)
    positions = [game.position for game in games[:90:18]] + [games[-1].rounds[0].position]
    for position in positions:
        assert difference(position, 0, 1) == every_difference(position, 0, 1)


@pytest.mark.parametrize("seed", [0, 3, 5, 6])  # each switch is on twice and off twice
def test_under_each_switch_at_every_stage_with_a_third_player(seed):
    kinds = {}
    for game in story(DECKS[0], SWITCHES[seed], seed, players=3):
        position = game.position
        kinds[stage(position), position.drawn is None, bool(position.pending)] = position
    assert {kind[0] for kind in kinds} == {"first pile", "empty", "reshuffled"}
    for position in kinds.values():
        assert difference(position, 2, 0) == every_difference(position, 2, 0)


@pytest.mark.parametrize("must_clear", [False, True])
def test_columns_of_both_grids_wait_for_the_same_few_cards(must_clear):
    grids = ["-2 7 7 0 / -2 7 7 3 / ? ? 1 4", "7 -2 5 . / 7 -2 5 . / ? ? 6 ."]
    position = cg.Position(grids, [7, 7, 7], rules=cg.Rules(must_clear))  # one 7 and one −2 left
    gap = difference(position, 0, 1)
    assert gap == every_difference(position, 0, 1) == -difference(position, 1, 0)
    apart = grid_total(position, 0) - grid_total(position, 1)
    assert (gap.mean == apart.mean, gap == apart) == (True, False)


@pytest.mark.parametrize("must_clear", [False, True])
def test_two_hands_from_one_deck_as_in_icepool(must_clear):
    rules = cg.Rules(must_clear, deck={-2: 5, 0: 9, 3: 6, 7: 6})
    grids = ["? . . . / ? . . . / ? . . .", "7 . . . / ? . . . / ? . . ."]
    position = cg.Position(grids, [0], rules=rules)

    @icepool.multiset_function
    def hands(dealt):
        return dealt[0].expand(), dealt[1].expand()

    both = hands(icepool.Deck(position.unseen()).deal((3, 2)))
    gap = both.map(lambda a, b: points(a, rules) - points((7, *b), rules), star=True)
    assert difference(position, 0, 1) == chances(gap)


def test_the_usual_deck_after_the_opening():
    """Too many deals to list, but `one_turn` has the mean by other arithmetic."""
    grids = ["7 ? ? ? / 7 ? ? ? / ? ? ? ?", "0 ? ? ? / 3 ? ? ? / ? ? ? ?"]
    means = [one_turn(cg.Position(grids, [0], seat, drawn=4))["flip D3"] for seat in (0, 1)]
    assert difference(cg.Position(grids, [0], drawn=4), 0, 1).mean == means[0] - means[1]


def test_a_known_value():
    assert difference(P1, 0, 1) == every_difference(P1, 0, 1)
    assert difference(P1, 0, 1).mean == F(6284, 127) - 14 - F(662, 127)


def test_the_final_reveal_scores_with_these_odds():
    rules = cg.Rules(deck={-1: 18, 0: 16, 5: 18})
    closed, last = "5 0 0 . / 0 5 0 . / 0 0 5 .", "5 0" + " ?" * 10
    grids = [closed, "5 -1 ? 0 / ? -1 ? 5 / ? ? ? 0", "5 0 0 -1 / 5 ? 0 -1 / ? ? ? 0", last]
    position = cg.Position(grids, [5], turn=3, closer=0, rules=rules)
    ends = [cg.Game.from_position(position, seed).play("take A1") for seed in range(1000)]
    gaps = [game.rounds[0].scores[1] - game.rounds[0].scores[2] for game in ends]
    assert_fits(gaps, difference(position, 1, 2))


@pytest.mark.parametrize(("top", "most"), [(21, 16), (50, 16), (51, 12)])
def test_a_wide_deck_has_a_limit(top, most):
    def table(down):
        grids = ["? " * 8 + "0 " * 4, "? " * (down - 8) + "0 " * (20 - down)]
        return cg.Position(grids, [0], rules=cg.Rules(deck={0: 20, top: 10}))

    assert difference(table(most), 0, 1) == every_difference(table(most), 0, 1)
    with pytest.raises(ValueError, match=rf"at most {most}\..*simulate\(\.\.\., start=position\)"):
        difference(table(most + 1), 0, 1)


def test_a_deck_that_spans_twenty_has_none():
    position = cg.Position([DOWN, DOWN], [0], rules=cg.Rules(deck={0: 20, 20: 6}))
    assert difference(position, 0, 1) == every_difference(position, 0, 1)


def test_bad_arguments():
    position = cg.Position([OPENED] * 2, [0])
    for wrong in (2, -1, "Ada", None):
        with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
            difference(position, wrong, 0)
        with pytest.raises(ValueError, match="other must be a whole number from 0 to 1"):
            difference(position, 0, wrong)
    with pytest.raises(ValueError, match="two different seats"):
        difference(position, 1, 1)
    with pytest.raises(ValueError, match=r"pass game\.position"):
        difference(cg.Game(), 0, 1)
