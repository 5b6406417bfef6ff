"""One match through the engine: its totals, or who is to blame that there are none."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgrid._errors import described
from cardgrid._own_lines import Line, own_lines
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.simulation import referee
from cardgrid.simulation.job import Job
from cardgrid.simulation.limits import max_rounds
from cardgrid.simulation.lineup import is_ours


@dataclass(frozen=True)
class Forfeit:
    """Why a bot is out of a league: the `reason`, the `position` and its own `lines` of code.

    >>> import cardgrid as cg
    >>> bots = {"Ada": cg.bots.threshold(2), "Bo": cg.bots.threshold(4), "Cy": lambda p: 1 / 0}
    >>> cg.league(bots, games=4, seed=1).forfeits["Cy"].reason
    'The bot Cy raised ZeroDivisionError: division by zero'
    """

    reason: str
    position: Position | None = None
    lines: tuple[str, ...] = ()


class Played(NamedTuple):
    totals: NDArray[np.int32]  # a row for each game, a column for each seat
    moves: list[bytes]  # empty if the kit's bots played: they would play the same again


@dataclass
class Fault:
    seats: tuple[int, ...]
    reason: str
    position: Position | None = None
    lines: list[Line] | list[str] = field(default_factory=list)

    def forfeit(self) -> Forfeit:
        return Forfeit(self.reason, self.position, tuple(map(str, self.lines)))


class Foul(BaseException):
    """Raised in a bot's place by what runs it. Its `args` are the reason, then any lines."""


def play(
    job: Job,
    first: int,
    games: int,
    begin: Callable[[int], bytearray],
    passing: tuple[type[BaseException], ...] = (KeyboardInterrupt,),
) -> Played | Fault:
    """Play from deal `first`. `begin` is told of each deal, and gives the place for its moves.

    Exceptions of the kinds in `passing` are nobody's fault.
    """
    totals, kept = [], []
    for deal in range(first, first + games):
        moves = begin(deal)
        try:
            totals.append(referee.play_one(job, deal, moves)[0].totals)
        except passing:
            raise
        except BaseException as error:
            if all(map(is_ours, job.bots)):
                raise
            return _blame(job, deal, bytes(moves), error)
        kept.append(bytes(moves))
    return Played(np.array(totals, np.int32), kept)


def _blame(job: Job, deal: int, moves: bytes, error: BaseException) -> Fault:
    game = job.retell(deal, moves)
    position = game.position
    mover, bot = (position.turn,), game.players[position.turn]
    everyone = tuple(seat for seat, each in enumerate(job.bots) if not is_ours(each))
    if isinstance(error, referee.BotError):
        return Fault(everyone if error.stalled else mover, error.what, position, error.lines)
    if len(game.rounds) == max_rounds(job.rules):
        return Fault(everyone, str(error), position)
    if isinstance(error, Foul):
        return Fault(mover, error.args[0], position, list(error.args[1:]))
    return Fault(mover, raised(bot, error), position, own_lines(error))


def raised(bot: str, error: BaseException) -> str:
    """What a bot did that raised `error`."""
    if isinstance(error, SystemExit):
        return exited(bot)
    return say("The bot {bot} raised {why}", bot=bot, why=described(error))


def exited(bot: str) -> str:
    return say("The bot {bot} called exit() instead of returning a move.", bot=bot)


def hung(bot: str, seconds: float) -> str:
    return say(
        "The bot {bot} had not chosen a move after {seconds} s. Is it in an endless loop?",
        bot=bot,
        seconds=number(seconds, 0 if seconds == int(seconds) else 2),
    )


def died(bot: str) -> str:
    return say("The bot {bot} ended or crashed the process that it ran in.", bot=bot)


def dice(job: Job, deal: int) -> int:
    """A seed for the bots' own dice in one game. The deal cannot be worked out from it."""
    return int.from_bytes(sha256(repr((job.seed, deal, job.names)).encode()).digest()[:4])


def seed_dice(seed: int) -> None:
    """So that a league with bots that use `random` or `numpy.random` can be played again."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
