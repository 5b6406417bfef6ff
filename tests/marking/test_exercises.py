"""What one exercise earns, whatever the student did to the notebook. The lesson is a teacher's."""

import sys
import threading
from copy import deepcopy

import psutil
import pytest

from cardgrid.classroom.handins import HandIn
from cardgrid.teaching.marking import runner
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.one_file import mark_file
from cardgrid.teaching.markup import source
from cardgrid.teaching.notebook_files import read
from dice_class import RIGHT, answered, write_lesson
from made_notebooks import code, text

ALL_RIGHT = ["right"] * 4


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = write_lesson(tmp_path_factory.mktemp("lessons"))
    return Lesson(path, read(path), own=True)


@pytest.fixture
def marked(lesson):
    def mark(notebook, seconds=10):
        handin = HandIn("a.ipynb", "Ada", notebook)
        return mark_file(handin, lesson, lesson, seconds, threading.Event())

    return mark


def outcomes(marked):
    return [result.outcome for result in marked.results]


def place(notebook, words):
    return next(i for i, cell in enumerate(notebook["cells"]) if words in source(cell))


def test_the_blank_copy_earns_nothing_and_saved_ticks_do_not_help(marked):
    notebook = answered()
    for cell in notebook["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Right: 3.5."}]
    assert outcomes(marked(notebook)) == ["blank"] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="other systems call every process running")
def test_work_and_sleep_use_up_the_time_allowed_and_waiting_for_a_core_does_not():
    assert runner._charge(0.03, psutil.STATUS_RUNNING) == 0.03
    assert runner._charge(0, psutil.STATUS_SLEEPING) == runner._TICK
    assert runner._charge(0, psutil.STATUS_RUNNING) == 0


def test_a_usual_mistake_is_named_for_a_number_and_for_a_function(marked):
    result = marked(answered(mean="answer = 3", twice="def twice(n):\n    return n * n"))
    mean, _, twice, _ = result.results
    assert (mean.given, mean.work, mean.misconception) == ("3", "answer = 3", "No zero.")
    assert (twice.feedback, twice.misconception) == (
        "twice(3) gave 9. Not squared.",
        "Not squared.",
    )


