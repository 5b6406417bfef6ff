"""Which bot a hand-in enters, and the statements that make it. No code is run here."""

import ast
import re
from dataclasses import dataclass
from functools import cache

from cardgrid._files import shipped
from cardgrid.classroom.handins import HandIn
from cardgrid.i18n import say
from cardgrid.teaching.marking.known_lessons import lessons_in, released
from cardgrid.teaching.marking.steps import Step, asking, needed, steps_of
from cardgrid.teaching.quiz.marking import is_quiz

EXERCISES = "08b.bot", "08.bot"  # the first release asked for the bot in lesson 08
NAMES = ("challenger", "my_bot")
_EXPERT = re.compile(r"\b(expert|advise)\b")


@dataclass(frozen=True)
class Entry:
    bot: str  # what the student calls it
    steps: tuple[Step, ...]  # the last one gives it as the answer of a check

    @property
    def borrows(self) -> bool:
        """Does its code name the kit's expert or advice?"""
        return any(_EXPERT.search(step.text) for step in self.steps)


def entry_of(handin: HandIn, name: str | None) -> Entry:
    """The bot called `name`, or else lesson 08b's. A ValueError says why there is none."""
    steps = steps_of(handin.notebook["cells"])
    checked = [x.answer for step in steps for x in step.checks if x.name in EXERCISES]
    names = [name] if name else [*filter(str.isidentifier, checked[::-1]), *NAMES]
    if not name and not handin.lesson:  # in a lesson, `bot` is one of the kit's
        names.append("bot")
    untouched = []
    for each in dict.fromkeys(names):
        made = [step for step in steps if _defines(step, each)]
        while made and _is_as_given(made[-1]):  # the student's own may stand above it
            untouched.append(each)
            made.pop()
        if made and made[-1].fault:
            raise ValueError(made[-1].told())
        if made:
            kept = [x for x in steps if each not in x.uses.binds or x in made]
            program = needed([*kept, asking(each)])
            if broken := next((step for step in program if step.fault), None):
                raise ValueError(broken.told())
            return Entry(each, tuple(program))
    if untouched:
        raise ValueError(
            say(
                "No bot was written: the lesson’s code is unchanged ({names}).",
                names=", ".join(dict.fromkeys(untouched)),
            )
        )
    raise ValueError(
        say("It has no bot called {names}.", names=say(" or ").join([name] if name else NAMES))
    )


def is_another_lesson(handin: HandIn) -> bool:
    """Is it a quiz, or a copy of a lesson that asks for no bot?"""
    if is_quiz(handin.notebook):
        return True
    checks = {x.name for step in steps_of(handin.notebook["cells"]) for x in step.checks}
    return handin.lesson not in ("", "08b") and not checks & set(EXERCISES)


def _defines(step: Step, name: str) -> bool:
    return name in step.uses.binds or bool(step.fault and re.search(rf"def +{name}\b", step.text))


def _is_as_given(step: Step) -> bool:
    """Is it an exercise's blank, or a function that came with the lesson?"""
    if step.fault:
        return False
    match ast.parse(step.text).body:
        case [ast.FunctionDef(body=[ast.Return(ast.Constant(x)) | ast.Expr(ast.Constant(x))])]:
            return x is Ellipsis
    return step.text in _given()


@cache
def _given() -> set[str]:
    """The code of each lesson that asks for a bot, in each language and each edition."""
    lessons = [*lessons_in(shipped("notebooks")), *released()]
    steps = [step for each in lessons if each.names & set(EXERCISES) for step in each.steps]
    return {step.text for step in steps if not step.solves}
