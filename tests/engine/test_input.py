"""Typed input is forgiven where it is clear, and refused with its cause where it is not."""

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.i18n import speaking
from engine.random_play import DOWN, OPENED

GRID = "7 ? 0 12 / 7 3 -1 ? / ? 2 1 4"
UP = "1 2 3 4 / 5 6 7 8 / 9 10 11 12"
TRIPLE = "5 ? ? ? / 5 ? ? ? / 5 ? ? ?"
ROWS = [[7, "?", 0, 12], [7, 3, -1, "?"], ["?", 2, 1, 4]]


@pytest.mark.parametrize(
    "typed",
    [
        "7 ? 0 12\n7 3 -1 ?\n? 2 1 4",
        "\r\n  7 ? 0 12\r\n\r\n  7 3 -1 ?\r\n  ? 2 1 4\r\n",
        "7,?,0,12/7,3,−1,?/?,2,1,4",
        "7; ?; 0; 12 /\n7\t3\t–1\t? /\n?\u00a02\u00a0+1\u00a04 /",
        "| 7 | ? | 0 | 12 |\n| 7 | 3 | -1 | ? |\n| ? | 2 | 1 | 4 |",
        "7 ? 0 12 7 3 -1 ? ? 2 1 4",
        GRID.split("/"),
        ROWS,
        np.array(ROWS),
        [cell for row in ROWS for cell in row],
    ],
)
def test_a_grid_may_be_typed_in_many_ways(typed):
    assert str(cg.Position([typed, OPENED], [4]).grid) == GRID


def test_piles_columns_cells_and_moves_are_forgiving_too():
    typed = cg.Position([TRIPLE, OPENED], "[9, −2]", totals="3 4", pile="7 1", pending=" a")
    assert typed == cg.Position([TRIPLE, OPENED], [9, -2], 0, None, None, (3, 4), [1, 7], "A")
    assert typed.grid["a2"] == typed.grid[4] == 5
    game = cg.Game(2, 1)
    assert game.play(" FLIP  a1 ") == game.play("flipA1") == game.play("flip A1")


def test_numpy_numbers_become_plain_ones(tmp_path):
    n = np.int64
    rules = cg.Rules(np.True_, target=n(50), deck={n(v): np.uint8(20) for v in range(-2, 13)})
    position = cg.Position(
        np.array([GRID, OPENED]), np.array([9, 4], np.int8), n(1), n(7), None, np.arange(2),
        rules=rules,
    )  # fmt: skip
    assert "np." not in repr(position)
    assert cg.odds.grid_total(position, n(0)) == cg.odds.grid_total(position, 0)
    assert cg.score_round([UP, UP], n(1)) == (78, 156)
    assert cg.Game(n(3), np.uint64(2**64 - 1)) == cg.Game(3, 2**64 - 1)
    game = cg.Game.from_position(position, n(3), np.array(["Ada", "Bo"]))
    game.save(tmp_path / "game.json")
    assert cg.load(tmp_path / "game.json") == game
    assert repr(game.players) == "('Ada', 'Bo')"


IMPOSSIBLE = [
    ({"grids": GRID}, "one grid for each player"),
    ({"grids": [GRID]}, "2 to 8 players, not 1"),
    ({"grids": [GRID] * 9}, "2 to 8 players, not 9"),
    ({"grids": [GRID, "1 2 3 / 4 5 6 / 7 8 9 / 1 2 3"]}, "three rows of four"),
    ({"grids": [GRID, [[1, 2, 3]] * 4]}, "three rows of four"),
    ({"grids": [GRID, None]}, "three rows of four"),
    ({"grids": [GRID, GRID.replace("12", "x")]}, "'x' is not a card"),
    ({"grids": [GRID, GRID.replace("12", "1.5")]}, "not a card"),
    ({"grids": [GRID, GRID.replace("12", "13")]}, "no card of value 13"),
    ({"grids": [GRID, GRID.replace("12", ".")]}, "Column D .* partly cleared"),
    ({"discard": [-2] * 6}, "6 cards of value -2, but the deck has only 5"),
    ({"discard": [-2] * 3, "pile": [-2] * 2, "drawn": -2}, "6 cards of value -2"),
    ({"discard": []}, "never empty"),
    ({"discard": 4}, "list of numbers"),
    ({"discard": [4.5]}, "whole number"),
    ({"pile": {7: 3}}, "list of numbers"),
    ({"pile": []}, "nothing could be drawn"),
    ({"turn": 2}, "turn must be a whole number from 0 to 1"),
    ({"turn": True}, "whole number"),
    ({"turn": np.array([0, 1])}, "whole number"),
    ({"closer": 1}, "still has a face-down card"),
    ({"grids": [GRID, UP]}, "closer=1"),
    ({"grids": [GRID, UP], "closer": 1, "turn": 1}, "no more turns"),
    ({"grids": [DOWN, UP], "closer": 1}, "has not opened"),
    ({"grids": [DOWN, DOWN], "drawn": 3}, "during the opening"),
    ({"pending": "A"}, "cannot await"),
    ({"pending": "AB"}, "column from A to D"),
    ({"grids": [TRIPLE, GRID], "rules": cg.Rules.official()}, "clearing is compulsory"),
    ({"starter": 1}, "only for a round's opening"),
    ({"totals": [1]}, "each of the 2 players"),
    ({"totals": [0, 100]}, "game would be over"),
    ({"rules": "official"}, "made by Rules"),
    ({"grids": [DOWN] * 2, "discard": [4] * 3, "rules": cg.Rules(deck={4: 26})}, "only 23 left"),
]


