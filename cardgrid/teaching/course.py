"""The copy of the course that `cardgrid lab` and `cardgrid site` hand out."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cardgrid._files import WouldOverwrite, shipped, write
from cardgrid.classroom.student_names import TAG, name_cell
from cardgrid.i18n import LANGUAGES, say, speaking
from cardgrid.teaching.links import list_lessons, mend_links
from cardgrid.teaching.markup import Notebook, language_of, tags
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.questions import checks_in, questions, title_of
from cardgrid.teaching.student_copies import student_copy

FIRST = "00-start-here.ipynb"
TEACHERS = "teacher"  # the folder of the teacher's own tools, which hold no solution
INSTALLED_ONLY = ("what-wins.ipynb", "teacher/desk.ipynb")  # a browser lacks what they need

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


def first_of(files: Mapping[Path, Path]) -> str:
    """The notebook that a hand-out opens on."""
    notebooks = [name.as_posix() for name in files if name.suffix == ".ipynb"]
    return FIRST if FIRST in notebooks else notebooks[0]


def lesson(path: Path, *, solutions: bool) -> bytes:
    """The content of one file of the copy. A student's that has questions asks for their name."""
    content = path.read_bytes()
    for lang in LANGUAGES:  # a translation moves up among the other lessons
        if path.is_relative_to(shipped("notebooks") / lang):
            up = b"../" * len(path.relative_to(shipped("notebooks") / lang).parts)
            content = content.replace(b"](" + up, b"](" + up[3:])
    if solutions or path.suffix != ".ipynb":
        return content
    try:
        teachers = json.loads(content)
        notebook = student_copy(teachers)
    except ValueError as error:
        raise refusal({path: str(error).splitlines()}) from error
    asks = any(map(checks_in, notebook["cells"])) or any(questions(teachers))
    if asks and not any(TAG in tags(cell) for cell in notebook["cells"]):
        with speaking(language_of(notebook)):
            notebook["cells"].insert(0, name_cell())
        if notebook.get("nbformat_minor", 0) < 5:  # whose cells have no ids
            del notebook["cells"][0]["id"]
    return _written(notebook)


def _written(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _linked(name: Path, content: bytes, there: set[Path], own: dict[Path, str]) -> bytes:
    """The same file, with links to what is `there` alone. The start page lists `own` lessons."""
    if name.suffix != ".ipynb":
        return content
    notebook = json.loads(content)
    if lists := bool(own) and name == Path(FIRST):
        list_lessons(notebook, own)
    return _written(notebook) if mend_links(notebook, name, there) or lists else content


def refusal(problems: dict[Path, list[str]]) -> ValueError:
    """The error that stops a whole hand-out, with the problems of each file."""
    listed = ("\n  - ".join([str(path), *found]) for path, found in problems.items())
    return ValueError("\n".join([say("Nothing was handed out. Mend this first:"), *listed]))


def copy_to(
    folder: Path, lang: str, *, solutions: bool, files: Mapping[Path, Path] | None = None
) -> tuple[list[Path], list[Path]]:
    """Add the files that `folder` lacks; return the names of those added and of those kept.

    Every file is made before one is written. Another process may be filling the same folder.
    `files` are those of the whole course by default.
    """
    kit = sources(lang)
    files = files or kit
    own = {
        name: title_of(read(path)["cells"])
        for name, path in files.items()
        if name.suffix == ".ipynb" and name not in kit
    }
    for name, path in files.items():
        if (
            not solutions
            and name.suffix == ".ipynb"
            and (folder / name).resolve() == path.resolve()
        ):
            raise ValueError(
                say(
                    "{path} is your own copy, with its solutions. Hand out to another folder.",
                    path=path,
                )
            )
    there = {*files, *(name for name in kit if os.path.lexists(folder / name))}
    there |= {Path(path.name) for path in folder.glob("*.ipynb")}
    lacking = [name for name in files if not os.path.lexists(folder / name)]
    contents = {
        name: _linked(name, lesson(files[name], solutions=solutions), there, own)
        for name in lacking
    }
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
