"""The simulator against its targets: python benchmarks/simulator.py

It needs a C compiler for the yardstick, a Unix, and a machine with nothing else to do.
The exit status is 1 on a miss.
"""

import json
import os
import signal
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cardgrid as cg
from engine import report, seconds

T4, OFFICIAL = cg.bots.threshold(4), cg.Rules.official()
# Players: mean score, turns and share doubled, from ten million rounds of the yardstick.
REFERENCE = {
    2: (23.07, 27.12, 0.370),
    3: (24.07, 39.20, 0.504),
    4: (24.59, 50.87, 0.581),
    6: (25.22, 73.60, 0.671),
    8: (36.12, 96.27, 0.700),
}
PROGRAM = (
    "import cardgrid as cg; r = cg.simulate([cg.bots.threshold(4)] * 2, rounds={}, progress=False)"
)
RULE, COUNTER, GUIDE = cg.bots.rule(3, chase_pairs=True, care=5), cg.bots.counter(), cg.bots.guide()
# The least share of the yardstick, in percent, with one such bot among threshold bots, and with
# such bots alone. A table of threshold bots alone takes a faster path than any of these.
SHARES = {RULE: (80, 80), GUIDE: (None, None), COUNTER: (None, 17)}
VARIANTS = {"low": 4}, {"lead": None}, {"lead": 20}, {"chase_while": None}, {"starve": False}


def self_play(players, rounds, workers=1, bot=T4, guest=None):
    how = {"seed": 1, "rules": OFFICIAL, "workers": workers, "progress": False}
    return cg.simulate([guest or bot] + [bot] * (players - 1), rounds=rounds, **how)


def turns_a_second(players, rounds, bot=T4, guest=None):
    """In processor time, as the yardstick counts it."""
    start = time.process_time()
    result = self_play(players, rounds, bot=bot, guest=guest)
    return result.turns.sum() / (time.process_time() - start)


def against_the_yardstick(folder):
    source, program = Path(__file__).parent / "yardstick" / "yardstick.c", f"{folder}/yardstick"
    subprocess.run(["cc", "-O3", "-march=native", source, "-lm", "-o", program], check=True)

    def yardstick(players, rounds):
        printed = subprocess.check_output([program, str(players), str(rounds)])
        return json.loads(printed)["turns_per_second"]

    def share(players, **table):
        """Each run is set against one of the yardstick, just before it."""
        rounds = 500_000 // players
        runs = [
            (yardstick(players, rounds), turns_a_second(players, rounds, **table)) for _ in range(5)
        ]
        return 100 * median(ours / theirs for theirs, ours in runs)

    for players in (2, 4, 8):
        theirs = median(yardstick(players, 1_000_000 // players) for _ in range(5))
        yield report(f"{players} players, one core: the yardstick's turns", theirs / 1e6, "M/s")
        yield report("  the kernel's share, threshold bots alone", share(players), "%", least=150)
        for bot, (one, alone) in SHARES.items():
            name = type(bot).__name__
            yield report(f"  with one {name}", share(players, guest=bot), "%", least=one)
            yield report(f"  with {name} in every seat", share(players, bot=bot), "%", least=alone)


def scaling():
    one = seconds(lambda: self_play(2, 10**6), 5)
    ten = seconds(lambda: self_play(2, 10**7), 3)
    both = seconds(lambda: self_play(2, 10**7, workers=2), 3)
    yield report("Two cores, as a share of one", 100 * ten / both, "%", least=170)
    yield report("A million two-player rounds, one core", 1000 * one, "ms")
    yield report("Ten million, as a multiple of that (about 10)", ten / one, "x", most=11)
    peak = "from resource import *; repr(r); print(getrusage(RUSAGE_SELF).ru_maxrss)"
    printed = subprocess.check_output([sys.executable, "-c", f"{PROGRAM.format(10**7)}; {peak}"])
    unit = 1 if sys.platform == "darwin" else 1024
    yield report("  peak memory of the whole process", int(printed) * unit / 1e6, "MB", most=400)


def starts(folder):
    """With an empty numba cache, and Python's own bytecode on disk, as pip leaves it."""
    caches = {"NUMBA_CACHE_DIR": f"{folder}/numba", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    settings = os.environ | caches | {"PYTHONDONTWRITEBYTECODE": ""}
    warm = "import cardgrid.simulation.compiled, scipy.linalg"
    subprocess.run([sys.executable, "-c", warm], env=settings, check=True)

    def start():
        subprocess.run([sys.executable, "-c", PROGRAM.format(1000)], env=settings, check=True)

    def interrupt():
        command = [sys.executable, "-c", PROGRAM.format(10**8)]
        with subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL) as process:
            time.sleep(3)
            process.send_signal(signal.SIGINT)
            return 1000 * seconds(process.wait, 1)

    yield report("Interrupt to exit, during the first compile", interrupt(), "ms", most=1000)
    yield report("First start, with the compile", seconds(start, 1), "s", most=15)
    yield report("A later start", 1000 * seconds(start, 5), "ms", most=1500)
    yield report("Interrupt to exit, during a run", interrupt(), "ms", most=1000)


def other_bots():
    for bot in (RULE, cg.bots.random(), GUIDE, COUNTER):
        yield report(f"Turns of {bot}", turns_a_second(2, 100_000, bot) / 1e6, "M/s")
    took = seconds(lambda: self_play(2, 1000, bot=lambda position: T4(position)), 3)
    yield report("Two-player rounds of a Python function", 1000 / took, "/s")

    def sweep():
        for knobs in product(range(6), (False, True), ("first", "column", "spread"), (0, 3, 6)):
            cg.compare([cg.bots.rule(*knobs), T4], games=5000, seed=1, progress=False)

    yield report("A sweep of 108 rules, 5,000 games each, all cores", seconds(sweep, 1), "s")

    def variants(**count):
        for knobs in VARIANTS:
            cg.compare([GUIDE, cg.bots.guide(**knobs)], **count, seed=1, progress=False).gap()

    took = seconds(lambda: variants(rounds=20_000), 3)
    yield report("Five variants of the guide, 20,000 rounds each", took, "s", most=2)
    yield report("  5,000 games each", seconds(lambda: variants(games=5000), 3), "s", most=2)


def reference_table():
    """Each gap is in standard errors, once the reference's rounding is allowed for."""
    for players, known in REFERENCE.items():
        result = self_play(players, 1_000_000, workers=None)
        found = result.mean_score, result.mean_turns, result.doubled_share
        gaps = [
            max(0, abs(figure.value - value) - rounding) / (figure.error / 1.96)
            for figure, value, rounding in zip(found, known, (0.005, 0.005, 0.0005), strict=True)
        ]
        figures = "{:.2f}, {:.2f}, {:.3f}".format(*found)
        yield report(f"{players} players: {figures}; off the reference by", max(gaps), "SE", most=3)


def main():
    self_play(2, 1)
    with TemporaryDirectory() as folder:
        met = [*against_the_yardstick(folder), *scaling(), *starts(folder)]
    met += [*other_bots(), *reference_table()]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
