"""A few steps of training: it learns, it repeats itself, and its file plays."""

import sys

import numpy as np
import pytest

import cardgrid as cg
from cardgrid import training
from cardgrid.expert import network

pytest.importorskip("numba")
from cardgrid.expert.training import run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("training")]  # self-play is slow to compile
STEPS = 80


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Weight files made by the command, by their number of steps."""
    files = {steps: tmp_path_factory.mktemp("weights") / "mine.npz" for steps in (1, STEPS)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training.os, "environ", dict(training.os.environ))
        for steps, file in files.items():
            patch.setattr(sys, "argv", ["training", str(file), "--steps", str(steps)])
            training.main()
    return files


def test_the_file_plays_and_beats_the_weights_that_it_began_with(trained):
    """The rate starts at zero, so one step leaves the random weights as they were."""
    before, after = (cg.bots.expert(weights=trained[steps]) for steps in (1, STEPS))
    assert cg.compare([before, after], rounds=1000, seed=1).gap().low > 0


def test_the_seed_decides_the_weights(trained):
    saved = network.load(trained[STEPS])
    assert all(map(np.array_equal, saved, run.train(STEPS, seed=1)))
    assert not np.array_equal(network.load(trained[1])[0], run.train(1, seed=2)[0])
