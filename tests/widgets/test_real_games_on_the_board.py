"""The analysis board follows a game played with real cards, and the table shows one."""

import json
import random
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.display.card_scene import by_key
from cardgrid.engine.real.game import awaits, real_game
from cardgrid.widgets import autosave
from cardgrid.widgets.analysis_board.record import Entry
from engine.random_play import lines_of
from widgets.clicking import blocks, click, press
from widgets.following import FAMILY, played, tap, tell, turns
from widgets.test_autosave import run  # noqa: F401 (every test runs in a cell of its own folder)

TRIPLES = cg.Rules(deck={-1: 34, 2: 34, 9: 36}, target=60)
GAME = played(rules=cg.Rules(target=45))
TURNS = turns(GAME)
REVEAL = next(n for n, turn in enumerate(TURNS) if turn.word == "reveal")
OPENED = """players: Ada, Bo
discard 5
flip A1 7
flip A2 7
flip A1 3
flip C2 1
"""


def at(n):
    """A board on which the first `n` turns of the family's game have been entered."""
    return cg.AnalysisBoard(TURNS[n].before)


def reading(lines=""):
    return cg.AnalysisBoard(cg.read_game(OPENED + lines.replace("; ", "\n")))


def offered(board):
    return {offer["value"] for offer in board._offers() if offer["action"] == "shown"}


def begun(board, names=FAMILY, **fields):
    press(board, "New game" if board._follower.on else "Follow a real game")
    seats = {f"name{seat}": name for seat, name in enumerate([*names, *[""] * 8][:8])}
    return press(board, "Start the game", **seats, **fields)


@pytest.mark.slow
def test_a_family_is_followed_from_its_names_to_its_review(monkeypatch):
    board = cg.AnalysisBoard(tutor=True)
    begun(board, target="45")
    press(board, "Advice and odds")
    with monkeypatch.context() as patch:
        patch.setattr("cardgrid.widgets.coach.advise", None)  # no tap may ask the coach
        tell(board, TURNS[:-12])
        press(board, "Advice and odds")
        scene = tell(board, TURNS[-12:])
    assert (board.game.seed, board.game.notation()) == (None, GAME.notation())
    assert len(GAME.rounds) > 1
    assert scene["headline"].startswith(f"{FAMILY[GAME.winners[0]]} won")
    sheet = next(block for block in blocks(scene) if block["kind"] == "sheet")
    assert [int(row[-1]) for row in sheet["rows"]] == list(GAME.totals)
    assert press(board, "Review")["dialog"]["title"] == "Bad luck or bad play?"
    assert "Mistake 1" in press(board, "Replay the mistakes")["instruction"]
    assert press(board, "Back to the game")["headline"] == scene["headline"]


def test_the_closer_has_no_score_until_the_last_card_is_up():
    board, closer = at(REVEAL), GAME.rounds[0].closer
    assert board._scene["seats"][closer]["note"].startswith("Showing")
    assert not tell(board, [TURNS[REVEAL]])["seats"][closer]["note"].startswith("Showing")


def taps_counted(game):
    """Tell a board each turn of a game, and count the messages that it answers for each."""
    story, counts = turns(game), []
    board = cg.AnalysisBoard(story[0].before)
    press(board, "Advice and odds")
    for turn in story:
        before = board._scene["serial"]
        counts.append((turn, tell(board, [turn])["serial"] - before))
    assert lines_of(board.game) == lines_of(game)
    return counts


@pytest.mark.parametrize(("players", "rules"), [(8, TRIPLES), (2, cg.Rules.official())])
def test_a_turn_takes_at_most_four_taps_and_a_card_turned_up_two_or_one(players, rules):
    for turn, taps in taps_counted(played(players, 1, rules)):
        if turn.word in ("discard", "reveal"):
            assert taps == len(turn.lines[0].split()) - 1
        else:
            assert taps <= (2 if turn.before.position.opening else 4), turn.lines


@pytest.mark.parametrize("card", [7, -1])
@pytest.mark.parametrize("choice", ["clear", "keep"])
@pytest.mark.parametrize("moves", ["take A3 2", "draw {0}; swap A3 2", "draw 2; flip A3 {0}"])
def test_so_does_a_turn_that_fills_a_column(card, choice, moves):
    start = cg.Position([f"{card} ? ? ? / {card} ? ? ? / ? ? ? ?"] * 2, [card])
    game = real_game(2, start.rules, start, [*moves.format(card).split("; "), choice])
    assert [taps for _, taps in taps_counted(game)] == [4]


def test_a_value_that_cannot_be_is_not_offered():
    board = reading("draw -2; flip B1 -2; draw -2; flip B1 -2")
    assert -2 in offered(board)
    tap(board, "−2")
    assert offered(board) == set()
    tap(board, "0:C1")
    assert offered(board) == set(range(-1, 13))
    board._receive({"action": "shown", "value": -2})
    assert board.position.drawn == -2


