"""A folder to hand out: worksheets and students' copies, with the answer keys apart."""

import sys
from collections.abc import Iterator
from pathlib import Path

from cardgrid._files import write
from cardgrid.i18n import LANGUAGES, say
from cardgrid.teaching import course
from cardgrid.teaching.leaks import leaks, module_leaks
from cardgrid.teaching.notebook_files import explained, notebooks_in, read
from cardgrid.teaching.selection import by_number, words_in
from cardgrid.teaching.worksheets import worksheet


def write_handouts(notebooks: list[Path], to: Path, *, copies: bool, overwrite: bool) -> list[Path]:
    """Write each notebook's pages under `to`, and return their paths. A clash writes nothing."""
    made: dict[Path, bytes] = {}
    for path, files in _all_made(notebooks, copies).items():
        for name, content in files:
            if made.setdefault(to / name, content) != content:
                raise ValueError(
                    say(
                        "Two notebooks are called {name}. "
                        "Do them one at a time, each with its own --to.",
                        name=path.name,
                    )
                )
    if not made:
        raise ValueError(
            say('No question was found. Start each with a heading such as "### Exercise 1".')
        )
    changed = {p: new for p, new in made.items() if not p.exists() or p.read_bytes() != new}
    for path in changed:
        if any(path.resolve() == notebook.resolve() for notebook in notebooks):
            raise ValueError(
                say(
                    "The student’s copy would replace {path} itself, so nothing was written. "
                    "Choose another folder with --to.",
                    path=path,
                )
            )
        if path.exists() and not overwrite:
            raise ValueError(
                say(
                    "{path} already exists, so nothing was written. "
                    "Name a new folder or, in a terminal, add --overwrite.",
                    path=path,
                )
            )
    for path, content in changed.items():
        course.make_folder(path.parent)
        write(path, content, overwrite=overwrite)
    return list(made)


def how_to_print() -> str:
    return say("Open a page in a browser to print it, or to save it as a PDF.")


def find_notebooks(names: list[str], lang: str) -> list[Path]:
    """The notebooks meant by lesson numbers, files and folders; the whole course if none."""
    kit = {name: path for name, path in course.sources(lang).items() if len(name.parts) == 1}
    found = []
    for word in words_in(names):
        ours = [] if Path(word).exists() else list(kit) if word == "all" else by_number(word, kit)
        found += [kit[name] for name in ours] or notebooks_in([word])
    return found or list(kit.values())


def _all_made(notebooks: list[Path], copies: bool) -> dict[Path, list[tuple[Path, bytes]]]:
    """The files of every notebook, or else one error with the problems of them all."""
    made, problems = {}, {}
    for path in notebooks:
        try:
            made[path] = list(_made_from(path, copies))
        except Exception as error:  # a teacher's module may raise anything
            problems[path] = explained(error).splitlines()
    if problems:
        raise course.refusal(problems)
    return made


def _made_from(path: Path, copies: bool) -> Iterator[tuple[Path, bytes]]:
    """Keys go in a folder of their own, so that the rest can be handed out as it is."""
    notebook = read(path)
    if found := leaks(notebook) + (module_leaks(path.parent) if copies else []):
        raise ValueError("\n".join(found))
    language = path.parent.name if path.parent.name in LANGUAGES else ""
    sys.path.insert(0, str(path.parent))  # a teacher's module lies beside the notebook
    try:
        for folder, key in (("students", False), ("keys", True)):
            if page := worksheet(notebook, key=key):
                yield Path(folder, language, f"{path.stem}.html"), page.encode()
    finally:
        sys.path.remove(str(path.parent))
    if copies:
        for file in (path, *path.parent.glob("*_lesson.py")):
            yield Path("students", language, file.name), course.lesson(file, solutions=False)
