"""Each notebook's time without numba, SciPy, threads or subprocesses: python benchmarks/lessons.py

The exit status is 1 on a miss.
"""

import sys

from cardgrid.teaching import kernel_checks
from cardgrid.teaching.notebook_files import code_cells, read
from cardgrid.teaching.notebook_runner import errors_in, execute
from engine import ROOT, report

BEFORE = f"from {kernel_checks.__name__} import imitate_browser; imitate_browser()"
AFTER = "print(__import__('time').process_time())"


def cpu_seconds(path):
    cells = [cell["source"] for cell in code_cells(read(path))]
    *outputs, last = execute([BEFORE, *cells, AFTER], path.parent)
    if errors := [error for output in outputs for error in errors_in(output)]:
        sys.exit(f"{path.name}: {errors[0]}")
    return float(last[0]["text"])


if __name__ == "__main__":
    paths = sorted(ROOT.glob("notebooks/*.ipynb"))
    met = [report(path.name, cpu_seconds(path), "s", most=20) for path in paths]
    sys.exit(0 if all(met) else 1)
