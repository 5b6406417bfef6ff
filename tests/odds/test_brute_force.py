"""The odds against plain enumeration, and against the cards that the engine deals."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

import cardgrid as cg
from cardgrid.engine.position import pile_size
from cardgrid.engine.turns import advance, reveals
from cardgrid.odds import face_down, grid_total, next_card, one_turn
from engine.random_play import DOWN, OPENED, SWITCHES, staged, tiny_deck, wander

DECKS = [(-1, 0, 5), (-7, -2), (4,), (0,), (-99, 99), (1, 1, 1, 2, 9)]


def every_total(grid, pool, must_clear):
    """The chance of each score, by dealing each face-down card every value in turn."""
    pool = dict(pool)
    values = sorted(pool)

    @cache
    def deal(cells, score, left):
        if not cells:
            return {score: Fraction(1)}
        column = cells[:3]
        if "?" not in column:
            gone = "." in column or (len(set(column)) == 1 and (must_clear or column[0] > 0))
            return deal(cells[3:], score + (0 if gone else sum(column)), left)
        at, chances = cells.index("?"), Counter()
        for i, value in enumerate(values):
            if left[i]:
                fewer = (*left[:i], left[i] - 1, *left[i + 1 :])
                for total, p in deal((*cells[:at], value, *cells[at + 1 :]), score, fewer).items():
                    chances[total] += p * Fraction(left[i], sum(left))
        return chances

    return deal(sum(grid.columns, ()), 0, tuple(pool[value] for value in values))


def mean_after(position, move):
    """A move's value: play it for each card that it could show, and finish the turn at best."""
    seat = position.turn

    def finished(after):
        if after.drawn is not None or after.pending:
            return min(mean_after(after, reply) for reply in after.moves())
        totals = every_total(after.grids[seat], after.unseen(), after.rules.must_clear)
        return sum(total * chance for total, chance in totals.items())

    if not reveals(position, move):
        return finished(advance(position, move, 0))
    cards = next_card(position) if move == "draw" else face_down(position)
    return sum(chance * finished(advance(position, move, card)) for card, chance in cards.items())


def stage(position):
    if not pile_size(position):
        return "empty"
    return "first pile" if position.pile is None else "reshuffled"


def story(values, switches, seed, players=2):
    rules = cg.Rules(**switches, deck=tiny_deck(players, values, spare=7), target=10_000)
    return list(wander(cg.Game(players, seed, rules), seed, rounds=4))


@pytest.mark.parametrize("values", DECKS, ids=str)
@pytest.mark.parametrize("must_clear", [False, True])
def test_grid_total_from_twelve_cards_face_down_to_none(values, must_clear):
    games = story(values, {"must_clear": must_clear}, seed=1)
    positions = [game.position for game in games[::17]] + [games[-1].rounds[0].position]
    for position in positions:
        for seat, grid in enumerate(position.grids):
            assert grid_total(position, seat) == every_total(grid, position.unseen(), must_clear)


@pytest.mark.parametrize("must_clear", [False, True])
def test_grid_total_with_the_real_deck(must_clear):
    grid = "-2 7 7 0 / -2 7 ? 3 / ? ? ? 4"
    position = cg.Position([grid, OPENED], [7, 7], drawn=-2, rules=cg.Rules(must_clear))
    assert grid_total(position, 0) == every_total(position.grid, position.unseen(), must_clear)


