"""`cg.league`: its schedule, its intervals, and the bots that fail."""

import os
import random
import sys
import threading
import time
from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np
import psutil
import pytest

import cardgrid as cg
from cardgrid.display import league_result
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import speaking
from cardgrid.simulation import referee
from cardgrid.simulation.leagues import request, shares
from cardgrid.simulation.leagues.matches import Fault, Played
from cardgrid.simulation.leagues.standings import summarise

T = cg.bots.threshold
HONEST = {"two": T(2), "four": T(4), "nine": T(9)}


def on_a_twelve(act):
    return lambda position: act(position) if position.drawn == 12 else T(4)(position)


def spin(position):
    while True:
        pass


def stall(position):
    return next(move for move in position.moves() if position.opening or move.action != "flip")


@cache
def limit(depth):
    return 3 if depth == 0 else limit(depth - 1)


def dicey(position, choose=random.choice):
    print("thinking")
    return T(choose([2, limit(2)]) + np.random.randint(2))(position)


class Script:
    """A venue with no cards. The lowest-numbered bot wins, unless `trouble` has its way."""

    exclusive = False

    def __init__(self, trouble=lambda names, first: None, lanes=0):
        self.trouble, self.lanes = trouble, lanes

    def longest(self, job):
        return 3

    def play(self, job, first, games):
        totals = np.array([[int(name) for name in job.names]] * games, np.int32)
        return self.trouble(job.names, first) or Played(totals, [])


def scripted(bots, games, players, venue):
    lineup = {str(bot): T(4) for bot in range(bots)}
    return request.hold(lineup, venue, games, players, 1, DEFAULT, common=True, progress=False)


@pytest.mark.parametrize(
    ("bots", "players", "games"), [(2, 2, 5), (7, 2, 50), (5, 3, 80), (4, 4, 24)]
)
def test_every_table_is_played_equally_often_in_every_order(bots, players, games):
    tables = Counter(map(tuple, scripted(bots, games, players, Script()).seating.tolist()))
    assert set(tables) == set(permutations(range(bots), players))
    assert len(set(tables.values())) == 1
    assert sum(count for table, count in tables.items() if 0 in table) >= games


@pytest.mark.parametrize(("bots", "players", "games"), [(7, 2, 50), (40, 2, 10), (9, 8, 16)])
def test_each_bot_plays_each_deal_once_from_each_seat(bots, players, games):
    played = scripted(bots, games, players, Script()).to_pandas("games")
    counts = played.groupby(["bot", "deal", "seat"]).size()
    assert (len(counts), set(counts)) == (bots * played.deal.nunique() * players, {1})


@pytest.mark.parametrize("lanes", [0, 6])
def test_a_fault_against_a_bot_that_was_already_out_does_not_count(lanes):
    """With several lanes, the later fault is the first to be known."""

    def trouble(names, first):
        if names == ("0", "1"):
            time.sleep(0.05)
            return Fault((1,), "early")
        return Fault((1,), "provoked") if names == ("1", "2") else None

    league = scripted(5, 24, 2, Script(trouble, lanes))
    assert {name: why.reason for name, why in league.forfeits.items()} == {"1": "early"}
    tables = Counter(map(tuple, league.seating.tolist()))
    assert tables == dict.fromkeys(permutations([0, 2, 3, 4], 2), 4)


def test_tables_shrink_and_a_finalist_can_forfeit():
    def out(*bad, after=0):
        seen = Counter()

        def trouble(names, first):
            seen["matches"] += 1
            seats = tuple(seat for seat, name in enumerate(names) if name in bad)
            return Fault(seats, "no") if seats and seen["matches"] > after else None

        return Script(trouble)

    small = scripted(4, 6, 4, out("0", "2"))
    assert (small.players, small.ranking, small.winner) == (2, ("1", "3"), "1")
    late = scripted(3, 4, 2, out("0", after=6))
    assert (late.ranking[0], list(late.final.forfeits), late.winner) == ("0", ["0"], "1")
    assert "0, in the final: no" in repr(late)
    for bad, winner in ("01", "2"), ("012", None):
        left = scripted(3, 4, 2, out(*bad))
        assert (left.winner, len(left), left.final) == (winner, 0, None)
        assert "forfeited" in league_result.of_league(left)["text/html"]
        assert len(left.to_pandas()) == 3
        with pytest.raises(ValueError, match="none to replay"):
            left.replay(0)


@pytest.mark.parametrize("dependent", [False, True])
def test_intervals_cover_the_truth_when_games_on_one_deal_go_together(dependent):
    """Bot 0 wins 30% against one rival and 90% against the other, on 40 deals each."""
    dice, covered = np.random.default_rng(1), 0
    seating = np.array([(0, 1)] * 80 + [(0, 2)] * 80)
    deals, chance = np.arange(160) // 2, np.where(seating[:, 1] == 1, 0.3, 0.9)
    for _ in range(500):
        luck = dice.random(80)[deals] if dependent else dice.random(160)
        totals = np.stack([luck, chance], axis=1)
        found = shares.Shares(3, seating, totals, deals, seating[:, 1]).share(0)
        covered += found.low <= 0.6 <= found.high
    assert 0.925 < covered / 500 < 0.98


