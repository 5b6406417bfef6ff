"""`cg.check`: is this answer right, and if not, what might help?"""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from cardgrid.classroom import slips
from cardgrid.classroom.answers import Answer, echo
from cardgrid.classroom.attempts import try_metadata
from cardgrid.classroom.judging import judge
from cardgrid.classroom.registry import Registry
from cardgrid.classroom.text_and_tables import note
from cardgrid.display.plotly_json import COLOURS, GREY
from cardgrid.i18n import say

EXERCISES: Registry[Answer] = Registry()

RIGHT, WRONG, BLANK = "✓", "✗", "…"
_COLOURS = {RIGHT: COLOURS[2], WRONG: COLOURS[1], BLANK: GREY}
_CODE = '<pre style="margin:6px 0;white-space:pre-wrap;background:none">{}</pre>'


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check says. It is true if the answer is right."""

    _sign: str
    _heading: str
    _message: str
    _tried: tuple[str, str] | None = None  # the exercise and the answer given, unless it is blank

    def __bool__(self) -> bool:
        return self._sign == RIGHT

    def __repr__(self) -> str:
        return f"{self._sign} {self._heading} {self._message}".strip()

    def _repr_html_(self) -> str:
        first, *more = self._message.split("\n")
        words = f"<b>{self._sign} {escape(self._heading)}</b> {escape(first)}"
        for line in filter(None, more):
            block = _CODE if line.startswith(("    ", "position = ")) else "<div>{}</div>"
            words += block.format(escape(line.strip()))
        return note(words, _COLOURS[self._sign])

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, try_metadata(*self._tried, right=bool(self)) if self._tried else {}


def exercise(name: str) -> Callable[[Callable[[], Answer]], Callable[[], Answer]]:
    """Mark a function that returns an exercise's answer, such as a `Number`.

    Args:
        name: a lesson, a dot and a word. `cg.check` looks for "dice.six" in `dice_lesson.py`.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Number, exercise
    >>> @exercise("demo.faces")
    ... def _faces():
    ...     return Number(6)
    >>> cg.check("demo.faces", 6)
    ✓ Right: 6.
    """
    return EXERCISES.named(name)


def check(name: str, answer: Any = ...) -> Verdict:
    """Check an answer to an exercise. A wrong one gets a hint.

    Args:
        name: the exercise, such as "02.negative".
        answer: your answer. Three dots stand for none yet.

    >>> import cardgrid as cg
    >>> cg.check("02.negative", "10%")
    ✓ Right: 10%. When outcomes cannot happen together, their probabilities add.
    >>> bool(cg.check("02.negative", 2 / 15))
    False
    """
    outcome, message, shown = judge(EXERCISES.make(name), answer)
    if outcome == "blank":
        return Verdict(BLANK, say("Your turn."), message)
    slip = slips.silent_hint(slips.RUNNING.code, right=outcome == "right")
    if slip not in message:
        message = f"{slip} {message}".strip()
    tried = name, echo(answer)
    if outcome != "right":
        return Verdict(WRONG, say("Not yet."), message, tried)
    heading = say("Right: {answer}.", answer=shown) if shown else say("Right.")
    return Verdict(RIGHT, heading, message, tried)
