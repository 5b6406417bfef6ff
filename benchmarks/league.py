"""How long a class's tournament takes, and whether a league's intervals cover the truth.

python benchmarks/league.py                  # thirty simulated students
python benchmarks/league.py --keep FOLDER    # and keep their hand-ins and the results
python benchmarks/league.py --coverage 400   # so many leagues for each schedule, instead
"""

import argparse
import json
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.teaching.student_copies import student_copy

BOT = """\
import time
def challenger(position):
    grid, card = position.grid, position.drawn
    if position.opening or position.pending:
        return position.moves()[0]
    {extra}
    verb = "swap "
    if card is None:
        if position.top > {take}:
            return "draw"
        verb, card = "take ", position.top
    for cell, value in grid.face_up.items():
        if value > {bad} and card < value:
            return verb + cell
    return (verb if card <= {keep} or verb == "take " else "flip ") + grid.face_down[0]
cg.check("08b.bot", challenger)
"""
# What sets some students' bots apart: seven faults, then three that are slow and one that prints.
EXTRAS = [
    "if card == 12: return 1 / 0",
    "if card == -2 and position.top == -2: return 'draw'",
    "if card == 11: return None",
    "while card == 7: pass",
    "if card == 0: 9 ** 9 ** 9",
    "if card == 5: __import__('os')._exit(1)",
    "time.sleep(0.05)",
    "cg.odds.one_turn(position)",
    "cg.odds.grid_total(position, position.turn)",
    "return cg.bots.expert(level=3)(position)",
    "print(position)",
]


def simulated_class(folder: Path, students: int) -> None:
    """Copies of lesson 08b with exercise 4 done, each in its own way."""
    lesson = json.loads(next(shipped("notebooks").glob("08b-*.ipynb")).read_bytes())
    folder.mkdir(parents=True)
    for n in range(students):
        knobs = {"take": n % 5, "bad": 2 + n % 7, "keep": 1 + n % 4}
        code = BOT.format(extra=EXTRAS[n] if n < len(EXTRAS) else "pass", **knobs)
        copy = student_copy(lesson)
        for cell in copy["cells"]:
            if "def challenger" in "".join(cell["source"]):
                cell["source"] = code
        (folder / f"Simulated student {n + 1}.ipynb").write_text(json.dumps(copy))


def time_a_class(folder: Path, students: int, games: int) -> None:
    simulated_class(folder / "handins", students)
    began = time.perf_counter()
    result = cg.tournament(folder / "handins", folder / "results", games=games, seed=1)
    took, league = time.perf_counter() - began, result.league
    print(result)
    print(
        f"\n{students} simulated students, {len(league.forfeits)} forfeits, "
        f"{len(league) + len(league.final):,} games that count: {took:.0f} s on "
        f"{os.cpu_count()} cores, {sum(os.times()[:4]):.0f} s of CPU"
    )


def coverage(leagues: int) -> None:
    """The truth is a league a few hundred times as long."""
    field = [cg.bots.threshold(k) for k in (2, 1, 3, 0, 4, 5)]
    print("Players  Games  Shares covered  Least for one bot  Gaps covered")
    for players, games in (2, 20), (2, 200), (3, 30), (3, 240), (4, 100):
        options = {"players": players, "progress": False, "workers": 1}
        truth = cg.league(field, games=120_000, seed=10**9, **options).wins
        shares, gaps = np.zeros(len(field)), Counter()
        for seed in range(leagues):
            league = cg.league(field, games=games, seed=seed, **options)
            shares += (league.intervals[:, 0] <= truth) & (truth <= league.intervals[:, 1])
            for bot in range(1, len(field)):
                gap = league.gap(bot - 1, bot)
                gaps[bool(gap.low <= truth[bot - 1] - truth[bot] <= gap.high)] += 1
        shares /= leagues
        print(
            f"{players:7}  {games:5}  {shares.mean():14.1%}  {shares.min():17.1%}  "
            f"{gaps[True] / gaps.total():12.1%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--coverage", type=int, metavar="LEAGUES")
    args = parser.parse_args()
    if args.coverage:
        coverage(args.coverage)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            time_a_class(args.keep or Path(scratch), args.students, args.games)
