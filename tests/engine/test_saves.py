import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.engine import save_format, saves
from engine.random_play import play

SAVED = Path(__file__).with_name("saved")
GAME = play(cg.Game(["<b>Zoé</b>", "Bo"], 1), *["flip A1", "flip B1"] * 2, "draw")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_version_1_files_open_for_ever():
    game = cg.load(SAVED / "v1_deal.json")
    assert (game.players, game.rounds[0].scores) == (("<b>Zoé</b>", "Bo"), (22, 12))
    assert game.position == cg.Position(
        ["0 -1 1 2 / 0 ? ? ? / ? ? ? ?", "3 0 0 1 / ? ? ? ? / ? ? ? ?"],
        [7, 10, 12, 5, 6],
        turn=1,
        drawn=-1,
        totals=[22, 12],
        rules=cg.Rules(tie_doubles=False, target=80),
    )
    game = cg.load(SAVED / "v1_position.json")
    assert game.practice
    assert game.position == cg.Position(
        ["7 -2 0 12 / 7 3 -1 ? / ? 2 1 4", "8 0 5 . / 1 -1 3 . / 4 0 ? ."],
        [2],
        drawn=4,
        totals=[12, 30],
        pile=[9, 10, 11],
        rules=cg.Rules.official(),
    )


def test_a_save_is_readable_and_lists_no_card(path):
    GAME.save(path)
    text = path.read_text(encoding="utf-8")
    assert '"players": ["<b>Zoé</b>", "Bo"]' in text
    keys = ["format", "version", "players", "seats", "rules", "seed", "practice", "moves"]
    assert list(json.loads(text)) == keys
    assert cg.load(str(path)).play("flip C1").position == GAME.play("flip C1").position


def test_seats_and_odd_names_come_back():
    game = cg.Game(['"\\\n', "\ud83d 🃏"], 1)
    assert saves.loads(saves.dumps(game, [None, "expert"]), "f") == (game, [None, "expert"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(path, encoding):
    record = json.loads(saves.dumps(GAME))
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert cg.load(path) == GAME


def test_a_save_replaces_only_what_it_loses_nothing_of(path):
    path.touch()
    GAME.save(path)
    later = GAME.play("swap A1")
    later.save(path)
    for other in (GAME, GAME.play("swap B1"), cg.Game(2, 2)):
        with pytest.raises(ValueError, match="overwrite=True"):
            other.save(path)
    assert cg.load(path) == later
    path.write_text("my notes")
    with pytest.raises(ValueError, match="already exists"):
        GAME.save(path)
    GAME.save(path, overwrite=True)
    assert cg.load(path) == GAME


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_no_other(path, monkeypatch, step):
    def full(*_):
        raise OSError(28, "No space left on device")

    GAME.save(path)
    monkeypatch.setattr(os, step, full)
    with pytest.raises(ValueError, match="No space left"):
        GAME.play("swap A1").save(path)
    assert cg.load(path) == GAME
    assert list(path.parent.iterdir()) == [path]


def test_bad_paths(tmp_path):
    for call, cause in [
        (lambda: GAME.save(tmp_path), "is a folder"),
        (lambda: GAME.save(tmp_path / "no" / "game.json"), "folder exists"),
        (lambda: GAME.save(None), "Give a file name"),
        (lambda: cg.load(tmp_path / "game.json"), "Could not read"),
        (lambda: cg.load(tmp_path), "Could not read"),
        (lambda: cg.load(GAME), "Give a file name"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def edited(**changes):
    return json.dumps(json.loads(saves.dumps(GAME)) | changes).encode()


BIG_DECK = json.loads(saves.dumps(cg.Game(2, 1, cg.Rules(deck={1: 10_000}))))["rules"]
BAD_FILES = {
    "empty": (b"", "damaged"),
    "cut short": (saves.dumps(GAME)[:-9], "not complete JSON"),
    "binary": (bytes(range(256)), "damaged"),
    "nested": (b"[" * 200_000, "damaged"),
    "a notebook": (b'{"cells": []}', "not a saved cardgrid game"),
    "a list": (b"[]", "not a saved cardgrid game"),
    "oversized": (saves.dumps(GAME) + b" " * save_format.MAX_BYTES, "too large .*1000 kB"),
    "newer": (edited(version=3, moves=None), "newer cardgrid.*Upgrade"),
    "version 0": (edited(version=0), '"version" entry'),
    "no seed": (edited(seed=None), '"seed" entry'),
    "illegal move": (edited(moves=["draw"]), "damaged.*cannot play “draw”"),
    "one player": (edited(players=["Ada"], seats=[None]), "2 to 8 players"),
    "missing switch": (edited(rules={"target": 100}), '"rules" entry'),
    "too long": (edited(rules=BIG_DECK, moves=["draw"] * 5001), "at most 5000 moves"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(path, kind):
    content, cause = BAD_FILES[kind]
    path.write_bytes(content)
    with pytest.raises(ValueError, match=rf"game\.json.*{cause}"):
        cg.load(path)


def test_no_entry_of_the_wrong_kind_gets_through():
    record = json.loads((SAVED / "v1_position.json").read_bytes())
    for within in (record, record["rules"], record["start"]):
        for key, right in list(within.items()):
            for wrong in (1.5, "x", [[1]], {"x": {}}, -(10**30)):
                within[key] = wrong
                with pytest.raises(ValueError, match=r"^the file"):
                    saves.loads(json.dumps(record).encode(), "the file")
            within[key] = right


def test_a_game_too_long_to_load_is_not_saved(path, monkeypatch):
    monkeypatch.setattr(save_format, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="too long to save"):
        GAME.save(path)
    assert not path.exists()


def test_a_save_survives_a_new_switch(tmp_path):
    """With one more line in `Rules`, an old save loads, and the switch is checked and saved."""
    shutil.copytree(Path(cg.__file__).parent, tmp_path / "cardgrid")
    rules = tmp_path / "cardgrid" / "engine" / "rules.py"
    last = "    deck: Mapping[int, int] = DECK\n"
    code = rules.read_text("utf-8")
    assert last in code
    rules.write_text(
        code.replace(last, f"{last}    rows: bool = _switch(False, 'Rows')\n"), "utf-8"
    )
    script = f"""
import cardgrid as cg
from cardgrid.engine.rules import SWITCHES
old = cg.load({str(SAVED / "v1_deal.json")!r})
cg.Game(rules=cg.Rules(rows=1)).save("new.json")
print(old.rules.rows, len(old.history), cg.load("new.json").rules, SWITCHES["rows"])"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    moves = len(cg.load(SAVED / "v1_deal.json").history)
    assert said.strip() == f"False {moves} Rules(rows=True) Rows"
    with pytest.raises(ValueError, match=r"new\.json uses a rule .* not know \(rows\)\. Upgrade"):
        cg.load(tmp_path / "new.json")


@pytest.mark.parametrize(
    ("name", "was", "cause"),
    [("x" * 300, OSError, "too long for a file"), (None, TypeError, "Give a file name")],
)
def test_a_bad_name_is_explained(name, was, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=cause) as caught:
        GAME.save(name)
    assert isinstance(caught.value, was)
