"""The static site, built by `cardgrid site` and served from a sub-path on loopback."""

import json
import secrets
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from browser.harness import PLAIN_HOST, Course, _browser, browse
from browser.notebook import CACHE, Notebook
from browser.servers import NGINX, file_server, stock_nginx
from cardgrid.cli import main
from cardgrid.teaching.site import pyodide


def local_pyodide():
    """The folder that `cardgrid pyodide` fills, downloaded once for each release."""
    folder = CACHE / f"pyodide-{pyodide.wanted_version()}-bytecode"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            assert main(["pyodide", f"{scratch}/new"]) == 0
            if not folder.exists():  # another worker may have been quicker
                Path(scratch, "new").rename(folder)
    return folder


class Site(Course):
    """`cardgrid site FOLDER *flags`, served at `url` by nginx or, for want of it, by Python."""

    def __enter__(self):
        with ExitStack() as stack:
            self.home = Path(stack.enter_context(tempfile.TemporaryDirectory("-cardgrid-site")))
            self.root = self.home / "www" / "maths" / "course"
            self.folder = self.root / "files"
            assert main(["site", str(self.root), *map(str, self.flags)]) == 0
            if NGINX:
                port = stack.enter_context(stock_nginx(self.home / "www"))
            else:
                port = stack.enter_context(file_server(self.home / "www")).server_port
            self.url = f"http://127.0.0.1:{port}/maths/course/"
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def file(self, path, *, plain_http=False, **options):
        """Any notebook file. Each browser starts with empty storage, so tests share no work.

        With `plain_http` the page is not a secure context, so it has no service worker.
        """
        name = path.name if path.parent == self.folder else self._add(path)
        url = self.url.replace("127.0.0.1", PLAIN_HOST) if plain_http else self.url
        return browse(f"{url}lab/index.html?path={name}", **options)

    @contextmanager
    def arrival(self, *, withheld=(), viewport=(1280, 720), **options):
        """A newcomer at the front page, who has waited for nothing: (notebook, `file_server`)."""
        with file_server(self.root) as server, _browser().new_context(**options) as context:
            server.withheld += withheld
            book = Notebook(context.new_page()).viewport(*viewport)
            book.page.goto(f"http://127.0.0.1:{server.server_port}/")
            yield book, server

    def _add(self, path):
        name = f"open-{secrets.token_hex(4)}.ipynb"
        shutil.copy(path, self.folder / name)
        index = self.root / "api" / "contents" / "all.json"
        listing = json.loads(index.read_bytes())
        listing["content"].append(listing["content"][0] | {"name": name, "path": name})
        index.write_text(json.dumps(listing))
        return name
