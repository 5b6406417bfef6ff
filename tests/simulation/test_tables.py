"""The tables of rounds and of moves, against each game's own record."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import cardgrid as cg
from cardgrid.bots import counter, rule, threshold
from cardgrid.simulation import limits

T4 = threshold(4)
VERBS = ("flip ", "take ", "draw ", "swap ", "clear", "keep")
MIXED = [rule(3, True, "column", 4), cg.bots.random(), counter(), cg.bots.guide()]
FEW_VALUES = {-2: 30, 0: 30, 3: 30, 9: 30}  # many columns are cleared, or kept
MIDWAY = cg.Position(
    ["7 ? 0 . / 7 ? -1 . / ? 2 ? .", "2 0 5 ? / 1 ? 3 ? / 4 0 ? ?"],
    [9, 9, 9],
    drawn=12,
    totals=[60, 5],
)


def plain(bots):
    """The same bots under the same names, as functions that only the engine can run."""
    return {repr(bot): lambda position, bot=bot: bot(position) for bot in bots}


RUNS = {
    "games": lambda bots: cg.compare(bots(MIXED), games=3, seed=1),
    "rounds": lambda bots: cg.simulate(bots([T4, threshold(2)]), rounds=9, seed=2),
    "optional": lambda bots: cg.compare(
        bots(MIXED), games=2, seed=3, rules=cg.Rules(deck=FEW_VALUES)
    ),
    "compulsory": lambda bots: cg.simulate(
        bots([threshold(k) for k in range(8)]),
        rounds=3,
        seed=4,
        rules=cg.Rules(deck=FEW_VALUES, must_clear=True),
    ),
    "resumed": lambda bots: cg.simulate(bots(MIXED[:2]), games=4, seed=5, start=MIDWAY),
}


@pytest.mark.parametrize("run", RUNS)
def test_the_moves_are_those_of_each_games_notation(run):
    result = RUNS[run](list)
    moves = result.to_pandas("moves")
    assert moves.game.is_monotonic_increasing
    for number in range(len(result)):
        game, mine = result.replay(number), moves[moves.game == number]
        written = [line for line in game.notation().splitlines() if line.startswith(VERBS)]
        said = zip(mine.move, mine.card, strict=True)
        assert [move if pd.isna(card) else f"{move} {card}" for move, card in said] == written
        assert list(mine.bot) == [game.players[seat] for seat in mine.seat]


@pytest.mark.parametrize("run", RUNS)
def test_each_row_says_what_the_game_played_again_shows(run):
    result = RUNS[run](list)
    rounds, moves = result.to_pandas("rounds"), result.to_pandas("moves")
    expected, cleared, movers = [], [], []
    for number in range(len(result)):
        game = played = result.replay(number)
        while game.history:
            game = game.undo()
        starter, before = None, [0] * len(game.players)
        for move in played.history:
            position, index, game = game.position, len(game.rounds), game.play(move)
            seat, ended = position.turn, len(game.rounds) > index
            after = game.rounds[-1].position if ended else game.position
            movers.append((number, index, seat))
            starter = after.turn if position.opening else starter
            if after.grids[seat].count(".") > position.grid.count("."):
                column = next(
                    c for c in "ABCD" if after.grids[seat][f"{c}1"] == "." != position.grid[f"{c}1"]
                )
                cleared.append((len(movers) - 1, column, after.top))
                before[seat] += 1
            if ended:
                last = game.rounds[-1]
                for at, bot in enumerate(game.players):
                    facts = at == starter, at == last.closer, at == last.closer and last.doubled
                    expected.append((number, index, at, bot, last.scores[at], *facts, before[at]))
                starter, before = None, [0] * len(game.players)
    assert list(rounds.itertuples(index=False, name=None)) == expected
    assert list(moves[["game", "round", "seat"]].itertuples(index=False, name=None)) == movers
    gone = moves.loc[moves.cleared, ["cleared_column", "cleared_card"]]
    assert list(gone.itertuples(name=None)) == cleared
    assert moves.cleared_card.count() == moves.cleared_column.count() == len(cleared) > 0


@pytest.mark.parametrize("rows", ["rounds", "moves"])
@pytest.mark.parametrize("run", RUNS)
def test_every_road_gives_the_same_table(run, rows, monkeypatch):
    result = RUNS[run](list)
    table = result.to_pandas(rows)
    pd.testing.assert_frame_equal(RUNS[run](plain).to_pandas(rows), table)
    monkeypatch.setattr("cardgrid.simulation.batches.can_compile", lambda: False)
    pd.testing.assert_frame_equal(result.to_pandas(rows), table)


def test_a_long_table_adds_up_to_the_result():
    pytest.importorskip("numba")
    with ThreadPoolExecutor(2) as pool:
        result = cg.compare(MIXED, games=2000, seed=1, executor=pool, workers=200)
    rounds = result.to_pandas("rounds")
    totals = rounds.pivot_table("score", "game", "bot", aggfunc="sum", observed=True)
    assert (totals.to_numpy() == result.totals).all()
    assert (rounds.groupby("game")["round"].max() + 1 == result.rounds).all()
    assert rounds.starter.sum() == rounds.closer.sum() == result.rounds.sum()
    assert result.to_pandas("moves").cleared.sum() == rounds.cleared.sum()


def test_a_log_that_outgrows_its_room_is_made_again(monkeypatch):
    pytest.importorskip("numba")
    result = RUNS["games"](list)
    tables = [result.to_pandas(rows) for rows in ("rounds", "moves")]
    monkeypatch.setattr("cardgrid.simulation.compiled._room", lambda job, count: (1, 0))
    for rows, table in zip(("rounds", "moves"), tables, strict=True):
        pd.testing.assert_frame_equal(result.to_pandas(rows), table)


def test_a_bot_with_dice_of_its_own_is_not_asked_again():
    result = cg.simulate([lambda p: cg.bots.random(random.randrange(99))(p), T4], rounds=5)
    assert result.to_pandas("rounds").score.tolist() == result.scores.ravel().tolist()


def test_a_run_keeps_no_log():
    assert RUNS["games"](list)._records.logs == {}


@pytest.mark.parametrize("bots", [list, plain])
@pytest.mark.parametrize("rows", ["rounds", "moves"])
def test_a_table_too_large_is_refused_with_the_limit(rows, bots, monkeypatch):
    result = RUNS["games"](bots)
    size = len(result.to_pandas(rows))
    monkeypatch.setattr(limits, "MAX_ROWS", size)
    assert len(result.to_pandas(rows)) == size
    monkeypatch.setattr(limits, "MAX_ROWS", size - 1)
    with pytest.raises(ValueError, match=f"the limit is {size - 1:,}. Play fewer"):
        result.to_pandas(rows)


def test_a_million_rounds_are_refused_before_their_moves_fill_the_memory():
    pytest.importorskip("numba")
    with pytest.raises(
        ValueError, match=r"about [56]\d,\d00,000 rows, and the limit is 50,000,000"
    ):
        cg.simulate([T4] * 2, rounds=1_100_000, seed=1).to_pandas("moves")


def test_a_typo_or_no_pandas_is_explained(monkeypatch):
    result = RUNS["rounds"](list)
    with pytest.raises(ValueError, match='"rounds" or "moves"'):
        result.to_pandas("move")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ValueError, match="pandas is not installed"):
        result.to_pandas("moves")
