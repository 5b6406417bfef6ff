"""The engine and the exact odds against their targets: python benchmarks/engine.py

Each time is the median of several runs. The exit status is 1 on a miss.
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
# Pairs of grids, column by column. Columns that wait for different values are the costly ones.
TWELVE_DOWN = {
    "6 + 6, whole columns": ("??? ??? 123 123", "??? ??? 456 456"),
    "6 + 6, mixed": ("??? 4?? 55? 123", "??? 6?? 77? 123"),
    "6 + 6, every column waiting": ("1?? 2?? 33? 44?", "5?? 6?? 77? 88?"),
    "6 + 6, three pairs and a whole column": ("11? 22? 33? ???", "55? 66? 77? ???"),
    "8 + 4, one a column in the second": ("1?? 2?? 3?? 4??", "55? 66? 77? 88?"),
    "10 + 2": ("??? ??? 1?? 2??", "33? 44? 567 567"),
    "11 + 1": ("??? ??? ??? 1??", "22? 345 345 345"),  # 12 + 0 is grid_total, and no position
}
MORE_DOWN = {
    "20, after the opening": ("??? ??? 1?? 2??", "??? ??? 3?? 4??"),
    "24, as dealt": ("??? ??? ??? ???", "??? ??? ??? ???"),
}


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


def difference_ms(pair, rules, runs=3):
    grids = [[column[row] for row in range(3) for column in grid.split()] for grid in pair]
    position = cg.Position(grids, [0], rules=rules)
    return 1000 * seconds(partial(cg.odds.difference, position, 0, 1), runs)


def slowest_one_turn_ms(rules):
    """Over every position of a four-player round."""
    game, bot, times = cg.Game(4, 1, rules), cg.bots.threshold(4), []
    while not game.rounds:
        times.append(seconds(partial(cg.odds.one_turn, game.position)))
        game = game.play(bot(game.position))
    return 1000 * max(times)


def import_ms():
    code = "from time import process_time as now; t = now(); import cardgrid; print(now() - t)"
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
    fresh = cg.Game(seed=1).position
    cards = [cg.odds.next_card(fresh)] * 12
    met = [
        report("Two-player rounds of threshold(4)", speed, "/s", least=2500),
        report("grid_total, twelve face down", max(map(grid_total_ms, RULES)), "ms", most=100),
        report("  with the widest deck allowed (199 values)", grid_total_ms(widest, 1), "ms"),
        *(
            report(f"difference, {name}", difference_ms(pair, RULES[1]), "ms", most=1000)
            for name, pair in TWELVE_DOWN.items()
        ),
        report(
            "  6 + 6, mixed, with the widest deck allowed",
            difference_ms(TWELVE_DOWN["6 + 6, mixed"], widest, 1),
            "ms",
        ),
        *(
            report(f"difference, {name}", difference_ms(pair, RULES[1]), "ms")
            for name, pair in MORE_DOWN.items()
        ),
        report("count, 7s in 60 draws", 1000 * seconds(partial(cg.odds.count, fresh, 7, 60)), "ms"),
        report("The sum of twelve independent cards", 1000 * seconds(lambda: sum(cards)), "ms"),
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
