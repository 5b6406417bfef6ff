"""Where a hand-in answers an exercise, and the statements that work that answer out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from cardgrid.i18n import number, say
from cardgrid.teaching.marking.lessons import Exercise, Lesson
from cardgrid.teaching.marking.steps import Check, Step, asking, needed, steps_of
from cardgrid.teaching.markup import Cell, headings, source

MOST_STEPS = 3000
MOST_TRIES = 4  # of one exercise
# Beside an answer, these are run only if it uses what they make.
_ASIDE = re.compile(
    r"\b(simulate|compare|league|advise|review|solitaire|which_card|Table|AnalysisBoard|plt|px"
    r"|lesson\d\w*|\w+_lesson)[.(]|\b(input|await|get_ipython)\b"
)


@dataclass(frozen=True)
class Working:
    """Statements to run in an empty notebook. The last gives the answer to `check`."""

    steps: tuple[Step, ...]
    check: Check
    beside: frozenset[Step]  # those of the answer's own cell: it fails if one of them does
    theirs: tuple[Step, ...]  # those that the student wrote or changed
    helped: bool = False  # it uses the teacher's solution to an earlier exercise

    @property
    def key(self) -> tuple[str, ...]:
        return (*(step.text for step in self.steps), self.check.answer)


class Work:
    """A hand-in's code, beside its lesson's."""

    def __init__(self, cells: list[Cell], lesson: Lesson) -> None:
        self.cells, self.lesson, self.steps = cells, lesson, steps_of(cells)
        if len(self.steps) > MOST_STEPS:
            raise ValueError(say("It holds more than {n} statements.", n=number(MOST_STEPS)))
        self._given = {step.text for step in lesson.steps if not step.solves}
        self._sections = sections(cells)

    def tries(self, exercise: Exercise) -> list[tuple[int, Step, Check]]:
        """Each place that may answer it: how many steps lie above, the step and its check.

        They are its checks, wherever they stand, and then its own cells, whatever they check.
        """
        own = self.cells_of(exercise)
        found = [
            (i, step, check)
            for i, step in enumerate(self.steps)
            for check in step.checks
            if check.name == exercise.name
        ]
        found.sort(key=lambda each: (each[1].cell not in own, -each[0]))
        asked = asking(exercise.check.answer, exercise.name)
        names = asked.uses.reads & {name for x in exercise.solution for name in x.uses.binds}
        others = [x for x in self.lesson.steps if x.solves and x not in exercise.solution]
        unique = not any(names & step.uses.binds for step in others)
        binding = [x for x in self.steps if names & x.uses.binds and (unique or x.cell in own)]
        binding = [x for x in binding if x.text not in self._given]
        unchecked = []
        for step in binding[-1:]:
            end = max(i for i, each in enumerate(self.steps) if each.cell == step.cell) + 1
            if not any(step.cell == each.cell for _, each, _ in found):
                unchecked.append((end, replace(asked, cell=step.cell), asked.checks[0]))
        mine = sum(step.cell in own for _, step, _ in found)
        return [*found[:mine][: MOST_TRIES - 1], *unchecked, *found[mine:]][:MOST_TRIES]

    def pasted(self, exercise: Exercise) -> str:
        """Another exercise whose check stands in the place of this one's, or ""."""
        own, lesson = self.cells_of(exercise), self.lesson.exercises
        names = [check.name for step in self.steps if step.cell in own for check in step.checks]
        others = {x.name for x in lesson if not set(self.cells_of(x)) & set(own)}
        return "" if exercise.name in names else next((x for x in names if x in others), "")

    def cells_of(self, exercise: Exercise) -> Sequence[int]:
        """The cells under its heading. Ids change between releases, so they come second."""
        if exercise.heading:
            return under(exercise.heading, self._sections)
        return [i for i, cell in enumerate(self.cells) if cell.get("id") == exercise.cell_id != ""]

    def workings(
        self, exercise: Exercise, above: int, last: Step, check: Check
    ) -> Iterator[Working]:
        """With the lesson's code as the teacher wrote it; as the student left it; and with the
        teacher's solutions to earlier exercises."""
        theirs = [step for step in self.steps[:above] if step.cell != last.cell]
        cell = [step for step in self.steps[:above] if step.cell == last.cell]
        lesson = [step for step in exercise.before if not step.solves]
        below = self._from_below(above, [*lesson, *theirs, *cell])
        solved = [step for step in exercise.before if step not in exercise.solution]
        asked = asking(exercise.check.answer).uses.reads
        solved = [x for x in solved if not (x.solves and x.uses.binds & asked)]
        programs = [(lesson, _apart_from(lesson, theirs)), (lesson, theirs)]
        if exercise.solution:
            programs.append((solved, _apart_from(solved, theirs)))
        for i, (teachers, students) in enumerate(programs):
            beside = _beside(cell)
            steps = needed([*teachers, *students, *below, *cell, last], beside)
            written = [x for x in steps if x not in teachers and x.text not in self._given]
            helped = any(step.solves and step in teachers for step in steps)
            if i < 2 or helped:
                yield Working(tuple(steps), check, frozenset(beside), tuple(written), helped)

    def shown(self, working: Working) -> str:
        """What the student typed for this answer, less the check that came with the lesson."""
        cells = dict.fromkeys(step.cell for step in (*working.theirs, working.steps[-1]))
        text = "\n".join(source(self.cells[i]) for i in cells if i >= 0)
        given = {line for step in self.lesson.steps for line in step.code.splitlines()}
        lines = [
            x for x in text.splitlines() if x not in given or not re.match(r" *#|cg\.check", x)
        ]
        text = re.sub(r"(?m) *# (your answer here|ta réponse ici)$", "", "\n".join(lines))
        return re.sub(r"\n{3,}", "\n\n", text).strip("\n")

    def _from_below(self, above: int, earlier: list[Step]) -> list[Step]:
        """Cells can be run in any order, so a name that is set only further down counts too."""
        known = {name for step in earlier for name in step.uses.binds}
        exercises = {step.cell for step in self.steps if _checks(step)}
        return [
            step
            for step in self.steps[above + 1 :]
            if step.uses.binds - known and not step.replaces & known and step.cell not in exercises
        ]


