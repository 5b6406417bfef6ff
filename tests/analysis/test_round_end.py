"""The end of a round at any table, against brute force and the engine's own deals."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import stdev

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.analysis import round_end
from cardgrid.analysis.certainty import Certainty, put
from cardgrid.analysis.endgame import solve
from cardgrid.analysis.values import gap_error, values
from cardgrid.engine.grid import DOWN, trusted
from cardgrid.engine.moves import DRAW
from cardgrid.engine.position import changed
from cardgrid.engine.scoring import grid_score, is_doubled, with_doubling
from cardgrid.engine.turns import advance, reveals
from cardgrid.expert.deals import dealt, fractions
from cardgrid.odds.cards import drawable

OFFICIAL = cg.Rules.official()
CLOSED, OPEN = "2 0 5 1 / 1 -1 3 0 / 4 0 6 2", "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2"
RIVALS = ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "0 1 3 ? / 8 ? 2 0 / 4 5 ? -1"]
PILES = ("full", "one card", "empty", "reshuffled")


@cache
def brute(position, goal, me):
    """The value for `me` and the chance of doubling, once only `me` has moves left to make."""
    if not position.over:
        return max(brute_move(position, move, goal) for move in position.moves())
    for seat, grid in enumerate(position.grids):
        if DOWN in grid:
            lines = {
                card: put(position.grids, seat, trusted(put(grid, grid.index(DOWN), card)))
                for card in position.unseen()
            }
            found = {c: brute(changed(position, grids=g), goal, me) for c, g in lines.items()}
            return mean(position.unseen(), found)
    rules, closer = position.rules, position.closer
    sums = [grid_score(grid, rules) for grid in position.grids]
    scores = with_doubling(sums, closer, rules)
    doubled = is_doubled(sums[closer], min(sums[:closer] + sums[closer + 1 :]), rules)
    margin = Fraction(sum(scores) - scores[me], len(scores) - 1) - scores[me]
    totals = [total + score for total, score in zip(position.totals, scores, strict=True)]
    assert goal == "margin" or max(totals) >= rules.target
    win = Fraction(totals[me] == min(totals), totals.count(min(totals)))
    return win if goal == "win" else margin, margin, doubled


def brute_move(position, move, goal):
    cards = position.unseen() if reveals(position, move) else Counter([0])
    cards = drawable(position) if move is DRAW else cards
    return mean(cards, {c: brute(advance(position, move, c), goal, position.turn) for c in cards})


def mean(cards, found):
    sums = (sum(n * found[card][part] for card, n in cards.items()) for part in range(3))
    return tuple(Fraction(total, cards.total()) for total in sums)


def small_table(rng, pile, switches, faces, total=0, final=True):
    """Three or four small grids of three values, with triples everywhere. Seat 0 has closed."""
    while True:
        seats = rng.choice((3, 4))
        cells, rest = [rng.choices(faces, k=12) for _ in range(seats)], rng.choices(faces, k=8)
        deck = Counter(rest) + Counter(card for grid in cells for card in grid)
        for seat, grid in enumerate(cells):
            for slot in [s for s in range(12) if s % 4 > 1]:
                rest.append(grid[slot])
                grid[slot] = "."
            down = rng.randint(1, 2) if seat >= seats - 2 else seat and rng.randint(0, 1)
            for slot in rng.sample([s for s in range(12) if s % 4 < 2], down):
                grid[slot] = DOWN
        cut = len(rest) if pile == "empty" else len(rest) - 1 if pile == "one card" else 3
        try:
            return cg.Position(
                cells,
                rest[:cut],
                turn=seats - 1 if final else seats - 2,
                closer=0,
                pile=rest[cut:] if pile == "reshuffled" else None,
                totals=[total and total - rng.randrange(4) for _ in cells],
                rules=cg.Rules(*switches, deck=deck),
            )
        except ValueError:
            continue


def along_a_turn(position, rng):
    """The position, and those after a draw and on to a choice to clear, if one can come."""
    game = cg.Game.from_position(position, seed=1).play(DRAW)
    following = [game.play(move).position for move in game.position.moves()]
    pending = [p for p in following if p.pending]
    return [position, game.position, *rng.sample(pending, min(1, len(pending)))]


@pytest.mark.parametrize("switches", list(product((False, True), repeat=3)))
def test_a_final_turn_equals_brute_force_and_the_expert_plays_it_well(switches):
    rng = random.Random(str(switches))
    for pile, faces in zip(rng.sample(PILES, 4), [(-2, -1, 3), (-1, 0, 5)] * 2, strict=True):
        for position in along_a_turn(small_table(rng, pile, switches, faces), rng):
            found = values(position, "margin")
            for move, value in found.items():
                expected, _, doubled = brute_move(position, move, "margin")
                assert (value.exact, value.error, value.doubled_error) == (True, 0, 0)
                assert value.value == pytest.approx(float(expected)), (position, move)
                assert move is DRAW or value.doubled == pytest.approx(float(doubled))
            best = next(iter(found.values())).value
            assert found[cg.bots.expert()(position)].value > best - 0.3
        brute.cache_clear()


@pytest.mark.parametrize("pile", PILES)
def test_the_chance_to_win_equals_brute_force_when_the_game_must_end(pile):
    rng = random.Random(pile)
    start = small_table(rng, pile, (False, True, False), (2, 3, 4), total=99)
    for position in along_a_turn(start, rng):
        found = values(position, "win")
        for move, value in found.items():
            assert value.exact
            assert value.value == pytest.approx(float(brute_move(position, move, "win")[0]))
        assert found[cg.bots.expert()(position)].value > next(iter(found.values())).value - 0.01
    brute.cache_clear()


def test_a_certain_result_is_exact():
    grids = [CLOSED, "6 6 0 3 / 6 1 -2 2 / 7 4 9 0", "0 1 3 2 / 8 4 2 0 / 4 5 ? -1"]
    position = cg.Position(grids, [8], turn=2, closer=0, drawn=1, rules=OFFICIAL)
    verdict = cg.advise(position)["swap C3"]
    assert (verdict.value, verdict.exact, verdict.error, verdict.doubled) == (3.5, True, 0, 0)


def test_what_is_sure_has_no_error_however_many_cards_are_hidden():
    beats_the_closer = "0 0 1 -1 / 1 -1 0 0 / 2 0 1 1"
    grids = [CLOSED, beats_the_closer, "9 9 ? ? / 12 ? 11 ? / 10 11 12 ?", RIVALS[1]]
    position = cg.Position(grids, [8], turn=2, closer=0, totals=[80, 10, 70, 50])
    for value in values(position, "margin").values():
        assert (value.doubled, value.doubled_error, value.method) == (1, 0, "sampled")
        assert value.error > 0
    for value in values(position, "win").values():
        assert (value.value, value.exact, value.error) == (0, True, 0)


def test_no_deal_or_play_contradicts_what_is_called_sure():
    rng, sure = random.Random(1), Counter()
    for _ in range(150):
        switches = rng.choices((False, True), k=3)
        position = small_table(rng, "full", switches, (-2, 1, 7), rng.randint(85, 99), False)
        move = rng.choice(position.moves()[:-1])
        doubled, wins = Certainty(position).after([put(position.grid, move.slot, position.top)])
        sure.update([("doubled", doubled), ("wins", wins)])
        for seed in range(6 * ((doubled, wins) != (None, None))):
            game = cg.Game.from_position(position, seed).play(move)
            while not game.rounds:
                game = game.play(rng.choice(game.position.moves()))
            sums = cg.score_round(game.rounds[0].grids, None, game.rules)
            assert doubled in (None, is_doubled(sums[0], min(sums[1:]), game.rules))
            if wins is not None:
                assert game.over
                assert wins == (game.totals[position.turn] == min(game.totals))
    assert len(sure) == 6


@pytest.mark.parametrize("goal", ["margin", "win"])
def test_sampled_closing_moves_agree_with_the_two_player_solver(goal):
    for drawn, totals in product((None, 1, 6), ([0, 0], [70, 80])):
        position = cg.Position([OPEN, RIVALS[0]], [12, 3], drawn=drawn, totals=totals)
        sampled = round_end.endings(position, goal)
        for move, exact in solve(position, goal).items():
            assert abs(sampled[move].value - exact.value) < 2 * sampled[move].error + 1e-3
            assert sampled[move].doubled == pytest.approx(exact.doubled, abs=0.015)


def test_the_errors_of_a_sample_cover_the_exact_values(monkeypatch):
    covered, gaps = [], []
    for top in range(-2, 13):
        position = cg.Position([CLOSED, OPEN, RIVALS[0]], [top], turn=2, closer=0)
        exact = values(position, "margin")
        with monkeypatch.context() as patch:
            patch.setattr(round_end, "MOST_DEALS", 0)
            patch.setattr("cardgrid.analysis.values.endings", round_end.endings.__wrapped__)
            sampled = values(position, "margin")
        best = next(iter(exact))
        for move, value in sampled.items():
            assert 0 < value.error < 0.3
            covered.append(abs(value.value - exact[move].value) <= value.error)
            off = value.value - sampled[best].value - exact[move].value + exact[best].value
            gaps.append(abs(off) <= gap_error(position, "margin", value, sampled[best]) + 1e-9)
    assert np.mean(covered) > 0.85
    assert np.mean(gaps) > 0.85


@pytest.mark.slow
def test_closing_with_three_players_agrees_with_games_played_out():
    position = cg.Position([OPEN, *RIVALS], [12, 10, 3], drawn=9, rules=OFFICIAL)
    found, bot, played = values(position, "margin"), cg.bots.expert(), []
    assert {move for move in found if found[move].doubled is not None} == {"swap C3", "flip C3"}
    for seed in range(250):
        game = cg.Game.from_position(position, seed).play("flip C3")
        while not game.rounds:
            game = game.play(bot(game.position))
        played.append((sum(game.totals[1:]) / 2 - game.totals[0], game.rounds[0].doubled))
    flip, noise = found["flip C3"], 3 * np.std(played, axis=0) / len(played) ** 0.5
    assert (abs(np.mean(played, axis=0) - (flip.value, flip.doubled)) < noise).all()
    assert flip.assumes_play
    assert 0 < flip.doubled_error <= 0.03


def test_a_closing_move_too_large_to_solve_is_sampled():
    position = cg.Position([OPEN, "1 2 ? ? / ? ? ? ? / ? ? ? ?"], [3])
    found = values(position, "margin")
    assert [move for move in found if found[move].method == "sampled"] == ["take C3"]
    assert 0 < found["take C3"].doubled < 0.5
    assert found["draw"].doubled is None  # the card drawn may replace a face-up one


def test_deals_are_fair_and_use_each_card_once():
    cards = dealt(Counter({1: 1, 2: 2, 7: 3}), fractions(5, range(4), range(1500), 6))
    assert (np.sort(cards, axis=0).T == [1, 2, 2, 7, 7, 7]).all()
    assert ((cards[1] == 2) & (cards[4] == 7)).mean() == pytest.approx(2 / 6 * 3 / 5, abs=0.01)


@pytest.mark.slow
def test_rivals_with_very_high_cards_do_not_make_closing_seem_better():
    grids = ["2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "1 0 1 2 / 3 1 0 1 / 1 1 ? ?"]
    grids += ["6 7 5 3 / 4 8 2 6 / 3 ? ? 4", "7 5 6 4 / 3 4 8 2 / ? 6 ? 3"]
    position = cg.Position(grids, [12], drawn=1, rules=cg.Rules.official())
    advice, margins = cg.advise(position), []
    for seed in range(30):
        game = cg.Game.from_position(position, seed=seed).play("swap C1")
        while not game.rounds:
            game = game.play(cg.bots.expert()(game.position))
        mine, *theirs = game.rounds[0].scores
        margins.append(sum(theirs) / 3 - mine)
    waiting, truth = advice["swap C1"], sum(margins) / len(margins)
    assert truth > advice["swap C3"].value
    assert abs(waiting.value - truth) < waiting.error + 1.96 * stdev(margins) / 30**0.5
    assert waiting.cost < waiting.cost_error
