"""`cg.practice`: the quizzes' kinds of question, without end and with hints."""

import os
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardgrid.classroom.quiz_drawing import Kind, draw, kinds_of, kit_lessons
from cardgrid.classroom.quiz_questions import (
    answer_text,
    as_html,
    how_to_answer,
    how_to_type,
    judged,
)
from cardgrid.classroom.text_and_tables import note
from cardgrid.classroom.widget_scripts import script
from cardgrid.display.plotly_json import COLOURS
from cardgrid.i18n import language, say, say_as, speaking
from cardgrid.widgets.pictured import Pictured


class Practice(Pictured, anywidget.AnyWidget):  # type: ignore[misc]
    """The kinds come in turn. One whose solution was needed comes again at once."""

    _esm = script("practice.js")
    _css = "".join(
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("classroom.css", "practice.css")
    )
    _labels = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, kinds: list[Kind]) -> None:
        self._kinds, self._language = kinds, language()
        self._turn = self._asked = self._tried = self._unaided = 0
        labels = {
            "answer": say("Your answer"),
            "check": say("Check"),
            "hint": say_as("practice", "Hint"),
            "solve": say("Show the solution"),
            "next": say("Next question"),
            "help": f"{how_to_answer()} {how_to_type()}",
        }
        super().__init__(_labels=labels)
        self._ask()
        self.on_msg(self._hear)

    @property
    def _kind(self) -> Kind:
        return self._kinds[self._turn % len(self._kinds)]

    def _ask(self) -> None:
        self._question = draw(self._kind, os.urandom(16))
        self._asked += 1
        self._begun = self._again = False
        self._show()

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        action, question = message.get("do"), self._question
        if message.get("number", self._asked) != self._asked:  # the second half of a double click
            return
        with speaking(self._language):
            if action == "next":
                self._turn += not self._again
                self._ask()
            elif self._scene["done"]:
                return
            elif action == "check":
                self._check(str(message.get("typed", "")))
            elif action == "hint":
                self._count()
                hint = question.hint or say("Read the question again, and check each step.")
                self._show(say("Hint."), hint)
            elif action == "solve":
                self._count()
                self._again = True
                heading = say("Answer: {answer}.", answer=answer_text(question.answer))
                self._show(heading, question.working, done=True)

    def _check(self, typed: str) -> None:
        question = self._question
        reply = judged(question, typed)
        if reply.outcome == "right":
            self._count(right=True)
            heading = say("Right: {answer}.", answer=answer_text(question.answer))
            self._show(f"✓ {heading}", question.working, done=True)
        elif reply.outcome == "wrong":
            self._count()
            self._show("✗ " + say("Not yet."), reply.message)
        else:
            self._show("", reply.message or say("Type your answer first."))

    def _count(self, *, right: bool = False) -> None:
        """Only the first thing done with a question counts."""
        if not self._begun:
            self._begun = True
            self._tried += 1
            self._unaided += right

    def _show(self, said: str = "", why: str = "", *, done: bool = False) -> None:
        score = say("Right first time: {right} of {tried}", right=self._unaided, tried=self._tried)
        self._scene = {
            "number": self._asked,
            "title": self._kind.title,
            "question": as_html(self._question),
            "said": said,
            "why": why,
            "done": done,
            "score": score if self._tried else "",
        }

    def _rehearsal(self) -> list[dict[str, Any]]:
        return [{"do": action, "typed": "1"} for action in ("check", "hint", "solve", "next")]

    def __repr__(self) -> str:
        """The same at every run, as a lesson's saved output must be."""
        return say("Practice: {topics}", topics=" · ".join(kind.title for kind in self._kinds))

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        data, _ = super()._repr_mimebundle_(**kwargs)
        words = f"<b>{escape(repr(self))}</b><br>{escape(say('Run this cell to get a question.'))}"
        return {**data, "text/plain": repr(self), "text/html": note(words, COLOURS[0])}


def practice(*lessons: str | int) -> Practice:
    """Questions like those of a quiz, as many as you want, with hints and solutions.

    Args:
        lessons: lessons such as "03", or single kinds of question such as "03.binomial".
            With none, the questions come from the whole course.

    >>> import cardgrid as cg
    >>> cg.practice("08")
    Practice: A standard error · A confidence interval · How many rounds?
    """
    named = [each for x in lessons for each in (x if isinstance(x, list | tuple) else [x])]
    return Practice(kinds_of(named or kit_lessons()))
