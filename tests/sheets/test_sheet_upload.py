"""The upload button, worked from Python. The names and scores are invented."""

import ipywidgets
import pytest

import cardgrid as cg
from cardgrid.classroom import sheets
from cardgrid.classroom.sheets import uploading
from cardgrid.teaching.rehearsal import drive

FIRST, CORRECTED, OTHER = b"A,B\n12,30", b"A,B\n12,31", b"C,D\n7,22"


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def words(box):
    return " ".join(part.value for part in parts(box) if isinstance(part, ipywidgets.HTML))


def press(box, label):
    (button,) = [part for part in parts(box) if getattr(part, "tooltip", None) == label]
    button.click()


def send(box, *files):
    box._uploaded({"new": [{"name": name, "content": content} for name, content in files]})


@pytest.fixture
def box(tmp_path):
    made = sheets.upload(tmp_path / "class")
    send(made, ("a.csv", FIRST))
    return made


def scores(box):
    return sorted(cg.read_class(box._folder.path).scores)


def test_an_upload_stays_in_its_folder_and_is_counted_once(box, tmp_path):
    send(box, ("../../__b.csv", OTHER), ("bad.csv", b"A,B\n1,2o"), ("again.csv", FIRST))
    assert "bad.csv, cell B2" in words(box)
    assert "a.csv is already there" in words(box)
    assert scores(box) == [7, 12, 22, 30]
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


@pytest.mark.parametrize("name", ["a.csv", "a, corrected.csv", None])
@pytest.mark.parametrize(
    ("answer", "counted"),
    [("Replace a.csv", [12, 31]), ("No, add it", [12, 12, 30, 31]), ("Leave it out", [12, 30])],
)
def test_a_correction_waits_for_an_answer(box, name, answer, counted):
    send(box, (name, CORRECTED))
    with pytest.warns(sheets.SheetWarning, match="may correct an earlier sheet"):
        assert scores(box) == [12, 30]
    box = sheets.upload(box._folder.path)  # the question outlasts Run All
    assert "not counted yet" in words(box)
    press(box, answer)
    assert ("not counted yet" in words(box), scores(box)) == (False, counted)
    assert FIRST in [path.read_bytes() for path in box._folder.path.rglob("*.csv")]


def test_two_tables_may_give_their_files_one_name(box):
    send(box, ("a.csv", OTHER))
    assert scores(box) == [7, 12, 22, 30]


def test_a_sheet_of_an_earlier_day_is_removed_and_put_back(box):
    send(box, ("b.csv", OTHER))
    later = sheets.upload(box._folder.path)
    press(later, "Remove a.csv")
    assert scores(later) == [7, 22]
    press(later, "Put back")
    assert scores(later) == [7, 12, 22, 30]


def test_two_games_of_one_table_that_come_together_both_count(box):
    send(box, ("b.csv", OTHER), ("c.csv", b"C,D\n9,40"))
    assert scores(box) == [7, 9, 12, 22, 30, 40]


def test_a_file_that_vanished_and_a_folder_that_is_a_file_are_told(box):
    (box._folder.path / "a.csv").rename(box._folder.path / "b.csv")
    press(box, "Remove a.csv")
    assert "Could not write" in words(box)
    blocked = sheets.upload(box._folder.path / "b.csv")
    send(blocked, ("c.csv", OTHER))
    assert ("Could not write" in words(blocked), "Saved" in words(blocked)) == (True, False)


def test_it_promises_nothing_where_a_reload_loses_the_file(box, monkeypatch):
    assert "Saved" in words(box)
    monkeypatch.setattr(uploading, "lasts", lambda folder: False)
    send(box, ("b.csv", OTHER), ("a.csv", CORRECTED))
    said = words(box)
    press(box, "Replace a.csv")
    said += words(box)
    assert "reloading the page loses" in said
    assert not any(word in said.lower() for word in ("saved", "kept"))


def test_validating_a_notebook_moves_no_sheet(box):
    assert (drive(box), scores(box)) == ([], [12, 30])
