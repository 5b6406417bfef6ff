"""The static site, built by `cardgrid site` and served from a sub-path on loopback."""

import json
import secrets
import shutil
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser.harness import Course, browse
from browser.notebook import CACHE
from cardgrid.cli import main
from cardgrid.teaching.site import pyodide


def local_pyodide():
    """The folder that `cardgrid pyodide` fills, downloaded once for each release."""
    folder = CACHE / f"pyodide-{pyodide.wanted_version()}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            assert main(["pyodide", f"{scratch}/new"]) == 0
            if not folder.exists():  # another worker may have been quicker
                Path(scratch, "new").rename(folder)
    return folder


class Site(Course):
    """`cardgrid site FOLDER *flags`, served at `url` by a plain file server."""

    def __enter__(self):
        self.home = Path(tempfile.mkdtemp(prefix="cardgrid-site-"))
        self.root = self.home / "www" / "maths" / "course"
        self.folder = self.root / "files"
        assert main(["site", str(self.root), *map(str, self.flags)]) == 0
        self.server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(_Quiet, directory=self.home / "www")
        )
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self.server.server_port}/maths/course/"
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
        shutil.rmtree(self.home, ignore_errors=True)

    def file(self, path, **options):
        """Any notebook file. Each browser starts with empty storage, so tests share no work."""
        name = path.name if path.parent == self.folder else self._add(path)
        return browse(f"{self.url}lab/index.html?path={name}", **options)

    def _add(self, path):
        name = f"open-{secrets.token_hex(4)}.ipynb"
        shutil.copy(path, self.folder / name)
        index = self.root / "api" / "contents" / "all.json"
        listing = json.loads(index.read_bytes())
        listing["content"].append(listing["content"][0] | {"name": name, "path": name})
        index.write_text(json.dumps(listing))
        return name


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass
