"""Start JupyterLab on a copy of the course."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from cardgrid.teaching import course
from cardgrid.teaching.labextension import copy_extension


def launch(folder: Path, lang: str, options: list[str], first: str = course.FIRST) -> None:
    """Serve `folder` until JupyterLab is stopped. `options` are JupyterLab's own."""
    from jupyterlab.labapp import LabApp

    # Without this, a "python3" kernel that the user once registered, with no cardgrid, could win.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    _put_first("PATH", str(Path(sys.executable).parent))
    with _course_setup(course.settings(lang)):
        LabApp.launch_instance(argv=[*_course_options(folder, first), *options])


def is_flag(option: str) -> bool:
    """Whether this option of JupyterLab's takes no value."""
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") in LabApp.flags


def _course_options(folder: Path, first: str) -> list[str]:
    """Serve `folder` and open the first lesson; the address and the token stay Jupyter's own."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
        *(["--allow-root"] if root else []),
    ]


@contextmanager
def _course_setup(settings: course.Settings) -> Iterator[None]:
    """Give this one JupyterLab other defaults, from a folder that goes when it stops.

    The extension is taken from there too: an editable install's own copy of it would be stale.
    """
    with tempfile.TemporaryDirectory(prefix="cardgrid-", ignore_cleanup_errors=True) as config:
        file = Path(config, "labconfig", "default_setting_overrides.json")
        file.parent.mkdir()
        file.write_text(json.dumps(settings), encoding="utf-8")
        _put_first("JUPYTER_CONFIG_PATH", config)
        copy_extension(Path(config, "labextensions"))
        _put_first("JUPYTER_PATH", config)
        yield


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
