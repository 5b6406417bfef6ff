"""One hand-in of a lesson, marked."""

import re
import threading
from contextlib import closing
from dataclasses import replace

from cardgrid.classroom.answers import Answer
from cardgrid.classroom.attempts import Attempts, FirstTry, read_attempts
from cardgrid.classroom.checks import EXERCISES
from cardgrid.classroom.handins import HandIn
from cardgrid.classroom.judging import judge, misconception
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import language, say, speaking
from cardgrid.teaching.marking.exercises import Marker
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.marked import Guessed, Marked, Result
from cardgrid.teaching.marking.remote import Student
from cardgrid.teaching.marking.workings import Work
from cardgrid.teaching.marking.written import answers_in, asked_in


def mark_file(
    handin: HandIn, lesson: Lesson, reported: Lesson, seconds: float, stop: threading.Event
) -> Marked:
    """`lesson` is what it was made from, and `reported` that lesson in the pages' language."""
    cells, notes = handin.notebook["cells"], []
    try:
        attempts = read_attempts(handin.notebook)
    except ValueError as error:
        attempts, notes = Attempts(), [str(error)]
    titles = {exercise.name: exercise.title for exercise in reported.exercises}
    results = []
    with closing(Student(lesson.files, seconds, stop)) as student:
        work = Work(cells, lesson)
        marker = Marker(work, student)
        for exercise in lesson.exercises:
            title = titles.get(exercise.name, exercise.title)
            result = marker.result(exercise, title, _wanted(exercise.name, lesson.language))
            results.append(_with_first_try(result, attempts.first_tries.get(exercise.name)))
    if any(step.solves for step in work.steps):
        notes.append(say("It holds BEGIN SOLUTION lines, as only a teacher’s copy does."))
    answers, asked = answers_in(cells, lesson), asked_in(reported)
    asked = asked if len(asked) == len(answers) else asked_in(lesson)
    questions = [re.sub(r"[`*$]", "", f"{each.heading}\n{each.question}") for each in asked]
    return Marked(
        handin.file,
        handin.student,
        lesson.key,
        say("{title} (earlier edition)", title=reported.title) if reported.past else reported.title,
        tuple(results),
        tuple(dict.fromkeys(notes + marker.notes)),
        _guesses(attempts, lesson),
        tuple(zip(questions, answers, strict=True)),
    )


def _wanted(name: str, spoken: str) -> list[Answer]:
    """In the pages' language, and in the notebook's: the right word may differ between them."""
    wanted = []
    for code in dict.fromkeys([language(), spoken]):
        with speaking(code):
            wanted.append(EXERCISES.make(name))
    return wanted


def _with_first_try(result: Result, first: FirstTry | None) -> Result:
    """Most students go on until they get a tick, so their misconceptions show in the first try."""
    if first is None:
        return result
    result = replace(result, first_try=first.right, first_given=first.answer[:60])
    if first.right or not first.answer or not (wanted := EXERCISES.make(result.name)).wrong:
        return result
    usual = misconception(wanted, judge(wanted, first.answer[:200]))
    return replace(result, first_misconception=usual)


def _guesses(attempts: Attempts, lesson: Lesson) -> tuple[Guessed, ...]:
    found = []
    for name in filter(attempts.guesses.__contains__, lesson.predictions):
        options, kept = list(PREDICTIONS.make(name).options), attempts.guesses[name]
        if kept.guess in options or not (options or isinstance(kept.guess, str)):
            found.append(Guessed(name, kept.guess))
        elif kept.option is not None and kept.option < len(options) and kept.lang != language():
            found.append(Guessed(name, options[kept.option]))
    return tuple(found)
