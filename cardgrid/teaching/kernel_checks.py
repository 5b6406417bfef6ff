"""What `cardgrid validate` runs inside the kernel, between a notebook's own cells.

Each probe sends what it finds as an output of the type `REPORT`.
"""

import functools
import multiprocessing.process
import sys
import threading
import time
from typing import Any, NoReturn

from IPython.display import publish_display_data

from cardgrid.classroom import checks
from cardgrid.i18n import say, set_language, speaking
from cardgrid.teaching import prose_figures

REPORT = "application/vnd.cardgrid.report+json"
BROWSER_SECONDS = 60
_SPAWNING = {"subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "os.exec", "os.spawn"}
_waiting: list[tuple[int, prose_figures.Claim]] = []
_verdicts: list[tuple[str, object, checks.Verdict]] = []  # the exercise, the answer, the verdict
_makers: dict[int, int] = {}  # the cell that made each widget, by the widget's id


def record_verdicts() -> None:
    """Put a `check` that remembers in place of the kit's, before the notebook can import it."""
    check, depth = checks.check, 0

    @functools.wraps(check)
    def remembering(name: str, answer: Any = ...) -> checks.Verdict:
        nonlocal depth
        depth += 1
        try:
            verdict = check(name, answer)
        finally:
            depth -= 1
        if not depth:  # a check that another makes while it judges is its own affair
            _verdicts.append((name, answer, verdict))
        return verdict

    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "cardgrid" and vars(module).get("check") is check:
            vars(module)["check"] = remembering


def imitate_browser() -> None:
    """Take away what Pyodide lacks, with the errors that it gives."""

    start = threading.Thread.start

    def no_threads(thread: threading.Thread) -> None:
        if not type(thread).__module__.startswith("zmq."):  # the kernel's, for a message over 64 kB
            raise RuntimeError("can't start new thread")
        start(thread)

    def no_processes(*_: object) -> NoReturn:
        raise OSError(138, "emscripten does not support processes.")

    sys.modules.update(dict.fromkeys(("numba", "llvmlite", "scipy")))  # type: ignore[arg-type]
    threading.Thread.start = no_threads  # type: ignore[method-assign, assignment]
    multiprocessing.process.BaseProcess.start = no_processes  # type: ignore[method-assign, assignment]
    sys.addaudithook(lambda event, _: no_processes() if event in _SPAWNING else None)


def verdicts(cell: int) -> None:
    """After a code cell: each check's name, whether it passed, and what it said."""
    if "ipywidgets" in sys.modules:
        for widget in sys.modules["ipywidgets.widgets.widget"]._instances.values():
            _makers.setdefault(id(widget), cell)
    _report([(name, bool(verdict), repr(verdict)) for name, _, verdict in _verdicts])
    _verdicts.clear()


def hold(cell: int, markdown: str, names: dict[str, Any], lang: str) -> None:
    """Check a cell's figures. One whose names do not exist yet waits for the notebook's end."""
    problems = []
    for claim in prose_figures.claims(markdown):
        faults = _faults(claim, names, lang)
        if any("NameError" in fault for fault in faults):
            _waiting.append((cell, claim))
        else:
            problems += faults
    _verdicts.clear()
    _report(problems)


def finish(names: dict[str, Any], answers: list[str], timed: bool, lang: str) -> None:
    """Check the clock and the figures that waited, then work every control.

    Each problem comes with its cell, if it has one. `answers` are the names that solutions set.
    """
    seconds = time.process_time()
    from cardgrid.teaching import rehearsal

    problems: list[tuple[int | None, str]] = [
        (cell, fault) for cell, claim in _waiting for fault in _faults(claim, names, lang)
    ]
    _verdicts.clear()
    failures = list(rehearsal.failures())
    with speaking(lang):
        if timed and seconds > BROWSER_SECONDS:
            slow = say(
                "It takes {seconds} s of processor time without numba, and the limit is {most} s. "
                "Put long runs behind a button.",
                seconds=round(seconds),
                most=BROWSER_SECONDS,
            )
            problems.append((None, slow))
        fix = say("Make it work at every setting, or offer fewer.")
        for widget, error in failures:
            said = rehearsal.reported(widget, error).rstrip(".")
            problems.append((_makers.get(id(widget)), f"{said}. {fix}"))
        problems += [(None, text) for text in _failed_in_controls([names.get(a) for a in answers])]
    _verdicts.clear()
    set_language("en")
    _report(problems)


def _failed_in_controls(solutions: list[object]) -> list[str]:
    """A control may check whatever it is set to. One that checks a solution must pass."""
    passed = {name for name, _, verdict in _verdicts if verdict}
    return [
        say(
            'The solution does not pass its check "{name}", which a control makes: {verdict}',
            name=name,
            verdict=repr(verdict),
        )
        for name, answer, verdict in _verdicts
        if name not in passed and answer is not None and any(answer is s for s in solutions)
    ]


def _faults(claim: prose_figures.Claim, names: dict[str, Any], lang: str) -> list[str]:
    with speaking(lang):
        return prose_figures.faults(claim, dict(names))


def _report(found: object) -> None:
    publish_display_data({REPORT: {"found": found}})  # type: ignore[no-untyped-call]
