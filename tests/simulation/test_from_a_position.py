"""Playing on from a position."""

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.bots import counter, rule, threshold

T4 = threshold(4)
BOTS = [rule(3, True, "column", 4), counter(), cg.bots.guide(), cg.bots.random(), *[T4] * 4]
CLOSING = cg.Position(
    ["2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"],
    discard=[12, 10, 8],
    drawn=6,
    totals=[30, 50],
    rules=cg.Rules.official(),
)


def positions(players, rules):
    """From the first two rounds of a game: each kind of moment, a few times over."""
    game, kinds = cg.Game(players, seed=players, rules=rules), {}
    while len(game.rounds) < 2:
        p = game.position
        kind = p.opening, p.drawn is None, p.pending is None, p.closer is None, p.pile is None
        kinds[kind, len(game.rounds)] = p
        game = game.play(BOTS[p.turn](p))
    return kinds.values()


def assert_both_roads_agree(bots, start, run, **size):
    ours = run(bots, seed=7, start=start, **size)
    slow = run([lambda p, bot=bot: bot(p) for bot in bots], seed=7, start=start, **size)
    for a, b in zip(ours._records.arrays, slow._records.arrays, strict=True):
        assert np.array_equal(a, b), start


@pytest.mark.parametrize("players", [2, 8])
def test_the_kernel_plays_on_as_the_engine_does(players):
    rules = cg.Rules(deck={-2: 26, 0: 26, 5: 26, 9: 26}, target=200)
    found = positions(players, rules)
    assert any(p.pending for p in found)
    assert players == 2 or any(p.pile is not None for p in found)
    for start in found:
        assert_both_roads_agree(BOTS[:players], start, cg.simulate, rounds=2)


@pytest.mark.parametrize("bots", [[T4, threshold(2)], [cg.bots.expert(), T4]], ids=str)
def test_whole_games_go_on_from_the_totals(bots):
    assert_both_roads_agree(bots, CLOSING, cg.compare, games=2)
    result = cg.simulate(bots, games=2, seed=1, start=CLOSING)
    game = result.replay(1)
    assert result.totals[1].tolist() == list(game.totals)
    assert game.totals[0] == 30 + sum(r.scores[0] for r in game.rounds)


def test_a_table_where_some_have_not_opened():
    start = cg.Position(["1 2 3 ? / ? ? ? ? / ? ? ? ?", "? " * 12, "? 5" + " ?" * 10], [4])
    assert_both_roads_agree(BOTS[:3], start, cg.simulate, rounds=3)


def test_the_hidden_cards_are_dealt_by_their_odds():
    """With a 12 in hand, threshold(4) turns up its last card and is doubled or not."""
    pytest.importorskip("numba")
    start = cg.Position(CLOSING.grids, CLOSING.discard, drawn=12, totals=CLOSING.totals)
    result = cg.simulate([T4, T4], rounds=50_000, seed=1, start=start)
    first = result.to_pandas("moves").groupby("game").first()
    assert set(first.move) == {"flip C3"}
    shares = first.card.value_counts(normalize=True)
    for card, chance in cg.odds.face_down(start).items():
        assert shares[card] == pytest.approx(float(chance), abs=0.005)
    assert set(result.turns) == {2}
    assert set(result.scores[~result.doubled, 0]) <= set(range(17 - 2, 17 + 13))


def test_the_experts_reply_gives_the_solved_margin():
    def closes(position):
        return "swap C3"

    result = cg.simulate([closes, cg.bots.expert()], rounds=150, seed=1, start=CLOSING)
    gap = result.gap(1, 0)
    assert gap.low < 4.682585 < gap.high < gap.low + 6


def test_the_report_says_that_it_went_on_from_a_position():
    text = repr(cg.simulate([T4, T4], rounds=50, seed=1, start=CLOSING))
    assert text.startswith("50 rounds from one position, seats as listed, seed 1, Rules(")
    assert "their cards as much as their play" in text
    assert "Turns left in the round" in text


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"bots": [T4] * 3}, "has 2 players: give 2 bots"),
        ({"rules": cg.Rules()}, "its own rules"),
        ({"start": cg.Game()}, "game.position"),
        ({"start": "1 2 3"}, "from a Position"),
        (
            {"start": cg.Position(["1 2 3 4 5 6 7 8 9 0 1 2"] * 2, [4], closer=0)},
            "someone is to move",
        ),
    ],
)
def test_a_start_that_does_not_fit_is_refused(how, words):
    with pytest.raises(ValueError, match=words):
        cg.simulate(**{"bots": [T4] * 2, "rounds": 1, "start": CLOSING} | how)


def test_a_real_game_between_rounds_goes_on_as_its_error_says():
    text = cg.simulate([T4, T4], rounds=1, seed=1).replay(0).notation()
    game = cg.read_game(text[: text.rindex("discard")])
    with pytest.raises(ValueError, match=r'game.play\("discard 5"\)'):
        cg.simulate([T4, T4], games=1, start=game.position)
    result = cg.simulate([T4, T4], games=1, start=game.play("discard 5").position)
    first = result.to_pandas("rounds").query("round == 0 and starter")
    assert first.seat.tolist() == [game.rounds[0].closer]
