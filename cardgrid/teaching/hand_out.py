"""`cg.hand_out`: what `cardgrid lab --copy-only`, `site` and `worksheet` do, from a notebook."""

import os
from collections.abc import Iterable
from pathlib import Path

from cardgrid._errors import WrongType, briefly
from cardgrid._files import StrPath, named
from cardgrid.classroom.text_and_tables import Shown, prose
from cardgrid.display.plain_text import as_text
from cardgrid.i18n import language, say
from cardgrid.teaching import course
from cardgrid.teaching.file_links import linked
from cardgrid.teaching.handouts import find_notebooks, how_to_print, write_handouts
from cardgrid.teaching.selection import chosen
from cardgrid.teaching.site.build import build_site


@briefly
def hand_out(
    lessons: Iterable[StrPath | int] | StrPath | int,
    *,
    to: StrPath,
    site: bool = False,
    paper: bool = False,
) -> Shown:
    """Write the student's copy of some lessons, in the language that is set.

    Args:
        lessons: numbers such as "04", "all", or the notebooks of your own lessons.
        to: the folder. A notebook that is there already is left as it is.
        site: whether to build a static site of them instead.
        paper: whether to write worksheets instead, in students/, and their answers, in keys/.

    >>> import cardgrid as cg, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     print("04-my-deal.ipynb" in repr(cg.hand_out(["02", "04"], to=folder)))
    True
    """
    several = isinstance(lessons, Iterable) and not isinstance(lessons, str)
    listed = list(lessons) if several else [lessons]  # type: ignore[arg-type]
    if not listed or not all(isinstance(each, str | int | os.PathLike) for each in listed):
        raise WrongType(say('Give a list of lessons, such as ["02", "my-lesson.ipynb"].'))
    for name, flag in {"site": site, "paper": paper}.items():
        if not isinstance(flag, bool):
            raise WrongType(
                say("{name} must be True or False, not {value}.", name=name, value=f"{flag!r:.40}")
            )
    if site and paper:
        raise ValueError(say("Choose site=True or paper=True, not both."))
    folder, names, lang = named(to), list(map(str, listed)), language()
    if paper:
        return _worksheets(names, folder)
    if site:
        build_site(folder, lang, solutions=False, local_pyodide=None, report=print, lessons=names)
        return prose(
            say("The site is in {folder}. Put that folder on a web server.", folder=folder)
        )
    files = chosen(names, lang, solutions=False)
    copied, kept = course.copy_to(folder, lang, solutions=False, files=files)
    said = {
        say("Written in {folder}: {files}.", folder=folder, files=_listed(copied)): copied,
        say(
            "Already in {folder}, and left as is: {files}.", folder=folder, files=_listed(kept)
        ): kept,
    }
    return prose("\n\n".join(text for text, which in said.items() if which))


def _worksheets(names: list[str], folder: Path) -> Shown:
    notebooks = find_notebooks(names, language())
    made = write_handouts(notebooks, folder, copies=False, overwrite=False)
    words = "\n".join([*map(str, made), how_to_print()])
    return Shown(words, as_text(linked(words, made), "white-space:pre-wrap"))


def _listed(files: Iterable[object]) -> str:
    return ", ".join(map(str, files))
