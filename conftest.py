"""Settings for every test, the notebooks' cells included."""

import pytest

from cardgrid import set_language

# These start a browser or a kernel for each test, so they are shared out one test at a time.
SLOW = ("tests/browser/", "tests/notebooks/")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file on one xdist worker: a notebook's cells share a kernel, a module its fixtures."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        if not file.startswith(SLOW):
            item.add_marker(pytest.mark.xdist_group(file))


def pytest_runtest_setup(item):
    """nbval alone would pass a notebook whose outputs were cleared."""
    cell = getattr(item, "cell", None)
    if cell is not None and cell.source.strip() and cell.execution_count is None:
        pytest.fail("This cell's output is not saved: run `cardgrid refresh`.", pytrace=False)


@pytest.fixture(autouse=True)
def _english_again():
    yield
    set_language("en")
