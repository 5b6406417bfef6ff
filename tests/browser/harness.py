"""JupyterLab, started as a user starts it, and a headless Chromium to use it with.

with Lab() as lab, lab.notebook("import cardgrid as cg", "cg.Table(seed=1)") as book:
    book.run_all().theme("dark").screenshot("table.png")
"""

import atexit
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import sync_playwright

from browser.notebook import CACHE, PATIENCE, Notebook

# The first is Chromium without its toolbars, which cost seconds for each new window.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
# Another name for loopback, which Chromium trusts no more than a school's server on plain HTTP.
PLAIN_HOST = "school.test"
ONLY_LOOPBACK = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
QUIET_JUPYTER = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--LanguageServerManager.autodetect=False",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
# Parts of JupyterLab that no lesson uses, and that work at every start.
UNUSED = [
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/lsp-extension",
]
PHONE = {"viewport": (390, 844), "has_touch": True}  # lab.notebook(..., **PHONE)
_RUNNING = ExitStack()
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def chromium():
    """The path of the browser, or None: $CARDGRID_CHROMIUM, else the first found on PATH."""
    names = [os.environ["CARDGRID_CHROMIUM"]] if "CARDGRID_CHROMIUM" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@cache
def _browser():
    playwright = _RUNNING.enter_context(sync_playwright())
    flags = [*QUIET_CHROMIUM, f"--host-resolver-rules={ONLY_LOOPBACK}"]
    browser = playwright.chromium.launch(executable_path=chromium(), args=flags)
    return _RUNNING.enter_context(browser)


@atexit.register
def close_browser():
    """Stop the Chromium that `browse` keeps. While it runs, this thread can start no event loop."""
    _browser.cache_clear()
    _RUNNING.close()


@contextmanager
def browse(url, *, theme="light", viewport=(1280, 720), **options):
    """The notebook at `url`, with empty storage. On leaving, any error not yet seen is raised.

    The other options are those of Playwright's `new_context`, such as `has_touch`.
    """
    with (
        _browser().new_context(**options) as context,
        _checked(Notebook(context.new_page())) as book,
    ):
        yield book.viewport(*viewport).goto(url).theme(theme)


@contextmanager
def _checked(book):
    try:
        yield book
        book.check()
    except Exception as error:
        picture = CACHE / "failures" / f"{secrets.token_hex(4)}.png"
        with suppress(Exception):
            book.page.screenshot(path=picture, timeout=10_000)
            error.add_note(f"The window at that moment: {picture}")
        raise


class Course:
    """The lessons in `folder`, in a temporary `home`.

    `lesson`, `notebook` and `file` open a `Notebook`, and take the options of `browse`.
    """

    def __init__(self, *flags):
        self.flags = flags

    def lesson(self, start, **options):
        """The copy of the lesson whose name starts so ("01"), as it was handed out."""
        (path,) = self.folder.glob(f"{start}-*.ipynb")
        return self.file(path, **options)

    def notebook(self, *cells, **options):
        """A new notebook of these code cells."""
        path = self.home / f"scratch-{secrets.token_hex(4)}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=KERNEL), path)
        return self.file(path, **options)


class Lab(Course):
    """`cardgrid lab FOLDER *flags`, with Jupyter's own folders kept apart from the user's."""

    _window = None  # left open by the last test, for the next

    def __enter__(self):
        self.home = Path(tempfile.mkdtemp(prefix="cardgrid-lab-"))
        self.folder = self.home / "lessons"
        self.settings = self.home / "settings"
        self.token = secrets.token_hex(16)
        self.port = 0  # any free one
        config = self.home / "config" / "labconfig" / "page_config.json"
        config.parent.mkdir(parents=True)
        config.write_text(json.dumps({"disabledExtensions": dict.fromkeys(UNUSED, True)}))
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._stop()
        shutil.rmtree(self.home, ignore_errors=True)

    def restart(self):
        """Stop the server and its kernels, and start it again on the same folder and address."""
        self._stop()
        self._start()

    def _start(self):
        self._started = time.time()
        command = [sys.executable, "-m", "cardgrid", "lab", self.folder, *self.flags]
        with (self.home / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*command, *QUIET_JUPYTER, f"--port={self.port}"],
                cwd=self.home,
                env=os.environ | self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.url = self._wait_for_url()
        self.port = urlsplit(self.url).port

    def _stop(self):
        window, self._window = self._window, None
        if window and _browser.cache_info().currsize:
            window.page.context.close()
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
        for stale in self.home.glob("runtime/jpserver-*.json"):
            stale.unlink()

    @contextmanager
    def file(self, path, *, own_window=False, **options):
        """A copy of any notebook file, so that no test sees what another did to it.

        A test that tampers with the page, or is about its first load, asks for its `own_window`.
        """
        name = f"open-{secrets.token_hex(4)}"
        shutil.copy(path, self.folder / f"{name}.ipynb")
        url = f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}"
        ordinary = not own_window and options.keys() <= {"theme", "viewport", "reduced_motion"}
        try:
            with (self._in_window if ordinary else browse)(url, **options) as book:
                yield book
        finally:
            for session in self.api("sessions"):
                self.api(f"sessions/{session['id']}", "DELETE")

    @contextmanager
    def _in_window(
        self, url, *, theme="light", viewport=(1280, 720), reduced_motion="no-preference"
    ):
        """`browse`, in the last test's window: JupyterLab takes longer to load than most tests.

        A test that fails, or whose page is older than the server, leaves none to the next.
        """
        book, self._window = self._window, None
        if fresh := not book or book.page.context.browser is not _browser():
            book = Notebook(_browser().new_context().new_page())
        try:
            with _checked(book):
                book.viewport(*viewport).page.emulate_media(reduced_motion=reduced_motion)
                (book.goto if fresh else book.open_instead)(url).theme(theme)
                yield book
            if book.page.evaluate("performance.timeOrigin") / 1000 > self._started:
                self._window = book.close()
        finally:
            if self._window is not book:
                book.page.context.close()

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}api/{path}", None, headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE / 1000) as answer:
            return json.loads(answer.read() or "null")

    def log(self):
        return (self.home / "log").read_text(errors="replace")

    def _environment(self):
        return {
            "JUPYTER_TOKEN": self.token,
            "JUPYTER_CONFIG_DIR": str(self.home / "config"),
            "JUPYTER_DATA_DIR": str(self.home / "data"),
            "JUPYTER_RUNTIME_DIR": str(self.home / "runtime"),
            "JUPYTERLAB_SETTINGS_DIR": str(self.settings),
            "JUPYTERLAB_WORKSPACES_DIR": str(self.home / "workspaces"),
            "IPYTHONDIR": str(self.home / "ipython"),
        }

    def _wait_for_url(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            for server in self.home.glob("runtime/jpserver-*.json"):
                with suppress(ValueError):  # the file may be half written
                    return json.loads(server.read_text())["url"]
            assert self.process.poll() is None, f"cardgrid lab stopped:\n{self.log()}"
            assert time.monotonic() < deadline, f"cardgrid lab did not start:\n{self.log()}"
            time.sleep(0.2)
