"""A marked class, and what is counted over it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgrid.i18n import say
from cardgrid.teaching.marking.marked import Marked, Result
from cardgrid.teaching.marking.students import Pupil


class Unmarked(NamedTuple):
    file: str
    student: str
    reason: str


@dataclass(frozen=True)
class Class:
    pupils: list[Pupil]
    unmarked: list[Unmarked]  # what was meant as a hand-in
    strays: list[Unmarked]  # any other file
    absent: dict[str, list[str]]  # by a quiz's title, those of its roster who have no mark for it

    @property
    def files(self) -> list[Marked]:
        return [file for pupil in self.pupils for file in pupil.files]

    def by_lesson(self) -> list[list[Marked]]:
        lessons = defaultdict(list)
        for file in self.files:
            lessons[file.lesson, file.title].append(file)
        return [lessons[key] for key in sorted(lessons)]

    def notes(self) -> list[tuple[str, str]]:
        """What the teacher should look at, with whose it is."""
        several = len(self.by_lesson()) > 1
        absent = [
            (title, say("No quiz was marked for: {names}.", names=say("; ").join(names)))
            for title, names in self.absent.items()
        ]
        return absent + [
            (f"{file.student}, {file.lesson}" if several else file.student, note)
            for file in self.files
            for note in file.notes
        ]

    def headline(self) -> str:
        return say(
            "Files marked: {files}. Students: {students}. Files not marked: {others}.",
            files=len(self.files),
            students=len(self.pupils),
            others=len(self.unmarked) + len(self.strays),
        )


@dataclass
class Misconception:
    """A usual mistake, which may show in several exercises. A student counts once."""

    hint: str
    examples: dict[str, str] = field(default_factory=dict)  # by the title of each exercise
    students: dict[str, bool] = field(default_factory=dict)  # False for a first try alone

    @property
    def count(self) -> int:
        return len(self.students)


def absentees(files: list[Marked]) -> dict[str, list[str]]:
    sat = {(file.title, file.student) for file in files}
    absent = defaultdict(list)
    for title, roster in dict.fromkeys((file.title, file.roster) for file in files):
        for name in roster:
            if (title, name) not in sat:
                absent[title].append(name)
    return dict(absent)


def results_of(files: list[Marked]) -> dict[str, list[Result]]:
    """By exercise, in the lesson's order."""
    results = defaultdict(list)
    for file in files:
        for result in file.results:
            results[result.name].append(result)
    return results


def misconceptions(files: list[Marked]) -> list[Misconception]:
    """The commonest first."""
    found: dict[str, Misconception] = {}
    for file, result in ((x, result) for x in files for result in x.results):
        held = {result.first_misconception: result.first_given, result.misconception: result.given}
        for hint in filter(None, held):
            each = found.setdefault(hint, Misconception(hint))
            if not each.examples.get(result.title):
                each.examples[result.title] = "" if result.question else held[hint]
            still = hint == result.misconception or each.students.get(file.student, False)
            each.students[file.student] = still
    return sorted(found.values(), key=lambda x: (-x.count, -sum(x.students.values()), x.hint))
