"""The stored simulations are still what the bots play."""

import json

import pytest

from cardgrid.classroom.lessons import measured


@pytest.mark.parametrize("name", measured.EXPERIMENTS)
def test_a_stored_experiment_is_what_the_bots_still_play(name):
    stored = json.loads(measured.path(name).read_text(encoding="utf-8"))
    assert measured.EXPERIMENTS[name].short_run() == stored["short_run"], stored["command"]