@pytest.mark.parametrize("seed", range(8))
def test_one_turn_at_every_stage(seed):
    kinds = {}
    for game in story(DECKS[seed // 2 % 2] if seed < 6 else DECKS[5], SWITCHES[5 * seed % 8], seed):
        position = game.position
        if position.grid.count("?") <= 3:
            kinds[stage(position), position.drawn is None, bool(position.pending)] = position
    assert {kind[0] for kind in kinds} >= {"empty", "reshuffled"}
    for position in kinds.values():
        assert one_turn(position) == {move: mean_after(position, move) for move in position.moves()}


@pytest.mark.parametrize("must_clear", [False, True])
@pytest.mark.parametrize("details", [{}, {"drawn": -1}, {"drawn": 5}])
def test_one_turn_before_a_reshuffle(must_clear, details):
    rules = cg.Rules(must_clear, deck={-1: 12, 0: 12, 5: 12})
    position = cg.Position(["-1 5 ? 0 / -1 5 0 0 / ? 0 ? 5", DOWN], [-1], rules=rules, **details)
    assert stage(position) == "first pile"
    assert one_turn(position) == {move: mean_after(position, move) for move in position.moves()}


def test_one_turn_prices_clearing_a_negative_column():
    position = cg.Position(["-2 1 . . / -2 2 . . / -2 3 . .", OPENED], [4], pending="A")
    assert one_turn(position) == {"clear": 6, "keep": 0}


@pytest.mark.parametrize("seed", range(8))
def test_the_pools_are_the_cards_that_the_engine_holds(seed):
    stages = set()
    for game in story(DECKS[0], SWITCHES[seed], seed, players=2 + seed % 7):
        position = game.position
        cells = [cell for grid in position.grids for cell in grid]
        hidden = [game._hidden[i] for i, cell in enumerate(cells) if cell == "?"]
        stages.add(stage(position))
        if stage(position) == "first pile":
            pool = cg.Distribution([*hidden, *game._pile])
            assert next_card(position) == face_down(position) == pool
            continue
        assert not hidden or face_down(position) == cg.Distribution(hidden)
        if game._pile:
            assert next_card(position) == cg.Distribution(game._pile)
        elif "draw" in position.moves():
            after = game.play("draw").position
            assert next_card(position) == cg.Distribution([after.drawn, *after.pile])
    assert stages == {"first pile", "empty", "reshuffled"}


def test_a_card_in_hand_will_cover_the_top_discard_before_the_next_reshuffle():
    game = staged([OPENED, OPENED], [7, 8], hidden=[0] * 20, drawn=9)
    assert next_card(game.position) == {7: 0.5, 8: 0.5}
    for move in ("swap A1", "flip C1"):
        assert next_card(game.play(move).position) == next_card(game.position)


def test_face_down_when_every_card_has_been_seen():
    up = "1 2 3 4 / 5 6 7 8 / 1 2 3 4"
    game = staged([up, up.replace("8", "?")], [7, 8], hidden=[0], turn=1, closer=0)
    table = game.play("take A1").rounds[0].position
    assert (one_turn(table), grid_total(table, 0)) == ({}, {46: 1})
    with pytest.raises(ValueError, match="Every card has been seen"):
        face_down(table)


def assert_fits(sample, distribution):
    counts = Counter(sample)
    assert set(counts) <= set(distribution)
    for value, chance in distribution.items():
        expected = len(sample) * chance
        assert abs(counts[value] - expected) <= 4 * sqrt(expected * (1 - chance)) + 1


@pytest.mark.parametrize("when", ["first pile", "empty", "reshuffled"])
def test_the_engine_deals_with_these_odds(when):
    positions = [game.position for game in story((-1, 0, 5, 5, 9), {}, seed=2)]
    position = next(p for p in positions if "draw" in p.moves() and stage(p) == when)
    games = [cg.Game.from_position(position, seed) for seed in range(1500)]
    assert_fits([game.play("draw").position.drawn for game in games], next_card(position))
    move = f"take {position.grid.face_down[-1]}"
    assert_fits([game.play(move).position.top for game in games], face_down(position))


def test_the_final_reveal_scores_with_these_odds():
    rules = cg.Rules(deck={-1: 12, 0: 12, 5: 16})
    grids = ["5 0 0 . / 0 5 0 . / 0 0 5 .", "5 -1 ? 0 / ? -1 ? 5 / ? ? ? 0", "5 0" + " ?" * 10]
    position = cg.Position(grids, [5], turn=2, closer=0, rules=rules)
    ends = [cg.Game.from_position(position, seed).play("take A1") for seed in range(1500)]
    assert_fits([game.rounds[0].scores[1] for game in ends], grid_total(position, 1))
