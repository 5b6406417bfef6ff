"""simulate and compare: the same results by every road, and clear errors."""

import random
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.bots import counter, rule, threshold
from cardgrid.engine.dealer import branch
from cardgrid.simulation import BotError, referee

T4 = threshold(4)
SMALL = {-3: 20, 0: 20, 2: 20, 7: 20, 99: 20}


def plain(bot):
    """The same bot as an ordinary function, which only the engine can run."""
    return lambda position: bot(position)


def same(a, b):
    pairs = zip(a._records.arrays, b._records.arrays, strict=True)
    return all(np.array_equal(x, y) for x, y in pairs)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(
    "rules",
    [cg.Rules.official(), cg.Rules(deck=SMALL, tie_doubles=False, double_nonpositive=True)],
    ids=["official", "small"],
)
def test_kernel_and_engine_give_the_same_results(players, rules):
    thresholds = [threshold(k) for k in (4, 0, 7, -3, 2, 12, 3, 5)][:players]
    mixed = [counter(), cg.bots.random(), rule(3, True, "column", 4), *thresholds][:players]
    for bots in (thresholds, mixed):
        for run, size in ((cg.simulate, {"rounds": 8}), (cg.compare, {"games": 3})):
            how = {"seed": 2**64 - players, "rules": rules, **size}
            assert same(run(bots, **how), run([plain(bot) for bot in bots], **how))


def test_the_expert_sits_with_the_others_in_the_kernel():
    bots = [cg.bots.expert(), T4, counter()]
    assert same(cg.compare(bots, games=2, seed=1), cg.compare(map(plain, bots), games=2, seed=1))


@pytest.mark.parametrize(
    ("players", "mean", "sd", "turns", "doubled"),
    [
        (2, 23.07, 14.19, 27.12, 0.370),
        (3, 24.07, 13.39, 39.20, 0.504),
        (4, 24.59, 12.82, 50.87, 0.581),
        (6, 25.22, 12.21, 73.60, 0.671),
        (8, 36.12, 13.58, 96.27, 0.700),
    ],
)
def test_the_yardstick_figures(players, mean, sd, turns, doubled):
    pytest.importorskip("numba")
    result = cg.simulate([T4] * players, rounds=200_000, seed=1, rules=cg.Rules.official())
    for found, known, rounding in (
        (result.mean_score, mean, 0.005),
        (result.mean_turns, turns, 0.005),
        (result.doubled_share, doubled, 0.0005),
    ):
        assert found.value == pytest.approx(known, abs=1.7 * found.error + rounding)
    assert result.scores.std() == pytest.approx(sd, abs=0.07)


def test_neighbours_matter_to_simulate_and_the_listing_does_not_to_compare():
    pytest.importorskip("numba")
    a, b, c = threshold(3), T4, threshold(6)
    how = {"games": 40_000, "rules": cg.Rules.official()}
    assert cg.simulate([a, b, c], seed=1, **how).wins[0] == pytest.approx(0.673, abs=0.015)
    assert cg.simulate([a, c, b], seed=1, **how).wins[0] == pytest.approx(0.469, abs=0.015)
    one, other = cg.compare([a, b, c], seed=1, **how), cg.compare([c, b, a], seed=2, **how)
    assert one.wins == pytest.approx(other.wins[::-1], abs=0.012)
    assert one.wins[0] == pytest.approx((0.673 + 0.469) / 2, abs=0.01)
    _, counts = np.unique(one.seating, axis=0, return_counts=True)
    assert counts / len(one) == pytest.approx([1 / 6] * 6, abs=0.007)


