"""Times of the solvers, of advice and of a review: `python benchmarks/analysis.py`.

Each figure is the slowest of its cases, in seconds of CPU. Exits with 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial

import cardgrid as cg
from cardgrid.analysis import endgame, round_end
from cardgrid.engine.game import steps
from cardgrid.expert import values

CLOSER = "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2"
THREE_DOWN = ["? 6 -1 3 / ? 6 -1 2 / ? 4 7 0", "5 6 -1 3 / 5 6 -1 2 / ? ? ? 0"]
FIVE_DOWN = ["? 6 -1 3 / ? 6 -1 2 / ? ? ? 0", "? 6 0 3 / ? ? -2 2 / ? ? 7 0"]
EIGHT_DOWN = ["? ? -1 3 / ? ? -1 3 / ? ? ? ?"]


def slowest(calls: Iterable[Callable[[], object]]) -> float:
    times = []
    for call in calls:
        endgame._solve.cache_clear()
        round_end.endings.cache_clear()
        values._options.cache_clear()
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return max(times)


def advice(positions: Iterable[cg.Position], **options: bool) -> float:
    return slowest(
        partial(cg.advise, p, g, **options) for p in positions for g in ("margin", "win")
    )


def explained(positions: Iterable[cg.Position], count: int) -> float:
    """Advice with the reasons of its first moves."""

    def call(position: cg.Position, goal: str) -> list[str]:
        return [verdict.reason for verdict in list(cg.advise(position, goal).values())[:count]]

    return slowest(partial(call, p, goal) for p in positions for goal in ("margin", "win"))


def closing(rivals: list[str]) -> list[cg.Position]:
    return [cg.Position([CLOSER, rival], [12], drawn=6) for rival in rivals]


def last_turn(grids: list[str]) -> list[cg.Position]:
    return [cg.Position([grid, CLOSER.replace("?", "6")], [12], closer=1) for grid in grids]


def played(players: int, seed: int) -> cg.Game:
    game, bots = cg.Game(players, seed), [cg.bots.expert(), cg.bots.threshold(3)]
    while not game.over:
        game = game.play(bots[game.position.turn % 2](game.position))
    return game


def main() -> int:
    games = {players: [played(players, seed) for seed in (1, 2)] for players in (2, 4, 8)}
    story = [[before.position for before, _, _ in steps(some[0])] for some in games.values()]
    open_ones = [p for positions in story for p in positions[::23] if not round_end.settling(p)]
    ending = [p for positions in story for p in positions if round_end.settling(p)][::5]
    few = [positions[n] for positions in story for n in (0, 40)]
    cg.advise(few[1], rollouts=10)  # loads the weights, and compiles
    rows = [
        ("Last turn, five cards face down", advice(last_turn(FIVE_DOWN)), 1),
        ("Last turn, eight", advice(last_turn(EIGHT_DOWN)), 1),
        ("Closing move against three", advice(closing(THREE_DOWN)), 1),
        ("Closing move against five", advice(closing(FIVE_DOWN)), 1),
        ("Two-column solitaire, 20 turns", slowest([partial(cg.solitaire, 2, 20)]), 3),
        ("advise with nothing to solve", advice(open_ones), 0.1),
        ("The same, with every reason", explained(open_ones, 24), 0.2),
        ("A hint at a round's end", explained(ending, 1), 0.5),
        ("advise with rollouts", advice(few, rollouts=True), 3),
        ("which_card", slowest(partial(cg.which_card, p) for p in few), 1),
    ]
    for players, some in games.items():
        calls = (partial(cg.review, game, goal) for game in some for goal in ("margin", "win"))
        rows.append((f"Review, {players} players", slowest(calls), 5))
    for name, seconds, target in rows:
        verdict = "ok" if seconds <= target else "MISSED"
        print(f"{name:34}{seconds:7.3f} s  target {target} s  {verdict}")
    return int(any(seconds > target for _, seconds, target in rows))


if __name__ == "__main__":
    sys.exit(main())
