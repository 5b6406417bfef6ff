"""Games that stay. A new table made by the same cell is what a restart comes to."""

import json
import os
import shutil
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson11, stages  # noqa: F401 (as lesson 11 does)
from cardgrid.display import extension
from cardgrid.i18n import speaking
from cardgrid.teaching.notebook_runner import execute
from cardgrid.widgets import autosave
from widgets.clicking import click, let_bots_play, play, press

FOLDER = Path(autosave.FOLDER)
STEADY = cg.bots.threshold(4)
_RUNS = count()


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch):
    """Begins a run of a cell, with the message that JupyterLab sends."""
    monkeypatch.chdir(tmp_path)

    def begin(cell="one", notebook="a.ipynb"):
        Path(notebook).touch()
        metadata = {"cellId": cell, "cardgrid": {"notebook": notebook}}
        message = {"header": {"msg_id": next(_RUNS)}, "metadata": metadata}
        monkeypatch.setattr(extension, "request", lambda: message)

    begin()
    return begin


def opened(table, first="A1"):
    click(table, f"0:{first}", "0:B2")
    let_bots_play(table)
    return table


def finished(table):
    while not table.game.over:
        play(table, table.position, STEADY(table.position))
        let_bots_play(table)
    return table


def on_file():
    return {cg.load(path) for path in FOLDER.iterdir()}


def offered(table):
    return [each["label"] for each in table._scene["buttons"]]


def test_a_game_left_between_rounds_is_not_said_to_be_in_the_next(run):
    played = cg.Table(seed=7)
    while not played.game.rounds:
        play(played, played.position, STEADY(played.position))
        let_bots_play(played)
    run()
    you, bot = played.game.totals
    assert cg.Table(seed=7)._scene["prompt"] == f"End of round 1 (You: {you} · Bot: {bot})."


def test_a_game_is_offered_and_the_deal_is_fresh_until_it_is_accepted(run):
    played = opened(cg.Table(seed=7))
    assert played._scene["status"] == "Saved"
    run()
    table = cg.Table(seed=7)
    assert table.game == cg.Game(["You", "Bot"], 7)
    assert table._scene["prompt"] == "Round 1, turn 1 (You: 0 · Bot: 0)."
    assert press(table, "Continue")["status"] == "Saved"
    assert (table.game, table._play.bots) == (played.game, played._play.bots)
    click(table, "draw")
    assert on_file() == {table.game}


def test_a_game_that_is_declined_or_played_over_can_still_be_found(run):
    played = opened(cg.Table(seed=7))
    run()
    assert not press(cg.Table(seed=7), "No, thanks")["buttons"]
    run()
    table = opened(cg.Table(seed=7), "C1")
    assert not offered(table)
    other = table.game
    press(table, "Earlier games")
    press(table, "Open")
    assert table.game == played.game
    assert on_file() == {played.game, other}


def test_a_bot_of_ones_own_keeps_its_seat(run):
    opened(cg.Table(seed=7, bots=lambda at: STEADY(at)))
    run()
    table = cg.Table(seed=7, bots=(mended := lambda at: STEADY(at)))
    press(table, "Continue")
    assert table._play.bots == (None, mended)


@pytest.mark.parametrize(
    "how", [("Replay", "Play from here"), ("New game", "Deal"), ("Load", "Open")]
)
def test_a_finished_game_that_was_left_comes_back_after_a_restart(run, how):
    cg.Game(seed=2).play("flip A1").save("other.json")
    table = finished(cg.Table(seed=7, rules=cg.Rules(target=1)))
    game = table.game
    for again in ("Back to the previous game", None):
        for label in how:
            press(table, label)
        assert table.game != game
        if again:
            press(table, again)
            assert table.game is game
    left_on = table.game
    run()
    table = cg.Table(seed=7, rules=cg.Rules(target=1))
    press(table, "Continue")
    assert table.game == left_on
    options = press(table, "Earlier games")["dialog"]["groups"][0]["fields"][0]["options"]
    press(table, "Open", game=next(value for value, label in options if "Finished" in label))
    assert table.game == game
    assert press(table, "Review")["dialog"]


def test_the_way_back_is_offered_until_the_person_plays_on():
    table = opened(cg.Table(seed=7))
    press(table, "New game")
    assert press(table, "Deal")["tools"][0]["label"] == "Back to the previous game"
    assert click(table, "0:A1")["tools"][0]["label"] == "Undo"


def test_tables_never_overwrite_each_other(run):
    places = [("one", "a.ipynb"), ("two", "a.ipynb"), ("one", "b.ipynb")]
    games = []
    for place, cells in zip(places, (("A1", "B1"), ("C1", "D1"), ("A2", "C2")), strict=True):
        run(*place)
        games += [opened(cg.Table(seed=7), cell).game for cell in cells]  # two in one cell
    for place in places:
        run(*place)
        for table in cg.Table(seed=7), cg.Table(seed=7):
            press(table, "Continue")
            assert table.game == games.pop(0)


def test_one_game_goes_on_in_three_places(run):
    tables = [opened(cg.Table(seed=7))]
    for _ in range(2):
        run()
        tables.append(cg.Table(seed=7))
    for table in tables[1:]:
        press(table, "Continue")
    for table, cell in zip(tables, ("A1", "B1", "C1"), strict=True):
        click(table, "discard", f"0:{cell}")
    assert on_file() == {table.game for table in tables}
    assert len(on_file()) == 3


def test_a_copied_notebook_is_offered_its_game_and_leaves_the_file(run):
    game = opened(cg.Table(seed=11)).game
    run(notebook="copy.ipynb")
    table = cg.Table(seed=11)
    assert not table.game.history
    press(table, "Continue")
    click(table, "draw")
    assert on_file() == {game, table.game}


