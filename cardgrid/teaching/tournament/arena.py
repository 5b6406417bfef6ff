"""Each student's bot in a process of its own. The referee, the cards and the score stay here."""

import json
import marshal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from time import perf_counter
from typing import Any, Self

from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.simulation.job import Job
from cardgrid.simulation.leagues import matches
from cardgrid.simulation.leagues.matches import Fault, Foul, Played
from cardgrid.teaching.marking.runner import Died, Runner, Stopped, TimedOut, too_much_memory
from cardgrid.teaching.marking.side_by_side import lanes, side_by_side
from cardgrid.teaching.tournament import player
from cardgrid.teaching.tournament.entries import Entry

PACE = 1000  # on average, a move may take this many times less than the longest
LOADING = 4  # making a bot may take this many times longer than a move
DOUBT = 20  # a bot times itself, which leaves out waiting for a core; our clock allows this more


class Remote:
    """Stands for a student's bot. Its process starts again if it is needed after it was stopped."""

    def __init__(self, name: str, entry: Entry, seconds: float, stop: threading.Event) -> None:
        self.name, self._entry, self._seconds, self._stop = name, entry, seconds, stop
        self.dice: int | None = None
        self._runner: Runner | None = None
        self._moves, self._thought, self._waited = 0, 0.0, 0.0

    def load(self) -> str:
        """Make the bot. Returns why that failed, or ""."""
        *steps, last = self._entry.steps
        program = [*((x.code, x.index, None) for x in steps), (last.code, 0, last.checks[0].at)]
        self._runner = Runner(f"{player.__name__}:serve", stop=self._stop)
        try:
            kind, _, said, lines = self._ask(marshal.dumps(program), LOADING * self._seconds)
        except Stopped as stopped:
            kind, said, lines = "stopped", str(stopped), []
        if kind == "ready":
            return ""
        self.close()
        if kind == "other":
            return say("{bot} is not a function, but {value}.", bot=self._entry.bot, value=said)
        why = "\n    ".join([said, *lines[-1:]])
        return say("The code that makes {bot} failed. {why}", bot=self._entry.bot, why=why)

    def __call__(self, position: Position) -> Any:
        if self._stop.is_set():
            raise KeyboardInterrupt
        if self._runner is None and (why := self.load()):
            raise Foul(why)
        question, self.dice, began = player.question(position, self.dice), None, perf_counter()
        try:
            kind, took, said, lines = self._ask(question, self._seconds)
        except Stopped as stopped:
            self.close()
            raise Foul(self._why(stopped)) from None
        if kind == "exit":
            raise Foul(matches.exited(self.name), *lines)
        if kind == "error":
            raise Foul(say("The bot {bot} raised {why}", bot=self.name, why=said), *lines)
        self._keep_pace(took, perf_counter() - began)
        return said if kind == "move" else None if said == "None" else _Shown(said)

    def _ask(self, message: bytes, seconds: float) -> tuple[str, float, str, list[str]]:
        """The reply is the student's to forge."""
        runner = self._runner
        if runner is None:  # the arena has closed
            raise KeyboardInterrupt
        runner.send(message)
        reply = runner.receive(seconds)
        with suppress(ValueError, RecursionError):
            match json.loads(reply):
                case [str(kind), float(took) | int(took), str(said), *lines] if 0 <= took < 1e6:
                    return kind, took, said[:600], [str(line)[:300] for line in lines[:6]]
        raise Died

    def _why(self, stopped: Stopped) -> str:
        if isinstance(stopped, TimedOut):
            return matches.hung(self.name, self._seconds)
        if str(stopped) == too_much_memory():
            return say("The bot {bot} took too much memory.", bot=self.name)
        return matches.died(self.name)

    def _keep_pace(self, took: float, waited: float) -> None:
        """One slow bot must not keep a class waiting. No single move uses up its reserve."""
        self._moves += 1
        self._thought += min(took, self._seconds / 2)
        self._waited += min(waited, self._seconds / 2)
        allowed = self._seconds * (1 + self._moves / PACE)
        if self._thought > allowed or self._waited > DOUBT * allowed:
            spent = self._thought if self._thought > allowed else self._waited
            raise Foul(
                say(
                    "The bot {bot} is too slow: it took {mean} ms a move on average, and may take "
                    "{most} ms.",
                    bot=self.name,
                    mean=number(1000 * spent / self._moves, 1),
                    most=number(1000 * self._seconds / PACE, 1),
                )
            )

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()


class _Shown:
    """Stands for an answer that is not text, and so not a move."""

    def __init__(self, shown: str) -> None:
        self._shown = shown

    def __repr__(self) -> str:
        return self._shown


class Arena:
    """The venue of a tournament. Use it in a `with` block, which ends its processes."""

    exclusive = True

    def __init__(self, entries: Mapping[str, Entry], seconds: float) -> None:
        self.lanes, self._stop = lanes(), threading.Event()
        self.bots = {name: Remote(name, x, seconds, self._stop) for name, x in entries.items()}
        _allow_files(4 * len(entries) + 256)

    def load(self, *, progress: bool) -> dict[str, str]:
        """Make every bot. Those that cannot be made are taken out, and returned with the reason."""
        tasks = {name: bot.load for name, bot in self.bots.items()}
        jobs = side_by_side(tasks, self._stop, progress=progress)
        failed = {name: why for name, job in jobs.items() if (why := job.result())}
        self.bots = {name: bot for name, bot in self.bots.items() if name not in failed}
        return failed

    def longest(self, job: Job) -> int:
        return 10

    def play(self, job: Job, first: int, games: int) -> Played | Fault:
        def begin(deal: int) -> bytearray:
            for seat, name in enumerate(job.names):
                self.bots[name].dice = matches.dice(job, deal) ^ seat
            return bytearray()

        return matches.play(job, first, games, begin)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        for bot in self.bots.values():
            bot.close()


def _allow_files(count: int) -> None:
    """Each process takes two pipes, and macOS starts with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, most))
