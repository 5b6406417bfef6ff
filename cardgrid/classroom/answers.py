"""The kinds of answer that an exercise can ask for, and how each is judged.

Every kind takes `wrong`, which maps each usual wrong answer to its hint; `hint`, for any other
wrong answer; and `why`, said once the answer is right. The kinds that run a student's code are
in `code_answers.py`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from itertools import product
from numbers import Rational, Real
from typing import Any

from cardgrid.classroom.numerals import Numeral, readings
from cardgrid.classroom.slips import comma_hint
from cardgrid.display.plotly_json import decimals
from cardgrid.i18n import customs, number, say

_SYNONYMS = {"true": "yes", "oui": "yes", "vrai": "yes", "false": "no", "non": "no", "faux": "no"}


class Unanswered(Exception):
    """The student has left a `...` in place."""


class Usual(str):
    """What a usual wrong answer is told. `entry` is that answer's place in `wrong`, from 0."""

    entry: int


@dataclass
class Answer:
    _: KW_ONLY
    wrong: Mapping[Any, str] = field(default_factory=dict)
    hint: str = ""
    why: str = ""

    def _fault(self, given: Any) -> str | None:
        """What to tell the student, or None if `given` is right."""
        raise NotImplementedError

    def _shown(self, given: Any) -> str:
        """What the tick writes for a `given` that is right."""
        return echo(given)

    def _remark(self, given: Any) -> str:
        """What the tick adds about it."""
        return ""

    def _usual(self, entry: int, before: str = "") -> Usual:
        told = Usual(before + list(self.wrong.values())[entry])
        told.entry = entry
        return told

    def _otherwise(self) -> str:
        return self.hint or say("Read the question again, and check each step.")


@dataclass
class Number(Answer):
    """A number: exact, or else rounded or cut at its last digit.

    Args:
        right: the answer.
        digits: the fewest significant digits that a rounded answer may have.
        within: for an estimate, how far from `right` it may lie.
        also: what else honest work gives, if the question's own figures are rounded.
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
    also: Collection[Any] = ()

    def _fault(self, given: Any) -> str | None:
        numerals = readings(given)
        if not numerals:
            if isinstance(given, tuple) and len(given) > 1 and all(map(readings, given)):
                return comma_hint()
            return say(
                'This needs one number, such as 0.25, 1/4 or "25%", and you gave {given}.',
                given=brief(given),
            )
        if isinstance(given, Real) and not isinstance(given, Rational):
            numerals.append(numerals[0].padded(self.digits))
        faults = [self._fault_in(numeral) for numeral in numerals]
        return None if None in faults else faults[0]

    def _fault_in(self, given: Numeral) -> str | None:
        right = _exact(self.right)
        goals = [right, *map(_exact, self.also)]
        if abs(given.value - right) <= self.within or any(map(given.equals, goals)):
            return None
        usual = {_exact(value): entry for entry, value in enumerate(self.wrong)}
        met = [value for value in usual if value != right and self._resembles(given, value)]
        nearest = min(met, key=lambda value: abs(given.value - value), default=None)
        short = any(map(given.shortens, goals))
        if nearest is not None and (given.equals(nearest) or not short):
            return self._usual(usual[nearest])
        if short and given.digits >= self.digits and (nearest is None or not given.rounds(nearest)):
            return None
        if self.also and given.computed and any(map(given.drifts, goals)):
            return None
        if short and given.value:
            return say(
                "You are close, but that is rounded too far. Give more digits, or a fraction."
            )
        if not self.within and any(map(given.nears, goals)):
            if given.unit < 1:
                return _near_miss()
            return say("Close: check your last digit.") + " " + self._otherwise()
        if 0 < right < 1 and self._resembles(Numeral(given.value / 100, given.unit / 100), right):
            return say(
                'Is that a percentage? Then put it in quotes with its sign, like "12.5%", or '
                "divide it by 100."
            )
        return self._otherwise()

    def _resembles(self, given: Numeral, value: Fraction) -> bool:
        """Near enough to `value` to deserve its hint. This never makes an answer right."""
        if abs(given.value - value) <= self.within or given.equals(value):
            return True
        adrift = given.drifts(value) and not given.drifts(_exact(self.right))
        return given.digits >= self.digits and (given.shortens(value) or adrift)

    def _shown(self, given: Any) -> str:
        """The true value, in the student's own words only if they say just that."""
        right = _exact(self.right)
        if isinstance(given, str):
            if any(numeral.equals(right) for numeral in readings(given)):
                return echo(given)
            if given.strip().endswith("%"):
                return echo(100 * right) + customs().percent_sign
        return echo(right)

    def _remark(self, given: Any) -> str:
        right = _exact(self.right)
        if echo(given) == echo(right) or any(one.shortens(right) for one in readings(given)):
            return ""
        return say("Your {given} is close enough.", given=echo(given))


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
        if usual := [i for i, value in enumerate(self.wrong) if _key(value) == key]:
            return self._usual(usual[0])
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
        given = _split(given)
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
        if usual := [i for i, value in enumerate(self.wrong) if self._matches(items, value)]:
            return self._usual(usual[0])
        if Counter(map(_key, items)) == Counter(map(_key, right)):
            return say("Those are the right ones, in the wrong order.")
        if self._matches(items, right, _nearly):
            return _near_miss()
        return self._otherwise()

    def _shown(self, given: Any) -> str:
        items, right = _split(given), list(self.right)
        if not isinstance(items, list | tuple):
            return ""
        if not self.ordered:
            right = [next((one for one in right if _same(item, one)), item) for item in items]
        pairs = zip(items, right, strict=False)
        return echo([Number(one)._shown(item) if readings(one) else item for item, one in pairs])

    def _matches(self, items: list[Any], wanted: Iterable[Any], same: Any = None) -> bool:
        wanted = list(wanted)
        if not self.ordered:
            items, wanted = sorted(items, key=_rank), sorted(wanted, key=_rank)
        return len(items) == len(wanted) and all(map(same or _same, items, wanted))


def brief(value: object, most: int = 60) -> str:
    text = " ".join(repr(value.item() if getattr(value, "shape", None) == () else value).split())  # type: ignore[attr-defined]
    return text if len(text) <= most else text[: most - 1] + "…"


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error!s:.600}"


def echo(answer: Any) -> str:
    """A short answer, written back: the answer key shows it."""
    if isinstance(answer, str):
        return answer.strip()[:60]
    if isinstance(answer, bool):
        return brief(answer)
    if isinstance(answer, list | tuple) and len(answer) <= 15:
        items = [echo(item) for item in answer]
        return say("; ").join(items) if all(items) else ""
    if (numerals := readings(answer)) and abs(numerals[0].value) < 10**15:
        value = float(numerals[0].value)
        return number(value * (1 + 2**-52), decimals(value, 4))  # a half goes up, as at school
    return ""


def _near_miss() -> str:
    return say(
        "Very close: check your last digit. If you rounded along the way, round only at the end."
    )


def _split(given: Any) -> Any:
    """A list that was written as text, as a list."""
    if not isinstance(given, str):
        return given
    return re.split(";" if ";" in given else ",", given.strip("[]() "))


def _nearly(given: Any, right: Any) -> bool:
    if _same(given, right):
        return True
    pairs = product(readings(given), readings(right))
    return any(mine.unit < 1 and mine.nears(true.value) for mine, true in pairs)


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