def test_the_kits_bots_play_in_the_kernel_and_replay_in_the_engine(monkeypatch):
    pytest.importorskip("numba")
    with monkeypatch.context() as patch:
        patch.setattr(referee, "play_one", None)
        league = cg.league([T(3), T(4), T(6)], games=6000, players=3, seed=1)
    # The two orders of play, from a program apart from the kit: 67.3% and 46.9% for the first.
    assert league.wins == pytest.approx([0.571, 0.4245, 0.0045], abs=0.025)
    for stage in league, league.final:
        game = stage.replay(-1)
        assert game.totals == tuple(stage.totals[-1])
        assert game.players == tuple(stage.names[bot] for bot in stage.seating[-1])
    assert league.final.replay(0).seed != league.replay(0).seed


@pytest.mark.slow
def test_each_faulty_bot_forfeits_and_no_process_is_left(capfd):
    lock, before = threading.Lock(), psutil.Process().children()
    faulty = {
        "raised ZeroDivisionError": on_a_twelve(lambda position: 1 / 0),
        "answered 'draw'": on_a_twelve(lambda position: "draw"),
        "had not chosen a move after 1 s": on_a_twelve(lambda p: threading.Event().wait()),
        "ended or crashed": on_a_twelve(lambda position: os._exit(0)),
        "cannot be sent": lambda position: lock,
    }
    bots = HONEST | {f"bad {n}": bot for n, bot in enumerate(faulty.values())}
    league = cg.league(bots, games=14, seed=1, seconds=1, workers=2, progress=False)
    assert league.ranking == tuple(HONEST)
    for words, (name, forfeit) in zip(faulty, league.forfeits.items(), strict=True):
        assert f"The bot {name} {words}" in forfeit.reason
        assert words == "cannot be sent" or forfeit.position.drawn == 12
    assert "1 / 0" in league.forfeits["bad 0"].lines[-1]
    assert np.isnan(league.wins[3:]).all()
    assert len(set(Counter(map(tuple, league.seating.tolist())).values())) == 1
    assert set(psutil.Process().children()) <= set(before)
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_a_seed_gives_the_same_games_wherever_they_are_played(capfd):
    state = random.getstate()
    here, there = (
        cg.league([dicey, T(3)], games=24, seed=2, workers=n, progress=False) for n in (0, 2)
    )
    assert (here.totals.tolist(), repr(here)) == (there.totals.tolist(), repr(there))
    assert there.final.replay(13).totals == tuple(there.final.totals[13])
    assert (capfd.readouterr().out, random.getstate()) == ("", state)


def test_with_no_processes_loops_exits_and_stalls_still_forfeit(monkeypatch):
    monkeypatch.setattr(referee, "MAX_TURNS", 300)
    loops, others = {"spin": on_a_twelve(spin)}, {"exit": on_a_twelve(sys.exit), "a": stall}
    reasons = []
    for faulty, seconds in (loops, 0.1), (others | {"b": stall}, 60):  # only a loop meets the clock
        bots = faulty | HONEST
        league = cg.league(bots, games=12, seed=1, seconds=seconds, workers=0, progress=False)
        reasons += [forfeit.reason for forfeit in league.forfeits.values()]
        assert (list(league.forfeits), league.ranking) == (list(faulty), tuple(HONEST))
    for words, reason in zip(["endless", "exit()", "not over", "not over"], reasons, strict=True):
        assert words in reason


def test_names_and_errors_stay_text_and_it_speaks_french():
    def rude(position):
        raise ValueError("<img src=x>\x1b[2J")

    with speaking("fr"):
        league = cg.league({"<b>$1$": T(2), "x": T(9), "y": rude}, games=4, seed=1, workers=0)
        shown, chart = league_result.of_league(league), league_result.chart(summarise(league))
    assert "remporte la finale" in shown["text/plain"]
    assert "\x1b" not in shown["text/plain"]
    assert not any(tag in shown["text/html"] for tag in ("<b>$", "<img"))
    assert "<b>$" not in str(chart._repr_mimebundle_()["application/vnd.plotly.v1+json"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": [T(4)]}, "from 2 to 10,000 bots"),
        ({"players": 4}, "tables of 4"),
        ({"games": 10**9}, "games"),
        ({"seconds": float("nan")}, "time allowed"),
        ({"bots": [T(4), T]}, "makes a bot"),
    ],
)
def test_a_bad_request_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        cg.league(**{"bots": HONEST} | arguments)


@pytest.mark.parametrize(
    ("rules", "end"),
    [
        (cg.Rules(), "seed 1"),
        (cg.Rules.official(), "seed 1, by the publisher’s rules"),
        (cg.Rules(target=20), "seed 1, Rules(target=20)"),
    ],
)
def test_the_heading_has_code_only_for_house_rules(rules, end):
    league = cg.league([T(2), T(4)], games=2, seed=1, rules=rules, workers=0)
    assert str(league).splitlines()[0].endswith(end)
