"""Which teacher's copy a hand-in was made from."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardgrid._files import shipped
from cardgrid.classroom.handins import HandIn
from cardgrid.classroom.student_names import TAG
from cardgrid.i18n import LANGUAGES, language, say
from cardgrid.teaching.marking.lessons import Lesson, fingerprints
from cardgrid.teaching.marking.steps import steps_of
from cardgrid.teaching.markup import language_of, tags
from cardgrid.teaching.notebook_files import explained, notebooks_in, read
from cardgrid.teaching.questions import title_of

RELEASED = Path(__file__).with_name("released")  # written by tools/pin_lessons.py
ENDING, VERSION = ".lessons.json", 1


class NothingToMark(ValueError):
    """A notebook of the course that asks nothing, as when a whole folder is handed in."""


class Library:
    """The kit's lessons, and the teacher's: those named, or else those in the current folder.

    A lesson's module is run unguarded, so none is taken from among the hand-ins unasked.
    """

    def __init__(self, lessons: Path | None, handins: Path) -> None:
        self._own = _named(lessons) if lessons else _found(handins)
        self._faults: dict[Path, str] = {}

    @cached_property
    def _lessons(self) -> list[Lesson]:
        return [*self._own, *lessons_in(shipped("notebooks")), *released()]

    def lesson_of(self, handin: HandIn) -> Lesson:
        """The copy that shares most with the hand-in, or a ValueError that says why none does."""
        cells = handin.notebook["cells"]
        names = {check.name for step in steps_of(cells) for check in step.checks}
        title, spoken = title_of(cells).strip(), language_of(handin.notebook)

        def likeness(lesson: Lesson) -> tuple[int, ...]:
            titled = bool(title) and title == title_of(lesson.cells).strip()
            shared = len(names & lesson.names) + 2 * titled + (lesson.key == handin.lesson != "")
            return shared, lesson.own, lesson.language == spoken

        lesson = max(self._lessons, key=likeness)
        if handin.lesson and not handin.lesson[0].isdigit() and not likeness(lesson)[0]:
            raise ValueError(
                say(
                    "Its lesson, “{lesson}”, is not one of the kit’s. Name the folder that holds "
                    "your own copy, with --lessons (in a notebook, lessons=).",
                    lesson=handin.lesson,
                )
            )
        if not likeness(lesson)[0]:
            raise ValueError(say("It is not a copy of any lesson."))
        if lesson.key and not lesson.own:
            lesson = _edition(
                handin, [x for x in self._lessons if x.key == lesson.key and not x.own]
            )
        if not self._load(lesson):
            raise NothingToMark(say("Its lesson has no exercise to mark."))
        return lesson

    def as_reported(self, lesson: Lesson) -> Lesson:
        """The lesson with the same exercises whose headings the pages use: today's if there is
        one, and in the language in force if it can be."""
        twins = [x for x in self._lessons if (x.names, x.own) == (lesson.names, lesson.own)]
        twin = max(twins, key=lambda each: (not each.past, each.language == language()))
        with suppress(ValueError):
            self._load(twin)
            return twin
        return lesson

    def _load(self, lesson: Lesson) -> bool:
        if lesson.path not in self._faults:
            try:
                return bool(lesson.exercises)
            except Exception as error:  # a teacher's module may raise anything
                self._faults[lesson.path] = explained(error)
        why = self._faults[lesson.path]
        raise ValueError(say("Your copy, {path}, has a fault. {why}", path=lesson.path, why=why))


def lessons_in(course: Path) -> list[Lesson]:
    paths = [path for code in ("", *LANGUAGES) for path in sorted((course / code).glob("*.ipynb"))]
    return [Lesson(path, read(path), own=False) for path in paths]


def released() -> Iterator[Lesson]:
    for path in sorted(RELEASED.glob(f"*{ENDING}")):
        for name, cells in json.loads(path.read_bytes())["notebooks"].items():
            yield Lesson(path / name, {"cells": cells}, own=False, past=True)


def _edition(handin: HandIn, editions: list[Lesson]) -> Lesson:
    """The one that has most of the hand-in's lines and ids.

    Only what is there counts, so deleting cells never makes a copy look like another edition's.
    Between equals, a copy with a name cell is today's: the first release had none.
    """
    cells = handin.notebook["cells"]
    found, named = fingerprints(cells), any(TAG in tags(cell) for cell in cells)
    return max(editions, key=lambda each: (len(found & each.fingerprints), each.past != named))


def _named(folder: Path) -> list[Lesson]:
    lessons = [Lesson(path.absolute(), read(path), own=True) for path in notebooks_in([folder])]
    if solved := list(filter(_is_solved, lessons)):
        return solved
    raise ValueError(
        say(
            "No notebook at {path} has both checks and solutions. Name the folder of your own "
            "copies, with their BEGIN SOLUTION lines.",
            path=folder,
        )
    )


def _found(handins: Path) -> list[Lesson]:
    theirs = handins.resolve().parent if handins.suffix == ".ipynb" else handins.resolve()
    found = []
    for folder in (Path.cwd(), Path.cwd() / "notebooks"):
        modules = {path.name.removesuffix("_lesson.py") for path in folder.glob("*_lesson.py")}
        if modules and not folder.resolve().is_relative_to(theirs):
            for path in sorted(folder.glob("*.ipynb")):
                with suppress(ValueError):
                    found.append(Lesson(path, read(path), own=True))
            found = [x for x in found if x.path.parent != folder or x.key in modules]
    return list(filter(_is_solved, found))


def _is_solved(lesson: Lesson) -> bool:
    return bool(lesson.names) and any(step.solves for step in lesson.steps)
