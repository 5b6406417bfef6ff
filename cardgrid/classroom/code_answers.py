"""The kinds of answer that run a student's code, which may raise or never end."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

from cardgrid._own_lines import own_lines
from cardgrid._watchdog import Endless, Watchdog
from cardgrid.classroom.answers import Answer, Unanswered, _same, brief, described
from cardgrid.classroom.slips import error_hint
from cardgrid.i18n import say


class Failed(Exception):
    """The student's code raised. The text is what to tell them."""


class Unfinished(Exception):
    """The student's code had to be stopped. The text is what to tell them."""


class Elsewhere(Exception):
    """Stands for an error in a student's own process. `where` holds a hint and their line."""

    where = ""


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
        with Watchdog(given):
            for case in cases:
                try:
                    results.append(given(*deepcopy(case)))
                except Endless as stop:
                    raise _unfinished(_call(given, case), stop) from None
                except (Exception, SystemExit) as error:
                    raise Failed(_failure(_call(given, case), error)) from None
        if all(result is ... for result in results):
            raise Unanswered
        miss = _first_miss(self.right, cases, results)
        if miss is None:
            return None
        call = _call(given, cases[miss])
        if results[miss] is None:
            return say("{call} gave nothing back. Is a return missing?", call=call)
        usual = [i for i, f in enumerate(self.wrong) if _first_miss(f, cases, results) is None]
        found = say("{call} gave {result}.", call=call, result=brief(results[miss]))
        return self._usual(usual[0], f"{found} ") if usual else f"{found} {self._otherwise()}"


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
        try:
            with Watchdog(given):
                return self.judge(given)
        except Endless as stop:
            raise _unfinished(_call(given, stop.args), stop) from None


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


def _failure(call: str, error: BaseException) -> str:
    if isinstance(error, RecursionError):
        what = say(
            "{call} did not finish: a function calls itself without end. When should it stop?",
            call=call,
        )
    else:
        what = say("{call} stopped with an error ({error}).", call=call, error=described(error))
    return with_its_line(what, error)


def _unfinished(call: str, stop: Endless) -> Unfinished:
    what = say(
        "{call} did not finish, so it was stopped. "
        "Does each turn of your loop bring it nearer to its end?",
        call=call,
    )
    return Unfinished(with_its_line(what, stop))


def with_its_line(what: str, error: BaseException) -> str:
    """`what`, then a hint if the error is a usual slip, then the student's line that raised it."""
    if isinstance(error, Elsewhere):
        return f"{what} {error.where}".replace(" \n", "\n").strip()
    lines = own_lines(error)
    if not lines:
        return what
    return f"{what} {error_hint(error, lines[-1].text)}".strip() + f"\n    {lines[-1]}"
