import json
import random

import pytest
from ipywidgets.widgets.widget import _instances

import cardgrid as cg
from cardgrid.display.card_scene import by_key
from cardgrid.teaching.rehearsal import drive
from cardgrid.widgets.stage import Stage
from widgets.clicking import click, keys_for, let_bots_play, press

P1 = cg.Position(
    grids=["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 0 5 . / 1 -1 3 . / 4 0 ? ."],
    discard=[9, 9, 9, 11, 7, 4],
    rules=cg.Rules.official(),
)
STEADY = cg.bots.threshold(4)


@pytest.mark.parametrize(
    ("players", "rules", "lang"),
    [
        (2, cg.Rules(target=150), "en"),
        (5, cg.Rules(must_clear=True, target=1), "fr"),
        (3, cg.Rules(deck={-1: 13, 1: 13, 50: 12}, target=300), "fr"),
        (2, cg.Rules(deck={5: 26}, must_clear=True, target=1), "en"),
    ],
)
def test_clicks_play_the_same_game_as_the_engine(players, rules, lang):
    game, chance = cg.Game(players, 4, rules), random.Random(1)
    table = cg.Table(game, lang=lang)
    widgets = len(_instances)
    while not game.over and len(game.history) < 400:
        move = chance.choice(game.position.moves()[-3:])
        for key in keys_for(game.position, move):
            assert by_key(table._scene)[key]["live"]
            click(table, key)
        if game.position.pending:
            table._receive({"action": "move", "value": move})
        before, game = game, game.play(move)
        assert table.game.position == game.position
        assert table._scene["last"]
        assert not table._scene["notice"]
        json.dumps(table._scene, allow_nan=False)
        if len(game.rounds) > len(before.rounds):
            assert table.position == game.rounds[-1].position
            table._receive({"action": "next"})
    assert table.game == game
    assert game.rounds
    assert len(_instances) == widgets


def test_face_down_cards_never_reach_the_page():
    one, other = (cg.Table(P1, seed=seed) for seed in (1, 2))
    assert one.game._hidden != other.game._hidden
    for label in ("Odds", "Odds", "New game", "Save"):
        assert press(one, label) == press(other, label)
    assert one._repr_mimebundle_()[0]["image/png"] == other._repr_mimebundle_()[0]["image/png"]


def test_the_odds_on_show_are_the_reference_values():
    table = cg.Table(P1)
    assert not any("mark" in card for card in by_key(table._scene).values())
    assert len(table._scene["panels"]) == 5
    scene = press(table, "Figures")
    marks = {key: card["mark"] for key, card in by_key(scene).items() if "mark" in card}
    assert marks["0:D1"]["text"] == f"{5184 / 127:.1f}"
    assert marks["draw"]["text"] == f"{95861 / 2286:.1f}"
    assert not any(mark["best"] for mark in marks.values())
    legend, unseen, following, total, pairs, _ = scene["panels"]
    assert unseen["title"].endswith("127")
    assert [bar["over"] for bar in unseen["blocks"][0]["bars"] if bar["under"] == "7"] == ["7"]
    assert following["blocks"][0]["rows"][0] == ["Mean", f"{662 / 127:.2f}"]
    assert total["blocks"][1]["rows"][0] == ["Mean", f"{6284 / 127:.1f}"]
    assert pairs["blocks"][0]["rows"] == [["A: two 7s", f"{7 / 127:.1%}", f"{7 / 127:.1%}"]]
    assert "one turn ahead" in legend["blocks"][0]["text"]


def test_the_odds_can_be_switched_off():
    scene = press(cg.Table(P1), "Odds")
    assert [panel["title"] for panel in scene["panels"]] == ["Score sheet (game ends at 100)"]
    assert not any("mark" in card for card in by_key(scene).values())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["0:B1"], "Start with a pile"),
        (["discard", "1:A1"], "another grid (Bot)"),
        (["draw", "draw"], "already drawn"),
        (["draw", "hand"], "where this card goes"),
        (["draw", "discard", "0:A1"], "A1 is already face up"),
        (["discard", "0:D1", "draw"], "Bot is playing"),
    ],
)
def test_a_wrong_click_is_explained_and_changes_nothing(keys, words):
    table = cg.Table(P1, seed=1)
    click(table, *keys[:-1])
    game = table.game
    assert words in click(table, keys[-1])["notice"]
    assert table.game is game


def test_a_repeated_message_counts_once():
    table = cg.Table(seed=1)
    for message in [{"action": "card", "key": "0:A1"}, {"action": "card", "key": "0:B1"}]:
        table._receive(message | {"epoch": table._scene["epoch"]})
    tick = {"action": "auto", "epoch": table._scene["epoch"]}
    table._receive(tick)
    table._receive(tick)
    assert len(table.game.history) == 3


def test_undo_goes_back_to_the_persons_move_and_marks_a_reveal():
    table = cg.Table(P1, seed=1)
    click(table, "discard", "0:D1")
    assert "practice" not in press(table, "Undo")["title"]
    assert table.position == P1
    click(table, "draw", "0:D1")
    let_bots_play(table)
    press(table, "Undo")
    assert table.game.history == ("draw",)
    assert "practice" in press(table, "Undo")["title"]
    assert table.position == P1


@pytest.mark.parametrize(
    ("bot", "words"),
    [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: "keep", "keep"), (print, "not a move")],
)
def test_a_faulty_bot_is_reported_and_a_person_moves_for_it(bot, words):
    table = cg.Table(bots=[bot, None], seed=1)
    assert words in let_bots_play(table)["notice"]
    assert click(table, "0:A1")["auto"] is not None
    assert table.game.history == ("flip A1",)


