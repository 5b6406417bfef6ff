"""A newcomer's first moments in the static site: what it says, and what it makes them wait for."""

import os
import urllib.request

import pytest
from playwright.sync_api import expect

from browser.harness import PHONE
from browser.notebook import PATIENCE
from browser.servers import NGINX

LATE = ("plotly", "narwhals", "jedi", "parso")
FIGURE = "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[1, 2, 3]))"
FROM_BYTECODE = """import fractions, os, IPython
print(fractions.__file__.endswith(".pyc"), os.path.exists(IPython.__spec__.cached))"""
COMPLETE = """async code => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  return (await kernel.requestComplete({code, cursor_pos: code.length})).content.matches;
}"""


def late_ones(server):
    """Which of the big libraries were sent, as wheels or as JupyterLab's extension."""
    return {name for name in LATE for file in server.sent if name in str(file)}


def test_the_other_tests_get_the_site_from_stock_nginx(site):
    if not NGINX:
        stop = pytest.fail if os.environ.get("CARDGRID_REQUIRE_BROWSER") else pytest.skip
        stop("no nginx with Debian's mime.types: apt-get install nginx-light")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    types = {".js": "application/javascript", ".css": "text/css"}
    for file in site.root.rglob("*"):
        if file.suffix in (
            *types,
            ".mjs",
            ".wasm",
        ):  # a browser takes any other file whatever its type
            with direct.open(site.url + file.relative_to(site.root).as_posix()) as answer:
                assert answer.headers["Server"].startswith("nginx")
                assert answer.headers.get_content_type() == types.get(file.suffix), file


def test_a_newcomer_on_a_phone_plays_at_once_and_the_rest_follows(site):
    with site.arrival(**PHONE) as (book, server):
        page, notice = book.page, book.page.locator("#cg-python")
        expect(notice).to_have_text("Python is starting…")
        page.locator(".jp-CodeCell .cm-content").first.tap()
        page.locator('.jp-Toolbar [data-command="notebook:run-cell-and-select-next"]').tap()
        card = page.locator(".cg-board .cg-live").first
        card.wait_for()
        assert sum(file.stat().st_size for file in server.sent) < 30e6
        assert late_ones(server) == set()
        expect(notice).to_be_empty()
        assert book.node.bounding_box()["width"] >= 385
        assert page.locator(".cg-board").bounding_box()["width"] >= 360

        book._ready().reach(card).tap()
        assert book.settle().python("len(table.game.history)") == "1"
        assert book.python(FROM_BYTECODE) == "True True"

        for _ in range(PATIENCE // 100):
            charts = [file for file in server.sent if "jupyterlab-plotly" in file.parts]
            if late_ones(server) == set(LATE) and sum(f.stat().st_size for f in charts) > 1e6:
                break
            page.wait_for_timeout(100)
        server.withheld += LATE
        book.run_cell(last := book.add_cell(), FIGURE)
        expect(book.show(last).locator(".bars .point")).to_have_count(3, timeout=PATIENCE)
        assert page.evaluate(COMPLETE, "str(7).isdig") == ["isdigit"]  # only jedi knows

        page.locator(".lm-MenuBar-item", has_text="View").tap()
        page.locator('.lm-Menu-item[data-command="filebrowser:toggle-main"]').tap()
        page.locator(".jp-DirListing-item", has_text="01-rules").wait_for()
        assert book.check().refused == []


@pytest.mark.parametrize("lost", ["comlink.worker", "pyodide.asm.gzipped", "/cardgrid-"])
def test_a_python_that_cannot_start_says_so(site, lost):
    with site.arrival(withheld=[lost]) as (book, _):
        notice = book.page.locator("#cg-python")
        expect(notice).to_contain_text("Python could not start.", timeout=PATIENCE)
        expect(book.page.locator("#filebrowser")).to_be_visible()  # on a wide screen
