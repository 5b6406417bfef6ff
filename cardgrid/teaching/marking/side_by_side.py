"""A task for each hand-in, on all cores. Each thread tends one student's process at a time."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

from cardgrid.i18n import say
from cardgrid.simulation.batches import cores
from cardgrid.simulation.progress import Progress

T = TypeVar("T")
MOST_LANES = 8  # the teacher's process has one core, and cannot keep more busy


def lanes() -> int:
    return min(cores(), MOST_LANES)


def side_by_side(
    tasks: Mapping[str, Callable[[], T]], stop: threading.Event, *, progress: bool
) -> dict[str, Future[T]]:
    """Run them all to their end, in the language in force. An interrupt sets `stop`."""
    pool = ThreadPoolExecutor(lanes())
    try:
        jobs = {name: pool.submit(copy_context().run, task) for name, task in tasks.items()}
        with Progress(len(jobs), say("{n} hand-ins", n=len(jobs)), wanted=progress) as shown:
            while left := wait(jobs.values(), 0.25).not_done:
                shown.done = len(jobs) - len(left)
                shown.refresh()
    except BaseException:
        stop.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return jobs
