"""The spreadsheets. The headings of marks.csv are the same in every language, for programs."""

import re
from itertools import chain
from pathlib import Path

from cardgrid.classroom.sheets.exports import guarded, write_csv
from cardgrid.i18n import say
from cardgrid.teaching.marking.outcomes import word
from cardgrid.teaching.marking.summary import Class, results_of
from cardgrid.teaching.names import name_words
from cardgrid.teaching.pages import printable

COLUMNS = ("file", "student", "lesson", "mark", "out_of")


def write_sheet(marked: Class, path: Path) -> None:
    """A notebook that could not be marked has a row with no mark, so that nobody is overlooked."""
    files = [file for lesson in marked.by_lesson() for file in lesson]
    names = list(results_of(files))
    quizzes = any(file.roster for file in files)  # their marks count, so doubts go with them
    rows: list[list[object]] = [[*COLUMNS, *map(text_cell, names), *["note"] * quizzes]]
    for file in files:
        words = {x.name: word(x.outcome, bool(file.roster)) for x in file.results}
        whose = map(text_cell, (file.file, file.student))
        lesson = file.lesson if file.lesson.isdigit() else text_cell(file.lesson)
        rows.append([*whose, lesson, file.mark, file.out_of, *(words.get(x, "") for x in names)])
        rows[-1] += [text_cell(" ".join(file.notes))] * quizzes
    for each in marked.unmarked:
        rows.append([text_cell(each.file), text_cell(each.student), *[""] * (3 + len(names))])
        rows[-1] += [text_cell(each.reason)] * quizzes
    write_csv(path, rows, overwrite=False)


def write_gradebook(marked: Class, path: Path) -> None:
    """A row for each student, and a column for each lesson or quiz. No mark is not a zero."""
    lessons = marked.by_lesson()
    heads = [say("{title} (out of {n})", title=x[0].title, n=x[0].out_of) for x in lessons]
    marks = [{file.student: file.mark for file in files} for files in lessons]
    names = [pupil.name for pupil in marked.pupils]
    others = [*chain(*marked.absent.values()), *(each.student for each in marked.unmarked)]
    known = set(map(name_words, names))
    known |= {name_words(name.rpartition(" (")[0]) for name in names}  # namesakes
    names += {name_words(x): x for x in others if x and name_words(x) not in known}.values()
    rows: list[list[object]] = [[say("Student"), *map(text_cell, heads)]]
    rows += [[text_cell(name), *(column.get(name, "") for column in marks)] for name in names]
    write_csv(path, rows, overwrite=False)


def text_cell(words: str) -> str:
    """With an apostrophe only where a spreadsheet would see a formula or a number."""
    words = " ".join(printable(words).split())
    plain = words[:1].isalnum() and not re.fullmatch(r"[\d\W]+([eE][-+]?\d+)?", words)
    return guarded(words).removeprefix("'" * plain) if words else ""
