"""Each lesson of the kit has a lesson's size and rhythm, and a worksheet that needs no computer."""

import re

import pytest

from cardgrid._files import shipped
from cardgrid.teaching.markup import PAPER, WRITTEN, is_solved, source, split_notes, tags
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.questions import checks_in, questions
from cardgrid.teaching.worksheets import worksheet

FOLDER = shipped("notebooks")
LESSONS = [path for path in sorted(FOLDER.glob("[01]*.ipynb")) if path.name >= "02"]
SHEETS = [path for path in sorted(FOLDER.rglob("[01]*.ipynb")) if path.name >= "01"]
NOT_ON_THE_PAGE = re.compile(
    r"<pre>(?!<code class=.language-text)|<img|cg\.|Python|slider|curseur"
    r"|(?:chart|functions?|code) (?:above|below)|(?:graphique|fonctions?|code) ci-dess"
)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(FOLDER).as_posix())


def in_class(path):
    cells, _ = split_notes(read(path))
    return cells[: next(i for i, c in enumerate(cells) if "## Going further" in source(c))]


@each(LESSONS)
def test_it_fits_45_minutes(path):
    cells = in_class(path)
    prose = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "markdown")
    code = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "code")
    assert (
        len(re.findall(r"\S*\w\S*", re.sub(r"(?s)<!--.*?-->", "", WRITTEN.sub("", prose)))) <= 1000
    )
    assert sum(bool(line.strip()) and "SOLUTION" not in line for line in code.splitlines()) <= 60
    minutes = re.findall(r"(?m)^\| *(?:(\d+)–)?(\d+) *\|", source(read(path)["cells"][-1]))
    assert sum(int(end) - int(start or 0) for start, end in minutes) == 45


@each(LESSONS)
def test_it_gives_a_rule_and_asks_for_words(path):
    assert any("> **A rule for the table" in source(cell) for cell in in_class(path))
    cells, _ = split_notes(read(path))
    assert any(cell["cell_type"] == "markdown" and is_solved(cell) for cell in cells)
    assert "give or take" not in path.read_text(encoding="utf-8").lower()


@each(SHEETS)
def test_its_worksheet_stands_alone(path):
    notebook = read(path)
    asked = [question for question in questions(notebook, paper=True) if question.heading]
    assert len(asked) >= 4
    for question in asked:
        if any(map(checks_in, question.cells)):
            assert any(PAPER in tags(c) and is_solved(c) for c in question.cells), question.heading
    for key in (False, True):
        page = worksheet(notebook, key=key).partition("<main>")[2].partition("<aside>")[0]
        assert NOT_ON_THE_PAGE.findall(page) == []
