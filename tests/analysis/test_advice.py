"""Advice. Nothing here depends on what the expert has learned."""

import random
import re
from itertools import pairwise

import pytest

import cardgrid as cg

MINE, THEIRS = "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"
CLOSING = cg.Position([MINE, THEIRS], [12, 10, 8], drawn=6, rules=cg.Rules.official())
MIDDLE = cg.Position(["7 ? 0 12 / 7 3 -1 ? / ? 2 ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 0 ? 9"], [9, 4])


def last_turn(**more):
    return cg.Position([THEIRS, MINE.replace("?", "6")], [12, 10, 8, 3], closer=1, **more)


def test_only_closing_moves_are_exact():
    advice = cg.advise(CLOSING)
    assert {move for move in advice if advice[move].exact} == {"swap C3", "flip C3"}
    assert advice["SWAP c3"].value == pytest.approx(4.682585, abs=1e-6)
    assert f"doubled {advice['flip C3'].doubled:.0%} of the time" in advice["flip C3"].reason
    before = cg.advise(cg.Position([MINE, THEIRS], [12, 10, 8, 1]))
    assert [move for move in before if before[move].exact] == ["take C3"]


def test_a_last_turn_is_exact_throughout():
    advice = cg.advise(last_turn(rules=cg.Rules.official()))
    assert (advice.best, advice.notes) == ("draw", ())
    assert advice["take B1"].cost == pytest.approx(7.829662 - 7.316409, abs=1e-5)
    assert re.search(r"draw +best +−7.32 exact +\d+%\ntake B1 +0.51 ", repr(advice))


def test_a_win_is_exact_only_if_the_game_must_end():
    assert all(v.exact for v in cg.advise(last_turn(totals=[90, 85]), "win").values())
    early = cg.advise(last_turn(totals=[10, 20]), "win")
    assert not any(v.exact for v in early.values())
    assert "rest of the game" in repr(early)
    # The closer reaches 100 only if doubled.
    assert not any(v.exact for v in cg.advise(last_turn(totals=[10, 70]), "win").values())


def test_the_goals_can_differ():
    """Far behind, only doubling the closer wins: a gamble beats the best mean."""
    grids = ["9 0 . . / 0 1 . . / ? 0 . .", "1 0 . . / 0 1 . . / 0 0 . ."]
    position = cg.Position(grids, [3], drawn=2, closer=1, totals=[95, 99])
    assert cg.advise(position, "margin").best == "swap A1"
    chance = cg.odds.face_down(position)
    expected = chance.at_most(1) + chance[3] / 2 + chance[2]  # 3 + x against 6, or 8 if doubled
    assert cg.advise(position, "win")["swap A1"].value == pytest.approx(float(expected))


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("goal", ["margin", "win"])
def test_every_position_of_a_wild_round_gets_sound_advice(players, goal):
    rng = random.Random(players)
    deck = {-1: 10 + 4 * players, 0: 4 * players, 7: 4 * players}
    game = cg.Game(players, seed=3, rules=cg.Rules(deck=deck, double_nonpositive=True))
    while not game.rounds:
        position = game.position
        if rng.random() < 3 / players or position.closer is not None:
            advice = cg.advise(position, goal)
            assert set(advice) == set(position.moves())
            assert all(a.value >= b.value - 1e-9 for a, b in pairwise(advice.values()))
            assert advice[advice.best].cost == 0
            for verdict in advice.values():
                assert (verdict.error == 0) == verdict.exact
                assert goal == "margin" or 0 <= verdict.value <= 1
                assert re.fullmatch(r"[^.]+(\.\d[^.]*)*\.", verdict.reason)
                assert verdict.exact or "not trained" in advice.notes[0]
        moves = position.moves()
        game = game.play("draw" if "draw" in moves and rng.random() < 0.7 else rng.choice(moves))


def test_rollouts_are_seeded_and_leave_exact_values_alone():
    plain, refined = cg.advise(CLOSING), cg.advise(CLOSING, rollouts=20)
    assert refined["swap C3"].value == plain["swap C3"].value
    played = [move for move in refined if refined[move].rollouts]
    assert len(played) >= 2
    for move in played:
        assert not refined[move].exact
        assert 0 < refined[move].error <= plain[move].error
    assert dict(refined) == dict(cg.advise(CLOSING, rollouts=20))
    assert dict(refined) != dict(cg.advise(CLOSING, rollouts=20, seed=1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((MIDDLE, "fun"), "Unknown goal"),
        ((MIDDLE, "win", -1), "rollouts"),
        ((MIDDLE, "win", 10**9), "rollouts"),
        ((cg.Game(seed=1),), "position"),
        ((cg.Position([MINE.replace("?", "6")] * 2, [9], closer=0),), "over"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        cg.advise(*arguments)
