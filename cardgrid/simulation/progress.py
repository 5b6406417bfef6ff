"""A progress line that appears only when a run drags on, and leaves nothing behind."""

import os
import sys
import time
from html import escape
from importlib import import_module
from typing import Any, Self

from cardgrid.i18n import number, percent, say

DELAY, PERIOD = 1.5, 0.25  # seconds


class Progress:
    """Use it in a `with` block, add to `done`, and call `refresh` often."""

    def __init__(self, total: int, size: str, *, wanted: bool) -> None:
        self.total, self.size, self.done, self.compiling = total, size, 0, False
        self._began = time.monotonic()  # the wait for the first batch is left out
        self._due = self._began + DELAY if wanted else float("inf")
        self._line: _Cell | _Terminal | None = None

    def refresh(self) -> None:
        now = time.monotonic()
        if not self.done:
            self._began = now
        if now >= self._due and self.done < self.total:
            self._due = now + PERIOD
            self._line = self._line or (_Cell() if _in_notebook() else _Terminal())
            self._line.show(self._words(now), self.done / self.total)

    def _words(self, now: float) -> str:
        if not self.done:
            return say(
                "Starting the simulator (the first time, it must be compiled)…"
                if self.compiling
                else "Starting…"
            )
        left = (now - self._began) * (self.total - self.done) / self.done
        return say(
            "{share} of {size}, about {left} to go",
            share=percent(self.done / self.total),
            size=self.size,
            left=f"{number(left + 0.5)} s" if left < 100 else f"{number(left / 60)} min",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._line:
            self._line.erase()


def _in_notebook() -> bool:
    ipython: Any = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class _Cell:
    """An output that starts and ends empty: neither a saved notebook nor nbval sees the bar."""

    def __init__(self) -> None:
        self._publish = import_module("IPython.display").publish_display_data
        self._name = {"display_id": os.urandom(16).hex()}
        self._publish({}, transient=self._name)

    def show(self, words: str, share: float) -> None:
        value = f' value="{share:.3f}"' if share else ""
        bar = f"<label><progress{value}></progress> {escape(words)}</label>"
        self._publish({"text/html": bar}, transient=self._name, update=True)

    def erase(self) -> None:
        self._publish({}, transient=self._name, update=True)


class _Terminal:
    """One line of standard error, rewritten in place. A log file gets a line now and then."""

    def __init__(self) -> None:
        self._live, self._width, self._tenth = bool(sys.stderr and sys.stderr.isatty()), 0, -1

    def show(self, words: str, share: float) -> None:
        if self._live:
            print("\r" + words.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(words)
        elif int(10 * share) > self._tenth:
            self._tenth = int(10 * share)
            print(words, file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._live:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
