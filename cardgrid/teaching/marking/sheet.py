"""marks.csv. Its headings are the same in every language, for a gradebook that imports it."""

import re
from pathlib import Path

from cardgrid.classroom.sheets.exports import guarded, write_csv
from cardgrid.teaching.marking.outcomes import word
from cardgrid.teaching.marking.summary import Class, results_of
from cardgrid.teaching.pages import printable

COLUMNS = ("file", "student", "lesson", "mark", "out_of")


def write_sheet(marked: Class, path: Path) -> None:
    """A notebook that could not be marked has a row with no mark, so that nobody is overlooked."""
    files = [file for lesson in marked.by_lesson() for file in lesson]
    names = list(results_of(files))
    rows: list[list[object]] = [[*COLUMNS, *map(as_text, names)]]
    for file in files:
        words = {result.name: word(result.outcome) for result in file.results}
        whose = map(as_text, (file.file, file.student))
        lesson = file.lesson if file.lesson.isdigit() else as_text(file.lesson)
        rows.append([*whose, lesson, file.mark, file.out_of, *(words.get(x, "") for x in names)])
    for each in marked.unmarked:
        rows.append([as_text(each.file), as_text(each.student), *[""] * (3 + len(names))])
    write_csv(path, rows, overwrite=False)


def as_text(words: str) -> str:
    """With an apostrophe only where a spreadsheet would see a formula or a number."""
    words = " ".join(printable(words).split())
    plain = words[:1].isalnum() and not re.fullmatch(r"[\d\W]+([eE][-+]?\d+)?", words)
    return guarded(words).removeprefix("'" * plain) if words else ""
