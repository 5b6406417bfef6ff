"""A seed deals the same cards in every release. Never change a value here to make a test pass."""

import hashlib
from collections import Counter

import pytest

import cardgrid as cg
from cardgrid.engine.dealer import GAMMA, MASK, mix
from engine.random_play import wander

FROZEN = [
    (2, 0, 9, "0 12 2 11 / 7 2 10 0 / 0 7 7 1", (118, 57), "4bdd5194259c"),
    (2, 1, 4, "8 12 4 9 / 3 10 9 2 / 0 -1 3 2", (107, 128), "66755ee4f2ee"),
    (3, 2024, 5, "7 6 5 0 / 9 11 -1 12 / 1 2 7 12", (71, 162, 58), "8940a0455356"),
    (
        8,
        2**64 - 1,
        3,
        "12 2 6 5 / 11 8 -2 4 / 2 4 6 -1",
        (57, 110, 65, 73, 72, 53, 49, 67),
        "1995ae8021c9",
    ),
]


def only_flip(game):
    """Play to the end without swapping, so that the grids stay as they were dealt."""
    while not game.over:
        position = game.position
        if position.pending:
            game = game.play("clear")
        elif position.drawn is None and not position.opening:
            game = game.play("draw")
        else:
            game = game.play(f"flip {position.grid.face_down[0]}")
    return game


@pytest.mark.parametrize(("players", "seed", "top", "grid", "totals", "digest"), FROZEN)
def test_frozen_deals(players, seed, top, grid, totals, digest):
    game = cg.Game(players, seed)
    assert game.position.discard == (top,)
    game = only_flip(game)
    assert (str(game.rounds[0].grids[0]), game.totals) == (grid, totals)
    cards = [([list(grid) for grid in done.grids], done.position.discard) for done in game.rounds]
    assert hashlib.sha256(str(cards).encode()).hexdigest()[:12] == digest


def test_the_generator_is_splitmix64():
    assert [mix(n * GAMMA & MASK) for n in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_a_later_deal_does_not_depend_on_earlier_play():
    start = cg.Game(3, 5, cg.Rules(target=999))
    a, b = (list(wander(start, seed, rounds=1))[-1] for seed in (1, 2))
    assert a.history != b.history
    assert (a._hidden, a._pile) == (b._hidden, b._pile) != (start._hidden, start._pile)


def test_a_game_without_a_seed_picks_one_that_replays_it():
    games = [cg.Game() for _ in range(3)]
    assert len({game.seed for game in games}) > 1
    assert cg.Game(seed=games[0].seed)._hidden == games[0]._hidden


def test_consecutive_seeds_deal_each_value_in_the_deck_s_proportions():
    games = [cg.Game(2, seed) for seed in range(3000)]
    for place in (0, 1, 23):
        seen = Counter(game._hidden[place] for game in games)
        chi_square = sum((seen[v] - 20 * n) ** 2 / (20 * n) for v, n in cg.Rules().deck.items())
        assert chi_square < 42.6  # exceeded once in 10,000, with 14 degrees of freedom
