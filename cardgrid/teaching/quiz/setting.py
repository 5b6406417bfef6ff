"""`cg.quiz`: set a quiz for a class, or add late students to one."""

import json
import secrets
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgrid._errors import briefly
from cardgrid._files import StrPath, named, write
from cardgrid.classroom.quiz_drawing import Kind, kinds_of
from cardgrid.display.plain_text import as_text
from cardgrid.i18n import language, say, speaking
from cardgrid.teaching.course import make_folder
from cardgrid.teaching.file_links import linked
from cardgrid.teaching.quiz.enrolling import new_papers, newcomers
from cardgrid.teaching.quiz.keys import FILE, Keys, Paper, load, save
from cardgrid.teaching.quiz.printing import key_page, quiz_page
from cardgrid.teaching.quiz.quiz_notebook import notebook
from cardgrid.teaching.quiz.roster import Roster, read_roster

WHOLE_CLASS = "whole-class.html"
_LISTED = 40


@dataclass(frozen=True, repr=False)
class Summary:
    """What was done, and where to find it."""

    _lines: tuple[str, ...]
    _page: Path

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return as_text(linked(repr(self), [self._page]), "max-width:56em;white-space:pre-wrap")


@briefly
def quiz(
    *lessons: str | int, roster: StrPath | Iterable[str], to: StrPath, lang: str | None = None
) -> Summary:
    """Give each student the same kinds of question with their own numbers.

    Run it again with a longer roster to add late students: nobody else's quiz changes.

    Args:
        lessons: lessons such as "03", single kinds of question such as "03.binomial", or your
            own NAME_lesson.py.
        roster: a CSV, xlsx or ods file, text pasted from one, or a list of names.
        to: the folder. Hand out what is in its students/, and keep its keys/ to yourself.
        lang: the quiz's language, "en" or "fr". By default it is the one in force.

    >>> import cardgrid as cg
    >>> cg.quiz("03", roster=["Ana Roy", "Bo Li"], to="week3")
    Quiz on lesson 03. Questions: ... Students: 2.
    Quizzes made for: Ana Roy; Bo Li
    ...
    """
    asked = [each for x in lessons for each in (x if isinstance(x, list | tuple) else [x])]
    folder = named(to)
    earlier = load(folder / FILE) if (folder / FILE).exists() else None
    with speaking((earlier.lang if earlier else language()) if lang is None else lang):
        if not asked:
            raise ValueError(say('Name a lesson to set the quiz on, such as "03".'))
        listed = read_roster(roster)
        keys = _continued(earlier, asked, folder) if earlier else _begun(asked, folder)
        late = newcomers(listed.students, keys.papers)
        added = new_papers(keys, late, _kinds(keys, folder)) if late else []
        keys.papers += added
        _write(keys, folder, changed=bool(added))
        return Summary(tuple(_told(keys, added, listed, folder)), folder / WHOLE_CLASS)


def _begun(asked: Sequence[str | int], folder: Path) -> Keys:
    for path in (folder / "students", folder / "keys", folder / WHOLE_CLASS):
        if path.is_file() or any(path.glob("*")):
            raise ValueError(
                say(
                    "{path} is there already, but {keys} is not. Put the keys back, or name a new "
                    "folder. Nothing was changed.",
                    path=path,
                    keys=folder / FILE,
                )
            )
    kinds = {kind.name: kind.title for kind in _found(asked)}
    return Keys(secrets.token_hex(32), language(), list(map(str, asked)), kinds)


def _continued(keys: Keys, asked: Sequence[str | int], folder: Path) -> Keys:
    """The same command goes on with the same kinds, even if its lessons have gained others."""
    named_now = {kind.name for kind in _found(asked)}
    same = list(map(str, asked)) == keys.asked or named_now == keys.kinds.keys()
    if not same or language() != keys.lang:
        raise ValueError(
            say(
                "{folder} holds another quiz: {lessons}, in the language “{lang}”. Ask for just "
                "that to add a student, or name a new folder.",
                folder=folder,
                lessons=" ".join(keys.asked),
                lang=keys.lang,
            )
        )
    return keys


def _found(asked: Sequence[str | int]) -> list[Kind]:
    """A teacher's NAME_lesson.py lies in the current folder, or where its path says."""
    paths = [Path(each) if isinstance(each, str | Path) else None for each in asked]
    places = list({str(path.parent.absolute()) for path in paths if path})
    sys.path += places
    try:
        return kinds_of(path.name if path else x for path, x in zip(paths, asked, strict=True))
    finally:
        for place in places:
            del sys.path[len(sys.path) - 1 - sys.path[::-1].index(place)]


def _kinds(keys: Keys, folder: Path) -> list[Kind]:
    try:
        return kinds_of(keys.kinds)
    except ValueError as error:
        advice = say(
            "No student can be added to {folder}, since one of its kinds of question is gone. "
            "Set theirs in a new folder.",
            folder=folder,
        )
        raise ValueError(f"{advice} {error}") from error


def _write(keys: Keys, folder: Path, *, changed: bool) -> None:
    """Keys first, so that a run cut short can be finished. A student’s file is never replaced."""
    students, secret = folder / "students", folder / "keys"
    make_folder(students)
    make_folder(secret / "students")
    if changed:
        for page in (folder / WHOLE_CLASS, secret / WHOLE_CLASS):
            page.unlink(missing_ok=True)
        save(keys, folder / FILE)
    for paper in keys.papers:
        book = json.dumps(notebook(keys, paper), ensure_ascii=False, indent=1)
        _add(students / f"{paper.file}.ipynb", book + "\n")
        _add(students / f"{paper.file}.html", quiz_page(keys, [paper]))
        _add(secret / "students" / f"{paper.file}.html", key_page(keys, [paper]))
    _add(folder / WHOLE_CLASS, quiz_page(keys, keys.papers))
    _add(secret / WHOLE_CLASS, key_page(keys, keys.papers))


def _add(path: Path, content: str) -> None:
    if not path.exists():
        write(path, content.encode())


def _told(keys: Keys, added: list[Paper], listed: Roster, folder: Path) -> Iterable[str]:
    yield say(
        "{title}. Questions: {questions}. Students: {students}.",
        title=keys.title,
        questions=len(keys.kinds),
        students=len(keys.papers),
    )
    if added:
        yield say("Quizzes made for: {names}", names=_some([paper.label for paper in added]))
    if kept := len(keys.papers) - len(added):
        yield say("Quizzes that were there already, and are unchanged: {count}.", count=kept)
    if listed.passed_over:
        yield say("Lines not taken for students: {lines}", lines=_some(listed.passed_over))
    bearers = Counter(paper.name for paper in keys.papers)
    if namesakes := [paper.label for paper in keys.papers if bearers[paper.name] > 1]:
        yield say("These share a name, so note who gets which: {names}", names=_some(namesakes))
    yield say("To hand out, a notebook or a page each: {path}", path=folder / "students")
    yield say("To print every quiz at once: {path}", path=folder / WHOLE_CLASS)
    yield say("To keep to yourself, and keep safe for marking: {path}", path=folder / "keys")


def _some(texts: list[str]) -> str:
    return say("; ").join(texts[:_LISTED] + ["…"] * (len(texts) > _LISTED))
