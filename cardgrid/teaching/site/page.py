"""What the site adds to JupyterLite's pages: the files of static/, and the lines that load them."""

import json
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from cardgrid.i18n import say, speaking
from cardgrid.teaching import course
from cardgrid.teaching.site import pyodide, wheels

FOLDER = "start"  # where static/ goes in the site
PAUSE = 3000  # milliseconds from the end of a first cell to the download of what it did not need
KERNEL = "@jupyterlite/pyodide-kernel-extension"
CHARTS = "jupyterlab-plotly"


def dress(site: Path, lang: str, packed: list[Path], first: str, *, offline: bool) -> None:
    """Finish a site that JupyterLite has just built, and that holds the wheels `packed`."""
    (site / FOLDER).mkdir()
    for name, path in course.files_under(Path(__file__).with_name("static")):
        shutil.copyfile(path, site / FOLDER / name)
    _write_scripts(site, packed, offline=offline)
    start = f"location.replace('lab/index.html?path={quote(first)}');"
    _replace(site / "index.html", "await import('./config-utils.js');", start)  # not the launcher
    lab = site / "lab" / "index.html"
    _replace(lab, "<html>", f'<html lang="{lang}">')
    _replace(lab, "</head>", f'<link rel="stylesheet" href="../{FOLDER}/page.css"></head>')
    script = f'<script type="module" src="../{FOLDER}/page.js"></script>'
    with speaking(lang):
        _replace(lab, "</body>", f"{_notice()}{script}</body>")
    _put_off_charts(site)


def _write_scripts(site: Path, packed: list[Path], *, offline: bool) -> None:
    """plan.js says what python.js loads, and when; worker.js is a kernel that starts at once."""

    def kernels(pattern: str) -> str:
        (path,) = (site / "extensions" / KERNEL / "static").glob(pattern)
        return f"../{path.relative_to(site).as_posix()}"

    ours = {wheel.name.split("-")[0]: f"../wheels/{wheel.name}" for wheel in packed}
    later = {name: ours.pop(name) for name in wheels.LATE}
    theirs = [kernels(f"pypi/{name}-*.whl") for name in ("piplite", "ipykernel", "pyodide_kernel")]
    plan = {
        "pyodide": "../pyodide/pyodide.js" if offline else pyodide.public_address(),
        "packages": [name for name in pyodide.NEEDED if name not in pyodide.LATE],
        "wheels": [*ours.values(), *theirs],
        "later": later | dict.fromkeys(pyodide.LATE),  # None: where Pyodide's lock file says
        "pause": PAUSE,
    }
    scripts = {
        "plan.js": f"export default {json.dumps(plan, indent=2)};\n",
        "worker.js": f'import "{kernels("comlink.worker.*.js")}";\nimport "./python.js";\n',
    }
    for name, script in scripts.items():
        (site / FOLDER / name).write_text(script, encoding="utf-8")


def _notice() -> str:
    words = {
        "starting": say("Python is starting…"),
        "slow": say("Python is still starting. On a slow network, this can take a few minutes."),
        "failed": say(
            "Python could not start. Check the network and reload the page. "
            "If it fails again, try an up-to-date browser."
        ),
        "ready": say("Python is ready. To run a grey box, tap it, then tap ▶ above."),
    }
    data = " ".join(f'data-{state}="{escape(text)}"' for state, text in words.items())
    return f'<div id="cg-python" role="status" {data}>{escape(words["starting"])}</div>'


def _put_off_charts(site: Path) -> None:
    """Have JupyterLab load charts.js, which is told where plotly's own extension is."""
    path = site / "jupyter-lite.json"
    settings = json.loads(path.read_bytes())
    for extension in settings["jupyter-config-data"]["federated_extensions"]:
        if extension["name"] == CHARTS:
            real = f"../extensions/{CHARTS}/{extension['load']}"
            extension["load"] = f"../../{FOLDER}/charts.js?real={real}"
    path.write_text(json.dumps(settings), encoding="utf-8")


def _replace(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert old in text, f"JupyterLite's {path.name} no longer holds {old}"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
