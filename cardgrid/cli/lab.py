"""Copy the lessons to a folder, never over your own work, and open them in JupyterLab."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from cardgrid.i18n import say
from cardgrid.teaching import course

DEFAULT_FOLDER = "cardgrid-lessons"


def configure(parser: argparse.ArgumentParser) -> None:
    # FOLDER is not declared: argparse would take the 8890 of `--port 8890` for it.
    parser.usage = "%(prog)s [FOLDER] [--solutions] [--lang {en,fr}] [--copy-only] [OPTION ...]"
    parser.epilog = (
        f"FOLDER comes first and defaults to {DEFAULT_FOLDER}. "
        "Other options, such as --no-browser or --port 8890, go to JupyterLab."
    )
    parser.set_defaults(others=[])
    course.add_options(parser)
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def run(args: argparse.Namespace) -> int:
    options = list(args.others)
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else DEFAULT_FOLDER).expanduser().absolute()
    _refuse_late_folder(options)
    copied, kept = course.copy_to(folder, args.lang, solutions=args.solutions)
    print(
        say(
            "The lessons are in {folder} (new files: "
            "{copied}; already there and left as they are: {kept}).",
            folder=folder,
            copied=len(copied),
            kept=len(kept),
        ),
        flush=True,
    )
    if kept and (args.solutions or args.lang != "en"):
        print(
            say(
                "--solutions and --lang apply to new files only. "
                "For a whole new copy, name a new folder first: cardgrid lab FOLDER ..."
            ),
            flush=True,
        )
    if not args.copy_only:
        with _default_settings(course.settings(args.lang)):
            _launch([*jupyter_options(folder), *options])
    return 0


def jupyter_options(folder: Path) -> list[str]:
    """Serve `folder` and open the first lesson; the address and the token stay Jupyter's own."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{course.FIRST}",
        *(["--allow-root"] if root else []),
    ]


def _refuse_late_folder(options: list[str]) -> None:
    """JupyterLab would serve a folder named after an option, and the lessons would be elsewhere."""
    for before, word in pairwise(["", *options]):
        takes_value = before.startswith("-") and "=" not in before and not _is_flag(before)
        if not word.startswith("-") and not takes_value:
            raise ValueError(
                say(
                    "{word} is not an option. Give one folder, before the options: "
                    "cardgrid lab FOLDER --no-browser",
                    word=word,
                )
            )


def _is_flag(option: str) -> bool:
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") in LabApp.flags


@contextmanager
def _default_settings(settings: course.Settings) -> Iterator[None]:
    """Give this one JupyterLab other defaults, from a folder that goes when it stops."""
    with tempfile.TemporaryDirectory(prefix="cardgrid-", ignore_cleanup_errors=True) as config:
        file = Path(config, "labconfig", "default_setting_overrides.json")
        file.parent.mkdir()
        file.write_text(json.dumps(settings), encoding="utf-8")
        _put_first("JUPYTER_CONFIG_PATH", config)
        yield


def _launch(options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # Without this, a "python3" kernel that the user once registered, with no cardgrid, could win.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    _put_first("PATH", str(Path(sys.executable).parent))
    LabApp.launch_instance(argv=options)


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
