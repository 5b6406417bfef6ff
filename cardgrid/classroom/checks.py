"""`cg.check`: is this answer right, and if not, what might help?"""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from cardgrid.classroom.answers import Answer, Unanswered, brief, described
from cardgrid.classroom.attempts import try_metadata
from cardgrid.classroom.numerals import readings
from cardgrid.classroom.registry import Registry
from cardgrid.classroom.text_and_tables import note
from cardgrid.display.plotly_json import COLOURS, GREY, decimals
from cardgrid.i18n import number, say

EXERCISES: Registry[Answer] = Registry()

RIGHT, WRONG, BLANK = "✓", "✗", "…"
_COLOURS = {RIGHT: COLOURS[2], WRONG: COLOURS[1], BLANK: GREY}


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
        words = f"<b>{self._sign} {escape(self._heading)}</b> {escape(self._message)}"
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
    ✓ Right: 10%. When outcomes cannot happen together, their chances add.
    >>> bool(cg.check("02.negative", 2 / 15))
    False
    """
    wanted = EXERCISES.make(name)
    try:
        if answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...")):
            raise Unanswered
        fault = wanted._fault(answer)
    except Exception as error:
        if isinstance(error, Unanswered) or "ellipsis" in str(error).lower():
            return Verdict(
                BLANK,
                say("Your turn."),
                say(
                    "Put your answer in place of the three dots, then run the cell again "
                    "(Shift+Enter)."
                ),
            )
        fault = (
            say("That answer could not be tried ({error}).", error=described(error))
            + " "
            + wanted.hint
        ).strip()
    tried = name, echo(answer)
    if fault is not None:
        return Verdict(WRONG, say("Not yet."), fault, tried)
    said = echo(answer)
    return Verdict(
        RIGHT, say("Right: {answer}.", answer=said) if said else say("Right."), wanted.why, tried
    )


def echo(answer: Any) -> str:
    """A short answer, written back: the answer key shows it."""
    if isinstance(answer, str):
        return answer.strip()[:60]
    if isinstance(answer, bool):
        return brief(answer)
    if isinstance(answer, list | tuple) and len(answer) <= 15:
        items = [echo(item) for item in answer]
        return "; ".join(items) if all(items) else ""
    if (numerals := readings(answer)) and abs(numerals[0].value) < 10**15:
        value = float(numerals[0].value)
        return number(value, decimals(value, 4))
    return ""
