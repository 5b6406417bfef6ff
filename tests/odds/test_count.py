"""`count` against every order of the pile, icepool, and the cards that the engine draws."""

import itertools
from collections import Counter
from fractions import Fraction as F

import icepool
import numpy as np
import pandas as pd
import pytest

import cardgrid as cg
from cardgrid.i18n import speaking
from cardgrid.odds import count, face_down, next_card
from engine.random_play import OPENED, SWITCHES, staged
from odds.test_brute_force import stage, story
from odds.test_known_values import P1, chances

NEARLY_UP = "1 2 3 4 / 5 6 7 8 / 1 2 3 ?"


def every_draw(cards, values, draws):
    hands = itertools.combinations(cards, draws)
    return cg.Distribution(sum(card in values for card in hand) for hand in hands)


@pytest.mark.parametrize("details", [{}, {"drawn": 7}])
def test_before_a_reshuffle_against_every_order_of_the_unseen_cards(details):
    unseen = [7, 7, 7, 0, 9, 9]  # two of them lie face down, and four in the pile
    position = staged([NEARLY_UP] * 2, [7], hidden=unseen, **details).position
    for draws in range(5):
        orders = itertools.permutations(unseen)
        assert count(position, 7, draws) == cg.Distribution(x[2:][:draws].count(7) for x in orders)
    with pytest.raises(ValueError, match="holds only 4 of the 5 cards"):
        count(position, 7, 5)


def test_after_a_reshuffle_the_face_down_cards_are_another_pool():
    position = staged([NEARLY_UP] * 2, [7], hidden=[7, 7], pile=[0, 7, 9, 9]).position
    assert face_down(position) == {7: 1}
    assert count(position, 7, 2) == {0: F(1, 2), 1: F(1, 2)}
    assert count(position, [7, 9], 4) == {3: 1}


@pytest.mark.parametrize("pile", [None, []])
def test_an_empty_pile_is_the_discards_that_would_be_shuffled(pile):
    table = {"grids": [NEARLY_UP] * 2, "discard": [7, 9, 7], "hidden": [7, 7], "pile": pile}
    assert count(staged(**table).position, 7, 2) == {1: 1}
    assert count(staged(**table, drawn=0).position, 7, 3) == {2: 1}  # the top one will be covered
    with pytest.raises(ValueError, match=r"is empty.*holds only 2 of the 3 cards"):
        count(staged(**table).position, 7, 3)


@pytest.mark.parametrize("seed", range(3))
def test_against_the_cards_that_the_engine_holds(seed):
    stages = set()
    for game in story((-1, 0, 5), SWITCHES[3 * seed], seed)[:150]:
        position, pile = game.position, list(game._pile)
        assert count(position, 5, 1)[1] == next_card(position)[5]
        if stage(position) == "empty":
            if "draw" not in position.moves():
                continue
            after = game.play("draw")
            pile = [after.position.drawn, *after._pile]
        with pytest.raises(ValueError, match=f"holds only {len(pile)} of"):
            count(position, 5, len(pile) + 1)
        assert pile.count(5) in count(position, 5, len(pile))
        if stage(position) != "first pile":
            draws = min(2, len(pile))
            assert count(position, [0, 5], draws) == every_draw(pile, [0, 5], draws)
        stages.add(stage(position))
    assert stages == {"first pile", "empty", "reshuffled"}


@pytest.mark.parametrize(("values", "draws"), [([7], 10), ([-2, -1, 0], 25), ([11, 12], 123)])
def test_as_in_icepool(values, draws):
    deck = Counter(int(card in values) for card in P1.unseen().elements())
    assert count(P1, values, draws) == chances(icepool.Deck(deck).deal(draws).sum())


@pytest.mark.parametrize(
    "values",
    [
        range(11, 10**30),
        [12, 11, 11, 99],
        {11: "a", 12: "b"},
        iter([11, 12]),
        np.array([11, 12]),
        pd.Series([11.0, 12.0]),
        "11, 12",
    ],
    ids=lambda values: type(values).__name__,
)
def test_values_may_be_any_iterable(values):
    assert count(P1, values, 3) == count(P1, (11, 12), 3)
    assert count(P1, (11, 12), 3).mean == 3 * F(9 + 9, 127)


def test_one_value_none_and_all():
    assert count(P1, np.int64(7), np.int64(3)) == count(P1, [7], 3)
    assert count(P1, [], 3) == count(P1, 99, 3) == count(P1, 7, 0) == {0: 1}
    assert count(P1, P1.rules.deck, 3) == {3: 1}


def test_its_name_says_what_was_counted():
    names = [count(P1, values, 3).name for values in (7, [-2, 7], range(-9, 1), range(0, 13, 2))]
    assert names == [
        "Cards of value 7 in a draw of 3",
        "Cards of value −2 or 7 in a draw of 3",
        "Cards of value −2 to 0 in a draw of 3",
        "Chosen cards in a draw of 3",
    ]
    with speaking("fr"):
        shown = count(P1, [7, 9], 3)._repr_mimebundle_()["text/plain"]
    assert shown.startswith("Cartes de valeur 7 ou 9 dans un tirage de 3")


def test_bad_arguments():
    position = cg.Position([OPENED] * 2, [0])
    for values in (None, 1.5, True, [[7]], ["7"], abs):
        with pytest.raises(ValueError, match="values must be a card's value"):
            count(position, values, 3)
    with pytest.raises(ValueError, match="more than 100,000"):
        count(position, itertools.count(), 3)
    for draws in (-1, 1.5, "3", None, True):
        with pytest.raises(ValueError, match="draws must be a whole number from 0 to 125"):
            count(position, 7, draws)
    with pytest.raises(ValueError, match=r"pass game\.position"):
        count(cg.Game(), 7, 3)
