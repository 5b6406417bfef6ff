"""The harness itself: what it keeps from a page, and what a test must not rely on."""

import re
from pathlib import Path


def test_a_request_to_another_host_is_stopped_and_listed(lab):
    """Any name under .localhost would otherwise reach this same server."""
    fetch = "url => fetch(url, {mode: 'no-cors'}).then(() => true, () => false)"
    here = f"{lab.url}api"
    elsewhere = here.replace("127.0.0.1", "elsewhere.localhost")
    with lab.notebook("") as book:
        assert [book.page.evaluate(fetch, url) for url in (here, elsewhere)] == [True, False]
        assert book.settle().refused == [elsewhere]


def test_no_text_is_read_in_a_way_that_depends_on_the_scroll():
    """JupyterLab does not draw a cell far from the window, and its drawn text is then empty."""
    for path in Path(__file__).parent.glob("*.py"):
        found = re.findall(r".*inner_?text.*", path.read_text("utf-8"), re.I)
        assert not found, f"{path.name}: use text_content(), or expect(...).to_contain_text()"