@pytest.mark.parametrize(("changes", "cause"), IMPOSSIBLE)
def test_an_impossible_position_is_refused_in_both_languages(changes, cause):
    arguments = {"grids": [GRID, OPENED], "discard": [4]} | changes
    with pytest.raises(ValueError, match=cause) as english:
        cg.Position(**arguments)
    with speaking("fr"), pytest.raises(ValueError, match=r"\.$") as french:
        cg.Position(**arguments)
    assert str(french.value) != str(english.value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cg.Game(1), "2 to 8 players, not 1"),
        (lambda: cg.Game(9), "2 to 8 players, not 9"),
        (lambda: cg.Game(10**12), "2 to 8 players"),
        (lambda: cg.Game(2.0), "list of names"),
        (lambda: cg.Game("Ada"), "list of names"),
        (lambda: cg.Game(["Ada", " "]), "1 to 60 characters"),
        (lambda: cg.Game(["Ada", "o" * 61]), "1 to 60 characters"),
        (lambda: cg.Game(2, seed=-1), "seed must be a whole number"),
        (lambda: cg.Game(2, seed="7"), "seed must be a whole number"),
        (lambda: cg.Game(2, rules=cg.Rules.official), "made by Rules"),
        (lambda: cg.Game(3, rules=cg.Rules(deck={1: 37})), "too small for 3 players.* 38"),
        (lambda: cg.Game.from_position(cg.Game()), "from a Position"),
        (lambda: cg.Game.from_position(cg.Game().position, 1, list("ABC")), "give 2 names"),
        (lambda: cg.Rules(deck={1: 25}), "too small"),
        (lambda: cg.Rules(deck=[1, 2]), "mapping from value to count"),
        (lambda: cg.Rules(deck={1: 30, 2: -1}), r"deck\[2\]"),
        (lambda: cg.Rules(deck={100: 30}), "-99 to 99"),
        (lambda: cg.Rules(deck={1: 9000, 2: 9000}), "at most 10000"),
        (lambda: cg.Rules(must_clear="no"), "True or False"),
        (lambda: cg.Rules(target=0), "target must be"),
        (lambda: cg.score_round([UP, GRID], 0), "Seat 1 .* face-down"),
        (lambda: cg.score_round([UP, UP], 2), "closer must be"),
        (lambda: cg.Game().position.grid["E1"], "not a cell"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("details", "move", "cause"),
    [
        ({}, "flip E1", "not a move"),
        ({}, None, "not a move"),
        ({}, "swap A1", "Draw first"),
        ({}, "clear", "only just after"),
        ({"rules": cg.Rules.official()}, "keep", "cleared by itself"),
        ({"drawn": 3}, "draw", r"already drawn a card \(3\)"),
        ({"drawn": 3}, "take A1", "already drawn"),
        ({"drawn": 3}, "flip A1", "A1 is already face up"),
        ({"grids": [DOWN, DOWN]}, "draw", "two cards. Allowed now: flip A1, B1"),
        ({"grids": [TRIPLE, GRID], "pending": "A"}, "draw", "Allowed now: clear; keep"),
        ({"grids": [TRIPLE.replace("5", "."), GRID]}, "take A2", "has been cleared"),
    ],
)
def test_an_illegal_move_names_the_rule(details, move, cause):
    position = cg.Position(**{"grids": [GRID, OPENED], "discard": [4]} | details)
    with pytest.raises(cg.IllegalMove, match=cause):
        cg.Game.from_position(position).play(move)
