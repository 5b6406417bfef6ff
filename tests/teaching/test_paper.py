"""A worksheet stands alone: what is only for paper, and what is left off it."""

import re

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import cardgrid as cg
from cardgrid.teaching.pages import markdown
from cardgrid.teaching.paper_figures import position_in
from cardgrid.teaching.student_copies import student_copy
from cardgrid.teaching.worksheets import worksheet

GRIDS = ["-2 1 ? . / 3 4 5 . / 6 7 8 .", "9 9 ? ? / ? ? ? ? / ? ? ? ?"]
POSITION = cg.Position(GRIDS, [12, 4], drawn=0, rules=cg.Rules.official())
SOLVED = '# Use f.\n# BEGIN SOLUTION\nx = f(0.1)\n# END SOLUTION\ncg.check("02.negative", x)'
WORKING = "<!-- BEGIN SOLUTION -->\nFifteen out of 150.\n<!-- END SOLUTION -->"


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags, shows=""):
    outputs = [new_output("display_data", {"text/plain": shows})] * bool(shows)
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=outputs)


LESSON = new_notebook(
    cells=[
        text("# Title\n\nOnly on screen."),
        text("The deck.\n\n<!-- deck -->", "paper"),
        code("position", "paper", shows=repr(POSITION)),
        code('cg.predict("05.four")'),
        code('cg.predict("05.twelve")', "computer"),
        text("### Exercise 1: negative\n\nHow likely?"),
        code(SOLVED, shows="✓ Right: 10%. Add them."),
        text(WORKING, "paper"),
        text(f"A definition.\n\n### Question: by hand\n\nWhy?\n\n{WORKING}", "paper"),
        text("### Exercise 2: simulate", "computer"),
        code(SOLVED),
    ]
)


def words(page):
    return re.sub("<[^>]+>", " ", page.partition("<main>")[2])


def test_the_sheet_has_what_is_for_paper_once_and_in_order():
    sheet = words(worksheet(LESSON, key=False))
    wanted = ["The deck.", "150", "−2", "12, 4", "Predict.", "How likely?", "A definition.", "Why?"]
    assert [sheet.count(each) for each in wanted if each != "−2"] == [1] * 7
    assert sorted(wanted[1:], key=sheet.rindex) == wanted[1:]
    assert not re.search("screen|simulate|Use f|Fifteen|12 face up", sheet)


def test_the_key_has_the_working_and_no_code():
    key = words(worksheet(LESSON, key=True))
    assert key.index("Fifteen out of 150.") < key.index("Right: 10%")
    assert not re.search(r"f\(0.1\)|simulate", key)


def test_the_students_notebook_has_nothing_that_is_for_paper():
    copy = str(student_copy(LESSON))
    assert "simulate" in copy
    assert not re.search("The deck|position|definition|by hand|Fifteen", copy)


def test_a_saved_position_is_read_and_never_run(tmp_path):
    assert position_in(repr(POSITION)) == POSITION
    assert position_in(f"Position(grids=open({str(tmp_path / 'x')!r}, 'w'))") is None
    assert not list(tmp_path.iterdir())


def test_a_decimal_comma_stays_inside_its_number():
    assert "<mn>5,07</mn>" in markdown("$5{,}07$")