def test_the_reveal_counts_its_own_cards_and_takes_any_order():
    grids = ["-2 -2 -2 -2 / 1 2 3 4 / 5 6 7 8", "1 2 3 4 / 1 2 3 4 / 5 ? ? ?"]
    start = cg.Position(grids, [9], turn=1, closer=0)
    board = cg.AnalysisBoard(real_game(2, start.rules, start))
    tap(board, "discard", "1:A1", "1:D3", "−2")
    assert -2 not in offered(board)
    tap(board, "10", "11")
    assert lines_of(board.game) == ["take A1", "reveal 10 11 -2"]


def test_a_flip_and_a_swap_are_told_apart_in_either_order():
    board = reading()
    tap(board, "9", "0:C1", "0:B1", "discard", "4")
    assert lines_of(board.game)[-2:] == ["draw 9", "flip B1 4"]
    assert "pick the value" in click(board, "draw")["notice"]


def test_the_family_says_who_starts():
    board = reading()
    assert "highest sum" not in tap(board, "Bo")["last"]
    assert board.position.turn == 1
    tap(board, "Ada")
    assert board.game == cg.read_game(OPENED)
    tap(board, "Bo", "9")
    assert "first Bo" in board.game.notation()


@pytest.mark.parametrize("reopened", [False, True])
def test_undo_goes_back_across_the_end_of_a_round(reopened):
    board = at(REVEAL - 2)
    tell(board, TURNS[REVEAL - 2 : REVEAL + 4])
    board = cg.AnalysisBoard(board.game) if reopened else board
    for _ in range(60):
        if board._follower.record.now != Entry(TURNS[REVEAL - 2].before):
            press(board, "Undo")
    assert board.game == TURNS[REVEAL - 2].before
    tell(board, TURNS[REVEAL - 2 : REVEAL + 4])
    assert board.game == TURNS[REVEAL + 4].before


def test_a_wrong_value_is_mended_where_the_card_has_got_to():
    moves = "draw {}; flip B1 4; take D3 2; draw 8; swap A1; draw 1"
    board = reading(moves.format(6))
    tap(board, "Correct", "1:D3", "9")
    assert board.game == reading(moves.format(9)).game
    tap(board, "Undo")
    assert board.game == reading(moves.format(6)).game


def test_every_card_on_show_can_be_mended_even_in_the_reveal():
    whole = TURNS[REVEAL + 1].before
    board = cg.AnalysisBoard(whole)
    cards = by_key(press(board, "Correct"))
    press(board, "Correct")
    press(board, "Advice and odds")
    for key in (key for key, card in cards.items() if card["face"] == "up"):
        tap(board, "Correct", key)
        value = max(offered(board) - {int(cards[key]["text"].replace("−", "-"))})
        scene = tap(board, str(value))
        if "Cancel" not in str(scene["buttons"]):  # else the new value has made three of a kind
            assert by_key(scene)[key]["text"] == str(value)
            assert sum(map(str.__ne__, lines_of(whole), lines_of(board.game))) == 1
        press(board, "Undo")
        assert board.game == whole


def test_a_mended_opening_keeps_who_started_and_a_mended_column_asks():
    board = reading("draw 6; swap A3 0; draw 2; flip B1 4")
    tap(board, "Correct", "1:A1", "12", "Correct", "1:C2", "11")
    assert "first Ada\ndraw 6" in board.game.notation()
    scene = tap(board, "Correct", "0:A3", "7")
    assert "Later turns that are kept: 1" in scene["last"]
    tap(board, "Clear the column")
    assert lines_of(board.game)[-5:] == ["draw 7", "swap A3 0", "clear", "draw 2", "flip B1 4"]


def test_an_earlier_turn_is_entered_again_and_what_fits_is_kept():
    board = reading("draw 6; swap B1 0; draw 2; flip B1 4; take B1; draw 3; flip D1 8")
    whole, slip = board.game, "Ada put the 6 on B1, in place of the 0"
    tap(board, "Correct", slip, "6", "Cancel the correction")
    assert board.position == whole.position
    scene = tap(board, "Correct", slip, "6", "0:C1", "0")
    assert "It was: Ada took the 2 and put it on B1" in scene["last"]
    assert board.game is whole  # and so is the save, until the correction is complete
    tap(board, "discard", "0:C1")
    assert (
        board.game
        == reading("draw 6; swap C1 0; draw 2; flip B1 4; take C1; draw 3; flip D1 8").game
    )


def test_a_turn_of_the_last_round_is_entered_again_without_its_reveal():
    board = at(REVEAL + 3)
    press(board, "Correct")
    board._receive({"action": "again", "value": REVEAL - 2})
    assert "Cancel" not in str(tell(board, [TURNS[REVEAL - 2]])["buttons"])
    assert board.game == TURNS[REVEAL + 3].before


def test_a_hint_lasts_for_one_position_and_advice_can_be_hidden():
    board = reading()
    assert press(board, "Hint")["hinted"]
    assert "hinted" not in tap(board, "9")
    scene = press(board, "Advice and odds")
    assert [tool["label"] for tool in scene["tools"]] == ["Undo", "Correct"]
    assert [block["kind"] for block in blocks(scene)] == ["palette", "buttons", "sheet"]


