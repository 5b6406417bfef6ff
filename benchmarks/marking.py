"""How long `cardgrid mark` takes over a simulated class, for each lesson.

python benchmarks/marking.py                     # thirty hand-ins of each lesson
python benchmarks/marking.py 08 --students 300

The time is that of the whole command. Each mark is also held to what the student was made to do.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from simulated_class import write_class

from cardgrid.teaching.handouts import find_notebooks

LESSONS = [x.name.partition("-")[0] for x in find_notebooks([], "en") if "01" <= x.name < "a"]


def measure(lesson, students):
    with tempfile.TemporaryDirectory() as folder:
        handins, marks = Path(folder, "handins.zip"), Path(folder, "marks")
        truth = write_class(handins, [lesson], students, seed=int(lesson[:2]))
        command = [sys.executable, "-m", "cardgrid", "mark", handins, "--to", marks]
        began, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, check=True, capture_output=True)
        wall, processor = time.perf_counter() - began, sum(os.times()[2:4]) - before
        with (marks / "marks.csv").open(encoding="utf-8-sig") as file:
            rows = {row["file"]: row for row in csv.DictReader(file)}
    done = [(did, rows[file][name]) for file in truth for name, did in truth[file].items()]
    loops = sum(did == "loop" for did, _ in done)
    unexpected = sum((did == "right") != (outcome == "right") for did, outcome in done)
    print(f"{lesson:>6} {wall:8.1f} {processor:11.1f} {loops:13} {unexpected:16}", flush=True)
    return wall


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("lessons", nargs="*", default=LESSONS)
    parser.add_argument("--students", type=int, default=30)
    args = parser.parse_args()
    print(f"{args.students} simulated hand-ins of each lesson, on {os.cpu_count()} cores")
    print("lesson  seconds  of processor  endless loops  unexpected marks")
    times = {lesson: measure(lesson, args.students) for lesson in args.lessons}
    slowest = max(times, key=times.get)
    print(f"Slowest: lesson {slowest}, {times[slowest]:.0f} s")
