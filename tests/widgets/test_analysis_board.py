"""The analysis board, by the messages of a page."""

import json
import random
import re

import pytest

import cardgrid as cg
from cardgrid.display.card_scene import by_key
from cardgrid.expert import network, values
from cardgrid.odds.forgotten import cleared_columns, forgets_discards
from cardgrid.teaching.rehearsal import drive
from cardgrid.widgets.puzzle import Puzzle
from widgets.clicking import blocks, click, play, press

WHICH = "Which card should I turn over?"
P1 = cg.Position(["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 0 5 . / 1 -1 3 . / 4 0 ? ."], [9, 9, 9, 4])
LAST = cg.Position(
    ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"],
    [12, 10, 8, 3],
    closer=1,
    rules=cg.Rules.official(),
)


def pick(board, *labels):
    return [press(board, label) for label in labels][-1]


def typed(board, **fields):
    press(board, "Type it")
    return press(board, "Show it", **fields)


def form(scene):
    groups = scene["dialog"]["groups"]
    return {field["name"]: field["value"] for group in groups for field in group["fields"]}


def side(scene):
    return " ".join(block.get("text", "") for block in blocks(scene))


def test_a_position_is_set_up_by_clicking():
    board = cg.AnalysisBoard()
    pick(
        board, "7", "Face down", "0", "12", "7", "3", "−1", "Face down", "Face down", "2", "1", "4"
    )
    pick(board, "2", "0", "5", "Column cleared", "9", "1", "−1", "3", "4", "0", "Face down")
    pick(board, "8", "Add on top", "6", "Remove the top card", "Add on top", "4", "Done")
    assert board.position == P1
    assert by_key(board._scene)["draw"]["live"]
    press(board, "Set up")
    click(board, "hand")
    pick(board, "6", "3 players", "Player 2 to play.")
    click(board, "1:D2")
    press(board, "8")
    grids = [P1.grids[0], "2 0 5 ? / 1 -1 3 8 / 4 0 ? ?", "? " * 12]
    assert board.position == cg.Position(grids, [4], turn=1, drawn=6)  # the 9s have come back
    pick(board, *["Undo"] * 4)
    assert board.position == P1


def test_a_position_is_typed_forgivingly_and_its_closer_is_found():
    board = cg.AnalysisBoard()
    scene = typed(
        board,
        grid0=" 6,6,0,3\n6, 1, −2, 2\n\n? 4 ? 0\n",
        grid1="2 0 5 1/1 -1 3 0/4 0 6 2",
        total1="",
        discard="12, 10 / 8 3",
        must_clear=True,
    )
    assert board.position == LAST
    assert scene["dialog"] is None
    assert "Player 2 has no face-down card" in scene["last"]
    typed(board, grid0="6 6 0 3 / 6 1 -2 2 / 6 4 ? 0", pending=" a", must_clear=False, total0="−3")
    assert (board.position.pending, board.position.totals) == ("A", (-3, 0))


SEVENS = ["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 0 5 . / 1 -1 3 . / 4 0 ? ."]


def third_seven(scene):
    """The chance that the next draw completes the pair, and all that the panels say."""
    (row,) = next(block for block in blocks(scene) if block["kind"] == "sheet")["rows"]
    return row[-1], json.dumps(scene["panels"])


def test_a_typed_dot_asks_which_value_went_and_the_odds_follow():
    board = cg.AnalysisBoard()
    scene = typed(board, grid0=SEVENS[0], grid1=SEVENS[1], discard="4")
    assert scene["headline"] == "Which value went with column D?"
    chance, words = third_seven(scene := press(board, "I don’t know"))
    assert (chance, "forgotten" in words, "exact" in words) == ("6.1%", True, False)
    assert "missing discards" in scene["last"]
    press(board, "Say which cards went")
    chance, words = third_seven(scene := press(board, "7"))
    assert (chance, "forgotten" in words, "exact" in words) == ("3.9%", False, True)
    assert board.position == cg.Position(SEVENS, [7, 7, 7, 4])
    assert "editing" not in scene
    assert "editing" not in typed(cg.AnalysisBoard(), grid1=SEVENS[1], discard="7 7 7 4")


def test_a_cleared_column_takes_three_cards_that_exist_and_gives_them_back():
    start = cg.Position(["-2 -2 -2 ? / ? ? ? ? / ? ? ? ?", "1 2 ? ? / ? ? ? ? / ? ? ? ?"], [4])
    board = cg.AnalysisBoard(start)
    press(board, "Set up")
    click(board, "1:D2")
    press(board, "Column cleared")
    assert -2 not in [offer["value"] for offer in board._offers() if offer["action"] == "went"]
    press(board, "9")
    assert board.position.discard == (9, 9, 9, 4)
    click(board, "1:D1")
    press(board, "Face down")
    assert board.position == start
    pick(board, "Undo", "Undo")
    assert board.position == start


