"""The correction of the chances, the error bars, and the tools that measure them."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.analysis.calibration import games, misses, truth
from cardgrid.analysis.values import Value
from cardgrid.engine.dealer import branch
from cardgrid.engine.moves import read_move
from cardgrid.expert import before_deal, chances, error_bars, measured, network, policy, values
from cardgrid.expert.encoding import view_of

ROOT = Path(__file__).parents[2]
GRIDS = [
    "7 ? 0 12 / 7 3 -1 ? / ? 2 ? ?",
    "2 ? 5 ? / 1 -1 ? ? / 4 0 ? 9",
    "3 8 ? ? / ? ? ? ? / ? ? ? ?",
]


def table(players, **how):
    return cg.Position([*GRIDS, *["6 ? ? ? / ? ? 10 ? / ? ? ? ?"] * 5][:players], [9, 4], **how)


@pytest.mark.parametrize("players", range(2, 9))
def test_chances_before_a_deal_are_the_network_s_one_by_one(players):
    rules = cg.Rules(target=(100, 60)[players % 2])
    totals = np.random.default_rng(players).integers(-15, rules.target, (8, players))
    totals[:3, 1] = totals[:3, -1]
    views = [before_deal.undealt(line.tolist(), 1, rules) for line in totals]
    stands = [policy.as_they_stand(network.load(), v, range(players), 0, 15) for v in views]
    expected = [(chances / network.CERTAIN).tolist() for _, chances in stands]
    assert before_deal.raw_chances(totals, 1, rules).tolist() == expected
    assert values.next_rounds(totals, 1, rules).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("players", range(3, 9))
def test_the_correction_changes_chances_and_not_their_order(players):
    position = table(players, totals=[20] + [55] * (players - 1))
    raw = policy.options(network.load(), view_of(position), values._WEIGHT["win"])
    raw.sort(key=lambda option: option.chance)
    stated = [values.move_outlooks(position)[option.move].win for option in raw]
    assert stated == sorted(stated)
    assert 0.001 < stated[-1] - raw[-1].chance / network.CERTAIN < 0.06
    standings = [seat.win for seat in values.standings(position)]
    assert (sum(standings), standings[0]) == pytest.approx((1, stated[-1]))


@pytest.mark.slow
def test_the_measured_chances_are_those_shown_in_the_engine_s_own_game():
    seen, game, shown = games.moments(3, 1, seed=5), cg.Game(3, branch(5, 0), cg.Rules()), []
    moves = 0
    while not game.over:
        moves += 1
        if moves % 7 == 0:
            shown.append([seat.win for seat in values.standings(game.position)])
        before, game = game, game.play(truth._learned(game.position))
        if len(game.rounds) > len(before.rounds) and not game.over:
            shown.append(values.next_round(game.totals, game.rounds[-1].closer, cg.Rules()))
    stated = seen.stated(chances.correction(3))
    # The expert picks its move with more regard for points than `standings` does.
    assert np.median(abs(stated - shown)) < 1e-9
    assert stated == pytest.approx(np.array(shown), abs=0.01)
    assert seen.won[0].argmax() == np.argmin(game.totals)


@pytest.mark.slow
def test_the_correction_removes_the_network_s_timidity():
    seen = games.moments(6, 400, seed=7)
    raw, stated = (seen.stated(c) for c in (chances.Correction(), chances.correction(6)))
    push, result = stated - raw, seen.won - seen.luck
    assert 0.5 < ((result - raw) * push).sum() / (push**2).sum() < 1.5  # 0 if it were needless


def test_the_fit_finds_a_known_correction_and_tenths_see_the_lack_of_it():
    rng, known, size = np.random.default_rng(1), chances.Correction(1.3, -1.1, 1.2, 1.4), 30_000
    raw, mover = rng.dirichlet([1] * 4, size), rng.integers(-1, 4, size)
    true = games.Moments(np.arange(size), mover, raw, None, None).stated(known)
    won = rng.multinomial(1, true)
    seen = games.Moments(np.arange(size), mover, raw, won, (won - true) * 0.8)
    assert games.fitted(seen) == pytest.approx(known, abs=0.08)
    assert max(abs(t.gap) for t in games.tenths(seen.game, raw[:, 0], won[:, 0])) > 0.04
    assert all(abs(t.gap) < 2 * t.error for t in games.tenths(seen.game, true[:, 0], won[:, 0]))


@pytest.mark.slow
def test_play_outs_find_exact_values(monkeypatch):
    grids = ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"]
    position, move = cg.Position(grids, [12, 3], closer=1, totals=[90, 97]), read_move("take B1")
    monkeypatch.setattr(truth, "GAMES", 2_000)
    for goal, results in (
        ("margin", truth.round_results(position, "margin", move, 1)),
        ("win", truth.game_results(position, move, 1)),
    ):
        verdict, noise = cg.advise(position, goal)[move], results.std() / len(results) ** 0.5
        assert verdict.exact
        assert abs(results.mean() - verdict.value) < 3.5 * noise < abs(verdict.value) / 5


@pytest.mark.parametrize(("stated", "share"), [(1.96, 0.95), (1.0, 0.68)])
def test_coverage_is_found_through_the_noise(stated, share):
    errors, noise = np.random.default_rng(1).normal(size=(2, 4_000))
    ones = np.ones(4_000)
    assert misses.covered(errors + noise, ones, stated * ones) == pytest.approx(share, abs=0.03)


def test_fitted_errors_cover_made_up_misses_and_grow_with_the_gap():
    rng, position = np.random.default_rng(1), table(4)
    behind = rng.exponential(3, 1_500)
    errors = rng.normal(size=1_500) * 0.3 * np.sqrt(1 + behind)
    found = [
        misses.Miss(position, "margin", "gap", Value(0, 0, 0), Value(-b, 0, 0), off, 0.4)
        for b, off in zip(behind, errors + rng.normal(0, 0.4, 1_500), strict=True)
    ]
    fit = misses._fit(found, misses.SITUATIONS)
    stated = fit["players"]["4"]["middle"] * np.sqrt(1 + behind / fit["reach"])
    assert 0.5 < fit["reach"] < 2
    assert 0.95 < np.mean(abs(errors) < stated) < 0.995


@pytest.mark.parametrize("goal", ["margin", "win"])
@pytest.mark.parametrize("players", range(2, 9))
def test_a_gap_s_error_is_small_for_close_moves_and_grows(goal, players):
    best, second, *_, worst = cg.advise(table(players), goal).values()
    assert best.cost_error == 0
    assert second.cost_error < best.error
    assert second.cost_error < worst.cost_error < worst.cost


@pytest.mark.parametrize("file", [error_bars.FILE, chances.FILE])
@pytest.mark.parametrize("damage", ["{", "[]", "version", "hollow"])
def test_a_damaged_file_is_named(monkeypatch, tmp_path, file, damage):
    for name in (error_bars.FILE, chances.FILE):
        (tmp_path / name).write_bytes((ROOT / "data" / name).read_bytes())
    good = json.loads((tmp_path / file).read_text())
    wrong = {"version": good | {"version": 99}, "hollow": {"version": good["version"]}}
    (tmp_path / file).write_text(json.dumps(wrong[damage]) if damage in wrong else damage)
    monkeypatch.setattr(measured, "shipped", lambda folder: tmp_path)
    measured.measured.cache_clear()
    with pytest.raises(ValueError, match=f"{file} is missing or damaged"):
        cg.advise(table(3), "win")
    measured.measured.cache_clear()


@pytest.mark.parametrize("goal", ["margin", "win"])
def test_a_lower_target_is_the_usual_game_begun_later(goal):
    short = cg.advise(table(4, totals=[0, 9, 20, 31], rules=cg.Rules(target=60)), goal)
    usual = cg.advise(table(4, totals=[40, 49, 60, 71]), goal)
    assert [(v.value, v.error) for v in short.values()] == [
        (v.value, v.error) for v in usual.values()
    ]
    assert short.notes == usual.notes


def test_only_the_chances_of_a_long_game_are_doubted():
    assert values.trained_for(cg.Rules(target=200), "margin")
    assert not values.trained_for(cg.Rules(target=200), "win")
    assert not values.trained_for(cg.Rules(target=50, tie_doubles=not cg.Rules().tie_doubles))


def test_the_strategy_page_and_its_script_break_even_at_the_same_leads():
    expert_lead = runpy.run_path(str(ROOT / "benchmarks" / "strategy.py"))["expert_lead"]
    page = (ROOT / "docs" / "strategy.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d) \| (\d)[^|]*\| \*\*(\d+)\*\* \|(.*)\|$", page, re.MULTILINE)
    assert len(rows) == 12
    for players, down, lead, cells in rows:
        assert expert_lead(int(players), int(down)) == int(lead)
        gains = [float(cell.split()[0].replace("−", "-")) for cell in cells.split("|")]
        for step, gain in enumerate(gains):
            assert (gain > 0) == (5 * step + 2 >= int(lead)) or abs(gain) < 0.5
