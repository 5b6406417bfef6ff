"""The tables of rounds and moves against their targets: python benchmarks/tables.py [--expert]

Each is made for 10,000 four-player games, in a process of its own, on a Unix. It may take twice the
run and 5 s, in under 1 GB. The exit status is 1 on a miss.
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import cardgrid as cg
from engine import report

GAMES = 10_000


def measure(bots, rows):
    """The seconds of the run and of the table, the table's rows, and the process's peak in MB."""
    cg.compare(bots, games=1, progress=False)
    began = time.perf_counter()
    result = cg.compare(bots, games=GAMES, seed=1, progress=False)
    played = time.perf_counter()
    size = len(result.to_pandas(rows))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    unit = 1 if sys.platform == "darwin" else 1024
    return played - began, time.perf_counter() - played, size, peak * unit / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--expert", action="store_true", help="four experts too: some minutes")
    players = [cg.bots.threshold(4), cg.bots.counter(), cg.bots.guide()]
    met = []
    for bot in players + [cg.bots.expert()] * parser.parse_args().expert:
        for rows in ("rounds", "moves"):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                run, table, size, peak = pool.submit(measure, [bot] * 4, rows).result()
            what = f"{bot}, run in {run:.2f} s: {size:,} rows of {rows}"
            met.append(report(what, 1000 * table, "ms", most=round(1000 * (2 * run + 5))))
            met.append(report("  peak memory of the whole process", peak, "MB", most=1000))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
