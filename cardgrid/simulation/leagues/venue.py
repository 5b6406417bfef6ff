"""Where a league's matches are played: in the kernel, in workers or, failing those, right here."""

import io
import random
import sys
import threading
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Protocol, Self

import numpy as np

from cardgrid._own_lines import own_lines
from cardgrid._watchdog import Endless, Watchdog
from cardgrid.engine.position import Position
from cardgrid.i18n import say
from cardgrid.kernel import can_compile
from cardgrid.simulation import batches
from cardgrid.simulation.job import Job
from cardgrid.simulation.leagues import matches, packing
from cardgrid.simulation.leagues.matches import Fault, Foul, Played
from cardgrid.simulation.lineup import Bot, is_ours

if TYPE_CHECKING:
    from cardgrid.simulation.leagues.workers import Worker

LONGEST, LONGEST_COMPILED = 10, 2000  # games in a match


class Venue(Protocol):
    """What a season needs. A `job` holds one table's bots, in the order of their seats."""

    lanes: int  # how many matches it plays at once, each in a thread; 0 for no threads
    exclusive: bool  # can a bot be at only one table at a time?

    def longest(self, job: Job) -> int: ...

    def play(self, job: Job, first: int, games: int) -> Played | Fault: ...


class Cores:
    """The venue of `cg.league`. Use it in a `with` block, which ends its processes."""

    exclusive = False

    def __init__(self, bots: dict[str, Bot], lanes: int, seconds: float) -> None:
        self.lanes, self._seconds = 0 if sys.platform == "emscripten" else lanes, seconds
        self._packed: dict[str, bytes] = {}
        self._refused: dict[str, str] = {}
        self._idle: list[Worker] = []
        self._all: list[Worker] = []
        self._lock, self._undo, self._open = threading.Lock(), ExitStack(), True
        if self.lanes and not (all(map(is_ours, bots.values())) and can_compile()):
            self._pack(bots)

    def _pack(self, bots: dict[str, Bot]) -> None:
        for name, bot in bots.items():
            try:
                self._packed[name] = packing.pack(bot)
            except Exception as error:
                self._refused[name] = say(
                    "The bot {bot} cannot be sent to another process ({why}). Take that object "
                    "out of the bot, or pass workers=0 to play in this process.",
                    bot=name,
                    why=f"{error!s:.200}",
                )
        folder = TemporaryDirectory(prefix="cardgrid-", ignore_cleanup_errors=True)
        self._folder = Path(self._undo.enter_context(folder))

    def longest(self, job: Job) -> int:
        return LONGEST_COMPILED if batches.is_compiled(job) else LONGEST

    def play(self, job: Job, first: int, games: int) -> Played | Fault:
        for seat, name in enumerate(job.names):
            if name in self._refused:
                return Fault((seat,), self._refused[name])
        ours = all(map(is_ours, job.bots))
        if ours and (not self._packed or batches.is_compiled(job)):
            return Played(batches.play(job, first, games)[0].scores, [])
        if not self.lanes:
            return _right_here(job, first, games, self._seconds)
        worker = self._hire()
        packed = [self._packed[name] for name in job.names]
        outcome = worker.play(job, packed, first, games, self._seconds)
        with self._lock:
            if isinstance(outcome, Played):
                self._idle.append(worker)
            elif self._open:  # a bot that failed may have left it in any state
                worker.close()
        return outcome

    def _hire(self) -> "Worker":
        from cardgrid.simulation.leagues.workers import Worker

        with self._lock:
            if not self._open:
                raise KeyboardInterrupt
            if not self._idle:
                self._all.append(Worker(self._folder / str(len(self._all))))
                return self._all[-1]
            return self._idle.pop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock, self._undo:
            self._open = False
            for worker in self._all:
                worker.close()


def _right_here(job: Job, first: int, games: int, seconds: float) -> Played | Fault:
    """The watchdog stops a loop in Python, but not one long call of a built-in function."""

    def begin(deal: int) -> bytearray:
        matches.seed_dice(matches.dice(job, deal))
        return bytearray()

    watched = tuple(
        bot if is_ours(bot) else partial(_ask, bot, name, seconds)
        for name, bot in zip(job.names, job.bots, strict=True)
    )
    states = random.getstate(), np.random.get_state()
    try:
        with redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()), Watchdog(_call, seconds):
            return matches.play(replace(job, bots=watched), first, games, begin)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def _ask(bot: Bot, name: str, seconds: float, position: Position) -> str:
    try:
        return _call(bot, position)
    except Endless as error:
        raise Foul(matches.hung(name, seconds), *own_lines(error)) from None


def _call(bot: Bot, position: Position) -> str:
    return bot(position)


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)
