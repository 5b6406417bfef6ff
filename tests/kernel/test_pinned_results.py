"""A seed's results never change, however the kernel is tuned.

Comparing the twins cannot show a change that both make, nor reach this many rounds.
"""

import hashlib

import numpy as np
import pytest

import cardgrid as cg

pytest.importorskip("numba")

RULES = [
    cg.Rules(),
    cg.Rules(must_clear=True, tie_doubles=False, double_nonpositive=True),
    cg.Rules(deck={-3: 20, 0: 20, 2: 20, 7: 20, 99: 20}),
    cg.Rules(deck=dict.fromkeys(range(-99, 100), 1)),
    cg.Rules(must_clear=True, deck={-99: 4000, 1: 10, 99: 5990}),  # the largest sums
]


def digest(bot, rules=RULES, rounds=400):
    found = hashlib.sha256()
    for seed, each in enumerate(rules):
        for seated in ([bot] * 2, [bot, cg.bots.threshold(4), bot], [bot] * 8):
            result = cg.compare(seated, rounds=rounds, seed=seed, rules=each, progress=False)
            found.update(np.column_stack([result.scores, result.turns]).astype("<i8").tobytes())
    return found.hexdigest()[:12]


@pytest.mark.parametrize(
    ("bot", "pinned"),
    [
        (cg.bots.threshold(3), "ddf137c75e4a"),
        (cg.bots.random(5), "5cfbba63d329"),
        (cg.bots.rule(3, chase_pairs=True, care=5), "723125b89da4"),
        (cg.bots.rule(5, chase_pairs=True, flip="column"), "63a1a7c31399"),
        (cg.bots.rule(2, flip="spread", care=30), "81b70c47c755"),
        (cg.bots.counter(), "c8c4dc347163"),
        (cg.bots.counter(counting=False), "fb1e3b37679d"),
    ],
    ids=str,
)
def test_the_released_bots(bot, pinned):
    assert digest(bot) == pinned


def test_the_guide_as_its_page_measures_it():
    assert digest(cg.bots.guide(), [cg.Rules.official()], 200) == "167456d7afed"
