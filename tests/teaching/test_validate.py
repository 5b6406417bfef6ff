"""Each guard goes red when it should, on the lesson that docs/writing-lessons.md spells out."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from cardgrid.cli import main
from cardgrid.teaching import refresh
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.validate import saved_problems, validate

GUIDE = Path(__file__).parents[2] / "docs" / "writing-lessons.md"
CONTROLS = """
import ipywidgets as w
def fail(*_): raise KeyError("pressed")
button = w.Button(description="Go")
button.on_click(fail)
swallowing = w.interactive(lambda n: 1 / (n - 9), n=w.IntSlider(0, 0, 9, description="Cards"))
"""
BLOCKED = """
import subprocess, sys, threading
for attempt in (
    lambda: __import__("numba"),
    lambda: __import__("scipy.stats"),
    lambda: threading.Thread(target=int).start(),
    lambda: subprocess.run([sys.executable, "-V"]),
):
    try:
        attempt()
    except (ImportError, RuntimeError, OSError):
        continue
    raise AssertionError("not blocked")
"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def append(path, *cells):
    notebook = nbformat.read(path, 4)
    notebook.cells += cells
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def guide_lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    module, *blocks = re.findall(
        r"```(python|markdown)\n(.*?)\n```", GUIDE.read_text("utf-8"), re.S
    )
    (folder / "pairs_lesson.py").write_text(module[1], "utf-8")
    make = {"python": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    cells = [make[kind](text) for kind, text in blocks]
    nbformat.write(v4.new_notebook(cells=cells), folder / "pairs.ipynb")
    with pytest.MonkeyPatch.context() as patch:  # the course's own test looks for real pictures
        patch.setattr(refresh, "photograph", lambda figures, _: ["AAAA"] * len(figures))
        assert main(["refresh", str(folder)]) == 0
    return folder


@pytest.fixture
def lesson(guide_lesson, tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(guide_lesson, tmp_path / "notebooks", ignore=ignored) / "pairs.ipynb"


def test_the_guides_lesson_is_valid_and_a_second_refresh_changes_nothing(lesson):
    saved = lesson.read_bytes()
    assert main(["validate", "--browser", str(lesson.parent)]) == 0
    assert main(["refresh", str(lesson)]) == 0
    assert lesson.read_bytes() == saved
    assert b"model_id" not in saved


def test_nbval_goes_red_when_a_number_in_a_chart_changes(lesson):
    changed = shutil.copytree(lesson.parent, lesson.parents[1] / "changed")
    edit(changed / "pairs_lesson.py", "chances = {n: chance", "chances = {n: (n != 60) * chance")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rf"]
    run = subprocess.run(command, cwd=changed.parent, capture_output=True, text=True)
    assert re.findall(r"FAILED (\S+ \d)", run.stdout) == ["changed/pairs.ipynb::Cell 1"]
    assert run.returncode == 1


def test_each_fault_of_a_spoiled_lesson_is_reported(lesson, capsys):
    edit(lesson, "6.3%", "6.4%")
    edit(lesson, "14 / 149", "15 / 150")
    edit(lesson.with_name("pairs_lesson.py"), "[zeros])", "[zeros + 0 // (zeros - 60)])")
    notebook = nbformat.read(lesson, 4)
    notebook.cells[1].outputs = []
    nbformat.write(notebook, lesson)
    append(
        lesson,
        v4.new_markdown_cell("About 0.25 of them, or 3<!--= later -->."),
        v4.new_code_cell(CONTROLS + "later = 4"),
        v4.new_code_cell('print(cg.check("pairs.zeros", "7/745"))'),
        v4.new_code_cell("import warnings; warnings.warn('careful')"),
        v4.new_code_cell("twice = 2 * chance"),
    )
    assert main(["validate", str(lesson)]) == 1
    report = capsys.readouterr().out
    for fault in (
        'Cell "import pairs_lesson": Its output is not saved',
        "The text says 6.4%",
        "The text says 3, and later is 4. Correct the figure",
        "Nothing holds the figure 0.25",
        "The solution does not pass its check",
        "The saved output has '✓ Right",
        'control "Zeros" raised ZeroDivisionError',
        'control "Go" raised KeyError',
        'control "Cards" raised ZeroDivisionError',
        "It prints a warning",
        "its check already passes",
        "with the answers left blank, it fails with TypeError",
    ):
        assert fault in report


def test_the_browser_run_blocks_what_pyodide_lacks(tmp_path):
    path = tmp_path / "blocked.ipynb"
    cells = [v4.new_code_cell(BLOCKED, execution_count=1), v4.new_code_cell("import numba")]
    cells[1].execution_count = 2
    nbformat.write(v4.new_notebook(cells=cells), path)
    (problem,) = validate(path, browser=True)
    assert problem.startswith('Cell "import numba": ModuleNotFoundError')


def test_the_browser_run_takes_an_output_that_the_kernel_sends_from_a_thread(tmp_path):
    path, text = tmp_path / "large.ipynb", "x" * 100_000 + "\n"
    printed = [v4.new_output("stream", text=text)]
    cell = v4.new_code_cell("print('x' * 100_000)", execution_count=1, outputs=printed)
    nbformat.write(v4.new_notebook(cells=[cell]), path)
    assert validate(path, browser=True) == []


def test_cleared_outputs_widget_state_and_size_show_without_a_run(lesson):
    notebook = read(lesson)
    assert list(saved_problems(notebook, 499_999)) == []
    notebook["cells"][1].update(outputs=[], execution_count=None)
    notebook["metadata"]["widgets"] = {}
    large, cleared, state = saved_problems(notebook, 500_000)
    assert "500 kB" in large
    assert "not saved from one run" in cleared
    assert "widget state" in state


def test_a_failing_notebook_is_left_as_it_was(lesson, capsys):
    edit(lesson, "import pairs_lesson", "1 / 0")
    before = lesson.read_bytes()
    assert main(["refresh", str(lesson)]) == 1
    assert lesson.read_bytes() == before
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xfe", b'{"nbformat": 3}', b'{"nbformat": 4, "cells": [{}]}']
)
def test_what_is_no_notebook_is_named(tmp_path, capsys, content):
    (tmp_path / "odd.ipynb").write_bytes(content)
    assert main(["validate", str(tmp_path)]) == 1
    assert "odd.ipynb cannot be read as a notebook" in capsys.readouterr().out


def test_an_empty_folder_does_not_pass(tmp_path):
    assert main(["validate", str(tmp_path)]) == 2


def test_the_handout_has_questions_and_only_the_key_has_answers(lesson, tmp_path):
    append(lesson, v4.new_markdown_cell(r"### Question: is $\frac{1}{2} < a_1$?" "\n## Next part"))
    command = ["worksheet", str(lesson), "--to", str(tmp_path / "out"), "--copies"]
    assert main(command) == 0
    sheet, copy, key = (
        (tmp_path / "out" / name).read_text("utf-8")
        for name in ("students/pairs.html", "students/pairs.ipynb", "keys/pairs.html")
    )
    assert all("both your opening cards are zeros" in text for text in (sheet, copy, key))
    assert "<mfrac>" in sheet
    assert "Next part" not in sheet
    assert "How often are your two opening cards equal?" in sheet
    for answer in ("14 / 149", "0.009396", "<b>6.3%", "Ten minutes", "does not go back"):
        assert answer in key
        assert answer not in sheet + copy
    assert (tmp_path / "out/students/pairs_lesson.py").exists()


def test_a_handout_never_replaces_work_unasked(lesson, tmp_path):
    command = ["worksheet", str(lesson), "--to", str(tmp_path / "out"), "--copies"]
    assert main(command) == main(command) == 0
    work = tmp_path / "out/students/pairs.ipynb"
    work.write_text("mine")
    assert main(command) == 2
    assert work.read_text() == "mine"
    assert main([*command, "--overwrite"]) == 0
    shutil.copy(lesson, work)
    assert main(["worksheet", str(work), *command[2:], "--overwrite"]) == 2
    assert work.read_bytes() == lesson.read_bytes()
