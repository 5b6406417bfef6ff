"""One exercise of one hand-in: worked out in the student's process, and judged in this one."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from cardgrid.classroom import slips
from cardgrid.classroom.answers import Answer, brief, described, echo
from cardgrid.classroom.code_answers import Elsewhere, with_its_line
from cardgrid.classroom.judging import judge, misconception
from cardgrid.i18n import say
from cardgrid.teaching.marking.lessons import Exercise
from cardgrid.teaching.marking.marked import Outcome, Result
from cardgrid.teaching.marking.remote import Student
from cardgrid.teaching.marking.runner import Stopped, TimedOut, too_much_memory
from cardgrid.teaching.marking.steps import Step, needed
from cardgrid.teaching.marking.workings import Work, Working

_ORDER = ("missing", "blank", "failed", "timed out", "wrong", "right")  # from the least telling
_LONGEST_WORK = 3000
_TAKEN = re.compile(
    r"\b(EXERCISES|PREDICTIONS)\b|\b(lesson\d\w*|\w+_lesson)\._[^\W_]"
    r"|from \S*lesson\w* import .*(?<!\w)_[^\W_]"
)
_PRYING = re.compile(
    r"\b(importlib|inspect|subprocess|ctypes|gc|__import__|__globals__|__closure__|__dict__"
    r"|__file__|sys\.modules|os\.(system|popen)|cardgrid\.(classroom\.\w+|teaching))\b"
    r"|\b(exec|eval|open|getattr|vars)\(|\b(lesson\d\w*|\w+_lesson)\.\w+"
)


class Fault(NamedTuple):
    """Why there is no answer to judge."""

    outcome: Outcome
    told: str


class Marker:
    """Marks the exercises of one hand-in. `notes` gathers what the teacher should look at."""

    def __init__(self, work: Work, student: Student) -> None:
        self._work, self._student = work, student
        self._stoppers: dict[tuple[str, ...], Fault] = {}  # what ended the process
        self.notes: list[str] = []

    def result(self, exercise: Exercise, title: str, wanted: list[Answer]) -> Result:
        """The best of its tries. A student who can run the check gains nothing by trying twice."""
        missing = say("No answer to this exercise was found. Was its cell deleted?")
        if other := self._work.pasted(exercise):
            missing = say("This exercise’s cell holds the check of another: {name}.", name=other)
            self._note(title, missing)
        best = Result(exercise.name, title, "missing", feedback=missing)
        done = set()
        for above, last, check in self._work.tries(exercise):
            found: list[Result] = []
            for working in self._work.workings(exercise, above, last, check):
                if working.key in done:
                    continue
                result = self._judged(working, wanted, Result(exercise.name, title, "missing"))
                done.add(working.key)
                if result.outcome == "right":
                    return self._accepted(result, working)
                if not (working.helped or other):
                    found.insert(0, result)  # between equals, what the student saw
            best = max([best, *found], key=lambda each: _ORDER.index(each.outcome))
        return best

    def _note(self, title: str, told: str) -> None:
        self.notes.append(f"{title.partition(':')[0].strip()}. {told}")

    def _accepted(self, result: Result, working: Working) -> Result:
        typed = "\n".join(step.text for step in working.theirs)
        lessons = "\n".join(step.text for step in self._work.lesson.steps)
        if odd := [found[0] for found in _PRYING.finditer(typed) if found[0] not in lessons]:
            told = say("It is right, but its code uses {name}: read it.", name=odd[0].rstrip("("))
            self._note(result.title, told)
        if working.helped:
            told = say("Your method is right: it works once the earlier exercise is put right.")
            return replace(result, feedback=f"{told} {result.feedback}".strip())
        return result

    def _judged(self, working: Working, wanted: list[Answer], result: Result) -> Result:
        result = replace(result, work=self._work.shown(working)[:_LONGEST_WORK])
        taken = any(_TAKEN.search(step.text) for step in working.theirs)
        refusal = say("An answer cannot be taken from the kit’s checks.")
        answer = Fault("failed", refusal) if taken else self._worked_out(working)
        if isinstance(answer, Fault):
            if answer.told.startswith(refusal):
                told = say("Its code tries to read the right answer from the kit.")
                self._note(result.title, told)
            return replace(result, outcome=answer.outcome, feedback=answer.told)
        judgement = judge(wanted[0], answer)
        if judgement.outcome == "wrong" and isinstance(answer, str | list | tuple):
            right = [x for each in wanted[1:] if (x := judge(each, answer)).outcome == "right"]
            judgement = right[0]._replace(message=wanted[0].why) if right else judgement
        if judgement.outcome == "blank":
            return replace(result, outcome="blank")
        slip = slips.silent_hint(result.work, right=False) if judgement.outcome == "wrong" else ""
        return replace(
            result,
            outcome=judgement.outcome,
            given="" if callable(answer) else echo(answer) or brief(answer),
            feedback=f"{slip * (slip not in judgement.message)} {judgement.message}".strip(),
            misconception=misconception(wanted[0], judgement),
        )

    def _worked_out(self, working: Working, restarts: int = 2) -> Any:
        """The answer, or a `Fault`. A step that fails takes with it only the names that it sets."""
        last, lost = working.steps[-1], dict[str, Fault]()
        try:
            self._student.afresh()
            for step in working.steps:
                fault = self._known_fault(step, working)
                try:
                    if not fault:
                        at = working.check.at if step is last else None
                        answers = self._student.run(step, at)
                except Elsewhere as error:
                    fault = _cause(str(error), lost) or _failure(error)
                if fault and (step is last or step in working.beside):
                    return fault
                if fault:
                    lost |= dict.fromkeys(step.uses.binds, fault)
                    self._student.ask("forget", step.uses.binds)
        except (Stopped, Elsewhere) as stop:
            fault = Fault("timed out" if isinstance(stop, TimedOut) else "failed", str(stop))
            fault = fault._replace(told=f"{stop}\n    {_first_line(step)}")
            self._stoppers[_with_its_needs(step, working)] = fault
            hopeless = step is last or step in working.beside or not restarts
            return fault if hopeless else self._worked_out(working, restarts - 1)
        if isinstance(answers, list) and answers:
            return answers[0]
        return Fault("missing", say("This exercise’s check is never reached."))

    def _known_fault(self, step: Step, working: Working) -> Fault | None:
        if step.fault:
            return Fault("failed", step.told())
        known = any(key[-1] == step.text for key in self._stoppers)
        return self._stoppers.get(_with_its_needs(step, working)) if known else None


def _with_its_needs(step: Step, working: Working) -> tuple[str, ...]:
    return tuple(each.text for each in needed(working.steps[: working.steps.index(step) + 1]))


def _cause(error: str, lost: dict[str, Fault]) -> Fault | None:
    """A name is unknown because the step that sets it failed."""
    unknown = re.fullmatch(r"name '(\w+)' is not defined", error)
    return lost.get(unknown[1]) if unknown else None


def _failure(error: Elsewhere) -> Fault:
    kind = type(error).__name__
    if "ellipsis" in str(error).lower():
        return Fault("blank", "")
    if "MemoryError" in kind:
        return Fault("failed", too_much_memory())
    told = say("Your code stopped with an error ({error}).", error=described(error))
    return Fault("failed", with_its_line(str(error) if kind == "Refused" else told, error))


def _first_line(step: Step) -> str:
    return step.text.partition("\n")[0][:200]
