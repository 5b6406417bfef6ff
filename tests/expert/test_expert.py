"""What the expert promises: legal, blind, the same everywhere, and never stalled."""

import pickle
import subprocess
import sys
import zlib

import numpy as np
import pytest

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.expert import features, network, values, vocabulary
from cardgrid.expert.before_deal import undealt
from cardgrid.expert.encoding import view_of

OFFICIAL = cg.Rules.official()
ODD_DECK = cg.Rules(deck={-9: 6, 0: 6, 13: 8, 14: 8, 40: 10}, target=60)
EXPERT = cg.bots.expert()


def through_the_engine(bot):
    return lambda position: bot(position)


@pytest.mark.parametrize(
    ("players", "rules", "count"),
    [
        (2, cg.Rules(), {"games": 2}),
        (3, ODD_DECK, {"rounds": 8}),
        (5, cg.Rules(tie_doubles=False, double_nonpositive=True, target=30), {"games": 2}),
        (8, OFFICIAL, {"rounds": 3}),
    ],
)
def test_the_kernel_and_numpy_play_the_same(players, rules, count):
    bots = [cg.bots.expert(level) for level in (5, 1, 5, 2, 3, 4, 5, 5)[:players]]
    compiled = cg.simulate(bots, seed=4, rules=rules, **count).to_pandas()
    plain = cg.simulate([through_the_engine(bot) for bot in bots], seed=4, rules=rules, **count)
    assert compiled.to_numpy().tolist() == plain.to_pandas().to_numpy().tolist()


def takes_for_ever(position):
    if position.opening or position.pending:
        return position.moves()[-1]
    return f"take {next(iter(position.grid.face_up), position.grid.face_down[0])}"


def draws_for_ever(position):
    if position.drawn is None:
        return position.moves()[-1]
    return f"swap {next(iter(position.grid.face_up), position.grid.face_down[0])}"


@pytest.mark.parametrize("waiter", [takes_for_ever, draws_for_ever])
@pytest.mark.parametrize("level", [1, 5])
def test_it_ends_a_round_that_it_is_losing_against_a_bot_that_only_waits(waiter, level):
    # Closing loses the game here, and the rival never will close.
    grids = ["9 8 7 6 / 8 7 6 9 / 7 6 9 ?", "-2 -1 0 0 / -1 0 -2 -1 / 0 -2 -1 ?"]
    game = cg.Game.from_position(cg.Position(grids, [12], totals=[99, 0]), seed=1)
    for _ in range(1500):
        if game.rounds:
            break
        game = game.play((cg.bots.expert(level), waiter)[game.position.turn](game.position))
    assert len(game.rounds) == 1


def test_levels_rise_and_the_top_one_beats_the_yardstick():
    rival = cg.bots.threshold(4)
    leads = [
        cg.compare([rival, cg.bots.expert(level)], rounds=1500, seed=2, rules=OFFICIAL).gap().value
        for level in range(1, 6)
    ]
    assert leads == sorted(leads)
    assert leads[0] < 0
    assert leads[-1] > 16


def test_it_plays_for_the_game_and_not_for_the_round():
    # Closing now probably wins the round by a little, at the risk of being doubled past 100.
    grids = ["2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 2 0 3 / 5 1 -2 2 / ? 4 ? 0"]
    chances = [
        values.move_outlooks(cg.Position(grids, [12], drawn=3, totals=totals))["swap C3"].win
        for totals in ([0, 90], [0, 0], [70, 70], [90, 0])
    ]
    assert chances[0] > 0.97
    assert chances[0] > chances[1] > chances[3]
    assert chances[0] > chances[2] > chances[3]
    assert chances[3] < 0.03