def test_workers_and_executors_change_nothing():
    bots, how = [T4, rule(2, True), threshold(3)], {"games": 60, "seed": 5}
    expected = cg.compare(bots, workers=1, **how)
    assert same(expected, cg.compare(bots, workers=5, **how))
    with ThreadPoolExecutor(3) as pool:
        assert same(expected, cg.compare(bots, executor=pool, **how))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert same(expected, cg.compare(map(plain, bots), executor=pool, **how))
        with pytest.raises(BotError, match="ZeroDivisionError") as caught:
            cg.simulate([T4, lambda position: 1 / 0], rounds=5, executor=pool)
        assert caught.value.position.turn == 1
        with pytest.raises(ValueError, match="cannot be sent"):
            cg.simulate([T4, lambda position, lock=threading.Lock(): 0], rounds=5, executor=pool)  # noqa: B008


@pytest.mark.parametrize("missing", ["numba", "threads"])
def test_it_runs_the_same_without(missing, monkeypatch):
    expected = cg.compare([T4, counter()], games=10, seed=3)

    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    if missing == "numba":
        monkeypatch.setitem(sys.modules, "numba", None)
    assert same(expected, cg.compare([T4, counter()], games=10, seed=3))


def test_a_replay_is_the_game_that_was_counted():
    def fickle(position):
        return random.choice(position.moves())

    for bots in ([T4, counter(), threshold(2)], [T4, fickle]):
        result = cg.compare(bots, games=6, seed=8)
        for number in range(6):
            game, seating = result.replay(number), result.seating[number]
            assert (game.over, game.seed) == (True, branch(8, number))
            assert game.totals == tuple(result.totals[number, seating])
            assert game.players == tuple(result.names[bot] for bot in seating)
    rounds = cg.simulate([T4, T4], rounds=500, seed=8)
    worst = rounds.scores[:, 0].argmax()
    assert rounds.replay(worst).rounds[0].scores == tuple(rounds.scores[worst])


def only_swaps(position):
    if position.opening or position.pending:
        return position.moves()[-1]
    return "take " + next(iter(position.grid.face_up))


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda position: position.nothing, "raised AttributeError"),
        (lambda position: "draw", "answered 'draw'"),
        (lambda position: ["flip A1"], "answered"),
        (lambda position: None, "return a move"),
        (only_swaps, "not over after 5,000 turns"),
    ],
)
def test_a_faulty_bot_is_named_with_the_position_as_code(bot, cause):
    with pytest.raises(BotError, match=cause) as caught:
        cg.simulate({"Ada's": bot, "Bo's": bot}, rounds=9, seed=1, rules=cg.Rules.official())
    message, scope = str(caught.value), {"cg": cg}
    exec(message.splitlines()[-1], scope)
    assert scope["position"] == caught.value.position
    assert "Ada's" in message


def test_a_game_that_cannot_end_is_stopped():
    with pytest.raises(ValueError, match="no positive card"):
        cg.simulate([T4, T4], games=1, rules=cg.Rules(deck={0: 150}))
    hopeless = cg.Rules(deck={-5: 20, -4: 20, -3: 20, 1: 1}, target=1)
    with pytest.raises(ValueError, match="not over after 1,010 rounds"):
        cg.simulate([T4, T4], games=1, seed=1, rules=hopeless)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(({"rounds": n}, "100000000|100,000,000") for n in (0, -1, 10**12, 2.5, "9", True)),
        ({"rounds": None}, "rounds= or games="),
        ({"games": 5}, "rounds= or games="),
        ({"bots": T4}, "Give a list"),
        ({"bots": [T4]}, "2 to 8"),
        ({"bots": [T4] * 9}, "2 to 8"),
        ({"bots": [T4, 4]}, "not a bot"),
        ({"bots": [T4, counter]}, r"write cg\.bots\.counter\(\)"),
        ({"bots": [T4] * 3, "rules": cg.Rules(deck={1: 30})}, "38"),
        ({"rules": "official"}, "Rules"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"executor": ThreadPoolExecutor}, "executor"),
    ],
)
def test_a_bad_request_is_refused_before_any_play(change, cause, monkeypatch):
    monkeypatch.delattr(referee, "play")
    with pytest.raises(ValueError, match=cause):
        cg.simulate(**{"bots": [T4, plain(T4)], "rounds": 5} | change)
