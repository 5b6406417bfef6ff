"""Stops a student's function that never returns, or that prints without end.

A browser has no threads, signals or processes, so the clock is read between the student's lines,
by the hook that debuggers use: `sys.settrace`.
"""

import sys
import weakref
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dis import opmap
from functools import partial
from inspect import unwrap
from time import monotonic
from types import CodeType, FrameType
from typing import Any, TextIO

from cardgrid._own_lines import is_own
from cardgrid.i18n import say

SECONDS = 4.0  # for each call, on a machine of ordinary speed
SLOWEST = 5  # a slower machine gets up to so many times longer
MOST_LINES, MOST_CHARACTERS = 100, 10_000  # printed during one check
# `while True: pass` on one line is a jump to itself, for which Python 3.11 reports no line.
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])


class Endless(BaseException):
    """Raised inside a call that is taking too long. `args` are that call's arguments."""


class Watchdog:
    """Inside `with Watchdog(function)`, each call of that function has a limit of time."""

    def __init__(self, function: object, seconds: float | None = None) -> None:
        self._code, self._seconds = _code_of(function), seconds or SECONDS
        self._call: FrameType | None = None
        self._undo = ExitStack()

    def __enter__(self) -> None:
        self._before = sys.gettrace()
        self._on = self._code is not None and not _is_debugger(self._before)
        if self._on:
            self._undo.enter_context(redirect_stdout(_Capped(sys.stdout)))
            self._undo.enter_context(redirect_stderr(_Capped(sys.stderr)))
            sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        if self._on:
            self._on, self._call = False, None
            sys.settrace(self._before)
            self._undo.close()

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if self._call is None:
            if frame.f_code is not self._code:
                return None
            names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            self._arguments = [frame.f_locals.get(name) for name in names]
            self._began = self._now = monotonic()
            self._call, self._allowed, self._measured, self._skip = frame, self._seconds, False, 0
        elif not is_own(frame):
            # A library is best left to finish what it is doing, unless it too is in a loop.
            if monotonic() - self._began > 2 * self._allowed:
                self._watch_from(frame)
            return None
        if _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, arg: object) -> None:
        if event == "return":
            if frame is self._call:
                self._call = None
        elif self._skip:
            self._skip -= 1
        elif event != "exception":
            before, self._now = self._now, monotonic()
            if self._now - self._began > self._allowed:
                self._overdue(frame)
            elif self._now - before < 0.0005:  # in a browser, the clock costs more than such a line
                self._skip = 20

    def _overdue(self, frame: FrameType) -> None:
        if not self._measured:
            self._allowed, self._measured = self._seconds * _slowness(), True
        elif self._call is not None:
            # Python drops a trace function that raises, so a bare `except:` would go on unwatched.
            # At that moment it also lets go of `f_trace`, which is our cue to come back.
            frame.f_trace = partial(self._on_line)
            weakref.finalize(frame.f_trace, self._watch_from, frame)
            raise Endless(*self._arguments)

    def _watch_from(self, frame: FrameType | None) -> None:
        """Watch each line of `frame`, and of its callers as far as the student's function."""
        if self._call is not None:
            sys.settrace(self._on_call)
            while frame is not None and frame is not self._call.f_back:
                frame.f_trace, frame = self._on_line, frame.f_back


class _Capped:
    """A stream that drops what comes after the first lines."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._lines, self._characters = stream, 0, 0

    def write(self, text: str) -> int:
        if not self._full():
            self._stream.write(text[: MOST_CHARACTERS - self._characters])
            self._lines += text.count("\n")
            self._characters += len(text)
            if self._full():
                self._stream.write("\n" + say("(The rest of the printing is not shown.)") + "\n")
        return len(text)

    def flush(self) -> None:
        if not self._full():
            self._stream.flush()

    def _full(self) -> bool:
        return self._lines >= MOST_LINES or self._characters >= MOST_CHARACTERS

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _slowness() -> float:
    """How many times slower than an ordinary laptop this machine is just now, from 1 up."""
    began = monotonic()
    for _ in range(2_000_000):
        pass
    return min(max(1, (monotonic() - began) / 0.1), SLOWEST)


def _code_of(function: Any) -> CodeType | None:
    """The Python code that a call of `function` runs, if there is any."""
    if not callable(function) or getattr(type(function), "timed", False):  # it keeps its own time
        return None
    while isinstance(function, partial):
        function = function.func
    holders = unwrap(function), type(function).__call__
    return next((each.__code__ for each in holders if hasattr(each, "__code__")), None)


def _is_debugger(tracer: object) -> bool:
    """Someone who steps through their function may take as long as they like."""
    owner = type(getattr(tracer, "__self__", tracer))
    return any(kind.__module__ == "bdb" or "pydevd" in kind.__module__ for kind in owner.__mro__)
