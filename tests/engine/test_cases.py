"""The rules, and the cases that are easy to get wrong."""

from collections import Counter

import pytest

import cardgrid as cg
from engine.random_play import DOWN, OPENED, play, staged

OFFICIAL = cg.Rules.official()


@pytest.mark.parametrize(
    ("sums", "switches", "scores"),
    [
        ((10, 24, 10), {}, (20, 24, 10)),
        ((10, 24, 10), {"tie_doubles": False}, (10, 24, 10)),
        ((10, 24, 9), {"tie_doubles": False}, (20, 24, 9)),
        ((10, 24, 11), {}, (10, 24, 11)),
        ((-3, -5), {}, (-3, -5)),
        ((-3, -5), {"double_nonpositive": True}, (-6, -5)),
        ((-3, -3), {"double_nonpositive": True}, (-6, -3)),
        ((-3, -3), {"double_nonpositive": True, "tie_doubles": False}, (-3, -3)),
        ((-5, -3), {"double_nonpositive": True}, (-5, -3)),
        ((0, -1), {}, (0, -1)),
        ((1, 0), {}, (2, 0)),
    ],
)
def test_doubling(sums, switches, scores):
    def grid(total):
        a, b = total // 3, (total + 1) // 3
        return f"{a} {b} {total - a - b} . / 1 1 1 . / -1 -1 -1 ."

    rules = cg.Rules(**switches)
    assert cg.score_round(map(grid, sums), 0, rules) == scores
    assert cg.score_round(map(grid, sums[::-1]), len(sums) - 1, rules) == scores[::-1]


def test_the_deck_and_the_default_rules():
    rules = cg.Rules()
    assert dict(rules.deck) == {-2: 5, -1: 10, 0: 15, **dict.fromkeys(range(1, 13), 10)}
    assert (rules.must_clear, rules.tie_doubles, rules.double_nonpositive) == (False, True, False)
    assert rules.target == 100
    assert cg.Rules(must_clear=True) == OFFICIAL


def test_a_negative_triple_stays_at_the_end_only_if_clearing_is_optional():
    grids = ["-2 9 1 2 / -2 9 0 0 / -2 9 0 0", "1 2 3 4 / 1 2 3 4 / 2 3 4 5"]
    assert cg.score_round(grids, None) == (-3, 34)
    assert cg.score_round(grids, None, OFFICIAL) == (3, 34)


@pytest.mark.parametrize("must_clear", [False, True])
def test_a_triple_at_the_final_reveal_scores_nothing_and_beats_the_closer(must_clear):
    grids = ["1 2 3 4 / 0 0 0 0 / 0 0 0 0", "9 1 1 1 / 9 0 0 0 / ? 1 1 5"]
    switches = {"must_clear": must_clear}
    game = staged(grids, [7, 2], hidden=[9], turn=1, closer=0, switches=switches)
    (last,) = game.play("take D3").rounds
    assert str(last.grids[1]) == "9 1 1 1 / 9 0 0 0 / 9 1 1 2"
    assert (last.scores, last.closer, last.doubled) == ((20, 7), 0, True)


def test_a_second_player_to_finish_is_no_closer_and_is_never_doubled():
    grids = ["1 2 3 4 / 0 0 0 0 / 0 0 0 ?", "9 8 7 6 / 0 0 0 0 / 0 0 0 ?", OPENED]
    game = staged(grids, [3, 1], hidden=[5] * 12)
    game = play(game, "take D3", "take D3")
    assert (game.position.closer, game.position.turn, game.rounds) == (0, 2, ())
    (last,) = game.play("take A1").rounds
    assert (last.closer, last.scores) == (0, (11, 35, 12))


def test_a_taken_card_cannot_be_thrown_back():
    game = cg.Game.from_position(cg.Position([OPENED, OPENED], [4]), seed=1)
    with pytest.raises(cg.IllegalMove, match=r"must be used\. Allowed now: take A1, .*; draw"):
        game.play("flip C1")
    assert game.play("take A1").position.turn == 1


@pytest.mark.parametrize("must_clear", [False, True])
def test_cleared_cards_go_on_top_of_the_replaced_one(must_clear):
    grids = ["5 ? ? ? / 5 ? ? ? / 12 ? ? ?", OPENED]
    position = cg.Position(grids, [3, 5], rules=cg.Rules(must_clear))
    game = cg.Game.from_position(position, seed=1).play("take A3")
    if not must_clear:
        assert (game.position.pending, game.position.moves()) == ("A", ("clear", "keep"))
        game = game.play("clear")
    assert game.position.discard == (3, 12, 5, 5, 5)
    assert str(game.position.grids[0]) == ". ? ? ? / . ? ? ? / . ? ? ?"
    assert game.position.turn == 1