def _apart_from(teachers: list[Step], students: list[Step]) -> list[Step]:
    """The student's steps that leave the teacher's names alone."""
    taken = {name for step in teachers for name in step.replaces}
    texts = {step.text for step in teachers}
    return [
        step
        for step in students
        if step.text not in texts and not taken & (step.uses.binds | step.uses.changes)
    ]


def _checks(step: Step) -> bool:
    return any(check.function == "check" for check in step.checks)


def _beside(cell: list[Step]) -> set[Step]:
    """The steps of the answer's cell that are run whether or not it needs them."""
    kept = set()
    aside: set[str] = set()
    for step in cell:
        if not step.fault and (_ASIDE.search(step.text) or step.uses.reads & aside):
            aside |= step.uses.binds
        elif step.fault or not (step.imports or _checks(step)):
            kept.add(step)
    return kept


def sections(cells: list[Cell]) -> list[tuple[str, range]]:
    """Each heading, with the cells from its own to the one before the next."""
    found = [(x[2], i) for i, cell in enumerate(cells) for x in headings(cell) if len(x[1]) <= 4]
    ends = [i for _, i in found[1:]] + [len(cells)]
    return [(text, range(i, max(end, i + 1))) for (text, i), end in zip(found, ends, strict=False)]


def under(heading: str, found: list[tuple[str, range]]) -> range:
    """The cells under this heading, though it may have been renumbered or lightly reworded."""

    def likeness(section: tuple[str, range]) -> float:
        if section[0].strip() == heading:
            return 2
        ours, theirs = (x[:200].casefold().partition(":")[2].strip() for x in (heading, section[0]))
        return SequenceMatcher(None, ours, theirs).ratio() if ours and theirs else 0

    best = max(found[:300], key=likeness, default=None)
    return best[1] if best and likeness(best) >= 0.85 else range(0)
