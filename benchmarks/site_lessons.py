"""Each lesson's time in the static site: python benchmarks/site_lessons.py [02 09 …]

It needs the test extra, npm and Chromium, and exits 1 on a miss. The time is the processor time of
the whole browser, drawing included, while it runs every cell of the teacher's copy in a new Python.
"""

import sys
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import psutil

from browser.controls import ALL_DRAWN
from browser.lite import Site, local_pyodide
from engine import report

MOST_SECONDS = 30


def browser_seconds() -> dict[int, float]:
    """The processor time of each of the browser's processes."""
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                found[process.pid] = sum(process.cpu_times()[:2])
    return found


def seconds(site: Site, path: Path) -> float:
    with site.file(path) as book:
        before = browser_seconds()
        book.run_all().page.wait_for_function(ALL_DRAWN, polling=300)
        return sum(now - before.get(pid, 0) for pid, now in browser_seconds().items())


if __name__ == "__main__":
    with Site("--pyodide", local_pyodide(), "--solutions") as site:
        paths = sorted(site.folder.glob("*.ipynb"))
        chosen = [path for path in paths if path.name.startswith(tuple(sys.argv[1:]) or "")]
        met = [report(path.name, seconds(site, path), "s", most=MOST_SECONDS) for path in chosen]
    sys.exit(0 if all(met) else 1)
