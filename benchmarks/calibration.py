"""Do the stated chances and errors hold? python benchmarks/calibration.py [PART ...] [--size 1.0]

The seeds are not those that `cardgrid.analysis.calibrate` fitted on. docs/error-bars.md has the
method. Intervals are 95%.
"""

import argparse

import numpy as np

import cardgrid as cg
from cardgrid.analysis.calibrate import TABLES
from cardgrid.analysis.calibration import games, misses, truth
from cardgrid.expert.chances import Correction, correction
from cardgrid.expert.error_bars import stage

SEED = 20_261_225
FIGURES = [(goal, part) for goal in ("margin", "win") for part in ("value", "gap")]


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def worst_tenth(seen, stated, which, result):
    game = np.broadcast_to(seen.game[:, None], stated.shape)
    tenths = games.tenths(game[which], stated[which], result[which])
    gap, error = max(tenths, key=lambda tenth: abs(tenth.gap))
    return f"{100 * abs(gap):.1f} ± {100 * error:.1f}"


def chances(size):
    """Stated chance against result in the worst tenth, in points, with the luck taken out."""
    kinds = "The mover", "The others", "Before a deal"
    heading("Players", "Games", *kinds, "All, by plain wins", "All, uncorrected")
    for players in TABLES:
        seen = games.moments(players, int(3_000 * size), SEED)
        stated, result = seen.stated(correction(players)), seen.won - seen.luck
        cells = [worst_tenth(seen, stated, which, result) for which in seen.kinds().values()]
        cells.append(worst_tenth(seen, stated, stated >= 0, seen.won))
        cells.append(worst_tenth(seen, seen.stated(Correction()), stated >= 0, result))
        row(players, f"{seen.game.max() + 1:,}", *cells)


def targets(size):
    heading("Target", "Players", "Games", "Worst tenth")
    for target in (50, 120, 150, 200):
        for players in (2, 4):
            count = int(60_000 * size / target)
            seen = games.moments(players, count, SEED, cg.Rules(target=target))
            stated, result = seen.stated(correction(players)), seen.won - seen.luck
            row(target, players, f"{count:,}", worst_tenth(seen, stated, stated >= 0, result))


def coverage(found):
    """With the truth's noise taken out, and in brackets with it counted against the advice."""
    if not found:
        return ""
    off, noise, stated = np.array([(miss.off, miss.noise, miss.stated) for miss in found]).T
    plain = np.mean(abs(off) <= stated)
    return f"{misses.covered(off, noise, stated):.0%} ({plain:.0%} of {len(found)})"


def report(found):
    found = [miss for miss in found if (miss.goal, miss.part) in FIGURES]
    names = [f"{goal}, `{'error' if part == 'value' else 'cost_error'}`" for goal, part in FIGURES]
    groups = {name: [m for m in found if stage(m.position) == name] for name in truth.ROUNDS}
    groups |= {f"{n} players": [m for m in found if len(m.position.grids) == n] for n in TABLES}
    far = {"margin": 4, "win": 0.04}
    groups["4 points or 4% behind"] = [m for m in found if m.behind >= far[m.goal]]
    heading("Covered", *names, "All")
    for name, group in (groups | {"all": found}).items():
        parts = [[m for m in group if (m.goal, m.part) == figure] for figure in FIGURES]
        row(name, *map(coverage, [*parts, group]))
    heading("Median stated error", *names)
    for name, group in groups.items():
        parts = [[m.stated for m in group if (m.goal, m.part) == figure] for figure in FIGURES]
        row(name, *(f"{np.median(part):.3f}" if part else "" for part in parts))


def errors(size):
    report([miss for n in TABLES for miss in misses.misses(n, int(12 * size), SEED)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help="chances, errors; targets only if named")
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    asked, parts = parser.parse_args(), {"chances": chances, "errors": errors, "targets": targets}
    for name in asked.parts or ("chances", "errors"):
        parts[name](asked.size)


if __name__ == "__main__":
    main()
