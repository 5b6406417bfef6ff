"""Every test in this folder needs Chromium: without it they skip, or fail where it is required."""

import os
from pathlib import Path

import pytest

from browser.harness import Lab, chromium, close_browser
from browser.lite import Site, local_pyodide


def pytest_runtest_teardown(nextitem):
    """One Chromium serves the tests of this folder, and stops before any other test."""
    if nextitem is None or Path(__file__).parent not in nextitem.path.parents:
        close_browser()


@pytest.fixture(scope="session", autouse=True)
def _needs_chromium():
    if not chromium():
        stop = pytest.fail if os.environ.get("CARDGRID_REQUIRE_BROWSER") else pytest.skip
        stop("no Chromium on PATH: install it, or set CARDGRID_CHROMIUM to its path")


@pytest.fixture(scope="session")
def lab(_needs_chromium):
    """One `cardgrid lab` for the whole run, with the student's copy of the course."""
    with Lab() as started:
        yield started


@pytest.fixture(scope="session")
def site(_needs_chromium):
    """One `cardgrid site` for the whole run, with a local Pyodide."""
    with Site("--pyodide", local_pyodide()) as served:
        yield served
