"""Lesson 02b against values found apart from it, what students type, and the expert."""

from fractions import Fraction

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson02b
from cardgrid.classroom.lessons.seeded_deals import flips
from cardgrid.classroom.lessons.venn_charts import places
from cardgrid.classroom.predictions import PREDICTIONS

DRAWS = list(zip(flips(5000, 1), flips(5000, 2), strict=True))
RIGHT = {
    "not_low": "96/145",
    "school": "25 %",
    "dice": 0.44,
    "two_draws": [a <= 2 or b <= 2 for a, b in DRAWS],
    "apart": 0.469,
    "overlap": 0.45,
    "equal": Fraction(28, 447),
}


def opening(first, second, **more):
    grids = [f"{first} {second} ? ? / ? ? ? ? / ? ? ? ?", "4 11 ? ? / ? ? ? ? / ? ? ? ?"]
    return cg.Position(grids, [6], **more)


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes(name):
    assert cg.check(f"02b.{name}", RIGHT[name])


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("not_low", 100 / 150, "That is for a full deck."),
        ("school", 0.65, "not both"),
        ("school", -0.1, "cannot be negative"),
        ("dice", "17/36", "counted twice"),
        ("dice", 0.5, "three times"),
        ("dice", "11/21", "Tell the dice apart"),
        ("two_draws", [a <= 2 and b <= 2 for a, b in DRAWS], "One is enough."),
        ("two_draws", [a or b <= 2 for a, b in DRAWS], "must be a whole test"),
        ("two_draws", [(a or b) <= 2 for a, b in DRAWS], "must be a whole test"),
        ("apart", 70 / 145, "Your own 7"),
        ("apart", 67 / 145, "no 1 is face up"),
        ("overlap", 0.52, "smaller still"),
        ("equal", 1 / 15, "Count cards"),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(f"02b.{name}", answer))


def test_the_union_is_that_of_the_exact_odds():
    for card in range(1, 13):
        law = cg.odds.next_card(opening(1, card))
        either = sum(p for value, p in law.items() if value <= 2 or value == card)
        assert lesson02b.probability(*lesson02b.EITHER, mine=(1, card)) == either
    assert PREDICTIONS.make("02b.add").answer == "Less than 46%"
    assert PREDICTIONS.make("02b.opening").answer == "A 7 and a 9"


def test_every_card_has_its_own_place_in_the_venn_diagram():
    regions = lesson02b.regions().items()
    assert len({spot for region, cards in regions for spot in places(region, len(cards))}) == 145


@pytest.mark.parametrize("mine", [(1, 8), (7, 9), (1, 2), (5, 12)])
def test_early_in_a_round_the_expert_agrees_with_the_rule(mine):
    """It keeps each pair and each card below 2, and the rule gives up little on the others."""
    lost = 0
    for card, chance in cg.odds.next_card(opening(*mine)).items():
        advice = cg.advise(opening(*mine, drawn=card))
        kind = "swap" if card <= 2 or card in mine else "flip"
        cost = min(advice[move].cost for move in advice if move.startswith(kind))
        assert cost == 0 if card in mine or card < 2 else cost < 1, card
        lost += chance * cost
    assert lost < 0.1


def test_on_the_last_turn_a_pair_of_eights_is_a_mistake():
    grids = ["1 8 2 0 / 0 ? 3 1 / 2 4 ? -1", "4 3 0 2 / 1 -1 5 0 / 2 0 6 1"]
    advice = cg.advise(cg.Position(grids, [6, 12, 11], drawn=8, closer=1))
    assert advice["swap B2"].cost > advice["flip B2"].cost + 2
