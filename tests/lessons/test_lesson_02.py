"""Lesson 02 against values found apart from it, what students type, and real play."""

from random import Random
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.judging import judge
from cardgrid.classroom.lessons.seeded_deals import CARD, flips
from cardgrid.classroom.lessons.simulation_checks import FEWEST, fits, simulated
from lessons.first_rounds import flips_in_play

FIRST, SECOND = flips(5000, 1), flips(5000, 2)
RIGHT = {
    "negative": "10 %",
    "raffle": "−0,75",
    "lower": list(map(min, FIRST, SECOND)),
    "spread": 4.12,
    "bus": [4, 8, 12],
    "lost": 5.31,
    "any_deck": lambda counts: sum(v * n for v, n in counts.items()) / sum(counts.values()),
    "streak": "5,76",
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes_and_a_wrong_type_gets_a_hint(name):
    assert cg.check(f"02.{name}", RIGHT[name])
    for answer in (None, "no idea", [1, 2], {}, (0, 5), float("nan"), print):
        assert "Not yet." in repr(cg.check(f"02.{name}", answer))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("negative", 0.13, "You treated every value as equally likely."),
        ("raffle", 1.25, "You also paid for the ticket."),
        ("raffle", (98 + 10 * 13) / 200, "The losing tickets were paid for too."),
        ("raffle", (98 + 13 - 2) / 3, "The three gains are not equally likely."),
        ("lower", FIRST, "Call flip() twice"),
        ("lower", list(map(max, FIRST, SECOND)), "You kept the higher card."),
        ("lower", [min(7, 3)] * 5000, "All your results are the same."),
        ("lower", list(zip(FIRST, SECOND, strict=True)), "Each result must be one number"),
        ("lower", [print] * 5000, "put brackets after its name"),
        ("lower", RIGHT["lower"][:100], "at least 2,000 times"),
        ("lower", [...] * 5000, "three dots"),
        ("spread", 4.76, "that is σ, not s"),
        ("bus", [14, 11, 12], "Put the waits in order first."),
        ("bus", [4, 10, 12], "not the mean"),
        ("lost", 5.13, "Your total is right, but the deck has fewer cards now."),
        ("any_deck", lambda counts: sum(counts) / len(counts), "every value as equally likely"),
        ("streak", 5.07, "They are ordinary flips."),
    ],
)
def test_a_usual_mistake_gets_its_own_hint(name, answer, hint):
    assert hint in repr(cg.check(f"02.{name}", answer))


def test_a_right_simulation_passes_whatever_its_seed_and_a_near_one_does_not():
    values, weights = list(CARD), list(map(float, CARD.values()))
    assert all(fits(Random(seed).choices(values, weights, k=FEWEST), CARD) for seed in range(50))
    wanted = simulated(CARD, wrong=[], hint="No.", why="")
    assert judge(wanted, [min(card + 1, 12) for card in FIRST]).message == "No."
    assert judge(wanted, [*FIRST, 13]).message == "No."


def test_in_real_play_a_face_down_card_counts_as_five():
    played = flips_in_play()
    assert mean(card for _, card in played) == pytest.approx(5, abs=0.4)  # 3 standard errors
    near = [abs(cg.odds.face_down(position).mean - 5) < 1 for position, _ in played[::10]]
    assert mean(near) > 0.95


@pytest.mark.parametrize(("shown", "covers_it"), [(8, True), (2, False)])
def test_on_the_last_turn_the_coach_covers_what_the_rule_does(shown, covers_it):
    grids = [f"{shown} 1 0 -1 / 1 ? 2 0 / 0 -2 ? 1", "4 3 0 2 / 1 -1 5 0 / 2 7 6 1"]
    best, *_ = cg.advise(cg.Position(grids, [9, 12, 11], drawn=-1, closer=1))
    assert best in (["swap A1"] if covers_it else ["swap B2", "swap C3"])
