"""Lesson 01 in `cardgrid lab`, from the student's copy."""

from browser.lesson01 import work_through


def test_a_student_works_through_the_rules(lab):
    with lab.lesson("01", reduced_motion="reduce") as book:
        work_through(book)
