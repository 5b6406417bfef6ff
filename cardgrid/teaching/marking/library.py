"""Which teacher's copy a hand-in was made from."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardgrid._files import shipped
from cardgrid.classroom.handins import HandIn
from cardgrid.i18n import LANGUAGES, language, say
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.steps import steps_of
from cardgrid.teaching.markup import language_of
from cardgrid.teaching.notebook_files import explained, notebooks_in, read
from cardgrid.teaching.questions import title_of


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
        folders = [shipped("notebooks") / code for code in ("", *LANGUAGES)]
        paths = [path for folder in folders for path in sorted(folder.glob("*.ipynb"))]
        return self._own + [Lesson(path, read(path), own=False) for path in paths]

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
        if not self._load(lesson):
            raise NothingToMark(say("Its lesson has no exercise to mark."))
        return lesson

    def as_reported(self, lesson: Lesson) -> Lesson:
        """Its twin in the language in force, or else in English, whose headings the pages use."""
        twins = [x for x in self._lessons if (x.names, x.own) == (lesson.names, lesson.own)]
        twin = max(twins, key=lambda each: (each.language == language(), each.language == "en"))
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
