"""Settings for every test, the notebooks' cells included."""

import pytest

from cardgrid import set_language

# These start a browser or a kernel for each test, so they are shared out one test at a time.
SLOW = ("tests/browser/", "tests/notebooks/")


def pytest_addoption(parser):
    parser.addoption(
        "--site-lessons",
        action="store_true",
        help="also run every lesson in the static site, under Pyodide (slow)",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file on one xdist worker: a notebook's cells share a kernel, a module its fixtures."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        if not file.startswith(SLOW):
            item.add_marker(pytest.mark.xdist_group(file))


@pytest.fixture(autouse=True)
def _english_again():
    yield
    set_language("en")
