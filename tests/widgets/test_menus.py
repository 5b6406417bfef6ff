from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.engine import save_format, saves
from cardgrid.widgets import seats
from widgets.clicking import click, let_bots_play, press


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A table in mid-turn, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    table = cg.Table(players=["<b>Zoé</b>", "Bo"], bots=cg.bots.rule(3, care=5), seed=1)
    click(table, "0:A1", "0:B1")
    let_bots_play(table)
    click(table, "draw")
    return table


def test_a_new_game_has_the_players_rules_and_seed_asked_for(table):
    press(table, "New game")
    typed = {"who4": "threshold(4)", "seed": " 42 ", "target": "50", "must_clear": True}
    assert press(table, "Deal", **typed)["dialog"] is None
    rules = cg.Rules(must_clear=True, target=50)
    assert table.game == cg.Game(["<b>Zoé</b>", "Bo", "Bot 2"], 42, rules)
    assert table._play.bots == (None, cg.bots.rule(3, care=5), cg.bots.threshold(4))


def test_every_bot_on_offer_can_be_seated_and_plays(table):
    for name in seats.on_offer():
        press(table, "New game")
        press(table, "Deal", who0=name, who1="-person")
        assert not let_bots_play(table)["notice"]
        assert len(table.game.history) == 2
        assert seats.names_of(table._play.bots) == [name, None]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"who1": "-nobody", "name1": ""}, "2 to 8"),
        ({"name5": "Eve"}, "Eve is at an empty seat"),
        ({"name0": "x" * 61}, "60 characters"),
        ({"name0": " bo", "name1": "Bo"}, "Two players are called “Bo”"),
        ({"name0": "Bot", "name1": ""}, "Two players are called “Bot”"),
        ({"name0": "", "name1": "Toi"}, "Two players are called “Toi”"),
        ({"seed": "-1"}, "whole number from 0"),
        ({"target": "lots"}, "not “lots”"),
    ],
)
def test_a_bad_form_stays_open_and_keeps_the_game(table, typed, words):
    game = table.game
    press(table, "New game")
    scene = press(table, "Deal", **typed)
    assert words in scene["notice"]
    assert scene["dialog"]
    assert table.game is game


def test_a_deck_too_small_for_the_table_is_refused_in_words():
    table = cg.Table(rules=cg.Rules(deck={0: 15, 1: 15}))
    press(table, "New game")
    assert "38" in press(table, "Deal", who2="-person")["notice"]


def test_a_saved_game_comes_back_with_its_bots(table):
    press(table, "Save")
    assert press(table, "Save beside the notebook", file="ours")["last"] == "Saved as ours.json."
    Path("other.json").write_text("{}")
    other = cg.Table()
    listed = press(other, "Load")["dialog"]["groups"][0]["fields"][0]["options"]
    assert listed == [["ours.json", "ours.json"]]
    assert press(other, "Open")["last"] == "Loaded ours.json."
    for loaded in (other, cg.Table("ours.json")):
        assert (loaded.game, loaded._play.bots) == (table.game, table._play.bots)


def test_a_guide_comes_back_with_every_knob(table):
    habits = dict.fromkeys(("open_apart", "spare_pairs", "starve", "choose_flips"), False)
    bot = cg.bots.guide(
        -99, None, saving=198, hidden=-99, chase_while=None, last_low=None, **habits
    )
    saved = cg.Table(bots=bot)
    press(saved, "Save")
    press(saved, "Save beside the notebook", file="guided")
    assert cg.Table("guided.json")._play.bots == (None, bot)


def test_a_download_and_an_upload_say_that_they_worked(table):
    press(table, "Save")
    assert press(table, "Download")["last"] == "Downloaded as game.json."
    twins = cg.Game(["A", "A"], seed=1)
    table._receive({"action": "upload", "name": "g.json", "content": saves.dumps(twins)})
    assert (table._scene["last"], table.game) == ("Loaded g.json.", twins)


def test_where_files_do_not_last_save_only_downloads(table, monkeypatch):
    monkeypatch.setattr("cardgrid.widgets.table.menus.lasts", lambda _: False)
    buttons = press(table, "Save")["dialog"]["buttons"]
    assert [each["label"] for each in buttons] == ["Download", "Cancel"]


def test_another_file_is_replaced_only_when_asked(table):
    Path("game.json").write_text("homework")
    press(table, "Save")
    assert "already holds" in press(table, "Save beside the notebook")["notice"]
    assert Path("game.json").read_text() == "homework"
    press(table, "Replace game.json")
    assert cg.load("game.json") == table.game


@pytest.mark.parametrize(
    ("name", "words"), [(" ", "a name"), ("x" * 300, "200"), ("a/b", "folder")]
)
def test_a_bad_file_name_is_refused_in_words(table, name, words):
    press(table, "Save")
    assert words in press(table, "Save beside the notebook", file=name)["notice"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: content[:50], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: content + b" " * save_format.MAX_BYTES, "too large"),
        (lambda content: content.replace(b'"version": 1', b'"version": 9'), "newer"),
    ],
)
def test_a_bad_save_is_refused_in_words_and_keeps_the_game(table, spoil, words):
    game = table.game
    press(table, "Load")
    table._receive({"action": "upload", "name": "g.json", "content": spoil(saves.dumps(game))})
    assert words in table._scene["notice"]
    assert table.game is game


@pytest.mark.parametrize(
    "name", ["my_bot", "open('made', 'w')", "threshold(open('made', 'w'))", "("]
)
def test_an_unknown_bot_leaves_its_seat_to_a_person(table, name):
    content = saves.dumps(cg.Game(seed=2), [None, name])
    table._receive({"action": "upload", "name": "g.json", "content": content})
    assert "a person plays its seat" in table._scene["notice"]
    assert table._play.bots == (None, None)
    assert not Path("made").exists()
