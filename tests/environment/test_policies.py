"""A policy as a bot."""

import importlib.util
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.environment import ACTIONS, as_bot, env

RIVAL = cg.bots.threshold(4)
OWN_FILE = """
def hasty(observation):
    legal = observation["action_mask"].nonzero()[0]
    return 36 if 36 in legal else legal[0]
"""


def hasty(observation):
    """Draws and flips."""
    legal = np.flatnonzero(observation["action_mask"])
    return 36 if 36 in legal else legal[0]


def test_a_policy_sees_in_compare_exactly_what_it_sees_in_the_environment():
    seen = []

    def spy(observation):
        seen.append({name: (array.dtype, array.tolist()) for name, array in observation.items()})
        return hasty(observation)

    rules, seats = cg.Rules(target=120), set()
    result = cg.compare([as_bot(spy), RIVAL, RIVAL], games=6, seed=1, rules=rules)
    in_compare, seen = seen, []
    table = env(3, rules)
    for game in map(result.replay, range(6)):
        seats.add(seat := game.players.index("spy"))
        table.reset(seed=game.seed)
        while not table.position.over:
            mine = table.agent_selection == f"player_{seat}"
            table.step(spy(table.last()[0]) if mine else ACTIONS.index(RIVAL(table.position)))
        assert table.position == game.position
    assert len(seats) > 1
    assert len(seen) > 100
    assert seen == in_compare


def test_a_bot_is_named_after_its_policy():
    class Network:
        __call__ = staticmethod(hasty)

    bots = [as_bot(hasty), as_bot(Network()), as_bot(lambda seen: hasty(seen))]
    assert cg.compare(bots, rounds=1).names == ("hasty", "Network", "lambda")
    assert repr(as_bot(partial(hasty))) == "as_bot(hasty)"


@pytest.mark.parametrize(("action", "words"), [(36, "36 is masked"), (0.0, r"not 0\.0\. For a")])
def test_a_wrong_action_stops_compare_with_its_position(action, words):
    with pytest.raises(cg.simulation.BotError, match=words) as caught:
        cg.compare([as_bot(lambda observation: action), RIVAL], rounds=1, seed=1)
    assert caught.value.position.opening


@pytest.mark.slow
def test_it_plays_the_same_in_a_pool_of_processes():
    bots = [
        as_bot(lambda seen: 36 if seen["action_mask"][36] else seen["action_mask"].argmax()),
        RIVAL,
    ]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        away = cg.compare(bots, rounds=4, seed=1, executor=pool)
    assert away.scores.tolist() == cg.compare(bots, rounds=4, seed=1).scores.tolist()


@pytest.mark.slow
def test_a_league_sends_a_policys_own_file_to_its_workers(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN_FILE)
    spec = importlib.util.spec_from_file_location("own_policy", tmp_path / "own.py")
    own = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(own)
    monkeypatch.setitem(sys.modules, "own_policy", own)
    bots = {"policy": as_bot(own.hasty), "rival": lambda position: RIVAL(position)}
    away, here = (cg.league(bots, games=4, seed=1, workers=workers) for workers in (1, 0))
    assert not away.forfeits
    assert away.to_pandas().equals(here.to_pandas())
