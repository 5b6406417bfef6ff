"""In the teacher's process: a student's values, as plain data or as stand-ins that call across."""

import ast
import builtins
import json
import pickle
import re
import threading
from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from inspect import Parameter, Signature
from time import monotonic
from typing import Any

from cardgrid import bots
from cardgrid._watchdog import SECONDS, Endless
from cardgrid.classroom.code_answers import Elsewhere
from cardgrid.engine.position import Position
from cardgrid.i18n import say
from cardgrid.teaching.marking.plain_data import decoded
from cardgrid.teaching.marking.runner import Died, Runner, Stopped, TimedOut, too_long
from cardgrid.teaching.marking.steps import Step

_IN_ALL = 3  # all the statements and calls of one answer may take so many times what one may
_COMPILED = re.compile(r"\b(simulate|compare|league|advise|review|solitaire)\(")
_SERVE = "cardgrid.teaching.marking.student_side:serve"


class Student:
    """One hand-in's process. It starts when it is first needed, and again if it was stopped."""

    def __init__(self, files: Mapping[str, bytes], seconds: float, stop: threading.Event) -> None:
        self._files, self.seconds, self._stop = files, seconds, stop
        self._runner: Runner | None = None
        self._rules: object = None  # those of the last position that was sent

    def afresh(self) -> None:
        if self._stop.is_set():
            raise CancelledError
        self._rules = None
        if self._runner:
            with suppress(Stopped, Elsewhere):
                self._began = monotonic(), self._runner.used
                self.ask("afresh")
                return
        self.close()
        self._runner = Runner(_SERVE, self._files, stop=self._stop)
        self._began = monotonic(), self._runner.used

    def ask(self, *request: object, seconds: float | None = None) -> Any:
        """The reply's value. It raises the student's error as an `Elsewhere`, or `Stopped`."""
        assert self._runner
        most = _IN_ALL * self.seconds
        if self._runner.used - self._began[1] > most or monotonic() - self._began[0] > 10 * most:
            raise TimedOut(too_long(most))
        self._runner.send(pickle.dumps(request))
        reply = self._runner.receive(seconds or self.seconds)
        try:
            match json.loads(reply):
                case ["value", data]:
                    return decoded(data, self._stand_in)
                case ["error", str(kind), str(text), str(where)]:
                    error = _error(kind[:99], text[:600], where[:1500])
                case _:
                    raise ValueError
        except Exception:  # anything may come of a forged reply
            self._runner.kill()
            raise Died(say("Your code made Python stop.")) from None
        raise error

    def run(self, step: Step, at: tuple[int, int] | None) -> Any:
        """A statement that uses the kit's simulator may have to compile it, so it gets longer."""
        seconds = self.seconds * (_IN_ALL if _COMPILED.search(step.text) else 1)
        return self.ask("run", step.code, step.index, at, seconds=seconds)

    def call(self, handle: int, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """Call one of the student's functions, which fails as it would in a notebook's check."""
        seconds = self.seconds * SECONDS / 10
        try:
            if len(arguments) != 1 or options or type(position := arguments[0]) is not Position:
                return self.ask("call", handle, arguments, options, seconds=seconds)
            fields = vars(position) | {"grids": [*map(tuple, position.grids)]}
            if (rules := fields.pop("rules")) is not self._rules:
                self.ask("seat", position)
                self._rules = rules
            return self.ask("move", handle, fields, seconds=seconds)
        except TimedOut:
            raise Endless(*arguments) from None
        except Died as death:
            raise _error("SystemError", str(death), "") from None

    def close(self) -> None:
        if self._runner:
            self._runner.close()
            self._runner = None

    def _stand_in(self, described: dict[str, Any]) -> Any:
        if described["bot"]:
            with suppress(Exception):
                return _kits_bot(str(described["repr"])[:300])
        return (FarFunction if described["callable"] else Far)(self, described)


class Far:
    """An object in the student's process. Its public attributes can be read."""

    def __init__(self, student: Student, described: dict[str, Any]) -> None:
        self._student, self._handle = student, int(described["handle"])
        self._repr, self._str = str(described["repr"])[:300], str(described["str"])[:300]

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            with suppress(Stopped):
                return self._student.ask("attribute", self._handle, name)
        raise AttributeError(name)

    def __repr__(self) -> str:
        return self._repr

    def __str__(self) -> str:
        return self._str


class FarFunction(Far):
    timed = True  # so no watchdog is set on it

    def __init__(self, student: Student, described: dict[str, Any]) -> None:
        super().__init__(student, described)
        self.__name__ = str(described["name"])[:99] or "f"
        if described["parameters"] is not None:
            self.__signature__ = Signature(
                [
                    Parameter(name, kind, default=None if optional else Parameter.empty)
                    for name, kind, optional in described["parameters"]
                ]
            )

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._student.call(self._handle, arguments, options)


def _error(kind: str, text: str, where: str) -> Elsewhere:
    """An error that bears the name of the student's, and that `except ValueError` catches alike."""
    usual = getattr(builtins, kind, None)
    families = (
        ZeroDivisionError,
        RecursionError,
        AttributeError,
        TypeError,
        ValueError,
        LookupError,
    )
    like = [each for each in families if isinstance(usual, type) and issubclass(usual, each)]
    error: Elsewhere = type(kind, (Elsewhere, *like[:1]), {})(text)
    error.where = where
    return error


def _kits_bot(written: str) -> Any:
    """One of the kit's own bots, made again from its name and knobs: a judge may refuse those."""
    match ast.parse(written, mode="eval").body:
        case ast.Call(func=ast.Name(id=name), args=args, keywords=keywords) if name in bots.__all__:
            knobs = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
            if "weights" not in knobs:
                return getattr(bots, name)(*map(ast.literal_eval, args), **knobs)
    raise ValueError(written)
