"""Which notebooks can give other outputs on a computer than in the static site."""

import re

# tests/browser/test_lessons.py fails for a lesson that loads either library with none of these.
SIGNS = re.compile(r"scipy|numba|cg\.(simulate|compare|league)\(")
NEEDS_NUMBA = "what-wins.ipynb"  # it is not in the site, and is validated with both libraries


def may_use_numba_or_scipy(notebook):
    return bool(SIGNS.search(notebook.read_text("utf-8")))
