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
        return [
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
    exercise: str  # its title
    hint: str
    example: str = ""
    still: list[str] = field(default_factory=list)  # those who handed it in
    at_first: list[str] = field(default_factory=list)  # those who had it only at their first try

    @property
    def count(self) -> int:
        return len(self.still) + len(self.at_first)


def results_of(files: list[Marked]) -> dict[str, list[Result]]:
    """By exercise, in the lesson's order."""
    results = defaultdict(list)
    for file in files:
        for result in file.results:
            results[result.name].append(result)
    return results


def misconceptions(files: list[Marked]) -> list[Misconception]:
    """The commonest first."""
    found: dict[tuple[str, str], Misconception] = {}
    for file, result in ((x, result) for x in files for result in x.results):
        held = {result.first_misconception: result.first_given, result.misconception: result.given}
        for hint in filter(None, held):
            each = found.setdefault((result.name, hint), Misconception(result.title, hint))
            each.example = each.example or ("" if result.question else held[hint])
            (each.still if hint == result.misconception else each.at_first).append(file.student)
    return sorted(found.values(), key=lambda each: (-each.count, -len(each.still), each.exercise))