@pytest.mark.parametrize(
    ("closer", "rival", "rules", "words"),
    [
        (5, 2, {}, "Bo scored 2, which is less, so the 5 is doubled to 10"),
        (5, 5, {}, "A tie doubles the closer, to 10"),
        (5, 5, {"tie_doubles": False}, "a tie is not doubled"),
        (2, 5, {}, "with 2, the lowest score: no doubling"),
        (-1, -2, {}, "zero or less is not doubled"),
        (-1, -2, {"double_nonpositive": True}, "doubled to −2"),
    ],
)
def test_the_end_of_a_round_is_explained_and_stays(closer, rival, rules, words):
    grids = [f"{closer} . . . / 0 . . . / 0 . . .", "12 . . . / 1 . . . / ? . . ."]
    start = cg.Position(grids, [-1], turn=1, closer=0, rules=cg.Rules(**rules))
    games = (cg.Game.from_position(start, seed, ["Ada", "Bo"]) for seed in range(999))
    game = next(game for game in games if game._hidden[20] == rival)
    table = cg.Table(game, bots={0: STEADY})
    scene = click(table, "discard", "1:A1", "draw")
    assert words in scene["prompt"]
    assert scene["auto"] is None
    assert table.position.over
    assert press(table, "Next round")["title"] == "Round 2"


def test_the_last_move_is_told():
    table = cg.Table(cg.Position(P1.grids, [9, 9, 9, 4, 7], rules=P1.rules), seed=1)
    under = table.game._hidden[8]
    assert click(table, "discard", "0:A3")["last"] == (
        f"You took the 7 and put it on A3, in place of the {under}. Three 7s: column A is cleared."
    )


def test_a_simulated_game_is_stepped_through_and_played_on():
    game = cg.simulate([STEADY, lambda at: STEADY(at)], games=1, seed=1, workers=1).replay(0)
    table = cg.Table(game, odds=False)
    assert "won the game" in table._scene["headline"]
    press(table, "Replay")
    seen = [table.position]
    for _ in range(table._scene["slider"]["most"]):
        press(table, "One move forward")
        seen.append(table.position)
    assert len(seen) == len(game.history) + len(game.rounds)
    assert [at for at in seen if at.over] == [ended.position for ended in game.rounds]
    assert table.game is game
    table._receive({"action": "seek", "value": 6})
    press(table, "One move back")
    press(table, "Play from here")
    assert table.game.history == game.history[:5]
    assert table.game.practice
    assert "won the game" in press(table, "Back to the previous game")["headline"]
    assert table.game is game


def test_only_the_arrows_stand_under_a_replay():
    table = cg.Table(P1, seed=1)
    click(table, "draw")
    assert [each["label"] for each in press(table, "Replay")["buttons"]] == ["‹", "›"]


def test_a_turn_has_three_buttons_and_a_menu():
    assert [each["label"] for each in cg.Table()._scene["tools"]] == ["Undo", "Hint", "Figures"]


def test_a_stage_guards_scripts_and_ends():
    stage = Stage(
        cg.Game.from_position(P1, 1),
        "Replace your 12.",
        guard=lambda _, move: None if move == "take D1" else "Not that one.",
        done=lambda game: "Well done." if len(game.history) == 3 else None,
        rival=["draw", "swap A1"],
    )
    assert click(stage, "discard", "0:A1")["notice"] == "Not that one."
    click(stage, "0:D1")  # the card is still in hand
    assert let_bots_play(stage)["instruction"] == "Well done."
    click(stage, "draw")
    assert stage.game.history == ("take D1", "draw", "swap A1")
    assert press(stage, "Start again")["instruction"] == "Replace your 12."
    assert stage.position == P1


def test_the_guard_drives_a_table_and_notices_a_crash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert drive(cg.Table(seed=1), cg.Table(bots=[STEADY, STEADY])) == []
    assert not list(tmp_path.iterdir())
    assert drive(Stage(cg.Game(seed=1), "Go.", guard=lambda *_: 1 / 0))


@pytest.mark.parametrize(
    ("arguments", "names", "people"),
    [
        ({}, ("You", "Bot"), [0]),
        ({"players": 3, "lang": "fr"}, ("Toi", "Robot 1", "Robot 2"), [0]),
        ({"players": ["Ada", "Bo"]}, ("Ada", "Bo"), [0, 1]),
        ({"players": ["Ada", "Bo"], "bots": {0: STEADY}}, ("Ada", "Bo"), [1]),
        ({"bots": [None, STEADY, None]}, ("Player 1", "Bot", "Player 3"), [0, 2]),
    ],
)
def test_who_sits_where(arguments, names, people):
    table = cg.Table(seed=7, **arguments)
    assert table.game.players == names
    assert [seat for seat, bot in enumerate(table._play.bots) if bot is None] == people
    assert table.game._hidden == cg.Game(len(names), 7)._hidden


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 1}, "2 to 8"),
        ({"players": 9}, "2 to 8"),
        ({"players": 3, "bots": [None, STEADY]}, "list of 3"),
        ({"bots": {2: STEADY}}, "seats 0 to 1"),
        ({"bots": [None, "expert"]}, "not a bot"),
        ({"bots": cg.bots.counter}, r"counter\(\.\.\.\)"),
        ({"game": 3}, "players=3"),
        ({"game": cg.Game(), "seed": 1}, "its own"),
        ({"game": "no such file.json"}, "Could not read"),
        ({"lang": "de"}, "'en' or 'fr'"),
        ({"pace": -1}, "seconds"),
    ],
)
def test_bad_arguments_name_the_fix(arguments, words):
    with pytest.raises(ValueError, match=words):
        cg.Table(**arguments)
