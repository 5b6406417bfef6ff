"""A teacher's own lesson, and students' copies of it, for the tests of marking."""

import json

from cardgrid.classroom.student_names import name_cell
from cardgrid.teaching.markup import source
from cardgrid.teaching.student_copies import student_copy
from made_notebooks import code, notebook, saved, solved, text

MODULE = """
from cardgrid.classroom import Function, Guess, Number, exercise, prediction

@prediction("dice.six")
def _six():
    return Guess("How often does a die show 6?", 1 / 6, percent=True)

@exercise("dice.mean")
def _mean():
    return Number(3.5, wrong={21: "Divide.", 3: "No zero."})

@exercise("dice.total")
def _total():
    return Number(21)

@exercise("dice.twice")
def _twice():
    return Function(lambda n: 2 * n, [2, 3], wrong={lambda n: n * n: "Not squared."})

@exercise("dice.again")
def _again():
    return Number(12)
"""
RIGHT = {
    "mean": "answer = sum(faces) / 6",
    "total": "answer = sum(faces)",
    "twice": "def twice(n):\n    return 2 * n",
    "again": "again = twice(twice(3))",
}
CHECKS = {
    name: f'cg.check("dice.{name}", {name if name in ("twice", "again") else "answer"})'
    for name in RIGHT
}
CELLS = [
    text("# Dice"),
    code('import dice_lesson\nimport cardgrid as cg\n\ncg.predict("dice.six")'),
    code("faces = [1, 2, 3, 4, 5, 6]"),
    *(
        cell
        for n, name in enumerate(RIGHT, 1)
        for cell in (text(f"### Exercise {n}: the {name}"), solved(RIGHT[name], CHECKS[name]))
    ),
    text(
        "### Question: why?\n\nWhy is a die fair, do you think?\n\n"
        "<!-- BEGIN SOLUTION -->\nBy symmetry.\n<!-- END SOLUTION -->\n\nThat is all for today."
    ),
]
BLANK = json.dumps(student_copy(notebook(*CELLS)))


def write_lesson(folder):
    path = saved(folder / "dice.ipynb", *CELLS)
    (folder / "dice_lesson.py").write_text(MODULE)
    return path


def answered(student="", **work):
    """A student's copy, with this code in the cell of each exercise."""
    copy = json.loads(BLANK)
    for name, typed in work.items():
        (cell,) = [cell for cell in copy["cells"] if CHECKS[name] in source(cell)]
        cell["source"] = f"{typed}\n{CHECKS[name]}"
    copy["cells"].insert(0, name_cell(student))
    return copy
