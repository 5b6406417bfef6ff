"""Reading what a class handed in, as platforms export it."""

import io
import json
import os
import zipfile

import pytest

from cardgrid._files import shipped
from cardgrid.classroom import handin_files
from cardgrid.classroom.attempts import read_attempts
from cardgrid.classroom.handins import read_handins, told_apart
from cardgrid.classroom.student_names import name_cell, names_from_paths
from cardgrid.i18n import speaking


def notebook(name="", lesson="04", **more):
    code = {"cell_type": "code", "source": ["x = 1\r\n", f'cg.check("{lesson}.mean", x)']}
    return json.dumps({"cells": [name_cell(name), code], **more}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture(params=["folder", "zip"])
def handed_in(request, tmp_path):
    def read(files, **options):
        if request.param == "zip":
            (tmp_path / "class.zip").write_bytes(zipped(files))
            return read_handins(tmp_path / "class.zip", **options)
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return read_handins(tmp_path, **options)

    return read


@pytest.mark.parametrize(
    "path",
    [
        "{}/04-my-deal.ipynb",
        "Class 2B/{}/my work/final.ipynb",
        "{}_81234_assignsubmission_file_/mine.ipynb",
        "{}_81234_assignsubmission_file_04-my-deal.ipynb",
        "Homework-20260105T101500Z-001/{} - 04-my-deal (1).ipynb",
        "Copie de 04-my-deal - {}.ipynb",
        "Student Work/Submitted files/{}/Probability/Version 2/04-my-deal.ipynb",
        "Travaux/{}_04-my-deal.ipynb",
        "lesson 04/{}.ipynb",
        "{}.zip/04-my-deal.ipynb",
        "Deals_{}_attempt_2026-01-05-10-15-00_04-my-deal.ipynb",
        "1234-5678 - {} - Jan 5, 2026 1015 AM/04-my-deal.ipynb",
    ],
)
@pytest.mark.parametrize("size", [2, 3])
def test_the_name_is_found_in_a_platforms_path(path, size):
    names = ["Zoé N’Diaye", "MARTIN Jean-Luc", "李明"][:size]
    assert list(names_from_paths({path.format(n): "04" for n in names}).values()) == names


def test_canvas_names_and_groups_within_a_class():
    assert [*names_from_paths({"limei_LATE_4711_99012_a.ipynb": ""}).values()] == ["limei"]
    paths = {f"{group}/{name}.ipynb": "04" for group in ("2A", "2B") for name in "XYZ"}
    assert list(names_from_paths(paths).values()) == list("XYZXYZ")


def test_no_notebook_of_the_course_is_taken_for_a_student():
    files = {path.name: "" for path in shipped("notebooks").glob("[0-9]*.ipynb")}
    assert set(names_from_paths(files).values()) == {""}


def test_a_typed_name_comes_first_and_namesakes_stay_two(handed_in):
    with speaking("fr"):
        french = notebook(" Léa\n =1+1 ", "02")
    files = {"a/x.ipynb": notebook("Ada"), "b/x.ipynb": notebook("Ada"), "c/x.ipynb": french}
    found, unread = handed_in(files | {"Bo.zip": zipped({"04-my-deal.ipynb": notebook()})})
    assert [(each.student, each.filed_name, each.lesson) for each in found] == [
        ("Bo", "Bo", "04"),
        ("Ada", "a", "04"),
        ("Ada", "b", "04"),
        ("Léa =1+1", "c", "02"),
    ]
    assert unread == []
    assert told_apart(["A", "B", "A", "A (1)"]) == ["A (2)", "B", "A (3)", "A (1)"]


def test_each_bad_file_has_its_reason_and_the_rest_are_read(handed_in, monkeypatch):
    monkeypatch.setattr(handin_files, "LARGEST_FILE", 300_000)
    nested = notebook()
    for name in ("a.ipynb", "b.zip", "c.zip", "d.zip"):
        nested = zipped({name: nested})
    bad = {
        "damaged": {"1.ipynb": notebook()[:50], "1.zip": b"PK", "2.ipynb": b'{"a":' * 50_000},
        "empty": {"3.ipynb": b"", "4.ipynb": b'{"cells": [7]}', "2.zip": zipped({})},
        "foreign": {"5.ipynb": b"<html>", "6.ipynb": b"[1]", "a.pdf": b"%PDF", "b.py": b"x = 1"},
        "huge": {"7.ipynb": b" " * 300_001, "deep.zip": nested},
    }
    litter = {"__MACOSX/a.ipynb": b"x", ".ipynb_checkpoints/a.ipynb": notebook(), "._a.ipynb": b""}
    files = {name: content for each in bad.values() for name, content in each.items()}
    found, unread = handed_in(files | litter | {"ok.ipynb.json": notebook()})
    assert [each.student for each in found] == ["ok"]
    kinds = {each.file.split("/")[0]: each.kind for each in unread}
    assert kinds == {name: kind for kind, each in bad.items() for name in each}


def test_a_notebook_is_cut_down_to_plain_text(handed_in):
    shown = {"data": {"text/html": "<script>", "text/plain": ["4", "2"]}}
    cells = [{"cell_type": "code", "source": ["a\ud800", 3], "outputs": [shown, 5], "metadata": 1}]
    attempts = {"version": 1, "guesses": {"04.x": {"guess": 3}}}
    content = json.dumps({"cells": cells, "metadata": {"cardgrid_attempts": attempts, "w": 1}})
    (one, script), _ = handed_in({"a.ipynb": content.encode("utf-16"), "b.py": b"x"}, scripts=True)
    (cell,) = one.notebook["cells"]
    assert (cell["source"], cell["outputs"][0]["text"]) == ("a?", "42")
    assert list(one.notebook["metadata"]) == ["cardgrid_attempts"]
    assert read_attempts(one.notebook).guesses["04.x"].guess == 3
    assert script.notebook["cells"][0]["source"] == "x"


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252"])
def test_a_zip_that_does_not_say_how_it_spells_names(tmp_path, encoding):
    spelt = "Hélène Noël".encode(encoding)
    packed = zipped({"#" * len(spelt) + ".ipynb": notebook()}).replace(b"#" * len(spelt), spelt)
    (tmp_path / "a.zip").write_bytes(packed)
    assert read_handins(tmp_path / "a.zip")[0][0].student == "Hélène Noël"


def test_a_zip_stays_in_memory_and_within_its_limits(tmp_path, monkeypatch):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped({"../../Ada.ipynb": notebook(), "Bo\\x.ipynb": notebook()}))
    assert [each.file for each in read_handins(path)[0]] == ["Ada.ipynb", "Bo/x.ipynb"]
    assert list(tmp_path.iterdir()) == [path]
    monkeypatch.setattr(handin_files, "LARGEST_TOTAL", len(notebook()))
    assert [each.kind for each in read_handins(path)[1]] == ["huge"]
    monkeypatch.setattr(handin_files, "MOST_FILES", 1)
    with pytest.raises(ValueError, match="more than 1 files"):
        read_handins(path)
    with pytest.raises(ValueError, match="There is nothing at"):
        read_handins(tmp_path / "typo")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_no_link_is_followed(tmp_path):
    (tmp_path / "key.ipynb").write_bytes(notebook())
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.ipynb").symlink_to(tmp_path / "key.ipynb")
    (tmp_path / "in" / "up").symlink_to(tmp_path)
    found, unread = read_handins(tmp_path / "in")
    assert (found, [each.kind for each in unread]) == ([], ["foreign", "foreign"])


