"""What `cardgrid validate` runs inside the kernel, between a notebook's own cells.

Each probe prints the problems that it finds, as JSON.
"""

import json
import multiprocessing.process
import sys
import threading
import time
from typing import Any, NoReturn

from cardgrid.i18n import say, set_language, speaking
from cardgrid.teaching import prose_figures

BROWSER_SECONDS = 60
_SPAWNING = {"subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "os.exec", "os.spawn"}
_waiting: list[prose_figures.Claim] = []


def imitate_browser() -> None:
    """Take away what Pyodide lacks, with the errors that it gives."""

    def no_threads(_: object) -> NoReturn:
        raise RuntimeError("can't start new thread")

    def no_processes(*_: object) -> NoReturn:
        raise OSError(138, "emscripten does not support processes.")

    sys.modules.update(dict.fromkeys(("numba", "llvmlite", "scipy")))  # type: ignore[arg-type]
    threading.Thread.start = no_threads  # type: ignore[method-assign, assignment]
    multiprocessing.process.BaseProcess.start = no_processes  # type: ignore[method-assign, assignment]
    sys.addaudithook(lambda event, _: no_processes() if event in _SPAWNING else None)


def hold(markdown: str, names: dict[str, Any]) -> None:
    """Check a cell's figures. One whose names do not exist yet waits for the notebook's end."""
    problems = []
    for claim in prose_figures.claims(markdown):
        faults = _faults(claim, names)
        if any("NameError" in fault for fault in faults):
            _waiting.append(claim)
        else:
            problems += faults
    print(json.dumps(problems))


def finish(names: dict[str, Any], timed: bool) -> None:
    """Check the clock and the figures that waited, then work every control."""
    seconds = time.process_time()
    from cardgrid.teaching.rehearsal import drive

    problems = [fault for claim in _waiting for fault in _faults(claim, names)]
    if timed and seconds > BROWSER_SECONDS:
        problems.append(
            say(
                "It takes {seconds} s of processor time without numba, and the limit is {most} s. "
                "Put long runs behind a button.",
                seconds=round(seconds),
                most=BROWSER_SECONDS,
            )
        )
    problems += drive()
    set_language("en")
    print("\n" + json.dumps(problems))


def _faults(claim: prose_figures.Claim, names: dict[str, Any]) -> list[str]:
    with speaking("en"):
        return prose_figures.faults(claim, dict(names))