def test_no_board_or_picture_calls_the_odds_of_forgotten_discards_exact():
    position = cg.Position(SEVENS, [4])
    for board in cg.Table(position), cg.AnalysisBoard(position), Puzzle(position):
        _, words = third_seven(board._scene)
        assert "forgotten" in words
        assert "exact" not in words
    assert not re.search(
        "exact|odds|%\\s", position._repr_mimebundle_()["text/html"].split("src=")[0]
    )
    assert forgets_discards(cg.Position(SEVENS, [7, 7, 7, 4], pile=[1, 2]))


@pytest.mark.parametrize("players", [2, 8])
def test_a_game_from_its_deal_never_forgets_a_discard(players):
    game = cg.Game(players, 3, cg.Rules(deck={0: 30, 1: 30, 9: 44}, target=300))
    bots, cleared = (cg.bots.threshold(4), cg.bots.random()), 0
    while len(game.rounds) < 3:
        assert not forgets_discards(game.position)
        cleared += bool(cleared_columns(game.position))
        game = game.play(bots[game.position.turn % 2](game.position))
    assert cleared


def test_the_form_and_tried_moves_agree_with_the_engine():
    game, bot = cg.Game(8, 2, cg.Rules(deck={0: 30, 1: 30, 9: 44})), cg.bots.threshold(4)
    board = cg.AnalysisBoard(game)
    press(board, "Odds")
    seen = []
    while not (after := game.play(move := bot(game.position))).rounds:
        play(board, game.position, move)
        if board._explorer._waiting:
            slot = 12 * game.position.turn + move.slot
            press(board, str(after.position.drawn if move == "draw" else game._hidden[slot]))
        assert board.position == after.position
        assert typed(board)["dialog"] is None
        assert board.position == after.position
        seen.append((game := after).position)
    for name in ("pile", "pending", "closer"):
        assert any(getattr(position, name) is not None for position in seen), name


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"grid1": "1 2 3"}, "Cards of Player 2: A grid is three rows"),
        ({"grid1": ""}, "Cards of Player 2: Nothing is typed"),
        ({"grid3": "? " * 12}, "Cards of Player 3: Nothing is typed"),
        ({"total2": "12"}, "Cards of Player 3: Nothing is typed"),
        ({"grid2": "0 " * 12 + "0"}, "Cards of Player 3: A grid is three rows"),
        ({"grid0": "x" + " ?" * 11}, "'x' is not a card"),
        ({"grid0": "13" + " ?" * 11}, "no card of value 13"),
        ({"grid0": "5 ? ? ? / 5 ? ? ? / 5 ? ? ?", "must_clear": True}, "Player 1 has a column"),
        ({"grid0": "1 2 3 4 " * 3}, "the round is over"),
        ({"discard": "-2 " * 6}, "the deck has only 5"),
        ({"discard": ""}, "never empty"),
        ({"drawn": "3 4"}, "Card drawn: Write one"),
        ({"total0": "ten"}, "Total of Player 1: Write one"),
        ({"total0": "100"}, "reached the target"),
        ({"turn": "5"}, "That seat is empty"),
        ({"pending": "b"}, "Column B cannot"),
        ({"target": "0"}, "whole number from 1"),
    ],
)
def test_bad_typing_is_explained_and_kept(fields, words):
    board = cg.AnalysisBoard(P1)
    assert words in typed(board, **fields)["notice"]
    assert board.position == P1
    press(board, "Cancel")
    assert form(press(board, "Type it")).items() >= fields.items()


def test_an_impossible_position_stays_on_the_board_until_it_is_mended():
    board = cg.AnalysisBoard()
    assert "only 5" in pick(board, *["−2"] * 6)["notice"]
    for label in ("Done", "Hint", WHICH):
        assert "only 5" in press(board, label)["notice"]
        assert board._scene["editing"]
    with pytest.raises(ValueError, match="only 5"):
        _ = board.position
    assert not press(board, "Undo")["notice"]
    assert board.position.grid.showing == -10


