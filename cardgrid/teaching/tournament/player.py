"""In a student's process: make their bot, then answer each position with its move.

Only public positions come here, so the face-down cards are nowhere in this process.
"""

import json
import marshal
import random
import sys
import time
from typing import Any

from cardgrid._errors import described
from cardgrid._own_lines import own_lines
from cardgrid.engine.grid import FRESH, trusted
from cardgrid.engine.position import Position, changed
from cardgrid.i18n import say
from cardgrid.teaching.marking.inside import Channel, Refused
from cardgrid.teaching.marking.student_side import Desk

_BLANK = Position([FRESH, FRESH], [0])
_REACHING_OUT = {
    *("os.kill", "os.killpg", "os.system", "os.exec", "os.fork", "os.forkpty", "os.spawn"),
    *("os.posix_spawn", "os.startfile", "subprocess.Popen", "_winapi.CreateProcess"),
    *("_winapi.OpenProcess", "socket.connect", "socket.bind", "socket.sendto"),
}


def question(position: Position, dice: int | None) -> bytes:
    """What the teacher's process sends for a move. A game's first has a seed for the bot's dice."""
    fields = {**vars(position), "grids": tuple(map(tuple, position.grids))}
    del fields["rules"]
    return marshal.dumps((fields, dice))


def serve(channel: Channel) -> None:
    """Each reply is JSON: its kind, the seconds that the bot took, a text, and any lines."""
    sys.addaudithook(_guard)
    clock = _Clock()
    bot, trouble = _made(marshal.loads(channel.receive()))
    channel.send(json.dumps(["ready", 0, ""] if callable(bot) else trouble).encode())
    while True:
        fields, dice = marshal.loads(channel.receive())
        if dice is not None:
            random.seed(dice)
            if numpy_random := sys.modules.get("numpy.random"):
                numpy_random.seed(dice)
        fields["grids"] = tuple(map(trusted, fields["grids"]))
        position, began = changed(_BLANK, **fields), clock()
        try:
            move = bot(position)
            kind, said = ("move", move) if isinstance(move, str) else ("other", repr(move))
            reply = [kind, clock() - began, said[:200]]
        except BaseException as error:
            reply = _failure(error)
        channel.send(json.dumps(reply).encode())


class _Clock:
    """Counts work and sleep. Waiting for a core, on a busy machine, is not the bot's fault."""

    def __init__(self) -> None:
        self._slept, self._sleep, self._worked = 0.0, time.sleep, time.process_time
        vars(time).update(sleep=self.sleep)

    def sleep(self, seconds: float) -> None:
        self._sleep(seconds)
        self._slept += seconds

    def __call__(self) -> float:
        return self._worked() + self._slept


def _made(steps: list[tuple[str, int, tuple[int, int] | None]]) -> tuple[Any, list[Any]]:
    """The bot, and what went wrong first. As in a notebook, the cells after an error still run."""
    desk, failures = Desk(), []
    answers: list[Any] = []
    for step in steps:
        try:
            answers = desk.run(*step)
        except BaseException as error:
            failures.append(_failure(error))
    bot = answers[0] if answers else None
    return bot, failures[0] if failures else ["other", 0, f"{bot!r:.40}"]


def _failure(error: BaseException) -> list[Any]:
    why = described(error)
    kind = "exit" if isinstance(error, SystemExit) else "error"
    return [kind, 0, why, *(str(line) for line in own_lines(error) if line.text[:6] != "check(")]


def _guard(event: str, args: tuple[Any, ...]) -> None:
    """It stops the easy ways to reach a rival or the referee, and no more."""
    if event in _REACHING_OUT or (event == "open" and str(args[0]).endswith("/mem")):
        raise Refused(say("In a tournament, a bot may not use other processes or the network."))
