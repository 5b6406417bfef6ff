"""What a result says: its intervals, its words and its exports."""

import csv
from functools import partial

import numpy as np
import pytest
from scipy import stats

import cardgrid as cg
from cardgrid.bots import threshold
from cardgrid.display.simulation_result import chart
from cardgrid.i18n import speaking
from cardgrid.simulation import estimates

T2, T4 = threshold(2), threshold(4)


def test_intervals_match_scipy():
    for freedom in (*range(1, 12), 100, 10**8):
        assert estimates.student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-3)
    values = np.array([3, 9, 4, 20, 7, 7, 1])
    mean = estimates.mean([values[:2], values[2:]])
    assert (mean.low, mean.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval(), abs=1e-3
    )
    for wins in (0, 1, 17, 40):
        share = estimates.share([np.arange(40) < wins])
        wilson = stats.binomtest(wins, 40).proportion_ci(method="wilson")
        assert (share.low, share.high) == pytest.approx(wilson)


@pytest.mark.parametrize("size", [{"rounds": 100}, {"games": 100}])
def test_intervals_cover_95_percent(size):
    pytest.importorskip("numba")

    def figures(result):
        extras = [result.mean_score, result.doubled_share] if "rounds" in size else []
        return [*result._headline, result.gap(0, 1), result.gap(1, 2), *extras]

    bots = [threshold(3), T4, T4]
    truths = figures(cg.compare(bots, seed=0, **dict.fromkeys(size, 300_000)))
    covered = [
        [f.low <= truth.value <= f.high for f, truth in zip(figures(sample), truths, strict=True)]
        for sample in (cg.compare(bots, seed=seed, workers=1, **size) for seed in range(1, 801))
    ]
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.025)


def test_the_verdict_tells_a_real_gap_from_chance():
    real, none = cg.compare([T4, T2], games=100, seed=1), cg.compare([T4, T4], games=100, seed=1)
    assert real.verdict.startswith("threshold(2) leads threshold(4)")
    assert "too large" in real.verdict
    assert "could be chance" in none.verdict
    assert real.gap("threshold(2)", 0).value == pytest.approx(real.wins[1] - real.wins[0])
    assert chart(real)._title == "threshold(2) wins most often"
    assert "could be chance" in chart(none)._title
    with speaking("fr"):
        assert "100 parties" in repr(real)


def test_whiskers_are_the_intervals_even_for_a_bot_that_never_wins():
    result = cg.compare([T2, cg.bots.random()], games=20, seed=1)
    whiskers = chart(result)._traces[-1]
    ends = np.array(whiskers["y"])[:, None] + np.outer(whiskers["error_y"]["array"], [-1, 1])
    assert result.wins[1] == 0
    assert ends == pytest.approx(result.intervals, abs=1e-3)


def test_a_tie_is_split():
    result = cg.simulate([T4, T4], games=3, seed=1)
    result.totals[:] = [[5, 5], [5, 5], [4, 5]]
    assert result.wins == pytest.approx([2 / 3, 1 / 3])


def test_one_round_shows_itself_with_no_false_precision():
    result = cg.simulate([T4, T2], rounds=1, seed=1)
    assert "too few to tell" in repr(result)
    assert "±" not in repr(chart(result))


def test_bots_are_named_for_people():
    def mine(position, k=4):
        return T4(position)

    bots = [mine, partial(mine, k=2), lambda position: T4(position), T4, T4]
    names = ("mine", "mine(k=2)", "lambda", "threshold(4) #4", "threshold(4) #5")
    assert cg.simulate(bots, rounds=1).names == names


@pytest.mark.parametrize("size", [{"rounds": 20}, {"games": 20}])
def test_exports_agree_and_names_stay_text(size, tmp_path):
    result = cg.compare({"=1+1": T4, "<b>Zoé</b>": T2}, seed=1, **size)
    assert "&lt;b&gt;Zoé" in result._repr_mimebundle_()["text/html"]
    frame, path = result.to_pandas().reset_index(), tmp_path / "run.csv"
    result.to_csv(path)
    headings, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert headings == list(frame.columns)
    assert not any(heading.startswith("=") for heading in headings)
    assert np.array(rows, float) == pytest.approx(frame.to_numpy(float))
    assert frame.iloc[:, 1:3].mean().to_numpy() == pytest.approx(result.means)
    with pytest.raises(FileExistsError):
        result.to_csv(path)
