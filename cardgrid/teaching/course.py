"""The copy of the course that `cardgrid lab` and `cardgrid site` hand out."""

import json
import os
from contextlib import suppress
from pathlib import Path

from cardgrid._files import WouldOverwrite, shipped, write
from cardgrid.i18n import LANGUAGES, say
from cardgrid.teaching.student_copies import student_copy

FIRST = "00-start-here.ipynb"

Settings = dict[str, dict[str, object]]


def settings(lang: str) -> Settings:
    """JupyterLab's defaults for the course: the language, and no question before the first cell."""
    chosen: Settings = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
        # JupyterLab 4.4 would run a button's work in a thread that Interrupt does not reach.
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "disabled"},
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    }
    if locale := LANGUAGES[lang].jupyter_locale:
        chosen["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    return chosen


def sources(lang: str) -> dict[Path, Path]:
    """Each file of the course by its name in a copy. A translation replaces its namesake."""
    notebooks = shipped("notebooks")
    found = files_under(notebooks)
    english = {name: path for name, path in found if name.parts[0] not in LANGUAGES}
    return english | dict(files_under(notebooks / lang))


def lesson(path: Path, *, solutions: bool) -> bytes:
    """The content of one file of the copy."""
    content = path.read_bytes()
    if path.parent.parent == shipped("notebooks"):  # a translation moves up among the other lessons
        content = content.replace(b"](../", b"](")
    if solutions or path.suffix != ".ipynb":
        return content
    try:
        notebook = student_copy(json.loads(content))
    except ValueError as error:
        raise refusal({path: str(error).splitlines()}) from error
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def refusal(problems: dict[Path, list[str]]) -> ValueError:
    """The error that stops a whole hand-out, with the problems of each file."""
    listed = ("\n  - ".join([str(path), *found]) for path, found in problems.items())
    return ValueError("\n".join([say("Nothing was handed out. Mend this first:"), *listed]))


def copy_to(folder: Path, lang: str, *, solutions: bool) -> tuple[list[Path], list[Path]]:
    """Add the files that `folder` lacks; return the names of those added and of those kept.

    Every file is made before one is written. Another process may be filling the same folder.
    """
    files = sources(lang)
    lacking = [name for name in files if not os.path.lexists(folder / name)]
    contents = {name: lesson(files[name], solutions=solutions) for name in lacking}
    make_folder(folder)
    copied = []
    for name, content in contents.items():
        make_folder((folder / name).parent)
        with suppress(WouldOverwrite):
            write(folder / name, content)
            copied.append(name)
    return copied, [name for name in files if name not in copied]


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(
            say(
                "Could not make the folder {folder} ({why}). Name a folder where you may write.",
                folder=folder,
                why=error.strerror,
            )
        ) from error


def files_under(folder: Path) -> list[tuple[Path, Path]]:
    """The (name, path) of each file under `folder`, less checkpoints and caches."""
    found = [(path.relative_to(folder), path) for path in sorted(folder.rglob("*"))]
    return [
        (name, path)
        for name, path in found
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    ]