def test_a_kept_column_is_offered_again_only_after_a_move_into_it():
    grids = ["5 7 ? ? / 5 ? ? ? / 5 ? ? ?", "5 2 ? ? / ? ? ? ? / ? ? ? ?"]
    game = cg.Game.from_position(cg.Position(grids, [3], pending="A"), seed=1)
    game = play(game, "keep", "take A1")
    assert game.play("take B1").position.pending is None
    assert game.play("take A2").position.pending == "A"


def test_a_player_closes_only_once_their_turn_has_ended():
    grids = ["5 1 2 3 / 5 0 0 0 / ? 0 0 0", OPENED]
    game = cg.Game.from_position(cg.Position(grids, [5]), seed=1).play("take A3")
    assert game.position.closer is None
    assert game.play("keep").position.closer == game.play("clear").position.closer == 0


def opened(game):
    return play(game, *["flip A1", "flip B1"] * len(game.players))


def test_the_highest_opening_starts_and_a_tie_goes_to_the_lowest_seat():
    ties = 0
    for seed in range(100):
        position = opened(cg.Game(4, seed)).position
        sums = [grid.showing for grid in position.grids]
        assert position.turn == sums.index(max(sums))
        ties += sums.count(max(sums)) > 1
    assert ties


def test_the_closer_starts_the_next_round_whatever_the_opening_sums():
    games = (opened(cg.Game(2, seed, cg.Rules(target=999))) for seed in range(10_000))
    games = (game for game in games if [grid.showing for grid in game.position.grids] == [3, 15])
    started_with_less = 0
    for game, _ in zip(games, range(10), strict=False):
        assert game.position.turn == 1
        while not game.rounds:  # seat 1 never turns a card up, so seat 0 closes
            position = game.position
            cell = position.grid.face_down[0] if position.turn == 0 else "A1"
            game = game.play("keep" if position.pending else f"take {cell}")
        assert (game.rounds[0].closer, game.position.starter) == (0, 0)
        position = opened(game).position
        assert (position.turn, position.starter) == (0, None)
        started_with_less += position.grids[0].showing < position.grids[1].showing
    assert started_with_less


@pytest.mark.parametrize(
    ("before", "after", "winners"),
    [((90, 84), (100, 104), (0,)), ((90, 80), (100, 100), (0, 1)), ((89, 79), (99, 99), ())],
)
def test_the_end_of_the_game(before, after, winners):
    grids = ["1 2 3 4 / 1 -1 1 -1 / 0 0 0 0", "2 4 6 7 / 1 -1 1 -1 / 0 0 0 ?"]
    position = cg.Position(grids, [1], turn=1, closer=0, totals=before)
    game = cg.Game.from_position(position, seed=1).play("take D3")
    assert (game.totals, game.winners, game.over) == (after, winners, bool(winners))
    assert game.rounds[-1].scores == (10, 20)
    if winners:
        assert (game.position.grids, game.position.moves()) == (game.rounds[-1].grids, ())
        with pytest.raises(cg.IllegalMove, match="game is over"):
            game.play("draw")
    else:
        assert [str(grid) for grid in game.position.grids] == [DOWN, DOWN]


def test_an_empty_pile_is_remade_from_all_discards_but_the_top_one():
    game = staged([OPENED, OPENED], [7, 9, 8, 3], hidden=[0] * 20)
    assert game.position.pile is None
    position = game.play("draw").position
    assert position.discard == (3,)
    assert sorted([position.drawn, *position.pile]) == [7, 8, 9]


def test_eight_players_run_the_pile_out_and_keep_all_150_cards():
    bot, reshuffled = cg.bots.threshold(4), 0
    for seed in range(20):
        game = cg.Game(8, seed)
        while not game.rounds:
            game = game.play(bot(game.position))
        table = game.rounds[0].position
        if table.pile is not None:
            reshuffled += 1
            cards = [card for grid in table.grids for card in grid.face_up.values()]
            assert Counter([*cards, *table.discard, *table.pile]) == dict(game.rules.deck)
    assert reshuffled >= 18


def test_tables_that_differ_only_face_down_look_the_same():
    position = cg.Position(["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", OPENED], [4])
    a, b = (cg.Game.from_position(position, seed) for seed in (1, 2))
    assert a._hidden != b._hidden
    a, b = a.play("take D1"), b.play("take D1")
    assert (a.position, repr(a), vars(a.position)) == (b.position, repr(b), vars(b.position))
    assert cg.bots.threshold(4)(a.position) == cg.bots.threshold(4)(b.position)
    for odds in (cg.odds.next_card, cg.odds.face_down, cg.odds.one_turn):
        assert odds(a.position) == odds(b.position)
    assert cg.odds.grid_total(a.position, 0) == cg.odds.grid_total(b.position, 0)