@pytest.mark.parametrize(
    "table", [stages.opening, lambda: cg.Table(seed=min(autosave.LESSON_SEEDS))]
)
def test_a_lessons_game_follows_a_renamed_notebook_but_not_a_copy(run, table):
    played = opened(table()).game
    run(notebook="copy.ipynb")
    assert not table().game.history
    Path("a.ipynb").rename("a-Ada.ipynb")
    run(notebook="a-Ada.ipynb")
    assert table().game == played
    autosave.forget()
    run(notebook="a-Ada.ipynb")
    assert not table().game.history


@pytest.mark.parametrize(
    "table", [lambda names: cg.Table(cg.Game(names)), lambda names: cg.Table(players=names)]
)
def test_another_cells_game_between_other_people_is_not_offered(run, table):
    click(table(["Ada", "Bo"]), "0:A1")
    run(cell="two")
    assert not offered(table(["Cy", "Di"]))
    run()
    assert "Continue" in offered(table(["Ada", "Bo"]))


def test_an_untouched_table_writes_nothing():
    table = cg.Table(seed=7, bots=[STEADY, None])
    let_bots_play(table)
    for label in "Hint", "Figures", "New game", "Cancel", "Earlier games":
        assert press(table, label)["status"] == ""
    let_bots_play(cg.Table(bots=[STEADY, STEADY]))
    stages.opening()
    assert os.listdir() == ["a.ipynb"]


def test_lesson_11_resumes_at_once_until_it_is_started_afresh(run):
    game = opened(cg.Table(seed=11, odds=False)).game
    run(notebook="b.ipynb")
    other = opened(cg.Table(seed=11, odds=False), "C1").game
    run()
    table = cg.Table(seed=11, odds=False)
    assert (table.game, offered(table), table._scene["status"]) == (game, [], "Saved")
    autosave.forget()
    run()
    assert not cg.Table(seed=11, odds=False).game.history
    assert on_file() == {other}


def test_a_stage_keeps_its_progress_in_any_language(run):
    assert click(stages.take(), "discard", "0:C2")["success"]
    run()
    with speaking("fr"):
        stage = stages.take()
    assert (stage._scene["success"], stage.game.players[0]) == (True, "Toi")
    press(stage, "Recommencer")
    run()
    assert not stages.take().game.history
    assert len(on_file()) == 1


def test_old_games_go_but_never_a_lessons_for_an_ordinary_one(run):
    lesson = opened(cg.Table(seed=11)).game
    for n in range(autosave.MOST["table"] + 5):
        run(f"cell {n}")
        click(last := cg.Table(seed=100 + n), "0:A1")
    assert len(on_file()) == autosave.MOST["table"] + 1
    assert {lesson, last.game} <= on_file()
    shutil.rmtree(FOLDER)
    for n in range(autosave.MOST_OF_A_TABLE + 5):
        press(last, "New game")
        press(last, "Deal", seed=str(n))
        click(last, "0:A1")
    assert {game.seed for game in on_file()} == set(range(5, autosave.MOST_OF_A_TABLE + 5))


@pytest.mark.parametrize(
    "spoil", [lambda c: c[:40], lambda c: b"\xff", lambda c: c.replace(b": 1,", b": 9,", 1)]
)
def test_a_damaged_or_newer_file_is_passed_over(run, spoil):
    opened(cg.Table(seed=11))
    (path,) = FOLDER.iterdir()
    path.write_bytes(spoil(path.read_bytes()))
    run()
    table = cg.Table(seed=11)
    assert (table.game.history, offered(table), table._scene["notice"]) == ((), [], "")
    assert opened(table)._scene["status"] == "Saved"


def test_a_folder_that_cannot_be_written_is_no_error():
    FOLDER.write_text("in the way, even for root")
    table = opened(cg.Table(seed=7))
    game = table.game
    assert (table._scene["status"], table._scene["notice"]) == ("Not saved", "")
    for label in "New game", "Deal", "Earlier games", "Open":
        press(table, label)
    assert table.game is game


def test_a_shorter_game_is_written_whole_in_a_browser(monkeypatch):
    monkeypatch.setattr(autosave, "sys", SimpleNamespace(platform="emscripten"))
    table = opened(cg.Table(seed=7))
    press(table, "Undo")
    assert on_file() == {table.game}


def test_a_file_that_a_reload_would_lose_is_not_called_saved(monkeypatch):
    monkeypatch.setattr(autosave, "lasts", lambda _: False)
    assert opened(cg.Table(seed=7))._scene["status"] == "Not saved"


def test_the_offer_and_the_list_show_no_seed(run):
    opened(cg.Table(cg.Game(seed=987654321)))
    run()
    table = cg.Table(cg.Game(seed=123456789))
    shown = json.dumps([table._scene, press(table, "Earlier games")])
    assert "Continue" in shown
    assert not any(seed in shown for seed in ("987654321", "123456789"))


@pytest.mark.slow
def test_a_notebook_that_a_program_runs_neither_reads_nor_writes(run):
    run(notebook="")
    opened(cg.Table(seed=11))
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    code = """import cardgrid as cg, cardgrid.classroom.lessons.lesson11
table = cg.Table(seed=11)
print(table.game.history, table._scene["buttons"])
table._receive({"action": "card", "key": "0:A1"})"""
    assert execute([code], Path.cwd())[0][0]["text"] == "() []\n"
    assert {path: path.read_bytes() for path in FOLDER.iterdir()} == before
