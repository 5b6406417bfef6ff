"""The kinds of answer that an exercise can ask for, and how each is judged.

Every kind takes `wrong`, which maps each usual wrong answer to its hint; `hint`, for any other
wrong answer; and `why`, said once the answer is right.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from inspect import signature
from typing import Any

from cardgrid.classroom.numerals import Numeral, readings
from cardgrid.i18n import say

_SYNONYMS = {"true": "yes", "oui": "yes", "vrai": "yes", "false": "no", "non": "no", "faux": "no"}


class Unanswered(Exception):
    """The student has left a `...` in place."""


@dataclass
class Answer:
    _: KW_ONLY
    wrong: Mapping[Any, str] = field(default_factory=dict)
    hint: str = ""
    why: str = ""

    def _fault(self, given: Any) -> str | None:
        """What to tell the student, or None if `given` is right."""
        raise NotImplementedError

    def _otherwise(self) -> str:
        return self.hint or say("Read the question again, and check each step.")


@dataclass
class Number(Answer):
    """A number: exact, or rounded.

    Args:
        right: the answer.
        digits: the fewest significant digits that a rounded answer may have.
        within: for an estimate, how far from `right` it may lie.
        wrong: each usual wrong answer, with its hint.
        hint: what any other wrong answer is told.
        why: what is said once the answer is right.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Number, exercise
    >>> @exercise("demo.six")
    ... def _six():
    ...     return Number(1 / 6, wrong={6: "A chance is at most 1."})
    >>> cg.check("demo.six", 6)
    ✗ Not yet. A chance is at most 1.
    """

    right: Any
    _: KW_ONLY
    digits: int = 2
    within: float = 0

    def _fault(self, given: Any) -> str | None:
        numerals = readings(given)
        if not numerals:
            comma = isinstance(given, tuple) and [type(part) for part in given] == [int, int]
            return (
                say(
                    "Python reads a comma as two numbers. "
                    'Write a point, like 0.25, or use quotes, like "0,25".'
                )
                if comma
                else say(
                    'This needs one number, such as 0.25, 1/4 or "25%", and you gave {given}.',
                    given=brief(given),
                )
            )
        if isinstance(given, float):  # Python forgets the last zero of 0.30
            numerals.append(Numeral(numerals[0].value, numerals[0].unit / 10))
        faults = [self._fault_in(numeral) for numeral in numerals]
        return None if None in faults else faults[0]

    def _fault_in(self, given: Numeral) -> str | None:
        right = _exact(self.right)
        gap = abs(given.value - right)
        if gap <= self.within or Numeral(given.value).rounds(right):
            return None
        usual = {_exact(value): hint for value, hint in self.wrong.items()}
        met = [value for value in usual if value != right and self._close(given, value)]
        nearest = min(met, key=lambda value: abs(given.value - value), default=None)
        if nearest is not None and (given.value == nearest or not given.rounds(right)):
            return usual[nearest]
        if self._close(given, right) and (nearest is None or not given.rounds(nearest)):
            return None
        if given.value and given.rounds(right):
            return say(
                "You are close, but that is rounded too far. Give more digits, or a fraction."
            )
        if 0 < right < 1 and self._close(Numeral(given.value / 100, given.unit / 100), right):
            return say(
                'Is that a percentage? Then put it in quotes with its sign, like "12.5%", or '
                "divide it by 100."
            )
        return self._otherwise()

    def _close(self, given: Numeral, value: Fraction) -> bool:
        """Rounded from `value` and not too far, or adrift only in the fourth digit or so."""
        gap = abs(given.value - value)
        if gap <= self.within:
            return True
        if given.digits < self.digits:
            return False
        if value.denominator == 1:
            return given.rounds(value)
        slack = abs(value) / 10 ** max(3, self.digits) if 0 < given.unit < 1 else 0
        cut_short = given.digits > self.digits and gap < given.unit
        return given.rounds(value) or cut_short or gap <= slack


@dataclass
class OneOf(Answer):
    """A word, a move, a cell or a yes or no, in any letter case.

    Args:
        right: the answer, or a set of right ones.
        options: the choices, which any other answer is told.
        wrong: each usual wrong answer, with its hint.
        hint: what any other wrong answer is told.
        why: what is said once the answer is right.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import OneOf, exercise
    >>> @exercise("demo.move")
    ... def _move():
    ...     return OneOf("draw", options=["draw", "take"])
    >>> cg.check("demo.move", "Draw")
    ✓ Right: Draw.
    """

    right: Any
    _: KW_ONLY
    options: Iterable[Any] = ()

    def _fault(self, given: Any) -> str | None:
        rights = self.right if isinstance(self.right, set | frozenset | list) else [self.right]
        key = _key(given)
        if key in map(_key, rights):
            return None
        if usual := [hint for value, hint in self.wrong.items() if _key(value) == key]:
            return usual[0]
        options = list(self.options)
        if options and key not in map(_key, options):
            return say(
                "Answer with one of these: {options}.", options=", ".join(map(repr, options))
            )
        if not isinstance(given, str | int) and all(isinstance(one, str) for one in rights):
            return say("This needs some text, in quotes, and you gave {given}.", given=brief(given))
        return self._otherwise()


@dataclass
class ListOf(Answer):
    """Several numbers, words or moves.

    Args:
        right: the items.
        ordered: whether their order counts.
        wrong: each usual wrong answer as a tuple, with its hint.
        hint: what any other wrong answer is told.
        why: what is said once the answer is right.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import ListOf, exercise
    >>> @exercise("demo.ends")
    ... def _ends():
    ...     return ListOf([-2, 12], ordered=False)
    >>> cg.check("demo.ends", [12, -2])
    ✓ Right: 12; −2.
    """

    right: Iterable[Any]
    _: KW_ONLY
    ordered: bool = True

    def _fault(self, given: Any) -> str | None:
        if isinstance(given, str):
            given = re.split(";" if ";" in given else ",", given.strip("[]() "))
        if not isinstance(given, Iterable) or isinstance(given, Mapping):
            return say(
                "This needs a list, in square brackets with commas between, and you gave {given}.",
                given=brief(given),
            )
        items, right = (
            [item for _, item in zip(range(10_000), given, strict=False)],
            list(self.right),
        )
        if any(item is ... for item in items):
            raise Unanswered
        if self._matches(items, right):
            return None
        if usual := [hint for value, hint in self.wrong.items() if self._matches(items, value)]:
            return usual[0]
        if Counter(map(_key, items)) == Counter(map(_key, right)):
            return say("Those are the right ones, in the wrong order.")
        return self._otherwise()

    def _matches(self, items: list[Any], wanted: Iterable[Any]) -> bool:
        wanted = list(wanted)
        if not self.ordered:
            items, wanted = sorted(items, key=_rank), sorted(wanted, key=_rank)
        return len(items) == len(wanted) and all(map(_same, items, wanted))


@dataclass
class Function(Answer):
    """A function that must agree with a right one on some cases.

    Args:
        right: a function that is right. Where it returns a set, any member will do.
        cases: what to try: each an argument, or a tuple of them.
        wrong: each usual wrong answer as a function, with its hint.
        hint: what any other wrong answer is told.
        why: what is said once the answer is right.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Function, exercise
    >>> @exercise("demo.twice")
    ... def _twice():
    ...     return Function(lambda x: 2 * x, [2, 3], hint="Double it.")
    >>> cg.check("demo.twice", lambda x: x * x)
    ✗ Not yet. f(3) gave 9. Double it.
    """

    right: Callable[..., Any]
    cases: Iterable[Any]

    def _fault(self, given: Any) -> str | None:
        cases = [case if type(case) is tuple else (case,) for case in self.cases]
        if not callable(given):
            return say(
                "This needs a function, and you gave {given}. "
                "Give its name alone, with no brackets after it.",
                given=brief(given),
            )
        if not _accepts(given, cases[0]):
            return say(
                "Your function must take {count} argument(s). Look at its def line.",
                count=len(cases[0]),
            )
        results = []
        for case in cases:
            try:
                results.append(given(*deepcopy(case)))
            except Exception as error:
                return say(
                    "{call} stopped with an error ({error}). Try that call in a cell of its own.",
                    call=_call(given, case),
                    error=described(error),
                )
        if all(result is ... for result in results):
            raise Unanswered
        miss = _first_miss(self.right, cases, results)
        if miss is None:
            return None
        call = _call(given, cases[miss])
        if results[miss] is None:
            return say("{call} gave nothing back. Is a return missing?", call=call)
        usual = [h for f, h in self.wrong.items() if _first_miss(f, cases, results) is None]
        found = say("{call} gave {result}.", call=call, result=brief(results[miss]))
        return f"{found} {usual[0] if usual else self._otherwise()}"


@dataclass
class Judged(Answer):
    """Any other kind of answer, judged by a function of your own.

    Args:
        judge: takes the answer, and returns a hint, or None if it is right.
        wrong: not used, since `judge` gives the hints.
        hint: what is added if `judge` raises an error.
        why: what is said once the answer is right.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Judged, exercise
    >>> @exercise("demo.even")
    ... def _even():
    ...     return Judged(lambda n: "That is odd." if n % 2 else None)
    >>> cg.check("demo.even", 7)
    ✗ Not yet. That is odd.
    """

    judge: Callable[[Any], str | None]

    def _fault(self, given: Any) -> str | None:
        return self.judge(given)


def brief(value: object, most: int = 60) -> str:
    text = " ".join(repr(value.item() if getattr(value, "shape", None) == () else value).split())  # type: ignore[attr-defined]
    return text if len(text) <= most else text[: most - 1] + "…"


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {error!s:.600}"


def _exact(value: object) -> Fraction:
    numerals = readings(value)
    if not numerals:
        raise ValueError(
            say(
                "The exercise is faulty: its answers must be numbers, and one is {given}.",
                given=brief(value),
            )
        )
    return numerals[0].value


def _key(value: object) -> str:
    """What is left of an answer without its case, accents, spaces and spelling of numbers."""
    if numerals := readings(value):
        return str(numerals[0].value)
    letters = unicodedata.normalize("NFKD", str(value).casefold())
    text = "".join(c for c in letters if not (c.isspace() or unicodedata.combining(c)))
    return _SYNONYMS.get(text.strip("'\".!"), text.strip("'\".!"))


def _rank(value: object) -> tuple[Fraction, str]:
    numerals = readings(value)
    return (numerals[0].value, "") if numerals else (Fraction(0), _key(value))


def _same(given: Any, right: Any) -> bool:
    if isinstance(right, set | frozenset) and not isinstance(given, set | frozenset):
        return any(_same(given, one) for one in right)
    if isinstance(right, Mapping):
        return isinstance(given, Mapping) and all(
            _same(given.get(key, 0), right.get(key, 0)) for key in {*given, *right}
        )
    if readings(right):
        return Number(right, digits=3)._fault(given) is None
    if isinstance(right, Iterable) and not isinstance(right, str):
        ordered = not isinstance(right, set | frozenset)
        return ListOf(right, ordered=ordered)._fault(given) is None
    return _key(given) == _key(right)


def _accepts(function: Callable[..., Any], case: tuple[Any, ...]) -> bool:
    try:
        signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def _first_miss(
    function: Callable[..., Any], cases: list[tuple[Any, ...]], results: list[Any]
) -> int | None:
    pairs = enumerate(zip(cases, results, strict=True))
    return next((i for i, (case, got) in pairs if not _same(got, function(*deepcopy(case)))), None)


def _call(function: object, case: tuple[Any, ...]) -> str:
    name = getattr(function, "__name__", "f").replace("<lambda>", "f")
    return f"{name}({', '.join(brief(argument, 600) for argument in case)})"
