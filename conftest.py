"""Settings for every test, the notebooks' cells included."""

import re
import sys

import pytest

from cardgrid import set_language
from cardgrid.i18n import LANGUAGES
from native_code import NEEDS_NUMBA, may_use_numba_or_scipy

# These start a browser or a kernel for each test, so they are shared out one test at a time.
SLOW = ("tests/browser/", "tests/notebooks/")
# These start kernels or build the kit, but share fixtures, so each stays on one worker.
ALSO_SLOW = (".ipynb", "/test_faults.py", "/test_validate.py", "/test_wheel.py")
NO_PETTINGZOO = sys.version_info >= (3, 15)  # see pyproject.toml
collect_ignore = ["tests/environment"] * NO_PETTINGZOO


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """With `-n`, share the tests out by group. Without xdist these options do not exist."""
    if getattr(config.option, "dist", "no") == "load":
        config.option.dist = "loadgroup"
    if hasattr(config, "workerinput"):  # a worker reads the command line afresh
        config.option.loadgroup = config.workerinput["loadgroup"]


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["loadgroup"] = node.config.option.dist == "loadgroup"


def pytest_ignore_collect(collection_path, config):
    """Unless notebooks are asked for, leave out those that `validate` covers whole.

    A translation has the code of its original, so numba and scipy can change it no more than that.
    """
    if collection_path.suffix == ".ipynb" and config.args_source is config.ArgsSource.TESTPATHS:
        translated = LANGUAGES.keys() & collection_path.relative_to(config.rootpath).parts
        may_differ = not translated and may_use_numba_or_scipy(collection_path)
        return None if may_differ and collection_path.name != NEEDS_NUMBA else True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark what is slow, and keep on one worker what shares a kernel, a fixture or the site."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        if NO_PETTINGZOO and re.search(r"\[.*(environment|env\b)", item.nodeid):
            item.add_marker(pytest.mark.skip("PettingZoo has no release for this Python."))
        if file.startswith(SLOW) or file.endswith(ALSO_SLOW):
            item.add_marker(pytest.mark.slow)
        if not config.pluginmanager.hasplugin("xdist") or item.get_closest_marker("site_lessons"):
            continue
        if file.startswith(SLOW) and ("site" in item.fixturenames or item.name.endswith("[site]")):
            item.add_marker(pytest.mark.xdist_group("site"))
        elif not file.startswith(SLOW):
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
