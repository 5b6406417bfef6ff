import numpy as np
import pytest

import cardgrid as cg
from cardgrid.engine.moves import read_move
from cardgrid.expert import rollouts

# Values by brute force. The mover has the last turn, so a rollout needs no later decision.
LAST_TURN = cg.Position(
    ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"],
    [12, 10, 8, 3],
    closer=1,
    rules=cg.Rules.official(),
)
EXACT = {read_move("take B1"): -7.829662, read_move("take A3"): -11.467742}


def agree(results, value):
    return abs(results.mean() - value) < 3.5 * results.std() / len(results) ** 0.5


@pytest.mark.parametrize("compiled", [True, False])
def test_taking_luck_out_leaves_the_mean_exact(monkeypatch, compiled):
    monkeypatch.setattr(rollouts, "can_compile", lambda: compiled)
    found = rollouts.roll_out(LAST_TURN, EXACT, 20_000 if compiled else 300, seed=1)
    assert all(agree(found[move], value) for move, value in EXACT.items())
    assert not agree(found["take B1"], EXACT["take A3"])


def test_rollouts_agree_with_plain_play_and_are_steadier():
    grids = ["2 0 5 1 / 1 -1 3 0 / 4 ? ? 2", "6 2 0 3 / 5 1 -2 2 / ? 4 ? 0"]
    position, bot, margins = cg.Position(grids, [12]), cg.bots.expert(), []
    for seed in range(150):
        game = cg.Game.from_position(position, seed).play("draw")
        while not game.rounds:
            game = game.play(bot(game.position))
        margins.append(game.totals[1] - game.totals[0])
    results = rollouts.roll_out(position, [read_move("draw")], 2000, seed=1)["draw"]
    assert agree(np.array(margins), results.mean())
    assert results.std() < np.std(margins) / 2


def test_a_long_run_comes_back_to_python_often_and_batches_change_nothing(monkeypatch):
    """Python hears an interrupt only between two calls of the kernel."""
    compiled = pytest.importorskip("cardgrid.expert.compiled.rollouts")
    position, sizes, roll = cg.Position(["1 2 3 ? / 4 5 6 ? / 7 8 9 ?"] * 2, [4]), [], compiled.roll
    monkeypatch.setattr(compiled, "roll", lambda *a: (sizes.append(len(a[-1])), roll(*a)))
    in_batches = rollouts.roll_out(position, ["draw"], 120, seed=1)["draw"]
    assert sizes == [50, 50, 20]
    monkeypatch.setattr(rollouts, "_BATCH", 120)
    assert list(rollouts.roll_out(position, ["draw"], 120, seed=1)["draw"]) == list(in_batches)