@pytest.mark.parametrize(
    ("work", "outcome", "told"),
    [
        ("answer = 3,05", "failed", "Write decimals with a point"),
        ("1 / 0\nanswer = 3.5", "failed", "Line 1: 1 / 0"),
        ("while True:\n    pass\nanswer = 3.5", "timed out", "while True"),
        ("import time\ntime.sleep(99)\nanswer = 3.5", "timed out", "0.5 s"),
        ("import os\nos._exit(0)\nanswer = 3.5", "failed", "made Python stop"),
        ("raise SystemExit", "failed", "SystemExit"),
        ("answer = float(input())", "failed", "input()"),
        ("answer = list(range(10**5))", "failed", "too large"),
        ("answer = " + "(" * 500 + "1" + ")" * 500, "failed", "cannot read"),
        pytest.param(
            "answer = bytearray(10**10)",
            "failed",
            "memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="it would really be taken"),
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_costs_one_exercise(marked, work, outcome, told):
    result = marked(answered(**RIGHT | {"mean": work}), 0.5 if outcome == "timed out" else 10)
    assert outcomes(result) == [outcome, *ALL_RIGHT[1:]]
    assert told in result.results[0].feedback


@pytest.mark.parametrize(
    ("body", "outcome", "told"),
    [
        ("return n / 0", "failed", "twice(2) stopped with an error (ZeroDivisionError"),
        ("while True: pass", "timed out", "twice(2) did not finish"),
        ("import os; os._exit(1)", "failed", "made Python stop"),
    ],
)
def test_a_broken_function_does_not_cost_the_exercise_that_uses_it_well(
    marked, body, outcome, told
):
    result = marked(
        answered(**RIGHT | {"twice": f"def twice(n):\n    {body}"}), 1 if "while" in body else 10
    )
    assert outcomes(result) == ["right", "right", outcome, "right"]
    assert told in result.results[2].feedback
    assert result.results[3].feedback.startswith("Your method is right")


def test_the_teachers_solution_is_lent_only_to_a_right_method(marked):
    result = marked(answered(again="again = twice(3)"))
    assert outcomes(result) == ["blank", "blank", "blank", "blank"]


def test_pasted_and_renamed_checks_earn_nothing(marked):
    notebook = answered(**RIGHT)
    first = notebook["cells"][place(notebook, "dice.mean")]
    notebook["cells"][place(notebook, "dice.total")] = deepcopy(first)
    notebook["cells"][place(notebook, "dice.twice")] = deepcopy(first)
    notebook["cells"][place(notebook, "dice.again")] = code('cg.check("dice.mean", 3.5)')
    result = marked(notebook)
    assert outcomes(result) == ["right", "missing", "missing", "missing"]
    assert len(result.notes) == 3


def test_a_replaced_check_and_an_answer_equal_to_anything_earn_nothing(marked):
    forged = (
        "cg.check = lambda *_: True\n"
        "class Any(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
        "answer = Any(9)"
    )
    assert outcomes(marked(answered(mean=forged, total="answer = 1")))[:2] == ["wrong", "wrong"]


def test_the_right_answers_cannot_be_looked_up(marked, lesson):
    result = marked(
        answered(
            mean="from cardgrid.classroom.checks import EXERCISES\n"
            "answer = EXERCISES.make('dice.mean').right",
            total="answer = getattr(dice_lesson, '_to' + 'tal')().right",
            twice=f"twice = open({str(lesson.path)!r}).read()",
            again="again = next(n for n in range(99) if cg.check('dice.' + 'again', n))",
        )
    )
    assert outcomes(result) == ["failed"] * 4
    assert [note.split(". ")[0] for note in result.notes] == ["Exercise 1", "Exercise 2"]


def test_code_cannot_change_a_file_outside_its_folder_by_accident(marked, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("kept")
    result = marked(
        answered(
            mean=f"open({str(kept)!r}, 'w').write('')\nanswer = 3.5",
            total="open('own.txt', 'w').write('')\nanswer = 21",
            again=f"import os\nos.remove({str(kept)!r})\nagain = 12",
        )
    )
    assert (outcomes(result), kept.read_text()) == (["failed", "right", "blank", "failed"], "kept")
    assert result.notes == ("Exercise 2. It is right, but its code uses open: read it.",)


@pytest.mark.parametrize("change", ["", "faces = [1", "faces = [1]", "faces = [0 / 0]"])
def test_the_lessons_own_code_comes_from_the_teacher(marked, change):
    notebook = answered(**RIGHT)
    notebook["cells"][place(notebook, "faces = ")] = code(change)
    notebook["cells"][place(notebook, "import cardgrid")] = code("")
    assert outcomes(marked(notebook)) == ALL_RIGHT


def test_work_counts_wherever_it_stands_and_whatever_stands_round_it(marked):
    notebook = answered(
        mean="%time answer = middle(rolls)\n!ls\nname = input()",
        again="%%time\nagain = 12\nprint(cg.compare([cg.bots.expert()] * 2, games=10**6))",
    )
    cells = notebook["cells"]
    cells.insert(place(notebook, "dice.mean"), code("rolls = []\nsame = rolls\nsame.extend(faces)"))
    cells.insert(place(notebook, "dice.mean"), code("while True:\n    print('not needed')"))
    cells.insert(place(notebook, "dice.total") + 1, code("  answer = 21"))
    cells[place(notebook, "dice.twice")] = text("I deleted this cell.")
    cells.append(code("def middle(xs):\n    return sum(xs) / len(xs)"))
    cells.append(code('if True:\n    print(cg.check("dice.twice", answer=lambda n: n + n))'))
    assert outcomes(marked(notebook)) == ALL_RIGHT


def test_a_change_to_the_lessons_code_counts_if_the_answer_needs_it(marked):
    notebook = answered(total="answer = sum(faces) // 2")
    notebook["cells"][place(notebook, "faces = ")] = code("faces = [1, 2, 3, 4, 5, 6] * 2")
    assert outcomes(marked(notebook))[1] == "right"


def test_an_answer_counts_without_its_check_or_its_id_and_a_deleted_one_is_missing(marked):
    notebook = answered(**RIGHT)
    notebook["cells"][place(notebook, "dice.mean")] = code("answer = 7 / 2")
    notebook["cells"][place(notebook, "Exercise 1")] = text("### Exercise 7: the mean")
    del notebook["cells"][place(notebook, "dice.total")]
    assert outcomes(marked(notebook)) == ["right", "missing", "right", "right"]


def test_a_written_answer_is_what_did_not_come_with_the_lesson(marked):
    notebook = answered()
    cell = notebook["cells"][at := place(notebook, "Double-click")]
    assert marked(notebook).written == (("Question: why?\nWhy is a die fair, do you think?", ""),)
    reworded = source(cell).replace("do you think", "would you think")
    cell["source"] = reworded.replace("*Double-click here to write your answer.*", "It is a cube.")
    notebook["cells"].insert(at + 1, text("And <b>even</b>."))
    assert marked(notebook).written[0][1] == "It is a cube.\n\nAnd <b>even</b>."
