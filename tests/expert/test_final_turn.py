"""The expert works out a round's final turn, and the kernel's finds the same move."""

import random

import pytest

import cardgrid as cg
from cardgrid.engine.moves import MOVES
from cardgrid.engine.position import changed
from cardgrid.expert import network, prospects
from cardgrid.expert.values import next_rounds

EXPERT = cg.bots.expert()


def test_it_takes_a_sure_win():
    grids = ["0 0 -1 2 / 0 0 1 2 / ? -1 6 2", "2 -2 3 1 / 2 3 0 1 / 3 0 1 2"]
    position = cg.Position(grids, [-1], closer=1, totals=[97, 70])
    assert EXPERT(position) == cg.advise(position, "win").best == "take A3"
    assert cg.advise(position, "win")["take A3"].value == 1


def test_it_spares_a_closer_whose_doubling_would_hand_the_game_to_another():
    grids = [
        "9 0 . . / 1 2 . . / 3 ? . .",
        "1 2 . . / 2 1 . . / 0 4 . .",
        "5 4 . . / 3 2 . . / 1 0 . .",
    ]
    late = cg.Position(grids, [0], drawn=-2, closer=1, totals=[40, 85, 20])
    early = changed(late, totals=(0, 0, 0))
    assert cg.advise(early)[EXPERT(early)].doubled > 0.5
    assert cg.advise(late, "win")[EXPERT(late)].doubled < 0.5


def final_turns(players, rules, seed):
    """From rounds of random play, long enough for the pile to run out at a large table."""
    rng, game = random.Random(seed), cg.Game(players, seed, rules)
    while not game.rounds:
        position, moves = game.position, game.position.moves()
        if (position.turn + 1) % players == position.closer:
            totals = tuple(rules.target - rng.randint(1, 40) for _ in range(players))
            yield from (position, changed(position, totals=totals))
        game = game.play("draw" if "draw" in moves and rng.random() < 0.9 else rng.choice(moves))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, cg.Rules(deck={-2: 15, -1: 15, 3: 10}, double_nonpositive=True)),
        (3, cg.Rules(deck={-99: 6, 0: 14, 13: 8, 14: 8, 99: 10}, target=900, tie_doubles=False)),
        (4, cg.Rules.official()),
        (8, cg.Rules()),
    ],
)
def test_the_kernel_finds_the_same_move(players, rules):
    pytest.importorskip("numba")
    from cardgrid.expert.compiled.final_turn import choose
    from cardgrid.kernel.table import table_of

    for position in (p for seed in range(6) for p in final_turns(players, rules, seed)):
        assert MOVES[choose(table_of(position), network.load().duel[0])] == EXPERT(position)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_quick_chances_are_near_the_networks(players):
    rng, gaps = random.Random(players), []
    for _ in range(40):
        middle = rng.randint(20, 85)
        totals = [middle + rng.randint(-20, 20) for _ in range(players)]
        rivals = prospects.field(totals, players, 0)
        quick = prospects.chance(totals[0], rivals, players, network.load().duel[0])
        gaps.append(abs(quick / prospects.SURE - next_rounds([totals], 1, cg.Rules())[0, 0]))
    assert sum(gaps) / len(gaps) < 0.03
