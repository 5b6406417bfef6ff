"""A long run cut into short batches, for this thread, several threads or any executor.

Batches are sized by the clock, to keep progress and interrupts prompt. That changes no result.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from typing import Any

from cardgrid.i18n import say, speaking
from cardgrid.kernel import can_compile
from cardgrid.simulation import referee
from cardgrid.simulation.job import Job, Records
from cardgrid.simulation.limits import check_rows
from cardgrid.simulation.lineup import is_ours
from cardgrid.simulation.progress import Progress

Batch = tuple[Records, float]  # and the seconds it took
Submit = Callable[[int, int], Future[Batch]]

SECONDS_HERE, SECONDS_AWAY = 0.03, 0.25  # the length of a batch
IN_FLIGHT = 32  # batches that an executor holds at once, unless `workers` says otherwise
FAIR_SAMPLE = 100_000  # moves that are logged before the table's size is foretold from them


def run(job: Job, count: int, executor: Executor | None, shown: Progress) -> Records:
    """Play games 0 to `count` - 1."""
    workers = job.workers
    if executor is not None:
        in_flight = 2 * workers if workers else IN_FLIGHT
        return _gather(job, count, _through(executor, job), in_flight, shown, away=True)
    if is_compiled(job):
        shown.compiling = True
        return _gather(job, count, partial(_in_thread, job), workers or cores(), shown)
    return _gather(job, count, partial(_right_here, job), 1, shown)


def play(job: Job, start: int, count: int) -> Batch:
    """Play one batch: in the kernel if it can be, and otherwise through the engine."""
    began, records, kernel = time.perf_counter(), Records(job, count), _kernel(job)
    with speaking(job.language):
        if kernel is None:
            referee.play(job, start, records)
        elif (ended := kernel(start, records)) < count:
            referee.play_one(job, start + ended)  # it never ends: the referee will say why
            raise RuntimeError(f"The kernel and the engine disagree on game {start + ended}.")
    return records, time.perf_counter() - began


def is_compiled(job: Job) -> bool:
    """Will the kernel play it?"""
    return _kernel(job) is not None


def _kernel(job: Job) -> Callable[[int, Records], int] | None:
    if not (all(map(is_ours, job.bots)) and can_compile()):
        return None
    from cardgrid.simulation import compiled

    rows = compiled.rows_of(job)
    return None if rows is None else partial(compiled.play, job, rows)


def _gather(
    job: Job, count: int, submit: Submit, in_flight: int, shown: Progress, *, away: bool = False
) -> Records:
    records, sent, size, logged = Records(job, count), 0, 1, 0
    waiting: dict[Future[Batch], tuple[int, int]] = {}
    sent_twice: set[int] = set()
    seconds = SECONDS_AWAY if away else SECONDS_HERE
    try:
        while sent < count or waiting:
            while sent < count and len(waiting) < in_flight:
                share = min(size, -((sent - count) // in_flight) + size // 8, count - sent)
                waiting[submit(sent, share)] = sent, share
                sent += share
            for future in wait(waiting, 0.1, FIRST_COMPLETED).done:
                start, share = waiting.pop(future)
                if away and _may_be_lost(future) and start not in sent_twice:
                    sent_twice.add(start)
                    waiting[submit(start, share)] = start, share
                    continue
                part, took = future.result()
                records.paste(start, part)
                shown.done += len(part.scores)
                size = max(1, int(len(part.scores) * seconds / max(took, 0.001)))
                logged += sum(len(log.moves) for log in part.logs.values())
                check_rows(logged * count / shown.done if logged > FAIR_SAMPLE else logged)
            shown.refresh()
    finally:
        for future in waiting:
            future.cancel()
    return records


def _may_be_lost(future: Future[Batch]) -> bool:
    """Dask fails a finished batch whose worker dies just as the result is being fetched."""
    error = future.exception()
    return isinstance(error, Exception) and not isinstance(error, referee.BotError)


def _right_here(job: Job, start: int, count: int) -> Future[Batch]:
    future: Future[Batch] = Future()
    future.set_result(play(job, start, count))
    return future


def _in_thread(job: Job, start: int, count: int) -> Future[Batch]:
    """A daemon thread, unlike a pool's, keeps nobody waiting for a compile after an interrupt."""
    future: Future[Batch] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(play(job, start, count))
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=work, name="cardgrid", daemon=True).start()
    except RuntimeError:  # no threads on this platform
        return _right_here(job, start, count)
    return future


def _through(executor: Executor, job: Job) -> Submit:
    pools = sys.modules.get("concurrent.futures.thread")
    if pools and isinstance(executor, pools.ThreadPoolExecutor):
        return lambda start, count: executor.submit(play, job, start, count)
    import cloudpickle  # unlike pickle, it can send a function that was defined in a notebook

    for name, bot in zip(job.names, job.bots, strict=True):
        try:
            cloudpickle.dumps(bot)
        except Exception as error:
            raise ValueError(
                say(
                    "The bot {bot} cannot be sent to another process ({why}). "
                    "Leave out executor=, or take that object out of the bot.",
                    bot=name,
                    why=error,
                )
            ) from error
    packed = cloudpickle.dumps(job)
    return lambda start, count: executor.submit(play_packed, packed, start, count)


def play_packed(job: bytes, start: int, count: int) -> Batch:
    return play(pickle.loads(job), start, count)


def cores() -> int:
    affinity: Any = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
