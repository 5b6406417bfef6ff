"""★ is the coach's best move everywhere, and a move that ends the round says so first."""

import random

import pytest

import cardgrid as cg
from cardgrid.display.card_scene import by_key
from cardgrid.widgets.puzzle import Puzzle
from widgets.clicking import click, keys_for, let_bots_play, play, press

RIVAL = "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"


def stars(scene):
    """The keys of the cards that have a star, and the moves of the buttons that have."""
    things = by_key(scene) | {each.get("value"): each for each in scene.get("buttons", ())}
    return [key for key, each in things.items() if each.get("mark", {}).get("best")]


def flagged(scene):
    things = by_key(scene) | {each.get("value"): each for each in scene.get("buttons", ())}
    return {key for key, each in things.items() if "closes" in each}


@pytest.mark.parametrize(
    ("players", "aid", "winning"), [(2, "Hint", False), (4, "Hint", True), (2, "Heat map", False)]
)
def test_who_follows_the_star_is_never_stopped_and_makes_no_mistake(players, aid, winning):
    table = cg.Table(players=players, seed=7, tutor=True, odds=False)
    if winning:
        press(table, "Advise on winning the game")
    while not let_bots_play(table) or not table.game.over:
        if table.position.over:
            press(table, "Next round")
            continue
        if not stars(table._scene):
            press(table, aid)
        (star,) = stars(table._scene)
        if star in ("clear", "keep"):
            table._receive({"action": "move", "value": star})
        else:  # the heat map stars the card that a take ends on
            lit = by_key(table._scene)[star].get("live")
            assert lit or aid == "Heat map"
            click(table, star if lit else "discard")
        assert table._scene["headline"] != "Are you sure?"
        assert not table._scene["notice"]
    listed = press(table, "Review")["dialog"]["columns"][-1][0]
    assert listed["title"] == "No mistakes were found."
    assert table._reviewer.latest.players[0].skill == 0


def test_equal_moves_share_one_star():
    opening = cg.Game(seed=1).position
    for board in cg.Table(opening), cg.AnalysisBoard(opening):
        assert stars(press(board, "Heat map")) == [f"0:{cg.advise(opening).best.cell}"]
    assert stars(play(Puzzle(opening), opening, "flip C2")) == ["0:C2"]


@pytest.mark.parametrize("must_clear", [False, True])
def test_a_move_is_flagged_exactly_when_the_engine_then_closes_the_round(must_clear):
    rules = cg.Rules(deck={0: 30, 1: 30, 9: 10}, must_clear=must_clear, target=300)
    table, chance, seen = cg.Table(cg.Game(2, 3, rules), odds=False), random.Random(1), set()
    while len(table.game.rounds) < 8:
        game, position = table.game, table.position
        if position.over:
            press(table, "Next round")
            continue
        ending = []
        for move in position.moves():
            after = game.play(move)
            after = after.play("keep") if after.position.pending else after
            if position.closer is None and after.position.closer is not None:
                ending.append(move)
        keys = {keys_for(position, move)[-1] if move.cell else move for move in ending}
        flips = any(move.action == "flip" for move in ending)
        assert flagged(table._scene) == keys | ({"discard"} if flips else set())
        seen |= {move.action for move in ending}
        play(table, position, chance.choice(position.moves()))
    assert seen >= {"take", "swap", "flip"} | (set() if must_clear else {"clear", "keep"})


def test_every_board_flags_the_closing_card_and_tells_a_screen_reader():
    position = cg.Position(["1 2 3 4 / 2 3 4 5 / 3 4 ? 6", RIVAL], [9], drawn=12)
    for board in cg.Table(position), cg.AnalysisBoard(position), Puzzle(position):
        assert flagged(board._scene) == {"0:C3", "discard"}
        assert flagged(click(board, "discard")) == {"0:C3"}
        assert by_key(board._scene)["0:C3"]["label"] == "C3: face down, ends the round"


def test_a_hint_that_wastes_a_card_says_that_it_is_to_avoid_closing():
    grids = ["1 4 4 4 / 1 0 0 4 / 0 0 0 ?", "-1 -1 0 . / 0 0 2 . / 1 ? ? ."]
    scene = press(cg.Table(cg.Position(grids, [11], drawn=10)), "Hint")
    assert "which ends the round, and is doubled" in scene["aside"]
    assert not set(stars(scene)) & flagged(scene)
