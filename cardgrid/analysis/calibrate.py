"""Measure the expert again: `python -m cardgrid.analysis.calibrate`. It takes some ten minutes.

It fits the correction of the chances to win, and then the errors of the corrected values. The
method is in docs/error-bars.md.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from cardgrid._files import shipped, write
from cardgrid.analysis.calibration import games, misses
from cardgrid.expert import chances, error_bars
from cardgrid.expert.measured import measured

SEED = 2_718_281
TABLES = (2, 3, 4, 6, 8)


def corrections(count: int) -> dict[str, Any]:
    """From `count` games at each table. Five and seven players get the mean of their neighbours."""
    found = {n: games.fitted(games.moments(n, count, SEED)) for n in TABLES[1:]}
    for n in (5, 7):
        found[n] = chances.Correction(*np.mean([found[n - 1], found[n + 1]], 0).round(3).tolist())
    players = {str(n): found[n]._asdict() for n in sorted(found)}
    return {"version": chances.VERSION, "players": players}


def error_sizes(positions: int) -> dict[str, Any]:
    found = [miss for n in TABLES for miss in misses.misses(n, positions, SEED)]
    return {"version": error_bars.VERSION} | misses.fitted(found)


def save(path: Path, content: dict[str, Any]) -> None:
    write(path, (json.dumps(content, indent=1) + "\n").encode(), overwrite=True)
    measured.cache_clear()
    print(path, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the expert's chances and errors.")
    parser.add_argument("--games", type=int, default=5_000, help="for each table size")
    parser.add_argument("--positions", type=int, default=44, help="for each table size")
    parser.add_argument("--out", type=Path, help="write the errors there, and change nothing else")
    args = parser.parse_args()
    if min(args.games, args.positions) < 20:
        parser.error("--games and --positions must be 20 or more")
    if not args.out:
        save(shipped("data") / chances.FILE, corrections(args.games))
    save(args.out or shipped("data") / error_bars.FILE, error_sizes(args.positions))


if __name__ == "__main__":
    main()
