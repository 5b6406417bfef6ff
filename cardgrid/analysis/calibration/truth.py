"""What moves are really worth: the hidden cards dealt afresh, and the expert in every seat.

A margin is played out to the end of the round, and a chance to the end of the game. The gap between
two chances is too small to be told from the noise of whole games: it is played to the end of the
round, and valued there by the chance before a deal, which `games` checks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import sqrt
from typing import Any

import numpy as np

from cardgrid import bots
from cardgrid.analysis.chance import kind_of
from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.moves import MOVES, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.rules import Rules
from cardgrid.expert import network, policy
from cardgrid.expert.chances import correction
from cardgrid.expert.encoding import view_of
from cardgrid.expert.error_bars import situation, stage

ROUNDS = {"early": 120, "middle": 160, "late": 240, "last": 300}  # play-outs of a move, by stage
GAMES = 80


@dataclass(frozen=True)
class Trial:
    """The truth about one figure: a move's value, or its gap to the best move."""

    position: Position
    goal: str
    part: str  # "value", "gap", or "round": a chance as it stands at the end of this round
    move: Move
    truth: float
    noise: float  # the standard error of that truth


def positions(players: int, seed: int) -> Iterator[Position]:
    """One position of each stage from each round of seeded games.

    One move in ten is careless, and in one game of three so are all those of every other seat.
    """
    careless = bots.threshold(4)
    for n in count():
        game, played = Game(players, branch(seed, n), Rules(must_clear=n % 2 == 1)), []
        while not game.over:
            played.append(position := game.position)
            dice = branch(branch(branch(seed, n), len(game.rounds)), len(played))
            slips = dice % 10 == 0 or (n % 3 == 2 and position.turn % 2 == 0)
            before, game = game, game.play((careless if slips else _learned)(position))
            if len(game.rounds) > len(before.rounds):
                for name in ROUNDS:
                    if of_stage := [p for p in played if stage(p) == name]:
                        yield of_stage[(dice >> 8) % len(of_stage)]
                played = []


def trials(position: Position, goal: str, ranking: list[Move], seed: int) -> Iterator[Trial]:
    """Of the best move, the next of another kind, and any legal move, however bad."""
    legal, kinds = position.moves(), dict[tuple[str, ...], Move]()
    for move in ranking:
        kinds.setdefault(kind_of(position, move), move)
    anything = kinds[kind_of(position, legal[seed % len(legal)])]
    moves = list(dict.fromkeys([*list(kinds.values())[:2], anything]))
    results = {move: round_results(position, goal, move, seed) for move in moves}
    for move in moves[1:]:
        yield Trial(position, goal, "gap", move, *_mean(results[moves[0]] - results[move]))
    for move, result in results.items():
        yield Trial(position, goal, "round" if goal == "win" else "value", move, *_mean(result))
    if goal == "win":
        move = anything if seed >> 32 & 1 else moves[0]
        yield Trial(position, goal, "value", move, *_mean(game_results(position, move, seed)))


def round_results(position: Position, goal: str, move: Move, seed: int) -> Any:
    """Two moves with one seed meet the same hidden cards."""
    if goal == "margin":  # the round is played as if the game had just begun
        position = changed(position, totals=(position.rules.target - 100,) * len(position.grids))
    return _played(position, move, seed, ROUNDS[stage(position)], False)[:, int(goal == "win")]


def game_results(position: Position, move: Move, seed: int) -> Any:
    """The mover's part of the win, less luck, in games that go on with `move`."""
    return _played(position, move, seed, GAMES, True)[:, 1]


def _played(position: Position, move: Move, seed: int, times: int, whole: bool) -> Any:
    """The network alone plays, but for the final turn of a round that is about to end."""
    from cardgrid.expert.compiled.play_outs import play_out
    from cardgrid.expert.compiled.player import weights
    from cardgrid.kernel.table import table_of

    (brain,), (pad,) = weights([bots.expert()])
    how = whole, situation(position) == "closing", correction(len(position.grids)).deal
    start = table_of(position), table_of(position), brain, pad, MOVES.index(move), how
    return np.array([play_out(*start, np.uint64(branch(seed, n))) for n in range(times)])


def _learned(position: Position) -> Move:
    return policy.choose(network.load(), view_of(position), 5)


def _mean(results: Any) -> tuple[float, float]:
    return float(results.mean()), float(results.std(ddof=1)) / sqrt(len(results))
