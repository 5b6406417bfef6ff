"""A process that plays matches, and can be stopped whatever its bots are doing.

It writes each move in memory that it shares with its parent. When it hangs or dies, the parent
plays those moves again, and so finds the position and whose turn it was.
"""

from __future__ import annotations

import faulthandler
import mmap
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from cardgrid._errors import described
from cardgrid.i18n import say, speaking
from cardgrid.simulation.job import Job
from cardgrid.simulation.leagues import matches, packing
from cardgrid.simulation.leagues.matches import Fault, Played

STAGE, DEAL, MOVES, HEADER, SIZE = 0, 1, 2, 24, 2**22  # three numbers, then a byte for each move
STARTING, PLAYING = -1, -2  # any other stage is the seat whose bot is being unpacked
TICK, SETTING_UP = 0.05, 120  # seconds
_START = "import sys; from cardgrid.simulation.leagues.workers import serve; serve(sys.argv[1])"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or a bot that takes the first of a set of moves would differ each run
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Diary:
    """The shared memory."""

    def __init__(self, path: Path) -> None:
        with path.open("r+b") as file:
            self.memory = mmap.mmap(file.fileno(), SIZE)
        self.header = memoryview(self.memory)[:HEADER].cast("q")

    def close(self) -> None:
        self.header.release()
        self.memory.close()


class Worker:
    """The parent's end. After a `Fault` it may no longer be `alive`."""

    def __init__(self, path: Path) -> None:
        with path.open("wb") as file:
            file.truncate(SIZE)
        self._diary, self.alive = Diary(path), True
        self._answers: SimpleQueue[Played | Fault | Exception | None] = SimpleQueue()
        folders = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": folders},
            start_new_session=True,  # an interrupt is for the parent; Windows ignores this
        )
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def play(
        self, job: Job, packed: list[bytes], first: int, games: int, seconds: float
    ) -> Played | Fault:
        """As `matches.play`, with so many `seconds` for each move."""
        header, pipe = self._diary.header, self._process.stdin
        header[STAGE] = STARTING
        assert pipe
        with suppress(OSError):  # it has died, as the listener will say
            pickle.dump((replace(job, bots=()), packed, first, games, seconds), pipe)
            pipe.flush()
        seen, still = header.tolist(), 0.0  # in ticks, which stop while a laptop sleeps
        while still < (seconds if seen[STAGE] == PLAYING else SETTING_UP):
            try:
                answer = self._answers.get(timeout=TICK)
            except Empty:
                before, seen = seen, header.tolist()
                still = still + TICK if seen == before else 0.0
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer or self._inquest(job, None)
        return self._inquest(job, seconds if seen[STAGE] == PLAYING else SETTING_UP)

    def _inquest(self, job: Job, waited: float | None) -> Fault:
        self.kill()
        stage, deal, moves = self._diary.header.tolist()
        if stage == STARTING:
            raise ValueError(
                say(
                    "A process for the league could not be started. Check that {python} can "
                    "import cardgrid, and that this machine has memory to spare.",
                    python=sys.executable,
                )
            )
        seat, position = stage, None
        if stage == PLAYING:
            position = job.retell(deal, self._diary.memory[HEADER : HEADER + moves]).position
            seat = position.turn
        bot = job.names[seat]
        return Fault((seat,), matches.hung(bot, waited) if waited else matches.died(bot), position)

    def _listen(self, pipe: IO[bytes]) -> None:
        with suppress(Exception), pipe:
            while True:
                self._answers.put(pickle.load(pipe))
        self._answers.put(None)

    def kill(self) -> None:
        """End it, with any process that its bots started."""
        if self.alive:
            self.alive = False
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
        self._diary.close()


def serve(path: str) -> None:
    """The worker's own life. Its bots read from and print to nowhere."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="ignore")
    diary = Diary(Path(path))
    while requests.peek(1):
        job, packed, first, games, seconds = pickle.load(requests)
        answer: Played | Fault | Exception
        with speaking(job.language):
            try:
                answer = _play(job, packed, first, games, _Moves(diary, seconds))
            except Exception as error:
                answer = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()
    os._exit(0)  # a bot may have left a thread running


def _play(job: Job, packed: list[bytes], first: int, games: int, moves: _Moves) -> Played | Fault:
    """Each match has fresh copies of the bots, so it does not matter which worker plays it."""
    matches.seed_dice(matches.dice(job, first))
    bots = []
    for seat, name in enumerate(job.names):
        moves.header[STAGE] = seat
        try:
            bots.append(packing.unpack(packed[seat]))
        except BaseException as error:
            why = described(error, 300)
            reason = say(
                "The bot {bot} could not be loaded in another process ({why}).", bot=name, why=why
            )
            return Fault((seat,), reason)

    def begin(deal: int) -> bytearray:
        matches.seed_dice(matches.dice(job, deal))
        moves.clear()
        moves.header[MOVES], moves.header[DEAL], moves.header[STAGE] = 0, deal, PLAYING
        return moves

    return matches.play(replace(job, bots=tuple(bots)), first, games, begin, passing=())


class _Moves(bytearray):
    """A game's moves, copied to the diary as they come."""

    def __init__(self, diary: Diary, seconds: float) -> None:
        self.header, self._memory = diary.header, diary.memory
        self._patience = seconds + 2 * SETTING_UP
        self._wind()

    def append(self, code: int) -> None:  # type: ignore[override]
        self._memory[HEADER + len(self)] = code
        super().append(code)
        self.header[MOVES] = len(self)
        if time.monotonic() > self._wound + 10:
            self._wind()

    def _wind(self) -> None:
        """If it hangs after its parent was killed, a timer outside Python ends the worker."""
        self._wound = time.monotonic()
        faulthandler.dump_traceback_later(self._patience, exit=True, file=2)
