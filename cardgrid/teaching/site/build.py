"""Build the course as a static site that runs in the browser, with nothing to install."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from cardgrid.i18n import say
from cardgrid.teaching import course
from cardgrid.teaching.labextension import copy_extension
from cardgrid.teaching.output_folder import Output, run_tool
from cardgrid.teaching.selection import chosen
from cardgrid.teaching.site import page, pyodide, wheels

EXTENSIONS = (page.KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", page.CHARTS)
_AUTOSAVE: course.Settings = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}
# The packages that the kernel would install one by one, unless it is told that they are there.
_KERNELS_OWN = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def build_site(
    folder: Path,
    lang: str,
    *,
    solutions: bool,
    local_pyodide: Path | None,
    report: Callable[[str], object],
    lessons: Sequence[str] = (),
) -> Path:
    """Fill `folder` with the site, and return its full path. `report` hears of the progress."""
    pyodide.wanted_version()  # fails at once without JupyterLite
    files = chosen(lessons, lang, solutions=solutions)
    for name in course.INSTALLED_ONLY:
        if files.pop(Path(name), None) and lessons:
            report(say("{name} is left out: it needs an installed kit.", name=name))
    if not any(name.suffix == ".ipynb" for name in files):
        raise ValueError(say("No notebook is left for the site. Name another lesson."))
    with tempfile.TemporaryDirectory(prefix="cardgrid-") as scratch:
        parts = Path(scratch)
        if local_pyodide:
            pyodide.copy_needed(local_pyodide.expanduser(), parts / "pyodide")
        course.copy_to(parts / "files", lang, solutions=solutions, files=files)
        output = Output(folder, "site")
        report(say("Building the site…"))
        output.fill_from(_build(parts, lang, course.first_of(files), offline=bool(local_pyodide)))
    return output.folder


def _build(parts: Path, lang: str, first: str, *, offline: bool) -> Path:
    packed = wheels.pack_all(parts / "packed")
    if modules := sorted((parts / "files").glob("*_lesson.py")):
        packed.append(wheels.pack_modules(parts / "packed", modules))
    _write_json(parts / "jupyter-lite.json", _site_settings(lang, offline=offline))
    _write_json(parts / "jupyter_lite_config.json", _build_settings(copy_extension(parts / "own")))
    run_tool("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], parts)
    site = parts / "_output"
    (parts / "packed").rename(site / "wheels")
    if offline:
        (parts / "pyodide").rename(site / "pyodide")
    page.dress(site, lang, packed, first, offline=offline)
    return site


def _site_settings(lang: str, *, offline: bool) -> dict[str, Any]:
    kernel = {
        "disablePyPIFallback": offline,
        "pyodideUrl": f"./{page.FOLDER}/python.js",
        "loadPyodideOptions": {"packages": _KERNELS_OWN},
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "cardgrid",
            "exposeAppInBrowser": True,
            "faviconUrl": f"./{page.FOLDER}/icon.svg",  # JupyterLite's weighs 300 kB
            "litePluginSettings": {f"{page.KERNEL}:kernel": kernel},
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
