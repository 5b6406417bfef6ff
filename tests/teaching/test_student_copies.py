import pytest

from cardgrid.teaching.markup import source
from cardgrid.teaching.prose_figures import claims, faults
from cardgrid.teaching.student_copies import student_copy

BEGIN, END, BLANK = "# BEGIN SOLUTION", "# END SOLUTION", "...  # your answer here"


def copied(text, kind="code"):
    cell = {"cell_type": kind, "source": text, "outputs": [{}], "execution_count": 1}
    return student_copy({"cells": [cell], "metadata": {}})["cells"]


@pytest.mark.parametrize(
    ("solved", "blank"),
    [
        (f"{BEGIN}\nx = 7\ny = 2 * x\n{END}\ncheck('a.x', y)", f"y = {BLANK}\ncheck('a.x', y)"),
        (f"{BEGIN}\na, b = 1, 2\n{END}\n[a, b]", f"a = {BLANK}\nb = {BLANK}\n[a, b]"),
        (f"{BEGIN}\nn = sum(v for v in d)\n{END}", f"n = {BLANK}"),
        (
            f"{BEGIN}\ndef f(a, b=2):\n    return a\n{END}\nf",
            f"def f(a, b=2):\n    return {BLANK}\nf",
        ),
        (
            f"def f(a):\n    {BEGIN}\n    b = 1\n    return b\n    {END}",
            f"def f(a):\n    return {BLANK}",
        ),
        (f"f(\n    {BEGIN}\n    *secret,\n    {END}\n)", f"f(\n    {BLANK}\n)"),
        (f"{BEGIN}\r\nx = 7\r\n{END}\r\nx", f"x = {BLANK}\nx"),
    ],
)
def test_a_solution_becomes_a_blank(solved, blank):
    (cell,) = copied(solved)
    assert (source(cell), cell["outputs"], cell["execution_count"]) == (blank, [], None)


@pytest.mark.parametrize(
    "text",
    [
        f"{BEGIN}\nx = 7",
        f"x = 7\n{END}",
        f"{BEGIN}\nx = 7\n{BEGIN}\ny = 1\n{END}",
        "# begin solution\nx = 7\n# end solution",
    ],
)
def test_a_stray_marker_is_an_error_and_not_a_leak(text):
    with pytest.raises(ValueError, match="END SOLUTION"):
        copied(text)


def test_markdown_loses_its_answers_comments_and_notes():
    text = "Why 5.1<!--= mean -->? <!-- BEGIN SOLUTION -->Because.<!-- END SOLUTION -->"
    assert source(copied(text, "markdown")[0]).startswith("Why 5.1? *Double-click")
    assert copied("## Teacher’s notes\nSecret.", "markdown") == []


def test_a_french_notebook_gets_french_blanks():
    assert "ta réponse" in source(copied(f'cg.set_language("fr")\n{BEGIN}\nx = 1\n{END}')[0])


def problems(markdown):
    return [fault for claim in claims(markdown) for fault in faults(claim, {"p": 7 / 15})]


@pytest.mark.parametrize(
    "markdown",
    [
        "0.47<!--= p -->, **46.7%**<!--= p -->, 46,7 %<!--= p --> and 7/15<!--= p -->.",
        r"$\frac{7}{15} \approx 46.7\%$<!--= p, p -->",
        "1,500<!--= 1500 --> rounds, −0.5<!--= -p --> each, at 95%<!--= given -->",
        "Lesson 04 has 1,000 cards, `x = 0.5` and [a link](0.5.ipynb).",
    ],
)
def test_figures_that_are_held(markdown):
    assert problems(markdown) == []


@pytest.mark.parametrize(
    ("markdown", "said"),
    [
        ("0.46<!--= p -->", "says 0.46"),
        ("8/15<!--= p -->", "says 8/15"),
        ("−0.47<!--= p -->", "says −0.47"),
        ("0.1 or 0.47<!--= p -->", "holds the figure 0.1"),
        ("47 % et", "holds the figure 47 %"),
        ("5,07 points", "holds the figure 5,07"),
        ("half<!--= p -->", "more values"),
        ("3<!--= q -->", "NameError"),
    ],
)
def test_figures_that_are_not(markdown, said):
    (problem,) = problems(markdown)
    assert said in problem