def test_a_damaged_zip_is_explained_wholly_in_french(tmp_path):
    whole = zipped({"Ada.ipynb": notebook()}, zipfile.ZIP_STORED)
    (tmp_path / "cut.zip").write_bytes(whole[:60])
    (tmp_path / "changed.zip").write_bytes(whole.replace(b"x = 1", b"x = 2"))
    (tmp_path / "cut.ipynb").write_bytes(notebook()[:50])
    with speaking("fr"):
        reasons = [each.reason for each in read_handins(tmp_path)[1]]
    assert reasons == [reasons[1]] * 3
    assert "damaged" not in reasons[1]


def test_an_export_that_is_there_twice_does_not_double_the_class(tmp_path):
    files = {f"Ada_{n}_assignsubmission_file/04.ipynb": notebook("Ada") for n in (101, 102)}
    late = {"Bo_103_assignsubmission_file/04.ipynb": notebook("Bo")}
    (tmp_path / "monday.zip").write_bytes(zipped(files))
    (tmp_path / "friday.zip").write_bytes(zipped(files | late))
    with zipfile.ZipFile(tmp_path / "monday.zip") as archive:
        archive.extractall(tmp_path / "monday")
    assert [each.student for each in read_handins(tmp_path)[0]] == ["Ada", "Ada", "Bo"]
    changed = dict.fromkeys(late, notebook("Bo", lesson="05"))
    (tmp_path / "sunday.zip").write_bytes(zipped(changed))
    assert [each.student for each in read_handins(tmp_path)[0]] == ["Ada", "Ada", "Bo", "Bo"]
