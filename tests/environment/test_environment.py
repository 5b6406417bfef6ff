"""The environment: PettingZoo's own tests, then rewards, endings, seeds and mistakes."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo import test as their
from pettingzoo.utils import TerminateIllegalWrapper

import cardgrid as cg
from cardgrid.environment import ACTIONS, env, episodes, raw_env

BOT = cg.bots.threshold(4)
ODD_RULES = [
    cg.Rules(),
    cg.Rules(must_clear=True, tie_doubles=False, double_nonpositive=True, target=1),
    cg.Rules(deck={-99: 30, 0: 30, 99: 38}, target=10_000),
    cg.Rules(deck={0: 98}),
    cg.Rules(deck={-3: 50, -1: 50}, must_clear=True),
]


def started(*args, **options):
    table = env(*args, **options)
    table.reset(seed=1)
    return table


def play_out(table, bot=BOT):
    """What each agent is told at its last step, and the moves that were played."""
    ends, moves = {}, []
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        assert table.observation_space(agent).contains(observation)
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
            table.step(None)
        else:
            assert reward == 0
            moves.append(bot(table.position))
            table.step(ACTIONS.index(moves[-1]))
    return [ends[agent] for agent in table.possible_agents], moves


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", range(2, 9))
def test_pettingzoos_own_tests_pass_with_no_warning(players):
    def make():
        return env(players, ODD_RULES[players % 5], episode=("round", "game")[players // 3 % 2])

    their.api_test(make(), num_cycles=100)
    their.seed_test(make, num_cycles=20)


@pytest.mark.filterwarnings("error")
def test_they_pass_with_no_wrapper_with_truncation_and_for_each_render_mode():
    their.api_test(raw_env(max_turns=3))
    their.render_test(env)


@pytest.mark.parametrize("players", [2, 3])
def test_the_rewards_are_the_wins_and_the_scores_of_compare(players):
    bots, rules = (
        [lambda position: BOT(position)] * players,
        cg.Rules(target=20, deck={0: 20, 1: 20, 2: 20}),
    )
    games = cg.simulate(bots, games=12, seed=2, rules=rules)
    rounds = cg.simulate(bots, rounds=12, seed=2, rules=rules)
    shares = []
    for number, scores in enumerate(rounds.scores):
        whole, first = env(players, rules), env(players, rules, episode="round")
        for table in whole, first:
            table.reset(seed=games.replay(number).seed)
        shares.append([reward for reward, *_ in play_out(whole)[0]])
        margins = [np.delete(scores, seat).mean() - scores[seat] for seat in range(players)]
        assert play_out(first)[0] == [(margin, True, False) for margin in margins]
        assert first.position.totals == tuple(scores)
    assert 0.5 in np.ravel(shares)
    assert np.mean(shares, axis=0) == pytest.approx(games.wins)


def test_a_round_that_nobody_ends_is_truncated():
    def dawdle(position):
        return "draw" if "draw" in position.moves() else position.moves()[0]

    ends, moves = play_out(started(max_turns=7), dawdle)
    assert ends == [(0, False, True)] * 2
    assert moves[4:] == ["draw", "swap A1"] * 7


def test_the_turns_are_counted_afresh_in_each_round():
    ends, moves = play_out(started(max_turns=40))
    assert len(moves) > 200
    assert [terminated for _, terminated, _ in ends] == [True, True]


def test_a_game_that_cannot_end_is_truncated(monkeypatch):
    monkeypatch.setattr(episodes, "max_rounds", lambda rules: 2)
    table = started(rules=cg.Rules(deck={-1: 30}))
    assert play_out(table)[0] == [(0, False, True)] * 2
    assert sum(table.position.totals) < -24


def test_a_seed_deals_its_game_and_decides_the_next_ones():
    def openings(seed):
        table = env()
        for given in (seed, None, None):
            table.reset(seed=given)
            for action in (0, 1, 0, 1):
                table.step(action)
            yield table.position

    game = cg.Game(2, 5)
    for move in ["flip A1", "flip B1"] * 2:
        game = game.play(move)
    assert next(openings(5)) == game.position
    assert list(openings(5)) == list(openings(np.int64(5)))
    assert len({*openings(5), *openings(6)}) == 6
    assert list(openings(None)) != list(openings(None))


class Tensor:
    """As PyTorch's behaves."""

    def __init__(self, *numbers):
        self.numbers = numbers

    def item(self):
        if len(self.numbers) > 1:
            raise RuntimeError("cannot be converted to Scalar")
        return self.numbers[0]


@pytest.mark.parametrize("action", [3, np.uint8(3), np.array(3), np.array([3]), Tensor(3)])
def test_an_integer_in_any_wrapping_is_an_action(action):
    table = started()
    table.step(action)
    assert list(table.position.grid.face_up) == ["D1"]


NOT_ACTIONS = [3.0, np.float32(3), True, np.True_, -1, 39, None, "flip A1", (3, None)]
NOT_ACTIONS += [np.ones(39), Tensor(1, 2), Tensor(3.0)]


@pytest.mark.parametrize(
    ("action", "words"),
    [(action, "one integer from 0 to 38") for action in NOT_ACTIONS]
    + [(36, r"36 is masked.*\[0, 1, .* 11\].*opens with")],
)
def test_any_other_action_is_refused_and_changes_nothing(action, words):
    table = started()
    with pytest.raises(cg.IllegalMove, match=words):
        table.step(action)
    assert table.position == cg.Game(2, 1).position


def test_their_wrapper_makes_a_masked_action_lose():
    table = TerminateIllegalWrapper(env(), illegal_reward=-1)
    table.reset(seed=1)
    ends, _ = play_out(table, lambda position: "draw")
    assert [reward for reward, *_ in ends] == [-1, 0]


def test_calls_out_of_order_say_what_to_do():
    with pytest.raises(AssertionError, match="reset"):
        env().step(0)
    table = raw_env(max_turns=1)
    with pytest.raises(ValueError, match=r"call reset\(\) first"):
        table.step(0)
    table.reset(seed=1)
    for action in (0, 1, 0, 1, 12):
        table.step(action)
    with pytest.raises(ValueError, match=r"step\(None\)"):
        table.step(12)
    play_out(table)
    with pytest.raises(ValueError, match=r"call reset\(\) first"):
        table.step(None)


def test_the_table_as_text(capsys):
    table = started(render_mode="human")
    for action in (0, 1, 0, 1, 36):
        table.step(action)
    assert capsys.readouterr().out.split("\n\n")[-2].splitlines() == [
        "> player_0 (0)  8 12 ? ? / ? ? ? ? / ? ? ? ?",
        "  player_1 (0)  4 3 ? ? / ? ? ? ? / ? ? ? ?",
        f"  Top discard: {cg.Game(2, 1).position.top}.",
        "  Card drawn: 1.",
    ]


def test_without_pettingzoo_a_policy_plays_and_env_says_what_to_install():
    code = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
import cardgrid as cg
from cardgrid.environment import as_bot, env
print(as_bot(lambda observation: 5)(cg.Game().position))
env()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "flip B2\n"
    assert done.stderr.strip().endswith('python -m pip install ".[pettingzoo]"')
