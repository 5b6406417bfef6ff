"""A notebook open in a browser page, in JupyterLab or in the static site."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE = 180_000  # milliseconds: only a failing test waits this long
AXE = "axe-core@4.14.1"
CACHE = Path(__file__).parents[2] / ".browser_cache"
IN_FRONT = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook"
PANEL = "window.jupyterapp.shell.currentWidget"

# Follows the kernel's messages, since an error in a widget's callback shows in no cell.
WATCH = """() => {
  const watch = window.watch = {errors: [], pending: new Set(), last: 0};
  const context = window.jupyterapp.shell.currentWidget.sessionContext;
  context.session.kernel.anyMessage.connect((_, {msg, direction}) => {
    const kind = msg.header.msg_type, content = msg.content;
    watch.last = performance.now();
    if (direction === 'send' && ['comm_msg', 'execute_request'].includes(kind))
      watch.pending.add(msg.header.msg_id);
    if (kind === 'status' && content.execution_state === 'idle')
      watch.pending.delete(msg.parent_header.msg_id);
    if (kind === 'error')
      watch.errors.push([`${content.ename}: ${content.evalue}`, ...content.traceback].join('\\n'));
    if (kind === 'stream' && content.text.includes('Traceback (most recent call last)'))
      watch.errors.push(content.text);
  });
}"""
# With no graphics card, drawing JupyterLab's spinners takes a core from the kernel they wait for.
NO_SPINNERS = """addEventListener('DOMContentLoaded', () => document.head.insertAdjacentHTML(
  'beforeend',
  '<style>[class*=spinner i], [class*=spinner i] *, #jupyterlab-splash * '
  + '{animation: none !important}</style>'))"""
# JupyterLab lays a cell out only once it is near the window, so a scroll changes the heights of
# the cells around, and that moves the page again. This waits for frames in which nothing moves.
AT_REST = """async (node, centre) => {
  const scroller = node.closest('.jp-WindowedPanel-outer') ?? document.body;
  const frame = () => new Promise(requestAnimationFrame);
  for (let still = 0, frames = 0, before; still < 4; frames++) {
    if (frames > 3000) throw new Error('The page never stops moving.');
    const box = node.getBoundingClientRect(), view = scroller.getBoundingClientRect();
    const middle = box.top + box.height / 2;
    if (centre && (middle < view.top + 10 || middle > view.bottom - 10))
      node.scrollIntoView({block: 'center', behavior: 'instant'});
    const now = JSON.stringify([box, scroller.scrollTop, scroller.scrollHeight]);
    still = now === before ? still + 1 : 0;
    before = now;
    await frame();
  }
}"""
EXECUTE = """async code => {
  const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const future = kernel.requestExecute({code, store_history: false});
  let text = '';
  future.onIOPub = ({content}) => { text += content.text ?? content.data?.['text/plain'] ?? ''; };
  await future.done;
  return text.trim();
}"""
# JupyterLite's kernel, once installed, is also offered to JupyterLab, which cannot load it.
NOT_OURS = re.compile(r"Shared module @jupyterlite/")
OFF_LOOPBACK = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost|school\.test)(:\d+)?/)")
BROKEN_OUTPUT = re.compile(
    "Error displaying widget|Click to show javascript error|Javascript Error"
)


class Notebook:
    """`page` is Playwright's page, and `outputs` a locator for what the cells show."""

    def __init__(self, page):
        self.page = page
        self.url = None
        self.node = page.locator(IN_FRONT)
        self.outputs = self.node.locator(".jp-OutputArea-output")
        self.refused = []
        self._errors = []
        page.set_default_timeout(PATIENCE)
        page.add_init_script(NO_SPINNERS)
        page.context.on("request", self._note)
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))

    def goto(self, url):
        self.url = url
        self.page.goto(url)
        return self._ready()

    def close(self):
        """Close every document, saving none, and forget what a test may have changed."""
        self.page.set_default_timeout(PATIENCE)
        self.node = self.page.locator(IN_FRONT)
        self.page.evaluate(
            """() => {
              for (const widget of [...jupyterapp.shell.widgets('main')]) widget.dispose();
              localStorage.clear();
            }"""
        )
        return self

    def open_instead(self, url):
        """After `close`, open the notebook at `url` without loading the page again."""
        self.url = url
        self.refused.clear()
        self.errors()  # of closing the last one
        self.command("docmanager:open", path=Path(urlsplit(url).path).name)
        return self._ready()

    def reload(self, *, kernel=True):
        """Load the page again. Without `kernel`, wait only until its cells can be read."""
        self.check()
        self.page.reload()
        self.page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        return self._ready() if kernel else self

    def save(self):
        """Save as Ctrl+S does, and return the notebook as it was stored."""
        self.settle().command("docmanager:save")
        return self.page.evaluate(
            "async () => (await jupyterapp.serviceManager.contents"
            f".get({PANEL}.context.path, {{content: true}})).content"
        )

    def reopen(self, meanwhile=None):
        """Leave the page, call `meanwhile` (such as `lab.restart`), and open the same file again.

        What was not saved is lost. The browser's storage, where the site saves, is kept.
        """
        self.check()
        self.page.goto("about:blank")
        if meanwhile:
            meanwhile()
        return self.goto(self.url)

    def reach(self, target):
        """Bring a locator into view and wait until it has stopped moving; return it."""
        target.evaluate(AT_REST, True)
        return target

    def command(self, name, **args):
        """Run one of JupyterLab's commands, such as "docmanager:save", to its end."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, args],
        )

    def run_all(self):
        return self._run("notebook:run-all-cells")

    def cell(self, which):
        """The locator of a cell, given its index or some text of its source."""
        return self.node.locator(f'.jp-Cell[data-windowed-list-index="{self._index(which)}"]')

    def show(self, which):
        """Scroll to a cell, as bots wait out of sight; return its locator."""
        self.page.evaluate(f"{PANEL}.content.scrollToItem({self._index(which)}, 'start')")
        self.cell(which).evaluate(AT_REST, False)
        return self.cell(which)

    def source(self, which):
        return self.sources()[self._index(which)]

    def sources(self):
        return self.page.evaluate(
            f"[...{PANEL}.content.model.cells].map(cell => cell.sharedModel.getSource())"
        )

    def run_cell(self, which, source=None):
        """Run one cell, after replacing its text if `source` is given; return its locator."""
        index = self._index(which)
        self.page.evaluate(
            f"""([index, source]) => {{
              const notebook = {PANEL}.content;
              notebook.deselectAll();
              notebook.activeCellIndex = index;
              if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [index, source],
        )
        self._run("notebook:run-cell")
        return self.cell(index)

    def add_cell(self):
        """Add an empty code cell at the end, and return its index."""
        self.page.evaluate(f"void {PANEL}.model.sharedModel.addCell({{cell_type: 'code'}})")
        return len(self.sources()) - 1

    def python(self, code):
        """What `code` prints or evaluates to in this notebook's kernel, as text."""
        text = self.page.evaluate(EXECUTE, code)
        self.check()
        return text

    def settle(self, quiet=50):
        """Wait until the kernel has dealt with every click and been silent for `quiet` ms."""
        self.page.evaluate("watch.last = performance.now()")
        self.page.wait_for_function(
            f"!watch.pending.size && performance.now() - watch.last > {quiet}", polling=20
        )
        return self.check()

    def theme(self, name):
        """Switch to the "light" or the "dark" theme."""
        full = f"JupyterLab {name.title()}"
        if self.page.evaluate("document.body.dataset.jpThemeName") != full:
            self.command("apputils:change-theme", theme=full)
            self.page.wait_for_selector(f'body[data-jp-theme-name="{full}"]', state="attached")
            self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        return self

    def viewport(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self

    def screenshot(self, path, *, page_height=None):
        """Picture the whole notebook, in numbered parts of `page_height`; return the files."""
        path, size = Path(path), self.page.viewport_size
        for _ in range(6):  # cells take their true height only once they are in view
            needed = self._length() + 200
            if needed <= self.page.viewport_size["height"]:
                break
            self.viewport(size["width"], needed + 400)
            self.page.wait_for_timeout(1000)
        self.node.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTop = 0")
        box, length, files = self.node.bounding_box(), self._length(), []
        for part, top in enumerate(range(0, length, page_height or length), 1):
            files.append(path.with_stem(f"{path.stem}-{part:02}") if page_height else path)
            height = min(page_height or length, length - top)
            self.page.screenshot(path=files[-1], clip=box | {"y": box["y"] + top, "height": height})
        self.viewport(**size)
        return files

    def axe(self, selector=".jp-OutputArea-output"):
        """The serious and critical faults that axe-core finds under `selector`, one line each."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ {_axe_source()} }}")
        faults = self.page.evaluate("async at => (await axe.run(at)).violations", selector)
        return [
            f"{fault['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for fault in faults
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]

    def errors(self):
        """The page's errors and the kernel's tracebacks since the last call."""
        found, self._errors = self._errors, []
        found += self.page.evaluate("window.watch?.errors.splice(0) ?? []")
        return [re.sub(r"\x1b\[[0-9;]*m", "", e) for e in found if not NOT_OURS.search(e)]

    def check(self):
        """Fail if the page or the kernel has raised, or a widget could not be drawn."""
        found = self.errors() + self.outputs.filter(has_text=BROKEN_OUTPUT).all_text_contents()
        assert not found, "\n\n".join(found)
        return self

    def _run(self, command):
        # Started, not awaited: `evaluate` has no timeout, and a cell may never end.
        self.page.evaluate(
            """name => {
              watch.ran = false;
              jupyterapp.commands.execute(name).catch(() => {}).finally(() => watch.ran = true);
            }""",
            command,
        )
        self.page.wait_for_function("watch.ran", polling=100, timeout=3 * PATIENCE)
        return self.settle()

    def _ready(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            polling=200,
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.page.evaluate(WATCH)
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        return self

    def _index(self, which):
        if isinstance(which, int):
            return which % len(self.sources())
        found = [index for index, source in enumerate(self.sources()) if which in source]
        assert found, f"No cell holds {which!r}"
        return found[0]

    def _length(self):
        return self.node.evaluate(
            """node => {
              const cells = [...node.querySelectorAll('.jp-Cell')];
              const top = cells[0].getBoundingClientRect().top;
              return Math.ceil(cells.at(-1).getBoundingClientRect().bottom - top) + 30;
            }"""
        )

    def _hear(self, message):
        """JupyterLab can swallow this error, so catch_up.js also writes it to the console."""
        if "Failed to initialize model" in message.text:
            self._errors.append(message.text)

    def _note(self, request):
        """Chromium finds no such host. A route could refuse it too, but would stop all caching."""
        if OFF_LOOPBACK.match(request.url):
            self.refused.append(request.url)


@cache
def _axe_source():
    archive = CACHE / f"{AXE.replace('@', '-')}.tgz"
    if not archive.exists():
        npm = shutil.which("npm")
        assert npm, "axe-core comes from npm, which is not on PATH: install Node.js"
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as draft:
            subprocess.run(
                [npm, "pack", "--silent", AXE], cwd=draft, check=True, capture_output=True
            )
            Path(draft, archive.name).replace(archive)
    with tarfile.open(archive) as files:
        return files.extractfile("package/axe.min.js").read().decode()
