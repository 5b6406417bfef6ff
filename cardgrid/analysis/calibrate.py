"""Measure the errors of the expert's values: `python -m cardgrid.analysis.calibrate`.

Positions come from seeded games of the expert against itself, with a careless move now and then.
At each, the two best moves of different kinds are valued a second way: by the solver where it
applies, and by rollouts elsewhere. An error is the root mean square of the differences, less
the rollouts' own noise, times 1.96.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np

from cardgrid import bots
from cardgrid._files import shipped, write
from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.endgame import solve
from cardgrid.analysis.values import GOALS
from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.expert.error_bars import FILE, Z, spread, stage, table_size
from cardgrid.expert.values import move_outlooks

SEED = 2_718_281
STAGES = ("early", "middle", "late", "last")
TABLES = ((2,), (3, 4), (5, 6, 8))
ROLLOUTS = {"early": 60, "middle": 80, "late": 120, "last": 200}

Sample = tuple[float, float]  # a squared difference, and the part of it that is noise


def positions(tables: tuple[int, ...], count: int, seed: int) -> dict[str, list[Position]]:
    """So many positions for each stage, at most one of each from a round."""
    found: dict[str, list[Position]] = {name: [] for name in STAGES}
    rounds = _rounds(tables, seed)
    while min(map(len, found.values())) < count:
        played, state = next(rounds)
        for name in STAGES:
            if of_stage := [position for position in played if stage(position) == name]:
                found[name].append(of_stage[state % len(of_stage)])
    return {name: some[:count] for name, some in found.items()}


def _rounds(tables: tuple[int, ...], seed: int) -> Iterator[tuple[list[Position], int]]:
    expert, careless = bots.expert(), bots.threshold(4)
    for n in range(10**6):
        rules = Rules(must_clear=n // len(tables) % 2 == 1)
        game, played = Game(tables[n % len(tables)], branch(seed, n), rules), []
        while not game.over:
            played.append(game.position)
            bot = careless if branch(game.seed, len(played)) % 10 == 0 else expert
            before, game = game, game.play(bot(game.position))
            if len(game.rounds) > len(before.rounds):
                yield played, branch(game.seed, len(game.rounds))
                played = []


def compared(position: Position, goal: str, seed: int) -> dict[str, Sample]:
    """How far off the best move's value is, and its lead over the next kind of move."""
    from cardgrid.expert.rollouts import roll_out

    learned = {move: getattr(o, goal) for move, o in move_outlooks(position, goal=goal).items()}
    kinds: dict[tuple[str, ...], Move] = {}
    for move in sorted(learned, key=lambda move: -learned[move]):
        kinds.setdefault(kind_of(position, move), move)
    moves, solved = list(kinds.values())[:2], solve(position, goal)
    count, unsolved = ROLLOUTS[stage(position)], [move for move in moves if move not in solved]
    truth = {move: np.full(count, solved[move].value) for move in moves if move in solved}
    truth |= roll_out(position, unsolved, count, seed, goal) if unsolved else {}
    off = [(truth[move] - learned[move]) / spread(goal, learned[moves[0]]) for move in moves]
    samples = {"value": off[0]} | ({"gap": off[0] - off[1]} if len(off) == 2 else {})
    return {k: (float(v.mean() ** 2), float(v.var(ddof=1)) / count) for k, v in samples.items()}


def error_of(samples: list[Sample]) -> float:
    """The mean square is raised by its own standard error, so few samples give a wider error."""
    excess = np.array([square - noise for square, noise in samples])
    doubt = float(excess.std()) / sqrt(len(excess))
    return float(f"{Z * sqrt(max(float(excess.mean()), 0) + doubt + 1e-8):.3g}")


def measure(count: int, seed: int = SEED) -> dict[str, Any]:
    table: dict[str, Any] = {goal: defaultdict(dict) for goal in GOALS}
    for tables in TABLES:
        for name, some in positions(tables, count, seed).items():
            for goal in GOALS:
                rows = [compared(p, goal, branch(seed, n)) for n, p in enumerate(some)]
                table[goal][table_size(tables[0])][name] = {
                    part: error_of([row[part] for row in rows if part in row])
                    for part in ("value", "gap")
                } | {"positions": len(rows)}
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the errors of the expert's values.")
    parser.add_argument("--positions", type=int, default=120, help="for each stage and table size")
    parser.add_argument("--out", default=shipped("data") / FILE, help="the file to replace")
    args = parser.parse_args()
    text = json.dumps(measure(args.positions), indent=1) + "\n"
    write(args.out, text.encode(), overwrite=True)
    print(text)


if __name__ == "__main__":
    main()