def test_the_cards_are_ranked_with_a_calculation_that_adds_up():
    board, flips = cg.AnalysisBoard(P1), cg.which_card(P1)
    scene = press(board, WHICH)
    marks = {key[2:]: card["mark"] for key, card in by_key(scene).items() if "mark" in card}
    assert {cell: mark["text"] for cell, mark in marks.items()} == {
        cell: f"{choice.worth:.2f}" for cell, choice in flips.items()
    }
    assert marks[flips.best]["heat"] == 1
    assert not any(mark["best"] for mark in marks.values())  # the star is the coach's
    assert scene["aside"] == flips.verdict
    press(board, "Show the calculation")
    scene = press(board, "A3")
    rows = next(block for block in blocks(scene) if block.get("wordy"))["rows"]
    mean = sum(float(row[1][:-1]) * float(row[2].replace("−", "-")) for row in rows) / 100
    blind, knowing, worth = map(float, re.search(r"(\S+) less (\S+): (\S+)", side(scene)).groups())
    assert (knowing, blind - knowing) == (pytest.approx(mean, abs=0.1), pytest.approx(worth))
    assert worth == pytest.approx(flips["A3"].worth, abs=0.002)
    assert "the column on its own" in side(scene)


def test_the_opening_cards_and_a_choice_that_does_not_matter():
    cards = by_key(press(cg.AnalysisBoard(), WHICH))
    assert cards["0:A1"]["mark"]["text"] == "1st"
    assert cards["0:B1"]["mark"] == cards["0:D3"]["mark"] != cards["0:A2"]["mark"]
    alike = cg.Position(["1 2 3 ? / 2 3 4 ? / 3 4 5 ?", P1.grids[1]], [4])
    assert "does not matter" in side(press(cg.AnalysisBoard(alike), WHICH))


def test_hints_goals_and_rollouts(monkeypatch):
    board = cg.AnalysisBoard(LAST)
    assert not any("mark" in card for card in by_key(board._scene).values())
    assert by_key(press(board, "Heat map"))["draw"]["mark"]["text"] == "−7.3"
    assert "rollouts" not in [offer.get("value") for offer in board._offers()]
    monkeypatch.setattr("cardgrid.expert.rollouts._compiles", lambda _: False)
    monkeypatch.setattr("cardgrid.expert.rollouts.affordable", lambda *_: 20)
    board = cg.AnalysisBoard(P1, goal="win")
    assert "wins in 100" in side(press(board, "Hint"))
    assert "Played out 10 times" in side(press(board, "Play out the close calls"))
    monkeypatch.setattr("cardgrid.expert.rollouts.affordable", lambda *_: 5)
    press(board, "Advise on winning the game")
    assert "would take too long" in side(press(board, "Play out the close calls"))


def test_the_tutor_questions_a_tried_move_and_the_round_ends():
    board = cg.AnalysisBoard(LAST, tutor=True)
    assert "costs 4.15" in play(board, LAST, "take A3")["prompt"]
    assert press(board, "Play it anyway")["headline"] == "Which card was under A3?"
    assert board.position == LAST
    assert "the round is over" in press(board, "12")["notice"]
    press(board, "Undo")
    assert board.position == LAST


def test_without_weights_the_odds_remain(tmp_path, monkeypatch):
    load = network.load
    monkeypatch.setattr(network, "load", lambda *_: load(tmp_path / "expert.npz"))
    values._options.cache_clear()
    board = cg.AnalysisBoard(P1)
    for label in (WHICH, "Hint"):
        assert "weights are missing" in side(press(board, label))
        assert "bars" in [block["kind"] for block in blocks(board._scene)]


def test_only_a_games_position_reaches_the_board():
    one, other = (cg.AnalysisBoard(cg.Game.from_position(P1, seed), tutor=True) for seed in (1, 2))
    for label in ("Hint", "Heat map", WHICH, "Show the calculation"):
        assert press(one, label) == press(other, label)


@pytest.mark.parametrize(("start", "lang"), [(None, "fr"), (P1, "en"), (LAST, "fr")])
def test_no_run_of_clicks_breaks_it(start, lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a click may save
    board, chance = cg.AnalysisBoard(start, lang=lang), random.Random(1)
    for _ in range(300):
        offers = [offer for offer in board._offers() if offer.get("value") != "rollouts"]
        action = chance.choice(sorted({offer["action"] for offer in offers}))
        board._receive(chance.choice([offer for offer in offers if offer["action"] == action]))
        json.dumps(board._scene, allow_nan=False)
    assert board._scene["serial"] > 300
    assert drive(cg.AnalysisBoard(LAST, lang=lang)) == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"position": "7 ? 0 12"}, "Type it"),
        ({"players": 9}, "2 to 8"),
        ({"position": P1, "players": 3}, "2"),
        ({"position": P1, "rules": cg.Rules()}, "its own rules"),
        ({"goal": "points"}, "Unknown goal"),
        ({"lang": "de"}, "'en' or 'fr'"),
    ],
)
def test_bad_arguments_name_the_fix(arguments, words):
    with pytest.raises(ValueError, match=words):
        cg.AnalysisBoard(**arguments)
