"""The engine and the exact odds against their targets: python benchmarks/engine.py

Each time is the median of several runs on the wall clock. The exit status is 1 on a miss.
"""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import cardgrid as cg

ROOT = Path(__file__).resolve().parent.parent
DOWN = "? ? ? ? / ? ? ? ? / ? ? ? ?"
RULES = (cg.Rules(), cg.Rules.official())


def seconds(function, runs=7):
    def once():
        start = time.perf_counter()
        function()
        return time.perf_counter() - start

    return median(once() for _ in range(runs))


def rounds_a_second(bot, rounds=500):
    def play():
        for seed in range(rounds):
            game = cg.Game(2, seed)
            while not game.rounds:
                game = game.play(bot(game.position))

    return rounds / seconds(play)


def grid_total_ms(rules, runs=7):
    position = cg.Position([DOWN, DOWN], [0], rules=rules)
    return 1000 * seconds(partial(cg.odds.grid_total, position, 0), runs)


def slowest_one_turn_ms(rules):
    """Over every position of a four-player round."""
    game, bot, times = cg.Game(4, 1, rules), cg.bots.threshold(4), []
    while not game.rounds:
        times.append(seconds(partial(cg.odds.one_turn, game.position)))
        game = game.play(bot(game.position))
    return 1000 * max(times)


def import_ms():
    code = "from time import perf_counter as now; t = now(); import cardgrid; print(now() - t)"
    command = [sys.executable, "-c", code]
    return 1000 * median(float(subprocess.check_output(command)) for _ in range(7))


def report(what, value, unit, *, least=None, most=None):
    """Print one figure beside its target, and say whether it is met."""
    met = (least is None or value >= least) and (most is None or value <= most)
    target = f"at least {least:,}" if least else f"at most {most:,}" if most else ""
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else "no target"
    print(f"{what:<54}{value:>9,.1f} {unit:<5}{verdict}", flush=True)
    return met


def main():
    speed = rounds_a_second(cg.bots.threshold(4))
    widest = cg.Rules(must_clear=True, deck=dict.fromkeys(range(-99, 100), 50))
    met = [
        report("Two-player rounds of threshold(4)", speed, "/s", least=2500),
        report("grid_total, twelve face down", max(map(grid_total_ms, RULES)), "ms", most=100),
        report("  with the widest deck allowed (199 values)", grid_total_ms(widest, 1), "ms"),
        report("one_turn, slowest of a round", max(map(slowest_one_turn_ms, RULES)), "ms", most=10),
        report("import cardgrid", import_ms(), "ms", most=200),
    ]
    notebooks = [p for p in ROOT.glob("notebooks/**/*.ipynb") if "checkpoint" not in p.name]
    if not notebooks:
        sys.exit("No notebook to measure in notebooks/.")
    size, name = max((path.stat().st_size, path.name) for path in notebooks)
    met.append(report(f"Largest notebook, {name}", size / 1000, "kB", most=500))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
