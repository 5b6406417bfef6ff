"""Build the course as a static site that runs in the browser, with nothing to install."""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardgrid.i18n import say
from cardgrid.teaching import course
from cardgrid.teaching.labextension import copy_extension
from cardgrid.teaching.output_folder import Output, run_tool
from cardgrid.teaching.site import pyodide, wheels

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "jupyterlab-plotly")
_AUTOSAVE: course.Settings = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}
# The kernel reads addresses from its own folder, extensions/KERNEL/static, so the site can move.
_ROOT_FROM_KERNEL = "../../../../"
# The front page would go to the launcher: send it to the first lesson.
_OPEN_LAUNCHER = b"await import('./config-utils.js');"
_OPEN_FIRST = f"location.replace('lab/index.html?path={course.FIRST}');".encode()


def build_site(
    folder: Path,
    lang: str,
    *,
    solutions: bool,
    local_pyodide: Path | None,
    report: Callable[[str], object],
) -> Path:
    """Fill `folder` with the site, and return its full path. `report` hears of the progress."""
    pyodide.wanted_version()  # fails at once without JupyterLite
    with tempfile.TemporaryDirectory(prefix="cardgrid-") as scratch:
        parts = Path(scratch)
        if local_pyodide:
            pyodide.copy_needed(local_pyodide.expanduser(), parts / "pyodide")
        output = Output(folder, "site")
        report(say("Building the site…"))
        course.copy_to(parts / "files", lang, solutions=solutions)
        output.fill_from(_build(parts, lang, offline=bool(local_pyodide)))
    return output.folder


def _build(parts: Path, lang: str, *, offline: bool) -> Path:
    packed = wheels.pack_all(parts / "packed")
    preloaded = [f"{_ROOT_FROM_KERNEL}wheels/{wheel.name}" for wheel in packed]
    _write_json(parts / "jupyter-lite.json", _site_settings(lang, preloaded, offline=offline))
    _write_json(parts / "jupyter_lite_config.json", _build_settings(copy_extension(parts / "own")))
    run_tool("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], parts)
    site = parts / "_output"
    (parts / "packed").rename(site / "wheels")
    if offline:
        (parts / "pyodide").rename(site / "pyodide")
    index = site / "index.html"
    index.write_bytes(index.read_bytes().replace(_OPEN_LAUNCHER, _OPEN_FIRST))
    return site


def _site_settings(lang: str, preloaded: list[str], *, offline: bool) -> dict[str, Any]:
    kernel = {
        "disablePyPIFallback": offline,
        "loadPyodideOptions": {"packages": ["numpy", *preloaded]},
    }
    if offline:
        kernel["pyodideUrl"] = "./pyodide/pyodide.js"
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "cardgrid",
            "exposeAppInBrowser": True,
            "litePluginSettings": {f"{KERNEL}:kernel": kernel},
            "settingsOverrides": _AUTOSAVE | course.settings(lang),
        },
    }


def _build_settings(own_extension: Path) -> dict[str, Any]:
    return {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": ["federated_extensions"],
            "federated_extensions": [*map(str, map(_extension, EXTENSIONS)), str(own_extension)],
        }
    }


def _extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    # This environment's first: its extensions are the ones that match the wheels.
    own = Path(sys.prefix, "share", "jupyter", "labextensions")
    for folder in [own, *map(Path, jupyter_path("labextensions"))]:
        if (folder / name).is_dir():
            return folder / name
    raise ValueError(
        say(
            "The JupyterLab extension {name} is not installed. "
            "Install cardgrid again, in a new environment.",
            name=name,
        )
    )


def _write_json(path: Path, value: dict[str, Any]) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
