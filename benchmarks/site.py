"""The static site's targets: what a newcomer waits for before the first card can be clicked.

python benchmarks/site.py      (needs the test extra, npm and Chromium; exits 1 on a miss)

A new browser opens the front page, and runs the first cell of lesson 00 as soon as it can be read.
The site has a local Pyodide, and comes over loopback from a file server that compresses nothing.
"""

import gzip
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from playwright.sync_api import sync_playwright

from browser.harness import QUIET_CHROMIUM, chromium
from browser.lite import local_pyodide
from browser.servers import file_server
from cardgrid.teaching.site.build import build_site

TARGET_MB, TARGET_SECONDS, VISITS = 30, 10, 5


def visit(site: Path) -> tuple[float, list[Path]]:
    """The seconds until a card can be clicked, and each file that was sent until then."""
    with (
        file_server(site) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=QUIET_CHROMIUM) as browser,
    ):
        page = browser.new_page()
        page.set_default_timeout(180_000)
        start = time.perf_counter()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        card = page.locator(".cg-board .cg-live").first
        card.wait_for()
        seconds, files = time.perf_counter() - start, server.sent.copy()
        serial = page.locator(".cg-board").get_attribute("data-serial")
        card.click()
        page.wait_for_selector(f'.cg-board:not([data-serial="{serial}"])')  # it did turn up
    return seconds, files


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        site = build_site(
            Path(scratch), "en", solutions=False, local_pyodide=local_pyodide(), report=print
        )
        visits = [visit(site) for _ in range(VISITS)]
        sizes = Counter()
        for file in (files := max((files for _, files in visits), key=len)):
            sizes[file.relative_to(site)] += file.stat().st_size / 1e6
        compressed = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
    for name, size in sizes.most_common(10):
        print(f"{size:5.1f} MB  {name}")
    times = sorted(seconds for seconds, _ in visits)
    print(
        f"Before the first card: {sizes.total():.1f} MB in {len(files)} files "
        f"(target {TARGET_MB}), or {compressed:.1f} MB from a host that gzips them all\n"
        f"First card after {median(times):.1f} s (target {TARGET_SECONDS}): "
        f"the median of {VISITS} visits, from {times[0]:.1f} to {times[-1]:.1f}"
    )
    return int(sizes.total() > TARGET_MB or median(times) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