@pytest.mark.parametrize(("players", "rules"), [(2, cg.Rules()), (3, ODD_DECK), (8, OFFICIAL)])
def test_every_position_has_outlooks_that_add_up(players, rules):
    game, bot = cg.Game(players, 5, rules), cg.bots.random()
    while not game.rounds:
        position = game.position
        assert EXPERT(position) in position.moves()
        assert tuple(values.move_outlooks(position)) == position.moves()
        margins, chances = zip(*values.standings(position), strict=True)
        assert (sum(margins), sum(chances)) == pytest.approx((0, 1))
        notes = [0] * features.SIZE
        features.situation(view_of(position), position.turn, 0, notes)
        assert all(
            0 < row < vocabulary.COUNT for row in notes[features.ROWS :][: notes[features.COUNT]]
        )
        game = game.play(bot(position))


def test_draw_is_the_mean_of_its_cards():
    position = cg.Position(["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4"] * 2, [4])
    draw = position.moves()[-1]
    by_card = values.card_outlooks(position, draw)
    mean = sum(
        chance * by_card[card].margin for card, chance in cg.odds.next_card(position).items()
    )
    assert values.move_outlooks(position)[draw].margin == pytest.approx(mean, abs=0.002)


def test_the_table_of_two_player_chances_is_the_network_s():
    view = undealt([31, 58], 1, cg.Rules())
    mine, theirs = values.as_they_stand(network.load(), view, [0, 1], 0, 15)[1]
    assert values.next_round([31, 58], 1, cg.Rules())[0] == pytest.approx(
        mine / (mine + theirs), abs=1e-4
    )
    assert values.next_round([100, 100, 120], 0, cg.Rules()) == (0.5, 0.5, 0)


def test_the_chance_table_is_the_same_on_every_platform():
    assert zlib.crc32(network.CHANCE.astype("<i4").tobytes()) == 340027909


def test_sums_cannot_overflow():
    weights = network.load()
    for layer, bias, cap in [
        (weights.second, weights.second_bias, network.WIDE_CAP),
        (weights.third, weights.third_bias, network.NARROW_CAP),
        (weights.last, weights.last_bias, network.NARROW_CAP),
    ]:
        assert (np.abs(layer).sum(0, np.int64) * cap + np.abs(bias)).max() < 2**31


def test_the_weights_are_small():
    assert (shipped("data") / "expert.npz").stat().st_size < 3_000_000


@pytest.mark.parametrize("damage", ["empty", "cut", "flipped", "pickle", "shape"])
def test_damaged_weights_are_refused(tmp_path, damage):
    good, path = (shipped("data") / "expert.npz").read_bytes(), tmp_path / "weights.npz"
    contents = {
        "cut": good[: len(good) // 2],
        "flipped": good[:9000] + bytes(50) + good[9050:],
        "pickle": pickle.dumps({"first": 1}),
    }
    path.write_bytes(contents.get(damage, b""))
    if damage == "shape":
        np.savez(path, **network.load()._replace(third=np.zeros(3, np.int16))._asdict())
    with pytest.raises(ValueError, match=r"damaged.*python -m cardgrid\.training"):
        cg.bots.expert(weights=path)


def test_bad_input(tmp_path):
    with pytest.raises(ValueError, match="missing"):
        cg.bots.expert(weights=tmp_path / "none.npz")
    with pytest.raises(ValueError, match="from 1 to 5"):
        cg.bots.expert(6)
    with pytest.raises(ValueError, match="game is over"):
        EXPERT(cg.simulate([cg.bots.threshold(4)] * 2, games=1, seed=1).replay(0).position)


def test_a_table_with_an_expert_is_played_in_the_kernel(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr("cardgrid.simulation.referee.play", lambda *_: pytest.fail("the slow path"))
    assert len(cg.simulate([EXPERT, cg.bots.counter()], rounds=3, seed=1)) == 3
    with pytest.raises(pytest.fail.Exception, match="the slow path"):
        cg.simulate([through_the_engine(EXPERT), EXPERT], rounds=1, seed=1)


def test_importing_the_expert_does_not_load_numpy():
    code = "import sys, cardgrid as cg; cg.bots.expert; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