def test_the_game_comes_back_and_no_new_one_pushes_it_out(run):  # noqa: F811
    board = cg.AnalysisBoard()
    begun(board, target="45")
    assert tell(board, TURNS[:20])["status"] == "Saved"
    run()
    board = cg.AnalysisBoard()
    assert (board.game, board.position) == (TURNS[20].before, TURNS[20].before.position)
    for n in range(autosave.MOST_OF_A_TABLE + 1):
        begun(board, ["Eve", f"Fay {n}"])
        tap(board, "5", "0:A1", "3")
    autosave.forget()
    run()
    board = cg.AnalysisBoard()
    assert not board.game.history
    options = press(board, "Earlier games")["dialog"]["groups"][0]["fields"][0]["options"]
    press(board, "Open", game=next(key for key, words in options if "Ada" in words))
    assert board.game == TURNS[20].before


def test_trying_things_and_a_new_game_lose_nothing():
    board = at(20)
    press(board, "Set up or try moves")
    assert board.position == TURNS[20].before.position
    tap(board, "Set up", "Turn all face down", "Back to the game")
    begun(board, ["Eve", "Fay"])
    press(board, "Back to the previous game")
    assert board.game == TURNS[20].before


def test_a_game_goes_on_from_a_position_that_was_set_up():
    board = cg.AnalysisBoard(start := TURNS[20].before.position, players=FAMILY)
    press(board, "Follow a real game")
    press(board, "Go on from this position")
    tell(board, TURNS[20:23])
    assert (board.game.players, board.position) == (tuple(FAMILY), TURNS[23].before.position)
    assert board.position != start


@pytest.mark.parametrize(
    ("names", "words"),
    [(["Ada"], "at least two"), (["Ada", " ada"], "Two players"), (["A" * 61, "Bo"], "1 to 60")],
)
def test_bad_names_keep_the_form_open(names, words):
    scene = begun(cg.AnalysisBoard(), names)
    assert words in scene["notice"]
    assert scene["dialog"]


def test_the_game_goes_out_as_text_or_a_file_and_comes_in_again(monkeypatch):
    sent = []
    monkeypatch.setattr(cg.AnalysisBoard, "send", lambda _, file: sent.append(file))
    board, game = at(20), TURNS[20].before
    tap(board, "The game as text", "Download", "Save", "Save beside the notebook")
    assert cg.read_game(sent[0]["text"]) == cg.load("game.json") == game
    press(board, "The game as text")
    assert "Line 7" in press(board, "Use this text", text=OPENED + "swap A1")["notice"]
    assert board.game == game
    press(board, "Use this text", text=OPENED)
    assert board.game == cg.read_game(OPENED)
    GAME.save("dealt.json")
    files = {
        "game.txt": sent[0]["text"].encode("utf-16"),
        "a.json": Path("dealt.json").read_bytes(),
    }
    for other in cg.AnalysisBoard(), cg.Table():
        for (name, content), expected in zip(files.items(), (game, GAME), strict=True):
            other._receive({"action": "upload", "name": name, "content": content})
            assert other.game.notation() == expected.notation()


@pytest.mark.parametrize("n", [0, 1, 20, REVEAL, REVEAL + 1, REVEAL + 2])
def test_the_table_shows_a_real_game_and_points_to_the_board(n):
    table = cg.Table(game := TURNS[n].before, bots=cg.bots.random())
    assert "cg.AnalysisBoard(table.game)" in table._scene["prompt"]
    assert "cannot deal" in click(table, "draw")["notice"]
    assert table._scene["auto"] is None
    assert ("Next round" in str(table._scene["buttons"])) == (n == REVEAL + 2)
    tap(table, "Save", "Save beside the notebook")
    assert cg.Table("game.json").game == game
    if game.history:
        press(table, "Replay")
        table._receive({"action": "seek", "value": 1000})
        assert table.position.grids == (game.rounds[0] if n > REVEAL else game.position).grids
        table._receive({"action": "seek", "value": 3})
        assert "resume" not in [offer["action"] for offer in table._offers()]
    if n == 20:
        assert tap(table, "Back to the game", "Review")["dialog"]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "lang"), [(1, "en"), (2, "fr")])
def test_no_run_of_taps_breaks_it(seed, lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a tap may save
    story = turns(played(3, seed, TRIPLES))
    end = next(n for n, turn in enumerate(story) if turn.before.rounds)
    board, dice = cg.AnalysisBoard(story[end - 4].before, lang=lang), random.Random(seed)
    board._receive({"action": "advice"})  # the odds take most of the time
    often = {"card": 12, "shown": 12, "move": 6, "correct": 3, "again": 4, "undo": 2, "back": 30}
    awaited, rare = set(), ("review", "coach", "which", "save", "start", "reopen")
    for _ in range(400):
        offers = [offer for offer in board._offers() if offer["action"] not in rare]
        actions = sorted({offer["action"] for offer in offers})
        (action,) = dice.choices(actions, [often.get(each, 0.2) for each in actions])
        board._receive(dice.choice([offer for offer in offers if offer["action"] == action]))
        json.dumps(board._scene, allow_nan=False)
        awaited.add(awaits(board.game))
    assert cg.read_game(board.game.notation()) == board.game
    assert awaited >= {"move", "reveal", "discard"}
