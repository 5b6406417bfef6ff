"""Every notebook of the course, as `cardgrid validate --browser` and the teacher see it."""

import ast
import re
import subprocess
import sys
from base64 import b64decode
from html import escape
from importlib import import_module
from io import BytesIO

import pytest
from PIL import Image

from cardgrid._files import shipped
from cardgrid.classroom.checks import EXERCISES, check
from cardgrid.display.plotly_json import PLOTLY, WIDTH
from cardgrid.i18n import LANGUAGES, speaking
from cardgrid.teaching.course import TEACHERS, lesson
from cardgrid.teaching.markup import HELD, is_notes, language_of, source
from cardgrid.teaching.notebook_files import code_cells, notebooks_in, read
from cardgrid.teaching.questions import checks_in, questions
from cardgrid.teaching.refresh import charts_in
from cardgrid.teaching.student_copies import student_copy
from cardgrid.teaching.validate import validate
from cardgrid.teaching.worksheets import worksheet
from native_code import NEEDS_NUMBA

FOLDER = shipped("notebooks")
ALL = notebooks_in([FOLDER])
LESSONS = [path for path in ALL if re.match(r"(?!00)\d\db?-", path.name)]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(FOLDER).as_posix())


def check_names(notebook):
    return [name for cell in notebook["cells"] for name in checks_in(cell)]


@each(ALL)
def test_runs_as_saved_without_numba_scipy_threads_or_subprocesses(path):
    """A translation has its original's code, and so its student's copy runs if that one does."""
    in_site, english = path.name != NEEDS_NUMBA, language_of(read(path)) == "en"
    problems = validate(path, browser=in_site, students=in_site and english)
    assert not problems, "\n".join(problems)


@each(ALL)
def test_is_fit_to_read_on_github(path):
    for chart in charts_in(read(path)):
        width, height = Image.open(BytesIO(b64decode(chart["data"]["image/png"]))).size
        drawn = chart["data"][PLOTLY]["layout"].get("height", 400)
        assert height * WIDTH / width == pytest.approx(drawn, abs=2)
    assert not re.search(
        r"NBVAL_|nbval-|raises-exception|at 0x[0-9a-f]{6}", path.read_text("utf-8")
    )


@each(ALL)
def test_links_to_other_lessons_lead_somewhere(path):
    prose = "\n".join(source(cell) for cell in student_copy(read(path))["cells"])
    linked = re.findall(r"\]\(([^):#]+\.ipynb)", prose)
    assert [name for name in linked if not (path.parent / name).exists()] == []
    out = b"](../../" if path.parent.name == TEACHERS else b"](../"
    assert out not in lesson(path, solutions=True), "a link must not leave the copy of the course"


@each(ALL)
def test_imports_only_what_later_releases_keep(path):
    code = "\n".join(map(source, code_cells(read(path))))
    modules = set(re.findall(r"(?m)^ *(?:from|import) (cardgrid[\w.]*)", code))
    assert modules <= {"cardgrid", "cardgrid.classroom", "cardgrid.classroom.lessons"}
    prose = "\n".join(map(source, read(path)["cells"]))
    all_code = "\n".join([code, *HELD.findall(prose)])
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module == "cardgrid.classroom.lessons":
            for alias in node.names:
                used = re.findall(rf"\b{alias.asname or alias.name}\.(\w+)", all_code)
                assert set(used) <= set(import_module(f"{node.module}.{alias.name}").__all__)
        elif isinstance(node, ast.ImportFrom) and node.module in modules:
            promised = {*import_module(node.module).__all__, "sheets"}
            assert {alias.name for alias in node.names} <= promised


@each(LESSONS)
def test_has_the_form_of_a_lesson(path):
    notebook = read(path)
    asked = list(questions(notebook))
    printed = {name for question in asked for cell in question.cells for name in checks_in(cell)}
    assert len(printed) >= 4
    assert any(question.prediction for question in asked)
    assert is_notes(notebook["cells"][-1])


@each(LESSONS)
def test_only_the_key_has_the_answers(path):
    notebook = read(path)
    sheet, key = worksheet(notebook, key=False), worksheet(notebook, key=True)
    assert key.count('class="answer"') >= 5
    assert 'class="answer"' not in sheet
    assert "SOLUTION" not in sheet + key
    for name in check_names(notebook):
        with speaking(language_of(notebook)):
            why = EXERCISES.make(name).why
        assert not why or escape(why) not in sheet


@each(LESSONS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_usual_wrong_answer_gets_its_own_hint(path, lang):
    with speaking(lang):
        for name in check_names(read(path)):
            for answer, hint in EXERCISES.make(name).wrong.items():
                assert hint in repr(check(name, answer)), (name, answer)


@each(LESSONS)
def test_nonsense_gets_a_hint_and_never_a_traceback(path):
    for name in check_names(read(path)):
        for nonsense in (..., None, "banana", {"a": object()}, float("nan"), print):
            assert not check(name, nonsense), (name, nonsense)


@pytest.mark.parametrize("options", [["-p", "no:xdist"], ["-n", "2"]], ids=["alone", "xdist"])
def test_nbval_runs_a_notebook_that_is_asked_for(options):
    """With xdist, its cells fail unless they stay on one worker."""
    path = FOLDER / "02-one-card.ipynb"
    command = [sys.executable, "-m", "pytest", "--nbval", "--strict-markers", *options, path]
    run = subprocess.run(command, cwd=FOLDER.parent, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f" {len(code_cells(read(path)))} passed" in run.stdout
