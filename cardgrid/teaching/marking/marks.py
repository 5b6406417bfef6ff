"""`cg.mark`: from a folder of hand-ins to a folder of marks."""

import os
import threading
from functools import partial
from pathlib import Path

from cardgrid._errors import briefly, described
from cardgrid._files import StrPath, named
from cardgrid.classroom.handins import HandIn, Unread, read_handins
from cardgrid.classroom.student_names import names_from_paths
from cardgrid.engine.rules import on_or_off, whole
from cardgrid.i18n import say
from cardgrid.teaching.marking.feedback import every_page, feedback_page
from cardgrid.teaching.marking.known_lessons import Library, NothingToMark
from cardgrid.teaching.marking.marked import Marked
from cardgrid.teaching.marking.one_file import mark_file
from cardgrid.teaching.marking.report import report_page
from cardgrid.teaching.marking.sheet import write_gradebook, write_sheet
from cardgrid.teaching.marking.shown import GRADEBOOK, REPORT, SHEET, WHOLE_CLASS, Marks
from cardgrid.teaching.marking.side_by_side import side_by_side
from cardgrid.teaching.marking.students import pupils
from cardgrid.teaching.marking.summary import Class, Unmarked, absentees
from cardgrid.teaching.output_folder import Output, check_closed
from cardgrid.teaching.quiz.marking import is_quiz, mark_quizzes

SECONDS = 10

Outcomes = dict[str, Marked | ValueError]  # by file


@briefly
def mark(
    handins: StrPath,
    to: StrPath = "cardgrid-marks",
    *,
    lessons: StrPath | None = None,
    keys: StrPath | None = None,
    seconds: int = SECONDS,
    overwrite: bool = False,
    progress: bool = True,
) -> Marks:
    """Mark a class's notebooks. Write spreadsheets, a class report and a page for each student.

    It runs the students' code on your computer, with limits but in no sandbox.

    Args:
        handins: a folder or a zip, as a school platform exports it, or one notebook.
        to: the folder to write in.
        lessons: the folder of your own lessons, with their solutions, if it is not the current one.
        keys: the `keys` folder of a quiz, if it is not found by itself.
        seconds: how long one statement of a student's code may run.
        overwrite: replace the marks that are already in `to`.
        progress: show how far it has got.

    >>> import cardgrid as cg
    >>> cg.mark("week-3.zip", to="marks")
    Traceback (most recent call last):
    ValueError: There is nothing at week-3.zip. Name the folder or the zip of hand-ins.
    """
    source, folder = named(handins), named(to).absolute()
    seconds, overwrite = whole(seconds, "seconds", 1, 600), on_or_off(overwrite, "overwrite")
    _check_free(folder, overwrite)
    read, unread = read_handins(source)
    unread = [each for each in unread if not (source.absolute() / each.file).is_relative_to(folder)]
    if not read and not any(map(_is_meant, unread)):
        raise ValueError(
            say(
                "There is no notebook in {path}. Ask students for their .ipynb files.", path=handins
            )
        )
    library = Library(None if lessons is None else named(lessons), source)
    quizzes = [(each.file, each.notebook) for each in read if is_quiz(each.notebook)]
    marked = mark_quizzes(quizzes, source, None if keys is None else named(keys)) if quizzes else []
    outcomes: Outcomes = dict(zip((file for file, _ in quizzes), marked, strict=True))
    output = Output(folder, "mark")
    rest = [each for each in read if each.file not in outcomes]
    outcomes |= _mark_lessons(rest, library, seconds, progress)
    result = _gathered(read, unread, outcomes)
    _check_free(folder, overwrite)
    _write(result, output)
    return Marks(result, folder)


def _check_free(folder: Path, overwrite: bool) -> None:
    if not os.path.lexists(folder / SHEET):
        return
    if not overwrite:
        raise ValueError(
            say(
                "{folder} already holds marks, which were left as they are. Name a new folder, or "
                "replace them with --overwrite (in a notebook, overwrite=True).",
                folder=folder,
            )
        )
    check_closed(folder / SHEET, folder / GRADEBOOK)


def _mark_lessons(handins: list[HandIn], library: Library, seconds: int, shown: bool) -> Outcomes:
    outcomes: Outcomes = {}
    tasks, stop = {}, threading.Event()
    for handin in handins:
        try:
            lesson = library.lesson_of(handin)
        except ValueError as error:
            outcomes[handin.file] = error
            continue
        reported = library.as_reported(lesson)
        tasks[handin.file] = partial(mark_file, handin, lesson, reported, seconds, stop)
    for file, job in side_by_side(tasks, stop, progress=shown).items():
        if isinstance(fault := job.exception(), ValueError):
            outcomes[file] = fault
        elif fault:
            why = described(fault, 300)
            outcomes[file] = ValueError(say("Marking it went wrong ({why}).", why=why))
        else:
            outcomes[file] = job.result()
    return outcomes


def _is_meant(unread: Unread) -> bool:
    return unread.kind != "foreign" or ".ipynb" in unread.file.lower()


def _gathered(read: list[HandIn], unread: list[Unread], outcomes: Outcomes) -> Class:
    handins = {each.file: each for each in read}
    paths = {x.file: x.lesson for x in read} | {x.file: "" for x in unread if _is_meant(x)}
    names = names_from_paths(paths)
    unmarked = [Unmarked(x.file, names[x.file], x.reason) for x in unread if _is_meant(x)]
    strays = [Unmarked(each.file, "", each.reason) for each in unread if not _is_meant(each)]
    for file, outcome in outcomes.items():
        if not isinstance(outcome, Marked):
            listed = strays if isinstance(outcome, NothingToMark) else unmarked
            listed.append(Unmarked(file, handins[file].student, str(outcome)))
    marked = [outcome for outcome in outcomes.values() if isinstance(outcome, Marked)]
    return Class(pupils(marked, handins), sorted(unmarked), sorted(strays), absentees(marked))


def _write(marked: Class, output: Output) -> None:
    pages = {pupil.page: feedback_page(pupil) for pupil in marked.pupils}
    pages |= {REPORT: report_page(marked), WHOLE_CLASS: every_page(marked.pupils)}
    with output.drafting() as draft:
        (draft / "feedback").mkdir()
        for name, html in pages.items():
            (draft / name).write_bytes(html.encode())
        write_sheet(marked, draft / SHEET)
        write_gradebook(marked, draft / GRADEBOOK)
