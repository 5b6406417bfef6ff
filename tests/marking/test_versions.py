"""Work that was handed in again, after the feedback."""

import pytest

from cardgrid.classroom.handins import HandIn
from cardgrid.teaching.marking.marked import Marked, Result
from cardgrid.teaching.marking.students import pupils


def gathered(marks, roster=()):
    right = Result("04.mean", "Exercise 1", "right")
    marked = [Marked(x, "Ada", "04", "04", (right,) * n, roster=roster) for x, n in marks.items()]
    return pupils(marked, {file: HandIn(file, "Ada", {}, "Ada", "Ada", "04") for file in marks})


@pytest.mark.parametrize(("first", "second"), [(1, 3), (3, 1)])
def test_the_better_version_counts_and_the_other_is_named(first, second):
    marks = {"a.zip/Ada_101_file/04.ipynb": first, "b.zip/Ada_101_file/04.ipynb": second}
    (ada,) = gathered(marks)
    (file,) = ada.files
    assert (ada.name, file.mark) == ("Ada", 3)
    assert f"{min(marks, key=marks.get)}, scored 1" in file.notes[0]


@pytest.mark.parametrize(
    ("one", "other", "roster"),
    [
        ("Ada_101_file", "Ada_102_file", ()),
        ("Ada", "Ada", ()),
        ("Ada_101_f", "Ada_101_f", ("Ada",)),
    ],
    ids=["namesakes", "two classes", "a quiz"],
)
def test_in_doubt_both_are_kept(one, other, roster):
    found = gathered({f"a.zip/{one}/04.ipynb": 1, f"b.zip/{other}/04.ipynb": 3}, roster)
    assert [pupil.name for pupil in found] == ["Ada (1)", "Ada (2)"]
