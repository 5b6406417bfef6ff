"""What a simulation is asked to play, and what it keeps of each game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.moves import MOVES
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.simulation.lineup import Bot, seating
from cardgrid.simulation.log import Log


@dataclass(frozen=True)
class Job:
    """Game number i depends only on this and on i, so any worker may play any part."""

    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    rules: Rules
    seed: int
    whole_games: bool  # or one round each
    shuffled: bool
    language: str  # of its errors
    start: Position | None = None  # where each game begins, if not with a deal
    logged: str | None = None  # "rounds" or "moves", to keep a log of those
    workers: int | None = None
    progress: bool = False

    def deal(self, number: int) -> tuple[Game, list[int]]:
        """That game before its first move, and which bot has each seat."""
        seed, players = branch(self.seed, number), len(self.names)
        seats = seating(seed, players) if self.shuffled else list(range(players))
        names = [self.names[bot] for bot in seats]
        if self.start:
            return Game.from_position(self.start, seed, names), seats
        return Game(names, seed, self.rules), seats

    def retell(self, number: int, moves: bytes) -> Game:
        """That game after these moves, each given by its code."""
        game, _ = self.deal(number)
        for code in moves:
            game = game.play(MOVES[code])
        return game


class Records:
    """A row for each game or round. Columns are bots in the order listed, but for `seating`."""

    def __init__(self, job: Job, count: int) -> None:
        players = len(job.names)
        self.scores: NDArray[np.int32] = np.empty((count, players), np.int32)  # or final totals
        self.lengths: NDArray[np.int32] = np.empty(count, np.int32)  # turns, or a game's rounds
        self.doubled: NDArray[np.bool_] = np.empty(count, np.bool_)
        self.closer: NDArray[np.int8] = np.empty(count, np.int8)
        self.seating: NDArray[np.int8] = np.empty((count, players * job.shuffled), np.int8)
        self.moves: dict[int, bytes] = {}  # by game, if its bots might not play it the same again
        self.logs: dict[int, Log] = {}  # by the first game of each, if the job is logged

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.scores, self.lengths, self.doubled, self.closer, self.seating

    def paste(self, start: int, part: Records) -> None:
        """Copy in the records of the games from number `start`."""
        for whole, piece in zip(self.arrays, part.arrays, strict=True):
            whole[start : start + len(piece)] = piece
        self.moves.update(part.moves)
        self.logs.update(part.logs)
